"""OpenCV's number of threads, which holds for cv2 and for a CPU device alike."""

from __future__ import annotations

from ..runtime.cores import allowed_cores, cores_despite_limit, limit_cores
from .arguments import whole
from .host import find_cv2
from .naming import named


@named
def setNumThreads(nthreads: int) -> None:
    """Limit the cores that cv2, a CPU device and copies use. 0 means one, and a negative number lifts the limit."""
    count = whole(nthreads, "nthreads")
    if (cv2 := find_cv2()) is not None:
        cv2.setNumThreads(count)
    limit_cores(None if count < 0 else max(count, 1))


def getNumThreads() -> int:
    """How many cores a call may use. Where a CPU device could not follow `setNumThreads`, it is that device's."""
    cv2 = find_cv2()
    return cores_despite_limit() or (allowed_cores() if cv2 is None else cv2.getNumThreads())
