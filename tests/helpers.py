import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest

import lucidcv
from lucidcv.dispatch import EXACT
from lucidcv.dispatch.comparison import difference
from lucidcv.runtime import current_device
from lucidcv.umat.calls import to_host

ROOT = Path(__file__).parent.parent
PHOTOS = ROOT / "examples" / "photos"


def assert_same(actual, expected, tolerance=EXACT):
    """Results of any structure agree in shape, dtype and values. UMats are downloaded."""
    fault = difference(to_host(actual), expected, tolerance)
    assert not fault, fault


def skip_without_float64(*dtypes):
    if np.float64 in map(np.dtype, dtypes) and not current_device().has_fp64:
        pytest.skip("this device has no float64")


def run_python(code, *, check=True, timeout=300, under=(), **environment):
    """Runs code in a new process. An environment value of None removes the variable."""
    merged = {"PYTHONPATH": str(Path(lucidcv.__file__).parent.parent), **os.environ, **environment}
    result = subprocess.run(
        [*under, sys.executable, "-c", textwrap.dedent(code)],
        env={name: str(value) for name, value in merged.items() if value is not None},
        capture_output=True,
        text=True,
        timeout=timeout,
        check=False,
    )
    assert result.returncode == 0 or not check, result.stdout + result.stderr
    return result


def run_in_other_shape(*chosen):
    """Runs the tests that these arguments of pytest choose, with the kernels that this device does not use."""
    arguments = [*map(str, chosen), "-q", "-p", "no:cacheprovider"]
    shape = "gpu" if current_device().cpu_shaped else "cpu"
    run_python(f"import pytest; raise SystemExit(pytest.main({arguments}))", LUCIDCV_KERNEL_SHAPE=shape)


COUNTER = """
import ctypes, os
def count(name):
    return ctypes.c_long.in_dll(ctypes.CDLL(os.environ["OPENCL_LAYERS"]), f"smallgpu_{name}").value
"""


def run_on_small_gpu(code, **settings):
    """Runs code on the emulated Mali, where `count("launches")` and the like read the layer's counters."""
    if not (shutil.which("cc") and Path("/usr/include/CL/cl_layer.h").exists()):
        pytest.skip("the emulated GPU needs a C compiler and opencl-c-headers")
    if current_device().kind == "gpu" and "OPENCL_LAYERS" not in os.environ:
        pytest.skip("the emulated GPU runs on a CPU device")
    cleared = {name: None for name in os.environ if name.startswith("SMALLGPU_")}
    script = COUNTER + textwrap.dedent(code)
    return run_python(script, under=["bash", ROOT / "tests" / "smallgpu" / "run"], **{**cleared, **settings})
