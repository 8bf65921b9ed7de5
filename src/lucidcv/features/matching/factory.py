"""Matchers by name, as cv2's tutorials make them."""

from __future__ import annotations

from numbers import Integral
from typing import Any

from ... import constants
from ...dispatch.host import find_cv2
from ...dispatch.passthrough import lookup
from ...errors import BadArgument
from .matcher import BFMatcher

_NORMS = {
    "BruteForce": constants.NORM_L2,
    "BruteForce-L1": constants.NORM_L1,
    "BruteForce-SL2": constants.NORM_L2SQR,
    "BruteForce-Hamming": constants.NORM_HAMMING,
    "BruteForce-HammingLUT": constants.NORM_HAMMING,
    "BruteForce-Hamming(2)": constants.NORM_HAMMING2,
}
_NAMES = {
    constants.DESCRIPTOR_MATCHER_FLANNBASED: "FlannBased",
    constants.DESCRIPTOR_MATCHER_BRUTEFORCE: "BruteForce",
    constants.DESCRIPTOR_MATCHER_BRUTEFORCE_L1: "BruteForce-L1",
    constants.DESCRIPTOR_MATCHER_BRUTEFORCE_HAMMING: "BruteForce-Hamming",
    constants.DESCRIPTOR_MATCHER_BRUTEFORCE_HAMMINGLUT: "BruteForce-HammingLUT",
    constants.DESCRIPTOR_MATCHER_BRUTEFORCE_SL2: "BruteForce-SL2",
}


def DescriptorMatcher_create(descriptorMatcherType: str | int | None = None, *, matcherType: int | None = None) -> Any:
    """A BFMatcher for the BruteForce names and constants, and cv2's own matcher for FlannBased."""
    given = matcherType if descriptorMatcherType is None else descriptorMatcherType
    name = given if isinstance(given, str) else _NAMES.get(int(given)) if isinstance(given, Integral) else None
    if name in _NORMS:
        return BFMatcher(_NORMS[name])
    if name == "FlannBased":
        return lookup("", "DescriptorMatcher_create")(name)
    failure = BadArgument(f"{given!r} is no matcher; give FlannBased, {', '.join(_NORMS)}, or a constant for one")
    failure.func = "DescriptorMatcher_create"
    raise failure


class _AnyMatcher(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, (BFMatcher, getattr(find_cv2(), "DescriptorMatcher", BFMatcher)))


class DescriptorMatcher(metaclass=_AnyMatcher):
    """`create` makes a matcher by name, and every matcher counts as an instance."""

    __module__ = "lucidcv"
    create = staticmethod(DescriptorMatcher_create)
