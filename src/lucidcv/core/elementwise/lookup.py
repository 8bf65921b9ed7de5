"""Look-up tables."""

from __future__ import annotations

from typing import Any

from ...dispatch import operation
from ...errors import BadArgument
from ...expression.nodes import each_lane
from ...expression.ops import reinterpret
from ...types import S32, S64, unsigned_like
from ...umat import Array, UMat, evaluate, host_array, load, table
from ...umat.indexing import relaid
from . import support


@operation(support.LUT)
def LUT(src: Array, lut: Array, dst: Array | None = None) -> Any:
    """Each element replaced by its entry in `lut`, which has one channel or as many as `src`."""
    index = load(src, "src")
    entries = lut if isinstance(lut, UMat) else host_array(lut, "lut")
    if not isinstance(entries, UMat) and entries.dtype == S64 and (entries == entries.astype(S32)).all():
        entries = entries.astype(S32)  # NumPy's default integers, as cv2 reads them
    channels, length = entries.shape[-1] if entries.ndim >= 3 else 1, 1 << 8 * index.dtype.itemsize
    if channels not in (1, index.channels) or entries.size != length * channels or index.dtype.kind == "f":
        raise BadArgument(
            f"lut must have {length} entries of 1 or {index.channels} channels, not the shape {entries.shape}"
        )
    bits = unsigned_like(entries.dtype)
    pointer = table(relaid(entries, entries._layout.retyped(bits)) if isinstance(entries, UMat) else entries.view(bits))
    place = "{0}" if channels == 1 else f"{{0}} * {channels} + {{C}}"
    found = each_lane(f"{{1}}[{place}]", bits, reinterpret(index, unsigned_like(index.dtype)), pointer)
    return evaluate(reinterpret(found, entries.dtype), dst)
