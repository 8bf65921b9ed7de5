"""Tracking between frames."""

__all__: list[str] = []
