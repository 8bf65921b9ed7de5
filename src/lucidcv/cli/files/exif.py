"""What a photograph's EXIF says of the camera that took it."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from typing import Any, NamedTuple

_MAKE, _MODEL, _SERIAL_NUMBER, _LENS_MODEL, _DIGITAL_ZOOM = 271, 272, 42033, 42036, 41988
_FOCAL_LENGTH, _FOCAL_LENGTH_ON_FILM = 37386, 41989
_WIDTH, _HEIGHT, _SENSOR_RESOLUTION, _SENSOR_UNIT = 40962, 40963, 41486, 41488
_INCH = 2
_MILLIMETRES_IN_UNIT = {_INCH: 25.4, 3: 10, 4: 1, 5: 0.001}
_FILM_DIAGONAL = math.hypot(36, 24)
# Rounding changes a scaled picture's proportions by less than this.
_SAME_PROPORTIONS = 0.02
# A focal length outside these multiples of the longer side is a mistake in the tags.
_SHORTEST, _LONGEST = 0.1, 200


class Camera(NamedTuple):
    #: Equal for photographs of one size from one body, lens and zoom. None if the tags do not tell.
    identity: str | None = None
    #: In pixels.
    focal_length: float | None = None


def camera_of(tags: Mapping[int, Any], size: tuple[int, int]) -> Camera:
    """`size` is the picture's, which may have been scaled since the tags were written."""
    taken = _number(tags, _WIDTH), _number(tags, _HEIGHT)
    if all(taken) and abs(max(taken) / min(taken) * min(size) / max(size) - 1) > _SAME_PROPORTIONS:
        return Camera()  # it was cropped, who knows where and by how much
    millimetres, on_film = _number(tags, _FOCAL_LENGTH), _number(tags, _FOCAL_LENGTH_ON_FILM)
    unit = _MILLIMETRES_IN_UNIT.get(int(_number(tags, _SENSOR_UNIT)) or _INCH, math.inf)
    scale = max(size) / max(taken) if all(taken) else 1
    candidates = (
        on_film / _FILM_DIAGONAL * math.hypot(*size),
        millimetres * _number(tags, _SENSOR_RESOLUTION) / unit * scale,
    )
    focal_length = next((pixels for pixels in candidates if _SHORTEST <= pixels / max(size) <= _LONGEST), None)
    names = [str(tags.get(tag, "")).strip("\0 ") for tag in (_MAKE, _MODEL, _SERIAL_NUMBER, _LENS_MODEL)]
    if not (any(names) and (millimetres or on_film)):
        return Camera(None, focal_length)
    return Camera(json.dumps([*names, millimetres, on_film, _number(tags, _DIGITAL_ZOOM) or 1.0, *size]), focal_length)


def _number(tags: Mapping[int, Any], tag: int) -> float:
    """0 stands for unknown, as it does in EXIF."""
    try:
        value = float(tags.get(tag, 0))
    except (TypeError, ValueError, ZeroDivisionError):
        return 0.0
    return value if 0 < value < math.inf else 0.0
