"""`flip` and `convertScaleAbs` for a batch whose images each have their own parameters."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...dispatch.arguments import whole
from ...dispatch.host import find_cv2
from ...dispatch.per_image import check_count, fallback_per_image, for_one_call
from ...errors import BadArgument
from ...expression.nodes import Node
from ...expression.ops import absolute, cast, compare, fma, saturate, where
from ...types import F32, U8, HostArray
from ...umat import UMat, as_umat, evaluate, host_array
from ...umat.base import wrap
from ...umat.layout import dense_layout

_BACKWARDS, _ALL = slice(None, None, -1), slice(None)


def flip_each(batch: UMat, codes: Any, dst: Any) -> Any:
    """`flip` with a code for each image, where None leaves the image as it is."""
    check_count(codes, batch, "flipCode")
    signs = [None if code is None else int(np.sign(whole(code, "each of flipCode"))) for code in _listed(codes)]
    used: list[int | None] = [sign for sign in (None, 1, 0, -1) if sign in signs] or [None]
    views = [batch[:, _BACKWARDS if sign in (0, -1) else _ALL, _BACKWARDS if sign else _ALL] for sign in used]
    choices = _broadcast(np.array([used.index(sign) for sign in signs], U8), batch)
    return evaluate(_chosen, choices, *views, dst=dst)


def scale_each(batch: UMat, alpha: Any, beta: Any, dst: Any) -> Any:
    """`convertScaleAbs` with a number for each image, or for each image and channel, in `alpha` or `beta`."""
    return evaluate(_scaled_magnitude, batch, _factors(alpha, batch, "alpha"), _factors(beta, batch, "beta"), dst=dst)


def _flip_in_cv2(src: HostArray, flipCode: int | None, dst: HostArray | None = None) -> HostArray:
    cv2 = find_cv2()
    flipped: HostArray = cv2.copyTo(src, None, dst) if flipCode is None else cv2.flip(src, flipCode, dst)
    return flipped


def _scale_in_cv2(src: HostArray, dst: HostArray | None = None, alpha: Any = 1, beta: Any = 0) -> HostArray:
    cv2 = find_cv2()
    channels = cv2.split(src)
    factors = (np.broadcast_to(np.ravel(numbers), len(channels)).tolist() for numbers in (alpha, beta))
    scaled: HostArray = cv2.merge(
        [cv2.convertScaleAbs(part, None, *both) for part, *both in zip(channels, *factors, strict=True)], dst
    )
    return scaled


FLIP_ON_HOST = fallback_per_image("flip", _flip_in_cv2, flipCode=0)
SCALE_ON_HOST = fallback_per_image("convertScaleAbs", _scale_in_cv2, alpha=0, beta=0)


def _listed(codes: Any) -> list[Any]:
    return codes.tolist() if isinstance(codes, UMat | np.ndarray) else list(codes)


def _factors(value: Any, batch: UMat, name: str) -> UMat:
    """Numbers that are on the device stay there."""
    numbers = as_umat(value, name) if isinstance(value, UMat) else host_array(value, name)
    if not numbers.ndim:
        numbers = np.broadcast_to(numbers, batch.shape[:1])
    check_count(numbers, batch, name)
    if numbers.shape[1:] not in [(), *((*ones, last) for ones in ((), (1, 1)) for last in (1, batch.shape[3]))]:
        raise BadArgument(f"{name} must have the shape (n,) or (n, c) for a batch {batch.shape}, not {numbers.shape}")
    with np.errstate(over="ignore"):
        return _broadcast(numbers if isinstance(numbers, UMat) else numbers.astype(F32), batch)


def _broadcast(values: Any, batch: UMat) -> UMat:
    """A value or a pixel for each image, as an operand beside the batch."""
    shape = (len(batch), 1, 1, values.shape[-1] if values.ndim > 1 else 1)
    if isinstance(values, UMat):
        return values.reshape(shape)
    return wrap(for_one_call(values.tobytes()), dense_layout(shape, values.dtype))


def _chosen(choice: Node, *views: Node) -> Node:
    result = views[0]
    for number, view in enumerate(views[1:], 1):
        result = where(compare(choice, "==", number), view, result)
    return result


def _scaled_magnitude(value: Node, alpha: Node, beta: Node) -> Node:
    scaled = fma(cast(value, F32), cast(alpha, F32), cast(beta, F32))
    return saturate(absolute(scaled), U8, never_negative=True)
