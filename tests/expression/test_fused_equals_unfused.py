"""Random chains of functions and operators give the same bits in one kernel as in many."""

import numpy as np
from arrays import as_view, extreme

import lucidcv as cv

#: Each takes the value so far and the first input, and gives a depth from which any other can go on.
STEPS = [
    lambda value, first: cv.add(value, first, dtype=cv.CV_16S),
    lambda value, first: cv.subtract((0.5, 200, -3), value),
    lambda value, first: cv.multiply(value, value, scale=0.37),
    lambda value, first: cv.divide(value, first, scale=7.7),
    lambda value, first: cv.addWeighted(value, 0.7, first, -0.3, 5.5),
    lambda value, first: cv.convertScaleAbs(value, alpha=0.31, beta=-9),
    lambda value, first: cv.absdiff(value, first),
    lambda value, first: cv.max(value, (3, 40, -5)),
    lambda value, first: cv.bitwise_not(value, mask=cv.inRange(first, (0, 0, 9), (200, 255, 255))),
    lambda value, first: cv.merge(cv.split(value)[::-1]),
    lambda value, first: cv.LUT(cv.convertScaleAbs(value), np.arange(256, dtype=np.uint8)[::-1]),
    lambda value, first: value.convertTo(cv.CV_32F, 1 / 3, 0.1),
    lambda value, first: value.convertTo(cv.CV_8S, 1.5),
    lambda value, first: value.convertTo(cv.CV_16F).astype(np.float32),
    lambda value, first: value * 3 - first,
    lambda value, first: value * (value > first),
]


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(200 if metafunc.config.getoption("exhaustive") else 4))


def test_a_random_chain(seed):
    rng = np.random.default_rng(seed)
    # Four seeds in a row use every step once.
    order = np.random.default_rng(seed // 4).permutation(len(STEPS))[seed % 4 :: 4].tolist()

    def chain(value, first):
        for index in order:
            value = STEPS[index](value, first)
        return value

    inputs = [as_view(extreme(rng, (5, 53, 3), dtype), rng) for dtype in (["u1", "f4", "i2"][seed % 3], "u1")]
    with cv.profile() as profile:
        fused = cv.fuse(chain)(*inputs)
    np.testing.assert_array_equal(fused.get(), chain(*inputs).get(), strict=True)
    assert len(profile.launches) == 1
