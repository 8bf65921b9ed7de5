"""Between arrays and expressions: `load` goes one way, and `evaluate` the other."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..errors import BadArgument
from ..expression.nodes import Kind, Node, literal, spread
from ..expression.ops import compare, where
from ..runtime import constant
from ..runtime.settings import thread
from ..types import BOOL, S8, U8, DType, HostArray
from .array import UMat
from .destination import deliver, fitting
from .layout import dense_layout
from .storage import as_umat, before_writing, copy_of, empty, is_absent, view_of
from .store import View, loaded, store


def load(value: Any, name: str = "the array") -> Node:
    """The expression that stands for an array's elements."""
    umat = as_umat(value, name)
    return umat._node if umat._pending else loaded(view_of(umat))


def load_mask(value: Any, pixels: tuple[int, ...], channels: int = 1) -> Node | None:
    """An optional mask for an array's pixels, with one channel or `channels`. A batch may share one."""
    if is_absent(value):
        return None
    mask = load(value, "mask")
    check_mask(mask.dtype, mask.pixels, mask.channels, pixels, channels)
    return mask


def check_mask(
    dtype: DType, own_pixels: tuple[int, ...], own_channels: int, pixels: tuple[int, ...], channels: int
) -> None:
    if dtype not in (U8, S8, BOOL) or own_channels not in (1, channels):
        counts = "one channel" + f" or {channels}" * (channels > 1)
        raise BadArgument(f"mask must have {counts} of uint8 or bool, not {own_channels} of {dtype}")
    if own_pixels not in (pixels, pixels[-2:], (1, *pixels[-2:])[-len(pixels) :]):
        raise BadArgument(f"mask has the size {own_pixels}, but the array {pixels}; give a mask of the same size")


def table(entries: UMat | HostArray) -> Node:
    """A pointer to an array's elements in C order, for `each_lane` templates to index."""
    if isinstance(entries, UMat):
        umat = as_umat(entries)
        view = view_of(umat if umat.isContinuous() and not umat.offset else copy_of(umat))
    else:
        view = View(constant(entries), dense_layout(entries.shape, entries.dtype))
    return Node(Kind.TABLE, view.layout.dtype, view)


def evaluate(node: Node, dst: Any = None, *, shape: tuple[int, ...] | None = None, mask: Node | None = None) -> Any:
    """The array of `node`'s values, in `dst` if that fits. Inside `fuse`, it is computed only when needed.

    `shape` is for a result that differs from `node.shape`, or has none. Where the single channel
    of `mask` is zero, a fitting `dst` keeps its values and a new one gets 0.
    """
    shape = node.shape if shape is None else shape
    if mask is not None:
        kept = literal(0, node.dtype) if fitting(dst, shape, node.dtype) is None else load(dst, "dst")
        node = where(compare(mask, "!=", 0), _spread(node, shape), kept)
    return _evaluate([_spread(node, shape)], [shape], [dst])[0]


def evaluate_together(nodes: Sequence[Node], dsts: Sequence[Any] | None = None) -> list[Any]:
    """Several results of one size from a single kernel, each in its entry of `dsts` if that fits."""
    shapes = [node.shape for node in nodes]
    if len({node.pixels for node in nodes}) > 1:
        raise BadArgument(f"the results have the shapes {shapes}; give arrays of one size, and all batches or none")
    return _evaluate([_spread(node, node.shape) for node in nodes], shapes, dsts or [None] * len(nodes))


def _evaluate(nodes: Sequence[Node], shapes: Sequence[tuple[int, ...]], dsts: Sequence[Any]) -> list[Any]:
    results, due = [], []
    for node, shape, dst in zip(nodes, shapes, dsts, strict=True):
        fits = isinstance(fitting(dst, shape, node.dtype), UMat)
        if fits and dst._pending:
            dst._node, result = node, dst
        elif not fits and thread.trace is not None and dense_layout(shape, node.dtype).pixels == node.pixels:
            result = thread.trace.defer(node, shape)
        else:
            result = as_umat(dst, "dst") if fits else empty(shape, node.dtype)
            before_writing(result)
            due.append((node, view_of(result)))
        results.append(result)
    if due:
        store(*zip(*due, strict=True))
    return [deliver(result, dst) for result, dst in zip(results, dsts, strict=True)]


def _spread(node: Node, shape: tuple[int, ...]) -> Node:
    """A node of its own with `node`'s values and the pixels and channels of `shape`."""
    if node.channels > 1 and shape == node.shape:
        pixels, channels = node.pixels, node.channels
    else:
        pixels, channels = (shape[:-1], shape[-1]) if len(shape) >= 3 else (shape, 1)
    return spread(node, pixels, channels)
