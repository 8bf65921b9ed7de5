"""OpenCV's Transparent API on any OpenCL device: `import lucidcv as cv`."""

# Editors and type checkers read __init__.pyi instead, which stubs/generate.py writes from the names below.

import sys as _sys

from . import dnn as dnn
from . import ocl as ocl
from .constants import *
from .core.elementwise import *
from .core.fourier import *
from .core.matrices import *
from .core.random import *
from .core.reductions import *
from .core.thresholding import *
from .dispatch.fusion import fuse as fuse
from .dispatch.help_text import complete_docstrings as _complete_docstrings
from .dispatch.passthrough import SubmoduleFinder as _SubmoduleFinder
from .dispatch.passthrough import module_dir as _module_dir
from .dispatch.passthrough import module_getattr as _module_getattr
from .dispatch.profiling import profile as profile
from .dispatch.threads import getNumThreads as getNumThreads
from .dispatch.threads import setNumThreads as setNumThreads
from .errors import FallbackWarning as FallbackWarning
from .errors import error as error
from .features.detection import *
from .features.matching import *
from .features.verification import *
from .imgproc.color import *
from .imgproc.filters import *
from .imgproc.geometry import *
from .imgproc.lines import *
from .imgproc.regions import *
from .imgproc.registration import *
from .imgproc.statistics import *
from .photo import *
from .stereo import *
from .umat import UMat as UMat
from .video import *
from .video.background import *
from .video.flow import *

_complete_docstrings(globals())
_complete_docstrings(vars(dnn), "dnn.")

# cv2's flat spellings, which would otherwise lead to its own classes.
ocl_Device, dnn_Image2BlobParams = ocl.Device, dnn.Image2BlobParams
UMat_context, UMat_queue = UMat.context, UMat.queue

#: `__version__` is OpenCV's, for the scripts that check it.
lucidcv_version = "0.1.0"
__getattr__ = _module_getattr("", globals())
__dir__ = _module_dir("", globals())
_sys.meta_path.append(_SubmoduleFinder())
