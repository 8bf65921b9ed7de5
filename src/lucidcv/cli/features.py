"""A file's descriptors and points, whether it holds them or is a photograph, and the options that choose them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from .. import constants
from ..errors import BadArgument
from ..types import F32, U8, HostArray
from .console import complain
from .detection import Detector, detect, detect_for_colmap, shrunk_for_colmap
from .files import arrays
from .files.access import BadFile
from .files.exif import Camera, camera_of
from .files.features import Features
from .files.photographs import header_of, read_photograph

# ORB, BRIEF, AKAZE, BRISK and FREAK have 16 to 64 bytes; SIFT stored as bytes has 128.
_WIDEST_BINARY = 64
# How many other files are asked which way round a square array lies.
_WITNESSES = 9


class Norm(StrEnum):
    L1 = "l1"
    L2 = "l2"
    L2SQR = "l2sqr"
    HAMMING = "hamming"
    HAMMING2 = "hamming2"

    @property
    def code(self) -> int:
        return int(getattr(constants, f"NORM_{self.name}"))

    @property
    def counts_bits(self) -> bool:
        return self in (Norm.HAMMING, Norm.HAMMING2)


def _parse_norm(text: str) -> Norm:
    try:
        return Norm(text.lower().removeprefix("cv2.").removeprefix("norm_"))
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not one of {', '.join(Norm)}") from None


def _checked_ratio(ratio: float | None) -> float | None:
    if ratio is not None and not 0 < ratio <= 1:
        raise typer.BadParameter(f"{ratio:g} is not above 0 and at most 1; 0.75 is usual")
    return ratio


NormOption = Annotated[
    Norm | None,
    typer.Option(
        parser=_parse_norm,
        metavar="N",
        help="l1, l2, l2sqr, hamming or hamming2. Default: hamming for ORB and for NumPy files with rows of up to 64 "
        "uint8, else l2.",
    ),
]
RatioOption = Annotated[
    float | None,
    typer.Option(callback=_checked_ratio, metavar="R", help="Keep a match only if nearer than R times the second."),
]
CROSS_CHECK = typer.Option(help="Keep a match only if each is the other's nearest.")
DETECTOR = typer.Option("--features", case_sensitive=False, help="For photographs.")
COUNT = typer.Option("--max-features", min=1, max=10**7, help="For each photograph.")


def is_photograph(path: Path) -> bool:
    return path.suffix.lower() not in arrays.SUFFIXES


@dataclass(frozen=True)
class FeatureReader:
    """Gives the features of files, in a type that `norm` can measure."""

    detector: Detector
    count: int
    norm: Norm | None
    #: Whether points refer to the picture as EXIF turns it, or as it is stored.
    upright: bool = True
    #: Whether features are those that reconstruct best, or those of cv2's detectors with their defaults.
    for_colmap: bool = False
    #: Whether those of cv2's detectors must come from cv2 itself, so that they are the same to the last bit.
    on_host: bool = False
    #: The files that are matched together.
    companions: Sequence[Path] = ()

    def __post_init__(self) -> None:
        if self.detector is Detector.SIFT and self.norm is not None and self.norm.counts_bits:
            raise BadArgument(f"SIFT's descriptors are numbers, and --norm {self.norm} counts bits; use --norm l2")

    def read(self, path: Path) -> Features:
        return self.prepare(path)()

    def prepare(self, path: Path) -> Callable[[], Features]:
        """Decode a photograph, which any thread may do. The function that this gives does the rest."""
        if not is_photograph(path):
            return partial(self._load, path)
        image = read_photograph(path, upright=self.upright)
        size = image.shape[1], image.shape[0]
        if self.for_colmap:
            image = shrunk_for_colmap(image, self.detector)
            find = partial(detect_for_colmap, path, image, self.detector, self.count, size)
        else:
            find = partial(detect, path, image, self.detector, self.count, self.on_host)
        header = header_of(path)
        camera = camera_of(header.exif, size) if header else Camera()

        def finish() -> Features:
            points, descriptors = find()
            return Features(descriptors, self.detector is Detector.ORB, points, size, camera)

        return finish

    def _load(self, path: Path) -> Features:
        parts = arrays.read_arrays(path)
        values, points = _tables(parts)
        if values.ndim != 2:
            raise BadFile(path, f"holds the shape {values.shape}; descriptors are (rows, width), one to a row")
        in_columns = _is_in_columns(values, points)
        if self._companions_are_in_columns if in_columns is None else in_columns:
            values = values.T
        has_points = points.ndim == 2 and len(points) == len(values) and points.shape[1] >= 2
        size = parts.get("image_size", np.empty(0)).ravel()
        has_size = len(size) == 2 and ((size >= 1) & (size < 2**31)).all()
        return Features(
            _matchable(path, values, self.norm),
            values.dtype == U8 and values.shape[1] <= _WIDEST_BINARY and path.suffix.lower() != ".bvecs",
            points[:, :2].astype(F32) if has_points and (abs(points[:, :2]) < 2**31).all() else None,
            (int(size[0]), int(size[1])) if has_size else None,
        )

    @cached_property
    def _companions_are_in_columns(self) -> bool:
        votes = list(islice(_layouts(self.companions), _WITNESSES))
        return 2 * sum(votes) > len(votes)


def _layouts(paths: Sequence[Path]) -> Iterator[bool]:
    """For each descriptor file that shows it, whether it is in columns."""
    for path in paths:
        with suppress(BadFile):
            if not is_photograph(path) and os.path.isfile(path):
                values, points = _tables(arrays.read_arrays(path))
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


def _tables(parts: dict[str, HostArray]) -> tuple[HostArray, HostArray]:
    return _rows(parts["descriptors"]), _rows(parts.get("keypoints", np.empty(0)))


def _rows(array: HostArray) -> HostArray:
    """Two axes, if the others only wrap them."""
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
