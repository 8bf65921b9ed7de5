"""Lays out taps as the table that separable.cl reads, and resamples an image with them."""

from __future__ import annotations

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from ...dispatch import Image
from ...errors import Unsupported
from ...runtime import Block, Source, constant, current_device, launch
from ...types import F32, S32, DType, HostArray

RESAMPLE = Source(__file__, "resample.cl")

_CPU_LANES = 16
_WINDOW_ELEMENTS = 32
_NO_WINDOW = -1
# Tables grow with the sides, and making one takes the host some hundred bytes for each element.
_LONGEST_SIDE = 2**23


class Rounding(IntEnum):
    """How sums become results; see separable.cl."""

    UNROUNDED = 0
    NEAREST = 1
    SHIFTED = 2
    TRUNCATING = 3
    AVERAGED = 4


class Taps(NamedTuple):
    """For each position of the result along one axis, a row of source indices and a row of their weights."""

    indices: HostArray
    weights: HostArray

    def at(self, positions: HostArray) -> Taps:
        return Taps(self.indices[positions], self.weights[positions])

    def for_elements(self, channels: int, order: HostArray | None = None, *, planar: bool = False) -> Taps:
        """Taps for each element in place of each pixel, from the channels in `order`. Planes stand on a first axis."""
        order = np.arange(channels) if order is None else order
        indices = self.indices[:, None] * channels + order[:, None]
        weights = np.broadcast_to(self.weights[:, None], indices.shape)
        if planar:
            return Taps(indices.swapaxes(0, 1), weights.swapaxes(0, 1))
        return Taps(*(part.reshape(1, -1, part.shape[-1]) for part in (indices, weights)))


class Resampling(NamedTuple):
    """A separable resampling with its arithmetic."""

    across: Taps
    down: Taps
    rounding: Rounding
    sum_type: DType
    #: The fraction bits of a fixed-point sum.
    shift: int = 0
    #: Whether the number of taps varies with the scale, and so is no compile key.
    is_area: bool = False
    #: The pixels in a whole box of `Rounding.AVERAGED`.
    box_area: int = 1


class Sampler(NamedTuple):
    """What a kernel that includes separable.cl is built and launched with."""

    defines: dict[str, Any]
    table: Block
    plan: tuple[int, ...]
    #: The work-items across one plane, and down.
    runs: int
    strips: int
    group: tuple[int, int, int]
    work: int


def check_sides(*lengths: int) -> None:
    """Raise `Unsupported` for rows or columns of too many elements to list their taps."""
    if max(lengths) > _LONGEST_SIDE:
        raise Unsupported(f"the device resamples sides of up to {_LONGEST_SIDE:,} elements, not {max(lengths):,}")


def in_floats(across: Taps, down: Taps, dtype: DType, *, is_area: bool = False) -> Resampling:
    """A resampling with float32 weights and sums."""
    across, down = (Taps(taps.indices, taps.weights.astype(F32)) for taps in (across, down))
    return Resampling(across, down, Rounding.UNROUNDED if dtype == F32 else Rounding.NEAREST, F32, is_area=is_area)


def resample(image: Image, out: Image, resampling: Resampling) -> None:
    """Fill `out` from `image` in one launch."""
    sampler = plan_sampler(image, resampling._replace(across=resampling.across.for_elements(image.channels)))
    launch(
        RESAMPLE.kernel("resample", **sampler.defines),
        (sampler.runs, sampler.strips, out.count),
        *(image, out, sampler.table, sampler.plan, out.cols * out.channels, out.rows),
        group=sampler.group,
        work=sampler.work,
    )


def plan_sampler(image: Image, resampling: Resampling) -> Sampler:
    """The table and launch shape for a resampling whose `across` comes from `Taps.for_elements`."""
    cpu_shaped = current_device().cpu_shaped
    lanes = _CPU_LANES if cpu_shaped else 1
    across, down = resampling.across, resampling.down
    _, elements, taps_across = across.indices.shape
    rows, taps_down = down.indices.shape
    runs = -(-elements // lanes)
    filled_up = np.minimum(np.arange(runs * lanes), elements - 1)
    offsets, weights = (_words(part)[:, filled_up].reshape(-1, lanes, taps_across).swapaxes(1, 2) for part in across)
    tap_words = _with_windows(offsets, weights, image.cols * image.channels) if cpu_shaped else (offsets, weights)
    parts = [
        np.concatenate(tap_words, axis=2),
        np.stack([_words(part) for part in down], axis=2),
        _advances(down.indices) if not resampling.is_area else np.empty(0, S32),
    ]
    starts = np.cumsum([part.size for part in parts[:-1]]).tolist()
    box_share = int((np.float32(1) / np.float32(resampling.box_area)).view(S32))
    taps = 0 if resampling.is_area else taps_down
    strip_rows = 1 if not taps else 16 if cpu_shaped else 8

    group = (256, 1, 1) if cpu_shaped else (128, 1, 1)
    return Sampler(
        {
            "T": image.dtype,
            "SUM": resampling.sum_type,
            "FLOAT_SUM": resampling.sum_type == F32,
            "ROUNDING": int(resampling.rounding),
            "TAPS": taps,
            "LANES": lanes,
            "STRIP_ROWS": strip_rows,
        },
        constant(np.concatenate([part.ravel() for part in parts], dtype=S32)),
        (taps_across, taps_down, *starts, resampling.shift, resampling.box_area, box_share, 0),
        runs,
        -(-rows // strip_rows),
        group,
        4 * strip_rows * taps_across * taps_down,
    )


def _words(values: HostArray) -> HostArray:
    return values.view(S32) if values.dtype == F32 else values.astype(S32)


def _advances(indices: HostArray) -> HostArray:
    """For each row, how many of its source rows do not follow on from those of the row before."""
    taps = indices.shape[1]
    advances = np.full(len(indices), taps, S32)
    for advance in reversed(range(taps)):
        advances[1:][(indices[1:, : taps - advance] == indices[:-1, advance:]).all(axis=1)] = advance
    return advances


def _with_windows(offsets: HostArray, weights: HostArray, row_elements: int) -> tuple[HostArray, ...]:
    """Taps by run, tap and lane, with their windows. A run has none unless each half of each tap fits one."""
    halves = offsets.reshape(*offsets.shape[:2], 2, -1)
    starts = np.minimum(halves.min(axis=3, keepdims=True), row_elements - _WINDOW_ELEMENTS)
    fits = ((starts >= 0) & (halves < starts + _WINDOW_ELEMENTS)).all(axis=(1, 2, 3), keepdims=True)
    return (halves - starts * fits).reshape(offsets.shape), weights, np.where(fits, starts, _NO_WINDOW)[..., 0]
