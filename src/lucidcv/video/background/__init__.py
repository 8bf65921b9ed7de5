"""Background subtraction."""

__all__: list[str] = []
