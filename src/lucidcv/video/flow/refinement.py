"""The launches of variational refinement."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from ...dispatch import Image
from ...errors import Unsupported
from ...integers import ceil_div, rounded_up
from ...runtime import Budget, Kernel, Plan, Source, launch, launch_planned
from ...types import F32, U8, DType
from ...umat import UMat, empty
from .frames import new_field
from .rows import launch_on_rows
from .support import MOST_SWEEPS

_VARIATIONAL = Source(__file__, "variational.cl")

# See variational.cl.
_PLANES, _MARGIN = 20, 8
#: One core relaxes such an image sooner than all cores do, as those need a launch for each turn.
_MOST_PIXELS_FOR_ONE_CORE = 100_000
#: A GPU's tiles, the best first: the work-items along a side, and the pixels along the side of each one's cell.
_TILES = (16, 4), (16, 2), (8, 4), (8, 2)


@dataclass(frozen=True)
class Refinement:
    """cv2's parameters. The weights are those of smoothness, constant brightness and constant gradients."""

    iterations: int
    sweeps: int
    omega: float
    alpha: float
    delta: float
    gamma: float
    epsilon: float

    def check(self) -> None:
        if (sweeps := self.iterations * max(self.sweeps, 1)) > MOST_SWEEPS:
            raise Unsupported(f"the device takes up to {MOST_SWEEPS:,} sweeps of refinement in all, not {sweeps:,}")


def refined(before: Image, after: Image, flow: Image, settings: Refinement) -> UMat:
    """`flow` with the increments that make it fit the frames better."""
    cols, rows, count = flow.cols, flow.rows, flow.count
    overlay = Image(empty((2 * count, rows, cols, 1), F32))
    launch(_kernel("overlay_frames", dtype=before.dtype), (cols, rows, count), before, after, flow, overlay, cols, rows)
    pitch = rounded_up(ceil_div(cols, 2), _MARGIN) + 2 * _MARGIN
    work = Image(empty((count * _PLANES * 2, rows + 2, pitch, 1), F32))
    launch(_kernel("differentiate"), (pitch, rows + 2, 2 * count), overlay, flow, work, cols, rows, pitch)

    terms = settings.alpha / 2, settings.delta / 2, settings.gamma / 2, settings.epsilon**2
    copy = 0
    for _ in range(settings.iterations):
        halves = ceil_div(cols, 2), 2 * rows, count
        launch_on_rows(partial(_kernel, "linearise"), halves, work, cols, rows, copy, terms)
        copy = _relax(work, flow, copy, settings)

    result = new_field(flow)
    launch(_kernel("add_increments"), (cols, rows, count), work, result, cols, rows, copy)
    return result.umat


def _kernel(name: str, lanes: int = 1, dtype: DType = U8, side: int = 1, cell: int = 1) -> Kernel:
    return _VARIATIONAL.kernel(name, LANES=lanes, T=dtype, SIDE=side, CELL=cell, MARGIN=_MARGIN)


def _relax(work: Image, flow: Image, copy: int, settings: Refinement) -> int:
    """Run the sweeps, each a red turn and a black one. Gives the copy of the increments that then holds them."""
    cols, rows, count, device = flow.cols, flow.rows, flow.count, flow.device
    lanes, group = device.tuning.flow_lanes, device.tuning.flow_rows_group
    across = 1 if device.cpu_shaped else ceil_div(cols, 2)
    is_alone = device.cpu_shaped and (cols * rows <= _MOST_PIXELS_FOR_ONE_CORE or count >= device.compute_units)
    done, total = 0, 2 * settings.sweeps

    def planner(budget: Budget) -> Plan:
        args = work, cols, rows, copy, settings.omega
        for side, cell in () if device.cpu_shaped else _TILES:
            if side**2 <= budget.group and (side * cell) ** 2 * 2 * F32.itemsize <= budget.local_bytes:
                turns = min(total - done, side * cell // 12 * 2)  # so the rims take at most a third of the width
                items = *(ceil_div(length, side * cell - 2 * turns) * side for length in (cols, rows)), count
                return Plan(_kernel("relax_tiles", side=side, cell=cell), items, (side, side, 1), (*args, turns))
        if is_alone:
            return Plan(_kernel("relax_rows", lanes), (1, 1, count), (1, 1, 1), (*args, rows, done, total - done))
        return Plan(_kernel("relax_rows", lanes), (across, rows, count), budget.fit(group), (*args, 1, done, 1))

    while done < total:
        plan = launch_planned(planner)
        done += plan.args[-1]
        copy ^= plan.kernel.name == "relax_tiles"
    return copy
