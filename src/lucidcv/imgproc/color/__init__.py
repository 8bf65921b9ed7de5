"""Colour conversions."""

__all__: list[str] = []
