"""Launches a kernel that goes along rows: in vectors on a CPU, and with a work-item for each element on a GPU."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...runtime import Kernel, current_device, launch

CPU_LANES = 8
#: Each work-item takes a row.
CPU_GROUP = (1, 16, 1)


def launch_on_rows(with_lanes: Callable[[int], Kernel], items: tuple[int, int, int], *args: Any) -> None:
    """`items` counts the elements of a row, the rows and the images."""
    if current_device().cpu_shaped and items[0] >= CPU_LANES:
        launch(with_lanes(CPU_LANES), (1, *items[1:]), *args, group=CPU_GROUP)
    else:
        launch(with_lanes(1), items, *args)
