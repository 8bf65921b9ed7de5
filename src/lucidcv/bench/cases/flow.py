"""Dense optical flow between a frame and the same a little turned and moved."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...constants import BORDER_REFLECT, OPTFLOW_FARNEBACK_GAUSSIAN
from ...dispatch.host import require_cv2, stack_results
from ...types import HostArray
from ...umat.calls import to_host
from ...video.flow.support import judge_dis, judge_flow
from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import CV2, CV2_UMAT, OURS, Library
from .images import Judge, placed

#: Given a module with cv2's names, gives the function of two frames that is timed.
Maker = Callable[[Any], Callable[[Any, Any], Any]]

_MOTION = np.array([[1.002, 0.001, 2.3], [-0.001, 1.002, -1.4]])


def _farneback(flags: int) -> Maker:
    return lambda cv: (
        lambda before, after: cv.calcOpticalFlowFarneback(before, after, None, 0.5, 3, 15, 3, 5, 1.2, flags)
    )


def _dis(preset: str) -> Maker:
    def make(cv: Any) -> Callable[[Any, Any], Any]:
        search = cv.DISOpticalFlow_create(getattr(cv, f"DISOPTICAL_FLOW_PRESET_{preset}"))
        return lambda before, after: search.calc(before, after, None)

    return make


def _moved(frame: HostArray) -> HostArray:
    moved = require_cv2("making the frames").warpAffine(frame, _MOTION, frame.shape[1::-1], borderMode=BORDER_REFLECT)
    return moved.reshape(frame.shape)


def _case(name: str, make: Maker, compare: Judge) -> Case:
    def entry(library: Library, layout: Layout) -> Entry:
        before = layout.image("8U")
        pairs = [(frame, _moved(frame)) for frame in (before if layout.batch else [before])]
        is_ours, estimate = library.name == OURS, make(library.module)
        calls = [[np.stack(frames) for frames in zip(*pairs, strict=True)]] if is_ours and layout.batch else pairs
        # cv2's DIS refuses a view.
        inputs = [[placed(library, layout, one) if is_ours else library.put(one) for one in pair] for pair in calls]

        def judge(results: Any) -> str:
            expected = [make(require_cv2("checking results"))(*pair) for pair in pairs]
            return compare(to_host(results[0]), stack_results(expected) if layout.batch else expected[0])

        return Entry(lambda: [estimate(*pair) for pair in inputs], judge if is_ours else None)

    return Case("dense-flow", name, dict.fromkeys((OURS, CV2, CV2_UMAT), entry), has_layout=True)


CASES = (
    _case("Farneback", _farneback(0), judge_flow),
    _case("Farneback Gaussian", _farneback(OPTFLOW_FARNEBACK_GAUSSIAN), judge_flow),
    *(_case(f"DIS {preset.lower()}", _dis(preset), judge_dis) for preset in ("ULTRAFAST", "FAST", "MEDIUM")),
)
