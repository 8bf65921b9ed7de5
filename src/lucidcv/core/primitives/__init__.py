"""The prefix sum, the compaction and the sort that the families share. Their .cl files serve inside kernels too."""

from .compaction import empty_bitmap, row_starts
from .group import launch_groups
from .prefix_sum import prefix_sums
from .sort import Lists, sort_integers, sorted_records

__all__ = ["Lists", "empty_bitmap", "launch_groups", "prefix_sums", "row_starts", "sort_integers", "sorted_records"]
