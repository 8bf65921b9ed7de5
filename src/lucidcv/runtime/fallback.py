"""Says so whenever work leaves the device."""

from __future__ import annotations

import sys
import warnings
from pathlib import Path

from ..errors import FallbackWarning, error
from . import settings
from .driver import forked
from .selection import host_requested

_PACKAGE = str(Path(__file__).parent.parent)
_warned: set[tuple[str, str]] = set()


def is_strict() -> bool:
    """Whether the user forbade running on the host."""
    return settings.flag("LUCIDCV_STRICT", False)


def refuse_if_strict(reason: str) -> None:
    """Raise where the user forbade running on the host."""
    if is_strict():
        raise error(f"{reason} (LUCIDCV_STRICT forbids running on the host instead)")


def warn_once(function: str, reason: str) -> None:
    """Warn, once for each function and reason, unless the user asked for the host."""
    if forked() and function != "UMat":  # a data loader's workers would each warn of every function, in every epoch
        return
    if (function, reason) not in _warned and not host_requested():
        warnings.warn(f"{function} runs on the host: {reason}", FallbackWarning, stacklevel=_first_outside_frame())
        _warned.add((function, reason))


def announce_host_arrays(reason: str) -> None:
    refuse_if_strict(reason)
    warn_once("UMat", reason)


def _first_outside_frame() -> int:
    level, frame = 1, sys._getframe(1)
    while frame.f_back is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        level, frame = level + 1, frame.f_back
    return level
