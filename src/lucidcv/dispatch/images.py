"""Arrays as kernels see them: batches of images whose rows are dense."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ..errors import BadArgument
from ..runtime import Device
from ..types import BOOL, S8, U8, DType
from ..umat import UMat, as_umat, is_absent
from ..umat.base import empty_with, overlap
from ..umat.destination import deliver, fitting
from ..umat.generated import copy_of
from ..umat.layout import Layout, dense_layout
from ..umat.writes import before_writing

#: Rows, and the elements in a row, are counted in 32 bits with room for a border.
LONGEST_SIDE = 2**30
BATCH_AXES = 4
# By an array's axes: how many it lacks before them, and after them, to be a batch.
_MISSING_AXES = {1: (2, 1), 2: (1, 1), 3: (1, 0), 4: (0, 0)}


class Image:
    """`count` images of `rows` x `cols` pixels. Pass it to a kernel's INPUT or OUTPUT parameter."""

    __slots__ = (
        "_block", "_dst", "batched", "channels", "cols", "count", "dense_rows", "device",
        "dtype", "offset", "rows", "slice", "step", "umat",
    )  # fmt: skip

    def __init__(self, umat: UMat, dst: Any = None) -> None:
        self.umat, self._block, self.offset = umat, umat._block, umat._offset
        self._dst = dst
        self.device: Device = umat._block.device  # type: ignore[assignment]
        (
            self.dtype,
            self.batched,
            self.count,
            self.rows,
            self.cols,
            self.channels,
            self.slice,
            self.step,
            self.dense_rows,
        ) = _geometry(umat._layout)

    def output(
        self,
        dst: Any = None,
        *,
        rows: int | None = None,
        cols: int | None = None,
        channels: int | None = None,
        dtype: DType | None = None,
        avoid: Sequence[Image | None] = (),
    ) -> Image:
        """An image like this one to write to: `dst` itself, if it fits and overlaps neither this nor `avoid`."""
        rows = self.rows if rows is None else rows
        cols = self.cols if cols is None else cols
        dtype = self.dtype if dtype is None else dtype
        layout = _result_layout(self.batched, self.count, rows, cols, channels or self.channels, dtype)
        if dst is not None and isinstance(fitting(dst, layout.shape, dtype), UMat):
            direct = Image(as_umat(dst, "dst"), dst)
            if direct.dense_rows and not any(image and overlap(dst, image.umat) for image in (self, *avoid)):
                before_writing(dst)
                return direct
        return Image(empty_with(layout, self.device), dst)

    def deliver(self) -> Any:
        """What the function returns once this `output` is written, with its `dst` filled or replaced."""
        return self.umat if self._dst is None else deliver(self.umat, self._dst)


def read_image(value: Any, name: str = "src", *, allow_empty: bool = False) -> Image:
    """An argument as an image on the device. A view with gaps or a reversal within its rows is packed first."""
    umat = as_umat(value, name)
    layout = umat._layout
    if not (0 < layout.size <= LONGEST_SIDE and 0 < len(layout.shape) <= BATCH_AXES):
        check_axes(umat, name)
        if not layout.size and not allow_empty:
            raise BadArgument(f"{name} is empty (its shape is {umat.shape}); give an image with pixels")
        _check_sides(*_geometry(layout)[3:6], name)
    image = Image(umat)
    return image if image.dense_rows else Image(copy_of(umat))


def read_pair(first: Any, second: Any, names: tuple[str, str]) -> tuple[Image, Image]:
    """Two images of one type and size, or two such batches."""
    one, other = read_image(first, names[0]), read_image(second, names[1])
    check_alike(one, other, names, may_share=False)
    return one, other


def check_alike(image: Image, other: Image, names: tuple[str, str], *, may_share: bool = True) -> None:
    """`other` must have the type and size of `image`. With `may_share`, one may serve a batch."""
    mine, theirs = ((one.dtype, one.rows, one.cols, one.channels) for one in (image, other))
    if mine != theirs or not (other.count == image.count or (may_share and other.count == 1)):
        raise BadArgument(
            f"{names[0]} is {image.dtype} {image.umat.shape} and {names[1]} is {other.dtype} {other.umat.shape}; "
            "give them one type and shape"
        )


def read_mask(value: Any, image: Image, name: str = "mask") -> Image | None:
    """An optional mask for `image`: one 8-bit channel of its size, for each image or shared by a batch."""
    if is_absent(value):
        return None
    mask = read_image(value, name)
    if mask.dtype not in (U8, S8, BOOL) or mask.channels != 1:
        raise BadArgument(f"{name} must have one channel of uint8 or bool, not {mask.channels} of {mask.dtype}")
    if (mask.rows, mask.cols) != (image.rows, image.cols) or mask.count not in (1, image.count):
        raise BadArgument(f"{name} has the shape {mask.umat.shape}, but the image {image.umat.shape}")
    return mask


def as_image(value: Any, name: str) -> UMat:
    """An argument as an array with an axis of rows; cv2 reads a flat one as a single row."""
    array: UMat = as_umat(value, name)
    if not 1 < len(array._layout.shape) <= BATCH_AXES:
        check_axes(array, name)
        return array.reshape(1, array.size)
    return array


def check_axes(umat: UMat, name: str) -> None:
    if not 1 <= len(umat._layout.shape) <= BATCH_AXES:
        raise BadArgument(f"{name} has the shape {umat.shape}; an image is (h, w) or (h, w, c), a batch (n, h, w, c)")


@lru_cache(maxsize=1024)
def _geometry(layout: Layout) -> tuple[DType, bool, int, int, int, int, int, int, bool]:
    """The fields of an `Image`. A single image has the slice 0, and so serves every image of a batch beside it."""
    shape, strides, itemsize = layout.shape, layout.strides, layout.dtype.itemsize
    before, after = _MISSING_AXES[len(shape)]
    count, rows, cols, channels = (1,) * before + shape + (1,) * after
    between, step, pixel, gap = (0,) * before + strides + (0,) * after
    dense_rows = (cols <= 1 or pixel == channels * itemsize) and (channels <= 1 or gap == itemsize)
    return layout.dtype, not before, count, rows, cols, channels, between if count > 1 else 0, step, dense_rows


@lru_cache(maxsize=1024)
def _result_layout(batched: bool, count: int, rows: int, cols: int, channels: int, dtype: DType) -> Layout:
    _check_sides(rows, cols, channels, "the result")
    shape: tuple[int, ...] = (rows, cols, channels) if channels > 1 else (rows, cols)
    if batched:
        shape = (count, rows, cols, channels)
    return dense_layout(tuple(map(int, shape)), dtype)


def _check_sides(rows: int, cols: int, channels: int, name: str) -> None:
    if not (0 <= rows <= LONGEST_SIDE and cols >= 0 and cols * channels <= LONGEST_SIDE):
        raise BadArgument(f"{name} would be {cols}x{rows}; a side holds 0 to {LONGEST_SIDE:,} elements")
