"""The matrices of warps, computed on the host."""

from __future__ import annotations

import math
from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...dispatch.arguments import matrix, real, whole
from ...dispatch.naming import named
from ...errors import BadArgument, BadType
from ...types import F32, F64, HostArray
from ...umat import Array, UMat, host_array
from ...umat.copying import rebind
from ...umat.destination import fitting
from ...umat.transfers import host_resident, write_into


@named
def getRotationMatrix2D(center: Sequence[float], angle: float, scale: float) -> HostArray:
    """The 2x3 matrix that turns by `angle` degrees anticlockwise about `center`, and magnifies by `scale`."""
    if not isinstance(center, (tuple, list, np.ndarray)) or getattr(center, "ndim", 1) != 1 or len(center) != 2:
        raise BadType(f"center must be two numbers, not {center!r}")
    x, y = array("f", (real(center[0], "center"), real(center[1], "center")))  # cv2 keeps a point in float32
    turn, zoom = real(angle, "angle", finite=True) * (math.pi / 180), real(scale, "scale")
    cos, sin = math.cos(turn) * zoom, math.sin(turn) * zoom
    return np.array([[cos, sin, (1 - cos) * x - sin * y], [-sin, cos, sin * x + (1 - cos) * y]])


@named
def getAffineTransform(src: Array, dst: Array) -> HostArray:
    """The 2x3 matrix that sends three points to three others, or zeros if the first lie on a line."""
    before, after = _read_points(src, "src", 3), _read_points(dst, "dst", 3)
    (a, b), (c, d) = (before[1:] - before[0].astype(F64)).tolist()
    if a * d == b * c:
        return np.zeros((2, 3))
    return np.ascontiguousarray(np.linalg.solve(np.c_[before, np.ones(3)], after.astype(F64)).T)


@named
def getPerspectiveTransform(src: Array, dst: Array, solveMethod: int = 0) -> HostArray:
    """The 3x3 homography that sends four points to four others. Every `solveMethod` gives the same."""
    before, after = _read_points(src, "src", 4), _read_points(dst, "dst", 4)
    whole(solveMethod, "solveMethod", 0)
    points, zeros = np.c_[before, np.ones(4, F32)], np.zeros((4, 3), F32)
    # In float32, as cv2 multiplies them.
    equations = np.block([[points, zeros, -after[:, :1] * points], [zeros, points, -after[:, 1:] * points]]).astype(F64)
    try:
        return np.append(np.linalg.solve(equations[:, :8], -equations[:, 8]), 1).reshape(3, 3)
    except np.linalg.LinAlgError:  # no solution ends in 1, so give one of length 1
        return np.linalg.svd(equations)[2][-1].reshape(3, 3)


@named
def invertAffineTransform(M: Array, iM: Array | None = None) -> Array:
    """The 2x3 matrix that undoes `M`, or zeros if there is none."""
    given = host_array(M, "M")
    inverse = np.array(inverse_affine(matrix(given, "M", (2, 3)).ravel().tolist()), F32 if given.dtype == F32 else F64)
    inverse = inverse.reshape(2, 3)
    fits = fitting(iM, inverse.shape, inverse.dtype) is not None
    if isinstance(iM, UMat):
        return write_into(iM, inverse.reshape(iM.shape)) if fits else rebind(iM, host_resident(inverse))
    if iM is not None and fits:
        iM[...] = inverse.reshape(iM.shape)
        inverse = iM
    return host_resident(inverse) if isinstance(M, UMat) else inverse


def inverse_affine(forward: Sequence[float]) -> list[float]:
    """The inverse of a 2x3 matrix, row after row, or zeros if there is none."""
    a, b, right, c, d, down = forward
    determinant = a * d - b * c
    share = 1 / determinant if determinant else 0.0
    a, b, c, d = d * share, -b * share, -c * share, a * share
    return [a, b, -a * right - b * down, c, d, -c * right - d * down]


def inverse_perspective(forward: Sequence[float]) -> list[float]:
    """The inverse of a 3x3 matrix, row after row, or zeros if there is none."""
    a, b, c, d, e, f, g, h, i = forward
    adjugate = [
        (e * i - f * h, c * h - b * i, b * f - c * e),
        (f * g - d * i, a * i - c * g, c * d - a * f),
        (d * h - e * g, b * g - a * h, a * e - b * d),
    ]
    determinant = a * adjugate[0][0] + b * adjugate[1][0] + c * adjugate[2][0]
    share = 1 / determinant if determinant else 0.0
    return [term * share for row in adjugate for term in row]


def corner_depths(homography: Sequence[float], right: int, bottom: int) -> tuple[float, ...]:
    """What the positions of a rectangle's corners are divided by. The horizon is where that is 0."""
    a, b, c = homography[6:]
    return c, a * right + c, b * bottom + c, a * right + b * bottom + c


def _read_points(value: Any, name: str, count: int) -> HostArray:
    points = host_array(value, name)
    if points.size != 2 * count or points.shape[-1] != 2:
        raise BadArgument(f"{name} must be {count} points of the shape ({count}, 2), not {points.shape}")
    if not (np.abs(points) < 1e18).all():  # so that products fit float32
        raise BadArgument(f"{name} must hold finite coordinates, not {points.tolist()}")
    return points.reshape(count, 2).astype(F32)
