"""Programs that watch a video."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .program import Turn, on_host

_GREEN = (0, 255, 0)


def motion(cv: Any) -> Turn:
    """Counts the pixels that differ from a running mean."""
    disc = cv.getStructuringElement(cv.MORPH_ELLIPSE, (5, 5))
    background = None

    def turn(frame: Any) -> Any:
        nonlocal background
        gray = cv.GaussianBlur(cv.cvtColor(frame, cv.COLOR_BGR2GRAY), (11, 11), 0)
        if background is None:
            background = cv.multiply(gray, 1, dtype=cv.CV_32F)
        change = cv.absdiff(gray, cv.convertScaleAbs(background))
        _, moved = cv.threshold(change, 25, 255, cv.THRESH_BINARY)
        cv.accumulateWeighted(gray, background, 0.05)
        return cv.countNonZero(cv.morphologyEx(moved, cv.MORPH_OPEN, disc))

    return turn


def watch(cv: Any) -> Turn:
    """Gives the box and area of each thing in front of the background."""
    disc = cv.getStructuringElement(cv.MORPH_ELLIPSE, (5, 5))
    subtractor = cv.createBackgroundSubtractorMOG2()

    def turn(frame: Any) -> Any:
        foreground = subtractor.apply(frame, learningRate=0.005)
        _, without_shadows = cv.threshold(foreground, 200, 255, cv.THRESH_BINARY)
        _, _, statistics, _ = cv.connectedComponentsWithStats(cv.morphologyEx(without_shadows, cv.MORPH_OPEN, disc))
        return on_host(statistics)[1:]

    return turn


def overlay(cv: Any) -> Turn:
    """Brightens a frame, and draws a detector's findings on it."""

    def turn(frame: Any, detections: Sequence[tuple[Sequence[int], str]]) -> Any:
        shown = cv.convertScaleAbs(frame, alpha=1.2, beta=10)
        for (left, top, width, height), label in detections:
            cv.rectangle(shown, (left, top), (left + width, top + height), _GREEN, 2)
            cv.putText(shown, label, (left, top - 6), cv.FONT_HERSHEY_SIMPLEX, 0.7, _GREEN, 2)
        return on_host(shown)

    return turn


def flow(cv: Any) -> Turn:
    """Measures how far the pixels move from one frame to the next, on average."""

    def turn(*frames: Any) -> Any:
        before, after = (cv.cvtColor(frame, cv.COLOR_BGR2GRAY) for frame in frames)
        vectors = cv.calcOpticalFlowFarneback(before, after, None, 0.5, 3, 15, 3, 5, 1.2, 0)
        across, down = cv.split(vectors)
        return cv.mean(cv.magnitude(across, down))[0]

    return turn
