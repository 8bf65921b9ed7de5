"""What the functions on regions take, and how closely they follow cv2."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...constants import DIST_L2, DIST_MASK_PRECISE
from ...dispatch import Example, Route, Support, Tolerance
from ...dispatch.samples import Samples
from ...dispatch.support import Arguments
from ...types import BOOL, S8, U8, HostArray

#: Up to here, the square of a distance and a path's length in fixed point fit 32 bits.
LONGEST_SIDE = 2**15

_COMPARED_ROWS = 4096


def _mask(s: Samples, share: float = 0.45) -> Any:
    """The brightest `share` of an image, with various values."""
    values = s.values(U8)
    return s.present((values * (values > np.quantile(values, 1 - share))).astype(s.dtype))


def _with_even_tables(result: Any) -> Any:
    """With each table repeated to one length, as those of a batch's images would not stack."""

    def even(table: Any) -> HostArray:
        if isinstance(table, tuple):
            return np.stack([even(one) for one in table])[..., None]
        return np.resize(np.asarray(table), (_COMPARED_ROWS, table.shape[1]))

    return *result[:2], *map(even, result[2:])


def _has_zero(image: HostArray) -> bool:
    return not (image[0].all() and image.all())


def _labelling(saves: tuple[float, float], *examples: Example, differences: tuple[str, ...] = ()) -> Support:
    return Support(
        (U8, S8, BOOL),
        (1,),
        examples,
        modes="4 and 8 neighbours; CV_32S and CV_16U labels",
        differences=("CV_16U labels hold up to 65,535 regions; cv2 may give up at fewer.", *differences),
        route=Route(saves=lambda _: saves, agrees_if_older=lambda call: _has_zero(call["image"])),
    )


_LABELS_SAVE, _STATS_SAVE = (0.6, 0.0), (1.2, 1.2)
_RAGGED = ("A batch gives a tuple of tables, one for each image, as `stats` and as `centroids`.",)

COMPONENTS = _labelling(
    _LABELS_SAVE,
    Example(lambda cv, s: cv.connectedComponents(_mask(s))),
    Example(lambda cv, s: cv.connectedComponents(_mask(s, 0.6), connectivity=4, ltype=cv.CV_16U)),
)
COMPONENTS_WITH_ALGORITHM = _labelling(
    _LABELS_SAVE, Example(lambda cv, s: cv.connectedComponentsWithAlgorithm(_mask(s), 8, cv.CV_32S, cv.CCL_WU))
)
STATS = _labelling(
    _STATS_SAVE,
    Example(lambda cv, s: _with_even_tables(cv.connectedComponentsWithStats(_mask(s)))),
    Example(lambda cv, s: _with_even_tables(cv.connectedComponentsWithStats(_mask(s, 0.6), connectivity=4))),
    differences=_RAGGED,
)
STATS_WITH_ALGORITHM = _labelling(
    _STATS_SAVE,
    Example(
        lambda cv, s: _with_even_tables(
            cv.connectedComponentsWithStatsWithAlgorithm(_mask(s), 8, cv.CV_32S, cv.CCL_SAUF)
        )
    ),
    differences=_RAGGED,
)


def _distance_saves(call: Arguments) -> tuple[float, float]:
    is_precise = call["maskSize"] == DIST_MASK_PRECISE and call["distanceType"] == DIST_L2
    return 1.2 if is_precise else 2.0, 0.0


# With IPP, cv2 adds up the steps of a path in float32.
_PATHS = Tolerance(relative=5e-5)

DISTANCE_TRANSFORM = Support(
    (U8, BOOL),
    (1,),
    [
        Example(
            lambda cv, s: cv.distanceTransform(_mask(s, 0.99), cv.DIST_L2, cv.DIST_MASK_PRECISE),
            tolerance=Tolerance(relative=3e-7),
        ),
        Example(lambda cv, s: cv.distanceTransform(_mask(s, 0.99), cv.DIST_L2, 3)),
        Example(lambda cv, s: cv.distanceTransform(_mask(s, 0.99), cv.DIST_L2, 5)),
        Example(lambda cv, s: cv.distanceTransform(_mask(s, 0.99), cv.DIST_C, 3), tolerance=Tolerance()),
        Example(lambda cv, s: cv.distanceTransform(_mask(s, 0.99), cv.DIST_L1, 3, dstType=cv.CV_8U)),
    ],
    modes=f"DIST_L1, DIST_L2, DIST_C; masks of 3 and 5, and the precise one; sides of up to {LONGEST_SIDE:,}",
    tolerance=_PATHS,
    differences=(
        "In an image without zeros, every distance is float32's largest, or 65536 if it is precise; "
        "cv2's depend on IPP, the size and the threads.",
    ),
    route=Route(agrees=lambda call: _has_zero(call["src"]), saves=_distance_saves),
    cv2_takes_empty=True,
)
