"""Which screen a search uses, and how its work is cut up. See keys.cl for buckets and segments."""

from __future__ import annotations

import platform
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from ...errors import BuildError
from ...integers import ceil_div, power_within, rounded_up
from ...runtime import Device, Kernel, Source, current_device
from ...runtime.compiler import compile_kernel
from ...runtime.state import thread
from ...tuning import WARP
from .grid_fitting import GRID_WIDTHS
from .metric import HAMMING, HAMMING2, L1, L2, Metric

#: Packed sets start at multiples of this many rows, so no tile of any screen reads past its set's padding.
ROW_ALIGNMENT = 128
#: A key has ten bits for a row's position.
_DEEPEST = 1024
_LARGE_GPU_UNITS = 16
# The usual widths, whose queries the tensor screen keeps in registers: up to 256 floats.
_HELD_CHUNKS = (1, 2, 4, 8)
_LONG_LAUNCH_QUERIES = 1 << 17
# What a large GPU's work-group takes into local memory at a time.
STAGE_WORDS = 16
# Wider rows would overflow the integer keys of screen_tensor.cl.
_MOST_TENSOR_BIT_PIECES = 512
# The 14 significant bits of a key's score hold any bit count of so many words.
_MOST_EXACT_WORDS = 512
# A work-item of screen_nibbles.cl takes rows of up to 128 bytes apart, on its stack.
_MOST_NIBBLE_PIECES = 8
# On a grid, several rows are measured for each neighbour.
_MOST_GRID_K = 16
_IS_X86 = platform.machine().lower() in ("x86_64", "amd64")

_SOURCES = {name: Source(__file__, f"screen_{name}.cl") for name in ("cpu", "nibbles", "gpu", "tensor", "direct")}


class Tiling(NamedTuple):
    """How a screen's work-items cover queries and rows."""

    kernel: str
    #: A tile is so many queries against one segment, and takes so many work-items.
    queries: int
    items: int
    lanes: int
    run: int
    #: The rows of one bucket that a pass of the inner loop takes.
    stride: int
    group: int
    #: The work-items that keep one compute unit busy.
    unit_items: int


class Screen(Enum):
    AVX512 = Tiling("cpu", queries=8, items=1, lanes=16, run=1, stride=2, group=1, unit_items=8)
    AVX2 = Tiling("cpu", queries=4, items=1, lanes=8, run=1, stride=2, group=1, unit_items=8)
    AVX2_NIBBLES = Tiling("nibbles", queries=64, items=1, lanes=8, run=1, stride=8, group=1, unit_items=8)
    AVX512_GRID = Tiling("grid", queries=8, items=1, lanes=16, run=1, stride=2, group=1, unit_items=8)
    AVX2_GRID = Tiling("grid", queries=4, items=1, lanes=8, run=1, stride=2, group=1, unit_items=8)
    NEON = Tiling("cpu", queries=8, items=1, lanes=4, run=1, stride=2, group=1, unit_items=8)
    CPU_DIRECT = Tiling("direct", queries=16, items=1, lanes=1, run=1, stride=8, group=1, unit_items=8)
    NARROW_CPU_DIRECT = Tiling("direct", queries=8, items=1, lanes=1, run=1, stride=4, group=1, unit_items=8)
    SMALL_GPU = Tiling("gpu", queries=4, items=16, lanes=16, run=4, stride=4, group=128, unit_items=1024)
    LARGE_GPU = Tiling("gpu", queries=8, items=16, lanes=16, run=4, stride=8, group=128, unit_items=1024)
    TENSOR = Tiling("tensor", queries=32, items=WARP, lanes=4, run=2, stride=8, group=128, unit_items=512)
    GPU_DIRECT = Tiling("direct", queries=8, items=64, lanes=1, run=1, stride=128, group=64, unit_items=1024)


_ON_GRID = {Screen.AVX512: Screen.AVX512_GRID, Screen.AVX2: Screen.AVX2_GRID} if _IS_X86 else {}


def choose_screen(device: Device, metric: Metric, pieces: int, query_count: int) -> Screen:
    if query_count > device.tuning.few_queries:
        return packed_screen(device, metric, pieces)
    if device.cpu_shaped:
        return Screen.CPU_DIRECT if device.handle.native_vector_width_float >= 16 else Screen.NARROW_CPU_DIRECT
    return Screen.GPU_DIRECT


def packed_screen(device: Device, metric: Metric, pieces: int) -> Screen:
    warps = (thread.mode.group_cap or WARP) >= WARP and not (metric.binary and pieces > _MOST_TENSOR_BIT_PIECES)
    screen = _packed_screen(device, metric.terms, warps)
    return Screen.AVX2 if screen is Screen.AVX2_NIBBLES and pieces > _MOST_NIBBLE_PIECES else screen


def screen_on_grid(
    device: Device, screen: Screen, metric: Metric, width: int, pair_count: int, k: int
) -> Screen | None:
    """A faster screen to take the place of `screen` in a search without masks, provided that a grid fits the rows."""
    repays = pair_count * width >= device.tuning.least_grid_products * device.compute_units
    suits = metric.terms == L2 and width in GRID_WIDTHS and k <= _MOST_GRID_K
    return _ON_GRID.get(screen) if repays and suits else None


def word_layout(screen: Screen, terms: int) -> dict[str, int]:
    """How packed rows interleave; see pack.cl."""
    if screen is Screen.TENSOR:
        return {"PANEL": 8, "CHUNK": 8 if terms >= HAMMING else 16}
    return {"PANEL": 32, "CHUNK": 1}


def packed_words(screen: Screen, terms: int, pieces: int, floats: bool) -> int:
    """The 32-bit words in a packed row."""
    if terms >= HAMMING:
        words = pieces * (8 if terms == HAMMING2 else 4)
    elif screen.value.kernel == "grid":
        words = pieces * (1 if floats else 4) + 1
    else:
        words = pieces * (4 if floats else 16) // (2 if screen is Screen.TENSOR else 1)
    chunk = STAGE_WORDS if screen is Screen.LARGE_GPU else word_layout(screen, terms)["CHUNK"]
    return rounded_up(words, chunk)


def screen_kernel(screen: Screen, terms: int, floats: bool, words: int, masked: bool) -> Kernel:
    tiling = screen.value
    source, name = _SOURCES[tiling.kernel], f"screen_{tiling.kernel}"
    if tiling.kernel == "direct":
        return direct_kernel(name, screen, terms, floats)
    layout = word_layout(screen, terms)
    layout |= {"QUERIES": tiling.queries, "LANES": tiling.lanes, "RUN": tiling.run, "RUNS": tiling.stride // tiling.run}
    if screen is Screen.TENSOR:
        chunks = words // layout["CHUNK"]
        layout["HELD"] = chunks if chunks in _HELD_CHUNKS else 0
        if layout["HELD"] > 2:  # wider rows take the registers
            layout["RUNS"] //= 2
    if screen is Screen.AVX2_NIBBLES:
        layout |= {"WORDS": words, "HAS_AVX2": _has_avx2(current_device())}
    return source.kernel(name, METRIC=min(terms, HAMMING), MASKED=masked, **layout)


def direct_kernel(name: str, screen: Screen, terms: int, floats: bool) -> Kernel:
    tiling = screen.value
    shape = {"QUERIES": tiling.queries, "RUNS": tiling.stride // tiling.items}
    return _SOURCES["direct"].kernel(name, METRIC=terms, FLOATS=floats, **shape)


def keys_are_neighbours(terms: int, words: int, k: int) -> bool:
    """Whether the two keys of each bucket settle the search."""
    return terms >= HAMMING and k <= 2 and words <= _MOST_EXACT_WORDS


def bucket_depth(
    device: Device, screen: Screen, terms: int, words: int, query_count: int, train_count: int, k: int
) -> int:
    """The rows in a bucket, a power of two.

    Shallow buckets mean more keys to write and read. In deep ones two of the k nearest rows meet more
    often, and then the whole bucket is measured. The two costs balance at about (rows / k)^(2/3).
    """
    tiling = screen.value
    factor = device.tuning.bucket_depth_factors[query_count >= _LONG_LAUNCH_QUERIES]
    wanted = _DEEPEST if keys_are_neighbours(terms, words, k) else min((train_count / k) ** (2 / 3) * factor, _DEEPEST)
    wanted = min(wanted, device.tuning.segment_bytes / (4 * words * tiling.lanes))
    items_per_segment = ceil_div(query_count, tiling.queries) * tiling.items
    wanted = min(wanted, train_count / tiling.lanes * items_per_segment / (device.compute_units * tiling.unit_items))
    return power_within(int(max(wanted, tiling.stride)))


def bucket_count(screen: Screen, train_count: int, depth: int) -> int:
    lanes = screen.value.lanes
    return ceil_div(train_count, lanes * depth) * lanes


@lru_cache(maxsize=256)
def _packed_screen(device: Device, terms: int, warps: bool) -> Screen:
    if device.cpu_shaped:
        width = device.handle.native_vector_width_float
        if terms >= HAMMING and width < 16 and _has_avx2(device):
            return Screen.AVX2_NIBBLES
        return Screen.AVX512 if width >= 16 else Screen.AVX2 if width >= 8 else Screen.NEON
    if terms != L1 and warps and _has_tensor_cores(device, terms):
        return Screen.TENSOR
    return Screen.LARGE_GPU if terms <= L2 and device.compute_units >= _LARGE_GPU_UNITS else Screen.SMALL_GPU


def _has_avx2(device: Device) -> bool:
    """The first AVX has wide vectors for floats only. And Intel's runtime can be told to compile for an older CPU."""
    _, other_target = device.instruction_set
    return _IS_X86 and device.handle.native_vector_width_int >= 8 and other_target in (None, "core-avx2")


def _has_tensor_cores(device: Device, terms: int) -> bool:
    """Only the compiler knows whether this chip and driver have the instruction."""
    if not device.nvidia_generation:
        return False
    try:
        kernel = screen_kernel(Screen.TENSOR, terms, terms == L2, 8 if terms >= HAMMING else 64, masked=False)
        return compile_kernel(device, kernel, False).max_group >= WARP
    except BuildError:
        return False
