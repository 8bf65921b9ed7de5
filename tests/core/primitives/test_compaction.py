import numpy as np
import pytest

import lucidcv as cv
from lucidcv.core import primitives
from lucidcv.core.primitives import launch_groups, row_starts
from lucidcv.runtime import Source, launch

pytestmark = pytest.mark.usefixtures("any_group")

PROBES = """
#include "compaction.cl"
#define IS_NEGATIVE(value) ((value) < 0)
__kernel void keep_negative(__global const int *values, int count, __global int *kept, __global int *kept_count)
{
    __local int sums[GROUP_X];
    int total;
    COMPACT(values, count, IS_NEGATIVE, kept, total, sums)
    if (ITEM == 0)
        *kept_count = total;
}

__kernel void list_places(__global const ulong *bitmap, int words, int rows, __global const int *starts,
                          __global int2 *places)
{
    const int word = get_global_id(0), y = get_global_id(1);
    if (word >= words || y >= rows)
        return;
    int next = starts[y] + marks_in(bitmap + y * words, word);
    FOR_EACH_MARK(rest, bitmap[y * words + word])
        places[next++] = (int2)(y, word * MARKS_PER_WORD + lowest_mark(rest));
}
"""
SOURCE = Source(primitives.__file__, "probes.cl", PROBES)
SHARES = [0, 0.02, 0.5, 1]


@pytest.mark.parametrize("share", SHARES)
@pytest.mark.parametrize("count", [0, 1, 513, 3000])
def test_a_group_keeps_the_chosen_in_their_order(rng, count, share):
    values = np.where(rng.random(count) < share, -1, 1).astype(np.int32) * rng.integers(1, 10**6, count, np.int32)
    kept, kept_count = cv.UMat(np.zeros(count + 1, np.int32)), cv.UMat(np.full(1, -1, np.int32))
    launch_groups(SOURCE.kernel("keep_negative"), 1, cv.UMat(values), count, kept, kept_count)
    expected = values[values < 0]
    assert kept_count.get()[0] == len(expected)
    assert np.array_equal(kept.get(), np.pad(expected, (0, count + 1 - len(expected))))


@pytest.mark.parametrize("share", SHARES)
@pytest.mark.parametrize(("rows", "words"), [(1, 1), (37, 3), (600, 2)])
def test_marks_are_listed_in_reading_order(rng, rows, words, share):
    marked = rng.random((rows, words * 64)) < share
    bitmap = cv.UMat(np.packbits(marked, axis=1, bitorder="little").view("<u8"))
    starts, places = row_starts(bitmap), cv.UMat(np.zeros((marked.sum() + 1, 2), np.int32))
    assert starts.get().tolist() == [0, *marked.sum(axis=1).cumsum()]
    launch(SOURCE.kernel("list_places"), (words, rows), bitmap, words, rows, starts, places)
    assert np.array_equal(places.get()[:-1], np.argwhere(marked))
