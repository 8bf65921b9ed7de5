"""Keypoints: arrays first, and cv2's tuple of KeyPoint when it is asked for."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, overload

import numpy as np

from ...dispatch.arguments import real, whole
from ...errors import BadIndex, BadType
from ...types import F32, S32, Cv2KeyPoint, HostArray
from ..cv2_classes import YieldsToCv2
from ..lazy_tuple import LazyTuple, read_only
from ..records import records_from

#: KeyPoint in patch.cl.
RECORD = np.dtype(
    [("pt", F32, 2), ("size", F32), ("angle", F32), ("response", F32), ("octave", S32), ("class_id", S32)]
)
NO_ANGLE = NO_CLASS = -1
_FIELDS = RECORD.names or ()


class KeyPoint(Cv2KeyPoint, metaclass=YieldsToCv2):
    """A point of interest. Where cv2 is installed this makes a cv2.KeyPoint, and `isinstance` accepts one."""

    __module__ = "lucidcv"
    __slots__ = ("angle", "class_id", "octave", "pt", "response", "size")
    pt: tuple[float, float]
    size: float
    angle: float
    response: float
    octave: int
    class_id: int

    def __new__(
        cls,
        x: float = 0,
        y: float = 0,
        size: float = 0,
        angle: float = NO_ANGLE,
        response: float = 0,
        octave: int = 0,
        class_id: int = NO_CLASS,
    ) -> Self:
        keypoint = cls.blank()
        keypoint.pt, keypoint.size = (real(x, "x"), real(y, "y")), real(size, "size")
        keypoint.angle, keypoint.response = real(angle, "angle"), real(response, "response")
        keypoint.octave, keypoint.class_id = whole(octave, "octave"), whole(class_id, "class_id")
        return keypoint

    def __repr__(self) -> str:
        return f"KeyPoint{self._arguments()}"

    def _arguments(self) -> tuple[float, ...]:
        return (*self.pt, self.size, self.angle, self.response, self.octave, self.class_id)

    @overload  # type: ignore[override]
    @staticmethod
    def convert(keypoints: Sequence[Cv2KeyPoint], keypointIndexes: Sequence[int] = ()) -> HostArray: ...
    @overload
    @staticmethod
    def convert(
        points2f: Sequence[Sequence[float]] | HostArray,
        size: float = 1,
        response: float = 1,
        octave: int = 0,
        class_id: int = NO_CLASS,
    ) -> KeyPoints: ...
    @staticmethod
    def convert(*args: Any, **kwargs: Any) -> Any:
        """convert(keypoints[, keypointIndexes]) gives points, and
        convert(points2f[, size[, response[, octave[, class_id]]]]) gives keypoints.
        """
        given_keypoints = "keypoints" in kwargs or (args and _holds_keypoints(args[0]))
        return _to_points(*args, **kwargs) if given_keypoints else _from_points(*args, **kwargs)

    @staticmethod
    def overlap(kp1: Cv2KeyPoint, kp2: Cv2KeyPoint) -> float:
        """The area that the two keypoints' circles share, over the area of their union."""
        small, large = sorted((kp1.size / 2, kp2.size / 2))
        apart = math.dist(kp1.pt, kp2.pt)
        if apart >= small + large:
            return 0.0
        if apart + small <= large:
            return (small / large) ** 2
        shared = _segment(small, large, apart) + _segment(large, small, apart)
        return shared / (math.pi * (small**2 + large**2) - shared)


class KeyPoints(LazyTuple[KeyPoint]):
    """What a detector gives: a tuple of KeyPoint, which also has each field as a read-only NumPy array.

    An array holds what the keypoints held when it was asked for.
    """

    def __init__(self, fields: HostArray | Mapping[str, HostArray]) -> None:
        """From an array of RECORD, or an array for each of its fields."""
        super().__init__()
        self._fields = fields

    @property
    def points(self) -> HostArray:
        """x and y, as n x 2 float32."""
        return self._field("pt")

    @property
    def sizes(self) -> HostArray:
        """Diameters in pixels, as float32."""
        return self._field("size")

    @property
    def angles(self) -> HostArray:
        """Degrees clockwise, as float32; -1 where the detector finds none."""
        return self._field("angle")

    @property
    def responses(self) -> HostArray:
        """Strengths, as float32."""
        return self._field("response")

    @property
    def octaves(self) -> HostArray:
        """Pyramid levels, as int32."""
        return self._field("octave")

    @property
    def class_ids(self) -> HostArray:
        """Labels, as int32; -1 unless they were given."""
        return self._field("class_id")

    def __len__(self) -> int:
        return len(self._fields["size"])

    def __repr__(self) -> str:
        return f"<KeyPoints: {len(self)}>"

    def _for_cv2(self) -> tuple[KeyPoint, ...]:
        return tuple(self)

    def _field(self, name: str) -> HostArray:
        return read_only((records_of(self) if self._pages else self._fields)[name])

    def _objects(self, places: slice) -> tuple[KeyPoint, ...]:
        return KeyPoint.from_records(self._found(places))

    def _found(self, places: slice) -> HostArray:
        """The records at `places` as the detector left them, which may be a view."""
        if isinstance(self._fields, np.ndarray):
            return self._fields[places]
        records = np.empty(len(self._fields["pt"][places]), RECORD)
        for name in _FIELDS:
            records[name] = self._fields[name][places]
        return records


def keypoints_at(points: Any, size: float, responses: Any, octave: int = 0, class_id: int = NO_CLASS) -> KeyPoints:
    """Keypoints of one size, without angles. Arrays of float32 are not copied."""
    given = {"size": size, "angle": NO_ANGLE, "response": responses, "octave": octave, "class_id": class_id}
    fields = {name: _for_each(np.asarray(value, RECORD[name]), len(points)) for name, value in given.items()}
    return KeyPoints({"pt": points, **fields})


def _for_each(values: HostArray, count: int) -> HostArray:
    """As `np.broadcast_to`, which takes as long as a launch."""
    return values if values.ndim else np.ndarray(count, values.dtype, values, strides=(0,))


def no_keypoints() -> KeyPoints:
    return KeyPoints(np.empty(0, RECORD))


def records_of(keypoints: Iterable[Any] | None) -> HostArray:
    """Any sequence of keypoints as an array of RECORD, with the changes that were made to its objects."""
    if isinstance(keypoints, KeyPoints):
        records = keypoints._found(slice(None)).copy()
        for start, made in keypoints._made():
            records[start : start + len(made)] = records_from(made, RECORD)
        return records
    try:
        given = () if keypoints is None else keypoints
        return np.array([(k.pt, k.size, k.angle, k.response, k.octave, k.class_id) for k in given], RECORD)
    except (AttributeError, TypeError, ValueError) as failure:
        raise BadType(f"keypoints must be a sequence of KeyPoint, as `detect` gives: {failure}") from None


def _holds_keypoints(value: Any) -> bool:
    return isinstance(value, KeyPoints) or (isinstance(value, Sequence) and (not value or hasattr(value[0], "pt")))


def _to_points(keypoints: Sequence[KeyPoint], keypointIndexes: Sequence[int] = ()) -> Any:
    points = records_of(keypoints)["pt"]
    if len(keypointIndexes):
        if not 0 <= min(keypointIndexes) <= max(keypointIndexes) < len(points):
            raise BadIndex(f"keypointIndexes must lie within the {len(points)} keypoints")
        points = points[np.asarray(keypointIndexes)]
    return points.copy() if len(points) else ()


def _from_points(points2f: Any, size: float = 1, response: float = 1, octave: int = 0, class_id: int = NO_CLASS) -> Any:
    points = np.array(points2f, F32)
    if points.size and points.shape[-1:] != (2,):
        raise BadType(f"points2f must be pairs of x and y, not of the shape {points.shape}")
    return keypoints_at(points.reshape(-1, 2), size, response, octave, class_id)


def _segment(radius: float, other_radius: float, apart: float) -> float:
    """The area of a circle beyond the chord on which it crosses another."""
    half_angle = math.acos(max(-1, min(1, (radius**2 + apart**2 - other_radius**2) / (2 * radius * apart))))
    return radius**2 * (half_angle - math.sin(2 * half_angle) / 2)
