import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv
from lucidcv.expression.nodes import parameter
from lucidcv.umat import device_call, evaluate, load

ONES = np.ones((5, 7), np.float32)


@pytest.fixture
def scaled():
    @device_call("scaled")
    def scaled(array, factor, dst=None):
        scaled.runs += 1
        return evaluate(load(array) * parameter(factor, array.dtype), dst)

    scaled.runs = 0
    return scaled


def test_a_warm_call_skips_the_body_and_gives_a_new_array(scaled):
    results = [scaled(cv.UMat(ONES * value), 2.0) for value in range(3)]
    assert_same(results, [ONES * 0, ONES * 2, ONES * 4])
    assert scaled.runs == 1


def test_numbers_that_compare_equal_are_told_apart(scaled):
    ones = cv.UMat(ONES)
    assert [np.signbit(scaled(ones, zero).get()).all() for zero in (0.0, -0.0, 0.0)] == [False, True, False]


def test_a_new_overlap_is_planned_anew(scaled, rng):
    values = rng.random((400, 300), np.float32)
    first, second = cv.UMat(values), cv.UMat(values)
    for _ in range(2):
        scaled(first[:-1], 2.0, second[1:])
    scaled(first[:-1], 2.0, first[1:])
    assert_same(first, second.get())


def test_dst_is_returned_and_replaced_on_warm_calls_too(scaled):
    for _ in range(3):
        for dst in (cv.UMat(ONES), cv.UMat(), cv.UMat(ONES[1:])):
            assert scaled(cv.UMat(ONES), 3.0, dst) is dst
            assert_same(dst, ONES * 3)


def test_a_function_that_keeps_its_array_runs_each_time():
    kept = []

    @device_call("keep")
    def keep(array):
        kept.append(array.copy())

    for value in range(3):
        keep(cv.UMat(ONES * value))
    assert_same(kept, [ONES * 0, ONES, ONES * 2])
