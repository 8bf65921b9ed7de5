"""Between users and kernels: support records, images in and out, and the way to cv2."""

from .images import Image, Output, read_image, read_mask
from .operation import operation
from .support import EXACT, Example, Support, Tolerance

__all__ = ["EXACT", "Example", "Image", "Output", "Support", "Tolerance", "operation", "read_image", "read_mask"]
