"""The photograph that ships with the package, for `lucidcv bench` and `lucidcv check`.

It is the left view of "Motorcycle" from the Middlebury 2014 stereo data set, at a quarter of its size, by Nera Nesic,
Porter Westling, Xi Wang, York Kitajima, Greg Krathwohl and Daniel Scharstein, who permit its use and publication:
https://vision.middlebury.edu/stereo/data/scenes2014/
"""

from __future__ import annotations

from functools import cache
from importlib.resources import files

import numpy as np

from ..dispatch.host import require_cv2
from ..types import HostArray


@cache
def photograph() -> HostArray:
    """741x500, BGR and read-only."""
    cv2 = require_cv2("decoding the photograph and checking results")
    encoded = files(__package__).joinpath("photograph.jpg").read_bytes()
    image: HostArray = cv2.imdecode(np.frombuffer(encoded, np.uint8), cv2.IMREAD_COLOR)
    image.flags.writeable = False
    return image
