"""`lucidcv match`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from time import perf_counter
from typing import Annotated

import numpy as np
import typer

from ..errors import BadArgument
from ..features.matching import match_pairs
from ..features.verification import TwoViewGeometry, verify_pairs
from ..features.verification.ransac import expect_fitting
from ..types import F32, HostArray
from .console import DeviceOption, counted, report, use_device_or_host
from .detection import Detector
from .feature_reader import FeatureReader, is_photograph
from .files import arrays, drawings, photographs
from .files.access import BadFile, reading
from .files.drawings import MOST_DRAWN
from .files.outputs import check_outputs, descriptor_of, write_atomically
from .files.stderr import STDOUT
from .match_options import COUNT, CROSS_CHECK, DETECTOR, Norm, NormOption, RatioOption

_DASH = Path("-")
_ROWS_AT_ONCE = 10_000
# A file with a NUL among this many first bytes is no CSV.
_SNIFFED_BYTES = 1024


def match(
    a: Annotated[Path, typer.Argument(metavar="A", help="The queries: a photograph, .npy, .npz, .fvecs or .bvecs.")],
    b: Annotated[Path, typer.Argument(metavar="B", help="The train set, likewise.")],
    ratio: RatioOption = None,
    cross_check: Annotated[bool, CROSS_CHECK] = False,
    verify: Annotated[
        bool, typer.Option("--verify", help="Keep only the matches that agree with one motion of the camera.")
    ] = False,
    norm: NormOption = None,
    output: Annotated[Path | None, typer.Option(metavar="CSV", help="Write the matches; - for stdout.")] = None,
    draw: Annotated[Path | None, typer.Option(metavar="PNG", help=f"Draw up to {MOST_DRAWN} of the matches.")] = None,
    detector: Annotated[Detector, DETECTOR] = Detector.ORB,
    count: Annotated[int, COUNT] = 5000,
    device: DeviceOption = None,
) -> None:
    """Match two photographs or descriptor files.

    Finds the nearest descriptor of B for each of A. The CSV has the columns query,train,distance, with rows counted
    from 0, and for two photographs also query_x,query_y,train_x,train_y.
    """
    are_photographs = is_photograph(a) and is_photograph(b)
    check_outputs([path for path in (output, draw) if path and path != _DASH], [a, b])
    if output and output != _DASH:
        _check_no_input(output)
    if draw and not are_photographs:
        raise BadArgument("--draw needs two photographs, and descriptor files hold no picture; leave it out")
    if draw:
        drawings.check_format(draw)
    where = use_device_or_host(device)
    if verify:
        expect_fitting()
    reader = FeatureReader(detector, count, norm, all_files=(a, b))
    first, second = reader.read(a), reader.read(b)
    norm = norm or Norm.default_for(first.is_binary and second.is_binary)
    query, train = _comparable(a, first.descriptors, b, second.descriptors)

    for path, features in ((a, first), (b, second)):
        if verify and features.points is None and features.descriptors.size:
            raise BadFile(
                path, "has no keypoints, which --verify needs; store them with numpy.savez(..., keypoints=...)"
            )

    start = perf_counter()
    ((_, matches),) = match_pairs([query, train], norm=norm.code, ratio=ratio, cross_check=cross_check)
    queries = np.flatnonzero(matches.indices >= 0)
    verdict = []
    if verify:
        points, sizes = [first.points, second.points], [first.size, second.size]
        ((_, geometry),) = verify_pairs(points, [((0, 1), matches)], sizes=sizes)
        verdict, queries = [_verdict(geometry)], queries[geometry.mask]
    trains, distances = matches.indices[queries, 0], matches.distances[queries, 0]
    seconds = perf_counter() - start

    columns = {"query": queries, "train": trains, "distance": distances}
    contents: dict[Path, Iterable[bytes]] = {}
    if are_photographs:
        assert first.points is not None and second.points is not None
        ends = np.hstack([first.points[queries], second.points[trains]])
        columns |= dict(zip(("query_x", "query_y", "train_x", "train_y"), ends.T, strict=True))
        if draw:
            drawing = drawings.draw_matches(a, b, ends)
            drawings.check_no_photograph(draw, drawing)
            contents[draw] = [drawings.encode(draw, drawing)]
    if output == _DASH:  # first, so that a full stdout leaves the old drawing
        sys.stdout.writelines(_csv(columns))
        sys.stdout.flush()
    elif output:
        contents[output] = map(str.encode, _csv(columns))
    fills_stdout = output == _DASH or STDOUT in map(descriptor_of, contents)
    write_atomically(contents)
    report(
        f"{counted(len(queries), 'match', 'matches')} of {len(query)} x {len(train)} descriptors ({norm}) on {where} "
        f"in {seconds * 1e3:.1f} ms",
        *verdict,
        *(f"wrote {path}" for path in contents),
        stderr=fills_stdout,
    )


def _verdict(geometry: TwoViewGeometry) -> str:
    kinds = TwoViewGeometry.Configuration
    if not geometry:
        return f"no geometry explains the {counted(len(geometry.matches), 'match that was', 'matches that were')} found"
    explanation = {
        kinds.PLANAR_OR_PANORAMIC: "a plane, or a camera that only turned",
        kinds.WATERMARK: "what seems to be a watermark",
    }.get(geometry.configuration, "a camera that moved")
    return f"they are the inliers among {len(geometry.matches)}, for {explanation}"


def _check_no_input(output: Path) -> None:
    """Refuse to replace what looks like an input, as in `match --output a.jpg b.jpg c.jpg`."""
    if not os.path.isfile(output) or output.suffix.lower() == ".csv" or descriptor_of(output) is not None:
        return
    with reading(output) as file:
        start = file.read(_SNIFFED_BYTES)
    if start and (b"\0" in start or output.suffix.lower() in photographs.SUFFIXES + arrays.SUFFIXES):
        raise BadFile(output, "is not a CSV file, and --output would replace it; give the CSV's name after --output")


def _comparable(a: Path, query: HostArray, b: Path, train: HostArray) -> tuple[HostArray, HostArray]:
    if query.size and train.size and query.shape[1] != train.shape[1]:
        raise BadArgument(
            f"{a} gives descriptors of {query.shape[1]} values, and {b} of {train.shape[1]}; "
            "they need the same kind, one to a row"
        )
    if query.size and train.size and query.dtype != train.dtype:
        return query.astype(F32, copy=False), train.astype(F32, copy=False)
    return query, train


def _csv(columns: dict[str, HostArray]) -> Iterator[str]:
    """The text in pieces. Each float32 gets the fewest digits that read back as it."""
    yield ",".join(columns) + "\n"
    for start in range(0, len(columns["query"]), _ROWS_AT_ONCE):
        cells = (column[start : start + _ROWS_AT_ONCE].astype(str).tolist() for column in columns.values())
        yield "".join(",".join(row) + "\n" for row in zip(*cells, strict=True))
