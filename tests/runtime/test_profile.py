import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lucidcv as cv
from lucidcv.runtime import current_device
from lucidcv.runtime.state import overriding, thread


@pytest.fixture
def profile(monkeypatch):
    monkeypatch.setattr(current_device(), "shares_host_memory", False)  # else cv2 reads the buffer in place
    pixels = np.ones((32, 64), np.uint8)
    with cv.profile() as profile:
        image = cv.UMat(pixels)
        for _ in range(2):
            doubled = cv.add(image, image)
        cv.boundingRect(doubled)
        cv.add(pixels, pixels)
    return profile


def test_a_row_for_each_call(profile):
    device = current_device().name
    rows = [(call.name, call.where, len(call.launches), call.uploaded, call.downloaded) for call in profile.calls]
    assert rows == [
        ("upload", device, 0, 2048, 0),
        ("add", device, 1, 0, 0),
        ("add", device, 1, 0, 0),
        ("boundingRect", "host", 0, 0, 2048),
        ("add", device, 1, 4096, 2048),
    ]
    assert profile.calls[2].builds == 0
    assert profile.calls[2].kernel_seconds > 0


def test_the_table(profile):
    header, *rows = profile.table().splitlines()
    assert header.split("  ")[0] == "call"
    assert len(rows) == 5
    assert "passed through to cv2" in rows[3]
    assert "4,096" in rows[4]


def test_the_chrome_trace(profile, tmp_path):
    profile.export_chrome_trace(tmp_path / "trace.json")
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    assert sum(event["cat"] == "kernel" for event in events) == 3
    assert all(event["ph"] == "X" and event["dur"] >= 0 for event in events)
    with pytest.raises(cv.error, match="cannot write"):
        profile.export_chrome_trace(tmp_path / "missing" / "trace.json")


def test_a_short_profile_prints_its_summary_and_then_each_call(profile):
    assert str(profile) == f"{profile.summary()}\n\n{profile.table()}"
    overview, functions, *_ = profile.summary().split("\n\n")
    assert overview.startswith("5 calls took")
    assert "6.1 kB went up to the device and 4.1 kB came down" in overview
    rows = {tuple(line.split()[:3]) for line in functions.splitlines()[1:]}
    assert rows == {("add", "device", "3"), ("upload", "device", "1"), ("boundingRect", "host", "1")}


def test_a_long_profile_fits_a_screen():
    image = cv.UMat(np.ones((8, 8), np.uint8))
    with cv.profile() as profile:
        for number in range(600):
            with thread.profile.call(f"function{number % 40}", "host", "a reason that is long " * 9):
                pass
        cv.add(image, image)
    lines = str(profile).splitlines()
    assert len(lines) <= 30
    assert max(map(len, lines)) <= 120
    assert any(line.startswith("30 others") for line in lines)
    assert all(f"function{number} " in profile.summary() for number in range(40))
    assert len(profile.table().splitlines()) == 602


def test_a_call_knows_its_line(profile):
    assert {call.line.partition(":")[0] for call in profile.calls} == {"test_profile.py"}
    assert len({call.line for call in profile.calls}) == 4


def test_time_within_another_row_counts_once():
    with cv.profile() as profile, thread.profile.call("outer", "device"), thread.profile.call("inner", "host", "why"):
        time.sleep(0.02)
    outer, inner = profile.calls
    assert inner.seconds >= 0.02
    assert 0 <= outer.seconds <= profile.seconds - inner.seconds


def test_builds_are_told_apart_from_work(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENCV_OPENCL_CACHE_DIR", str(tmp_path))
    monkeypatch.delenv("OPENCV_OPENCL_CACHE_ENABLE", raising=False)
    image = cv.UMat(np.ones((8, 8), np.float32))
    with cv.profile() as profile:
        cv.ocl.elementwise("a", "a * 1.2345f")(image)
    (call,) = profile.calls
    assert 0 < call.build_seconds < call.seconds
    text = " ".join(str(profile).split())
    assert f"in building {call.builds} kernel" in text and "(later runs load them from the cache)" in text


def double(_=None):
    image = cv.UMat(np.ones((8, 8), np.uint8))
    return cv.add(image, image)


def test_threads_that_are_older_than_the_profile_count_while_it_runs():
    def after_overriding():
        with overriding(profile=None):
            pass
        double()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(after_overriding).result()
        with cv.profile() as profile:
            pool.submit(after_overriding).result()
        assert pool.submit(lambda: thread.profile).result() is None
    assert [call.name for call in profile.calls] == ["upload", "add"]
    assert profile.calls[0].thread != threading.get_native_id()


def test_each_of_many_threads_calls_has_its_own_row():
    with cv.profile() as profile, ThreadPoolExecutor(4) as pool:
        list(pool.map(double, range(40)))
    rows = sorted((call.name, len(call.launches), call.uploaded) for call in profile.calls)
    assert rows == [("add", 1, 0)] * 40 + [("upload", 0, 64)] * 40


def test_dasks_threads_count():
    import dask.array

    chunks = dask.array.ones((32, 8), dtype=np.uint8, chunks=8)
    with cv.profile() as profile:
        chunks.map_blocks(lambda chunk: cv.add(chunk, chunk), meta=chunks._meta).compute(scheduler="threads")
    assert [call.name for call in profile.calls] == ["add"] * 4


def test_threads_with_profiles_of_their_own_stay_apart_and_may_end_them_in_any_order():
    started, may_end = threading.Event(), threading.Event()

    def profiled():
        with cv.profile() as own:
            started.set()
            may_end.wait()
            double()
        return own

    with ThreadPoolExecutor(1) as pool:
        with cv.profile() as first:
            second = pool.submit(profiled)
            started.wait()
            cv.getTickCount()
        may_end.set()
    assert [call.name for call in first.calls] == ["getTickCount"]
    assert [call.name for call in second.result().calls] == ["upload", "add"]
    assert thread.profile is None
