"""A file's descriptors and points, whether it holds them or is a photograph, and the options that choose them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from .. import constants
from ..dispatch.host import require_cv2
from ..errors import BadArgument
from ..features.detection import ORB_create
from ..types import F32, U8, HostArray
from .console import complain
from .files import arrays
from .files.access import BadFile
from .files.features import Features
from .files.photographs import read_photograph

# ORB, BRIEF, AKAZE, BRISK and FREAK have 16 to 64 bytes; SIFT stored as bytes has 128.
_WIDEST_BINARY = 64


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


class Detector(StrEnum):
    ORB = "orb"
    SIFT = "sift"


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
CrossCheckOption = Annotated[bool, typer.Option(help="Keep a match only if each is the other's nearest.")]
DetectorOption = Annotated[
    Detector, typer.Option("--features", case_sensitive=False, help="For photographs. SIFT runs in cv2, on the host.")
]
CountOption = Annotated[int, typer.Option("--max-features", min=1, max=10**7, help="For each photograph.")]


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

    def __post_init__(self) -> None:
        if self.detector is Detector.SIFT and self.norm is not None and self.norm.counts_bits:
            raise BadArgument(f"SIFT's descriptors are numbers, and --norm {self.norm} counts bits; use --norm l2")

    def read(self, path: Path) -> Features:
        return self._detect(path) if is_photograph(path) else self._load(path)

    def _detect(self, path: Path) -> Features:
        image, is_orb = read_photograph(path, upright=self.upright), self.detector is Detector.ORB
        points, descriptors = _orb(image, self.count) if is_orb else _sift(path, image, self.count)
        # SIFT's floats are whole numbers below 256.
        descriptors = np.empty((0, 0), U8) if descriptors is None else descriptors.astype(U8, copy=False)
        return Features(descriptors, is_orb, points, (image.shape[1], image.shape[0]))

    def _load(self, path: Path) -> Features:
        parts = arrays.read_arrays(path)
        values, points = _rows(parts["descriptors"]), _rows(parts.get("keypoints", np.empty(0)))
        if values.ndim != 2:
            raise BadFile(path, f"holds the shape {values.shape}; descriptors are (rows, width), one to a row")
        if values.size and len(values) != len(points) == values.shape[1]:  # one to a column, as SuperPoint gives them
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


def _orb(image: HostArray, count: int) -> tuple[HostArray, Any]:
    keypoints, descriptors = ORB_create(count).detectAndCompute(image, None)
    return keypoints.points, descriptors


def _sift(path: Path, image: HostArray, count: int) -> tuple[HostArray, Any]:
    cv2 = require_cv2("SIFT")
    try:
        keypoints, descriptors = cv2.SIFT_create(count).detectAndCompute(image, None)
    except cv2.error as failure:
        raise BadFile(path, f"OpenCV's SIFT fails on it ({failure.err}); use --features orb") from failure
    return np.array([keypoint.pt for keypoint in keypoints], F32).reshape(-1, 2), descriptors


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
