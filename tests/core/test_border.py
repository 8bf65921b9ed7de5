import cv2
import numpy as np
import pytest

import lucidcv as cv
from lucidcv.core import border
from lucidcv.runtime import Source, launch

PROBE = """
#include "core/border.cl"
__kernel void probe(__global int *positions, int count, int size, int mode)
{
    if (get_global_id(0) < count)
        positions[get_global_id(0)] = border_index(positions[get_global_id(0)], size, mode);
}
"""
KERNEL = Source(border.__file__, "probe.cl", PROBE).kernel("probe")


def mapped(positions, size, mode):
    values = cv.UMat(np.array(positions, np.int32))
    launch(KERNEL, (len(positions),), values, len(positions), size, mode)
    return values.get().tolist()


@pytest.mark.parametrize("mode", border.PADDING_BORDERS)
@pytest.mark.parametrize("size", [1, 2, 3, 7])
def test_positions_map_as_in_cv2(size, mode):
    positions = range(-40, 40)
    assert mapped(positions, size, mode) == [cv2.borderInterpolate(at, size, mode) for at in positions]


def test_the_farthest_positions_keep_the_period():
    far = [-(2**31), 2**31 - 1]
    for mode, period in [(cv.BORDER_WRAP, 7), (cv.BORDER_REFLECT, 14), (cv.BORDER_REFLECT_101, 12)]:
        assert mapped(far, 7, mode) == [cv2.borderInterpolate(at % period, 7, mode) for at in far]


def test_isolated_is_ignored_and_other_modes_are_refused():
    assert border.read_border(cv.BORDER_REFLECT | cv.BORDER_ISOLATED) == cv.BORDER_REFLECT
    with pytest.raises(cv.error, match="BORDER_REPLICATE"):
        border.read_border(cv.BORDER_WRAP, border.FILTER_BORDERS)
