"""Parameters that a batch may have once for each of its images, such as the matrix of a warp."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ..errors import BadArgument
from ..runtime import Block, current_device
from ..runtime.planning import read_only
from ..types import HostArray
from ..umat import UMat, host_array
from .host import fallback_to, require_cv2, run_in_cv2
from .images import Image
from .signatures import signature_of


def is_per_image(value: Any, axes: int = 0) -> bool:
    """Whether `value` has more axes than the `axes` of one image's parameter."""
    if isinstance(value, (list, tuple)):
        return not axes or (len(value) > 0 and is_per_image(value[0], axes - 1))
    return getattr(value, "ndim", 0) > axes


def check_count(values: Any, src: UMat | Image, name: str) -> None:
    """Raise unless `src` is a batch with as many images as there are `values`."""
    shape = src.umat.shape if isinstance(src, Image) else src.shape
    if len(shape) != 4:
        raise BadArgument(f"{name} has an entry for each image of a batch (n, h, w, c), but src has the shape {shape}")
    if len(values) != shape[0]:
        raise BadArgument(f"{name} has {len(values)} entries for {shape[0]} images; give one for each")


def for_one_call(table: bytes) -> Block:
    """A table of the images' parameters on the device. It is new in each call, so it waits for no queued work."""
    return read_only(current_device(), table)


def fallback_per_image(name: str, in_cv2: Callable[..., Any] | None = None, **axes: int) -> Callable[..., Any]:
    """As `fallback_to`, where the parameters in `axes` may be given for each image.

    `axes` holds the axes that each has for one image. If any has more, `in_cv2` stands in for cv2's function.
    """
    plain = fallback_to(name, batches=True)

    def fallback(*args: Any, **kwargs: Any) -> Any:
        function = getattr(require_cv2("the host to take over"), name)
        given = dict(zip(signature_of(function.__doc__).parameters, args, strict=False)) | kwargs
        varying = [key for key in axes if is_per_image(given.get(key), axes[key])]
        if not varying:
            return plain(*args, **kwargs)
        for key in varying:
            check_count(given[key], given["src"], key)

        def for_one_image(**parts: Any) -> Any:
            return (in_cv2 or function)(**parts | {key: parts[key].item() for key in varying})

        for_one_image.__doc__ = function.__doc__  # which says what it writes
        return run_in_cv2(for_one_image, (), given | {key: _as_batch(given[key]) for key in varying}, batches=True)

    return fallback


def _as_batch(values: Any) -> HostArray:
    """A batch of one object to an image, which `run_in_cv2` deals out as it does the images."""
    batch = np.empty((len(values), 1, 1, 1), object)
    for number, value in enumerate(host_array(values) if isinstance(values, UMat) else values):
        part = np.asarray(value)
        batch[number, 0, 0, 0] = part.item() if part.size == 1 else part
    return batch
