"""Makes objects from the rows of a structured array, whose fields are the objects' attributes, and back."""

from __future__ import annotations

import ctypes
import sys
from functools import cache
from itertools import repeat, starmap
from operator import attrgetter
from typing import Any

import numpy as np

from ..types import DType, HostArray

_HEADER = object.__basicsize__


def objects_of(kind: Any, records: HostArray) -> tuple[Any, ...]:
    """A new `kind` for each record."""
    if len(records) and _is_the_record(kind, records.dtype):
        return _copied(kind, records)
    return _assigned(kind, records)


def records_from(objects: tuple[Any, ...], record: DType) -> HostArray:
    """The records of objects that `objects_of` made, as they are now."""
    kind: Any = type(objects[0]) if objects else object
    if _is_the_record(kind, record):
        memory, offsets = _in_memory(objects, record.itemsize)
        records: HostArray = memory[offsets].view(record)
        return records
    return np.array([*map(attrgetter(*record.names or ()), objects)], record)


def _assigned(kind: Any, records: HostArray) -> tuple[Any, ...]:
    is_cv2s = kind.__module__ == "cv2"
    objects = tuple(kind() if is_cv2s else object.__new__(kind) for _ in records)
    for name in records.dtype.names or ():
        values = records[name].tolist()
        for made, value in zip(objects, map(tuple, values) if records[name].ndim > 1 else values, strict=True):
            setattr(made, name, value)
    return objects


def _copied(kind: Any, records: HostArray) -> tuple[Any, ...]:
    """cv2's setters would take far longer than the search that found the values, so copy them all at once."""
    # `map` would make a tuple of arguments for each call, and a tuple grows more slowly than a list.
    objects = (*starmap(kind.__new__, repeat((kind,), len(records))),)
    memory, offsets = _in_memory(objects, records.itemsize)
    memory[offsets] = records.view(memory.dtype)
    return objects


def _in_memory(objects: tuple[Any, ...], size: int) -> tuple[HostArray, HostArray]:
    """An array with an item of `size` bytes at every address, and the index in it of each object's fields."""
    addresses = _addresses(objects)
    first = addresses.min()
    offsets = (addresses - first).view(np.intp)
    span = int(offsets.max()) + 1
    memory: Any = (ctypes.c_char * (span + size - 1)).from_address(int(first) + _HEADER)
    return np.ndarray((span,), f"V{size}", memory, strides=(1,)), offsets


def _addresses(objects: tuple[Any, ...]) -> HostArray:
    """Each one's `id`. A tuple ends in just those, and calling `id` takes longer than making the object."""
    size = len(objects) * tuple.__itemsize__
    return np.frombuffer(ctypes.string_at(id(objects) + tuple.__basicsize__, size), np.uintp)


@cache
def _is_the_record(kind: Any, record: DType) -> bool:
    """Whether an object of cv2's is Python's header and then exactly this record, as setting each field shows."""
    # In 32 bits, objects can lie further apart than an array can span.
    if kind.__module__ != "cv2" or sys.implementation.name != "cpython" or sys.maxsize < 2**32:
        return False
    if not 0 <= kind.__basicsize__ - _HEADER - record.itemsize < 8:
        return False
    sample = np.zeros(1, record)
    for number, name in enumerate(record.names or (), 1):
        sample[name] = 10 * number + np.arange(sample[name].size)
    (probe,) = _assigned(kind, sample)
    if _addresses((probe,)).tolist() != [id(probe)]:
        return False
    return ctypes.string_at(id(probe) + _HEADER, record.itemsize) == sample.tobytes()
