"""Long lines on a CPU, where a few of them would leave most lanes and cores idle.

Each is folded into a matrix, whose many columns are short lines (the four-step FFT). The columns are transformed and
written as rows; the new columns are multiplied by twiddles and transformed. A real line is read as a complex one of
half its length, and its spectrum is untangled afterwards.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import isqrt

from ...integers import ceil_div
from ...runtime import current_device
from ...umat import empty
from .lines import LONGEST_LINE, Extent, Strands, transform_lines, untangle_lines
from .recipes import CPU_LANES, Kind

# Lines are folded from this length on if they would not fill the lanes, and from the second anyway, to fit the cache.
_LONG, _VERY_LONG = 4096, 65536
# A bundle of such lines always has room for all lanes, which the twiddles count on.
_WIDEST = 32768
# Signals share their launches while they fit the cache together.
_ELEMENTS_AT_ONCE = 1 << 17


def transform_any_lines(
    src: Strands,
    dst: Strands,
    extent: Extent,
    kind: Kind,
    *,
    inverse: bool = False,
    scale: float = 1,
    centred: bool = False,
) -> None:
    """`transform_lines`, folding the lines where that is quicker."""
    if centred or not _is_worth_folding(src, dst, extent, kind):
        transform_lines(src, dst, extent, kind, inverse=inverse, scale=scale, centred=centred)
        return
    for (source, count), (target, _) in zip(_signals(src, extent, kind), _signals(dst, extent, kind), strict=True):
        if kind is Kind.COMPLEX:
            _transform_folded(source, target, count, extent.length, inverse, scale)
            continue
        points = extent.length // 2
        tangled = Strands(empty((count, points, 2), dst.array.dtype), 0, 2 * points, 0, 1, 2)
        if inverse:
            untangle_lines(source, tangled, count, points, back=True)
            _transform_folded(tangled, target, count, points, inverse, scale)
        else:
            _transform_folded(source, tangled, count, points, inverse, scale)
            untangle_lines(tangled, target, count, points, back=False)


def _is_worth_folding(src: Strands, dst: Strands, extent: Extent, kind: Kind) -> bool:
    shortest = _LONG if extent.lines[0] < CPU_LANES else _VERY_LONG
    if not shortest <= extent.length <= LONGEST_LINE or kind is Kind.COSINE or not current_device().cpu_shaped:
        return False
    channels = 2 if kind is Kind.COMPLEX else 1
    points, is_odd = divmod(extent.length * channels, 2)
    is_dense = src.element == dst.element == channels and extent.given == extent.length
    height, width = _matrix_for(points)
    return is_dense and not is_odd and height >= CPU_LANES and width <= _WIDEST


def _signals(lines: Strands, extent: Extent, kind: Kind) -> Iterator[tuple[Strands, int]]:
    """The signals of dense lines as planes of complex numbers, a few at a time, and how many those are."""
    is_paired = kind is Kind.REAL and extent.lines[1] > 0
    count, step = (sum(extent.lines), lines.part) if is_paired else (extent.lines[0], lines.line)
    at_once = ceil_div(_ELEMENTS_AT_ONCE, extent.length)
    for plane, first in product(range(extent.planes), range(0, count, at_once)):
        start = lines.start + plane * lines.plane + first * step
        yield Strands(lines.array, start, step, 0, 1, 2), min(at_once, count - first)


def _transform_folded(src: Strands, dst: Strands, count: int, points: int, inverse: bool, scale: float) -> None:
    height, width = _matrix_for(points)
    pitch = 2 * CPU_LANES * (ceil_div(height, CPU_LANES) | 1)  # an odd number spreads a column over the cache
    turned = Strands(empty((count, width, pitch), dst.array.dtype), 0, width * pitch, pitch, 1, 2)
    extent = Extent(count, (width, width), height, height)
    transform_lines(_columns(src, 2 * width), turned, extent, Kind.COMPLEX, inverse=inverse)
    source, target = _columns(turned, pitch), _columns(dst, 2 * height)
    extent = Extent(count, (height, height), width, width)
    transform_lines(source, target, extent, Kind.COMPLEX, inverse=inverse, scale=scale, twiddled=True)


def _columns(planes: Strands, pitch: int) -> Strands:
    return planes._replace(line=2, element=pitch)


@lru_cache(1024)
def _matrix_for(points: int) -> tuple[int, int]:
    """The height and the width of the squarest one."""
    height = next(height for height in range(isqrt(points), 0, -1) if points % height == 0)
    return height, points // height
