"""Brings descriptors to the device: aligned for the kernels, and a block at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div
from ...runtime import Device, Source, launch
from ...types import F32, DType
from ...umat import Array, UMat, as_umat, empty, replayed

_SOURCE = Source(__file__, "rows.cl")

#: Kernels read rows in pieces of this many bytes.
PIECE = 16
_MOST_WORKING_BYTES = {"cpu": 64 << 20}
_MOST_WORKING_BYTES_ELSEWHERE = 1 << 30


class Part(NamedTuple):
    """Train rows, the number of the first in the whole collection, and their mask of queries x rows."""

    rows: Array
    first_row: int = 0
    mask: Array | None = None


def working_bytes(device: Device) -> int:
    """The most that any one of a search's few temporary buffers may take."""
    most = _MOST_WORKING_BYTES.get(device.kind, _MOST_WORKING_BYTES_ELSEWHERE)
    return min(device.max_allocation // 2, device.memory_bytes // 16, most)


def pieces_in(rows: Array) -> int:
    return ceil_div(rows.shape[1] * rows.itemsize, PIECE)


def fits_whole(images: Sequence[Array], device: Device) -> bool:
    """Whether these can stay on the device, and leave a search its room."""
    return sum(image.nbytes for image in images) <= min(device.max_allocation // 2, device.memory_bytes // 8)


def empty_rows(count: int, pieces: int, dtype: DType) -> UMat:
    return empty((count, pieces * PIECE // dtype.itemsize), dtype)


def aligned(rows: UMat) -> UMat:
    """`rows`, or a copy padded with zeros, which change no distance."""
    step, column_step = rows.strides
    if column_step == rows.itemsize and (rows.offset | step | rows.shape[1] * column_step) % PIECE == 0:
        return rows
    copy = empty_rows(len(rows), pieces_in(rows), rows.dtype)
    copy_rows(rows, copy)
    return copy


@replayed
def copy_rows(rows: UMat, target: UMat) -> None:
    """Fill aligned rows from rows of any layout."""
    count, width = rows.shape
    words = pieces_in(rows) * PIECE // 4
    kernel = _SOURCE.kernel("align_rows", FLOATS=rows.dtype == F32)
    launch(kernel, (count * words,), Image(rows), rows.strides[1], count, width, Image(target), words, work=16)


def joined(images: Sequence[Array]) -> UMat:
    """The rows of several images as one array on the device."""
    if len(images) == 1:
        return as_umat(images[0])
    if not any(isinstance(image, UMat) for image in images):
        return as_umat(np.concatenate(images))
    whole, start = empty_rows(sum(map(len, images)), pieces_in(images[0]), images[0].dtype), 0
    for image in images:
        copy_rows(as_umat(image), whole[start : start + len(image)])
        start += len(image)
    return whole


def span_of(array: Array, start: int, stop: int) -> Array:
    """A slice of rows. The usual one, all of them, makes no view."""
    return array if start == 0 and stop >= len(array) else array[start:stop]


def blocks(parts: Sequence[Part], most_rows: int) -> Iterator[Part]:
    """The train rows on the device, at most `most_rows` at a time. Small images without masks share a block."""
    waiting: list[Array] = []
    first_row = count = 0
    for part in parts:
        total = len(part.rows)
        if waiting and (part.mask is not None or count + total > most_rows):
            yield Part(joined(waiting), first_row)
            waiting, count = [], 0
        if part.mask is None and total <= most_rows:
            first_row = first_row if waiting else part.first_row
            waiting.append(part.rows)
            count += total
            continue
        for start in range(0, total, most_rows):
            mask = part.mask if part.mask is None or total <= most_rows else part.mask[:, start : start + most_rows]
            yield Part(as_umat(span_of(part.rows, start, start + most_rows)), part.first_row + start, mask)
    if waiting:
        yield Part(joined(waiting), first_row)
