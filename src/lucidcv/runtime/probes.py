"""Finds out what a driver does beyond OpenCL's promises, by running the small kernels of probes.cl.

The answers are kept with the compiled programs, so a later start only reads them.
"""

from __future__ import annotations

import hashlib
import mmap
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import BuildError
from ..types import HostArray
from . import disk_cache, settings
from .driver import cl
from .queue import Queue
from .shortcuts import built_program, new_kernel

_SOURCE = Path(__file__).with_name("probes.cl")
# Only a driver that compiles to PTX has this. Mesa and Microsoft's layer on Direct3D drive the same cards without it.
_NVIDIA_EXTENSION = "cl_nv_device_attribute_query"
# The compute capabilities at which our kernels take up further instructions.
_NVIDIA_STEPS = (8, 1)

#: Takes the queue, a probe's kernel and its data, and says whether the probe passed.
Trial = Callable[[Queue, Any, HostArray], bool]


def has_wide_vectors(queue: Queue, device: Any, identity: tuple[str, ...]) -> bool:
    """Whether Clang's vectors of 32 and 64 work, on which the kernels for a CPU are built."""
    has_fma = bool(device.single_fp_config & cl.device_fp_config.FMA)
    keeps_llvm = identity[0] == "Oclgrind" or _NVIDIA_EXTENSION in device.extensions.split()
    options = f"-D WIDE_VECTORS -D HAS_FMA={has_fma:d}{' -D KEEPS_LLVM' * keeps_llvm}"
    return bool(_highest_level(queue, device, identity, options, [1], _answers_yes))


def nvidia_generation(queue: Queue, device: Any, identity: tuple[str, ...]) -> int:
    """The major compute capability whose inline PTX works; 0 if none does."""
    if _NVIDIA_EXTENSION not in device.extensions.split():
        return 0
    own = int(device.compute_capability_major_nv)
    levels = [own, *(step for step in _NVIDIA_STEPS if step < own)]
    return _highest_level(queue, device, identity, "-D PTX", levels, _answers_yes)


def works_in_place(queue: Queue, device: Any, identity: tuple[str, ...]) -> bool:
    """Whether kernels use the very memory under a USE_HOST_PTR buffer. A driver may keep a copy instead."""
    return bool(_highest_level(queue, device, identity, "-D IN_PLACE", [1], _sees_host_and_is_seen))


def _highest_level(
    queue: Queue, device: Any, identity: tuple[str, ...], options: str, levels: Sequence[int], trial: Trial
) -> int:
    """The first of `levels` that passes, or 0."""
    text, options = _SOURCE.read_text(encoding="utf-8"), settings.build_options(f"-w {options}")
    key = hashlib.sha256(repr((identity, options, levels, text)).encode()).hexdigest()
    if (known := disk_cache.load(key)) is not None:
        return int(known)
    # If even level 0 fails, the driver is in trouble, and its answer is not worth keeping.
    for level in (*levels, 0):
        with suppress(BuildError, cl.Error):
            kernel = new_kernel(built_program(queue.context, device, text, f"{options} -D LEVEL={level}"), "probe")
            if (trial if level else _answers_yes)(queue, kernel, _numbered_page()):
                if disk_cache.writable():
                    disk_cache.store(key, b"%d" % level)
                return level
    return 0


def _numbered_page() -> HostArray:
    data = np.frombuffer(mmap.mmap(-1, mmap.PAGESIZE, access=mmap.ACCESS_COPY), np.uint32)
    data[:] = np.arange(len(data))
    return data


def _answers_yes(queue: Queue, kernel: Any, data: HostArray) -> bool:
    buffer = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR, hostbuf=data)
    _run(queue, kernel, buffer)
    cl.enqueue_copy(queue.handle, data, buffer)
    return bool(data[0])


def _sees_host_and_is_seen(queue: Queue, kernel: Any, data: HostArray) -> bool:
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.USE_HOST_PTR
    buffer = cl.Buffer(queue.context, flags, hostbuf=data)
    _run(queue, kernel, buffer)
    data[1] = 0
    _run(queue, kernel, buffer)
    return bool(data[0])


def _run(queue: Queue, kernel: Any, buffer: Any) -> None:
    kernel.set_arg(0, buffer)
    cl.enqueue_nd_range_kernel(queue.handle, kernel, (1,), (1,)).wait()
