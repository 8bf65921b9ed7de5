"""Everything that touches Dask: the connection, data and tasks that outlive a worker, and each worker's device."""

from __future__ import annotations

import importlib
import importlib.util
import os
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from .. import ocl
from ..errors import BadArgument, BadType, error
from ..runtime import Device, current_device
from ..runtime.discovery import survey
from ..runtime.selection import choose, host_requested

_CONNECT_SECONDS = 10
_TASKS_PER_WORKER = 3
# How long a result is waited for between two looks at the workers.
_POLL_SECONDS = 2
_INSTALL = "install it with the `dask` extra on every machine of the cluster"
_CLOSED = "the connection to the Dask scheduler is closed; see that the scheduler runs, and connect again"


def _dask() -> Any:
    try:
        return importlib.import_module("distributed")
    except ImportError:
        raise error(
            'for a cluster, install Dask with `pip install "dask[array,distributed]"` (the `dask` extra)'
        ) from None


@contextmanager
def connect(scheduler: Any) -> Iterator[Any]:
    """A client for the scheduler at an address. A client of the user's is passed on, and stays open."""
    dask = _dask()
    if isinstance(scheduler, dask.Client):
        yield scheduler
        return
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise BadType(f"the cluster is a distributed.Client or an address such as tcp://host:8786, not {scheduler!r}")
    try:
        client = dask.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as failure:
        raise BadArgument(f"no Dask scheduler answers at {scheduler} ({failure}); check the address") from failure
    try:
        yield client
    finally:
        client.close()


class Workers:
    """Runs functions on a cluster. Whatever a worker takes with it when it dies, the scheduler makes again."""

    def __init__(self, client: Any, on_waiting: Callable[[str], None] = warnings.warn) -> None:
        self._client, self._on_waiting = client, on_waiting
        self._checked: set[str] = set()
        self._is_waiting = False
        #: How many workers there were at the last look, or 1.
        self.count = 1
        self._addresses()

    def store(self, value: Any) -> Any:
        """A future of `value`. As a task's result it can be made again, which scattered data cannot."""
        while not self._checked:  # the first worker is checked before a task can end it
            time.sleep(_POLL_SECONDS / 10)
            self._addresses()
        return self._submit(_identity, value)

    def run(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """A future of a call on some worker's own device. Futures among the arguments arrive as their values."""
        return self._submit(_on_own_device, self._addresses(), function, *args, **kwargs)

    def _result(self, future: Any) -> Any:
        with _explaining():
            while True:
                try:
                    return future.result(_POLL_SECONDS)
                except TimeoutError:
                    if future.done():  # it has just come, or the error is the task's own
                        return future.result()
                self._addresses()

    def in_order(self, futures: Iterable[Any]) -> Iterator[Any]:
        """The results, with only enough of `futures` drawn ahead to keep every worker busy."""
        ahead: deque[Any] = deque()
        for future in futures:
            ahead.append(future)
            if len(ahead) > _TASKS_PER_WORKER * self.count:
                yield self._result(ahead.popleft())
        while ahead:
            yield self._result(ahead.popleft())

    def _addresses(self) -> list[str]:
        if self._client.status != "running":
            raise error(_CLOSED)
        try:
            addresses = list(self._client.nthreads())
        except (OSError, RuntimeError) as failure:
            raise error(_CLOSED) from failure
        self.count = max(len(addresses), 1)
        if not addresses and not self._is_waiting:
            cause = "the last worker is lost, and its log says why; " if self._checked else ""
            start = f"dask worker {self._client.scheduler.address}"
            self._on_waiting(f"{cause}waiting for a worker; start one with `{start}`")
        self._is_waiting = not addresses
        self._check_installed(set(addresses) - self._checked)
        return addresses

    def _check_installed(self, addresses: set[str]) -> None:
        """A worker without lucidcv cannot even read a task, and Dask would leave that task waiting."""
        if not addresses:
            return
        with _explaining():  # a worker that is lost meanwhile is left out
            found = self._client.run(importlib.util.find_spec, "lucidcv", workers=sorted(addresses), on_error="ignore")
        if lacking := [address for address, module in found.items() if module is None]:
            raise error(f"lucidcv is not installed for the worker at {', '.join(lacking)}; {_INSTALL}")
        self._checked |= addresses

    def _submit(self, *args: Any, **kwargs: Any) -> Any:
        with _explaining(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(*args, pure=False, **kwargs)


@contextmanager
def _explaining() -> Iterator[None]:
    dask = _dask()
    try:
        yield
    except dask.KilledWorker as failure:
        raise error(
            "one task killed several workers in turn; their logs say whether they lack memory, or this lucidcv"
        ) from failure
    except (CancelledError, dask.comm.CommClosedError, dask.client.ClosedClientError) as failure:
        raise error(_CLOSED) from failure
    except RuntimeError as failure:
        if "deserialization of the task graph" not in str(failure):
            raise
        raise error(f"the scheduler cannot read our tasks, as it lacks this lucidcv; {_INSTALL}") from failure


def _identity(value: Any) -> Any:
    return value


def _on_own_device(addresses: list[str], function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    # A worker that was told its device keeps it.
    if host_requested() or os.environ.get("OPENCV_OPENCL_DEVICE") or current_device() is not choose("", "").device:
        return function(*args, **kwargs)
    with ocl.device(device_of(_dask().get_worker().address, addresses, current_device(), survey().devices)):
        return function(*args, **kwargs)


def device_of(worker: str, workers: Iterable[str], best: Device, devices: Iterable[Device]) -> Device:
    """The workers of one machine take turns among its devices of the same kind and driver as the best."""
    alike = [device for device in devices if (device.kind, device.platform_name) == (best.kind, best.platform_name)]
    machine = worker.rpartition(":")[0]
    turn = sum(other < worker for other in workers if other.rpartition(":")[0] == machine)
    return alike[(alike.index(best) + turn) % len(alike)]
