"""The line that explains a slow first run."""

import os
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty")
SCRIPT = """
import sys, numpy as np, lucidcv as cv
from lucidcv.runtime import build_notice
build_notice._PATIENCE = float(sys.argv[1])
image = cv.UMat(np.ones((8, 8), np.uint8))
cv.add(image, image)
"""


@pytest.fixture
def stderr_of(tmp_path):
    def run(patience, open_stream=pty.openpty, **variables):
        source, sink = open_stream()
        cache = {"OPENCV_OPENCL_CACHE_DIR": str(tmp_path), "OPENCV_OPENCL_CACHE_ENABLE": "1"}
        environment = os.environ | cache | variables
        subprocess.run([sys.executable, "-c", SCRIPT, str(patience)], stderr=sink, env=environment, check=True)
        os.write(sink, b"end\n")
        lines = []
        with open(source, encoding="utf-8") as stream:
            lines += iter(stream.readline, "end\n")
        os.close(sink)
        return lines

    return run


def test_a_terminal_is_told_once_and_only_while_kernels_are_built(stderr_of):
    (line,) = stderr_of(0)
    assert line.startswith("lucidcv: building kernels for ")
    assert line.endswith("; later runs load them from the cache\n")
    assert stderr_of(0) == []


def test_it_promises_no_cache_that_is_off(stderr_of):
    (line,) = stderr_of(0, OPENCV_OPENCL_CACHE_ENABLE="0")
    assert "every run" in line


def test_quick_builds_pass_in_silence(stderr_of):
    assert stderr_of(600) == []


def test_a_pipe_is_not_told(stderr_of):
    assert stderr_of(0, os.pipe) == []
