"""Tensors: arrays that cv2 reads as elements along more than two axes, such as a network's blob.

cv2 sees no channels and no batch in them. So a call runs on them as one tall image, and its results get the axes back.
Where cv2 refuses such a call, everything here raises BadArgument.
"""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from ..errors import BadArgument
from ..umat import UMat
from ..umat.base import overlap, relaid
from ..umat.copying import rebind
from .arguments import whole
from .images import BATCH_AXES
from .support import Tensors

#: A call's arguments in their order: by name, or by position where overloads hide the name.
Named = dict[str | int, Any]
Shape = tuple[int, ...]

_ARRAYS = (np.ndarray, UMat)
_SEQUENCES = (tuple, list)
_BROADCAST_PARAMETERS = ("src", "src1", "src2", "mask")
_SCALAR_COLUMN = (4, 1)


def is_tensor(value: Any) -> bool:
    """A UMat is one only if it has more axes than a batch."""
    if isinstance(value, UMat):
        return value.ndim > BATCH_AXES
    return isinstance(value, np.ndarray) and len(_elements(value)) > 2


def run_on_tensors(kind: Tensors, run: Callable[[Named], Any], call: Named) -> Any:
    """What cv2 makes of a call with tensors. `run` takes the same call on images."""
    inputs = [
        array
        for place, (name, value) in enumerate(call.items())
        for array in (value if type(value) in _SEQUENCES else (value,))
        if (name != "dst" or not place) and isinstance(array, _ARRAYS)  # a function may have only `dst`
    ]
    tensors = list(filter(is_tensor, inputs if kind is Tensors.BROADCAST else inputs[:1]))
    if not tensors or any(isinstance(array, UMat) and array.ndim == BATCH_AXES for array in inputs):
        raise BadArgument("this is a call on images or batches")
    if kind is Tensors.ALONG_AN_AXIS:
        return _along_an_axis(run, call, tensors[0])
    shape = _elements(tensors[0])
    if kind is Tensors.BROADCAST:
        shape, call = _broadcast(tensors[0], call)
    sides = prod(shape[:-1]), shape[-1]
    if kind is not Tensors.BROADCAST and any(_elements(array) == sides for array in inputs):
        raise BadArgument(f"an image does not go with the shape {shape}, although their sizes agree")
    images = _Images(shape, *sides)
    result = run({name: images.of(value, name) for name, value in call.items()})
    return result if kind is Tensors.SUMMARISED else images.restored(result)


class _Images:
    """Turns the tensors of one shape into images of `rows` x `cols`, and back."""

    def __init__(self, shape: Shape, rows: int, cols: int) -> None:
        self._shape, self._sides = shape, (rows, cols)
        self._made: list[tuple[Any, Any]] = []

    def of(self, value: Any, name: str | int) -> Any:
        if type(value) in _SEQUENCES:
            return type(value)(self.of(part, name) for part in value)
        if isinstance(value, _ARRAYS) and self._shape in (value.shape, _elements(value)):
            for image, given in self._made:
                if given is value:  # so that a call in place is seen as one
                    return image
            image = _plain(value).reshape(*self._sides, *value.shape[len(self._shape) :])
            self._made.append((image, value))
            return image
        if name == "dst" and isinstance(value, _ARRAYS):  # it does not fit, even if it has an image's size
            self._made.append((UMat() if isinstance(value, UMat) else None, value))
            return self._made[-1][0]
        if is_tensor(value):
            raise BadArgument(f"{name} has the shape {value.shape}, but another array {self._shape}")
        return value

    def restored(self, result: Any) -> Any:
        """A result as a tensor: the caller's own array, if the function wrote into that."""
        if type(result) is tuple:
            return tuple(map(self.restored, result))
        if not isinstance(result, _ARRAYS):
            return result
        tensor: Any = result.reshape(*self._shape, *result.shape[2:])
        given: Any = next((given for image, given in self._made if image is result), result)
        if (given.shape, given.dtype.name) != (tensor.shape, tensor.dtype.name):
            return rebind(given, tensor) if isinstance(given, UMat) else tensor
        if not (overlap if isinstance(given, UMat) else np.may_share_memory)(given, tensor):
            given[...] = tensor  # it has gaps, so `reshape` gave a copy
        return given


def _broadcast(tensor: Any, call: Named) -> tuple[Shape, Named]:
    """The result's shape, and the call with each operand at that. Others are left for the function to read."""
    shape, operands = _elements(tensor), {}
    for name in _BROADCAST_PARAMETERS:
        value = call.get(name)
        if not isinstance(value, _ARRAYS) or value.ndim < 2:  # a flat one goes with an image's rows just as well
            continue
        try:
            shape, operands[name] = np.broadcast_shapes(shape, _elements(value)), value
        except ValueError:
            if value.shape != _SCALAR_COLUMN:
                raise BadArgument(f"{name} has the shape {value.shape}, but another array {shape}") from None
    return shape, call | {name: _spread(value, shape) for name, value in operands.items() if _elements(value) != shape}


def _spread(array: Any, shape: Shape) -> Any:
    """`array` repeated along the axes that it lacks, as an image."""
    channels = array.shape[len(_elements(array)) :]
    full = (*shape, *channels)
    spread = relaid(array, array._layout.broadcast(full)) if isinstance(array, UMat) else np.broadcast_to(array, full)
    return spread.reshape(prod(shape[:-1]), shape[-1], *channels)


def _along_an_axis(run: Callable[[Named], Any], call: Named, src: Any) -> Any:
    """`dim` names any axis of a tensor. That one becomes the rows, and all the others the columns."""
    shape = _elements(src)
    if not isinstance(call.get("dim"), int | np.integer):
        raise BadArgument("the axis is not given by `dim`")
    axis = whole(call["dim"], "dim", -len(shape), len(shape) - 1) % len(shape)
    reduced = (*shape[:axis], 1, *shape[axis + 1 :])
    moved = _plain(src).transpose(axis, *(other for other in range(src.ndim) if other != axis))
    image = moved.reshape(shape[axis], prod(reduced), *src.shape[len(shape) :])
    results = _Images(reduced, 1, prod(reduced))
    call = {name: results.of(value, name) if name == "dst" else value for name, value in call.items()}
    return results.restored(run(call | {"src": image, "dim": 0}))


def _plain(array: Any) -> Any:
    """Without the marks of a cv2.Mat."""
    return array if isinstance(array, UMat) else np.asarray(array)


def _elements(array: Any) -> Shape:
    """The shape without an axis of channels. Only three axes have one, unless a cv2.Mat says otherwise."""
    has_channels = getattr(array, "wrap_channels", None)
    shape: Shape = array.shape
    return shape[:-1] if (array.ndim == 3 if has_channels is None else has_channels) else shape
