"""Reads the environment variables that configure the runtime."""

from __future__ import annotations

import os
import re

from ..errors import BadArgument


def flag(name: str, default: bool) -> bool:
    """An environment variable that switches something on or off."""
    text = os.environ.get(name, "").strip().lower()
    if not text:
        return default
    if text in ("1", "true", "on", "yes"):
        return True
    if text in ("0", "false", "off", "no"):
        return False
    raise BadArgument(f"{name} is {text!r}; set it to 1 or 0")


def build_options(options: str) -> str:
    """`options` with those that the user adds to every build."""
    return f"{options} {os.environ.get('OPENCV_OPENCL_BUILD_EXTRA_OPTIONS', '')}".strip()


def size(name: str, default: int) -> int:
    """An environment variable that holds a number, with OpenCV's suffixes KB, MB and GB."""
    text = os.environ.get(name, "").strip()
    if not text:
        return default
    parts = re.fullmatch(r"([0-9]{1,20})\s*(?:([KMG])B?)?", text.upper())
    if parts is None:
        raise BadArgument(f"{name} is {text!r}; set it to a whole number, such as 64 or 512MB")
    return int(parts[1]) << 10 * " KMG".index(parts[2] or " ")
