"""What the Fourier and cosine transforms take, and how closely they follow cv2."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...constants import DCT_ROWS, DFT_COMPLEX_OUTPUT, DFT_ROWS
from ...dispatch import Example, Route, Support, Tolerance
from ...dispatch.samples import Samples
from ...dispatch.support import FLOAT_DEPTHS, Arguments

_REAL_OR_COMPLEX = (1, 2)
_ROUNDING = Tolerance(relative=2e-6)
# Fewer rows or columns leave the lanes of a CPU empty.
_FEWEST_LINES = 16
_FLAGS = "every flag, `nonzeroRows`, any size"
_ROWS_LEFT_OUT = "The rows that `nonzeroRows` leaves out are zero, also where cv2 leaves them undefined."
_ODD_SIZES = "Odd sizes work too, which cv2 refuses in most builds."


def _centred(samples: Samples, size: tuple[int, int] | None = None) -> Any:
    """An image around zero, so that its mean does not dwarf the other frequencies."""
    values = samples.values(size=size)
    return samples.present(values - values.dtype.type(0.5))


def _even(samples: Samples) -> Any:
    return _centred(samples, (samples.cols + samples.cols % 2, samples.rows + samples.rows % 2))


def _all_rows_defined(call: Arguments) -> bool:
    both = DFT_ROWS | DFT_COMPLEX_OUTPUT
    return call["nonzeroRows"] <= 0 or call["flags"] & both != both


def _saves_on_images(gpu: float, cpu: float) -> Callable[[Arguments], tuple[float, float]]:
    return lambda call: (gpu, cpu) if min(np.atleast_2d(call["src"]).shape[:2]) >= _FEWEST_LINES else (0, 0)


def _cosine_saves(call: Arguments) -> tuple[float, float]:
    """cv2 is three times as quick along a power of two, and then beats a CPU's kernel and transfers."""
    rows, cols = call["src"].shape[:2]
    points = cols if call["flags"] & DCT_ROWS else rows * cols
    return _saves_on_images(8, 0 if points.bit_count() == 1 else 6)(call)


_FOURIER_ROUTE = Route(_all_rows_defined, _saves_on_images(2, 0), flat_as_is=True)
DFT = Support(
    FLOAT_DEPTHS,
    _REAL_OR_COMPLEX,
    [
        Example(lambda cv, s: cv.dft(_centred(s))),
        Example(
            lambda cv, s: cv.dft(_even(s), flags=cv.DFT_COMPLEX_OUTPUT | cv.DFT_SCALE, nonzeroRows=9), channels=(1,)
        ),
        Example(lambda cv, s: cv.dft(_centred(s), flags=cv.DFT_ROWS)),
    ],
    _FLAGS,
    _ROUNDING,
    [_ROWS_LEFT_OUT],
    route=_FOURIER_ROUTE,
    cv2_takes_empty=True,
)
IDFT = Support(
    FLOAT_DEPTHS,
    _REAL_OR_COMPLEX,
    [
        Example(lambda cv, s: cv.idft(_centred(s), flags=cv.DFT_SCALE)),
        Example(lambda cv, s: cv.idft(_even(s), flags=cv.DFT_REAL_OUTPUT, nonzeroRows=9), channels=(2,)),
    ],
    _FLAGS,
    _ROUNDING,
    route=_FOURIER_ROUTE,
    cv2_takes_empty=True,
)
DCT = Support(
    FLOAT_DEPTHS,
    (1,),
    [Example(lambda cv, s: cv.dct(_even(s))), Example(lambda cv, s: cv.dct(_even(s), flags=cv.DCT_ROWS))],
    "DCT_INVERSE, DCT_ROWS, any size",
    _ROUNDING,
    [_ODD_SIZES],
    route=Route(saves=_cosine_saves, flat_as_row=True),
)
IDCT = Support(
    FLOAT_DEPTHS,
    (1,),
    [Example(lambda cv, s: cv.idct(_even(s)))],
    "DCT_ROWS, any size",
    _ROUNDING,
    [_ODD_SIZES],
    route=DCT.route,
)
MUL_SPECTRUMS = Support(
    FLOAT_DEPTHS,
    _REAL_OR_COMPLEX,
    [
        Example(lambda cv, s: cv.mulSpectrums(_even(s), _even(s), 0, conjB=True)),
        Example(lambda cv, s: cv.mulSpectrums(s.image(), s.image(), cv.DFT_ROWS)),
    ],
    "DFT_ROWS",
    _ROUNDING,
    route=Route(flat_as_row=True),
    cv2_takes_empty=True,
)
DIV_SPECTRUMS = Support(
    FLOAT_DEPTHS,
    _REAL_OR_COMPLEX,
    [
        Example(lambda cv, s: cv.divSpectrums(s.image(), s.image(), 0)),
        Example(lambda cv, s: cv.divSpectrums(_even(s), _even(s), cv.DFT_ROWS, conjB=True)),
    ],
    "DFT_ROWS",
    _ROUNDING,
    route=Route(flat_as_row=True),
)
