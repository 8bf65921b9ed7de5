"""Brute-force descriptor matching."""

__all__: list[str] = []
