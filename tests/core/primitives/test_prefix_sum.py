import numpy as np
import pytest

import lucidcv as cv
from lucidcv.core import primitives
from lucidcv.core.primitives import launch_groups, prefix_sums
from lucidcv.runtime import Source

pytestmark = pytest.mark.usefixtures("any_group")

PROBE = """
#define SUMMED long
#include "prefix_sum.cl"
__kernel void probe(__global const long *values, __global long2 *found, __global int *size)
{
    __local long sums[GROUP_X];
    group_prefix_sum(1, sums);
    const PrefixSum sum = group_prefix_sum(values[ITEM], sums);
    found[ITEM] = (long2)(sum.before, sum.total);
    if (is_last_item())
        *size = GROUP_SIZE;
}
"""
KERNEL = Source(primitives.__file__, "probe.cl", PROBE).kernel("probe")
LARGEST = np.iinfo(np.int32).max


@pytest.mark.parametrize("length", [0, 1, 2, 511, 512, 513, 5000])
def test_the_sums_are_numpys(rng, length):
    counts = rng.integers(0, 1000, length, np.int32)
    assert prefix_sums(cv.UMat(counts)).get().tolist() == [0, *counts.cumsum()]


def test_sums_stop_at_the_largest_int32(rng):
    counts = rng.integers(0, LARGEST // 300, 3000, np.int32)
    expected = np.minimum(counts.cumsum(dtype=np.int64), LARGEST)
    assert prefix_sums(cv.UMat(counts)).get().tolist() == [0, *expected]


def test_each_item_gets_the_sum_before_it_and_the_total_in_64_bits(rng):
    values = rng.integers(0, 2**40, 512)
    found, size = cv.UMat(np.zeros((512, 2), np.int64)), cv.UMat(np.zeros(1, np.int32))
    launch_groups(KERNEL, 1, cv.UMat(values), found, size)
    values = values[: size.get()[0]]
    before, totals = found.get()[: len(values)].T
    assert np.array_equal(before, values.cumsum() - values)
    assert set(totals) == {values.sum()}
