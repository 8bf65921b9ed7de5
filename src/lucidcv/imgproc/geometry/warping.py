"""warpAffine, warpPerspective and remap."""

from __future__ import annotations

import math
import operator
from array import array
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

import numpy as np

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
from ...dispatch.per_image import check_count, fallback_per_image, for_one_call
from ...dispatch.support import IMAGE_DEPTHS
from ...errors import BadArgument, Unsupported
from ...expression.ops import integer_range
from ...integers import ceil_div
from ...runtime import Block, Device, Kernel, Source, planned
from ...runtime.launcher import launch_with
from ...types import F32, F64, S16, S32, U16, DType, HostArray
from ...umat import Array, as_umat, is_absent
from ...umat.copying import copy_into
from ...umat.destination import fitting
from . import support
from .positions import (
    FIXED_REACH,
    FLOAT32_REACH,
    STEADY_REACH,
    choose_positions,
    is_whole_shift,
    reach_of,
    shows_horizon,
)
from .scaling import read_size
from .taps import check_blendable, moved_as
from .transforms import inverse_affine, inverse_perspective
from .warp_weights import lanczos_table

_WARP = Source(__file__, "warp.cl")
_REMAP = Source(__file__, "remap.cl")

_TAPS = {INTER_NEAREST: 1, INTER_LINEAR: 2, INTER_AREA: 2, INTER_CUBIC: 4, INTER_LANCZOS4: 8}
# More channels than this are made one by one.
_MOST_AT_ONCE = 4
# cv2's older code takes no side of this length.
_LONGEST_OLD_SIDE = 32767
_BLACK = 0, 0, 0, 0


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
    #: The bits of the border's colour, as int32 or float64 for such an image and else as float32.
    colour: Sequence[int]
    #: Whether cv2 uses its older code, which keeps five bits of a fraction.
    is_old: bool
    #: Whether cv2 hands a warp of it to Intel's IPP, if the matrix allows.
    suits_ipp: bool

    def with_taps(self, taps: int) -> Sampling:
        return self if taps == self.taps else self._replace(taps=taps)

    def output(self, dst: Array | None, cols: int, rows: int, avoid: Sequence[Image] = ()) -> Image:
        """Where to write. Under a transparent border it holds what `dst` held, or zeros."""
        out = self.image.output(dst, rows=rows, cols=cols, avoid=avoid)
        if self.border == BORDER_TRANSPARENT and out.umat is not dst:
            if fitting(dst, out.umat.shape, out.dtype) is None:
                out.umat[...] = 0
            else:
                copy_into(out.umat, as_umat(dst, "dst"))
        return out

    def run(self, kernel: Kernel, out: Image, count: int, *args: Any) -> None:
        """Launch a kernel that includes sampling.cl for `count` images, with its own `args` last."""
        image = self.image
        variant, lanes, rows, group, work, weights = _plan(image.device, kernel, image.dtype, image.channels, self.taps)
        items = ceil_div(out.cols, lanes), ceil_div(out.rows, rows), count
        sizes = image.cols, image.rows, out.cols, out.rows
        launch_with(variant, items, (image, out, sizes, self.border, self.colour, weights, *args), group, False, work)


@planned
def _plan(
    device: Device, kernel: Kernel, dtype: DType, channels: int, taps: int
) -> tuple[Kernel, int, int, tuple[int, ...], int, Block | None]:
    """The kernel for this type, the pixels and rows of its work-items, their group and work, and Lanczos' weights."""
    tuning, is_double, is_few = device.tuning, dtype == F64, channels <= _MOST_AT_ONCE
    lanes, rows = tuning.warp_strip
    variant = kernel.specialised(
        T=moved_as(dtype),
        REAL=F64 if is_double else F32,
        COLOUR="long4" if is_double else "int4",
        CHANNELS=channels,
        CN=channels if is_few else 1,
        IN_WORDS=is_few and not is_double,
        IS_DOUBLE=is_double,
        TAPS=taps,
        LANES=lanes,
        STRIP_ROWS=rows,
    )
    weights = lanczos_table(device) if taps == _TAPS[INTER_LANCZOS4] else None
    return variant, lanes, rows, tuning.warp_group, rows * (32 + 4 * channels * taps**2), weights


@operation(support.WARP_AFFINE, host=fallback_per_image("warpAffine", M=2))
def warpAffine(
    src: Array,
    M: Array | Sequence[HostArray],
    dsize: Sequence[int] | None,
    dst: Array | None = None,
    flags: int = INTER_LINEAR,
    borderMode: int = BORDER_CONSTANT,
    borderValue: float | Sequence[float] = 0,
    hint: int = ALGO_HINT_DEFAULT,
) -> Array:
    """Move each pixel to where the 2x3 matrix `M` sends it, or fetch it from there with WARP_INVERSE_MAP.

    A batch may have a matrix for each image, as an `M` of the shape (n, 2, 3).
    """
    sampling = _read_sampling(src, flags, "flags", borderMode, borderValue, hint)
    return _warp(sampling, _read_inverses(M, 2, sampling.image, bool(flags & WARP_INVERSE_MAP)), dsize, dst)


@operation(support.WARP_PERSPECTIVE, host=fallback_per_image("warpPerspective", M=2))
def warpPerspective(
    src: Array,
    M: Array | Sequence[HostArray],
    dsize: Sequence[int] | None,
    dst: Array | None = None,
    flags: int = INTER_LINEAR,
    borderMode: int = BORDER_CONSTANT,
    borderValue: float | Sequence[float] = 0,
    hint: int = ALGO_HINT_DEFAULT,
) -> Array:
    """Move each pixel to where the 3x3 homography `M` sends it, or fetch it from there with WARP_INVERSE_MAP.

    A batch may have a matrix for each image, as an `M` of the shape (n, 3, 3).
    """
    sampling = _read_sampling(src, flags, "flags", borderMode, borderValue, hint)
    inverses = _read_inverses(M, 3, sampling.image, bool(flags & WARP_INVERSE_MAP))
    if sampling.border == BORDER_TRANSPARENT and not all(any(inverse_perspective(one)) for one in inverses):
        raise Unsupported("under a transparent border, the device takes no singular matrix")
    return _warp(sampling, inverses, dsize, dst)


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
    sampling.run(kernel, out, out.count, maps[0], maps[-1], bool(interpolation & WARP_RELATIVE_MAP))
    return out.deliver()


def _read_sampling(src: Array, flags: int, name: str, border_mode: int, border_value: Any, hint: int) -> Sampling:
    image = read_image(src)
    mode = whole(flags, name, 0) & INTER_MAX
    border = read_border(border_mode, WARP_BORDERS, "borderMode")
    whole(hint, "hint", ALGO_HINT_DEFAULT, ALGO_HINT_APPROX)
    taps, is_uncommon, suits_ipp = _way_in_cv2(mode, border, image.dtype, image.channels, name)
    colour: Any = _BLACK
    if type(border_value) is not int or border_value:
        colour = read_colour(border_value, image.dtype)
        if image.dtype != S32:
            bits, reals = "qd" if image.dtype == F64 else "if"
            colour = array(bits, array(reals, colour).tobytes())
    is_old = taps == 8 or (is_uncommon and taps < 4 and max(image.rows, image.cols) < _LONGEST_OLD_SIDE)
    return Sampling(image, taps, border, colour, is_old, suits_ipp and min(image.rows, image.cols) > 1)


@cache
def _way_in_cv2(mode: int, border: int, dtype: DType, channels: int, name: str) -> tuple[int, bool, bool]:
    """The taps, whether cv2's newer code lacks the type, and whether the type and the border suit Intel's IPP."""
    if mode not in _TAPS:
        modes = "INTER_NEAREST, INTER_LINEAR, INTER_CUBIC or INTER_LANCZOS4"
        raise BadArgument(f"{name} must hold {modes}, not the mode {mode}")
    if mode != INTER_NEAREST:
        check_blendable(dtype)
    is_common = dtype in IMAGE_DEPTHS and channels in (1, 3, 4)
    return _TAPS[mode], not is_common or dtype == S16, is_common and border in (BORDER_CONSTANT, BORDER_REPLICATE)


def read_colour(value: Any, dtype: DType) -> Sequence[float]:
    """A `borderValue` as four numbers that `dtype` can hold."""
    colour = scalar(0 if value is None else value, "borderValue")
    if dtype.kind == "f":
        return colour
    if not any(colour):
        return _BLACK
    check_ordinary(colour, "the borderValue of integers")
    lowest, highest = integer_range(dtype)
    return [round(min(max(part, lowest), highest)) for part in colour]


def _read_inverses(value: Any, rows: int, image: Image, is_inverse: bool) -> list[list[float]]:
    """The matrix, or each image's, that leads from the result back to the source, row after row."""
    given = matrix(value, "M")
    if given.shape == (rows, 3):
        return [_inverse_of(given.ravel().tolist(), is_inverse)]
    if given.shape[1:] != (rows, 3):
        raise BadArgument(f"M must have the shape ({rows}, 3), or (n, {rows}, 3) for a batch, not {given.shape}")
    check_count(given, image, "M")
    return [_inverse_of(terms, is_inverse) for terms in given.reshape(len(given), -1).tolist()]


def _inverse_of(terms: list[float], is_inverse: bool) -> list[float]:
    if not all(map(math.isfinite, terms)):
        raise BadArgument(f"M must hold finite numbers, not {terms}")
    return terms if is_inverse else inverse_affine(terms) if len(terms) == 6 else inverse_perspective(terms)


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


def _warp(sampling: Sampling, inverses: list[list[float]], dsize: Sequence[int] | None, dst: Array | None) -> Array:
    image = sampling.image
    cols, rows = read_size(dsize, "dsize") or (image.cols, image.rows)
    if len(inverses) == 1:
        kernel, taps, is_steady = _choose_kernel("warp", sampling, inverses[0], cols, rows)
        out = sampling.output(dst, cols, rows)
        sampling.with_taps(taps).run(kernel, out, out.count, *_in_two_floats(inverses[0]), is_steady)
        return out.deliver()
    choices = [_choose_kernel("warp_each", sampling, inverse, cols, rows) for inverse in inverses]
    table, out = _matrix_table(inverses, [is_steady for _, _, is_steady in choices]), sampling.output(dst, cols, rows)
    # Mostly there is one kernel for all.
    for kernel, taps in dict.fromkeys(choice[:2] for choice in choices):
        numbers = [number for number, choice in enumerate(choices) if choice[:2] == (kernel, taps)]
        sampling.with_taps(taps).run(kernel, out, len(numbers), for_one_call(table[numbers].tobytes()))
    return out.deliver()


def _choose_kernel(
    name: str, sampling: Sampling, inverse: list[float], cols: int, rows: int
) -> tuple[Kernel, int, bool]:
    """The kernel that computes positions as cv2 does, its taps, and warp.cl's `is_steady`."""
    image, taps, border, _, is_old, in_ipp = sampling
    reach, is_perspective = reach_of(inverse, image, cols, rows), len(inverse) == 9
    if reach >= FIXED_REACH and (is_old or border != BORDER_CONSTANT):  # cv2's positions overflow, and then show
        check_ordinary(inverse, "a term of the inverse of M")
    if in_ipp and is_perspective:
        in_ipp = not shows_horizon(inverse, cols, rows)
    elif in_ipp and taps == 2 and is_whole_shift(inverse):  # IPP copies these, so that a NaN stays one pixel
        taps = 1
    reaches = reach < FLOAT32_REACH, reach < FIXED_REACH
    kernel = _kernel(name, image.dtype, image.channels, taps, is_old, in_ipp, is_perspective, *reaches)
    return kernel, taps, reach < STEADY_REACH


@cache
def _kernel(
    name: str, dtype: DType, channels: int, taps: int, is_old: bool, in_ipp: bool, is_perspective: bool, *reaches: bool
) -> Kernel:
    positions = choose_positions(dtype, channels, taps, is_old, in_ipp, is_perspective, *reaches)
    return _WARP.kernel(name, PERSPECTIVE=is_perspective, POSITIONS=int(positions), QUANTISED=is_old)


def _in_two_floats(inverse: list[float]) -> tuple[Sequence[float], Sequence[float]]:
    """The matrix, padded to 4x4, as float32 and as what that leaves out."""
    a, b, c, d, e, f, g, h, i = inverse if len(inverse) == 9 else (*inverse, 0.0, 0.0, 0.0)
    terms = a, b, c, 0.0, d, e, f, 0.0, g, h, i
    high = array("f", terms).tolist()
    return (*high, 0.0, 0.0, 0.0, 0.0, 0.0), (*map(operator.sub, terms, high), 0.0, 0.0, 0.0, 0.0, 0.0)


def _matrix_table(inverses: list[list[float]], are_steady: list[bool]) -> HostArray:
    """As `_in_two_floats` for each image, in the layout of `warp_each`."""
    terms = np.reshape(inverses, (len(inverses), -1, 3))
    table = np.zeros((len(terms), 2, 4, 4), F32)
    high, low = table[:, 0, : terms.shape[1], :3], table[:, 1, : terms.shape[1], :3]
    with np.errstate(over="ignore", invalid="ignore"):
        high[...] = terms
        low[...] = terms - high
    words = table.view(S32)
    words[:, 0, 3, 2], words[:, 0, 3, 3] = are_steady, range(len(terms))
    return words
