"""What `verify_pairs` takes, and the call that compares it with cv2."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...dispatch import Example, Support
from ...dispatch.samples import Samples
from ...types import F32, S32, U8, HostArray

_MATCHES, _WRONG = 70, 14


def _inliers(cv: Any, s: Samples) -> HostArray:
    """A camera that moves sideways, and wrong matches far from their rows. With cv2, the call that this replaces."""
    rng = np.random.default_rng(0)
    first = rng.uniform(0, 600, (_MATCHES, 2)).astype(F32)
    shifts = np.column_stack([rng.uniform(10, 150, _MATCHES), rng.normal(0, 0.2, _MATCHES)])
    shifts[:_WRONG, 1] = rng.uniform(80, 200, _WRONG) * rng.choice([-1, 1], _WRONG)
    second = (first + shifts).astype(F32)
    if not hasattr(cv, "verify_pairs"):
        return cv.findFundamentalMat(first, second, cv.USAC_MAGSAC, 2.0)[1].ravel()
    matches = np.arange(_MATCHES, dtype=S32).repeat(2).reshape(-1, 2)
    ((_, geometry),) = cv.verify_pairs([s.present(first), s.present(second)], [((0, 1), matches)], threshold=2.0)
    return geometry.mask.astype(U8)


VERIFY_PAIRS = Support(
    (F32,),
    (1,),
    [Example(_inliers)],
    modes="fundamental and essential matrices, homographies",
    is_random=True,
    differences=["Not in cv2: it replaces a loop over findFundamentalMat and findHomography."],
    batches=False,
)
