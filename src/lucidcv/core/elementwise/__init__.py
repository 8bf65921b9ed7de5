"""Functions that treat each pixel on its own."""

__all__: list[str] = []
