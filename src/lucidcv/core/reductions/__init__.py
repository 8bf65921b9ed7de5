"""Functions that reduce an image to a few numbers."""

__all__: list[str] = []
