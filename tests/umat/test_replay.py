import sys

import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv
from lucidcv.expression.numbers import number
from lucidcv.runtime import current_device
from lucidcv.runtime.driver import cl
from lucidcv.umat import device_call, evaluate

ONES = np.ones((5, 7), np.float32)


def times(value, factor):
    return value * number(factor, value.dtype)


@pytest.fixture
def scaled():
    @device_call("scaled")
    def scaled(array, factor, dst=None):
        scaled.runs += 1
        return evaluate(times, array, factor, dst=dst)

    scaled.runs = 0
    return scaled


def test_the_third_call_skips_the_body_and_gives_a_new_array(scaled):
    results = [scaled(cv.UMat(ONES * value), 2.0) for value in range(4)]
    assert_same(results, [ONES * 0, ONES * 2, ONES * 4, ONES * 6])
    assert scaled.runs == 2


def test_a_call_is_replayed_again_after_many_that_were_not(scaled):
    ones = cv.UMat(ONES)
    for factor in [*range(600), *[0.5] * 30]:
        scaled(ones, factor)
    scaled.runs = 0
    assert_same(scaled(ones, 0.5), ONES / 2)
    assert scaled.runs == 0


def test_a_crop_is_replayed_wherever_it_moves(scaled, rng):
    values = rng.random((90, 64), np.float32)
    image, out = cv.UMat(values), cv.UMat(values)
    for top in range(1, 40):
        scaled(image[top : top + 5, 8:15][::-1], 2.0, out[2 * top : 2 * top + 5, 3:10])
        assert_same(out[2 * top : 2 * top + 5, 3:10], values[top : top + 5, 8:15][::-1] * 2)
    assert scaled.runs == 2


def test_numbers_that_compare_equal_are_told_apart(scaled):
    ones = cv.UMat(ONES)
    assert [np.signbit(scaled(ones, zero).get()).all() for zero in (0.0, 0.0, 0.0, -0.0)] == [False, False, False, True]


def test_each_change_of_arguments_gets_a_script_of_its_own():
    runs = []

    @device_call("numbered")
    def numbered(array, *args, **kwargs):
        runs.append(None)
        return array.copy(), len(runs)

    a, b = cv.UMat(ONES), cv.UMat(ONES)
    values = [
        1,
        True,
        1.0,
        np.float32(1),
        np.int32(1),
        "1",
        None,
        np.nan,
        (1, 2),
        [1, 2],
        (1, 2.0),
        (1, 2, 3),
        ((1, 2),),
    ]
    values += [ONES, ONES.T, ONES + 1, ONES.view(np.int32), a, b, b[1:], b.astype(np.uint8), [a, b], [b, b]]
    calls = [((), {}), ((1, 1), {}), ((), {"x": 1}), ((), {"y": 1}), ((), {"x": 2}), *(((v,), {}) for v in values)]
    for place, (args, kwargs) in enumerate(calls):
        assert [numbered(a, *args, **kwargs)[1] - 2 * place for _ in range(3)] == [1, 2, 2]
    for place, (args, kwargs) in enumerate(calls):
        assert numbered(a, *args, **kwargs)[1] - 2 * place == 2


def test_a_warm_call_follows_limits_and_shows_in_a_profile(scaled):
    ones = cv.UMat(ONES)
    for _ in range(3):
        scaled(ones, 2.0)
    with cv.ocl.limits(work_group_size=1):
        scaled(ones, 2.0)
    assert scaled.runs == 3
    with cv.profile() as profile:
        scaled(ones, 2.0)
    assert len(profile.launches) == 1


def test_a_warm_launch_that_fails_is_reported(scaled, monkeypatch):
    def failing(*_):
        raise cl.RuntimeError(cl._cl._ErrorRecord(msg="", code=cl.status_code.INVALID_OPERATION, routine="enqueue"))

    ones = cv.UMat(ONES)
    for _ in range(3):
        scaled(ones, 2.0)
    monkeypatch.setattr(current_device().queue, "enqueue_quietly", lambda *_: cl.status_code.INVALID_OPERATION)
    monkeypatch.setattr(cl, "enqueue_nd_range_kernel", failing)
    with pytest.raises(cv.error, match=r"^scaled: .*CL_INVALID_OPERATION"):
        scaled(ones, 2.0)


def test_a_warm_loop_that_never_waits_is_held_back(scaled, monkeypatch):
    queue, checkpoints, ones = current_device().queue, [], cv.UMat(ONES)
    checkpoint = queue.checkpoint
    monkeypatch.setattr(queue, "checkpoint", lambda event: checkpoints.append(checkpoint(event)))
    for _ in range(1024):
        scaled(ones, 2.0)
    assert len(checkpoints) == 4


def test_a_new_overlap_is_planned_anew(scaled, rng):
    values = rng.random((400, 300), np.float32)
    first, second = cv.UMat(values), cv.UMat(values)
    for _ in range(3):
        scaled(first[:-1], 2.0, second[1:])
    scaled(first[:-1], 2.0, first[1:])
    assert_same(first, second.get())


def test_views_of_one_array_are_replayed_only_at_the_same_distance(scaled, rng):
    values = rng.random((40, 8), np.float32)
    image = cv.UMat(values)
    for source, target in [(1, 20), (2, 21), (3, 22), (4, 23), (5, 6), (7, 6)]:
        scaled(image[source : source + 9], 2.0, image[target : target + 9])
        values[target : target + 9] = values[source : source + 9] * 2
    assert_same(image, values)
    assert scaled.runs == 4


def test_dst_is_returned_and_replaced_on_warm_calls_too(scaled):
    for _ in range(3):
        for dst in (cv.UMat(ONES), cv.UMat(), cv.UMat(ONES[1:])):
            assert scaled(cv.UMat(ONES), 3.0, dst) is dst
            assert_same(dst, ONES * 3)


def test_a_batchs_thresholds_are_new_on_each_warm_call(monkeypatch):
    batch = cv.UMat(np.ones((2, 5, 7, 1), np.uint8))
    for _ in range(30):
        cv.threshold(batch, 3, 9, cv.THRESH_BINARY)[0][:] = 0
    monkeypatch.setattr(sys.modules[cv.threshold.__module__], "_threshold", None)
    for _ in range(3):
        used, _ = cv.threshold(batch, 3, 9, cv.THRESH_BINARY)
        assert used.tolist() == [3, 3]
        used[:] = 0


def test_a_function_that_keeps_its_array_runs_each_time():
    kept = []

    @device_call("keep")
    def keep(array):
        kept.append(array.copy())

    for value in range(4):
        keep(cv.UMat(ONES * value))
    assert_same(kept, [ONES * 0, ONES, ONES * 2, ONES * 3])
