"""Connected regions of a mask, and the distances within them."""

__all__: list[str] = []
