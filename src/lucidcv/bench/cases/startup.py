"""A new process up to its first result, with warm caches, against the same in bare PyOpenCL."""

from __future__ import annotations

import os
import subprocess
import sys
from functools import cache, partial
from tempfile import TemporaryDirectory

from ...runtime import current_device
from ...runtime.device_query import query_for
from ...runtime.discovery import survey
from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import OURS, Library

BARE = "PyOpenCL"

_OUR_SCRIPT = """
import numpy as np, lucidcv as cv
image = cv.UMat(np.ones((64, 64), np.uint8))
print(cv.add(image, image).get().sum())
"""
_BARE_SCRIPT = """
import sys, numpy as np, pyopencl as cl
platform = next(found for found in cl.get_platforms() if found.name.strip() == sys.argv[1])
context = cl.Context([next(found for found in platform.get_devices() if found.name.strip() == sys.argv[2])])
queue, image = cl.CommandQueue(context), np.ones((64, 64), np.uint8)
buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR, hostbuf=image)
source = "__kernel void add(__global uchar *a) { int i = get_global_id(0); a[i] = add_sat(a[i], a[i]); }"
cl.Program(context, source).build().add(queue, (image.size,), None, buffer)
cl.enqueue_copy(queue, image, buffer)
print(image.sum())
"""


@cache
def _bytecode_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="lucidcv-")


def _process(script: str, _library: Library, _layout: Layout) -> Entry:
    device = current_device()
    command = [sys.executable, "-c", script, device.platform_name, device.name]
    environment = {**os.environ, "OPENCV_OPENCL_DEVICE": query_for(device, survey().devices), "LUCIDCV_STRICT": "1"}
    # pip compiles what it installs. Where Python may not write bytecode, a clone would be compiled at every start.
    if environment.pop("PYTHONDONTWRITEBYTECODE", None):
        environment["PYTHONPYCACHEPREFIX"] = _bytecode_folder().name
    return Entry(
        partial(subprocess.run, command, env=environment, capture_output=True, text=True, check=False),
        lambda ended: "" if ended.stdout.strip() == str(2 * 64 * 64) else f"printed {ended.stdout + ended.stderr!r}",
    )


CASES = (
    Case("startup", "first result", {OURS: partial(_process, _OUR_SCRIPT), BARE: partial(_process, _BARE_SCRIPT)}),
)
