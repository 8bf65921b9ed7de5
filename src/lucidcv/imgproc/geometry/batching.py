"""resize_batch: images of many sizes become one batch, in one launch."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ...constants.flags import INTER_LINEAR
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import pair
from ...dispatch.host import require_cv2, run_in_cv2, stack_results
from ...dispatch.per_image import for_one_call
from ...errors import BadArgument, BadType
from ...integers import rounded_up
from ...runtime import Block, Device, Kernel, Source, current_device, launch, planned, transfer
from ...types import C_NAMES, S32, S64, U8, DType, HostArray
from ...umat import Array, UMat, empty
from ...umat.base import relaid
from ...umat.layout import dense_layout, layout
from ...umat.lending import for_writing, take_back
from . import support
from .interpolation import choose_resampling, read_interpolation
from .resampling import Sampling, plan_sampling
from .taps import Resampling, stretched

_RESAMPLE = Source(__file__, "resample.cl")

#: The buffers that `resample_each` takes.
_SOURCES = 32
# Plain arrays share buffers of about this size. Each starts at a multiple of the second.
_PARCEL_BYTES, _ALIGNMENT = 32 << 20, 16
_JOB_WORDS = 16


def _in_cv2(images: Any, dsize: Any, dst: Any = None, interpolation: int = INTER_LINEAR) -> Any:
    cv2, size = require_cv2("the host to take over"), pair(dsize, "dsize", 1)
    _check_images(images)

    def resize_each(images: Sequence[HostArray], dst: HostArray | None) -> HostArray:
        """resize_each(images, dst) -> dst"""
        if not isinstance(dst, np.ndarray | None):
            raise BadType(f"dst must be a UMat, a NumPy array or None, not {type(dst).__name__}")
        batch: HostArray = stack_results([cv2.resize(image, size, interpolation=interpolation) for image in images])
        if dst is None or (dst.shape, dst.dtype) != (batch.shape, batch.dtype):
            return batch
        dst[...] = batch
        return dst

    return run_in_cv2(resize_each, (list(images), dst), {})


@operation(support.RESIZE_BATCH, host=_in_cv2, replay=False)
def resize_batch(
    images: Sequence[Array], dsize: Sequence[int], dst: Array | None = None, interpolation: int = INTER_LINEAR
) -> Array:
    """A batch (n, h, w, c) of what `resize` gives for each of `images`, which may differ in size.

    To crop, give slices: of a NumPy array only those go up. A UMat as `dst` keeps the batch on the device.
    """
    _check_images(images)
    (cols, rows), mode = pair(dsize, "dsize", 1), read_interpolation(interpolation)
    sources = [read_image(image, "each of images") for image in _uploaded_together(images)]
    device, dtype, channels = sources[0].device, sources[0].dtype, sources[0].channels
    support.RESIZE_BATCH.check(dtype, channels)
    out = _as_batch(sources[0], len(sources)).output(dst, rows=rows, cols=cols, avoid=sources)
    # A scale such as exactly a half has arithmetic of its own, and so another kernel.
    jobs: dict[Kernel, list[tuple[int, Image, Sampling]]] = {}
    for number, image in enumerate(sources):
        x, y = stretched(image.cols, cols), stretched(image.rows, rows)
        sampling = _plan(device, choose_resampling(x, y, mode, dtype, channels), dtype, channels)(image, out, x, y)
        jobs.setdefault(sampling.kernel, []).append((number, image, sampling))
    for alike in jobs.values():
        for share in _within_sources(alike):
            _launch(share, out)
    return out.deliver()


def _check_images(images: Any) -> None:
    if not isinstance(images, list | tuple):
        raise BadType(f"images must be a list of images, not {type(images).__name__}; `resize` takes a batch")
    if not images:
        raise BadArgument("images is empty; give at least one")
    types = []
    for number, image in enumerate(images):
        if not isinstance(image, UMat | np.ndarray):
            raise BadType(f"images[{number}] must be a UMat or a NumPy array, not {type(image).__name__}")
        if len(shape := image.shape) not in (2, 3) or 0 in shape:
            raise BadArgument(f"images[{number}] has the shape {shape}; give an image (h, w) or (h, w, c) with pixels")
        types.append((image.dtype.type, shape[2] if len(shape) == 3 else 1))
        if types[number] != types[0]:
            found = " and ".join(f"{channels} of {np.dtype(kind)}" for kind, channels in (types[0], types[number]))
            raise BadArgument(f"images[0] and images[{number}] have the channels {found}; convert them to one type")


def _uploaded_together(images: Sequence[Any]) -> list[Any]:
    """`images`, with the plain arrays among them as views of a few UMats."""
    uploaded, parcel, size = list(images), {}, 0
    for number, image in enumerate(images):
        if isinstance(image, np.ndarray) and image.dtype in C_NAMES:
            parcel[number], size = size, size + rounded_up(image.nbytes, _ALIGNMENT)
        if parcel and (size >= _PARCEL_BYTES or number == len(images) - 1):
            on_device = _uploaded({start: images[place] for place, start in parcel.items()}, size)
            for place, start in parcel.items():
                uploaded[place] = relaid(on_device, dense_layout(images[place].shape, images[place].dtype), start)
            parcel, size = {}, 0
    return uploaded


def _uploaded(arrays: dict[int, HostArray], size: int) -> UMat:
    """`size` bytes on the device, with each array at its offset."""
    parcel: UMat = empty((size,), U8)
    if not current_device().shares_host_memory:
        transfer.write_each(parcel._block, arrays)
        return parcel
    memory = for_writing(parcel)
    for start, array in arrays.items():
        np.ndarray(array.shape, array.dtype, memory, start)[...] = array
    take_back(parcel, memory)
    return parcel


def _as_batch(image: Image, count: int) -> Image:
    """The image `count` times over, without a copy."""
    shape, itemsize = (count, image.rows, image.cols, image.channels), image.dtype.itemsize
    return Image(relaid(image.umat, layout(shape, (0, image.step, image.channels * itemsize, itemsize), image.dtype)))


@planned
def _plan(_device: Device, resampling: Resampling, dtype: DType, channels: int) -> Callable[..., Sampling]:
    return plan_sampling(_RESAMPLE.kernel("resample_each"), resampling, dtype, tuple(range(channels)))


def _within_sources(jobs: list[tuple[int, Image, Sampling]]) -> Iterator[list[tuple[int, Image, Sampling]]]:
    """The jobs in shares whose images lie in no more buffers than one launch takes."""
    start, blocks = 0, set()
    for end, (_, image, _) in enumerate(jobs):
        blocks.add(image._block)
        if len(blocks) > _SOURCES:
            yield jobs[start:end]
            start, blocks = end, {image._block}
    yield jobs[start:]


def _launch(jobs: list[tuple[int, Image, Sampling]], out: Image) -> None:
    """Lay out one table of the jobs and their taps, as `resample_each` reads it."""
    blocks: dict[Block, int] = {}
    starts: dict[bytes, int] = {}
    numbers, addresses, end = [], [], len(jobs) * _JOB_WORDS
    for number, image, sampling in jobs:
        for words in (sampling.across.words, sampling.down.words):
            if words not in starts:
                starts[words], end = end, end + len(words) // S32.itemsize
        source = blocks.setdefault(image._block, len(blocks))
        numbers.append((*sampling.plan, source, number, starts[sampling.across.words], starts[sampling.down.words]))
        addresses.append((image.offset, image.step))
    heads = np.hstack([np.array(numbers, S32), np.array(addresses, S64).view(S32)])
    table = for_one_call(b"".join([heads.tobytes(), *starts]))
    first, work = jobs[0][2], max(sampling.work for _, _, sampling in jobs)
    args = out, table, out.cols * out.channels, out.rows, *blocks, *[None] * (_SOURCES - len(blocks))
    launch(first.kernel, (*first.items[:2], len(jobs)), *args, group=first.group, work=work)
