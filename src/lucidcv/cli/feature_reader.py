"""A file's descriptors and points, whether it holds them or is a photograph."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from ..errors import BadArgument
from .descriptor_files import DescriptorFiles
from .detection import Detector, detect, detect_for_colmap, shrunk_for_colmap
from .files import arrays
from .files.exif import Camera, camera_of
from .files.features import Features
from .files.photographs import header_of, read_photograph
from .match_options import Norm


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
    #: Whether cv2 itself must find the default features, so that they are the same to the last bit.
    on_host: bool = False
    #: The files that are matched together.
    all_files: Sequence[Path] = ()

    def __post_init__(self) -> None:
        if self.detector is Detector.SIFT and self.norm is not None and self.norm.counts_bits:
            raise BadArgument(f"SIFT's descriptors are numbers, and --norm {self.norm} counts bits; use --norm l2")

    def read(self, path: Path) -> Features:
        return self.prepare(path)()

    def prepare(self, path: Path) -> Callable[[], Features]:
        """Decode a photograph, which any thread may do. The function that this gives does the rest."""
        if not is_photograph(path):
            return partial(self._descriptor_files.read, path)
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

    @cached_property
    def _descriptor_files(self) -> DescriptorFiles:
        return DescriptorFiles([path for path in self.all_files if not is_photograph(path)], self.norm)
