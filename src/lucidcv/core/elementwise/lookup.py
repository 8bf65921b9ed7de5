"""Look-up tables."""

from __future__ import annotations

from ...dispatch import elementwise_operation
from ...errors import BadArgument
from ...expression.nodes import Node, each_lane
from ...expression.ops import reinterpret
from ...types import unsigned_like
from ...umat import Array, Table, UMat, as_umat, evaluate, host_array
from . import support


@elementwise_operation(support.LUT)
def LUT(src: Array, lut: Array, dst: Array | None = None) -> Array:
    """Each element replaced by its entry in `lut`, which has one channel or as many as `src`."""
    index = as_umat(src, "src")
    own_channels = index._layout.channels
    entries = lut if isinstance(lut, UMat) else host_array(lut, "lut")
    channels, length = entries.shape[-1] if entries.ndim == 3 else 1, 1 << 8 * index.dtype.itemsize
    if channels not in (1, own_channels) or entries.size != length * channels or index.dtype.kind == "f":
        raise BadArgument(
            f"lut must have {length} entries of 1 or {own_channels} channels, not the shape {entries.shape}"
        )
    return evaluate(_looked_up, index, Table(entries), dst=dst, channels=channels)


def _looked_up(index: Node, entries: Node, *, channels: int) -> Node:
    place = "{0}" if channels == 1 else f"{{0}} * {channels} + {{C}}"
    return each_lane(f"{{1}}[{place}]", entries.dtype, reinterpret(index, unsigned_like(index.dtype)), entries)
