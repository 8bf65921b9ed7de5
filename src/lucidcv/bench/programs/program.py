"""What a whole program is: ordinary cv2 code, the frames that it reads, and the check of its results."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

#: Columns and rows.
Size = tuple[int, int]
#: One turn of a program's loop: from its frames to a result on the host.
Turn = Callable[..., Any]


@dataclass(frozen=True)
class Inputs:
    """A program's arguments. In the ways that use UMats, each array among them is wrapped in one."""

    #: For each turn, in rotation.
    turns: Sequence[Sequence[Any]]
    #: For `Program.start`.
    setup: Sequence[Any] = ()


@dataclass(frozen=True)
class Program:
    group: ClassVar[str] = "program"

    name: str
    #: Given a module with cv2's names and the set-up's arguments, does what comes before the loop.
    start: Callable[..., Turn]
    inputs: Callable[[Size], Inputs]
    #: Given a turn's result and cv2's for the same turn, says what is wrong, or "".
    judge: Callable[[Any, Any], str]
    #: The speed-up that UMats aim for on a GPU, over the better of cv2 and cv2.UMat.
    gpu_target: float
    size: Size = (1920, 1080)
    #: How many turns from the start are checked, which also warms the program up.
    checked_turns: int = 2
    #: Further turns before the timing, for a program whose arguments keep changing until their tables are all made.
    warming_turns: int = 0


def on_host(array: Any) -> Any:
    """`array.get()` for a UMat of either library. It is all that a program does differently for UMats."""
    return array if isinstance(array, np.ndarray) else array.get()
