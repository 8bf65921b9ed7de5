import signal
import sys
from pathlib import Path

import numpy as np
import pyopencl as cl
import pytest
from helpers import run_on_small_gpu, run_python

import lucidcv as cv
from lucidcv.runtime import Source, current_device, launch, launcher
from lucidcv.types import S16

KERNELS = Source(__file__, "kernels.cl")
PREAMBLE = f"""
        import numpy as np, lucidcv as cv
        from lucidcv.runtime import Source, current_device, launch
        KERNELS = Source({str(Path(__file__))!r}, "kernels.cl")
"""


def visits(width=70, height=9, **options):
    out = cv.UMat(np.zeros((height, width), np.int32))
    with cv.profile() as profile:
        launch(KERNELS.kernel("count_visits"), (width, height), out, width, height, **options)
    assert (out.get() == 1).all()
    return profile.launches


@pytest.mark.parametrize("cap", [1, 6, 16])
def test_limits_cap_the_group(cap):
    with cv.ocl.limits(work_group_size=cap):
        (only,) = visits()
    assert np.prod(only.work_group_size) <= cap


def test_limits_apply_to_a_call_that_is_already_warm(rng):
    a, b = (cv.UMat(rng.random((300, 16), np.float32)) for _ in range(2))
    expected = cv.BFMatcher().match(a, b).indices
    with cv.ocl.limits(work_group_size=2), cv.profile() as profile:
        assert np.array_equal(cv.BFMatcher().match(a, b).indices, expected)
    assert max(np.prod(step.work_group_size) for step in profile.launches) <= 2


@pytest.mark.parametrize("cap", [0, -1, 1.5, "16"])
def test_a_bad_cap_is_an_error(cap):
    with pytest.raises(cv.error, match="work_group_size"), cv.ocl.limits(work_group_size=cap):
        pass


def test_the_environment_caps_every_call():
    code = """
        with cv.profile() as profile:
            launch(KERNELS.kernel("count_visits"), (64, 8), cv.UMat(8, 64, cv.CV_32S), 64, 8)
        assert np.prod(profile.launches[0].work_group_size) <= 4
    """
    run_python(PREAMBLE + code, OPENCV_OPENCL_DEVICE_MAX_WORK_GROUP_SIZE=4)


def test_long_work_is_cut_into_launches_that_cover_it_once():
    width, height = 300, 40 * current_device().compute_units
    assert len(visits(width, height, work=current_device().work_per_launch * 5 / (width * height))) >= 5


def test_numbers_take_the_declared_types():
    out = cv.UMat(1, 5, cv.CV_32F)
    launch(KERNELS.kernel("echo", T=S16), (1,), out, 200, -3, (1, 1e300), 0, group=(1,))
    assert out.get().tolist() == [[200, -3, 1, np.inf, 4]]
    with pytest.raises(cv.error, match="outside what the kernel echo takes"):
        launch(KERNELS.kernel("echo", T=S16), (1,), out, 256, 0, (0, 0), 0)


def test_offsets_widen_for_a_large_array(monkeypatch):
    monkeypatch.setattr(launcher, "NARROW_LIMIT", 1)
    out = cv.UMat(1, 5, cv.CV_32F)
    launch(KERNELS.kernel("echo", T=S16), (1,), out, 0, 0, (0, 0), 2**40, group=(1,))
    assert out.get()[0, 4] == 8


def test_a_refusal_is_learned_from():
    code = """
        def run():
            out = cv.UMat(np.zeros(512, np.int32))
            with cv.profile() as profile:
                launch(KERNELS.kernel("reverse_groups", WORDS_PER_ITEM=1), (512,), out, 512, tiled=True)
            assert profile.launches[0].work_group_size == (16,)
            assert np.array_equal(out.get(), np.arange(512).reshape(-1, 16)[:, ::-1].ravel())
            return profile
        assert "CL_OUT_OF_RESOURCES" in run().table()
        refused = count("refused")
        run()
        assert count("refused") == refused > 0
    """
    run_on_small_gpu(PREAMBLE + code, SMALLGPU_GROUP=16, SMALLGPU_CLAIMED_GROUP=256)


def test_tiles_shrink_to_the_local_memory_without_a_refusal():
    code = """
        out = cv.UMat(np.zeros(64, np.int32))
        launch(KERNELS.kernel("reverse_groups", WORDS_PER_ITEM=256), (64,), out, 64, tiled=True)
        assert np.array_equal(out.get(), np.arange(64).reshape(-1, 8)[:, ::-1].ravel())
        assert count("refused") == 0
    """
    run_on_small_gpu(PREAMBLE + code, SMALLGPU_LOCAL_KIB=8)


@pytest.mark.parametrize(
    "settings", [{}, {"SMALLGPU_GROUP": 16, "SMALLGPU_CLAIMED_GROUP": 256}], ids=["honest", "overstating"]
)
def test_descriptor_matching_in_a_loop_on_a_mali(settings):
    code = """
        import cv2
        rng = np.random.default_rng(0)
        a, b = rng.random((5100, 64), np.float32), rng.random((5046, 64), np.float32)
        _, expected = cv2.batchDistance(a, b, -1, normType=cv2.NORM_L2, K=2)
        counts = []
        for _ in range(3):
            matches = cv.BFMatcher(cv.NORM_L2).knnMatch(cv.UMat(a), cv.UMat(b), 2)
            assert np.array_equal(matches.indices, expected)
            counts.append([count(name) for name in ("refused", "builds", "live_bytes")])
        assert counts[1] == counts[2] and counts[0][0] == counts[1][0], counts
    """
    run_on_small_gpu(PREAMBLE + code, **settings)


def test_a_late_error_names_the_kernels_in_flight():
    def failing_wait():
        raise cl.RuntimeError(cl._cl._ErrorRecord(msg="", code=cl.status_code.OUT_OF_RESOURCES, routine="clFinish"))

    cv.ocl.finish()
    launch(KERNELS.kernel("spin"), (1,), cv.UMat(1, 16, cv.CV_32S), 1, group=(1,))
    with pytest.raises(cv.error, match="CL_OUT_OF_RESOURCES; kernels in flight: spin"):
        current_device().queue.wait(failing_wait)


def test_a_loop_that_never_waits_keeps_the_queue_short():
    queue, out, events = current_device().queue, cv.UMat(1, 16, cv.CV_32S), []
    for _ in range(1500):
        launch(KERNELS.kernel("spin"), (1,), out, 200_000, group=(1,))
        events.append(cl.enqueue_marker(queue.handle))
    assert sum(event.command_execution_status != cl.command_execution_status.COMPLETE for event in events) <= 513


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_work_that_would_take_hours():
    code = """
        import os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        out = cv.UMat(1, 16, cv.CV_32S)
        launch(KERNELS.kernel("spin"), (64,), out, 1, group=(64,))
        out.get()
        threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
        for _ in range(10**6):
            launch(KERNELS.kernel("spin"), (2**24,), out, 2**14, group=(64,), work=2**16)
    """
    result = run_python(PREAMBLE + code, check=False, timeout=120)
    assert result.returncode == -signal.SIGINT
    assert "KeyboardInterrupt" in result.stderr


def test_exit_with_work_in_flight_is_clean():
    code = """
        for _ in range(20):
            launch(KERNELS.kernel("spin"), (1,), cv.UMat(1, 16, cv.CV_32S), 5_000_000, group=(1,))
    """
    assert run_python(PREAMBLE + code).stderr == ""
