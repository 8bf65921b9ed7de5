"""Each piece of a profile's advice comes for the program that needs it, and not once it has been followed."""

import numpy as np
import pytest

import lucidcv as cv
from lucidcv.dispatch.profiling import advice
from lucidcv.dispatch.profiling.totals import totals_of
from lucidcv.dispatch.routing import CV2_IS_FASTER
from lucidcv.runtime.profile import HOST, Call, Launch


@pytest.fixture
def advised(monkeypatch):
    """Gives a program's advice that starts with some words, however little time is at stake."""
    monkeypatch.setattr(advice, "_LEAST_SHARE", 0)
    monkeypatch.setattr(advice, "_LEAST_SECONDS", 0)
    monkeypatch.setattr(advice, "_MOST_CHANGES", 99)

    def run(words, program):
        with cv.profile() as profile:
            program()
        return "".join(text for text in advice.best_changes(totals_of(profile.calls)) if text.startswith(words))

    return run


@pytest.fixture
def frame(rng):
    return rng.integers(0, 255, (100, 100), np.uint8)


def changes(*calls):
    return advice.best_changes(totals_of(calls))


def test_a_round_trip(advised, frame):
    text = advised("Keep results", lambda: cv.flip(cv.add(frame, 1), 0))
    assert "10.0 kB came down" in text
    assert "from add (test_advice.py:" in text
    assert "to flip (test_advice.py:" in text
    assert "from download" in advised("Keep results", lambda: cv.UMat(cv.UMat(frame).get()))
    assert not advised("Keep results", lambda: cv.flip(cv.add(cv.UMat(frame), 1), 0).get())


def test_a_new_array_in_the_place_of_a_dead_result_is_no_round_trip(advised, frame):
    def program():
        for _ in range(20):
            cv.add(frame.copy(), 1)

    assert not advised(("Keep results", "Upload once"), program)


def test_an_array_that_goes_up_again(advised, frame):
    image, once = cv.UMat(frame), cv.UMat(frame)
    assert "2 times" in advised("Upload once", lambda: [cv.add(image, frame) for _ in range(3)])
    assert not advised("Upload once", lambda: [cv.add(image, once) for _ in range(3)])


def test_new_frames_in_one_array_and_its_equal_parts_are_not_repeats(advised, frame):
    def refilling():
        for _ in range(3):
            frame[...] += 1
            cv.UMat(frame)

    assert not advised("Upload once", refilling)
    assert not advised("Upload once", lambda: [cv.UMat(part) for part in np.zeros((3, 8, 8), np.uint8)])


def test_a_chain_to_fuse(advised, frame):
    def moved(image):
        return cv.bitwise_not(cv.threshold(cv.absdiff(image, 9), 25, 255, cv.THRESH_BINARY)[1])

    image = cv.UMat(frame)
    text = advised("Move", lambda: moved(image))
    assert text.index("absdiff") < text.index("threshold") < text.index("bitwise_not") < text.index("@cv.fuse")
    assert not advised("Move", lambda: cv.fuse(moved)(image))
    assert not advised("Move", lambda: (cv.add(image, 1), cv.add(image, 2)))
    assert not advised("Move", lambda: cv.add(cv.blur(cv.add(image, 1), (3, 3)), 1))
    assert not advised("Move", lambda: moved(frame))


def test_a_chain_on_one_line_or_in_a_loop_is_named_once(advised, frame):
    def program():
        image = cv.UMat(frame)
        for _ in range(5):
            image = cv.add(cv.add(image, 1), 2)

    assert advised("Move", program).count("add (") == 1


def test_a_fallback_but_not_a_function_that_only_cv2_has(advised, frame, fallback_allowed):
    with pytest.warns(cv.FallbackWarning):
        text = advised("Avoid", lambda: cv.HoughLinesP(frame, 1, 0.1, 999))
    assert "HoughLinesP (test_advice.py:" in text
    assert "no kernel" in text
    assert not advised("Avoid", lambda: (cv.boundingRect(frame), cv.add(frame, frame)))


def test_umats_are_advised_only_where_a_gpu_could_gain():
    long = [Call(name, HOST, CV2_IS_FASTER, 0.002) for name in ("add", "flip")]
    assert changes(*long)[0].startswith("If there is a GPU, wrap the inputs in cv.UMat: add and flip took 4.0 ms")
    assert changes(*long, Call("ORB", "H100"))[0].startswith("Wrap the inputs")
    assert not changes(*long, Call("ORB", "EPYC", on_cpu_device=True))
    assert not changes(long[0])
    assert not changes(*[Call(name, HOST, CV2_IS_FASTER, 1e-5) for name in ("add", "flip")] * 999)


def test_many_small_calls_of_a_function_that_takes_batches():
    def calls(name, kernel_seconds):
        return [
            Call(name, "H100", seconds=kernel_seconds + 5e-5, launches=[Launch("", (1,), None, kernel_seconds)])
        ] * 99

    assert "99 calls of flip ran for 5 us each" in changes(*calls(cv.flip.__name__, 5e-6))[0]
    assert not changes(*calls("flip", 1e-4))
    assert not changes(*calls("my_kernel", 5e-6))


def test_files_that_one_thread_reads():
    reads = [Call("imread", HOST, seconds=0.01, thread=1) for _ in range(4)]
    assert changes(*reads)[0].startswith("Run imread in a pool of threads")
    assert not changes(*reads, Call("imread", HOST, thread=2))


def test_only_the_two_largest_gains_are_named_and_none_that_is_slight():
    falling = [Call(name, HOST, name, seconds, is_fallback=True) for name, seconds in (("a", 1), ("b", 3), ("c", 2))]
    assert [text[-2] for text in changes(*falling)] == ["b", "c"]
    assert not changes(*falling, Call("SIFT", "H100", seconds=100))
