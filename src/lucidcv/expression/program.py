"""An expression reduced to what decides its source: no sizes, numbers or arrays."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..types import DType
from .nodes import Kind


class Instruction(NamedTuple):
    kind: Kind
    dtype: DType
    channels: int
    args: tuple[int, ...]
    #: A template and header, a channel's index, or the position among its kind's launch arguments.
    detail: Any

    @property
    def template(self) -> str:
        return str(self.detail[0]) if self.kind is Kind.APPLY else ""


class Program(NamedTuple):
    instructions: tuple[Instruction, ...]
    #: The instruction that each output stores, and the output's channel count.
    stores: tuple[tuple[int, int], ...]

    @property
    def arrays(self) -> list[tuple[DType, int]]:
        """The dtype and channel count of each load, then of each store."""
        loads = [(step.dtype, step.channels) for step in self.instructions if step.kind is Kind.LOAD]
        return loads + [(self.instructions[index].dtype, channels) for index, channels in self.stores]

    @property
    def ignores_channels(self) -> bool:
        """Whether all channels are treated alike, so that they can count as more pixels."""
        counts = {step.channels for step in self.instructions if step.channels} | {cn for _, cn in self.stores}
        return len(counts) == 1 and not any(_tells_channels_apart(step) for step in self.instructions)

    def with_channels(self, count: int) -> Program:
        """The same for another number of channels, if it `ignores_channels`."""
        steps = tuple(step._replace(channels=step.channels and count) for step in self.instructions)
        return Program(steps, tuple((index, count) for index, _ in self.stores))


def _tells_channels_apart(step: Instruction) -> bool:
    if step.kind is Kind.APPLY:
        return "{C}" in step.template
    return step.kind in (Kind.CHANNEL, Kind.MERGE) or (step.kind is Kind.PARAMETER and step.channels > 1)
