"""Changes what an array holds, on the device: by copying into it, or by making it view something else."""

from __future__ import annotations

from ..runtime.state import forbid_replay
from .base import AnyUMat, BaseUMat, relaid
from .generated import copy_apart, protected
from .writes import before_writing


def copy_into(target: BaseUMat, source: BaseUMat) -> None:
    """Copy between arrays of one dtype, repeating `source` as NumPy would, whatever their overlap."""
    shape = target.shape
    fitted = source._layout.reshaped(shape) if source.size == target.size else source._layout.broadcast(shape)
    assert fitted is not None, "shapes of one size differ only by axes of one"
    inputs = [relaid(source, fitted)]
    before_writing(target)
    protected(inputs, [], [target])
    copy_apart(target, inputs[0])


def rebind(target: BaseUMat, source: BaseUMat) -> AnyUMat:
    """Make `target` view what `source` views, as cv2 does with a `dst` of the wrong size."""
    forbid_replay()
    before_writing(target)
    target._block, target._layout, target._offset = source._block, source._layout, source._offset
    target._is_part = False
    return target
