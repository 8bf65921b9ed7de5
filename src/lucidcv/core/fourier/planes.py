"""Transforms of whole images, as passes along their rows and down their columns.

An image of two channels is complex. The spectrum of a real one is packed as in cv2: each row is packed, and then the
first column, and the last one of an even width, which are real, are packed downwards.
"""

from __future__ import annotations

from typing import Any

from ...dispatch import Image
from ...integers import ceil_div
from .lines import Extent, Strands
from .long_lines import transform_any_lines
from .recipes import Kind


def forward(src: Image, dst: Image, *, rows: int | None = None, scale: float = 1, inverse: bool = False) -> None:
    """The spectrum of the first `rows` of `src`, with zeros below and beside them up to the size of `dst`.

    Only a complex image can take the `inverse` transform in this order.
    """
    rows = rows or src.rows
    along_rows(src, dst, rows, scale=scale, inverse=inverse)
    if dst.rows > 1:
        _down_columns(dst, dst, rows, inverse=inverse)


def backward(src: Image, dst: Image, *, rows: int | None = None, scale: float = 1, centred: bool = False) -> None:
    """The first `rows` of the image that has the spectrum `src`. The others are left undefined."""
    if src.rows > 1:
        _down_columns(src, dst, src.rows, inverse=True, centred=centred)
    along_rows(dst if src.rows > 1 else src, dst, rows or src.rows, inverse=True, scale=scale, centred=centred)


def along_rows(
    src: Image, dst: Image, rows: int, *, kind: Kind = Kind.REAL, apart: bool = False, **options: Any
) -> None:
    """Transform the first `rows`. Two real ones share a line, and so their rounding errors, unless kept `apart`."""
    if src.channels == 2:
        kind, lines, line, part = Kind.COMPLEX, (rows, rows), (0, 1), (1, 0)
    elif apart:
        lines, line, part = (rows, 0), (0, 1), (0, 0)
    else:
        lines, line, part = _in_pairs(rows), (0, 2), (0, 1)
    source, target = (Strands.of(image, line=line, part=part, down=False) for image in (src, dst))
    transform_any_lines(source, target, Extent(dst.count, lines, dst.cols, src.cols), kind, **options)


def down_pairs(src: Image, dst: Image, columns: range, given: int, kind: Kind, **options: Any) -> None:
    """Transform these `columns` of elements, with two neighbours to a line, of which `given` rows are not zero."""
    source, target = (Strands.of(one, line=(2, 0), part=(1, 0), down=True, start=columns.start) for one in (src, dst))
    transform_any_lines(source, target, Extent(dst.count, _in_pairs(len(columns)), dst.rows, given), kind, **options)


def _down_columns(src: Image, dst: Image, given: int, **options: Any) -> None:
    if src.channels == 2:
        down_pairs(src, dst, range(2 * dst.cols), given, Kind.COMPLEX, **options)
        return
    real_columns = 2 - dst.cols % 2
    down_pairs(src, dst, range(1, dst.cols + 1 - real_columns), given, Kind.COMPLEX, **options)
    source, target = (Strands.of(image, line=(dst.cols - 1, 0), part=(0, 0), down=True) for image in (src, dst))
    transform_any_lines(source, target, Extent(dst.count, (real_columns, 0), dst.rows, given), Kind.REAL, **options)


def _in_pairs(strands: int) -> tuple[int, int]:
    return ceil_div(strands, 2), strands // 2
