"""Histograms, integrals, moments, template matching and accumulators."""

__all__: list[str] = []
