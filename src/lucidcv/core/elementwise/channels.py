"""Taking channels apart and putting them together."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

import numpy as np

from ...dispatch import elementwise_operation
from ...dispatch.arguments import whole
from ...errors import BadArgument, BadType
from ...expression import nodes
from ...expression.nodes import Node, literal, planes
from ...types import MAX_CHANNELS
from ...umat import Array, UMat, as_umat, empty, evaluate, evaluate_together, unchanged
from ...umat.destination import deliver
from ...umat.elementwise import common_pixels
from . import support
from .operands import read_arrays, refuse_tensor_form

# Beyond this many arrays, a kernel's arguments may not fit, and unrolling their channels is slow to build.
_MOST_ARRAYS = 8


@overload
def split(m: Array, mv: Sequence[Array | None] | None = None) -> tuple[Array, ...]: ...
@overload
def split(src: Array, axis: int, sizes: Sequence[int], dst: Sequence[Array] | None = None) -> tuple[Array, ...]: ...
@elementwise_operation(support.SPLIT)  # type: ignore[misc]
def split(
    m: Array, mv: Sequence[Array | None] | None = None, *tensor_args: Any, **tensor_options: Any
) -> tuple[Array, ...]:
    """Each channel as an array of its own."""
    refuse_tensor_form(tensor_args or tensor_options)
    source = _with_few_enough_channels(as_umat(m, "m"))
    count = source._layout.channels
    if not isinstance(mv, tuple | list | None):
        raise BadType(f"mv must be a list of arrays or None, not {type(mv).__name__}")
    dsts = [*(mv or ()), *[None] * count][:count]
    if count <= _MOST_ARRAYS:
        return tuple(evaluate_together(planes, source, dsts=dsts)) if count else ()
    results = [evaluate(unchanged, source[..., index : index + 1]) for index in range(count)]
    return tuple(map(deliver, results, dsts))


@elementwise_operation(support.MERGE)
def merge(mv: Sequence[Array], dst: Array | None = None) -> Array:
    """One array with the channels of all those given."""
    arrays = _of_one_size(read_arrays(mv, "mv"), "mv")
    layouts = [array._layout for array in arrays]
    count = sum([layout.channels for layout in layouts])
    if count > MAX_CHANNELS:
        raise BadArgument(f"the arrays have {count} channels together; an image has at most {MAX_CHANNELS}")
    if len(arrays) <= _MOST_ARRAYS:
        return evaluate(_merged, *arrays, dst=dst)
    result, first = empty((*np.broadcast_shapes(*(layout.pixels for layout in layouts)), count), arrays[0].dtype), 0
    for array, layout in zip(arrays, layouts, strict=True):
        result[..., first : first + layout.channels] = array.reshape(*layout.pixels, layout.channels)
        first += layout.channels
    return deliver(result, dst)


@elementwise_operation(support.MIX_CHANNELS)
def mixChannels(src: Sequence[Array], dst: Sequence[Array], fromTo: Sequence[int]) -> tuple[Array, ...]:
    """Copy channels between arrays. `fromTo` holds pairs of indices counted across each list; -1 copies zeros."""
    sources, targets = read_arrays(src, "src"), read_arrays(dst, "dst")
    _of_one_size([*sources, *targets], "src and dst")
    if not isinstance(fromTo, tuple | list | np.ndarray) or np.ndim(fromTo) != 1 or len(fromTo) % 2:
        raise BadArgument(f"fromTo must be a flat list of pairs of channel indices, not {fromTo!r}")
    available, places = (sum(array._layout.channels for array in arrays) for arrays in (sources, targets))
    moves = tuple(
        (whole(origin, "a source in fromTo", high=available - 1), whole(place, "a target in fromTo", 0, places - 1))
        for origin, place in zip(fromTo[::2], fromTo[1::2], strict=True)
    )
    for target in targets:
        _check_within([*sources, *targets], target)
    return tuple(evaluate_together(_mixed, *sources, *targets, dsts=dst, sources=len(sources), moves=moves))


@elementwise_operation(support.EXTRACT_CHANNEL)
def extractChannel(src: Array, coi: int, dst: Array | None = None) -> Array:
    """The channel `coi` of `src`."""
    source = as_umat(src, "src")
    count = source._layout.channels
    index = whole(coi, "coi", 0, count - 1)
    if count > _MOST_ARRAYS:
        return evaluate(unchanged, source[..., index : index + 1], dst=dst)
    return evaluate(nodes.channel, source, dst=dst, index=index)


@elementwise_operation(support.INSERT_CHANNEL)
def insertChannel(src: Array, dst: Array, coi: int) -> Array:
    """Make `src` the channel `coi` of `dst`."""
    plane, target = _of_one_size([as_umat(src, "src"), as_umat(dst, "dst")], "src and dst")
    if plane._layout.channels != 1:
        raise BadArgument(f"src must have one channel, not {plane._layout.channels}")
    _check_within([plane], target)
    moves = ((0, whole(coi, "coi", 0, target._layout.channels - 1)),)
    return evaluate(_mixed, plane, target, dst=dst, sources=1, moves=moves)


def _merged(*arrays: Node) -> Node:
    return nodes.merge([plane for array in arrays for plane in planes(array)])


def _mixed(*arrays: Node, sources: int, moves: Sequence[tuple[int, int]]) -> list[Node]:
    """The arrays that follow the `sources`, with each move's channel of those put in its place."""
    targets = arrays[sources:]
    available, written = ([plane for array in part for plane in planes(array)] for part in (arrays[:sources], targets))
    for origin, place in moves:
        written[place] = available[origin] if origin >= 0 else literal(0, targets[0].dtype)
    remaining = iter(written)
    return [nodes.merge([next(remaining) for _ in range(target.channels)]) for target in targets]


def _check_within(arrays: Sequence[UMat], target: UMat) -> None:
    pixels = target._layout.pixels
    for array in arrays:
        if common_pixels(pixels, array._layout.pixels) != pixels:
            raise BadArgument(f"an array of shape {array.shape} does not fit {target.shape}; give all batches or none")


def _with_few_enough_channels(array: UMat) -> UMat:
    if array._layout.channels > MAX_CHANNELS:
        raise BadArgument(f"the array has {array.shape[-1]} channels; an image has at most {MAX_CHANNELS}")
    return array


def _of_one_size(arrays: list[UMat], name: str) -> list[UMat]:
    first = arrays[0]._layout
    for array in arrays:
        own = array._layout
        if own.dtype != first.dtype or own.pixels[-2:] != first.pixels[-2:] or not own.channels:
            found = ", ".join(f"{array.dtype} {array.shape}" for array in arrays)
            raise BadArgument(f"the arrays of {name} must have one size and depth, not {found}")
    return arrays
