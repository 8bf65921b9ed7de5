"""A device: its limits, and the queue, pool and programs that belong to it."""

from __future__ import annotations

import os
import threading
from contextlib import nullcontext
from functools import cached_property
from typing import Any

from ..errors import BadArgument
from ..tuning import Tuning
from . import cores, probes, settings
from .driver import cl, enter_driver
from .pool import Pool
from .queue import Queue

_VENDOR_IDS = {0x1002: "amd", 0x8086: "intel", 0x10DE: "nvidia", 0x13B5: "arm"}
# A launch should take about this long on a slow GPU: far below any display's watchdog.
_LAUNCH_SECONDS = 0.05
_OPERATIONS_PER_UNIT_CYCLE = 16
_opened: list[Device] = []


def opened_devices() -> list[Device]:
    """Each device that has been used."""
    return list(_opened)


class Device:
    """One OpenCL device. Its context and queue are made on first use."""

    def __init__(self, handle: Any, platform_name: str) -> None:
        self.handle = handle
        self.platform_name = platform_name
        self.name: str = handle.name.strip()
        self.identity = (platform_name, self.name, handle.version, handle.driver_version)
        #: What else a binary depends on. A virtual machine gives CPUs of different generations one name, and Intel's
        #: runtime can be told to compile for an older one. It loads such a binary, but then aborts at the first image.
        self.instruction_set = handle.native_vector_width_char, os.environ.get("CL_CONFIG_CPU_TARGET_ARCH")
        self.kind = _kind(handle.type)
        self.vendor = _VENDOR_IDS.get(handle.vendor_id, "")
        self.extensions = frozenset(handle.extensions.split())
        self.has_fp64 = "cl_khr_fp64" in self.extensions
        self.exact_division = bool(handle.single_fp_config & cl.device_fp_config.CORRECTLY_ROUNDED_DIVIDE_SQRT)
        self.shares_host_memory = self.kind == "cpu" or _unified(handle)
        self.compute_units: int = handle.max_compute_units
        # Some mobile drivers report a clock of 0 or 5 MHz.
        self.megahertz: int = max(handle.max_clock_frequency, 500)
        self.local_bytes: int = handle.local_mem_size
        self.memory_bytes: int = handle.global_mem_size
        self.max_allocation: int = handle.max_mem_alloc_size
        self.max_parameter_bytes: int = handle.max_parameter_size
        self.max_group_sides = tuple(handle.max_work_item_sizes)
        cap = settings.size("OPENCV_OPENCL_DEVICE_MAX_WORK_GROUP_SIZE", 0)
        self.max_group: int = min(handle.max_work_group_size, cap or handle.max_work_group_size)
        self._shape = _wanted_shape()
        #: About how many simple operations one launch may hold.
        self.work_per_launch = int(
            self.compute_units * self.megahertz * 1e6 * _OPERATIONS_PER_UNIT_CYCLE * _LAUNCH_SECONDS
        )
        self.pool = Pool(repr(self), self.memory_bytes, self.max_allocation, is_host_memory=self.shares_host_memory)
        #: The largest work-group that each kernel is still believed to accept.
        self.learned_groups: dict[Any, int] = {}
        self._queue: Queue | None = None
        self._opening = threading.Lock()

    def __repr__(self) -> str:
        return f"{self.name} ({self.kind.upper()}, {self.platform_name})"

    @cached_property
    def cpu_shaped(self) -> bool:
        """Whether to use the kernels shaped for a CPU (row strips, wide vectors, no barriers) or those for a GPU."""
        if (self._shape or self.kind) != "cpu":
            return False
        works = probes.has_wide_vectors(self.queue, self.handle, self.identity)
        if self._shape and not works:
            raise BadArgument(f"{self} lacks the wide vectors of the kernels for a CPU; unset LUCIDCV_KERNEL_SHAPE")
        return works

    @cached_property
    def nvidia_generation(self) -> int:
        """The major compute capability whose instructions a kernel may use as inline PTX; 0 if it may use none."""
        return 0 if self.cpu_shaped else probes.nvidia_generation(self.queue, self.handle, self.identity)

    @cached_property
    def works_in_place(self) -> bool:
        """Whether kernels can use the host's arrays where they lie."""
        return probes.works_in_place(self.queue, self.handle, self.identity)

    @cached_property
    def tuning(self) -> Tuning:
        return Tuning(self.cpu_shaped, self.local_bytes)

    @property
    def opened(self) -> bool:
        return self._queue is not None

    @property
    def queue(self) -> Queue:
        """The device's one in-order queue."""
        enter_driver()
        return self._queue or self.open()

    def open(self, adopted: Any = None) -> Queue:
        """Make the context and queue, or adopt a PyOpenCL queue of the user's."""
        with self._opening:
            if self._queue is None:
                with cores.noting_threads() if self.kind == "cpu" else nullcontext():
                    queue = Queue(self.handle, repr(self), self.pool, adopted)
                if self.kind == "cpu":
                    cores.govern(self.platform_name, self.compute_units, queue)
                self._queue = queue
                _opened.append(self)
            return self._queue


def _kind(bits: int) -> str:
    if bits & cl.device_type.GPU:
        return "gpu"
    return "cpu" if bits & cl.device_type.CPU else "accelerator"


def _wanted_shape() -> str:
    shape = os.environ.get("LUCIDCV_KERNEL_SHAPE", "")
    if shape not in ("cpu", "gpu", ""):
        raise BadArgument(f"LUCIDCV_KERNEL_SHAPE is {shape!r}; set it to cpu or gpu")
    return shape


def _unified(handle: Any) -> bool:
    try:
        return bool(handle.host_unified_memory)
    except cl.Error:  # the query is deprecated since OpenCL 2.0
        return False
