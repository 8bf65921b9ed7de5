"""OpenCV's Transparent API on any OpenCL device: `import lucidcv as cv`."""

# The functions are imported as they are used; dispatch/families.py lists their packages.
# Editors and type checkers read __init__.pyi instead, which stubs/generate.py writes from all these names.

import sys as _sys

from .constants import *
from .dispatch.fusion import fuse as fuse
from .dispatch.help_text import complete_docstrings as _complete_docstrings
from .dispatch.passthrough import SubmoduleFinder as _SubmoduleFinder
from .dispatch.passthrough import module_dir as _module_dir
from .dispatch.passthrough import module_getattr as _module_getattr
from .dispatch.threads import getNumThreads as getNumThreads
from .dispatch.threads import setNumThreads as setNumThreads
from .errors import FallbackWarning as FallbackWarning
from .errors import error as error
from .runtime.call_log import log_calls_if_asked as _log_calls_if_asked
from .umat import UMat as UMat

_complete_docstrings(globals())

# cv2's flat spellings, which would otherwise lead to its own class.
UMat_context, UMat_queue = UMat.context, UMat.queue

#: `__version__` is OpenCV's, for the scripts that check it.
lucidcv_version = "0.1.0"
__getattr__ = _module_getattr("", globals())
__dir__ = _module_dir("", globals())
_sys.meta_path.append(_SubmoduleFinder())
_log_calls_if_asked()
