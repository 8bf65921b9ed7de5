"""What `import cv2` finds under `lucidcv run`, in the script and in every Python process that it starts."""

import importlib
import importlib.util
import os
import sys


def _import_opencv() -> object:
    """The cv2 that this file hides, or None."""
    path, here = sys.path, os.path.dirname(os.path.realpath(__file__))
    sys.path = [entry for entry in path if os.path.realpath(entry) != here]
    try:
        return importlib.import_module("cv2") if importlib.util.find_spec("cv2") else None
    finally:
        sys.path = path


def _take_over() -> None:
    this = sys.modules.pop("cv2")
    opencv = _import_opencv()
    if importlib.util.find_spec("lucidcv"):
        vars(this)["_opencv"] = opencv
        sys.modules["cv2"] = this
        importlib.import_module("lucidcv.dispatch.stand_in").stand_in(this, opencv)
    elif opencv is None:  # the script may start a Python of another environment, which keeps what it has
        raise ModuleNotFoundError("No module named 'cv2'", name="cv2")


if __name__ == "cv2":
    _take_over()
