"""Erosion, dilation and their combinations."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...constants.flags import (
    BORDER_CONSTANT,
    MORPH_BLACKHAT,
    MORPH_CLOSE,
    MORPH_DILATE,
    MORPH_ERODE,
    MORPH_GRADIENT,
    MORPH_HITMISS,
    MORPH_OPEN,
    MORPH_TOPHAT,
)
from ...core.border import read_border
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import check_ordinary, one_of, scalar, whole
from ...errors import BadArgument, Unsupported
from ...expression.nodes import Node, literal
from ...expression.ops import cast, saturate
from ...types import F64, S32, U8, DType, HostArray
from ...umat import Array, UMat, evaluate, is_absent, unchanged
from ...umat.layout import image_shape
from .fold import Fold
from .linear import read_kernel
from .separable import filter_separably
from .support import DILATE, ERODE, MORPHOLOGY_EX
from .taps import filter_by_taps
from .window import Window, read_anchor

BorderValue: TypeAlias = float | Sequence[float] | None

# cv2's spelling of "a border that never wins".
_NEUTRAL_BORDER = (float(np.finfo(F64).max),) * 4
_SQUARE = np.ones((3, 3))
# Each iteration is a launch, unless the element is a rectangle.
_MOST_PASSES = 100_000


class _Element(NamedTuple):
    """A structuring element, with how it is applied."""

    weights: HostArray
    anchor: tuple[int, int]
    iterations: int
    border: int
    border_value: tuple[float, ...]

    def erode(self, image: Image, dst: Any = None) -> UMat:
        return self._apply(image, dst, Fold("MINIMUM", image.dtype))

    def dilate(self, image: Image, dst: Any = None) -> UMat:
        return self._apply(image, dst, Fold("MAXIMUM", image.dtype))

    def open(self, image: Image, dst: Any = None) -> UMat:
        return self.dilate(Image(self.erode(image)), dst)

    def close(self, image: Image, dst: Any = None) -> UMat:
        return self.erode(Image(self.dilate(image)), dst)

    def gradient(self, image: Image, dst: Any) -> UMat:
        return evaluate(_difference, self.dilate(image), self.erode(image), dst=dst)

    def top_hat(self, image: Image, dst: Any) -> UMat:
        return evaluate(_difference, image.umat, self.open(image), dst=dst)

    def black_hat(self, image: Image, dst: Any) -> UMat:
        return evaluate(_difference, self.close(image), image.umat, dst=dst)

    def hit_or_miss(self, image: Image, dst: Any) -> UMat:
        if (image.dtype, image.channels) != (U8, 1):
            raise BadArgument(f"MORPH_HITMISS takes one channel of uint8, not {image.channels} of {image.dtype}")
        if not self.weights.any():
            return evaluate(unchanged, image.umat, dst=dst)
        found = []
        if (self.weights == 1).any():
            found.append(self._replace(weights=self.weights == 1).erode(image))
        if (self.weights == -1).any():
            found.append(self._replace(weights=self.weights == -1).erode(Image(evaluate(operator.invert, image.umat))))
        return evaluate(_in_all, *found, dst=dst, shape=image_shape(found[0]._layout.pixels, 1))

    def _apply(self, image: Image, dst: Any, fold: Fold) -> UMat:
        height, width = self.weights.shape
        window = Window((width, height), self.anchor, self.border, _fill(self.border_value, image.dtype, fold.kind))
        if np.count_nonzero(self.weights) == self.weights.size or not self.iterations or self.weights.size == 1:
            out = image.output(dst)
            filter_separably(image, out, _repeated(window, self.iterations, image), fold)
            return out.deliver()
        for remaining in reversed(range(self._passes(image))):
            out = image.output(None if remaining else dst)
            filter_by_taps(image, out, window, fold, self.weights != 0)
            image = out
        return out.deliver()

    def _passes(self, image: Image) -> int:
        """The iterations that can change the image.

        If the element holds its anchor, n passes give each pixel the extreme of all that lies within n steps of it.
        No shortest path visits a pixel twice, and with the anchor's four neighbours none is longer than two sides.
        """
        (x, y), sides = self.anchor, image.rows + image.cols
        if self.iterations <= sides:
            return self.iterations
        around = np.pad(self.weights, 1)[y : y + 3, x : x + 3]
        if around[1].all() and around[:, 1].all():
            return sides
        passes = min(self.iterations, image.rows * image.cols) if around[1, 1] else self.iterations
        if passes > _MOST_PASSES:
            raise BadArgument(f"iterations must be at most {_MOST_PASSES:,} with this kernel, not {self.iterations:,}")
        return passes


@lru_cache(maxsize=64)
def _fill(border_value: tuple[float, ...], dtype: DType, kind: str) -> tuple[float, ...]:
    limits = np.finfo(dtype) if dtype.kind == "f" else np.iinfo(dtype)
    if border_value == _NEUTRAL_BORDER:
        return (dtype.type(limits.max if kind == "MINIMUM" else limits.min).item(),) * 4
    if dtype.kind == "f":
        with np.errstate(over="ignore"):
            return tuple(np.array(border_value).astype(dtype).tolist())
    check_ordinary([value for value in border_value if value != _NEUTRAL_BORDER[0]], "the borderValue of integers")
    return tuple(np.rint(np.clip(border_value, limits.min, limits.max)).astype(int).tolist())


_OPERATIONS: dict[int, Callable[[_Element, Image, Any], UMat]] = {
    MORPH_ERODE: _Element.erode,
    MORPH_DILATE: _Element.dilate,
    MORPH_OPEN: _Element.open,
    MORPH_CLOSE: _Element.close,
    MORPH_GRADIENT: _Element.gradient,
    MORPH_TOPHAT: _Element.top_hat,
    MORPH_BLACKHAT: _Element.black_hat,
    MORPH_HITMISS: _Element.hit_or_miss,
}


@operation(ERODE)
def erode(
    src: Array,
    kernel: Array | None,
    dst: Array | None = None,
    anchor: Sequence[int] = (-1, -1),
    iterations: int = 1,
    borderType: int = BORDER_CONSTANT,
    borderValue: BorderValue = None,
) -> Array:
    """The smallest value under the non-zero entries of `kernel`. None is a 3x3 square, which is always centred."""
    anchor = _centre(anchor) if is_absent(kernel) else anchor
    return _read_element(kernel, anchor, iterations, borderType, borderValue).erode(read_image(src), dst)


@operation(DILATE)
def dilate(
    src: Array,
    kernel: Array | None,
    dst: Array | None = None,
    anchor: Sequence[int] = (-1, -1),
    iterations: int = 1,
    borderType: int = BORDER_CONSTANT,
    borderValue: BorderValue = None,
) -> Array:
    """The largest value under the non-zero entries of `kernel`. None is a 3x3 square, which is always centred."""
    anchor = _centre(anchor) if is_absent(kernel) else anchor
    return _read_element(kernel, anchor, iterations, borderType, borderValue).dilate(read_image(src), dst)


@operation(MORPHOLOGY_EX)
def morphologyEx(
    src: Array,
    op: int,
    kernel: Array | None,
    dst: Array | None = None,
    anchor: Sequence[int] = (-1, -1),
    iterations: int = 1,
    borderType: int = BORDER_CONSTANT,
    borderValue: BorderValue = None,
) -> Array:
    """Opening, closing and the other combinations of erosion and dilation."""
    combination = one_of(op, "op", _OPERATIONS, "one of MORPH_ERODE to MORPH_HITMISS")
    return combination(_read_element(kernel, anchor, iterations, borderType, borderValue), read_image(src), dst)


def _centre(anchor: Any) -> tuple[int, int]:
    """cv2 checks the anchor of the default square, and then ignores it."""
    read_anchor(anchor, (3, 3))
    return -1, -1


def _read_element(kernel: Any, anchor: Any, iterations: Any, border: Any, border_value: Any) -> _Element:
    if getattr(kernel, "ndim", 0) > 3:  # also an empty one
        raise BadArgument(f"kernel must be a matrix, not of the shape {kernel.shape}")
    if isinstance(kernel, tuple) and not kernel:  # cv2 takes it, but not quite as it takes None
        raise Unsupported("the device takes None for a 3x3 square, not an empty tuple")
    weights = _SQUARE if is_absent(kernel) else read_kernel(kernel)
    return _Element(
        weights,
        read_anchor(anchor, (weights.shape[1], weights.shape[0])),
        whole(iterations, "iterations", 0),
        read_border(border),
        _NEUTRAL_BORDER if border_value is None else scalar(border_value, "borderValue", _NEUTRAL_BORDER),
    )


def _repeated(window: Window, times: int, image: Image) -> Window:
    """The rectangle that does the work of `times` passes. Reaching further than twice the image adds nothing."""
    (width, height), (x, y) = window.size, window.anchor
    left, right = min(x * times, 2 * image.cols), min((width - 1 - x) * times, 2 * image.cols)
    above, below = min(y * times, 2 * image.rows), min((height - 1 - y) * times, 2 * image.rows)
    return Window((left + right + 1, above + below + 1), (left, above), window.border, window.fill)


def _difference(left: Node, right: Node) -> Node:
    work = left.dtype if left.dtype.kind == "f" else S32
    return saturate(cast(left, work) - cast(right, work), left.dtype)


def _in_all(*masks: Node) -> Node:
    return reduce(operator.and_, masks, literal(255, U8))
