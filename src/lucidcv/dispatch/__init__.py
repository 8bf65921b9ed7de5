"""Between users and kernels: support records, images in and out, and the way to cv2."""

from .images import Image, read_image, read_mask
from .operation import elementwise_operation, operation
from .support import EXACT, Example, Route, Support, Tolerance

__all__ = [
    "EXACT",
    "Example",
    "Image",
    "Route",
    "Support",
    "Tolerance",
    "elementwise_operation",
    "operation",
    "read_image",
    "read_mask",
]
