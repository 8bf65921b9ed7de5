"""Builds kernels on idle cores before they are launched, which shortens the first run of a function that has many."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache

from .compiler import compile_kernel
from .cores import allowed_cores
from .device import Device
from .selection import current_device, host_requested
from .shortcuts import builds_in_parallel
from .source import Kernel
from .state import overriding, thread


def build_ahead(*kernels: Kernel) -> None:
    """Start on kernels that the caller will launch after others. Name the last first, so that the two meet midway.

    This is only a hint: a launch builds what is missing, and reports what does not build. A `tiled` kernel is named
    with `alone`.
    """
    if thread.profile is None and not host_requested():  # a profile charges each build to its call
        _start(current_device(), kernels)


def alone(kernel: Kernel) -> Kernel:
    """The variant of a `tiled` kernel for work-groups of one, which is how a CPU runs those that cooperate."""
    return kernel.specialised(GROUP_X=1, GROUP_Y=1)


@lru_cache(maxsize=256)
def _start(device: Device, kernels: tuple[Kernel, ...]) -> None:
    if device.cpu_shaped and builds_in_parallel(device.handle) and (idle_cores := allowed_cores() - 1):
        with suppress(RuntimeError):  # Python starts no thread once it is exiting
            for kernel in kernels:
                _builders(idle_cores).submit(_build, device, kernel)


@cache
def _builders(count: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count, "lucidcv-build")


def _build(device: Device, kernel: Kernel) -> None:
    with overriding(profile=None):
        compile_kernel(device, kernel, False)
