"""Launches kernels in which one work-group goes through a list, with group.cl."""

from __future__ import annotations

from typing import Any

from ...runtime import Kernel, current_device, launch

_GPU_GROUP = 512


def launch_groups(kernel: Kernel, lists: int, *args: Any) -> None:
    """Run one work-group for each list: (GROUP_X, list). On a CPU the group is one item."""
    size = 1 if current_device().cpu_shaped else _GPU_GROUP
    launch(kernel, (1, lists), *args, group=(size, 1), tiled=True)
