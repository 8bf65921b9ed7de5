"""Arrays inside `fuse` that are still expressions."""

from __future__ import annotations

import weakref
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ..expression.nodes import Kind, Node, walk
from ..runtime import Block, Device, current_device
from .array import UMat
from .layout import dense_layout
from .store import FEW_CHANNELS, View, store


class Pending(UMat):
    """A UMat that is computed, and turns into a plain one, when its memory is first touched."""

    __slots__ = ()
    _pending = True

    def __getattr__(self, name: str) -> Any:
        if name != "_block":
            raise AttributeError(name)
        settle([self])
        return self._block

    @property
    def _device(self) -> Device:
        return current_device()


class Trace:
    """The pending arrays of one run of a fused function."""

    def __init__(self) -> None:
        self._arrays: list[weakref.ref[UMat]] = []
        self.written: weakref.WeakSet[Block] = weakref.WeakSet()

    def defer(self, node: Node, shape: tuple[int, ...]) -> UMat:
        array = object.__new__(Pending)
        array._layout, array._node = dense_layout(shape, node.dtype), node
        self._arrays.append(weakref.ref(array))
        return array

    def pending(self) -> list[UMat]:
        """Those that something still refers to."""
        return [array for reference in self._arrays if isinstance(array := reference(), Pending)]

    def settle_readers(self, block: Block) -> None:
        """Compute what reads `block`, which is about to be written."""
        self.written.add(block)
        settle([array for array in self.pending() if block in _blocks_read(array._node)])


def settle(arrays: Sequence[UMat]) -> None:
    """Compute pending arrays, those of one size with one kernel."""
    by_size: dict[Any, list[UMat]] = defaultdict(list)
    # Arrays with many channels share a kernel only with their like, which spares unrolling them.
    for array in arrays:
        by_size[array._node.pixels, max(array._node.channels, FEW_CHANNELS)].append(array)
    for group in by_size.values():
        views = [View(current_device().pool.allocate(array._layout.nbytes), array._layout) for array in group]
        store([array._node for array in group], views)
        for array, view in zip(group, views, strict=True):
            node = array._node  # later expressions that contain it now read the result
            node.kind, node.payload, node.args = Kind.LOAD, view, ()
            array._block, array.__class__ = view.block, UMat
            del array._node


def _blocks_read(root: Node) -> list[Block]:
    return [node.payload.block for node in walk([root]) if node.kind in (Kind.LOAD, Kind.TABLE)]
