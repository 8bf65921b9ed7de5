from pathlib import Path

import pytest
from helpers import run_in_other_shape


@pytest.mark.slow
def test_long_lists_and_ties_in_the_kernels_of_the_other_shape():
    run_in_other_shape(
        Path(__file__).parent,
        "-k",
        "greedy or own_threshold or last_place or every_width or in_bands or overflow or (sift and test_settings)",
    )
