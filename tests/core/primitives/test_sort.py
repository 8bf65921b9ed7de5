import numpy as np
import pytest

import lucidcv as cv
from lucidcv.core.primitives import Lists, sort_integers, sorted_records

pytestmark = pytest.mark.usefixtures("any_group")

LENGTHS = [[1], [0, 2, 0], [3, 4, 5, 16, 17, 64], [1500, 0, 257]]


def assert_sorted_stably(rng, lengths, words, key, draw_keys):
    """Sorts lists that have gaps between them."""
    starts = np.cumsum([0, *lengths]) + 3 * np.arange(len(lengths) + 1)
    records = rng.integers(0, 2**31, (starts[-1], words), np.int32)
    keys = draw_keys(len(records))
    records[:, key] = keys.view(np.int32)
    lists = Lists(cv.UMat(records), cv.UMat(starts[:-1].astype(np.int32)), cv.UMat(np.array(lengths, np.int32)))
    found = sorted_records(lists, key).records.get()
    for start, length in zip(starts, lengths, strict=False):
        own = slice(start, start + length)
        assert np.array_equal(found[own], records[own][np.argsort(keys[own], kind="stable")])


@pytest.mark.parametrize("lengths", LENGTHS, ids=str)
def test_records_go_by_a_float_and_ties_keep_their_order(rng, lengths):
    values = np.array([-np.inf, -1e-40, 0, 1e-40, np.inf, *rng.normal(0, 100, 200)], np.float32)
    assert_sorted_stably(rng, lengths, 3, 2, lambda count: rng.choice(values, count))


def test_the_key_may_be_a_count_in_any_column(rng):
    values = np.array([*range(20), 2**24 + 1, 2**24, 2**31 - 2, 2**31 - 1], np.int32)
    assert_sorted_stably(rng, [700, 90], 2, 0, lambda count: rng.choice(values, count))


def test_later_keys_break_ties(rng):
    records = np.column_stack([np.arange(900), rng.integers(-3, 4, (900, 3)) * 1.1, np.arange(900)]).astype(np.float32)
    lists = Lists(cv.UMat(records), cv.UMat(np.int32([0])), cv.UMat(np.int32([900])))
    assert np.array_equal(sorted_records(lists, 1, keys=3).records.get(), records[np.lexsort(records.T[3:0:-1])])


@pytest.mark.parametrize("dtype", [np.int64, np.uint32])
@pytest.mark.parametrize("lengths", LENGTHS, ids=str)
def test_integers_are_sorted_in_place(rng, lengths, dtype):
    limits, bounds = np.iinfo(dtype), np.cumsum([0, *lengths], dtype=np.int32)
    values = rng.choice(np.append(rng.integers(limits.min, limits.max, 300, dtype), dtype(limits.max)), bounds[-1])
    on_device = cv.UMat(values)
    sort_integers(on_device, cv.UMat(bounds), max(lengths))
    assert np.array_equal(on_device.get(), np.concatenate([np.sort(own) for own in np.split(values, bounds[1:-1])]))
