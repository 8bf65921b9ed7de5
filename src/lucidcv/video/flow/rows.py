"""Launches a kernel that goes along rows: in vectors on a CPU, and with a work-item for each element on a GPU."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...runtime import Kernel, current_device, launch

#: The most of `tuning.flow_lanes`, for which rows have room at their ends.
MOST_LANES = 8


def launch_on_rows(with_lanes: Callable[[int], Kernel], items: tuple[int, int, int], *args: Any) -> None:
    """`items` counts the elements of a row, the rows and the images."""
    tuning = current_device().tuning
    if items[0] >= tuning.flow_lanes > 1:
        launch(with_lanes(tuning.flow_lanes), (1, *items[1:]), *args, group=tuning.flow_rows_group)
    else:
        launch(with_lanes(1), items, *args)
