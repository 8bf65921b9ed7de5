"""What the element-wise functions take, and the calls that compare them with cv2."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ...dispatch.routing import is_finite
from ...dispatch.samples import Samples
from ...dispatch.support import ALL_DEPTHS, FLOAT_DEPTHS, Arguments, Example, Route, Support, Tensors, Tolerance, never
from ...types import BOOL, F16, F32, S8, S16, S32, U8, U16, U32

_WITH_BOOL = (*ALL_DEPTHS, BOOL)
# Functions that only move elements take whatever cv2 returns unchanged.
_MOVABLE = (*_WITH_BOOL, F16, U32)
_FLOATS = Tolerance(relative=1e-6)
_COLOUR = (20, 100.5, 300, -7)

_SCALARS = "arrays that broadcast, or a scalar"
_SHORT_ARRAYS = "Two 1-D arrays of up to four elements stay arrays; cv2 reads each as a 4x1 float64 scalar."
_LARGE_SCALAR = "A whole scalar keeps its value with a wider `dtype`; cv2 first clamps it to 16 or 32 bits."
_LONE_VALUE = "A first operand such as `(5,)` takes the array's type; cv2 combines the bits of both as float64."
_TENSOR_FORM = "the form for images"


def _operands_agree(call: Arguments) -> bool:
    """Two images of one shape and type, or an image and a scalar that cv2 neither clamps nor takes for an array."""
    image, other = call["src1"], call["src2"]
    if type(other) is np.ndarray:
        return bool(other.shape == image.shape and other.dtype == image.dtype)
    if type(other) is tuple:
        return len(other) > 1 and call.get("dtype", -1) < 0 and (image.dtype.kind != "i" or min(other) >= 0)
    return type(other) in (int, float) and (image.dtype.kind != "i" or (other >= 0 and call.get("dtype", -1) < 0))


def _weights_agree(call: Arguments) -> bool:
    """Outside its vector code, cv2 adds `gamma` in another order. It leaves that code in short rows and in place."""
    arrays = call["src1"], call["src2"]
    return _operands_agree(call) and (
        call["gamma"] == 0 or (call["dst"] is None and all(a.flags.c_contiguous and a.size >= 256 for a in arrays))
    )


def _is_plain(call: Arguments) -> bool:
    """Before 5.1, cv2 lets int32 wrap around, and rounds scalars and scaled values otherwise."""
    other = call["src2"]
    numbers = () if type(other) is np.ndarray else other if type(other) is tuple else (other,)
    is_whole = all(0 <= number <= 255 and number == int(number) for number in numbers)
    return is_whole and call["src1"].dtype != S32 and call.get("dtype", -1) < 0 and call.get("scale") in (1, None)


def _scales_within_int32(call: Arguments) -> bool:
    """Before 5.1, cv2 rounds to int32 before it saturates."""
    image = call["src"]
    largest = 1 << 16 if image.itemsize <= 2 else max(float(image.max()), -float(image.min()))
    return bool(largest * abs(call["alpha"]) < 1 << 30)


def _bounds_agree(call: Arguments) -> bool:
    """Two images, or two bounds with a value for each channel."""
    image, low, high = call["src"], call["lowerb"], call["upperb"]
    if type(low) is np.ndarray and low.ndim > 1:
        return bool(low.shape == high.shape == image.shape and low.dtype == high.dtype == image.dtype)
    counts = {len(bound) if hasattr(bound, "__len__") else 1 for bound in (low, high)}
    return counts == {image.shape[2] if image.ndim == 3 else 1} and getattr(high, "ndim", 1) <= 1


def _lengths_are_finite(call: Arguments) -> bool:
    return is_finite(call["x"]) and is_finite(call["y"])


_ANY_CALL = Route()
_ANY_SHAPE = Route(flat_as_is=True)
_LISTED = Route(lambda call: type(call.get("mv", call.get("src"))) is not np.ndarray)
_EACH_ELEMENT = Route(in_place=True, flat_as_is=True)
_TWO_OPERANDS = Route(_operands_agree, agrees_if_older=_is_plain, in_place=True, flat_as_is=True)

_alike = partial(Support, tensors=Tensors.ALIKE)
_broadcasting = partial(Support, tensors=Tensors.BROADCAST)


def _pairs(name: str, *options: Any, scalar: Any = _COLOUR, **keywords: Any) -> list[Example]:
    """A function of two arrays, and of an array and a scalar."""
    return [
        Example(lambda cv, s: getattr(cv, name)(s.image(), scalar, *options), (U8,), (3,)),
        Example(lambda cv, s: getattr(cv, name)(s.image(), s.image(), *options, **keywords)),
    ]


def _masked(name: str) -> Example:
    return Example(lambda cv, s: getattr(cv, name)(s.image(), s.image(), s.image(), s.mask()), (U8,), (3,))


def _arithmetic(examples: Sequence[Example], modes: str, *differences: str) -> Support:
    return _broadcasting(
        ALL_DEPTHS, None, examples, modes, differences=[_SHORT_ARRAYS, *differences], route=_TWO_OPERANDS
    )


def _bitwise(name: str) -> Support:
    return _broadcasting(
        _MOVABLE,
        None,
        [_masked(name), *_pairs(name)],
        f"{_SCALARS}; mask",
        differences=[_SHORT_ARRAYS, _LONE_VALUE],
        route=_TWO_OPERANDS,
    )


def _moving(
    call: Callable[[Any, Samples], Any],
    modes: str = "",
    channels: Sequence[int] | None = None,
    route: Route | None = _ANY_CALL,
    tensors: Tensors | None = None,
) -> Support:
    return Support(_MOVABLE, None, [Example(call, channels=channels)], modes, route=route, tensors=tensors)


_moving_elements = partial(_moving, tensors=Tensors.ALIKE)


def _signed(s: Samples, reach: float = 1) -> Any:
    return s.present((s.values() * 2 - 1) * reach)


def _with_specials(s: Samples) -> Any:
    values = s.values()
    for special, share in ((np.nan, 0.1), (np.inf, 0.05), (-np.inf, 0.05)):
        values[s.rng.random(values.shape) < share] = special
    return s.present(values)


def _table(s: Samples, dtype: Any, channels: int = 1) -> Any:
    """The same for each image of a batch."""
    length = 1 << 8 * s.dtype.itemsize
    return np.random.default_rng(length).integers(0, 256, (1, length, channels)).astype(dtype)


def _small(s: Samples) -> Any:
    """Values whose cubes fit their type, beyond which cv2 wraps some."""
    return s.present((s.values(U8) % 6).astype(s.dtype))


ADD = _arithmetic([_masked("add"), *_pairs("add")], f"{_SCALARS}; mask; dtype", _LARGE_SCALAR)
SUBTRACT = _arithmetic(
    [Example(lambda cv, s: cv.subtract(s.image(), s.image(U16), dtype=cv.CV_32F), (S8,), (1,)), *_pairs("subtract")],
    f"{_SCALARS}; mask; dtype",
    _LARGE_SCALAR,
)
ABSDIFF = _arithmetic(
    _pairs("absdiff"),
    _SCALARS,
    "An integer scalar below the range of a signed type gives the true distance, saturated; cv2 treats it as 0.",
)
MULTIPLY = _arithmetic(_pairs("multiply", scalar=(0.1, 0.7, 1.1), scale=0.01), f"{_SCALARS}; scale; dtype")
DIVIDE = _arithmetic(
    [Example(lambda cv, s: cv.divide(scale=255, src2=s.image()), (U8,), (1,)), *_pairs("divide", scale=3.3)],
    f"{_SCALARS}; scale; dtype; scale / src2",
)
ADD_WEIGHTED = _broadcasting(
    ALL_DEPTHS,
    None,
    [Example(lambda cv, s: cv.addWeighted(s.image(), 0.3, s.image(), 0.9, -4.5))],
    "dtype",
    route=Route(_weights_agree, agrees_if_older=never, in_place=True, flat_as_is=True),
)
SCALE_ADD = _alike(
    ALL_DEPTHS,
    None,
    [Example(lambda cv, s: cv.scaleAdd(s.image(), 0.3, s.image()))],
    route=Route(_operands_agree, agrees_if_older=never, in_place=True, flat_as_is=True),
)
CONVERT_SCALE_ABS = _alike(
    _WITH_BOOL,
    None,
    [Example(lambda cv, s: cv.convertScaleAbs(s.image(), alpha=1.3, beta=-90.2))],
    route=Route(agrees_if_older=_scales_within_int32, in_place=True, flat_as_is=True),
)

MIN = _arithmetic(_pairs("min"), _SCALARS)
MAX = _arithmetic(_pairs("max"), _SCALARS)
BITWISE_AND = _bitwise("bitwise_and")
BITWISE_OR = _bitwise("bitwise_or")
BITWISE_XOR = _bitwise("bitwise_xor")
BITWISE_NOT = _moving(lambda cv, s: cv.bitwise_not(s.image()), "mask", route=_EACH_ELEMENT, tensors=Tensors.BROADCAST)
COMPARE = _arithmetic(_pairs("compare", 1), f"{_SCALARS}; all six relations")
IN_RANGE = _alike(
    ALL_DEPTHS,
    None,
    [
        Example(lambda cv, s: cv.inRange(s.image(), (20, 40.5, -3), (200, 300, 180.5)), (U8,), (3,)),
        Example(lambda cv, s: cv.inRange(s.image(), s.image(), s.image())),
    ],
    "arrays or scalars as bounds",
    differences=[
        "No int32 lies within bounds that are both beyond its range; cv2 clamps them first.",
        "For 8 and 16 bits, a bound of one element, as `(10,)` or an array of another type, is for the first channel "
        "and leaves the others 0; cv2 reads those from the memory behind it.",
        "A bound of one pixel holds for each channel; cv2 may read only its first.",
    ],
    route=Route(_bounds_agree),
)
FINITE_MASK = _alike(FLOAT_DEPTHS, None, [Example(lambda cv, s: cv.finiteMask(_with_specials(s)))], route=_ANY_SHAPE)
PATCH_NANS = _alike(FLOAT_DEPTHS, None, [Example(lambda cv, s: cv.patchNaNs(_with_specials(s), 7.5))], route=_ANY_SHAPE)
COPY_TO = _alike(
    _MOVABLE,
    None,
    [
        Example(lambda cv, s: cv.copyTo(s.image(), None), (U8,), (1,)),
        Example(lambda cv, s: cv.copyTo(s.image(), s.mask(), s.image())),
    ],
    "a mask of one channel or of all",
    route=_ANY_SHAPE,
)
LUT = _alike(
    (U8, S8, U16, S16),
    None,
    [
        Example(lambda cv, s: cv.LUT(s.image(), _table(s, F32, s.channels)), (U8,), (3,)),
        Example(lambda cv, s: cv.LUT(s.image(), _table(s, U8))),
    ],
    "tables of any depth, with one channel or all",
    route=_EACH_ELEMENT,
)

EXP = _alike(FLOAT_DEPTHS, None, [Example(lambda cv, s: cv.exp(_signed(s, 3)))], tolerance=_FLOATS, route=_EACH_ELEMENT)
LOG = _alike(FLOAT_DEPTHS, None, [Example(lambda cv, s: cv.log(s.image()))], tolerance=_FLOATS, route=_EACH_ELEMENT)
SQRT = _alike(FLOAT_DEPTHS, None, [Example(lambda cv, s: cv.sqrt(s.image()))], tolerance=_FLOATS, route=_EACH_ELEMENT)
POW = _alike(
    ALL_DEPTHS,
    None,
    [
        Example(lambda cv, s: [cv.pow(s.image(), power) for power in (0.5, 1.2, 2)], (U8, F32)),
        Example(lambda cv, s: cv.pow(_small(s), 3), tolerance=Tolerance()),
    ],
    tolerance=Tolerance(1, _FLOATS.relative),
    differences=["Whole powers of integers are exact and always saturate; cv2 wraps some that overflow."],
    route=Route(lambda call: call["src"].dtype.kind == "f", in_place=True, flat_as_is=True),
)
MAGNITUDE = Support(
    FLOAT_DEPTHS,
    None,
    [Example(lambda cv, s: cv.magnitude(_signed(s), _signed(s)))],
    tolerance=_FLOATS,
    differences=["A length whose square overflows is infinite; cv2 gives NaN on some CPUs."],
    route=Route(_lengths_are_finite, flat_as_is=True),
)
PHASE = Support(
    FLOAT_DEPTHS,
    None,
    [Example(lambda cv, s: cv.phase(_signed(s), _signed(s)))],
    "radians or degrees",
    _FLOATS,
    route=_ANY_SHAPE,
)
CART_TO_POLAR = _alike(
    FLOAT_DEPTHS,
    None,
    [Example(lambda cv, s: cv.cartToPolar(_signed(s), _signed(s), angleInDegrees=True))],
    "radians or degrees",
    _FLOATS,
    route=Route(_lengths_are_finite, flat_as_is=True),
)
POLAR_TO_CART = _alike(
    FLOAT_DEPTHS,
    None,
    [
        Example(lambda cv, s: cv.polarToCart(s.image(), _signed(s, 6))),
        Example(lambda cv, s: cv.polarToCart(None, _signed(s, 180), angleInDegrees=True)),
    ],
    "radians or degrees",
    _FLOATS,
    route=_ANY_SHAPE,
)

SPLIT = _moving_elements(
    lambda cv, s: cv.split(s.image()), _TENSOR_FORM, (2, 3, 4), route=Route(lambda call: call["mv"] is None)
)
MERGE = _moving_elements(lambda cv, s: cv.merge([s.image(), s.image(channels=1)]), channels=(1, 2, 3), route=_LISTED)
MIX_CHANNELS = _moving_elements(
    lambda cv, s: cv.mixChannels([s.image()], [s.image(channels=3), s.image(channels=1)], [0, 2, -1, 0, 1, 3]),
    channels=(2, 4),
    route=None,
)
EXTRACT_CHANNEL = _moving_elements(lambda cv, s: cv.extractChannel(s.image(), 1), channels=(3, 4))
INSERT_CHANNEL = _moving_elements(lambda cv, s: cv.insertChannel(s.image(channels=1), s.image(), 1), channels=(3, 4))

FLIP = _moving(lambda cv, s: tuple(cv.flip(s.image(), code) for code in (1, 0, -1)))
ROTATE = Support(
    _MOVABLE,
    None,
    [Example(lambda cv, s: tuple(cv.rotate(s.image(), code) for code in range(3)))],
    differences=["An unknown `rotateCode` is an error; cv2 returns uninitialised memory."],
    route=Route(lambda call: call["rotateCode"] in range(3)),
)
TRANSPOSE = _moving(lambda cv, s: cv.transpose(s.image()), _TENSOR_FORM)
REPEAT = _moving(lambda cv, s: cv.repeat(s.image(), 2, 3), _TENSOR_FORM)
COPY_MAKE_BORDER = _moving(
    lambda cv, s: tuple(cv.copyMakeBorder(s.image(), 3, 0, 5, 40, mode, value=_COLOUR) for mode in range(5)),
    "constant, replicate, reflect, wrap and reflect 101",
)
HCONCAT = _moving(lambda cv, s: cv.hconcat([s.image(), s.image(size=(5, s.rows))]), route=_LISTED)
VCONCAT = _moving(lambda cv, s: cv.vconcat([s.image(), s.image(size=(s.cols, 5))]), route=_LISTED)
SET_IDENTITY = _moving(lambda cv, s: cv.setIdentity(s.image(), _COLOUR))
