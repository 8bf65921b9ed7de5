"""The array: views, transfers, element-wise evaluation, and the frame around every call on arrays."""

from .array import Array, UMat
from .base import empty
from .calls import device_call
from .copying import copy_into
from .elementwise import Table, evaluate, evaluate_together, mask_for, unchanged
from .readback import Readback
from .replay import replayed
from .transfers import as_umat, download, host_array, is_absent, upload

__all__ = [
    "Array",
    "Readback",
    "Table",
    "UMat",
    "as_umat",
    "copy_into",
    "device_call",
    "download",
    "empty",
    "evaluate",
    "evaluate_together",
    "host_array",
    "is_absent",
    "mask_for",
    "replayed",
    "unchanged",
    "upload",
]
