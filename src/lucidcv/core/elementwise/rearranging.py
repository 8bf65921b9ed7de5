"""Moving pixels: flips, turns, tiling, padding and joining. Most of it is a copy between two views."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

import numpy as np

from ...constants.flags import BORDER_CONSTANT, ROTATE_90_CLOCKWISE, ROTATE_90_COUNTERCLOCKWISE, ROTATE_180
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import one_of, scalar, whole
from ...dispatch.images import LONGEST_SIDE, as_image
from ...dispatch.per_image import is_per_image
from ...errors import BadArgument
from ...expression.numbers import parameter, saturated
from ...integers import ceil_div
from ...runtime import Budget, Plan, Source, current_device, launch, launch_planned
from ...umat import Array, UMat, as_umat, copy_into, evaluate, unchanged
from ...umat.base import relaid
from ...umat.destination import deliver
from ...umat.generated import streams
from ...umat.layout import layout
from ..border import read_border
from ..padding import pad
from . import support
from .operands import read_arrays, refuse_tensor_form
from .per_image import FLIP_ON_HOST, flip_each

_TRANSPOSE = Source(__file__, "transpose.cl")

_BACKWARDS, _ALL = slice(None, None, -1), slice(None)
#: The side of a tile that fits the least local memory, by the most bytes in a pixel. Larger pixels need no tiles.
_TILES = {1: 64, 4: 32, 16: 16}
_CPU_TILE = 256
_TILE_GROUP = 128


@operation(support.FLIP, host=FLIP_ON_HOST)
def flip(src: Array, flipCode: int | Sequence[int | None] | Array, dst: Array | None = None) -> Array:
    """Mirror top to bottom (0), left to right (positive) or both (negative). A batch takes a code or None for each."""
    if type(flipCode) is not int and is_per_image(flipCode):
        return flip_each(as_umat(src, "src"), flipCode, dst)
    code, source = whole(flipCode, "flipCode"), as_umat(src, "src")
    if source.ndim == 1 and not code:
        return evaluate(unchanged, source, dst=dst)
    rows, cols = _BACKWARDS if code <= 0 else _ALL, _BACKWARDS if code else _ALL
    return evaluate(unchanged, _window(as_image(source, "src"), rows, cols), dst=dst)


@operation(support.ROTATE)
def rotate(src: Array, rotateCode: int, dst: Array | None = None) -> Array:
    """Turn by a multiple of 90 degrees."""
    quarters = {ROTATE_90_CLOCKWISE: 1, ROTATE_180: 2, ROTATE_90_COUNTERCLOCKWISE: 3}
    turn = one_of(rotateCode, "rotateCode", quarters, "ROTATE_90_CLOCKWISE, ROTATE_180 or ROTATE_90_COUNTERCLOCKWISE")
    if turn == 2:
        return flip(src, -1, dst)
    return _transposed(src, dst, *((_BACKWARDS, _ALL) if turn == 1 else (_ALL, _BACKWARDS)))


@overload
def transpose(src: Array, dst: Array | None = None) -> Array: ...
@overload
def transpose(src: Array, order: Sequence[int], dst: Array | None = None) -> Array: ...
@operation(support.TRANSPOSE)  # type: ignore[misc]
def transpose(src: Array, dst: Array | None = None, *tensor_args: Any, **tensor_options: Any) -> Array:
    """Swap rows and columns."""
    refuse_tensor_form(tensor_args or tensor_options or isinstance(dst, tuple | list))
    return _transposed(src, dst, _ALL, _ALL)


@overload
def repeat(src: Array, ny: int, nx: int, dst: Array | None = None) -> Array: ...
@overload
def repeat(src: Array, repeats: Sequence[int], dst: Array | None = None) -> Array: ...
@operation(support.REPEAT)  # type: ignore[misc]
def repeat(src: Array, ny: Any = None, nx: Any = None, dst: Array | None = None, **tensor_options: Any) -> Array:
    """Tile `src` `ny` times down and `nx` times across."""
    refuse_tensor_form(tensor_options or isinstance(ny, tuple | list))
    down, across = whole(ny, "ny", 1), whole(nx, "nx", 1)
    image = read_image(src)
    out = image.output(dst, rows=image.rows * down, cols=image.cols * across)
    tiles = out.umat.reshape(image.count, down, image.rows, across, image.cols, image.channels)
    copy_into(tiles, image.umat.reshape(image.count, 1, image.rows, 1, image.cols, image.channels))
    return out.deliver()


@operation(support.COPY_MAKE_BORDER)
def copyMakeBorder(
    src: Array,
    top: int,
    bottom: int,
    left: int,
    right: int,
    borderType: int,
    dst: Array | None = None,
    value: float | Sequence[float] = 0,
) -> Array:
    """`src` within a frame of the given widths, which is filled as `borderType` says."""
    named = {"top": top, "bottom": bottom, "left": left, "right": right}
    top, bottom, left, right = (whole(width, name, 0, LONGEST_SIDE) for name, width in named.items())
    mode, colour = read_border(borderType), scalar(0 if value is None else value, "value")
    image = read_image(src)
    if mode == BORDER_CONSTANT and image.channels > len(colour) and len(set(colour)) > 1:
        raise BadArgument(f"for {image.channels} channels, value must be four equal numbers, not {value!r}")
    out = image.output(dst, rows=top + image.rows + bottom, cols=left + image.cols + right)
    pad(image, out, (left, top), mode, colour, streams=streams(out.umat.nbytes))
    return out.deliver()


@operation(support.HCONCAT)
def hconcat(src: Sequence[Array], dst: Array | None = None) -> Array:
    """Images of one height and type, side by side."""
    return _joined(src, dst, "cols", "rows")


@operation(support.VCONCAT)
def vconcat(src: Sequence[Array], dst: Array | None = None) -> Array:
    """Images of one width and type, one above the other."""
    return _joined(src, dst, "rows", "cols")


@operation(support.SET_IDENTITY)
def setIdentity(mtx: Array, s: float | Sequence[float] = 1) -> Array:
    """Fill `mtx` with zeros, and its diagonal with `s`."""
    given = as_umat(mtx, "mtx")
    if not 2 <= given.ndim <= 4:
        raise BadArgument(f"mtx has the shape {given.shape}; give a matrix")
    channels, colour = given._layout.channels, scalar(1 if s is None else s, "s", (1.0, 0.0, 0.0, 0.0))
    pixel = saturated((*colour, *[0.0] * channels)[:channels], given.dtype)
    given[...] = 0
    axis = int(given.ndim == 4)
    shape, strides = list(given.shape), list(given.strides)
    shape[axis : axis + 2] = min(shape[axis : axis + 2]), 1
    strides[axis] += strides[axis + 1]
    diagonal = relaid(given, layout(tuple(shape), tuple(strides), given.dtype))
    evaluate(parameter, tuple(pixel.tolist()), dst=diagonal, shape=diagonal.shape, dtype=given.dtype)
    return deliver(given, mtx if isinstance(mtx, UMat | np.ndarray) else None)


def _window(array: UMat, rows: slice, cols: slice) -> UMat:
    return array[:, rows, cols] if array.ndim == 4 else array[rows, cols]


def _place(image: Image, out: Image, top: int, left: int) -> None:
    window = _window(out.umat, slice(top, top + image.rows), slice(left, left + image.cols))
    evaluate(unchanged, image.umat, dst=window, shape=window.shape)


def _joined(src: Any, dst: Any, along: str, shared: str) -> Any:
    images = [Image(as_image(array, "each of src")) for array in read_arrays(src, "src")]
    widest = max(images, key=lambda image: (image.batched, image.count))
    if any(
        (image.dtype, image.channels, getattr(image, shared))
        != (widest.dtype, widest.channels, getattr(widest, shared))
        or image.count not in (1, widest.count)
        for image in images
    ):
        found = ", ".join(f"{image.dtype} {image.umat.shape}" for image in images)
        raise BadArgument(f"the images must have one type and the same number of {shared}, not {found}")
    total: dict[str, Any] = {along: sum(getattr(image, along) for image in images)}
    out, position = widest.output(dst, avoid=images, **total), 0
    for image in images:
        _place(image, out, *((position, 0) if along == "rows" else (0, position)))
        position += getattr(image, along)
    return out.deliver()


def _transposed(src: Any, dst: Any, source_rows: slice, target_rows: slice) -> Any:
    """A quarter turn is a transposition that reads or writes its rows backwards."""
    image = read_image(as_image(src, "src"), allow_empty=True)
    out = image.output(dst, rows=image.cols, cols=image.rows)
    source, target = Image(_window(image.umat, source_rows, _ALL)), Image(_window(out.umat, target_rows, _ALL))
    pixel_bytes = image.channels * image.dtype.itemsize
    tile = next((side for most, side in _TILES.items() if pixel_bytes <= most), None)
    if tile is None or not image.umat.size:
        swapped = source.umat.transpose({2: (1, 0), 3: (1, 0, 2), 4: (0, 2, 1, 3)}[source.umat.ndim])
        evaluate(unchanged, swapped, dst=target.umat, shape=target.umat.shape)
        return out.deliver()
    # Pixels move in the largest parts that their addresses allow.
    places = (pixel_bytes, *(number for side in (source, target) for number in (side.offset, side.step, side.slice)))
    part = next(size for size in (8, 4, 2, 1) if not any(number % size for number in places))
    defines = {"T": np.dtype(f"u{part}"), "PARTS": pixel_bytes // part}
    args = source, target, image.cols, image.rows
    if current_device().cpu_shaped:
        items = (ceil_div(image.rows, _CPU_TILE), ceil_div(image.cols, _CPU_TILE), image.count)
        kernel = _TRANSPOSE.kernel("transpose_in_registers", TILE=_CPU_TILE, **defines)
        launch(kernel, items, *args, group=(1, 1, 1))
        return out.deliver()
    kernel = _TRANSPOSE.kernel("transpose_through_local", TILE=tile, WORD=np.dtype(f"u{max(part, 4)}"), **defines)

    def planner(budget: Budget) -> Plan:
        group = budget.fit((_TILE_GROUP, 1, 1))
        items = (ceil_div(image.cols, tile) * group[0], ceil_div(image.rows, tile), image.count)
        return Plan(kernel.specialised(GROUP=group[0]), items, group, args)

    launch_planned(planner)
    return out.deliver()
