"""Fits a pair's models in cv2, where there is no device."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ...dispatch.host import require_cv2
from ...types import U8, HostArray
from .problem import ESSENTIAL, FARTHEST, FUNDAMENTAL, HOMOGRAPHY, MODELS, Fits, Problem, Settings, squared_errors


def fit_on_host(problems: Sequence[Problem], settings: Settings) -> Fits:
    cv2 = require_cv2("verifying matches without an OpenCL device")
    return Fits(*map(np.concatenate, zip(*(_fit(cv2, problem, settings) for problem in problems), strict=True)))


def _fit(cv2: Any, problem: Problem, settings: Settings) -> Fits:
    first, second = problem.ends()
    usable = (abs(np.hstack([first, second])) <= FARTHEST).all(axis=1)
    swapped, limit, shape = np.roll(second, -(len(second) // 2), axis=0), settings.threshold**2, (1, len(MODELS))
    fits = Fits(np.zeros((*shape, 3, 3)), np.zeros(shape, int), np.zeros(shape, int), np.zeros(len(first), U8))
    for model in MODELS:
        with suppress(cv2.error):  # too few usable points, or all in one place
            matrix = _estimate(cv2, model, problem, (first[usable], second[usable]), settings)
            if matrix is not None:
                inliers = usable & (squared_errors(model, matrix, first, second) <= limit)
                fits.matrices[0, model], fits.counts[0, model] = matrix, inliers.sum()
                fits.swapped_counts[0, model] = (squared_errors(model, matrix, first, swapped) <= limit).sum()
                fits.flags[inliers] |= 1 << model
    return fits


def _estimate(cv2: Any, model: int, problem: Problem, ends: tuple[HostArray, ...], settings: Settings) -> Any:
    usac = cv2.UsacParams()
    usac.threshold, usac.confidence, usac.maxIterations = settings[:3]
    usac.randomGeneratorState = settings.seed
    if model != ESSENTIAL:
        return {FUNDAMENTAL: cv2.findFundamentalMat, HOMOGRAPHY: cv2.findHomography}[model](*ends, usac)[0]
    first, second = problem.first.camera, problem.second.camera
    if first is None or second is None:
        return None
    essential = cv2.findEssentialMat(*ends, first, second, None, None, usac)[0]
    return None if essential is None else np.linalg.inv(second).T @ essential @ np.linalg.inv(first)
