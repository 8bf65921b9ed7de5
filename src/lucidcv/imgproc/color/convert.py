"""cvtColor."""

from __future__ import annotations

import numpy as np

from ... import constants
from ...dispatch import operation
from ...dispatch.arguments import whole
from ...errors import BadArgument, Unsupported
from ...expression.nodes import literal, merge, planes
from ...types import F32
from ...umat import Array, evaluate, load
from . import linear
from .support import CVT_COLOR

# code: formula, source channels, result channels, whether red comes first
_CODES = {
    constants.COLOR_BGR2BGRA: (list, (3, 4), 4, False),
    constants.COLOR_BGRA2BGR: (list, (3, 4), 3, False),
    constants.COLOR_BGR2RGBA: (list, (3, 4), 4, True),
    constants.COLOR_BGRA2RGB: (list, (3, 4), 3, True),
    constants.COLOR_BGR2RGB: (list, (3, 4), 3, True),
    constants.COLOR_BGRA2RGBA: (list, (3, 4), 4, True),
    constants.COLOR_BGR2GRAY: (linear.to_gray, (3, 4), 1, False),
    constants.COLOR_BGRA2GRAY: (linear.to_gray, (3, 4), 1, False),
    constants.COLOR_RGB2GRAY: (linear.to_gray, (3, 4), 1, True),
    constants.COLOR_RGBA2GRAY: (linear.to_gray, (3, 4), 1, True),
    constants.COLOR_GRAY2BGR: (linear.from_gray, (1,), 3, False),
    constants.COLOR_GRAY2BGRA: (linear.from_gray, (1,), 4, False),
}


@operation(CVT_COLOR)
def cvtColor(src: Array, code: int, dst: Array | None = None, dstCn: int = 0, hint: int = 0) -> Array:
    """Convert an image from one colour space to another."""
    if whole(code, "code") not in _CODES or whole(dstCn, "dstCn") > 0 or hint:
        raise Unsupported(f"the device has no conversion with the code {code}")
    formula, counts, channels, red_first = _CODES[code]
    image = load(src, "src")
    if image.channels not in counts:
        raise BadArgument(f"src must have {' or '.join(map(str, counts))} channels, not {image.channels}")
    given = planes(image)
    result = list(formula(given[2::-1] if red_first else given[:3]))  # type: ignore[operator]
    if channels == 4:
        result += given[3:] or [literal(1 if image.dtype == F32 else np.iinfo(image.dtype).max, image.dtype)]
    return evaluate(merge(result), dst)  # type: ignore[no-any-return,unused-ignore]
