"""OpenCV's type codes, NumPy's dtypes and OpenCL C's type names."""

from __future__ import annotations

import importlib
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .errors import BadArgument, BadType

DType: TypeAlias = np.dtype[Any]
HostArray: TypeAlias = np.ndarray[Any, Any]

# Type checkers take these for the bases of our classes, and so let ours into the functions that pass through to cv2.
if TYPE_CHECKING:
    import cv2

    Cv2UMat: TypeAlias = cv2.UMat
    Cv2KeyPoint: TypeAlias = cv2.KeyPoint
    Cv2DMatch: TypeAlias = cv2.DMatch
else:
    Cv2UMat = Cv2KeyPoint = Cv2DMatch = object

BOOL: DType = np.dtype(np.bool_)
U8: DType = np.dtype(np.uint8)
S8: DType = np.dtype(np.int8)
U16: DType = np.dtype(np.uint16)
S16: DType = np.dtype(np.int16)
U32: DType = np.dtype(np.uint32)
S32: DType = np.dtype(np.int32)
U64: DType = np.dtype(np.uint64)
S64: DType = np.dtype(np.int64)
F16: DType = np.dtype(np.float16)
F32: DType = np.dtype(np.float32)
F64: DType = np.dtype(np.float64)

#: OpenCV 5's depth codes.
DEPTHS = {0: U8, 1: S8, 2: U16, 3: S16, 4: S32, 5: F32, 6: F64, 7: F16, 9: BOOL, 10: U64, 11: S64, 12: U32}
DEPTH_OF = {dtype: depth for depth, dtype in DEPTHS.items()}
MAX_CHANNELS = 128
#: What counts as a whole number, and as a number.
INTEGERS = (int, np.integer)
NUMBERS = (float, int, np.floating, np.integer)

#: How each dtype is held in a kernel. float16 is held as its bits, as few devices compute with it.
C_NAMES = {
    BOOL: "uchar", U8: "uchar", S8: "char", U16: "ushort", S16: "short", U32: "uint", S32: "int",
    U64: "ulong", S64: "long", F16: "ushort", F32: "float", F64: "double",
}  # fmt: skip


class TypeCode(int):
    """A type constant with OpenCV 5's value, which a bare number from 8 to 31 could not express beside cv2 4."""

    __slots__ = ()


def make_type(depth: int, channels: int) -> TypeCode:
    """The type code of `channels` elements of `depth`. As in cv2, it is only checked where it is used."""
    if not (isinstance(depth, INTEGERS) and isinstance(channels, INTEGERS)):
        raise BadType(f"a type is made of a depth such as CV_8U and a channel count, not {depth!r} and {channels!r}")
    return TypeCode(int(depth) % 32 + 32 * (int(channels) - 1))


def split_type(code: int) -> tuple[DType, int]:
    """The dtype and channel count of a type code. A bare 8 to 31 is read as the installed cv2 reads it."""
    if not isinstance(code, INTEGERS) or type(code) is bool:
        raise BadType(f"a type is a constant such as CV_8UC3, not {code!r}")
    span = 8 if 8 <= code < 32 and not isinstance(code, TypeCode) and _has_opencv_4() else 32
    extra_channels, depth = divmod(int(code), span)
    if depth not in DEPTHS or not 0 <= extra_channels < MAX_CHANNELS:
        raise BadArgument(f"{code} is not a type; use a constant such as CV_8UC3")
    return DEPTHS[depth], extra_channels + 1


@cache
def _has_opencv_4() -> bool:
    try:
        return int(importlib.import_module("cv2").__version__.partition(".")[0]) < 5
    except ImportError:
        return False


def depth_dtype(code: int, default: DType) -> DType:
    """The dtype that a `dtype` or `ddepth` argument asks for; a negative one means `default`."""
    if code is None or (isinstance(code, INTEGERS) and code < 0):
        return default
    return split_type(code)[0]


def storable(dtype: Any) -> DType:
    """`dtype` in native byte order, if a UMat can hold it."""
    try:
        given = np.dtype(dtype)
    except (TypeError, ValueError):
        raise BadType(f"{dtype!r} is not a dtype; use one such as numpy.uint8") from None
    if given.kind in "biuf":
        native = np.dtype(f"{given.kind}{given.itemsize}")
        if native in C_NAMES:
            return native
    raise BadType(f"a UMat cannot hold {given}; convert to a bool, integer or float type of up to 64 bits")


def unsigned_like(dtype: DType) -> DType:
    """The unsigned type of the same size, which moves any value without interpreting it."""
    return np.dtype(f"u{dtype.itemsize}")


def depth_name(dtype: DType) -> str:
    """OpenCV's name for a dtype, such as 8U."""
    return "Bool" if dtype == BOOL else f"{dtype.itemsize * 8}{dtype.kind.upper().replace('I', 'S')}"
