"""Random numbers."""

from .distributions import randn, randu
from .generator import setRNGSeed

__all__ = ["randn", "randu", "setRNGSeed"]
