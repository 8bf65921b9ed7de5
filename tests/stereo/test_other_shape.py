from pathlib import Path

from helpers import run_in_other_shape


def test_stereo_in_the_kernels_of_the_other_shape():
    run_in_other_shape(Path(__file__).parent, "--ignore", __file__, "-k", "as_in_cv2 or bands")
