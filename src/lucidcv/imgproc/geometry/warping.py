"""warpAffine, warpPerspective and remap.

cv2 has several implementations of each, and picks one by type, mode and border. They round positions differently,
which on sharp edges is worth many grey levels, so the kernels follow the one that cv2 5.1 picks on x86.
"""

from __future__ import annotations

import math
import operator
from array import array
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

from ...constants.flags import (
    ALGO_HINT_APPROX,
    ALGO_HINT_DEFAULT,
    BORDER_CONSTANT,
    BORDER_REPLICATE,
    BORDER_TRANSPARENT,
    INTER_AREA,
    INTER_CUBIC,
    INTER_LANCZOS4,
    INTER_LINEAR,
    INTER_MAX,
    INTER_NEAREST,
    WARP_INVERSE_MAP,
    WARP_RELATIVE_MAP,
)
from ...core.border import WARP_BORDERS, read_border
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import check_ordinary, matrix, scalar, whole
from ...errors import BadArgument, Unsupported
from ...expression.ops import integer_range
from ...integers import ceil_div
from ...runtime import Device, Kernel, Source, planned
from ...runtime.launcher import launch_with
from ...types import F32, S16, S32, U8, U16, DType
from ...umat import Array, as_umat, is_absent
from ...umat.copying import copy_into
from ...umat.destination import fitting
from . import support
from .scaling import read_size
from .taps import check_blendable, moved_as
from .transforms import corner_depths, inverse_affine, inverse_perspective

_WARP = Source(__file__, "warp.cl")
_REMAP = Source(__file__, "remap.cl")

_TAPS = {INTER_NEAREST: 1, INTER_LINEAR: 2, INTER_AREA: 2, INTER_CUBIC: 4}
# cv2's older code takes no side of this length.
_LONGEST_OLD_SIDE = 32767
# While a position's terms are below these, float32 errs by less than an 8-bit step, and FIXED's sums fit an int.
_FLOAT32_REACH = 2**14
_FIXED_REACH = 2**19
# And below this, float32 errs by much less than a pixel.
_STEADY_REACH = 2**18
# Well within float32's range.
_LEAST_DEPTH = 1e-30
_BLACK = 0, 0, 0, 0


class Positions(IntEnum):
    """How a warp computes positions; see warp.cl."""

    FUSED = 0
    MIXED = 1
    WIDE = 2
    HALF_UP = 3
    FIXED = 4


class Maps(IntEnum):
    """The forms of remap's maps; see remap.cl."""

    FLOAT_PLANES = 0
    FLOAT_PAIRS = 1
    WHOLE_PAIRS = 2
    FIXED_PAIRS = 3


_MAP_FORMS: dict[tuple[Any, ...], Maps] = {
    ((F32, 1), (F32, 1)): Maps.FLOAT_PLANES,
    ((F32, 2),): Maps.FLOAT_PAIRS,
    ((S16, 2),): Maps.WHOLE_PAIRS,
    ((S16, 2), (U16, 1)): Maps.FIXED_PAIRS,
    ((S16, 2), (S16, 1)): Maps.FIXED_PAIRS,
}


class Sampling(NamedTuple):
    """An image, and how to read between and beyond its pixels."""

    image: Image
    taps: int
    border: int
    #: The bits of the border's colour, as int32 for such an image and else as float32.
    colour: Sequence[int]
    #: Whether cv2 uses its older code, which keeps five bits of a fraction.
    is_old: bool

    def output(self, dst: Array | None, cols: int, rows: int, avoid: Sequence[Image] = ()) -> Image:
        """Where to write. Under a transparent border it holds what `dst` held, or zeros."""
        out = self.image.output(dst, rows=rows, cols=cols, avoid=avoid)
        if self.border == BORDER_TRANSPARENT and out.umat is not dst:
            if fitting(dst, out.umat.shape, out.dtype) is None:
                out.umat[...] = 0
            else:
                copy_into(out.umat, as_umat(dst, "dst"))
        return out

    def run(self, kernel: Kernel, out: Image, *args: Any) -> Array:
        """Launch a kernel that includes sampling.cl, with its own `args` last."""
        image = self.image
        variant, lanes, strip_rows, group, work = _plan(image.device, kernel, image.dtype, image.channels, self.taps)
        items = ceil_div(out.cols, lanes), ceil_div(out.rows, strip_rows), out.count
        sizes = image.cols, image.rows, out.cols, out.rows
        launch_with(variant, items, (image, out, sizes, self.border, self.colour, *args), group, False, work)
        return out.deliver()


@planned
def _plan(
    device: Device, kernel: Kernel, dtype: DType, channels: int, taps: int
) -> tuple[Kernel, int, int, tuple[int, ...], int]:
    """The kernel for this type, the pixels and rows of its work-items, their group, and their work."""
    tuning = device.tuning
    lanes, rows = tuning.warp_strip
    variant = kernel.specialised(T=moved_as(dtype), CN=channels, TAPS=taps, LANES=lanes, STRIP_ROWS=rows)
    return variant, lanes, rows, tuning.warp_group, rows * (32 + 4 * channels * taps**2)


@operation(support.WARP_AFFINE)
def warpAffine(
    src: Array,
    M: Array,
    dsize: Sequence[int] | None,
    dst: Array | None = None,
    flags: int = INTER_LINEAR,
    borderMode: int = BORDER_CONSTANT,
    borderValue: float | Sequence[float] = 0,
    hint: int = ALGO_HINT_DEFAULT,
) -> Array:
    """Move each pixel to where the 2x3 matrix `M` sends it, or fetch it from there with WARP_INVERSE_MAP."""
    sampling = _read_sampling(src, flags, "flags", borderMode, borderValue, hint)
    return _warp(sampling, _read_inverse(M, 2, bool(flags & WARP_INVERSE_MAP)), dsize, dst)


@operation(support.WARP_PERSPECTIVE)
def warpPerspective(
    src: Array,
    M: Array,
    dsize: Sequence[int] | None,
    dst: Array | None = None,
    flags: int = INTER_LINEAR,
    borderMode: int = BORDER_CONSTANT,
    borderValue: float | Sequence[float] = 0,
    hint: int = ALGO_HINT_DEFAULT,
) -> Array:
    """Move each pixel to where the 3x3 homography `M` sends it, or fetch it from there with WARP_INVERSE_MAP."""
    sampling = _read_sampling(src, flags, "flags", borderMode, borderValue, hint)
    inverse = _read_inverse(M, 3, bool(flags & WARP_INVERSE_MAP))
    if sampling.border == BORDER_TRANSPARENT and not any(inverse_perspective(inverse)):
        raise Unsupported("under a transparent border, the device takes no singular matrix")
    return _warp(sampling, inverse, dsize, dst)


@operation(support.REMAP)
def remap(
    src: Array,
    map1: Array,
    map2: Array | None,
    interpolation: int,
    dst: Array | None = None,
    borderMode: int = BORDER_CONSTANT,
    borderValue: float | Sequence[float] = 0,
    hint: int = ALGO_HINT_DEFAULT,
) -> Array:
    """Fetch each pixel from the position that the maps give for it. One pair of maps can serve a whole batch."""
    sampling = _read_sampling(src, interpolation, "interpolation", borderMode, borderValue, hint)
    form, maps = _read_maps(map1, map2, sampling.image)
    is_old = sampling.is_old or form in (Maps.WHOLE_PAIRS, Maps.FIXED_PAIRS)
    kernel = _REMAP.kernel("remap", MAPS=int(form), QUANTISED=is_old)
    out = sampling.output(dst, maps[0].cols, maps[0].rows, avoid=maps)
    return sampling.run(kernel, out, maps[0], maps[-1], bool(interpolation & WARP_RELATIVE_MAP))


def _read_sampling(src: Array, flags: int, name: str, border_mode: int, border_value: Any, hint: int) -> Sampling:
    image = read_image(src)
    mode = whole(flags, name, 0) & INTER_MAX
    border = read_border(border_mode, WARP_BORDERS, "borderMode")
    whole(hint, "hint", ALGO_HINT_DEFAULT, ALGO_HINT_APPROX)
    taps = _taps(mode, image.dtype, name)
    colour: Any = _BLACK
    if type(border_value) is not int or border_value:
        colour = read_colour(border_value, image.dtype)
        colour = colour if image.dtype == S32 else array("i", array("f", colour).tobytes())
    is_uncommon = image.dtype.kind == "i" or image.channels == 2
    is_old = is_uncommon and taps < 4 and max(image.rows, image.cols) < _LONGEST_OLD_SIDE
    return Sampling(image, taps, border, colour, is_old)


@cache
def _taps(mode: int, dtype: DType, name: str) -> int:
    if mode == INTER_LANCZOS4:
        raise Unsupported("the device warps with INTER_NEAREST, INTER_LINEAR and INTER_CUBIC, not INTER_LANCZOS4")
    if mode not in _TAPS:
        raise BadArgument(f"{name} must hold INTER_NEAREST, INTER_LINEAR or INTER_CUBIC, not the mode {mode}")
    if mode != INTER_NEAREST:
        check_blendable(dtype)
    return _TAPS[mode]


def read_colour(value: Any, dtype: DType) -> Sequence[float]:
    """A `borderValue` as four numbers that `dtype` can hold."""
    colour = scalar(0 if value is None else value, "borderValue")
    if dtype == F32:
        return colour
    if not any(colour):
        return _BLACK
    check_ordinary(colour, "the borderValue of integers")
    lowest, highest = integer_range(dtype)
    return [round(min(max(part, lowest), highest)) for part in colour]


def _read_inverse(value: Array, rows: int, is_inverse: bool) -> list[float]:
    """The matrix that leads from the result back to the source, row after row."""
    given: list[float] = matrix(value, "M", (rows, 3)).ravel().tolist()
    if not all(map(math.isfinite, given)):
        raise BadArgument(f"M must hold finite numbers, not {given}")
    return given if is_inverse else inverse_affine(given) if rows == 2 else inverse_perspective(given)


def _read_maps(map1: Array, map2: Array | None, image: Image) -> tuple[Maps, list[Image]]:
    maps = [read_image(map1, "map1")]
    if not is_absent(map2):
        maps.append(read_image(map2, "map2"))
    if maps[-1].channels > maps[0].channels:  # cv2 takes fixed-point maps in either order
        maps.reverse()
    form = _MAP_FORMS.get(tuple((part.dtype, part.channels) for part in maps))

    def given() -> str:
        return " and ".join(f"{part.dtype} {part.umat.shape}" for part in maps)

    if form is None:
        raise BadArgument(
            "the maps must be float32 x and y, float32 pairs alone, or int16 pairs with optional uint16 fractions, "
            f"not {given()}"
        )
    if any((part.rows, part.cols) != (maps[0].rows, maps[0].cols) for part in maps):
        raise BadArgument(f"the maps must have one size, not {given()}")
    if any(part.count not in (1, image.count) for part in maps):
        raise BadArgument(f"src has the shape {image.umat.shape}; give maps for each image or for all, not {given()}")
    return form, maps


def _warp(sampling: Sampling, inverse: list[float], dsize: Sequence[int] | None, dst: Array | None) -> Array:
    image, taps, border, _, is_old = sampling
    cols, rows = read_size(dsize, "dsize") or (image.cols, image.rows)
    reach, in_ipp = _reach(inverse, image, cols, rows), _goes_to_ipp(sampling, inverse, cols, rows)
    if in_ipp and taps == 2 and _is_whole_shift(inverse):  # IPP copies these, so that a NaN stays one pixel
        sampling = sampling._replace(taps=1)
    if reach >= _FIXED_REACH and (is_old or border != BORDER_CONSTANT):  # cv2's positions overflow, and then show
        check_ordinary(inverse, "a term of the inverse of M")
    reaches = reach < _FLOAT32_REACH, reach < _FIXED_REACH
    kernel = _kernel(image.dtype, image.channels, sampling.taps, is_old, in_ipp, len(inverse) == 9, *reaches)
    return sampling.run(kernel, sampling.output(dst, cols, rows), *_in_two_floats(inverse), reach < _STEADY_REACH)


def _goes_to_ipp(sampling: Sampling, inverse: list[float], cols: int, rows: int) -> bool:
    """Whether cv2 hands the warp to Intel's IPP, which keeps positions in float64, but refuses a horizon in sight."""
    image = sampling.image
    if sampling.border not in (BORDER_CONSTANT, BORDER_REPLICATE) or image.channels == 2 or image.dtype == S32:
        return False
    depths = corner_depths(inverse, cols - 1, rows - 1) if len(inverse) == 9 else (1,)
    return image.rows > 1 and image.cols > 1 and not min(depths) < 0 < max(depths)


def _is_whole_shift(inverse: list[float]) -> bool:
    if len(inverse) != 6 or inverse[0] != 1:
        return False
    return (inverse[1], inverse[3], inverse[4]) == (0, 0, 1) and inverse[2].is_integer() and inverse[5].is_integer()


def _in_two_floats(inverse: list[float]) -> tuple[Sequence[float], Sequence[float]]:
    """The matrix, padded to 4x4, as float32 and as what that leaves out."""
    a, b, c, d, e, f, g, h, i = inverse if len(inverse) == 9 else (*inverse, 0.0, 0.0, 0.0)
    terms = a, b, c, 0.0, d, e, f, 0.0, g, h, i
    high = array("f", terms).tolist()
    return (*high, 0.0, 0.0, 0.0, 0.0, 0.0), (*map(operator.sub, terms, high), 0.0, 0.0, 0.0, 0.0, 0.0)


@cache
def _kernel(
    dtype: DType,
    channels: int,
    taps: int,
    is_old: bool,
    in_ipp: bool,
    is_perspective: bool,
    within_float32: bool,
    within_fixed: bool,
) -> Kernel:
    """The kernel that computes positions as cv2 does."""
    rounds_up = not is_perspective or dtype == S16 or (dtype, channels) == (F32, 1)
    if taps == 4:
        positions = Positions.MIXED
    elif in_ipp and taps == 1 and rounds_up:
        positions = Positions.HALF_UP
    elif is_old:
        positions = Positions.FIXED if within_fixed and not is_perspective else Positions.WIDE
    elif in_ipp and taps == 2 and (dtype != U8 or not within_float32):
        positions = Positions.WIDE
    else:
        positions = Positions.FUSED
    return _WARP.kernel("warp", PERSPECTIVE=is_perspective, POSITIONS=int(positions), QUANTISED=is_old)


def _reach(inverse: list[float], source: Image, cols: int, rows: int) -> float:
    """The size of the largest terms of a position, in proportion to which it is rounded."""
    across = abs(inverse[0]) * cols + abs(inverse[1]) * rows + abs(inverse[2])
    down = abs(inverse[3]) * cols + abs(inverse[4]) * rows + abs(inverse[5])
    if len(inverse) == 6:
        return max(across, down) if math.isfinite(across + down) else math.inf
    depth = abs(inverse[6]) * cols + abs(inverse[7]) * rows + abs(inverse[8])
    if not math.isfinite(across + down + depth):
        return math.inf
    corners = corner_depths(inverse, cols, rows)
    nearest = max(min(corners), -max(corners))
    largest = max(across + depth * source.cols, down + depth * source.rows)
    return largest / nearest if nearest > _LEAST_DEPTH and largest < 1 / _LEAST_DEPTH else math.inf
