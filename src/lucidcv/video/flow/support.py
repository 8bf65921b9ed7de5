"""What the dense methods take, and how closely they follow cv2."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ...constants import OPTFLOW_FARNEBACK_GAUSSIAN, OPTFLOW_USE_INITIAL_FLOW
from ...dispatch import Example, Route, Support
from ...dispatch.routing import breaking_even, is_finite
from ...dispatch.samples import Samples
from ...dispatch.support import IMAGE_DEPTHS, Arguments, never
from ...types import F32, U8
from ..support import moved_scene

#: Outside these ranges, a call is left to cv2. Below them, cv2's sums and its fit break down.
WINDOW_SIZES, POLY_RADII, POLY_SIGMAS = (2, 999), (1, 99), (0.3, 999)
MOST_ITERATIONS, MOST_SWEEPS, MOST_DESCENT_STEPS, LARGEST_PATCH = 2000, 5000, 1000, 64

_GRAY = (1,)
_NEAR, _SHARE_NEAR = 0.01, 0.99
#: Now and then rounding tips a patch's choice, and its neighbours follow.
_SHARE_NEAR_IN_DIS = 0.97


def _closeness(share: float) -> str:
    return (
        f"Sums are rounded differently. Between textured frames that match, at least {share:.0%} of the vectors lie "
        f"within {_NEAR} pixels of cv2's. In a flat or unmatched region [a vector may end elsewhere]"
        "(flow.md#how-close-to-cv2), as it does in cv2 without its optimisations."
    )


def judge_flow(ours: Any, theirs: Any, least_share: float = _SHARE_NEAR) -> str:
    """What is wrong with a flow between frames that match, or ""."""
    if isinstance(theirs, tuple):
        ours, theirs = (np.concatenate([*map(np.atleast_3d, planes)], -1) for planes in (ours, theirs))
    if (ours.shape, ours.dtype) != (theirs.shape, theirs.dtype):
        return f"gave {ours.dtype} {ours.shape}, not {theirs.dtype} {theirs.shape}"
    share = np.mean(np.linalg.norm(ours - theirs, axis=-1) <= _NEAR)
    return "" if share >= least_share else f"only {share:.1%} of the vectors lie within {_NEAR} pixels of cv2's"


judge_dis = partial(judge_flow, least_share=_SHARE_NEAR_IN_DIS)


def _frames(s: Samples) -> list[Any]:
    return [s.present(frame) for frame in moved_scene(s)]


def _guess(s: Samples, channels: int = 2) -> Any:
    """Within a pixel of the scene's motion."""
    return s.present(1 + s.values(F32, channels))


def _farneback_saves(call: Arguments) -> tuple[float, float]:
    """In nanoseconds: the saving for each pixel, less the time to launch the kernels of all levels and iterations."""
    launching = (300_000 + 30_000 * call["iterations"]) / call["prev"].size
    return 150 - launching, 60 - launching


def _farneback_agrees(call: Arguments) -> bool:
    """cv2 does not check the sizes of its windows, nor what `flow` holds."""
    is_usual = call["winsize"] >= WINDOW_SIZES[0] and call["poly_n"] >= POLY_RADII[0]
    return is_usual and all(is_finite(call[name]) for name in ("prev", "next", "flow") if call[name] is not None)


def _dis_saves(call: Arguments) -> tuple[float, float]:
    """Its work goes by the pixels of the finest scale."""
    settings = call["self"]._settings_for(*call["I0"].shape[1::-1])
    shrinking = 4**settings.finest
    return breaking_even(shrinking * (2500 if settings.refinement.iterations else 8000), shrinking * 30_000)


def _dis_agrees(call: Arguments) -> bool:
    """With gaps between the patches, cv2 overruns its arrays."""
    search = call["self"]._settings_for(*call["I0"].shape[1::-1]).search
    return search.stride <= search.size and (call["flow"] is None or is_finite(call["flow"]))


def _refinement_agrees(call: Arguments) -> bool:
    call["self"]._refinement()  # which refuses unusable settings
    return all(is_finite(array) for name, array in call.items() if name != "self")


_BOTH_FLAGS = OPTFLOW_USE_INITIAL_FLOW | OPTFLOW_FARNEBACK_GAUSSIAN

FARNEBACK = Support(
    IMAGE_DEPTHS,
    _GRAY,
    [
        Example(
            lambda cv, s: cv.calcOpticalFlowFarneback(*_frames(s), None, 0.5, 3, 15, 3, 5, 1.2, 0), judge=judge_flow
        ),
        Example(
            lambda cv, s: cv.calcOpticalFlowFarneback(*_frames(s), _guess(s), 0.8, 1, 6, 2, 5, 1.5, _BOTH_FLAGS),
            judge=judge_flow,
        ),
    ],
    modes="OPTFLOW_USE_INITIAL_FLOW, OPTFLOW_FARNEBACK_GAUSSIAN",
    differences=[_closeness(_SHARE_NEAR)],
    route=Route(_farneback_agrees, _farneback_saves),
)

DIS_CALC = Support(
    (U8,),
    _GRAY,
    [
        Example(lambda cv, s: cv.DISOpticalFlow_create().calc(*_frames(s), None), judge=judge_dis),
        Example(lambda cv, s: cv.DISOpticalFlow_create(0).calc(*_frames(s), _guess(s)), judge=judge_dis),
    ],
    modes=f"every preset and setting; patches of up to {LARGEST_PATCH}",
    differences=[
        _closeness(_SHARE_NEAR_IN_DIS),
        "A first guess counts for its own call only, where cv2 goes on trying it in later calls that have none. "
        "A guess that is not finite is not tried. "
        "Frames that are too narrow for their patches are an error, where cv2 reads past them.",
    ],
    route=Route(_dis_agrees, _dis_saves, agrees_if_older=never),
)


def _refinement(call: Any) -> Support:
    route = Route(_refinement_agrees, lambda _: breaking_even(4000, 30_000), agrees_if_older=never)
    examples = [Example(call, judge=judge_flow)]
    return Support((U8, F32), _GRAY, examples, differences=[_closeness(_SHARE_NEAR)], route=route)


REFINEMENT_CALC = _refinement(lambda cv, s: cv.VariationalRefinement_create().calc(*_frames(s), _guess(s)))
REFINEMENT_CALC_UV = _refinement(
    lambda cv, s: cv.VariationalRefinement_create().calcUV(*_frames(s), _guess(s, 1), _guess(s, 1))
)
