"""What the families of conversions ask of their arguments."""

from __future__ import annotations

from collections.abc import Sequence

from ...errors import BadArgument
from ...types import DType
from ...umat import UMat


def check_source(source: UMat, depths: Sequence[DType], counts: Sequence[int]) -> None:
    dtype, channels = source._layout.pixel_type
    if 0 in source._layout.pixels:
        raise BadArgument(f"src is empty (its shape is {source.shape}); give an image with pixels")
    if channels not in counts:
        raise BadArgument(f"src must have {' or '.join(map(str, counts))} channels for this code, not {channels}")
    if dtype not in depths:
        raise BadArgument(f"src must be {' or '.join(map(str, depths))} for this code, not {dtype}; convert it first")


def colour_channels(wanted: int, usual: int) -> int:
    """The channels of a result in colour, given `dstCn` and the number that the code stands for."""
    if wanted > 0 and wanted not in (3, 4):
        raise BadArgument(f"dstCn must be 3 or 4 for this code, or 0 for its own number, not {wanted}")
    return wanted if wanted > 0 else usual
