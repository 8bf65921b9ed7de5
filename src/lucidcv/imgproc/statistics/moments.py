"""moments: of an image on the device, and of a contour on the host."""

from __future__ import annotations

from collections.abc import Sequence
from math import comb, sqrt
from typing import Any

import numpy as np

from ...core.reductions.summaries import image_count, single_channel
from ...core.reductions.totals import part_macros
from ...core.reductions.walk import Regions, plan_totals_walk
from ...dispatch import Image, operation
from ...dispatch.arguments import flag
from ...errors import BadArgument
from ...expression.nodes import Node
from ...expression.numbers import fixed, parameter
from ...expression.ops import compare, where
from ...runtime import Source
from ...types import F32, F64, S32, U8, HostArray
from ...umat import Array, Readback, UMat, as_umat, evaluate, host_array
from . import support

_MOMENTS = Source(__file__, "moments.cl")

#: The powers of x and y, in the order of the kernel's record.
_ORDERS = [(order - y, y) for order in range(4) for y in range(order + 1)]


@operation(support.MOMENTS)
def moments(array: Array, binaryImage: bool = False) -> dict[str, float]:
    """The spatial, central and normalised moments up to the third order, of a gray image or a polygon.

    An int32 or float32 array of (x, y) rows is a polygon. With `binaryImage`, non-zero pixels count as 1.
    """
    if _is_contour(array):
        return _completed(_polygon_moments(host_array(array).reshape(-1, 2).astype(F64)))
    src = as_umat(array, "array")
    convert = _of_batch if src.ndim == 4 else _of_image
    if not src.size:
        return convert(np.zeros((image_count(src), 1, len(_ORDERS))))
    return Readback(_image_moments(src, flag(binaryImage, "binaryImage")), convert)  # type: ignore[return-value]


@np.errstate(all="ignore")
def _of_image(parts: HostArray) -> dict[str, Any]:
    return _completed(np.ones(parts.shape[-2]).dot(parts).ravel().tolist())


def _of_batch(images: HostArray) -> dict[str, Any]:
    results = list(map(_of_image, images))
    return {name: np.array([result[name] for result in results]) for name in _completed([0.0] * len(_ORDERS))}


def _is_contour(array: Any) -> bool:
    shape: tuple[int, ...] = getattr(array, "shape", ())
    is_list = len(shape) == 2 or (len(shape) == 3 and 1 in shape[:2])
    return is_list and shape[-1] == 2 and array.dtype in (S32, F32, np.int64)


def _image_moments(src: UMat, binary: bool) -> UMat:
    image = single_channel(src, "array")
    if binary:
        image = Image(evaluate(_one_if_set, image.umat))
    elif image.dtype.kind != "f" and image.dtype.itemsize > 2:
        raise BadArgument(f"an image of {image.dtype} needs binaryImage=True, and a contour the shape (n, 2)")
    # The third moment of a long chunk of 16-bit values would not fit 32 bits.
    kernel = _MOMENTS.kernel("spatial_moments", **part_macros(image.dtype, 1, long=image.dtype.itemsize != 2))
    walk = plan_totals_walk(image.device, kernel, len(_ORDERS), for_host=True)
    return walk(Regions(image.count, image.cols, image.rows), image)


def _one_if_set(value: Node) -> Node:
    # Given a literal 1, the compiler widens a vector of bits, which Oclgrind gets wrong.
    return where(compare(value, "!=", 0), parameter(fixed(1), U8), 0)


def _polygon_moments(points: HostArray) -> list[float]:
    """The sum over the triangles that each edge makes with the origin, for either sense of rotation."""
    (x, y), (u, v) = points.T, np.roll(points, 1, axis=0).T
    double_areas = u * y - x * v
    if not abs(double_areas.sum()) > np.finfo(F32).eps:
        return [0.0] * len(_ORDERS)
    double_areas *= np.sign(double_areas.sum())

    def moment(p: int, q: int) -> float:
        terms = (
            comb(i + j, j) * comb(p + q - i - j, q - j) * x**i * u ** (p - i) * y**j * v ** (q - j)
            for i in range(p + 1)
            for j in range(q + 1)
        )
        return float((double_areas * sum(terms)).sum()) * (1 / ((p + q + 2) * (p + q + 1) * comb(p + q, p)))

    return [moment(p, q) for p, q in _ORDERS]


def _completed(spatial: Sequence[float]) -> dict[str, float]:
    """All of cv2's moments from the spatial ones."""
    m00, m10, m01, m20, m11, m02, m30, m21, m12, m03 = spatial
    inverse = 1 / m00 if abs(m00) > np.finfo(F64).eps else 0.0
    x, y = m10 * inverse, m01 * inverse
    mu20, mu11, mu02 = m20 - m10 * x, m11 - m10 * y, m02 - m01 * y
    central = {
        "20": mu20,
        "11": mu11,
        "02": mu02,
        "30": m30 - x * (3 * mu20 + x * m10),
        "21": m21 - x * (2 * mu11 + x * m01) - y * mu20,
        "12": m12 - y * (2 * mu11 + y * m10) - x * mu02,
        "03": m03 - y * (3 * mu02 + y * m01),
    }
    scales = {2: inverse * inverse, 3: inverse * inverse * sqrt(abs(inverse))}
    return {
        **{f"m{p}{q}": value for (p, q), value in zip(_ORDERS, spatial, strict=True)},
        **{f"mu{powers}": value for powers, value in central.items()},
        **{f"nu{powers}": value * scales[sum(map(int, powers))] for powers, value in central.items()},
    }
