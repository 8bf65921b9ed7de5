from pathlib import Path

from helpers import run_in_other_shape


def test_regions_in_the_kernels_of_the_other_shape():
    run_in_other_shape(Path(__file__).parent, "--ignore", __file__, "-k", "noise or zeros")
