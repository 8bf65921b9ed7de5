"""What a function works out once and keeps: plans, and the tables that its kernels read."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from ..errors import OutOfMemory
from ..types import HostArray
from .device import Device
from .driver import cl, status_of
from .memory import Block
from .pool import PADDING
from .selection import current_device
from .state import overriding

Function = TypeVar("Function", bound=Callable[..., Any])

_KEPT_PLANS = 1024
_KEPT_TABLES = 256


def planned(planner: Function) -> Function:
    """Run `planner` once for each set of arguments: a device, and then types and modes, but never sizes or numbers.

    It chooses kernels and makes tables, and usually returns a closure that works out the sizes and launches.
    """
    kept = lru_cache(_KEPT_PLANS, typed=True)(lambda *args, **kwargs: _made(planner, args, kwargs))
    return cast(Function, wraps(planner)(kept))


def _made(planner: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """What a plan uploads stays with it, and so is no part of the call that is being recorded."""
    with overriding(recording=None):
        return planner(*args, **kwargs)


def constant(table: HostArray | bytes) -> Block:
    """A small table that kernels only read, uploaded once for each device and content."""
    return _constant(current_device(), table if isinstance(table, bytes) else table.tobytes())


def read_only(device: Device, content: bytes) -> Block:
    """A new block that is filled as it is made, which waits for no queued work. A replay finds it where it is."""
    padded = content + bytes(-len(content) % PADDING if content else PADDING)
    flags, status = cl.mem_flags.READ_ONLY | cl.mem_flags.COPY_HOST_PTR, ""
    for is_retry in (False, True):
        if is_retry:
            device.pool.empty()
            device.queue.finish()
        try:
            return Block(device, cl.Buffer(device.queue.context, flags, hostbuf=padded), len(padded))
        except cl.Error as failure:
            status = status_of(failure)
    raise OutOfMemory(device.pool.shortage(f"a table of {len(padded):,} bytes (CL_{status})"))


_constant = lru_cache(_KEPT_TABLES)(read_only)
