"""Lucas-Kanade tracking as an object."""

from __future__ import annotations

from collections.abc import Sequence

from ..constants import TERM_CRITERIA_COUNT, TERM_CRITERIA_EPS
from ..dispatch.algorithm import accessors
from ..dispatch.arguments import pair, real
from ..dispatch.naming import named
from ..umat import Array
from .bases import SparseOpticalFlow
from .lucas_kanade import calcOpticalFlowPyrLK, read_criteria


class SparsePyrLKOpticalFlow(SparseOpticalFlow):
    """`calcOpticalFlowPyrLK` with its settings kept."""

    _NAME = "SparsePyrLKOpticalFlow"
    _DEFAULT_NAME = f"SparseOpticalFlow.{_NAME}"

    getWinSize, setWinSize = accessors("WinSize", pair)
    getMaxLevel, setMaxLevel = accessors("MaxLevel")
    getTermCriteria, setTermCriteria = accessors("TermCriteria", read_criteria, "crit")
    getFlags, setFlags = accessors("Flags")
    getMinEigThreshold, setMinEigThreshold = accessors("MinEigThreshold", real)

    @named
    def __init__(
        self,
        winSize: Sequence[int] = (21, 21),
        maxLevel: int = 3,
        crit: tuple[int, int, float] = (TERM_CRITERIA_COUNT + TERM_CRITERIA_EPS, 30, 0.01),
        flags: int = 0,
        minEigThreshold: float = 1e-4,
    ) -> None:
        self._start_with(
            WinSize=winSize, MaxLevel=maxLevel, TermCriteria=crit, Flags=flags, MinEigThreshold=minEigThreshold
        )

    @named
    def calc(
        self,
        prevImg: Array,
        nextImg: Array,
        prevPts: Array,
        nextPts: Array | None,
        status: Array | None = None,
        err: Array | None = None,
    ) -> tuple[Array, Array, Array]:
        """Where each point went, whether it was found (1) or lost (0), and how much its window differs there."""
        search = self.getWinSize(), self.getMaxLevel(), self.getTermCriteria(), self.getFlags()
        return calcOpticalFlowPyrLK(prevImg, nextImg, prevPts, nextPts, status, err, *search, self.getMinEigThreshold())


SparsePyrLKOpticalFlow_create = SparsePyrLKOpticalFlow
