"""How the kernel transforms a line of some length: a list of steps, and their tables.

The kernel puts a line's elements at given places, takes the steps in place, and picks the results from given places.
So lengths, directions and kinds of transform differ only in data, and one build serves them all.
"""

from __future__ import annotations

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...integers import ceil_div, covering_power
from ...runtime import Block, Device
from ...runtime.planning import read_only
from ...types import S32, DType, HostArray

#: A length with a larger prime factor is quicker as a convolution of a longer one.
LARGEST_RADIX = 47
#: The lanes of a CPU's vectors.
CPU_LANES = 8
_TWIDDLE, _MULTIPLY, _MIX = -1, 0, 1
_STEP_FIELDS = 6
# The tables grow with the length, so few are kept of those above this one.
_LONG, _KEPT_SHORT, _KEPT_LONG = 16384, 128, 4
_NO_PLACES = np.zeros(0, int)


class Kind(Enum):
    """What the two strands of a line are."""

    #: The real and the imaginary part of one signal.
    COMPLEX = auto()
    #: Two real signals. Each has a packed spectrum: Re 0, Re 1, Im 1, Re 2, and so on.
    REAL = auto()
    #: Two real signals, each with its orthonormal cosine transform.
    COSINE = auto()


class Step(NamedTuple):
    """One pass over a line, as steps.cl takes it."""

    #: _TWIDDLE, _MULTIPLY, _MIX, or a radix.
    kind: int
    #: The points that it multiplies, the pairs that it mixes, or the blocks of its butterflies.
    repeats: int
    span: int
    backwards: bool
    factors: HostArray
    places: HostArray = _NO_PLACES


class Recipe(NamedTuple):
    """The kernel's arguments for one transform."""

    integers: Block
    factors: Block
    length: int
    #: The points that a line takes in scratch memory.
    padded: int
    steps: int


def recipe_for(
    device: Device, dtype: DType, length: int, kind: Kind, inverse: bool, centred: bool, columns: int
) -> Recipe:
    """A `centred` result is rotated by half its length. Lines that are `columns` of a folded one get twiddles first."""
    is_long = length * max(columns // CPU_LANES, 1) > _LONG
    return (_long_recipe if is_long else _short_recipe)(device, dtype, length, kind, inverse, centred, columns)


@lru_cache(_KEPT_LONG)
def untangling_recipe(device: Device, dtype: DType, points: int, back: bool) -> Recipe:
    """It has no steps, only the factors for `untangle` in long_lines.cl."""
    factors = -1j * _roots(np.arange(points // 2 + 1), 2 * points)
    table = read_only(device, (factors.conj() if back else factors).view(float).astype(dtype).tobytes())
    return Recipe(table, table, points, points, 0)


def _recipe(
    device: Device, dtype: DType, length: int, kind: Kind, inverse: bool, centred: bool, columns: int
) -> Recipe:
    is_direct = max(radices_of(length), default=1) <= LARGEST_RADIX
    steps, results, padded = _direct(length) if is_direct else _as_convolution(length)
    samples, frequencies = _orders(length, kind)
    pairs: HostArray = np.outer([1, -1], np.arange(length // 2 + 1)) % length
    if inverse:  # it is the forward transform, read backwards
        in_places, out_places = frequencies, results[-samples]
        if kind is not Kind.COMPLEX:
            steps = [_mixing(length, kind, pairs, inverse), *steps]
    else:
        in_places, out_places = samples, results[frequencies]
        if kind is not Kind.COMPLEX:
            steps = [*steps, _mixing(length, kind, results[pairs], inverse)]
    if columns:
        steps = [_twiddling(length, columns, inverse), *steps]
    places = [in_places, np.arange(length, padded), np.roll(out_places, length // 2 * centred)]

    fields, next_factor, next_place = [], 0, padded + length + _STEP_FIELDS * len(steps)
    for step in steps:
        fields.append(np.array([*step[:4], next_factor, next_place]))
        next_factor, next_place = next_factor + step.factors.size, next_place + step.places.size
    integers = np.concatenate([*places, *fields, *(step.places.ravel() for step in steps)]).astype(S32)
    factors = np.concatenate([np.zeros(0, complex), *(step.factors.ravel() for step in steps)]).view(float)
    tables = (read_only(device, table.tobytes()) for table in (integers, factors.astype(dtype)))
    return Recipe(next(tables), next(tables), length, padded, len(steps))


_short_recipe, _long_recipe = lru_cache(_KEPT_SHORT)(_recipe), lru_cache(_KEPT_LONG)(_recipe)


@lru_cache(4096)
def radices_of(length: int) -> tuple[int, ...]:
    """The radix of each pass. The odd ones come last, where a power of two would crowd a GPU's memory banks."""
    radices = []
    for radix in (8, 6, 4, 2, *range(3, LARGEST_RADIX + 1, 2)):
        while length % radix == 0:
            radices.append(radix)
            length //= radix
    return (*radices, length) if length > 1 else tuple(radices)


@lru_cache(4096)
def smooth_lengths(least: int) -> tuple[int, ...]:
    """The lengths from `least` to below twice that with no prime factor above 5, in order."""
    odd = [3**threes * 5**fives for threes in range(21) for fives in range(15)]
    return tuple(sorted(part * covering_power(ceil_div(least, part)) for part in odd if part < 2 * least))


def cost_of(length: int) -> int:
    """About the time of a line of a smooth length. Copying it in and out takes as long as three passes."""
    return length * (len(radices_of(length)) + 3)


def _roots(numerators: HostArray, denominator: int) -> HostArray:
    return np.exp(-2j * np.pi / denominator * numerators)


def _direct(length: int) -> tuple[list[Step], HostArray, int]:
    """Cooley and Tukey's passes, the place where each frequency ends up, and the points that they need."""
    steps, places, span = [], np.zeros(1, int), length
    for radix in radices_of(length):
        span //= radix
        twiddles = _roots(np.outer(np.arange(1, radix), np.arange(span)), radix * span)
        factors = np.append(twiddles, _roots(np.arange(radix), radix))
        steps.append(Step(radix, len(places), span, False, factors))
        places = np.add.outer(np.arange(radix) * span, places).ravel()
    return steps, places, length


def _as_convolution(length: int) -> tuple[list[Step], HostArray, int]:
    """As `_direct`, by Bluestein's method: a chirp, a convolution with its conjugate, and the chirp again."""
    passes, places, padded = _direct(min(smooth_lengths(2 * length - 1), key=cost_of))
    chirp = _roots(np.arange(length) ** 2 % (2 * length), 2 * length)
    # The way back is a forward transform too, and so reverses the line. The taps are moved to keep it at the start.
    lags, taps, response = np.arange(1 - length, length), np.zeros(padded, complex), np.empty(padded, complex)
    taps[lags - (length - 1)] = chirp[abs(lags)].conj()
    response[places] = np.fft.fft(taps) / padded
    steps = [
        _multiplying(chirp),
        *passes,
        _multiplying(response),
        *(step._replace(backwards=True) for step in reversed(passes)),
        _multiplying(chirp[::-1]),
    ]
    return steps, np.arange(length)[::-1], padded


def _multiplying(factors: HostArray) -> Step:
    return Step(_MULTIPLY, len(factors), 1, False, factors)


def _twiddling(length: int, columns: int, inverse: bool) -> Step:
    """The twiddle of a point is a root to the power of its row times its column, which is a bundle's plus a lane."""
    rows = np.arange(length) * (-1 if inverse else 1)
    powers = np.append(np.outer(rows, np.arange(CPU_LANES)), np.outer(np.arange(0, columns, CPU_LANES), rows))
    return Step(_TWIDDLE, length, 1, False, _roots(powers, length * columns))


def _orders(length: int, kind: Kind) -> tuple[HostArray, HostArray]:
    """Which point of the complex signal each element is, and which point of the mixed spectrum."""
    index = np.arange(length)
    if kind is Kind.REAL:
        return index, np.where(index % 2, (index + 1) // 2, -(index // 2) % length)
    if kind is Kind.COSINE:  # Makhoul's order: the even elements, and then the odd ones backwards
        return np.where(index % 2, length - 1 - index // 2, index // 2), index
    return index, index


def _mixing(length: int, kind: Kind, places: HostArray, inverse: bool) -> Step:
    """The step from the frequencies k and -k of a complex signal to the results of its two strands, or back."""
    k = np.arange(length // 2 + 1)
    # These rows give the real and the imaginary parts of the strands' own spectra.
    matrices = np.tile([[0.5, 0.5], [-0.5j, 0.5j]], (len(k), 1, 1))
    if kind is Kind.COSINE:
        cos, sin = np.cos(np.pi / 2 / length * k), np.sin(np.pi / 2 / length * k)
        rotations = np.array([[cos, sin], [sin, -cos]]) * np.sqrt(np.where(k, 2, 1) / length)
        matrices = rotations.transpose(2, 0, 1) @ matrices
    is_single = places[0] == places[1]
    gains = matrices[is_single, 0].sum(axis=1)
    if inverse:
        scale = 1 / length if kind is Kind.COSINE else 1
        matrices, gains = np.linalg.inv(matrices) * scale, scale / gains
    matrices[is_single] = gains[:, None, None] / 2
    return Step(_MIX, len(k), 1, False, matrices.transpose(1, 2, 0), places)
