"""Every use of PyOpenCL's private names. Each saves time or noise, and has a public way for a release without it."""

from __future__ import annotations

import importlib
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache, partial, reduce
from typing import Any

from ..errors import BuildError
from .driver import cl, status_of

#: Takes a tuple in which the indices of parameters alternate with their arguments.
Setter = Callable[[tuple[Any, ...]], None]

_building = threading.Lock()  # some compilers are not thread-safe
_creating = threading.Lock()  # PyOpenCL writes and registers a Python stub for each new kernel


def _private(path: str) -> Any:
    return reduce(lambda owner, name: getattr(owner, name, None), path.split("."), cl)


def _write(queue: Any, buffer: Any, array: Any, offset: int, after: Any = None, blocks: bool = True) -> Any:
    return cl.enqueue_copy(queue, buffer, array, dst_offset=offset, wait_for=after, is_blocking=blocks)


def _read(queue: Any, buffer: Any, array: Any, offset: int, after: Any = None, blocks: bool = True) -> Any:
    return cl.enqueue_copy(queue, array, buffer, src_offset=offset, wait_for=after, is_blocking=blocks)


enqueue_write: Callable[..., Any] = _private("_cl._enqueue_write_buffer") or _write
enqueue_read: Callable[..., Any] = _private("_cl._enqueue_read_buffer") or _read


def builds_in_parallel(device: Any) -> bool:
    """Whether the compiler is known to work in several threads at once. PoCL's takes them in turn."""
    return bool(device.type & cl.device_type.CPU) and "Intel" in device.platform.name


def built_program(context: Any, device: Any, code: str | bytes, options: str) -> Any:
    """A program from OpenCL C or from a binary. A `BuildError` has the driver's status as its message."""
    arguments = (context, code) if isinstance(code, str) else (context, [device], [code])
    program = None
    try:
        with nullcontext() if builds_in_parallel(device) else _building:
            if not _private("_cl._Program._build"):
                return cl.Program(*arguments).build(options, [device])
            # The public class consults a disk cache of its own, and turns any log into a warning.
            program = cl._cl._Program(*arguments)
            program._build(options.encode(), [device])
            return program
    except cl.Error as failure:
        problem = BuildError(f"CL_{status_of(failure)}")
        problem.log = str(failure)
        if program is not None:
            with suppress(cl.Error):
                problem.log = program.get_build_info(device, cl.program_build_info.LOG).strip()
        raise problem from None


def new_kernel(program: Any, name: str) -> Any:
    with _creating:
        _keep_invokers_in_memory()
        return cl.Kernel(program, name)


def setters(kernel: Any) -> tuple[Setter, Setter]:
    """What sets several memory objects in one call, and what sets several values from their bytes."""
    if _private("_cl.Kernel._set_arg_multi") and _private("_cl.Kernel._set_arg_buf_multi"):
        return kernel._set_arg_multi, kernel._set_arg_buf_multi
    return partial(_set_each, kernel), partial(_set_each, kernel)


def _set_each(kernel: Any, arguments: tuple[Any, ...]) -> None:
    for index, argument in zip(arguments[::2], arguments[1::2], strict=True):
        kernel.set_arg(index, argument)


class _InvokerCache(dict[Any, Any]):
    store_if_not_present = dict.setdefault


@cache
def _keep_invokers_in_memory() -> None:
    """Spare kernel creation PyOpenCL's database of Python stubs, which raises if damaged or read-only.

    It would also ask every driver about an NVIDIA extension, which Oclgrind reports as a fault.
    """
    setting = _private("_PYOPENCL_NO_CACHE")
    if setting is None:
        return
    cl._PYOPENCL_NO_CACHE = True
    try:
        invoker: Any = importlib.import_module("pyopencl.invoker")
    except ImportError:
        return
    finally:
        cl._PYOPENCL_NO_CACHE = setting
    invoker.invoker_cache = _InvokerCache()
    if check := getattr(invoker, "_check_arg_size", None):
        invoker._check_arg_size = lambda *args: check(*args[:-1], [d for d in args[-1] if "cl_nv_" in d.extensions])
