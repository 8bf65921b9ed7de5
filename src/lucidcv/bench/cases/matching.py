"""The matching cases: k=2, timed until the neighbours are on the host."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import CV2, CV2_UMAT, FAISS, OURS, TORCH, Library
from .descriptors import BINARY, SIFT, UNIFORM, Problem

# Peers rank by float32 dot products, which are less exact than what we promise.
_PEER_TOLERANCE = 1e-3
# PyTorch holds the distance matrix, so it takes the queries in blocks of this many distances.
_TORCH_BLOCK = 1 << 30


def _knn_match(problem: Problem, library: Library) -> Any:
    return partial(library.module.BFMatcher(problem.norm).knnMatch, *map(library.put, problem.data), 2)


def _ours(problem: Problem, library: Library, _: Layout) -> Entry:
    knn_match = _knn_match(problem, library)

    def call() -> Any:
        matches = knn_match()
        return matches.indices, matches.distances

    return Entry(call, lambda found: problem.judge(*found))


def _cv2(problem: Problem, library: Library, _: Layout) -> Entry:
    return Entry(_knn_match(problem, library), partial(_judge_objects, problem, _PEER_TOLERANCE))


def _judge_objects(problem: Problem, tolerance: float, matches: Any) -> str:
    indices = np.array([[match.trainIdx for match in row] for row in matches])
    return problem.judge(indices, np.array([[match.distance for match in row] for row in matches]), tolerance)


def _loop(problem: Problem, library: Library, _: Layout) -> Entry:
    knn_match = _knn_match(problem, library)

    def call() -> Any:
        matches = knn_match()
        return matches, [m for m, n in matches if m.distance < 0.75 * n.distance]

    return Entry(call, lambda found: _judge_objects(problem, 1e-5, found[0]))


def _torch(problem: Problem, library: Library, _: Layout) -> Entry:
    """A matrix product and then topk, in the narrowest type that holds the data exactly."""
    torch, is_binary = library.module, problem.kind == BINARY
    if is_binary:  # as signs, unpacked before the clock starts: the product is the bits that agree less the rest
        query, train = (library.put(np.unpackbits(part, axis=1).astype(np.float32) * 2 - 1) for part in problem.data)
        if query.device.type != "cpu":
            query, train = query.half(), train.half()
    else:
        query, train = map(library.put, problem.data)
    torch.set_float32_matmul_precision("high" if problem.kind == SIFT else "highest")
    blocks = query.split(max(_TORCH_BLOCK // problem.rows, 1))

    def nearest(block: Any, train_norms: Any) -> Any:
        if is_binary:
            agreement, indices = (block @ train.T).topk(2)
            return indices, (8 * problem.width - agreement) / 2
        partial_squares, indices = torch.addmm(train_norms, block, train.T, alpha=-2).topk(2, largest=False)
        return indices, (partial_squares + block.square().sum(1, keepdim=True)).sqrt()

    def call() -> Any:
        train_norms = None if is_binary else train.square().sum(1)
        parts = [nearest(block, train_norms) for block in blocks]
        whole = parts[0] if len(parts) == 1 else map(torch.cat, zip(*parts, strict=True))
        return [tensor.cpu().numpy() for tensor in whole]

    return Entry(call, lambda found: problem.judge(found[0], found[1], _PEER_TOLERANCE))


def _faiss(problem: Problem, library: Library, _: Layout) -> Entry:
    faiss = library.module

    def judge(found: Any) -> str:
        return problem.judge(found[1], problem.distance(found[0]), _PEER_TOLERANCE)

    if problem.kind != BINARY:
        return Entry(partial(faiss.knn, *problem.data, 2), judge)
    heap, counting = (partial(faiss.knn_hamming, *problem.data, 2, variant) for variant in ("hc", "mc"))
    return Entry(heap, judge, [counting])


_ENTRIES = {OURS: _ours, CV2: _cv2, CV2_UMAT: _cv2, TORCH: _torch, FAISS: _faiss}


def match_case(group: str, problem: Problem, libraries: tuple[str, ...] = tuple(_ENTRIES)) -> Case:
    return Case(group, str(problem), {name: partial(_ENTRIES[name], problem) for name in libraries})


def loop_case(problem: Problem) -> Case:
    """Matching and then the ratio test as cv2's tutorials write it, which makes every DMatch."""
    return Case("loop", "for m, n in matches", dict.fromkeys((OURS, CV2, CV2_UMAT), partial(_loop, problem)))


_FIRST = Problem(5100, 5046, 64, UNIFORM)
CASES = (
    match_case("match", _FIRST),
    match_case("match", Problem(8192, 8192, 128, SIFT)),
    match_case("match", Problem(10000, 10000, 32, BINARY)),
    loop_case(_FIRST),
)
# cv2 refuses a train set of this size.
LARGE_CASES = tuple(
    match_case("large", Problem(queries, 1_000_000, 128, SIFT), (OURS, TORCH, FAISS)) for queries in (16, 100_000)
)
