"""cv2's two bases for optical flow. `isinstance` against them goes by these names."""

from ..dispatch.algorithm import Creatable, collect_garbage


class DenseOpticalFlow(Creatable):
    """Finds a vector for each pixel."""

    collectGarbage = collect_garbage


class SparseOpticalFlow(Creatable):
    """Follows given points."""
