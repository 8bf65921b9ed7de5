"""Non-local means: each pixel becomes the mean of those near it whose surroundings look like its own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, overload

import numpy as np

from ..constants import BORDER_REFLECT_101, NORM_L1, NORM_L2, COLOR_Lab2LBGR, COLOR_LBGR2Lab
from ..dispatch import Image, operation, read_image
from ..dispatch.arguments import one_of, real, whole
from ..errors import BadArgument, BadType, Unsupported
from ..imgproc.color import cvtColor
from ..imgproc.filters.window import Window, padded, planes_of
from ..integers import ceil_div
from ..runtime import Device, Source, constant, launch, planned
from ..types import U8, U32, U64, DType
from ..umat import Array, UMat
from ..umat.defaults import none_is_default
from .support import FAST_NL_MEANS_DENOISING, FAST_NL_MEANS_DENOISING_COLORED, LONGEST_SEARCH, LONGEST_TEMPLATE
from .weights import distance_shift, weight_table

_ON_CPU = Source(__file__, "means_cpu.cl")
_ON_GPU = Source(__file__, "means_gpu.cl")

# The columns of a work-item's tile, and the most 32-bit words that its totals take: a CPU's stay in its first cache
# or near it, and a GPU's in registers.
_CPU_TILE_COLUMNS, _CPU_TILE_WORDS = 128, 8192
_GPU_TILE_COLUMNS, _GPU_TILE_WORDS = 4, 48
_MOST_GPU_TILE_ROWS, _GPU_GROUP = 4, (32, 4, 1)
# A kernel's last vector or tile reads up to so many columns and rows past the border.
_SLACK = 32, _MOST_GPU_TILE_ROWS
# The simple operations for one element and one offset in the search window.
_CPU_WORK, _GPU_WORK = 4, 40
# With larger windows, cv2's weights are all 0 or its sums overflow.
_LARGEST_WINDOW_IN_CV2 = 2900

_SEQUENCES = (list, tuple, np.ndarray, UMat)


class Windows(NamedTuple):
    """The odd sides of the patch that is compared, and of the square in which it is looked for."""

    template: int
    search: int


@overload
def fastNlMeansDenoising(
    src: Array, dst: Array | None = None, h: float = 3, templateWindowSize: int = 7, searchWindowSize: int = 21
) -> Array: ...
@overload
def fastNlMeansDenoising(
    src: Array,
    h: Sequence[float],
    dst: Array | None = None,
    templateWindowSize: int = 7,
    searchWindowSize: int = 21,
    normType: int = NORM_L2,
) -> Array: ...
@operation(FAST_NL_MEANS_DENOISING)
def fastNlMeansDenoising(src: Array, *args: Any, **kwargs: Any) -> Array:
    """Remove noise by non-local means. A larger `h` removes more noise, and more detail."""
    bind = _strengths_first if _has_strengths_first(args, kwargs) else _dst_first
    dst, strengths, windows, squared = bind(*args, **kwargs)
    image = read_image(src)
    if len(strengths) not in (1, image.channels):
        raise BadArgument(f"h has {len(strengths)} numbers; give one, or one for each of {image.channels} channels")
    if squared and image.dtype != U8:
        raise BadArgument("a 16-bit image needs a list for h and normType=NORM_L1")
    out = image.output(dst)
    _denoise(_bordered_planes(image, windows), out, range(image.channels), strengths, windows, squared)
    return out.deliver()


@operation(FAST_NL_MEANS_DENOISING_COLORED)
def fastNlMeansDenoisingColored(
    src: Array,
    dst: Array | None = None,
    h: float = 3,
    hColor: float = 3,
    templateWindowSize: int = 7,
    searchWindowSize: int = 21,
) -> Array:
    """Remove noise from a BGR image in Lab: from its lightness by `h`, and from its colour by `hColor`."""
    image, windows = read_image(src), _read_windows(templateWindowSize, searchWindowSize)
    for_lightness, for_colour = real(h, "h"), real(hColor, "hColor")
    lab = read_image(cvtColor(image.umat, COLOR_LBGR2Lab))
    planes, clean = _bordered_planes(lab, windows), lab.output()
    _denoise(planes, clean, range(1), (for_lightness,), windows, squared=True)
    _denoise(planes, clean, range(1, 3), (for_colour,), windows, squared=True)
    return cvtColor(clean.umat, COLOR_Lab2LBGR, dst, image.channels)


def _has_strengths_first(args: Sequence[Any], kwargs: dict[str, Any]) -> bool:
    """cv2 tries the order with `dst` first, in which a tuple or an array after `src` counts as `dst`."""
    if len(args) > 4 or "normType" in kwargs or (args and (isinstance(args[0], list) or "dst" in kwargs)):
        return True
    return isinstance(args[1] if len(args) > 1 else kwargs.get("h"), _SEQUENCES)


@none_is_default
def _dst_first(
    dst: Any = None, h: float = 3, templateWindowSize: int = 7, searchWindowSize: int = 21
) -> tuple[Any, tuple[float, ...], Windows, bool]:
    return _strengths_first([h], dst, templateWindowSize, searchWindowSize)


@none_is_default
def _strengths_first(
    h: Any, dst: Any = None, templateWindowSize: int = 7, searchWindowSize: int = 21, normType: int = NORM_L2
) -> tuple[Any, tuple[float, ...], Windows, bool]:
    if not isinstance(h, _SEQUENCES) or getattr(h, "ndim", 1) == 0:
        raise BadType(f"h must be a list of numbers in this order of arguments, not {h!r}")
    numbers = h if isinstance(h, list | tuple) else np.ravel(np.asarray(h)).tolist()
    strengths = tuple(real(number, "h") for number in numbers)
    squared = one_of(normType, "normType", {NORM_L1: False, NORM_L2: True}, "NORM_L1 or NORM_L2")
    return dst, strengths, _read_windows(templateWindowSize, searchWindowSize), squared


def _read_windows(template: Any, search: Any) -> Windows:
    """As in cv2, an even side grows by one, and -1 counts as 1."""
    given = {"templateWindowSize": template, "searchWindowSize": search}
    windows = Windows(*(abs(whole(side, name, -1, _LARGEST_WINDOW_IN_CV2)) | 1 for name, side in given.items()))
    if windows.template > LONGEST_TEMPLATE or windows.search > LONGEST_SEARCH:
        raise Unsupported(f"the device takes a template up to {LONGEST_TEMPLATE} and a search up to {LONGEST_SEARCH}")
    return windows


def _bordered_planes(image: Image, windows: Windows) -> Image:
    reach = windows.template // 2 + windows.search // 2
    size = 2 * reach + _SLACK[0], 2 * reach + _SLACK[1]
    return padded(planes_of(image), Window(size, (reach, reach), BORDER_REFLECT_101))


def _denoise(
    planes: Image, out: Image, channels: range, strengths: tuple[float, ...], windows: Windows, squared: bool
) -> None:
    """Fill some `channels` of `out`, whose patches are compared in all of those together."""
    table = weight_table(out.dtype, len(channels), squared, *windows, strengths)
    run = _plan(out.device, out.dtype, len(channels), len(strengths), windows.template, squared)
    run(planes, out, channels.start, windows.search, table)


@planned
def _plan(
    device: Device, dtype: DType, channels: int, strengths: int, template: int, squared: bool
) -> Callable[..., None]:
    total = U32 if dtype == U8 else U64
    words = (channels + strengths) * total.itemsize // 4
    if device.cpu_shaped:
        source, group, work = _ON_CPU, (1, 1, 1), _CPU_WORK
        tile_cols, tile_rows = _CPU_TILE_COLUMNS, max(_CPU_TILE_WORDS // _CPU_TILE_COLUMNS // words, 2 * template // 3)
    else:
        source, group, work = _ON_GPU, _GPU_GROUP, _GPU_WORK
        fitting_rows = max(_GPU_TILE_WORDS // _GPU_TILE_COLUMNS // words, 1)
        tile_cols, tile_rows = _GPU_TILE_COLUMNS, min(fitting_rows, _MOST_GPU_TILE_ROWS, template)
    pixels = {"T": dtype, "TOTAL": total, "CN": channels, "STRENGTHS": strengths}
    patches = {"TEMPLATE": template, "SHIFT": distance_shift(template), "SQUARED": squared}
    kernel = source.kernel("non_local_means", **pixels, **patches, TILE_COLUMNS=tile_cols, TILE_ROWS=tile_rows)

    def run(planes: Image, out: Image, first_channel: int, search: int, table: Any) -> None:
        items = ceil_div(out.cols, tile_cols), ceil_div(out.rows, tile_rows), out.count
        args = planes, out, out.cols, out.rows, out.channels, first_channel, search, constant(table), len(table) - 1
        launch(kernel, items, *args, group=group, work=work * tile_cols * tile_rows * channels * search * search)

    return run
