"""cvtColor."""

from __future__ import annotations

from collections.abc import Callable

from ...constants import colors
from ...dispatch import elementwise_operation
from ...dispatch.arguments import whole
from ...errors import BadArgument, Unsupported
from ...umat import Array
from . import bayer, pixels, video
from .support import CVT_COLOR

_CONVERSIONS: dict[int, Callable[[Array, Array | None, int], Array]] = {
    getattr(colors, f"COLOR_{name}"): conversion
    for family in (pixels, video, bayer)
    for name, conversion in family.conversions()
}


@elementwise_operation(CVT_COLOR)
def cvtColor(src: Array, code: int, dst: Array | None = None, dstCn: int = 0, hint: int = 0) -> Array:
    """Convert an image from one colour space to another. `hint` allows an approximation, which is never needed."""
    whole(hint, "hint")
    if whole(code, "code") in _CONVERSIONS:
        return _CONVERSIONS[code](src, dst, whole(dstCn, "dstCn"))
    names = [name for name, value in vars(colors).items() if name.startswith("COLOR_") and value == code]
    if code < 0:
        raise BadArgument(f"code must be one of the COLOR_ constants, not {code}")
    raise Unsupported(f"the device lacks the conversion {names[-1] if names else code}")
