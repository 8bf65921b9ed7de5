"""Arrays as kernels see them: batches of images whose rows are dense."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..errors import BadArgument
from ..runtime import Block
from ..types import BOOL, S8, U8, DType
from ..umat import UMat, as_umat, empty, is_absent
from ..umat.destination import deliver, fitting
from ..umat.storage import before_writing, copy_of, overlap

#: Rows, and the elements in a row, are counted in 32 bits with room for a border.
LONGEST_SIDE = 2**30


class Image:
    """`count` images of `rows` x `cols` pixels. Pass it to a kernel's INPUT or OUTPUT parameter."""

    def __init__(self, umat: UMat) -> None:
        self.umat = umat
        self.dtype: DType = umat.dtype
        self.batched = umat.ndim == 4
        pad = {1: (2, 1), 2: (1, 1), 3: (1, 0), 4: (0, 0)}[umat.ndim]
        self.count, self.rows, self.cols, self.channels = (1,) * pad[0] + umat.shape + (1,) * pad[1]
        slice_stride, self.step, self._pixel_stride, self._channel_stride = (0,) * pad[0] + umat.strides + (0,) * pad[1]
        #: 0 for a single image, which so serves every image of a batch beside it.
        self.slice = slice_stride if self.count > 1 else 0
        self.offset = umat.offset

    @property
    def _block(self) -> Block:
        return self.umat._block

    @property
    def dense_rows(self) -> bool:
        pixels = self.cols <= 1 or self._pixel_stride == self.channels * self.dtype.itemsize
        return pixels and (self.channels <= 1 or self._channel_stride == self.dtype.itemsize)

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
        elif self.umat.ndim == 1 and rows == channels == 1:
            shape = (cols,)
        _check_sides(rows, cols, channels, "the result")
        dtype = dtype or self.dtype
        if isinstance(fitting(dst, shape, dtype), UMat):
            direct = Output(as_umat(dst, "dst"), dst)
            if direct.dense_rows and not any(image and overlap(dst, image.umat) for image in (self, *avoid)):
                before_writing(dst)
                return direct
        return Output(empty(shape, dtype), dst)


class Output(Image):
    """An image that a kernel writes, and that then goes to the caller."""

    def __init__(self, umat: UMat, dst: Any) -> None:
        super().__init__(umat)
        self._dst = dst

    def deliver(self) -> Any:
        """What the function returns, with `dst` filled or replaced."""
        return deliver(self.umat, self._dst)


def read_image(value: Any, name: str = "src", *, allow_empty: bool = False) -> Image:
    """An argument as an image on the device. A view with gaps or a reversal within its rows is packed first."""
    umat = as_umat(value, name)
    check_axes(umat, name)
    if not umat.size and not allow_empty:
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
    if not 1 <= umat.ndim <= 4:
        raise BadArgument(f"{name} has the shape {umat.shape}; an image is (h, w) or (h, w, c), a batch (n, h, w, c)")


def _check_sides(rows: int, cols: int, channels: int, name: str) -> None:
    if min(rows, cols) < 0 or max(rows, cols * channels) > LONGEST_SIDE:
        raise BadArgument(f"{name} would be {cols}x{rows}; a side holds 0 to {LONGEST_SIDE:,} elements")
