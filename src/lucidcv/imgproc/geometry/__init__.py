"""Resizing and warping."""

__all__: list[str] = []
