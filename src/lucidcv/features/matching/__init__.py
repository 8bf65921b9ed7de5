"""Brute-force descriptor matching.

A search has two passes. A screen scores every pair quickly, with a known error bound, and keeps two keys for each
bucket of train rows. Ranking then measures exactly the few rows that the keys cannot rule out.
"""

from .batch_distance import batchDistance
from .dmatch import DMatch
from .factory import DescriptorMatcher, DescriptorMatcher_create
from .matcher import BFMatcher, BFMatcher_create
from .pairs import match_pairs

__all__ = [
    "BFMatcher",
    "BFMatcher_create",
    "DMatch",
    "DescriptorMatcher",
    "DescriptorMatcher_create",
    "batchDistance",
    "match_pairs",
]
