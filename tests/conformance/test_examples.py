"""Every function against cv2's CPU result, driven by its support record."""

from functools import partial

import cv2
import numpy as np
from helpers import skip_without_float64

import lucidcv
from lucidcv.dispatch import comparison
from lucidcv.dispatch.comparison import Form, cases, compare
from lucidcv.dispatch.support import RECORDS


def pytest_generate_tests(metafunc):
    if "case" in metafunc.fixturenames:
        exhaustive = metafunc.config.getoption("exhaustive")
        chosen = [case for name in sorted(RECORDS) for case in cases(name, exhaustive=exhaustive)]
        metafunc.parametrize("case", chosen, ids=str)
    if "first_case" in metafunc.fixturenames:
        metafunc.parametrize("first_case", [next(cases(name)) for name in sorted(RECORDS)], ids=str)


def test_matches_cv2(case, photograph):
    skip_without_float64(case.dtype)
    assert compare(case, lucidcv, cv2) == ""
    assert compare(case, lucidcv, cv2, Form.ARRAY, size=(200, 129), photograph=photograph) == ""
    if RECORDS[case.name].batches:
        assert compare(case, lucidcv, cv2, Form.BATCH, size=(35, 22)) == ""


def test_a_repeated_call_follows_new_pixels(first_case):
    skip_without_float64(first_case.dtype)
    for seed in (1, 2, 3, 4):
        assert compare(first_case, lucidcv, cv2, seed=seed) == ""


def test_views(first_case):
    skip_without_float64(first_case.dtype)
    assert compare(first_case, lucidcv, cv2, Form.VIEW) == ""
    assert compare(first_case, lucidcv, cv2, Form.STRIDED) == ""


def test_a_repeated_call_follows_a_view_that_moves(first_case, monkeypatch):
    skip_without_float64(first_case.dtype)
    for seed in (1, 2, 3, 4):
        # Whole multiples of 32 rows keep the alignment, which a replay depends on.
        monkeypatch.setitem(comparison._FORMS, Form.VIEW, partial(below_other_rows, 32 * seed))
        assert compare(first_case, lucidcv, cv2, Form.VIEW, seed=seed) == ""


def below_other_rows(count, array):
    return lucidcv.UMat(np.concatenate([np.ones((count, *array.shape[1:]), array.dtype), array]))[count:]
