"""Connected regions of a mask, and the distances within them."""

from .components import (
    connectedComponents,
    connectedComponentsWithAlgorithm,
    connectedComponentsWithStats,
    connectedComponentsWithStatsWithAlgorithm,
)
from .distance import distanceTransform

__all__ = [
    "connectedComponents",
    "connectedComponentsWithAlgorithm",
    "connectedComponentsWithStats",
    "connectedComponentsWithStatsWithAlgorithm",
    "distanceTransform",
]
