"""float64 computed with integers gives the bits that the hardware gives."""

import numpy as np
import pytest

from lucidcv.core.reductions import totals
from lucidcv.runtime import Source, launch
from lucidcv.umat import download, empty, upload

SOURCE = """
#undef HAS_FP64
#include "float64.cl"
__kernel void apply(__global const ulong *a, __global const ulong *b, __global ulong *out, int count)
{
    const int i = get_global_id(0);
    if (i >= count) return;
    const ulong results[] = {
        f64_add(a[i], b[i]), f64_mul(a[i], b[i]), f64_div(a[i], b[i]), f64_sqrt(a[i]), f64_from((long)a[i] >> i % 64),
        f64_from(as_float((uint)a[i])), f64_from(f64_to_float(a[i])), f64_from(f64_round(a[i])),
        f64_from((int)f64_less(a[i], b[i])),
    };
    for (int k = 0; k < 9; k++) out[k * count + i] = results[k];
}
"""
SPECIAL = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.5,
    1.5,
    2.5,
    np.inf,
    -np.inf,
    np.nan,
    1e308,
    5e-324,
    2.0**-150,
    2.0**-149,
    3.4028235677973366e38,
]


@pytest.fixture(scope="module")
def computed():
    rng = np.random.default_rng(0)
    wide = rng.standard_normal((2, 20000)) * 2.0 ** rng.integers(-160, 160, (2, 20000))
    near = rng.standard_normal((2, 20000)) * 2.0 ** rng.integers(0, 3, (2, 20000))
    ties = rng.integers(-(2**53), 2**53, (2, 20000)) * 2.0 ** rng.integers(-3, 3, (2, 20000))
    subnormal = rng.standard_normal((2, 20000)) * 2.0 ** rng.integers(-1074, -1000, (2, 20000))
    cancelling = np.stack([wide[0], -np.nextafter(wide[0], wide[1])])
    a, b = np.hstack([wide, near, ties, subnormal, cancelling, np.reshape(np.meshgrid(SPECIAL, SPECIAL), (2, -1))])
    out = empty((9, len(a)), np.dtype(np.float64))
    launch(Source(totals.__file__, "test", SOURCE).kernel("apply"), (len(a),), upload(a), upload(b), out, len(a))
    return a, b, download(out)


EXPECTED = {
    "add": lambda a, b: a + b,
    "mul": lambda a, b: a * b,
    "div": lambda a, b: a / b,
    "sqrt": lambda a, b: np.sqrt(a),
    "from_long": lambda a, b: a.view(np.int64) >> np.arange(len(a)) % 64,
    "from_float": lambda a, b: a.view(np.uint64).astype(np.uint32).view(np.float32),
    "to_float": lambda a, b: a.astype(np.float32),
    "round": lambda a, b: np.rint(np.nan_to_num(a).clip(-(2**40), 2**40)) + 0.0,
    "less": lambda a, b: a < b,
}


@pytest.mark.parametrize("name", EXPECTED)
def test_matches_the_hardware(computed, name):
    a, b, results = computed
    with np.errstate(all="ignore"):
        expected = EXPECTED[name](a, b).astype(np.float64)
    actual = results[list(EXPECTED).index(name)]
    same = (actual.view(np.uint64) == expected.view(np.uint64)) | (np.isnan(actual) & np.isnan(expected))
    assert np.all(same), (a[~same][:3], b[~same][:3])
