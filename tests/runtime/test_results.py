import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv
from lucidcv import ocl
from lucidcv.errors import OutOfMemory
from lucidcv.runtime import current_device, results, staging
from lucidcv.runtime.host_memory import is_pinned
from lucidcv.types import U8

SHAPE = (512, 512)


@pytest.fixture
def make(monkeypatch):
    """Makes results of 256 KB for a device behind a bus, with room for four."""
    monkeypatch.setenv("LUCIDCV_PINNED_LIMIT", "1MB")
    monkeypatch.setattr(current_device(), "shares_host_memory", False)
    monkeypatch.setattr(results, "_pool_of", cache(results._PinnedPool))
    return lambda shape=SHAPE: results.result_array(current_device(), shape, U8)


def test_a_result_moves_both_ways_without_staging(make, rng, monkeypatch):
    image = rng.integers(0, 256, SHAPE, np.uint8)
    umat = cv.flip(cv.UMat(image), 0)
    monkeypatch.delattr(staging, "_take_slot")
    result = umat.get()
    assert type(result) is np.ndarray and is_pinned(result)
    result.flags.writeable = False
    result.flags.writeable = True
    result[0] = image[-1] = 7
    assert_same(cv.flip(cv.UMat(result), 0), image)


@pytest.mark.parametrize("keep", [lambda a: a[5:].T, memoryview, lambda a: a.base, np.from_dlpack])
def test_memory_is_reused_only_after_its_last_view(make, keep):
    first = make()
    address, view = first.ctypes.data, keep(first)
    del first
    second = make()
    assert second.ctypes.data != address
    del view
    assert make().ctypes.data == address


def test_small_huge_and_surplus_results_are_plain(make):
    assert make((10, 10)).flags.owndata and make((1024, 1024)).flags.owndata
    kept = [make() for _ in range(6)]
    assert [is_pinned(array) for array in kept] == [True] * 4 + [False] * 2


def test_idle_memory_gives_way_to_a_new_size_in_time(make):
    kept = [make() for _ in range(4)]
    del kept
    pinned = [is_pinned(make((600, 600))) for _ in range(results._PATIENCE + 1)]
    assert pinned[-1] and not any(pinned[:-1])


def test_a_driver_that_refuses_is_asked_once(make, monkeypatch):
    asked = []

    def refuse(*request):
        asked.append(request)
        raise OutOfMemory("no")

    monkeypatch.setattr(results, "Pages", refuse)
    assert make().flags.owndata and make().flags.owndata and len(asked) == 1


def test_nothing_is_pinned_where_memory_is_shared(make, monkeypatch):
    monkeypatch.setattr(current_device(), "shares_host_memory", True)
    assert make().flags.owndata and ocl.download_async(cv.UMat(make())).wait().flags.owndata


FORKING = """
import os
import numpy as np
import lucidcv as cv
from lucidcv import ocl
from lucidcv.runtime import current_device, host_memory

current_device().shares_host_memory = False
def filled(value):
    return cv.add(cv.UMat(np.zeros((1024, 1024), np.uint8)), value)

result, pinned = filled(1).get(), ocl.pinned_empty((1024, 1024))
pinned[...] = 1
assert host_memory.is_pinned(result)
wait, go = os.pipe()
if not (child := os.fork()):
    os.close(go)
    os.read(wait, 1)
    kept = (result == 1).all() and (pinned == 1).all()
    result[...] = pinned[...] = 9
    del result, pinned
    raise SystemExit(0 if kept else 1)
for array in (result, pinned):
    array[...] = 2
    assert (cv.add(cv.UMat(array), 1).get() == 3).all()
    ocl.download_async(filled(4), array).wait()
os.close(go)
assert os.waitpid(child, 0)[1] == 0
assert (result == 4).all() and (pinned == 4).all()
assert (filled(5).get() == 5).all()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_parent_and_child_each_keep_their_own_bytes():
    finished = subprocess.run([sys.executable, "-c", FORKING], capture_output=True, text=True, timeout=120, check=False)
    assert finished.returncode == 0, finished.stderr
