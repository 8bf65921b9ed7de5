"""What the geometric transforms take, and how closely they follow cv2."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from ...constants import (
    BORDER_CONSTANT,
    BORDER_REPLICATE,
    BORDER_TRANSPARENT,
    INTER_LINEAR,
    INTER_NEAREST_EXACT,
    WARP_INVERSE_MAP,
)
from ...dispatch import Example, Support, Tolerance
from ...dispatch.routing import cv2_version, is_finite
from ...dispatch.samples import Samples
from ...dispatch.support import IMAGE_DEPTHS, Arguments, Route
from ...types import BOOL, F32, F64, S16, S32, U8, U16, HostArray
from .transforms import corner_depths, inverse_perspective

_BLENDED_DEPTHS = (*IMAGE_DEPTHS, F64)
_FLOAT_SUMS = Tolerance(relative=1e-6)
# As far as cv2's own results lie apart with and without IPP.
_ROUNDED_FLOAT_SUMS = Tolerance(steps=1, relative=6e-6)


def _on_images(*examples: Example) -> list[Example]:
    """Examples that leave out labels and masks, which only the nearest modes take."""
    return [replace(example, depths=example.depths or _BLENDED_DEPTHS) for example in examples]


RESIZE = Support(
    (*_BLENDED_DEPTHS, S32, BOOL),
    None,
    [
        *_on_images(
            Example(lambda cv, s: cv.resize(s.image(), (45, 31)), depths=[U8], tolerance=_FLOAT_SUMS),
            Example(lambda cv, s: cv.resize(s.image(), None, fx=1.7, fy=0.6)),
            Example(lambda cv, s: cv.resize(s.image(size=(70, 22)), (35, 11)), depths=[U8, F32], channels=[3]),
            Example(lambda cv, s: cv.resize(s.image(), (29, 70), interpolation=cv.INTER_CUBIC)),
            Example(lambda cv, s: cv.resize(s.image(), (24, 17), interpolation=cv.INTER_AREA), tolerance=_FLOAT_SUMS),
            Example(lambda cv, s: cv.resize(s.image(), (3, 1), interpolation=cv.INTER_AREA), tolerance=_FLOAT_SUMS),
            Example(lambda cv, s: cv.resize(s.image(), (81, 40), interpolation=cv.INTER_LANCZOS4)),
            Example(
                lambda cv, s: cv.resize(s.image(), (56, 38), interpolation=cv.INTER_LINEAR_EXACT), tolerance=_FLOAT_SUMS
            ),
            Example(
                lambda cv, s: cv.resize(s.image(), (50, 99), interpolation=cv.INTER_NEAREST_EXACT),
                tolerance=Tolerance(),
            ),
        ),
        Example(lambda cv, s: cv.resize(s.image(), (90, 31), interpolation=cv.INTER_NEAREST), tolerance=Tolerance()),
    ],
    modes="nearest, linear, cubic, area, Lanczos, both exact modes. 8U is exact unless cubic. 32S, bool: nearest only",
    tolerance=_ROUNDED_FLOAT_SUMS,
    route=Route(agrees_if_older=lambda call: call["interpolation"] != INTER_NEAREST_EXACT),
)


def _resized_batch(cv: Any, s: Samples, interpolation: int) -> Any:
    """With cv2, the loop that resize_batch replaces."""
    images = [s.image(), s.image(size=(31, 50))[3:, 2:-4], s.image(size=(48, 40))]
    if hasattr(cv, "resize_batch"):
        return cv.resize_batch(images, (24, 20), interpolation=interpolation)
    return np.stack([np.atleast_3d(cv.resize(image, (24, 20), interpolation=interpolation)) for image in images])


RESIZE_BATCH = Support(
    RESIZE.depths,
    None,
    [
        *_on_images(Example(lambda cv, s: _resized_batch(cv, s, cv.INTER_LINEAR))),
        Example(lambda cv, s: _resized_batch(cv, s, cv.INTER_NEAREST), [S32, BOOL], [1], Tolerance()),
    ],
    modes="those of `resize`",
    tolerance=RESIZE.tolerance,
    differences=["Not in cv2: it replaces a loop over `resize`."],
    batches=False,
)

PYR_DOWN = Support(
    IMAGE_DEPTHS,
    None,
    [
        Example(lambda cv, s: cv.pyrDown(s.image())),
        Example(lambda cv, s: cv.pyrDown(s.image(), dstsize=(s.cols // 2, s.rows // 2), borderType=cv.BORDER_WRAP)),
    ],
    modes="every border but constant",
    tolerance=_FLOAT_SUMS,
    differences=["With a `dstsize` wider than the default, cv2 centres the last column a pixel too far left."],
    route=Route(lambda call: call["dstsize"] is None),
)

PYR_UP = Support(
    IMAGE_DEPTHS,
    None,
    [
        Example(lambda cv, s: cv.pyrUp(s.image())),
        Example(lambda cv, s: cv.pyrUp(s.image(), dstsize=(2 * s.cols - 1, 2 * s.rows + 1))),
    ],
    tolerance=_FLOAT_SUMS,
    differences=["From a single column to a `dstsize` of three, cv2 leaves the third undefined. Here it is a copy."],
    route=Route(lambda call: call["dstsize"] is None),
)

# No position is halfway between two pixels.
_TURN = np.array([[0.913, 0.307, -4.2137], [-0.289, 1.071, 9.6313]])
_TILT = np.vstack([_TURN, [0.00061, -0.00043, 1.02]])
_WARP_MODES = "nearest, linear, cubic, Lanczos; every border. Nearest is exact, and the only mode for 32S"
_WARP_TOLERANCE = Tolerance(steps=1, relative=2e-5)
_SAMPLING_DIFFERENCES = [
    "Without a `dst` of the right size and type, a transparent border is 0; cv2 leaves it undefined.",
    "With cubic interpolation, a reflected or wrapped border repeats the image without end; cv2 stops about half an "
    "image beyond the edge.",
    "With cubic interpolation, a transparent border keeps each pixel of `dst`; cv2 smears some over their neighbours.",
    "A position that is NaN lies outside the image, as does one beyond 2^31 on a horizon; cv2 overflows there.",
    "Every type takes sides beyond 32767 pixels, and `hint` changes nothing.",
]
_WARP_DIFFERENCES = [
    *_SAMPLING_DIFFERENCES,
    "If a position lies midway between two pixels to within rounding, nearest interpolation may take the other pixel "
    "than cv2 does. cv2's own choice varies from one CPU to another.",
    "With a reflected, wrapped or transparent border, cv2 rounds the positions of a row's last pixels (up to 15) "
    "differently from the rest, which shows in 16U and 32F. lucidcv gives them the values that they would have in a "
    "wider result of cv2's.",
]
_WARP_DEPTHS = (*_BLENDED_DEPTHS, S32)


_LONGEST_SIDE_IN_CV2 = 32766
# The ratio of the corners' depths. Of 2,500 random quadrilaterals, those with holes had 39 or more.
_STEEPEST_IN_CV2 = 30


def _sampling_agrees(call: Arguments, interpolation: int) -> bool:
    """cv2 differs beyond a reflected, wrapped or transparent border, but for bytes that are not sampled cubically."""
    image, border = call["src"], call["borderMode"]
    if call["hint"] or max(image.shape) > _LONGEST_SIDE_IN_CV2 or border not in range(BORDER_TRANSPARENT):
        return False
    return border in (BORDER_CONSTANT, BORDER_REPLICATE) or (image.dtype == U8 and interpolation == INTER_LINEAR)


def _perspective_agrees(call: Arguments) -> bool:
    """cv2 leaves holes where a corner of the result is next to the horizon, and overflows on the horizon itself."""
    given = np.ravel(call["M"]).tolist()
    inverse = given if call["flags"] & WARP_INVERSE_MAP else inverse_perspective(given)
    size = call["dsize"] if call["dsize"] is not None and min(call["dsize"]) > 0 else call["src"].shape[1::-1]
    depths = corner_depths(inverse, *size)
    is_harmless = call["borderMode"] == BORDER_CONSTANT or not min(depths) < 0 < max(depths)
    is_moderate = max(map(abs, depths)) < _STEEPEST_IN_CV2 * min(map(abs, depths))
    return is_harmless and is_moderate and _sampling_agrees(call, call["flags"])


def _maps_agree(call: Arguments) -> bool:
    first, second = call["map1"], call["map2"]
    are_positions = (
        first.dtype == F32 and is_finite(first) if second is None else is_finite(first) and is_finite(second)
    )
    return are_positions and _sampling_agrees(call, call["interpolation"])


def _is_linear_in_5(call: Arguments) -> bool:
    """cv2 4 rounds positions to a 32nd of a pixel. 5.0 differs in the other modes, and takes a lone map of x."""
    is_linear = call.get("flags", call.get("interpolation")) == INTER_LINEAR
    return cv2_version() >= (5,) and is_linear and call.get("map2", ()) is not None


def _maps(s: Samples) -> tuple[HostArray, HostArray]:
    """Positions in and a little around the image, for a result of another size."""
    shape = (s.rows + 3, s.cols - 2)
    return s.rng.uniform(-4, s.cols + 3, shape).astype(F32), s.rng.uniform(-4, s.rows + 3, shape).astype(F32)


def _fixed_maps(s: Samples) -> tuple[Any, Any]:
    whole, fraction = np.divmod(np.rint(np.dstack(_maps(s)) * 32), 32)
    return s.present(whole.astype(S16)), s.present((fraction @ (1, 32)).astype(U16))


WARP_AFFINE = Support(
    _WARP_DEPTHS,
    None,
    [
        *_on_images(
            Example(lambda cv, s: cv.warpAffine(s.image(), _TURN, (s.cols + 5, s.rows), borderValue=(9, 80.6, 300))),
            Example(
                lambda cv, s: cv.warpAffine(
                    s.image(), _TURN, None, flags=cv.INTER_CUBIC, borderMode=cv.BORDER_REPLICATE
                )
            ),
            Example(lambda cv, s: cv.warpAffine(s.image(), _TURN, (64, 40), borderMode=cv.BORDER_REFLECT_101)),
            Example(
                lambda cv, s: cv.warpAffine(s.image(), _TURN, None, flags=cv.INTER_LANCZOS4), [U8], [3], Tolerance()
            ),
        ),
        Example(
            lambda cv, s: cv.warpAffine(s.image(), _TURN, (64, 40), flags=cv.INTER_NEAREST | cv.WARP_INVERSE_MAP),
            tolerance=Tolerance(),
        ),
    ],
    modes=_WARP_MODES,
    tolerance=_WARP_TOLERANCE,
    differences=_WARP_DIFFERENCES,
    route=Route(lambda call: _sampling_agrees(call, call["flags"]), agrees_if_older=_is_linear_in_5),
)

WARP_PERSPECTIVE = Support(
    _WARP_DEPTHS,
    None,
    [
        *_on_images(
            Example(lambda cv, s: cv.warpPerspective(s.image(), _TILT, (s.cols + 5, s.rows), borderValue=77)),
            Example(lambda cv, s: cv.warpPerspective(s.image(), _TILT, None, flags=cv.INTER_CUBIC)),
            Example(
                lambda cv, s: cv.warpPerspective(
                    s.image(), _TILT, (64, 40), s.image(size=(64, 40)), borderMode=cv.BORDER_TRANSPARENT
                )
            ),
        ),
        Example(
            lambda cv, s: cv.warpPerspective(
                s.image(), _TILT, (64, 40), flags=cv.INTER_NEAREST | cv.WARP_INVERSE_MAP, borderMode=cv.BORDER_WRAP
            ),
            tolerance=Tolerance(),
        ),
    ],
    modes=_WARP_MODES,
    tolerance=_WARP_TOLERANCE,
    differences=[*_WARP_DIFFERENCES, "With some nearly singular matrices, cv2 leaves holes within the picture."],
    route=Route(_perspective_agrees, agrees_if_older=_is_linear_in_5),
)

REMAP = Support(
    _WARP_DEPTHS,
    None,
    [
        *_on_images(
            Example(
                lambda cv, s: cv.remap(s.image(), *map(s.present, _maps(s)), cv.INTER_LINEAR, borderValue=(1, 2, 3))
            ),
            Example(
                lambda cv, s: cv.remap(
                    s.image(), s.present(np.dstack(_maps(s))), None, cv.INTER_CUBIC, borderMode=cv.BORDER_REFLECT
                )
            ),
            Example(
                lambda cv, s: cv.remap(s.image(), *_fixed_maps(s), cv.INTER_LINEAR, borderMode=cv.BORDER_REPLICATE)
            ),
        ),
        Example(
            lambda cv, s: cv.remap(s.image(), *map(s.present, _maps(s)), cv.INTER_NEAREST | cv.WARP_RELATIVE_MAP),
            tolerance=Tolerance(),
        ),
    ],
    modes=f"{_WARP_MODES}. Float and fixed-point maps, absolute or relative",
    tolerance=Tolerance(steps=1, relative=1e-6),
    differences=[
        *_SAMPLING_DIFFERENCES,
        "A CV_16SC2 map without a second map holds whole positions in every mode; cv2 misreads it except in nearest.",
    ],
    route=Route(_maps_agree, agrees_if_older=_is_linear_in_5),
)
