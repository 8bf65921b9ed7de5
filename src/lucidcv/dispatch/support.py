"""Support records: what each function takes, and how closely it follows cv2.

They drive validation, the choice between the device and cv2, the docs' table, the comparison with cv2 and
`lucidcv check`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from ..errors import UnsupportedType
from ..types import BOOL, F32, F64, S8, S16, S32, U8, U16, DType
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


#: A call's arguments by their names, with the defaults filled in. A method's object is `self`.
Arguments = dict[str, Any]


def never(_: Arguments) -> bool:
    """For a route's `agrees_if_older`."""
    return False


@dataclass(frozen=True)
class Route:
    """What `routing.py` must know of a function or method to leave its ordinary calls on plain arrays to cv2."""

    #: Whether cv2 gives our result for a call. It is false wherever one of the record's `differences` could show.
    agrees: Callable[[Arguments], Any] | None = None
    #: The nanoseconds that the kernel saves over cv2 for each element of the first array, on a GPU and on a CPU.
    #: They were measured at 1080p, on an H100 beside 16 Xeon cores and on 2 cores of a Zen 3.
    #: None for a function that takes cv2 less time than the transfers would.
    saves: Callable[[Arguments], tuple[float, float]] | None = None
    #: What must hold too with cv2 4 or 5.0, whose results are not all those of 5.1.
    agrees_if_older: Callable[[Arguments], Any] | None = None
    #: Whether cv2 is right when `dst` is the very array that it reads.
    in_place: bool = False
    #: Whether a flat array may go to cv2 as one row, as the result is the same for both.
    flat_as_row: bool = False
    #: Whether flat arrays may go to cv2 as they are, unless it is an older one, which sees columns.
    flat_as_is: bool = False
    #: Changes cv2's result into ours, where one of the record's `differences` is cheap to make good.
    mend: Callable[[Any], None] | None = None
    #: The parameters' names, where overloads hide them from the function's signature.
    parameters: Sequence[str] = ()


class Tensors(Enum):
    """How one of cv2's functions takes a plain array of four axes or more. See `tensors.py`."""

    ALIKE = auto()  # its arrays and its results have one shape
    BROADCAST = auto()  # its operands and its mask broadcast to the shape of the result
    SUMMARISED = auto()  # its arrays have one shape, and give a few numbers
    ALONG_AN_AXIS = auto()  # `src` is reduced along `dim`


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
    #: Whether cv2 takes an empty array that the function would refuse, and so is left to answer.
    cv2_takes_empty: bool = False
    #: Whether four axes mean a batch.
    batches: bool = True
    #: None if plain arrays always take the device.
    route: Route | None = None
    #: None if cv2 refuses them, so that a plain array of four axes is a batch, as a UMat always is.
    tensors: Tensors | None = None
    #: Whether it draws other random numbers than cv2, so that the tolerance holds only where chance plays no part.
    is_random: bool = False

    @property
    def agrees_by_element(self) -> bool:
        """Whether the tolerance tells how near to cv2's a result is. If not, the differences do."""
        is_judged = self.tolerance == EXACT and all(example.judge for example in self.examples)
        return not (is_judged or self.is_random)

    def check(self, dtype: DType, channels: int) -> None:
        """Raise `UnsupportedType` for an array outside this record."""
        faults = []
        if dtype not in self.depths:
            faults.append((f"{_either(self.depths)} here, not {dtype}", _cure_for_depth(dtype, self.depths)))
        if self.channels is not None and channels not in self.channels:
            taken = f"{_either(self.channels)} channel{'s' * (max(self.channels) > 1)}"
            faults.append((f"{taken} here, not {channels}", _cure_for_channels(channels, self.channels)))
        if faults:
            causes, cures = zip(*faults, strict=True)
            raise UnsupportedType(f"the device takes {', and '.join(causes)}; {', and '.join(cures)}")


def _either(choices: Sequence[object]) -> str:
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def _cure_for_depth(given: DType, taken: Sequence[DType]) -> str:
    if given == BOOL and U8 in taken:
        return "convert it with `astype(np.uint8) * 255`"
    if F32 not in taken and U8 in taken:  # a bare cast would wrap, or turn 0..1 into zeros
        return "scale it to uint8 with convertScaleAbs"
    return f"convert it with `astype(np.{F32 if F32 in taken else taken[0]})`"


def _cure_for_channels(given: int, taken: Sequence[int]) -> str:
    if 1 not in taken:
        return f"give it {min(taken)} channels with cvtColor or merge"
    return f"{'make it gray with cvtColor, or ' * (given in (3, 4))}take one channel at a time with split"


#: Every public function's record, by its name in cv2.
RECORDS: dict[str, Support] = {}
