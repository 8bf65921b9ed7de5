"""Colour conversions."""

from .convert import cvtColor

__all__ = ["cvtColor"]
