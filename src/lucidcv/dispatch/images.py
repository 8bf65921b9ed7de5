"""Arrays as kernels see them: batches of images whose rows are dense."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..errors import BadArgument
from ..runtime import current_device
from ..types import BOOL, S8, U8, DType
from ..umat import UMat, as_umat, is_absent
from ..umat.base import empty_with, overlap
from ..umat.destination import deliver, fitting
from ..umat.generated import copy_of
from ..umat.layout import dense_layout
from ..umat.pending import before_writing

#: Rows, and the elements in a row, are counted in 32 bits with room for a border.
LONGEST_SIDE = 2**30


class Image:
    """`count` images of `rows` x `cols` pixels. Pass it to a kernel's INPUT or OUTPUT parameter."""

    __slots__ = (
        "_block", "batched", "channels", "cols", "count", "dense_rows", "dtype", "offset", "rows", "slice", "step", "umat",
    )  # fmt: skip

    def __init__(self, umat: UMat) -> None:
        layout = umat._layout
        self.umat, self._block, self.offset = umat, umat._block, umat._offset
        self.dtype: DType = layout.dtype
        shape, strides, itemsize = layout.shape, layout.strides, layout.dtype.itemsize
        self.batched = len(shape) == 4
        #: 0 for a single image, which so serves every image of a batch beside it.
        self.slice, self.count = 0, 1
        if self.batched:
            self.slice, self.count, shape, strides = strides[0] if shape[0] > 1 else 0, shape[0], shape[1:], strides[1:]
        if len(shape) == 3:
            (self.rows, self.cols, self.channels), (self.step, pixel, gap) = shape, strides
        elif len(shape) == 2:
            (self.rows, self.cols), (self.step, pixel), self.channels, gap = shape, strides, 1, 0
        else:
            (self.cols,), (pixel,), self.rows, self.channels, self.step, gap = shape, strides, 1, 1, 0, 0
        self.dense_rows = (self.cols <= 1 or pixel == self.channels * itemsize) and (
            self.channels <= 1 or gap == itemsize
        )

    def output(
        self,
        dst: Any = None,
        *,
        rows: int | None = None,
        cols: int | None = None,
        channels: int | None = None,
        dtype: DType | None = None,
        avoid: Sequence[Image | None] = (),
    ) -> Output:
        """An image like this one to write to: `dst` itself, if it fits and overlaps neither this nor `avoid`."""
        rows = self.rows if rows is None else rows
        cols = self.cols if cols is None else cols
        channels = channels or self.channels
        shape: tuple[int, ...] = (rows, cols, channels) if channels > 1 else (rows, cols)
        if self.batched:
            shape = (self.count, rows, cols, channels)
        elif rows == channels == 1 and self.umat.ndim == 1:
            shape = (cols,)
        _check_sides(rows, cols, channels, "the result")
        dtype = self.dtype if dtype is None else dtype
        if dst is not None and isinstance(fitting(dst, shape, dtype), UMat):
            direct = Output(as_umat(dst, "dst"), dst)
            if direct.dense_rows and not any(image and overlap(dst, image.umat) for image in (self, *avoid)):
                before_writing(dst)
                return direct
        return Output(empty_with(dense_layout(shape, dtype), current_device()), dst)


class Output(Image):
    """An image that a kernel writes, and that then goes to the caller."""

    __slots__ = ("_dst",)

    def __init__(self, umat: UMat, dst: Any) -> None:
        Image.__init__(self, umat)
        self._dst = dst

    def deliver(self) -> Any:
        """What the function returns, with `dst` filled or replaced."""
        return self.umat if self._dst is None else deliver(self.umat, self._dst)


def read_image(value: Any, name: str = "src", *, allow_empty: bool = False) -> Image:
    """An argument as an image on the device. A view with gaps or a reversal within its rows is packed first."""
    umat = as_umat(value, name)
    check_axes(umat, name)
    if not umat._layout.size and not allow_empty:
        raise BadArgument(f"{name} is empty (its shape is {umat.shape}); give an image with pixels")
    image = Image(umat)
    _check_sides(image.rows, image.cols, image.channels, name)
    return image if image.dense_rows else Image(copy_of(umat))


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


def check_axes(umat: UMat, name: str) -> None:
    if not 1 <= len(umat._layout.shape) <= 4:
        raise BadArgument(f"{name} has the shape {umat.shape}; an image is (h, w) or (h, w, c), a batch (n, h, w, c)")


def _check_sides(rows: int, cols: int, channels: int, name: str) -> None:
    if not (0 <= rows <= LONGEST_SIDE and cols >= 0 and cols * channels <= LONGEST_SIDE):
        raise BadArgument(f"{name} would be {cols}x{rows}; a side holds 0 to {LONGEST_SIDE:,} elements")
