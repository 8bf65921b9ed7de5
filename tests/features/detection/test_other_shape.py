from pathlib import Path

import pytest
from helpers import run_python

from lucidcv.runtime import current_device


@pytest.mark.slow
def test_long_lists_and_ties_in_the_kernels_of_the_other_shape():
    chosen = [str(Path(__file__).parent), "-q", "-k", "greedy or own_threshold or last_place or every_width"]
    shape = "gpu" if current_device().cpu_shaped else "cpu"
    run_python(f"import pytest; raise SystemExit(pytest.main({chosen}))", LUCIDCV_KERNEL_SHAPE=shape)
