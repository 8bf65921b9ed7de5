"""The array: views, transfers, element-wise evaluation, and the frame around every call on arrays."""

from .array import UMat
from .calls import device_call
from .elementwise import evaluate, evaluate_together, load, load_mask, table
from .readback import Readback
from .replay import replayed
from .storage import Array, as_umat, download, empty, host_array, is_absent, upload

__all__ = [
    "Array",
    "Readback",
    "UMat",
    "as_umat",
    "device_call",
    "download",
    "empty",
    "evaluate",
    "evaluate_together",
    "host_array",
    "is_absent",
    "load",
    "load_mask",
    "replayed",
    "table",
    "upload",
]
