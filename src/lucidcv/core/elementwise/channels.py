"""Taking channels apart and putting them together."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...dispatch import operation
from ...dispatch.arguments import whole
from ...errors import BadArgument, BadType
from ...expression import nodes
from ...expression.nodes import Node, literal, planes
from ...types import MAX_CHANNELS
from ...umat import Array, UMat, as_umat, empty, evaluate, evaluate_together, load
from ...umat.destination import deliver
from . import support
from .operands import read_arrays, refuse_tensor_form

# Beyond this many arrays, a kernel's arguments may not fit, and unrolling their channels is slow to build.
_MOST_ARRAYS = 8


@operation(support.SPLIT)
def split(m: Array, mv: Sequence[Array | None] | None = None, *tensor_args: Any, **tensor_options: Any) -> Any:
    """Each channel as an array of its own."""
    refuse_tensor_form(tensor_args or tensor_options)
    source = _with_few_enough_channels(as_umat(m, "m"))
    count = source._layout.channels
    if not isinstance(mv, tuple | list | None):
        raise BadType(f"mv must be a list of arrays or None, not {type(mv).__name__}")
    dsts = [*(mv or ()), *[None] * count][:count]
    if count <= _MOST_ARRAYS:
        return tuple(evaluate_together(planes(load(source)), dsts)) if count else ()
    results = [evaluate(load(source[..., index : index + 1])) for index in range(count)]
    return tuple(map(deliver, results, dsts))


@operation(support.MERGE)
def merge(mv: Sequence[Array], dst: Array | None = None) -> Any:
    """One array with the channels of all those given."""
    arrays = read_arrays(mv, "mv")
    values = _of_one_size([load(array) for array in arrays], "mv")
    count = sum(value.channels for value in values)
    if count > MAX_CHANNELS:
        raise BadArgument(f"the arrays have {count} channels together; an image has at most {MAX_CHANNELS}")
    if len(values) <= _MOST_ARRAYS:
        return evaluate(nodes.merge([plane for value in values for plane in planes(value)]), dst)
    result, first = empty((*np.broadcast_shapes(*(value.pixels for value in values)), count), values[0].dtype), 0
    for array, value in zip(arrays, values, strict=True):
        result[..., first : first + value.channels] = array.reshape(*value.pixels, value.channels)
        first += value.channels
    return deliver(result, dst)


@operation(support.MIX_CHANNELS)
def mixChannels(src: Sequence[Array], dst: Sequence[Array], fromTo: Sequence[int]) -> Any:
    """Copy channels between arrays. `fromTo` holds pairs of indices counted across each list; -1 copies zeros."""
    sources, targets = ([load(array) for array in read_arrays(*named)] for named in ((src, "src"), (dst, "dst")))
    _of_one_size([*sources, *targets], "src and dst")
    if not isinstance(fromTo, tuple | list | np.ndarray) or np.ndim(fromTo) != 1 or len(fromTo) % 2:
        raise BadArgument(f"fromTo must be a flat list of pairs of channel indices, not {fromTo!r}")
    available, written = ([plane for value in values for plane in planes(value)] for values in (sources, targets))
    for origin, place in zip(fromTo[::2], fromTo[1::2], strict=True):
        origin = whole(origin, "a source in fromTo", high=len(available) - 1)
        value = available[origin] if origin >= 0 else literal(0, targets[0].dtype)
        written[whole(place, "a target in fromTo", 0, len(written) - 1)] = value
    remaining = iter(written)
    results = [
        nodes.spread(nodes.merge([next(remaining) for _ in range(t.channels)]), t.pixels, t.channels) for t in targets
    ]
    return tuple(evaluate_together(results, list(dst)))


@operation(support.EXTRACT_CHANNEL)
def extractChannel(src: Array, coi: int, dst: Array | None = None) -> Any:
    """The channel `coi` of `src`."""
    source = as_umat(src, "src")
    count = source._layout.channels
    index = whole(coi, "coi", 0, count - 1)
    plane = nodes.channel(load(source), index) if count <= _MOST_ARRAYS else load(source[..., index : index + 1])
    return evaluate(plane, dst)


@operation(support.INSERT_CHANNEL)
def insertChannel(src: Array, dst: Array, coi: int) -> Any:
    """Make `src` the channel `coi` of `dst`."""
    plane, target = _of_one_size([load(src, "src"), load(dst, "dst")], "src and dst")
    if plane.channels != 1:
        raise BadArgument(f"src must have one channel, not {plane.channels}")
    parts = planes(target)
    parts[whole(coi, "coi", 0, target.channels - 1)] = plane
    return evaluate(nodes.spread(nodes.merge(parts), target.pixels, target.channels), dst)


def _with_few_enough_channels(array: UMat) -> UMat:
    if array._layout.channels > MAX_CHANNELS:
        raise BadArgument(f"the array has {array.shape[-1]} channels; an image has at most {MAX_CHANNELS}")
    return array


def _of_one_size(values: list[Node], name: str) -> list[Node]:
    if len({(value.dtype, value.pixels[-2:]) for value in values}) > 1 or not all(value.channels for value in values):
        found = ", ".join(f"{value.dtype} {value.shape}" for value in values)
        raise BadArgument(f"the arrays of {name} must have one size and depth, not {found}")
    return values
