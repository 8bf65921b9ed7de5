from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv


@pytest.fixture
def frames(rng):
    return tuple(rng.integers(0, 256, (2, 45, 67, 3), np.uint8))


def chain(cv, a, b, level=25):
    mixed = cv.addWeighted(cv.absdiff(a, b), 0.7, b, 0.4, -20)
    return cv.bitwise_and(cv.threshold(cv.convertScaleAbs(mixed, alpha=1.3, beta=-90), level, 255, 0)[1], a)


def kernels_of(function, *args):
    with cv.profile() as profile:
        result = function(*args)
    return result, len(profile.launches)


def test_a_chain_is_one_kernel_with_every_rounding_kept(frames):
    fused = cv.fuse(lambda a, b: chain(cv, a, b))
    result, kernels = kernels_of(fused, *map(cv.UMat, frames))
    assert_same(result, chain(cv, *frames))
    assert (kernels, type(result)) == (1, cv.UMat)
    assert_same(fused(*frames), chain(cv, *frames))
    assert isinstance(fused(*frames), np.ndarray)


def test_several_outputs_and_operators_share_the_kernel(frames):
    def body(a, b):
        blue, green, _ = cv.split(cv.max(a, b))
        return {"half": a / 2, "planes": (blue, green > 100), "gray": cv.cvtColor(b, cv.COLOR_BGR2GRAY)}

    a, b = map(cv.UMat, frames)
    for _ in range(2):
        result, kernels = kernels_of(cv.fuse(body), a, b)
        assert_same(result, cv.umat.calls.to_host(body(a, b)))
        assert kernels == 1


def test_a_warm_call_does_not_trace_and_new_sizes_or_numbers_build_nothing(frames, rng):
    traces, count = [], 0

    @cv.fuse
    def fused(a, b, level):
        nonlocal count
        count += 1
        traces.append(level)
        return chain(cv, a, b, level)

    for pair in (frames, frames[::-1], frames):
        assert_same(fused(*map(cv.UMat, pair), 25), chain(cv, *pair))
    assert (traces, count) == ([25], 1)
    for shape, level in (((8, 9, 3), 3), ((130, 257, 3), 200)):
        a, b = rng.integers(0, 256, (2, *shape), np.uint8)
        built = len(cv.runtime.programs._programs)
        result = fused(cv.UMat(a), cv.UMat(b), level=level)
        assert len(cv.runtime.programs._programs) == built
        assert_same(result, chain(cv, a, b, level))


def test_other_calls_run_in_order(frames):
    def body(cv, a, b):
        blurred = cv.GaussianBlur(cv.absdiff(cv.bitwise_not(a), b), (5, 5), 0)
        return cv.add(cv.subtract(blurred, a), cv.mean(blurred))

    fused = cv.fuse(lambda a, b: body(cv, a, b))
    for pair in (frames, frames[::-1], (frames[0] // 2, frames[1])):
        assert_same(fused(*map(cv.UMat, pair)), body(cv2, *pair))


@pytest.mark.parametrize("present", [cv.UMat, np.copy])
def test_writes_keep_their_order(frames, present):
    def body(cv, a, b):
        before = cv.bitwise_not(a)
        cv.add(a, b, dst=a)
        total = cv.add(before, b)
        cv.subtract(total, a, dst=total)
        b[2:5] = 7
        total[:, :3] = 1
        return before, total

    fused = cv.fuse(lambda a, b: body(cv, a, b))
    for _ in range(2):
        ours, theirs = tuple(map(present, frames)), tuple(map(np.copy, frames))
        assert_same((fused(*ours), ours), (body(cv2, *theirs), theirs))


def test_outer_variables_are_followed(frames):
    background, level, options = cv.UMat(frames[1]), 25, SimpleNamespace(invert=False)

    def helper(frame):
        return chain(cv, frame, background, level)

    fused = cv.fuse(lambda frame: cv.bitwise_not(helper(frame)) if options.invert else helper(frame))
    frame = cv.UMat(frames[0])
    assert_same(fused(background), chain(cv, frames[1], frames[1]))
    assert_same(fused(frame), chain(cv, *frames))
    background, level = cv.UMat(frames[1] // 2), 90
    assert_same(fused(frame), chain(cv, frames[0], frames[1] // 2, 90))
    options.invert = True
    assert_same(fused(frame), ~chain(cv, frames[0], frames[1] // 2, 90))


def test_a_function_may_remember_its_last_frame(frames):
    previous = cv.UMat(frames[0])

    @cv.fuse
    def moved(frame):
        nonlocal previous
        difference, previous = cv.absdiff(frame, previous), frame
        return difference

    sequence = [frames[0], frames[1], frames[0] // 2, frames[1] // 3]
    assert_same([moved(cv.UMat(frame)) for frame in sequence[1:]], list(map(cv2.absdiff, sequence, sequence[1:])))


@pytest.mark.parametrize(
    "look", [lambda u: 1 if u > 5 else 0, lambda u: u.get(), lambda u: float(u[0, 0, 0]), np.asarray]
)
def test_looking_at_pixels_is_a_clear_error(frames, look):
    with pytest.raises(cv.error, match="cannot read or branch on pixel values"):
        cv.fuse(lambda a: look(cv.add(a, 1)))(cv.UMat(frames[0]))
    assert_same(cv.add(cv.UMat(frames[0]), 1), cv2.add(frames[0], 1))


def test_fused_functions_nest_and_take_views_and_batches(frames):
    inner = cv.fuse(lambda a, b: chain(cv, a, b))
    outer = cv.fuse(lambda a, b: cv.bitwise_not(inner(a, b)))
    batch = np.stack(frames)[:, 1:, 2:]
    result, kernels = kernels_of(outer, cv.UMat(np.stack(frames))[:, 1:, 2:], cv.UMat(batch[::-1]))
    assert_same(result, np.stack([~chain(cv, *batch), ~chain(cv, *batch[::-1])]))
    assert kernels == 1


def test_without_a_device_it_runs_unfused_on_the_host(frames, fallback_allowed):
    fused = cv.fuse(lambda a, b: chain(cv, a, b))
    cv.ocl.setUseOpenCL(False)
    try:
        result, kernels = kernels_of(fused, *map(cv.UMat, frames))
    finally:
        cv.ocl.setUseOpenCL(True)
    assert_same(result, chain(cv2, *frames))
    assert kernels == 0
