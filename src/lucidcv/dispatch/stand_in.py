"""Makes the module `cv2` answer with lucidcv's names, in a process under `lucidcv run`."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import Any

from .host import member_at


def stand_in(module: ModuleType, opencv: ModuleType | None) -> None:
    """Fill in `module`, which is `sys.modules["cv2"]`. `opencv` is the real one, if it is installed."""
    lucidcv = sys.modules["lucidcv"]

    def getattr_from_lucidcv(name: str) -> Any:
        is_private = name.startswith("_") and name not in ("__all__", "__version__")
        vars(module)[name] = value = getattr(opencv if is_private else lucidcv, name)
        return value

    vars(module).update(__getattr__=getattr_from_lucidcv, __dir__=lucidcv.__dir__, __path__=[])
    if opencv is not None:  # scripts find OpenCV's data files through these
        vars(module).update({name: getattr(opencv, name, None) for name in ("__doc__", "__file__", "__path__")})
    for name in {"cv2.dnn", "cv2.ocl", *(name for name in list(sys.modules) if name.startswith("cv2."))}:
        submodule = member_at(lucidcv, name.partition(".")[2])
        if isinstance(submodule, ModuleType):
            sys.modules[name] = submodule
