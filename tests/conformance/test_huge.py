"""Every function on an image whose rows lie so far apart that it spans more than 4 GiB."""

import itertools

import cv2
import numpy as np
import pytest

import lucidcv
from lucidcv.dispatch import comparison
from lucidcv.dispatch.support import RECORDS
from lucidcv.runtime import current_device
from lucidcv.umat.base import wrap
from lucidcv.umat.layout import Layout

ROWS, STEP = 48, 100_000_000
PATCH = 4096


@pytest.fixture(scope="module")
def memory():
    if current_device().max_allocation < ROWS * STEP:
        pytest.skip("this device cannot hold it")
    return lucidcv.UMat(ROWS, STEP, lucidcv.CV_8U)


def spread(array, memory, place):
    """`array` in the last rows of `memory`, beside the arrays that are there already."""
    if array.ndim < 2 or len(array) > ROWS or not 0 < array[0].nbytes <= PATCH:
        return lucidcv.UMat(array)
    strides = (STEP, *np.ascontiguousarray(array).strides[1:])
    layout = Layout(array.shape, strides, array.dtype)
    view = wrap(memory._block, layout, (ROWS - len(array)) * STEP + place * PATCH)
    view[...] = array
    return view


@pytest.mark.huge
@pytest.mark.parametrize("case", [case for name in sorted(RECORDS) for case in comparison.cases(name)], ids=str)
def test_offsets_past_32_bits(case, memory, monkeypatch):
    places = itertools.count()
    monkeypatch.setitem(comparison._FORMS, comparison.Form.VIEW, lambda array: spread(array, memory, next(places)))
    assert comparison.compare(case, lucidcv, cv2, comparison.Form.VIEW) == ""
