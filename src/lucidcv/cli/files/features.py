"""What any kind of file gives to match."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...types import HostArray
from .exif import Camera


@dataclass(frozen=True)
class Features:
    #: uint8 or float32, one to a row.
    descriptors: HostArray
    #: Whether the descriptors look like strings of bits.
    is_binary: bool
    #: x and y for each descriptor, in cv2's pixel coordinates, where known.
    points: HostArray | None = None
    #: The picture's width and height, where known.
    size: tuple[int, int] | None = None
    camera: Camera = field(default_factory=Camera)
