"""Builds programs, and caches them by source, options, device and driver."""

from __future__ import annotations

import hashlib
import json
import re
import threading
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from time import perf_counter
from typing import Any
from weakref import WeakValueDictionary

from ..errors import BuildError
from . import disk_cache, settings
from .build_notice import compiling
from .device import Device
from .driver import cl
from .shortcuts import built_program, new_kernel
from .state import thread

#: With this option, drivers describe each kernel's parameters.
ARGUMENT_INFO = "-cl-kernel-arg-info"
_MOST_IN_MEMORY = 2048


@dataclass(eq=False)
class Program:
    """A built program."""

    device: Device
    handle: Any
    #: For each kernel, its parameters' address space, type and name; empty where the driver did not say.
    signatures: dict[str, list[list[str]]]

    def binary(self) -> bytes:
        devices = self.handle.get_info(cl.program_info.DEVICES)
        return bytes(self.handle.get_info(cl.program_info.BINARIES)[devices.index(self.device.handle)])


_programs: dict[tuple[Device, str, str], Program] = {}
#: A lock for each program that is being built, so that none is built twice and the others need not wait.
_turns: WeakValueDictionary[tuple[Device, str, str], Any] = WeakValueDictionary()
_lock = threading.RLock()


def build(device: Device, text: str, options: str) -> Program:
    """The program for OpenCL C `text`, from memory, from disk or from the compiler."""
    context = device.queue.context
    options = settings.build_options(options)
    key, start = (device, text, options), perf_counter()
    with _lock:
        turn = _turns.setdefault(key, threading.RLock())
    with turn:
        program = _programs.get(key)
        if program is None:
            program = _from_disk_or_compiler(device, context, text, options)
            with _lock:
                if len(_programs) >= _MOST_IN_MEMORY:
                    del _programs[next(iter(_programs))]
                _programs[key] = program
    if (recorder := thread.profile) is not None:
        recorder.prepared(perf_counter() - start)
    return program


def _from_disk_or_compiler(device: Device, context: Any, text: str, options: str) -> Program:
    key = hashlib.sha256(repr((device.identity, device.instruction_set, options, text)).encode()).hexdigest()
    # An included file can change behind an unchanged source.
    cacheable = not re.search(r"^\s*#\s*include\b", text, re.MULTILINE)
    if cacheable and (program := _from_disk(device, key, options)):
        return program
    is_kept = cacheable and disk_cache.writable()
    with compiling(device.name, is_kept):
        program = _compile(device, context, text, options)
        if is_kept:
            _to_disk(program, key)
    return program


def from_binary(device: Device, binary: bytes, options: str, signatures: dict[str, list[list[str]]]) -> Program:
    """A program from what `Program.binary` gave on the same device and driver."""
    try:
        handle = built_program(device.queue.context, device.handle, binary, options)
    except BuildError as failure:
        raise BuildError(f"{device} rejected the binary ({failure}); build from source") from failure
    return Program(device, handle, signatures)


def _from_disk(device: Device, key: str, options: str) -> Program | None:
    payload = disk_cache.load(key)
    if payload is None:
        return None
    signatures, _, binary = payload.partition(b"\n")
    with suppress(BuildError):
        return from_binary(device, binary, options, json.loads(signatures))
    return None


def _to_disk(program: Program, key: str) -> None:
    with suppress(cl.Error):  # a driver need not hand out binaries
        if binary := program.binary():
            disk_cache.store(key, json.dumps(program.signatures).encode() + b"\n" + binary)


def _compile(device: Device, context: Any, text: str, options: str) -> Program:
    try:
        with recorder.build(device.name) if (recorder := thread.profile) else nullcontext():
            handle = built_program(context, device.handle, text, options)
    except BuildError as failure:
        problem = BuildError(f"a program did not build on {device} ({failure}):\n{failure.log}")
        problem.log = failure.log
        raise problem from None
    return Program(device, handle, _signatures(handle) if ARGUMENT_INFO in options else {})


def _signatures(handle: Any) -> dict[str, list[list[str]]]:
    signatures = {}
    info, spaces = cl.kernel_arg_info, cl.kernel_arg_address_qualifier
    with suppress(cl.Error):
        for name in filter(None, handle.get_info(cl.program_info.KERNEL_NAMES).split(";")):
            kernel = new_kernel(handle, name)
            signatures[name] = [
                [
                    spaces.to_string(kernel.get_arg_info(index, info.ADDRESS_QUALIFIER)).lower(),
                    kernel.get_arg_info(index, info.TYPE_NAME),
                    kernel.get_arg_info(index, info.NAME),
                ]
                for index in range(kernel.num_args)
            ]
    return signatures
