"""What a call allocates and launches, noted while it runs."""

from __future__ import annotations

import weakref
from collections.abc import Sequence
from typing import Any

from .memory import Block
from .step import Step


class Recording:
    """The allocations and launches of a call, kept so that the same call can skip its planning."""

    def __init__(self, name: str = "", *, is_rehearsal: bool = False) -> None:
        self.name = name
        self.usable = True
        #: Launches are noted but not made, as the call has already run.
        self.is_rehearsal = is_rehearsal
        #: The call changes nothing besides arrays, so that it may run once more as a rehearsal.
        self.is_repeatable = True
        #: The download that gave the call its result, if any.
        self.readback: Any = None
        #: Each allocated buffer with its capacity, once, however often the pool handed it out.
        self.buffers: dict[int, tuple[Any, int]] = {}
        self.blocks: list[weakref.ref[Block]] = []
        #: Each step, with the argument index of each memory object, and its block or its key in `buffers`.
        self.steps: list[tuple[Step, list[tuple[int, Block | int]]]] = []

    def abandon(self) -> None:
        """Note that the call did something besides allocating and launching."""
        if self.is_rehearsal:
            raise RuntimeError("a rehearsal may only allocate and launch")
        self.usable = False
        self.buffers.clear()
        self.steps.clear()

    def allocated(self, block: Block) -> None:
        if self.usable:
            self.buffers[id(block.buffer)] = (block.buffer, block.capacity)
            self.blocks.append(weakref.ref(block))

    def launched(self, step: Step, blocks: Sequence[tuple[int, Block]]) -> None:
        if self.usable:
            self.steps.append((step, [(index, self.identify(block)) for index, block in blocks]))

    def identify(self, block: Block) -> Block | int:
        return id(block.buffer) if id(block.buffer) in self.buffers else block
