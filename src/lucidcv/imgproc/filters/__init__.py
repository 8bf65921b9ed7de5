"""Functions of each pixel's neighbourhood."""

__all__: list[str] = []
