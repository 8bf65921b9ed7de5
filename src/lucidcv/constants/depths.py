"""Type constants, with OpenCV 5's values."""

from functools import partial as _partial

from ..types import TypeCode as _TypeCode
from ..types import make_type as _make_type

CV_MAKETYPE = _make_type


def _with_channels(depth: _TypeCode) -> "_partial[_TypeCode]":
    make = _partial(_make_type, depth)
    make.__doc__ = "The type code of this depth with the given number of `channels`."
    return make


CV_8U = CV_8UC1 = _TypeCode(0)
CV_8UC = _with_channels(CV_8U)
CV_8UC2, CV_8UC3, CV_8UC4 = map(CV_8UC, (2, 3, 4))

CV_8S = CV_8SC1 = _TypeCode(1)
CV_8SC = _with_channels(CV_8S)
CV_8SC2, CV_8SC3, CV_8SC4 = map(CV_8SC, (2, 3, 4))

CV_16U = CV_16UC1 = _TypeCode(2)
CV_16UC = _with_channels(CV_16U)
CV_16UC2, CV_16UC3, CV_16UC4 = map(CV_16UC, (2, 3, 4))

CV_16S = CV_16SC1 = _TypeCode(3)
CV_16SC = _with_channels(CV_16S)
CV_16SC2, CV_16SC3, CV_16SC4 = map(CV_16SC, (2, 3, 4))

CV_32S = CV_32SC1 = _TypeCode(4)
CV_32SC = _with_channels(CV_32S)
CV_32SC2, CV_32SC3, CV_32SC4 = map(CV_32SC, (2, 3, 4))

CV_32F = CV_32FC1 = _TypeCode(5)
CV_32FC = _with_channels(CV_32F)
CV_32FC2, CV_32FC3, CV_32FC4 = map(CV_32FC, (2, 3, 4))

CV_64F = CV_64FC1 = _TypeCode(6)
CV_64FC = _with_channels(CV_64F)
CV_64FC2, CV_64FC3, CV_64FC4 = map(CV_64FC, (2, 3, 4))

CV_16F = CV_16FC1 = _TypeCode(7)
CV_16FC = _with_channels(CV_16F)
CV_16FC2, CV_16FC3, CV_16FC4 = map(CV_16FC, (2, 3, 4))

CV_16BF = CV_16BFC1 = _TypeCode(8)
CV_16BFC = _with_channels(CV_16BF)
CV_16BFC2, CV_16BFC3, CV_16BFC4 = map(CV_16BFC, (2, 3, 4))

CV_Bool = CV_BoolC1 = _TypeCode(9)
CV_BoolC = _with_channels(CV_Bool)
CV_BoolC2, CV_BoolC3, CV_BoolC4 = map(CV_BoolC, (2, 3, 4))

CV_64U = CV_64UC1 = _TypeCode(10)
CV_64UC = _with_channels(CV_64U)
CV_64UC2, CV_64UC3, CV_64UC4 = map(CV_64UC, (2, 3, 4))

CV_64S = CV_64SC1 = _TypeCode(11)
CV_64SC = _with_channels(CV_64S)
CV_64SC2, CV_64SC3, CV_64SC4 = map(CV_64SC, (2, 3, 4))

CV_32U = CV_32UC1 = _TypeCode(12)
CV_32UC = _with_channels(CV_32U)
CV_32UC2, CV_32UC3, CV_32UC4 = map(CV_32UC, (2, 3, 4))
