"""Kernels that are built in other threads before their launch."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import run_python

import lucidcv as cv
from lucidcv.errors import BuildError
from lucidcv.runtime import Source, build_ahead, current_device, launch, programs
from lucidcv.runtime.cores import allowed_cores
from lucidcv.runtime.shortcuts import builds_in_parallel

pytestmark = pytest.mark.skipif(
    not (current_device().cpu_shaped and builds_in_parallel(current_device().handle) and allowed_cores() > 1),
    reason="needs a compiler that works in parallel, and a second core",
)
SPY = """
    import threading, cv2, numpy as np, lucidcv as cv
    from lucidcv.runtime import building_ahead, launcher
    early, launched = set(), set()
    def spy_on(module, kernels):
        compile_kernel = module.compile_kernel
        def noting(device, kernel, wide):
            kernels.add(kernel.program_text())
            return compile_kernel(device, kernel, wide)
        module.compile_kernel = noting
    spy_on(building_ahead, early), spy_on(launcher, launched)
    image = cv.UMat(cv2.blur(np.random.default_rng(0).integers(0, 256, (200, 200), np.uint8), (3, 3)))
"""


def filling(value):
    text = f"// {uuid.uuid4()}\n__kernel void fill(__global int *out)\n{{\n    *out = {value};\n}}"
    return Source(__file__, "fill.cl", text).kernel("fill")


def test_what_is_built_ahead_is_what_is_launched():
    run_python(f"""{SPY}
    from lucidcv.features.verification.ransac import expect_fitting
    expect_fitting()
    assert len(cv.ORB_create().detectAndCompute(image, None)[0])
    keypoints, descriptors = cv.SIFT_create().detectAndCompute(image, None)
    assert list(cv.verify_pairs([keypoints] * 2, cv.match_pairs([descriptors] * 2, norm=cv.NORM_L2)))
    building_ahead._builders(building_ahead.allowed_cores() - 1).shutdown()
    assert len(early) == 7 and early <= launched
    """)


def test_one_thread_means_no_other():
    run_python(f"""{SPY}
    cv.setNumThreads(1)
    assert len(cv.ORB_create().detect(image))
    assert launched and not any(one.name.startswith("lucidcv-build") for one in threading.enumerate())
    """)


def test_a_launch_shares_the_build_and_reports_its_failure(monkeypatch):
    monkeypatch.setenv("OPENCV_OPENCL_CACHE_ENABLE", "0")
    texts, build = [], programs.built_program
    monkeypatch.setattr(programs, "built_program", lambda *args: texts.append(args[2]) or build(*args))
    right, wrong, out = filling(7), filling("nothing"), cv.UMat(np.zeros(1, np.int32))
    build_ahead(right, wrong)
    launch(right, (1,), out, group=(1,))
    assert out.get().item() == 7
    assert sum("*out = 7" in text for text in texts) == 1
    with pytest.raises(BuildError, match="nothing"):
        launch(wrong, (1,), out, group=(1,))


def test_different_programs_do_not_wait_for_each_other(monkeypatch):
    monkeypatch.setenv("OPENCV_OPENCL_CACHE_ENABLE", "0")
    both, build = threading.Barrier(2, timeout=60), programs.built_program
    monkeypatch.setattr(programs, "built_program", lambda *args: (both.wait(), build(*args))[1])

    def filled(value):
        out = cv.UMat(np.zeros(1, np.int32))
        launch(filling(value), (1,), out, group=(1,))
        return out.get().item()

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(filled, [1, 2])) == [1, 2]
