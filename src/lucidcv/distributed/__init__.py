"""Matching on a Dask cluster, with the results of one machine. It needs the `dask` extra."""

from .pairs import match_pairs
from .search import knn_match
from .verification import verify_pairs

__all__ = ["knn_match", "match_pairs", "verify_pairs"]
