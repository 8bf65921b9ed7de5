"""What verification says of a pair."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from ...types import HostArray


class Configuration(IntEnum):
    """What relates two pictures, with COLMAP's names and numbers."""

    UNDEFINED = 0
    CALIBRATED = 2
    UNCALIBRATED = 3
    PLANAR_OR_PANORAMIC = 6
    WATERMARK = 7


@dataclass(eq=False)
class TwoViewGeometry:
    """How two pictures are related. It is false if they are not, and then has no inliers and no matrices."""

    configuration: Configuration
    #: n x 2 int32: for each match, a row of the first picture's points and one of the second's.
    matches: HostArray = field(repr=False)
    #: Whether each match is an inlier.
    mask: HostArray = field(repr=False)
    #: The fundamental matrix, with x2' F x1 = 0. Each matrix is None if it has too few inliers.
    F: HostArray | None = None
    #: The homography from the first picture to the second.
    H: HostArray | None = None
    #: The essential matrix, if both cameras are known.
    E: HostArray | None = None

    Configuration = Configuration

    @property
    def inliers(self) -> HostArray:
        """The rows of `matches` that agree with the geometry."""
        return self.matches[self.mask]

    def __bool__(self) -> bool:
        return self.configuration != Configuration.UNDEFINED


def unrelated(matches: HostArray) -> TwoViewGeometry:
    return TwoViewGeometry(Configuration.UNDEFINED, matches, np.zeros(len(matches), bool))
