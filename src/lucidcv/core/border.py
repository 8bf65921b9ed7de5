"""Reads the border modes that border.cl applies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..constants.flags import (
    BORDER_CONSTANT,
    BORDER_ISOLATED,
    BORDER_REFLECT,
    BORDER_REFLECT_101,
    BORDER_REPLICATE,
    BORDER_TRANSPARENT,
    BORDER_WRAP,
)
from ..dispatch.arguments import whole
from ..errors import BadArgument

FILTER_BORDERS = (BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_REFLECT_101)
PADDING_BORDERS = (*FILTER_BORDERS, BORDER_WRAP)
WARP_BORDERS = (*PADDING_BORDERS, BORDER_TRANSPARENT)

_NAMES = {
    BORDER_CONSTANT: "BORDER_CONSTANT",
    BORDER_REPLICATE: "BORDER_REPLICATE",
    BORDER_REFLECT: "BORDER_REFLECT",
    BORDER_WRAP: "BORDER_WRAP",
    BORDER_REFLECT_101: "BORDER_REFLECT_101",
    BORDER_TRANSPARENT: "BORDER_TRANSPARENT",
}


def read_border(value: Any, allowed: Sequence[int] = PADDING_BORDERS, name: str = "borderType") -> int:
    """One of the `allowed` modes. BORDER_ISOLATED is dropped, as nothing ever reads outside a view."""
    mode = whole(value, name) & ~BORDER_ISOLATED
    if mode not in allowed:
        raise BadArgument(f"{name} must be one of {', '.join(_NAMES[choice] for choice in allowed)}, not {value}")
    return mode
