import os
import sys
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from helpers import run_python

import lucidcv as cv


def test_threads_share_kernels_and_arrays(rng):
    pixels = rng.integers(0, 256, (90, 131, 3), np.uint8)
    descriptors = rng.integers(0, 256, (200, 32), np.uint8)
    image, train = cv.UMat(pixels), cv.UMat(descriptors)

    def work(number):
        rows = 10 + number % 7
        blurred = cv.GaussianBlur(cv.add(image[:rows], number), (5, 5), 0)
        matches = cv.BFMatcher(cv.NORM_HAMMING).match(train[number : number + 9], train)
        assert matches.indices.ravel().tolist() == list(range(number, number + 9))
        assert cv.sumElems(image[:rows]) == cv2.sumElems(pixels[:rows])
        return blurred

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as threads:
            numbers = [turn % 23 for turn in range(400)]
            results = list(threads.map(work, numbers))
    finally:
        sys.setswitchinterval(interval)
    for number, result in zip(numbers, results, strict=True):
        assert np.array_equal(result.get(), cv2.GaussianBlur(cv2.add(pixels[: 10 + number % 7], number), (5, 5), 0))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_after_first_use_gets_an_error_not_a_hang():
    code = """
        import multiprocessing, numpy as np, pytest, lucidcv as cv

        def in_child(target):
            child = multiprocessing.get_context("fork").Process(target=target)
            child.start()
            child.join(60)
            assert child.exitcode == 0

        def works():
            assert cv.UMat(np.ones((4, 4))).get().sum() == 16

        def refuses():
            for call in (image.copy, image.get, works, lambda: cv.add(image, image)):
                with pytest.raises(cv.error, match="spawn"):
                    call()

        in_child(works)
        image = cv.UMat(np.ones((4, 4), np.uint8))
        image.copy(), image.copy()
        in_child(refuses)
        works()
    """
    run_python(code)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("first_use", ["cv.ocl.haveOpenCL()", "[cv.blur(cv.UMat(image), (3, 3)) for _ in range(3)]"])
def test_a_child_forked_after_first_use_runs_arrays_in_cv2(first_use):
    code = f"""
        import multiprocessing, warnings, cv2, numpy as np, lucidcv as cv
        warnings.simplefilter("error", cv.FallbackWarning)
        image = np.random.default_rng(0).integers(0, 256, (1000, 1000), np.uint8)

        def work(size):
            with cv.profile() as profile:
                results = cv.blur(image, (size, size)), cv.createCLAHE().apply(image)
            assert all(map(np.array_equal, results, (cv2.blur(image, (size, size)), cv2.createCLAHE().apply(image))))
            cv.ocl.finish()
            return [call.where for call in profile.calls], cv.ocl.haveOpenCL(), cv.ocl.useOpenCL()

        {first_use}
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map(work, [3, 5]) == [(["host", "host"], False, False)] * 2
        assert cv.ocl.useOpenCL()
    """
    run_python(code, LUCIDCV_STRICT=0)


def test_a_spawned_pool_takes_and_returns_umats():
    code = """
        import multiprocessing, numpy as np, lucidcv as cv
        images = [cv.UMat(np.full((5, 6), value, np.uint8)) for value in range(3)]
        with multiprocessing.get_context("spawn").Pool(2) as pool:
            results = pool.map(cv.bitwise_not, images)
        assert [int(result[0, 0]) for result in results] == [255, 254, 253]
    """
    run_python(code)


@pytest.mark.parametrize("ending", ["", ".get()"])
def test_exit_beside_busy_daemon_threads_is_clean(ending):
    code = f"""
        import atexit, threading, numpy as np, lucidcv as cv
        image, turns = cv.UMat(np.zeros((1000, 1000), np.uint8)), threading.Semaphore(0)

        def work():
            while True:
                cv.add(image, image){ending}
                turns.release()

        @atexit.register
        def the_threads_still_serve_exit_handlers():
            while turns.acquire(blocking=False):
                pass
            assert all(turns.acquire(timeout=60) for _ in range(9))

        for _ in range(2):
            threading.Thread(target=work, daemon=True).start()
    """
    assert run_python(code, timeout=120).stderr == ""
