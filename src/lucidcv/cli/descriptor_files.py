"""Interprets the arrays of a descriptor file: which way round they lie, and in which type they are matched."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from ..types import F32, U8, HostArray
from .console import complain
from .files import arrays
from .files.access import BadFile
from .files.features import Features
from .match_options import Norm

# ORB, BRIEF, AKAZE, BRISK and FREAK have 16 to 64 bytes; SIFT stored as bytes has 128.
_WIDEST_BINARY = 64
# A square array is taken to lie the same way round as most of this many other files.
_MOST_VOTES = 9


class DescriptorFiles:
    """Reads the files that are matched together, in a type that `norm` can measure."""

    def __init__(self, paths: Sequence[Path], norm: Norm | None) -> None:
        self._paths, self._norm = paths, norm

    def read(self, path: Path) -> Features:
        parts = arrays.read_arrays(path)
        values, points = _descriptors_and_points(parts)
        if values.ndim != 2:
            raise BadFile(path, f"holds the shape {values.shape}; descriptors are (rows, width), one to a row")
        in_columns = _is_in_columns(values, points)
        if self._most_are_in_columns if in_columns is None else in_columns:
            values = values.T
        has_points = points.ndim == 2 and len(points) == len(values) and points.shape[1] >= 2
        size = parts.get("image_size", np.empty(0)).ravel()
        has_size = len(size) == 2 and ((size >= 1) & (size < 2**31)).all()
        return Features(
            _matchable(path, values, self._norm),
            values.dtype == U8 and values.shape[1] <= _WIDEST_BINARY and path.suffix.lower() != ".bvecs",
            points[:, :2].astype(F32) if has_points and (abs(points[:, :2]) < 2**31).all() else None,
            (int(size[0]), int(size[1])) if has_size else None,
        )

    @cached_property
    def _most_are_in_columns(self) -> bool:
        votes = list(islice(_votes_for_columns(self._paths), _MOST_VOTES))
        return 2 * sum(votes) > len(votes)


def _votes_for_columns(paths: Sequence[Path]) -> Iterator[bool]:
    """For each descriptor file that shows it, whether it is in columns."""
    for path in paths:
        with suppress(BadFile):
            if os.path.isfile(path):
                values, points = _descriptors_and_points(arrays.read_arrays(path))
                if points.size and values.ndim == 2 and (in_columns := _is_in_columns(values, points)) is not None:
                    yield in_columns


def _is_in_columns(values: HostArray, points: HostArray) -> bool | None:
    """Whether there is a descriptor to a column, as SuperPoint gives them. None if the file does not show it."""
    if not values.size or points.ndim != 2 or len(points) != values.shape[1]:
        return False
    if len(values) != len(points):
        return True
    with np.errstate(all="ignore"):  # learnt descriptors have the length 1
        columns, rows = (np.allclose(np.linalg.norm(values.astype(F32), axis=axis), 1, atol=0.01) for axis in (0, 1))
    return None if columns == rows else columns


def _descriptors_and_points(parts: dict[str, HostArray]) -> tuple[HostArray, HostArray]:
    return _as_table(parts["descriptors"]), _as_table(parts.get("keypoints", np.empty(0)))


def _as_table(array: HostArray) -> HostArray:
    """The array with two axes, if all its others have the length 1."""
    if not array.size:
        return np.empty((0, 0), array.dtype)
    while array.ndim > 2 and 1 in array.shape:
        array = array.squeeze(array.shape.index(1))
    return array[None] if array.ndim == 1 else array


def _matchable(path: Path, values: HostArray, norm: Norm | None) -> HostArray:
    counts_bits = norm is not None and norm.counts_bits
    if not values.size:
        return values.astype(U8)
    if values.dtype.kind != "f":
        low, high = int(values.min()), int(values.max())
        if (low >= 0 and high <= 255) or (counts_bits and low >= -128 and high <= 127):
            return np.ascontiguousarray(values, U8)
    if counts_bits:
        raise BadFile(path, f"holds {values.dtype} values, and --norm {norm} counts the bits of bytes; use --norm l2")
    with np.errstate(over="ignore", invalid="ignore"):
        floats = np.ascontiguousarray(values, F32)
    if not np.isfinite(floats).all():
        if np.isfinite(values[~np.isfinite(floats)]).any():
            raise BadFile(path, "holds values beyond the range of float32; scale them down")
        complain(
            f"{path}: {np.count_nonzero(~np.isfinite(floats).all(axis=1)):,} rows hold NaN or inf, and match nothing"
        )
    return floats
