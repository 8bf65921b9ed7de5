"""Checks a value against a type annotation at run time."""

import typing
from collections.abc import Sequence
from types import UnionType


def is_of_type(value, hint):
    kind, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if kind in (UnionType, typing.Union):
        return any(is_of_type(value, part) for part in parts)
    if kind is typing.Any:
        return True
    if not isinstance(value, (float, int) if kind is float else kind):
        return False
    if kind not in (tuple, list, Sequence) or not parts:
        return True
    each = parts if kind is tuple and ... not in parts else parts[:1] * len(value)
    return len(each) == len(value) and all(map(is_of_type, value, each))
