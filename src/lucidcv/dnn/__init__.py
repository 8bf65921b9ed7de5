"""Network input. The rest of `cv2.dnn` passes through to cv2."""

from ..dispatch.help_text import complete_docstrings as _complete_docstrings
from ..dispatch.passthrough import module_dir as _module_dir
from ..dispatch.passthrough import module_getattr as _module_getattr
from .blobs import blobFromImage, blobFromImages, blobFromImagesWithParams, blobFromImageWithParams
from .params import DNN_PMODE_CROP_CENTER, DNN_PMODE_LETTERBOX, DNN_PMODE_NULL, Image2BlobParams

__all__ = [
    "DNN_PMODE_CROP_CENTER",
    "DNN_PMODE_LETTERBOX",
    "DNN_PMODE_NULL",
    "Image2BlobParams",
    "blobFromImage",
    "blobFromImageWithParams",
    "blobFromImages",
    "blobFromImagesWithParams",
]

_complete_docstrings(globals(), "dnn.")
__getattr__ = _module_getattr("dnn", globals())
__dir__ = _module_dir("dnn", globals())
