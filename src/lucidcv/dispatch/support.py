"""Support records: what each function takes, and how closely it follows cv2.

They drive validation, the docs' table, the comparison with cv2 and `lucidcv check`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import Unsupported
from ..types import F32, F64, S8, S16, S32, U8, U16, DType, depth_name
from .samples import Samples

ALL_DEPTHS = (U8, S8, U16, S16, S32, F32, F64)
IMAGE_DEPTHS = (U8, U16, S16, F32)
FLOAT_DEPTHS = (F32, F64)
UP_TO_FOUR = (1, 2, 3, 4)


@dataclass(frozen=True)
class Tolerance:
    """How far a result may lie from cv2's, where cv2 disagrees with itself or the result is a float."""

    #: The largest difference in an integer result.
    steps: int = 0
    #: The largest difference in a float result, as a share of the result's largest magnitude.
    relative: float = 0.0

    def __str__(self) -> str:
        parts = [f"integers ±{self.steps}"] * bool(self.steps) + [f"floats {self.relative:g}"] * bool(self.relative)
        return ", ".join(parts) or "exact"


EXACT = Tolerance()


@dataclass(frozen=True)
class Example:
    """A call to compare with cv2, such as `lambda cv, s: cv.blur(s.image(), (5, 5))`.

    It runs once with lucidcv and once with cv2 as `cv`. The other fields narrow the record's.
    """

    call: Callable[[Any, Samples], Any]
    depths: Sequence[DType] | None = None
    channels: Sequence[int] | None = None
    tolerance: Tolerance | None = None
    #: Replaces the element-wise comparison: given our result and cv2's, says what is wrong, or "".
    judge: Callable[[Any, Any], str] | None = None


@dataclass(frozen=True)
class Support:
    """What a function does on the device. The depths and channels are those of its first array."""

    depths: Sequence[DType]
    #: None for any number.
    channels: Sequence[int] | None
    examples: Sequence[Example]
    #: The modes and flags that run on the device, for the docs.
    modes: str = ""
    tolerance: Tolerance = EXACT
    #: Each deliberate difference from cv2, as a sentence for the docs.
    differences: Sequence[str] = ()
    #: Whether four axes mean a batch.
    batches: bool = True

    def check(self, dtype: DType, channels: int) -> None:
        """Raise `Unsupported` for an array outside this record."""
        if dtype not in self.depths:
            raise Unsupported(f"the device takes {', '.join(map(depth_name, self.depths))} here, not {dtype}")
        if self.channels is not None and channels not in self.channels:
            raise Unsupported(f"the device takes {', '.join(map(str, self.channels))} channels here, not {channels}")


#: Every public function's record, by its name in cv2.
RECORDS: dict[str, Support] = {}
