import sys
import time

import numpy as np
import pytest
from helpers import run_on_small_gpu, run_python

import lucidcv as cv
from lucidcv.runtime import Device, current_device, settings
from lucidcv.runtime.memory import allocate


@pytest.fixture
def device(monkeypatch):
    monkeypatch.setenv("OPENCV_OPENCL_BUFFERPOOL_LIMIT", "1MB")
    monkeypatch.setattr("lucidcv.runtime.device._opened", [])
    return Device(current_device().handle, "a twin")


def test_a_freed_buffer_serves_a_similar_size(device):
    buffer = allocate(device, 100_000).buffer
    assert allocate(device, 100_100).buffer is buffer


def test_a_live_or_exported_buffer_is_never_handed_out(device):
    live, exported = allocate(device, 1000), allocate(device, 1000).export()
    assert allocate(device, 1000).buffer not in (live.buffer, exported)


def test_the_pool_keeps_to_its_cap(device):
    pool = device.pool
    for size in range(1, 2_000_000, 37_001):
        assert allocate(device, size).capacity >= size
        pool.sweep()
        assert pool.held_bytes == pool.idle_bytes <= 1 << 20
    assert pool.empty()
    assert pool.held_bytes == 0


def test_it_keeps_to_its_cap_without_another_allocation(device):
    blocks = [allocate(device, size) for size in range(100_000, 900_000, 50_000)]
    blocks.clear()
    deadline = time.monotonic() + 60
    while device.pool.held_bytes > 1 << 20 and time.monotonic() < deadline:
        time.sleep(0.02)
    assert 0 < device.pool.held_bytes <= 1 << 20


def test_a_dying_array_runs_no_python_code():
    """An exception in a finalizer is discarded, and Ctrl-C raises one in whatever Python code runs next."""
    image = cv.UMat(np.zeros((8, 8), np.uint8))
    arrays = [cv.flip(image, 0), cv.fuse(lambda a: cv.add(cv.add(a, a), a))(image), cv.UMat()]
    arrays += cv.circle(cv.flip(image, 1), (3, 3), 2, 255), cv.UMat(512, 512, cv.CV_8U, (1,)).get()
    events = []
    sys.setprofile(lambda frame, event, _: events.append(frame.f_code.co_name) if event == "call" else None)
    arrays.clear()
    sys.setprofile(None)
    assert events == []


@pytest.mark.parametrize(("text", "value"), [("64", 64), ("2kb", 2048), ("4096MB", 2**32), (" 1 G", 2**30)])
def test_sizes_in_the_environment(monkeypatch, text, value):
    monkeypatch.setenv("SIZE", text)
    assert settings.size("SIZE", 0) == value


@pytest.mark.parametrize("text", ["-1", "lots", "1.5GB"])
def test_a_bad_size_names_its_variable(monkeypatch, text):
    monkeypatch.setenv("SIZE", text)
    with pytest.raises(cv.error, match="SIZE"):
        settings.size("SIZE", 0)


def test_an_array_past_the_largest_allocation_is_refused_at_once():
    with pytest.raises(cv.error, match=r"UMat: 1,099,511,627,776 bytes exceed the largest allocation"):
        cv.UMat(2**20, 2**20, cv.CV_8U)


def test_a_full_device_empties_the_pool_then_reports_and_recovers():
    code = """
        import gc, numpy as np, pytest, lucidcv as cv
        def megabytes(n):
            return cv.UMat(n * 1024, 1024, cv.CV_8U, (n,))
        megabytes(3)
        kept = [megabytes(10) for _ in range(3)]  # fits only once the pool lets the first go
        with pytest.raises(cv.error, match="no room for 8,388,608 more bytes.* 33,554,432 bytes") as caught:
            megabytes(8)
        assert isinstance(caught.value, MemoryError)
        assert all((array.get() == 10).all() for array in kept)
        kept.pop()
        assert (megabytes(8).get() == 8).all()

        gc.disable()
        with pytest.raises(MemoryError):
            cv.integral2(kept[0][:2048], sqdepth=cv.CV_32S)  # its first result fits, and its second does not
        assert (megabytes(10).get() == 10).all()
    """
    run_on_small_gpu(code, SMALLGPU_TOTAL_MIB=32, OPENCV_OPENCL_BUFFERPOOL_LIMIT="16MB")


FLAT_MEMORY = """
        import numpy as np, os, lucidcv as cv
        from lucidcv.runtime import current_device
        rng = np.random.default_rng(0)

        def footprint(turns):
            for _ in range(turns):
                turn()
            cv.ocl.finish()
            # Uploads take another slot whenever a card is busy, which may first happen late.
            slots = [slot.nbytes for slot, _ in current_device().queue.slots]
            assert len(slots) <= 4
            with open("/proc/self/statm") as status:
                resident = int(status.read().split()[1]) * os.sysconf("SC_PAGESIZE")
            return resident - sum(slots), current_device().pool.held_bytes
"""
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@needs_proc
@pytest.mark.slow
def test_a_hundred_thousand_matches_hold_memory_flat():
    code = """
        a, b = rng.integers(0, 256, (2, 8, 32), np.uint8)
        def turn():
            cv.BFMatcher(cv.NORM_HAMMING).knnMatch(cv.UMat(a), cv.UMat(b), 2)
        (host, device), (host_after, device_after) = footprint(2000), footprint(100_000)
        assert host_after - host < 4 << 20 and device_after == device, (host, host_after, device, device_after)
    """
    run_python(FLAT_MEMORY + code, timeout=900)


@needs_proc
def test_ever_changing_sizes_hold_memory_flat_and_build_nothing():
    code = """
        from lucidcv.runtime import programs
        def turn():
            image = cv.UMat(np.zeros(rng.integers(50, 300, 2), np.uint8))
            cv.add(image, image)
        (host, _), built = footprint(5000), len(programs._programs)
        host_after, device = footprint(5000)
        assert host_after - host < 8 << 20 and device <= 4 << 20, (host, host_after, device)
        assert len(programs._programs) == built
    """
    run_python(FLAT_MEMORY + code, OPENCV_OPENCL_BUFFERPOOL_LIMIT="4MB")


@needs_proc
def test_ever_changing_numbers_and_crops_hold_memory_flat():
    code = """
        image, chain = cv.UMat(np.zeros((90, 90), np.uint8)), cv.fuse(lambda u, t: cv.add(cv.multiply(u, t), t) > t)
        def turn():
            t, (x, y, side) = rng.random(), rng.integers(8, 40, 3).tolist()
            crop = image[y : y + side, x : x + 40]
            for _ in range(1 + (t < 0.3)):  # a call that comes twice is recorded
                cv.convertScaleAbs(crop, alpha=t), cv.resize(crop, (32, 32)), chain(crop, t)
                cv.warpAffine(crop, np.array([[1, t, 0], [0, 1, t]]), (32, 32)), cv.GaussianBlur(crop, (7, 7), 1 + t)
        (host, device), (host_after, device_after) = footprint(6000), footprint(6000)
        assert host_after - host < 6 << 20 and device_after < 4 << 20, (host, host_after, device, device_after)
    """
    run_python(FLAT_MEMORY + code)


@pytest.mark.huge
@pytest.mark.parametrize("rows", [33_000, 66_000], ids=["above 2 GiB", "above 4 GiB"])
def test_a_huge_image(rows, photograph):
    import cv2

    if current_device().max_allocation < rows * 65_536 * 1.2:
        pytest.skip("this device cannot hold it")
    patch = np.ascontiguousarray(photograph[:300, :400, 1])
    image = cv.UMat(rows, 65_536, cv.CV_8U, (0,))
    image[-300:, -400:] = patch
    corner = image[-400:, -500:].get()
    assert np.array_equal(corner[100:, 100:], patch)
    assert cv.sumElems(image)[0] == patch.sum()
    x, y = cv2.minMaxLoc(patch)[3]
    assert cv.minMaxLoc(image)[3] == (65_536 - 400 + x, rows - 300 + y)
    for call in (
        lambda cv, image: cv.add(image, 9),
        lambda cv, image: cv.GaussianBlur(image, (5, 5), 0),
        lambda cv, image: cv.medianBlur(image, 3),
        lambda cv, image: cv.erode(image, None),
        lambda cv, image: cv.pyrDown(image),
        lambda cv, image: cv.resize(image, None, fx=0.5, fy=0.5),
    ):
        assert np.array_equal(call(cv, image)[-100:, -100:].get(), call(cv2, corner)[-100:, -100:])
    assert np.array_equal(cv.flip(image, -1)[:300, :400].get(), patch[::-1, ::-1])
    assert np.array_equal(cv.transpose(image)[-400:, -300:].get(), patch.T)
    shift = np.float64([[1, 0, 400 - 65_536], [0, 1, 300 - rows]])
    assert np.array_equal(cv.warpAffine(image, shift, (400, 300), flags=cv.INTER_NEAREST).get(), patch)
