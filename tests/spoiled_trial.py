"""Compares what lucidcv gave for a spoiled call with cv2's answers."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from isolated_cv2 import IsolatedCv2, Refusal
from recorded_calls import as_example_gives, plain
from spoiled_calls import Spoiled

from lucidcv.dispatch.comparison import Case, difference
from lucidcv.dispatch.support import RECORDS


@dataclass(frozen=True)
class Trial:
    """A spoiled call for which lucidcv gave a result."""

    case: Case
    spoiled: Spoiled
    result: object
    reference: IsolatedCv2
    #: cv2's for the same call.
    answer: object

    @property
    def call(self):
        return self.spoiled.call

    @property
    def value(self):
        return plain(self.spoiled.value)

    @property
    def arrays(self):
        return [value for value in map(plain, self.call.values()) if isinstance(value, np.ndarray)]

    @property
    def tolerance(self):
        """An example's own holds for its mode only."""
        changes_mode = self.spoiled.parameter in ("flags", "interpolation", "power")
        return RECORDS[self.case.name].tolerance if changes_mode else self.case.tolerance

    def deviation(self, expected, *, loose_channel=False):
        """How the result differs from `expected` by more than the function states, or ""."""
        if isinstance(expected, Refusal):
            return f"gave a result, but cv2 refuses: {expected.reason}"
        try:
            ours, theirs = as_example_gives(self.case, self.result), as_example_gives(self.case, expected)
            fault = difference(ours, theirs, self.tolerance, loose_channel=loose_channel)
            return self.case.example.judge(ours, theirs) if fault and self.case.example.judge else fault
        except (AttributeError, IndexError, TypeError, ValueError):  # examples count on results of the usual form
            return f"gave {self.result!r:.200}, which cannot be compared with {expected!r:.200}"

    def gives(self, call, adjusted=lambda answer: answer):
        """Whether the result is cv2's for `call`."""
        answer = self.reference.answer(call)
        return not isinstance(answer, Refusal) and not self.deviation(adjusted(answer))

    def acts_as(self, value):
        """Whether the result is cv2's with `value` in place of the bad one."""
        return self.gives(self.spoiled.call_with(value))

    def cv2_refuses(self, *reasons):
        return isinstance(self.answer, Refusal) and any(reason in self.answer.reason for reason in reasons)
