"""`setNumThreads`, each time in a process of its own. The system's count of CPU time shows how many cores worked."""

import os
import subprocess
import sys

import pytest

import lucidcv as cv
from lucidcv.runtime import current_device

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 0
on_a_cpu = pytest.mark.skipif(
    CORES < 2 or current_device().kind != "cpu", reason="needs a CPU device with several cores, on Linux"
)
START = """
import os, time, cv2, numpy as np, lucidcv as cv
from lucidcv.runtime import driver
def start():
    global image, expected
    image = cv.UMat(np.random.default_rng(0).random((1000, 1000), np.float32))
    expected = work()
def work():
    for _ in range(20):
        blurred = cv.GaussianBlur(image, (31, 31), 0)
    return blurred.get()
def busy_cores():
    wall, cpu = time.perf_counter(), time.process_time()
    while time.perf_counter() < wall + 0.3:
        assert np.array_equal(work(), expected)
    return (time.process_time() - cpu) / (time.perf_counter() - wall)
"""


def run(code, **variables):
    ended = subprocess.run([sys.executable, "-c", START + code], env=os.environ | variables, capture_output=True)
    assert ended.returncode == 0, ended.stderr.decode()


@on_a_cpu
def test_a_limit_after_first_use_keeps_the_umats_and_can_be_lifted():
    run("""
start()
before = cv.getNumThreads()
cv.setNumThreads(1)
assert cv.getNumThreads() == cv2.getNumThreads() == 1
assert (cores := busy_cores()) < 1.3, cores
cv.setNumThreads(-1)
assert cv.getNumThreads() == cv2.getNumThreads() == before > 1
assert np.array_equal(work(), expected)
""")


@on_a_cpu
def test_a_limit_before_first_use_starts_no_driver_and_stays_out_of_the_environment():
    run("""
names = set(os.environ)
cv.setNumThreads(0)
assert cv.getNumThreads() == 1 and not driver._Process.used_driver
start()
assert (cores := busy_cores()) < 1.3, cores
assert set(os.environ) == names
cv.setNumThreads(2)
assert cv.getNumThreads() == min(2, image._device.compute_units)
""")


@on_a_cpu
def test_opencvs_variable_is_a_limit_too():
    run("start(); assert (cores := busy_cores()) < 1.3, cores", OPENCV_FOR_THREADS_NUM="1")


@on_a_cpu
def test_a_runtime_that_cannot_follow_shows_in_the_count():
    run("""
from lucidcv.runtime import cores
cores._TBB, cores._all_threads = "libmissing.so", set
start()
cv.setNumThreads(1)
assert cv2.getNumThreads() == 1 < cv.getNumThreads() == image._device.compute_units
""")


@pytest.mark.skipif(CORES < 2, reason="needs several cores")
def test_large_copies_keep_to_the_limit():
    run("""
import threading
from lucidcv.parallel_copy import copy_each
def copies_with_help():
    target = np.zeros(8 << 20, np.uint8)
    copy_each([(target, np.ones_like(target))])
    assert target.all()
    return any(one.name == "lucidcv-copy" for one in threading.enumerate())
cv.setNumThreads(1)
assert not copies_with_help()
cv.setNumThreads(2)
assert copies_with_help()
""")


def test_a_number_is_needed():
    with pytest.raises(cv.error, match="setNumThreads: nthreads must be a whole number"):
        cv.setNumThreads("2")
