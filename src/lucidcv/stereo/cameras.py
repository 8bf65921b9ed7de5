"""A calibrated camera's maps, its undistorted images, and the points behind its disparities. See cameras.cl."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..constants import INTER_LINEAR
from ..dispatch import Image, operation, read_image
from ..dispatch.arguments import check_ordinary, matrix, optional_flag, pair, whole
from ..dispatch.images import LONGEST_SIDE
from ..errors import BadArgument, Unsupported
from ..imgproc.geometry import remap
from ..integers import ceil_div
from ..runtime import Device, Source, current_device, launch
from ..runtime.state import overriding
from ..types import DEPTH_OF, F32, NUMBERS, S16, S32, U16, U64, DType, HostArray, depth_dtype, split_type
from ..umat import Array, UMat, as_umat, empty, is_absent
from ..umat.destination import deliver, fitting
from . import support

_CAMERAS = Source(__file__, "cameras.cl")

_COEFFICIENT_COUNTS = 4, 5, 8, 12, 14
_FIXED_PAIRS = S16, 2
#: By the first map's type: the kernel's FORM, and the second map's type.
_MAP_FORMS: dict[tuple[DType, int], tuple[int, DType | None]] = {
    (F32, 1): (0, F32),
    (F32, 2): (1, None),
    _FIXED_PAIRS: (2, U16),
}
#: `undistort` keeps the maps of so many cameras.
_KEPT_MAPS = 4


class _Lens(NamedTuple):
    """The last parameters of the kernel `lens_maps`."""

    rays: tuple[int, ...]
    coefficients: tuple[int, ...]
    tilt: tuple[int, ...]
    camera: tuple[int, ...]


@operation(support.INIT_UNDISTORT_RECTIFY_MAP)
def initUndistortRectifyMap(
    cameraMatrix: Array,
    distCoeffs: Array | None,
    R: Array | None,
    newCameraMatrix: Array | None,
    size: Sequence[int],
    m1type: int,
    map1: Array | None = None,
    map2: Array | None = None,
) -> tuple[Array, Array]:
    """The maps by which `remap` undoes the lens and turns the view by `R`. They are UMats if any argument is one."""
    cols, rows = pair(size, "size", 1, LONGEST_SIDE // 2)
    map_type = split_type(m1type) if whole(m1type, "m1type") > 0 else _FIXED_PAIRS
    if map_type not in _MAP_FORMS:
        raise BadArgument(f"m1type must be CV_32FC1, CV_32FC2 or CV_16SC2, not {m1type}")
    camera = _read_matrix(cameraMatrix, "cameraMatrix", (3, 3))
    if is_absent(newCameraMatrix):
        ideal = camera.copy()
        ideal[:2, 2] = (cols - 1) / 2, (rows - 1) / 2
    else:
        ideal = _read_projection(newCameraMatrix)
    view = ideal if is_absent(R) else ideal @ _read_matrix(R, "R", (3, 3))
    first, second = _maps(_read_lens(camera, distCoeffs, view), cols, rows, map_type)
    fitting(map2, (), U16)  # refuses what is no array, even if it goes unused
    return deliver(first, map1), None if second is None else deliver(second, map2)  # type: ignore[return-value]


@operation(support.UNDISTORT, replay=False)
def undistort(
    src: Array,
    cameraMatrix: Array,
    distCoeffs: Array | None,
    dst: Array | None = None,
    newCameraMatrix: Array | None = None,
) -> Array:
    """The image as a camera without distortion would have taken it."""
    image, camera = read_image(src), _read_matrix(cameraMatrix, "cameraMatrix", (3, 3))
    view = camera if is_absent(newCameraMatrix) else _read_projection(newCameraMatrix)
    maps = _kept_maps(image.device, _read_lens(camera, distCoeffs, view), image.cols, image.rows)
    return remap(image.umat, *maps, INTER_LINEAR, dst)


@operation(support.REPROJECT_IMAGE_TO_3D)
def reprojectImageTo3D(
    disparity: Array,
    Q: Array,
    _3dImage: Array | None = None,
    handleMissingValues: bool = False,
    ddepth: int = -1,
) -> Array:
    """Each pixel's point in space, by the `Q` of `stereoRectify`. Disparities count whole pixels here.

    With `handleMissingValues`, the pixels of the least disparity get a depth of 10000.
    """
    image, weights = read_image(disparity, "disparity"), _bits(_read_matrix(Q, "Q", (4, 4)), 16)
    marks_missing, dtype = optional_flag(handleMissingValues, "handleMissingValues"), depth_dtype(ddepth, F32)
    if dtype not in (S16, S32, F32):
        raise BadArgument(f"ddepth must be CV_16S, CV_32S, CV_32F or -1, not {ddepth}")
    lowest = _lowest_of_each(image) if marks_missing else None
    points = image.output(_3dImage if dtype == F32 else None, channels=3, dtype=F32)
    kernel = _CAMERAS.kernel("reproject", T=image.dtype, MARKS_MISSING=marks_missing)
    launch(kernel, (image.cols, image.rows, image.count), image, points, image.cols, image.rows, weights, lowest)
    return points.deliver() if dtype == F32 else deliver(points.umat.convertTo(DEPTH_OF[dtype]), _3dImage)


def _lowest_of_each(image: Image) -> Image:
    pixels: Any = image.umat
    if image.dtype == F32:  # NaN is passed over
        pixels = np.fmin(pixels, F32.type(np.inf))
    return read_image(pixels.min(axis=(1, 2, 3) if image.batched else None, keepdims=True))


def _read_matrix(value: Any, name: str, shape: tuple[int, int] | None = None) -> HostArray:
    """`matrix`, which may also have an axis for its one channel."""
    array = matrix(value, name)
    return matrix(array[..., 0] if array.shape[2:] == (1,) else array, name, shape)


def _read_projection(value: Any) -> HostArray:
    """The left three columns of a `newCameraMatrix`, which may be a P of `stereoRectify`."""
    projection = _read_matrix(value, "newCameraMatrix")
    if projection.shape not in ((3, 3), (3, 4)):
        raise BadArgument(f"newCameraMatrix must have the shape (3, 3) or (3, 4), not {projection.shape}")
    return projection[:, :3]


def _read_lens(camera: HostArray, distortion: Any, view: HostArray) -> _Lens:
    """`view` turns a direction as the camera sees it into a pixel of the ideal image."""
    coefficients = np.zeros(_COEFFICIENT_COUNTS[-1])
    if not is_absent(distortion):
        # As in cv2, a bare number is the first of four.
        given = _read_matrix((distortion, 0, 0, 0) if isinstance(distortion, NUMBERS) else distortion, "distCoeffs")
        if given.size not in _COEFFICIENT_COUNTS or given.ndim > 2 or given.size not in given.shape:
            raise BadArgument(f"distCoeffs must be a row or column of 4, 5, 8, 12 or 14, not of shape {given.shape}")
        coefficients[: given.size] = given.ravel()
    check_ordinary([*camera.flat, *coefficients, *view.flat], "a camera's parameter")
    try:
        rays = np.linalg.inv(view)
    except np.linalg.LinAlgError:
        raise Unsupported("the device takes a newCameraMatrix and an R that have inverses") from None
    tilt, focus_and_centre = _tilt(*coefficients[-2:]), camera[(0, 1, 0, 1), (0, 1, 2, 2)]
    return _Lens(_bits(rays, 16), _bits(coefficients, 16), _bits(tilt, 16), _bits(focus_and_centre, 4))


def _tilt(about_x: float, about_y: float) -> HostArray:
    """The homography onto a sensor that is turned by these angles."""
    cos_x, sin_x, cos_y, sin_y = math.cos(about_x), math.sin(about_x), math.cos(about_y), math.sin(about_y)
    return np.array([[cos_x, 0, 0], [-sin_x * sin_y, cos_y, 0], [sin_y, -cos_y * sin_x, cos_y * cos_x]])


def _bits(numbers: HostArray, length: int) -> tuple[int, ...]:
    """float64 numbers as a kernel's vector of ulong."""
    return (*numbers.ravel().view(U64).tolist(), *[0] * (length - numbers.size))


def _maps(lens: _Lens, cols: int, rows: int, map_type: tuple[DType, int]) -> tuple[UMat, UMat | None]:
    (dtype, channels), (form, second_dtype) = map_type, _MAP_FORMS[map_type]
    first = as_umat(empty((rows, cols, channels) if channels > 1 else (rows, cols), dtype))
    second = None if second_dtype is None else as_umat(empty((rows, cols), second_dtype))
    in_use = next(count for count in _COEFFICIENT_COUNTS[1:] if not any(lens.coefficients[count:]))
    device = current_device()
    lanes = device.tuning.pixel_lanes if device.has_fp64 else 1
    kernel = _CAMERAS.kernel("lens_maps", FORM=form, COEFFICIENTS=in_use, LANES=lanes)
    maps = Image(first), None if second is None else Image(second)
    launch(kernel, (ceil_div(cols, lanes), rows), *maps, cols, rows, *lens)
    return first, second


@lru_cache(maxsize=_KEPT_MAPS)
def _kept_maps(_device: Device, lens: _Lens, cols: int, rows: int) -> tuple[UMat, UMat | None]:
    with overriding(recording=None):
        return _maps(lens, cols, rows, _FIXED_PAIRS)
