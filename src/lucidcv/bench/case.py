"""What a case is: one job, and how each library does it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..runtime import Device
from .layouts import Layout
from .libraries import Library


@dataclass(frozen=True)
class Entry:
    """One library's way to do a case, with its inputs already in place."""

    call: Callable[[], Any]
    #: Given a result of `call`, says what is wrong with it, or "".
    judge: Callable[[Any], str] | None = None
    #: A peer's other settings for the same job. The fastest counts.
    alternatives: Sequence[Callable[[], Any]] = ()
    #: Multiplies the time, where `call` does a known share of the job.
    scale: float = 1.0
    #: Measures anything else that the case shows.
    figures: Callable[[], Mapping[str, float]] = dict


@dataclass(frozen=True)
class Case:
    """One row of the benchmark."""

    group: str
    name: str
    #: Makes the entry of each library that can do the job, ours included.
    entries: Mapping[str, Callable[[Library, Layout], Entry]]
    #: Whether its inputs follow the layout. Otherwise it runs once, however many layouts are asked for.
    has_layout: bool = False
    #: Whether the case means anything on a device.
    suits: Callable[[Device], bool] = lambda _: True
