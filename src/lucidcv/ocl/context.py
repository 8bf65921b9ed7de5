"""Handles to a device's one context and one queue."""

from __future__ import annotations

from time import perf_counter_ns
from typing import TYPE_CHECKING, Any, Self

from .. import runtime
from ..dispatch.naming import named
from ..errors import BadArgument, BadIndex, BadType
from ..runtime import current_device
from ..runtime.foreign import adopt_queue
from ..runtime.selection import choose, set_default
from ..runtime.state import overriding
from .devices import Device, choose_device, public_device
from .program import Program, ProgramSource

if TYPE_CHECKING:
    from ..runtime import pyopencl_types


class _Handle:
    """Equal to every other handle of its class on the same device."""

    def __init__(self, device: Device | str | None = None) -> None:
        origin = f"ocl.{type(self).__name__}"
        self._device: runtime.Device = current_device() if device is None else choose_device(device, origin).device

    @classmethod
    def getDefault(cls) -> Self:
        """That of the current device."""
        return cls()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and other._device is self._device

    def __hash__(self) -> int:
        return hash(self._device)

    def __repr__(self) -> str:
        return f"<ocl.{type(self).__name__} of {self._device}>"

    def ptr(self) -> int:
        """The address of the OpenCL object."""
        return int(self.to_pyopencl().int_ptr)

    def to_pyopencl(self) -> Any:
        raise NotImplementedError


class Context(_Handle):
    """The context of a device, by default the current one."""

    @staticmethod
    def fromDevice(device: Device) -> Context:
        return Context(device)

    def ndevices(self) -> int:
        return 1

    @named
    def device(self, idx: int = 0) -> Device:
        if idx != 0:
            raise BadIndex(f"a context has one device, so idx must be 0, not {idx!r}")
        return public_device(self._device)

    def getProg(self, prog: ProgramSource | str, buildopt: str = "") -> Program:
        """A program built for this context's device."""
        with overriding(device=self._device):
            return Program(prog, buildopt)

    def to_pyopencl(self) -> pyopencl_types.Context:
        """The `pyopencl.Context`."""
        return self._device.queue.context


class Queue(_Handle):
    """The in-order queue of a device, by default the current one. Every function and kernel runs on it."""

    @named
    def finish(self) -> None:
        """Wait until all queued work is done."""
        self._device.queue.finish_with_lanes()

    def to_pyopencl(self) -> pyopencl_types.CommandQueue:
        """The `pyopencl.CommandQueue`."""
        return self._device.queue.handle


class Timer:
    """Times queued work by the host's clock. Starting and stopping both wait for the queue."""

    @named
    def __init__(self, q: Queue | None = None) -> None:
        if not isinstance(q, Queue | None):
            raise BadType(f"q must be an ocl.Queue, not {type(q).__name__}")
        self._queue = q or Queue()
        self._started: int | None = None
        self._total = 0

    def start(self) -> None:
        self._queue.finish()
        self._started = perf_counter_ns()

    @named
    def stop(self) -> None:
        if self._started is None:
            raise BadArgument("the timer is not running; call start() first")
        self._queue.finish()
        self._total += perf_counter_ns() - self._started
        self._started = None

    def durationNS(self) -> int:
        """The nanoseconds between each start and its stop, summed."""
        return self._total


@named
def attachContext(queue: Any) -> None:
    """Work in the context of a `pyopencl.CommandQueue`, on that queue. Call it before the device's first use."""
    set_default(choose(adopt_queue(queue), "ocl.attachContext"))
