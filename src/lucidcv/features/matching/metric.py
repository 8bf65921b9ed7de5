"""OpenCV's norms as the kernels know them."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...constants import NORM_HAMMING, NORM_HAMMING2, NORM_L1, NORM_L2, NORM_L2SQR
from ...dispatch.arguments import one_of

# The values of METRIC in keys.cl.
L1, L2, HAMMING, HAMMING2 = range(1, 5)
# The values of FORM_* in distance.cl.
SUM, ROOT, INTEGER = range(3)

_NORMS = {
    NORM_L1: (L1, SUM),
    NORM_L2: (L2, ROOT),
    NORM_L2SQR: (L2, SUM),
    NORM_HAMMING: (HAMMING, SUM),
    NORM_HAMMING2: (HAMMING2, SUM),
}


class Metric(NamedTuple):
    """Which terms are summed, and the form in which the sum becomes a distance."""

    terms: int
    form: int

    @property
    def binary(self) -> bool:
        return self.terms >= HAMMING


def metric_of(norm: Any, name: str) -> Metric:
    return Metric(*one_of(norm, name, _NORMS, "NORM_L1, NORM_L2, NORM_L2SQR, NORM_HAMMING or NORM_HAMMING2"))
