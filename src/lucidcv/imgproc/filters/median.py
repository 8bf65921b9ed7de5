"""The median filter: a network of comparisons for small windows, and a sliding histogram for large ones."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from ...constants.flags import BORDER_REPLICATE
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import whole
from ...errors import BadArgument
from ...integers import ceil_div
from ...runtime import Device, Source, current_device, launch, planned
from ...types import S8, S16, U8, U16, U32, DType
from ...umat import Array, evaluate, unchanged
from .support import MEDIAN_BLUR
from .window import PATCH_GROUP, centred, padded, patch_defines, span_for

_NETWORK, _HISTOGRAM = Source(__file__, "median_network.cl"), Source(__file__, "median_histogram.cl")
_STRIPS = Source(__file__, "median_strips.cl")

# The rows of results that share one network, for each size that has one.
_NETWORK_DEPTHS = {3: 8, 5: 8, 7: 4, 9: 4}
_LARGEST_SIZE = 2**15 - 1
# A CPU's strip counts a column's pixels in bytes. Its columns stay in the second-level cache.
_LARGEST_IN_STRIPS, _STRIP_COLUMNS, _SHORTEST_STRIP = 255, 512, 64
# What a column of a strip costs in each row, in the launcher's operations.
_COLUMN_WORK = 256

Run = tuple[str, ...]
Call = tuple[str, ...]


@operation(MEDIAN_BLUR)
def medianBlur(src: Array, ksize: int, dst: Array | None = None) -> Array:
    """The median of the square around each pixel, with the image's edge replicated."""
    image, size = read_image(src), whole(ksize, "ksize", 1, _LARGEST_SIZE)
    if size % 2 == 0:
        raise BadArgument(f"ksize must be odd, not {size}")
    if size == 1:
        return evaluate(unchanged, image.umat, dst=dst)
    if size not in _NETWORK_DEPTHS and image.dtype != U8:
        raise BadArgument(f"a ksize above {max(_NETWORK_DEPTHS)} takes uint8, not {image.dtype}; convert the image")
    out = image.output(dst)
    if size in _NETWORK_DEPTHS:
        _plan_network(image.device, image.dtype, image.channels, size)(image, out)
    elif image.device.cpu_shaped and size <= _LARGEST_IN_STRIPS:
        _in_strips(image, out, size)
    else:
        _by_histogram(image, out, size)
    return out.deliver()


@planned
def _plan_network(device: Device, dtype: DType, channels: int, size: int) -> Callable[[Image, Image], None]:
    tuning, depth = device.tuning, _NETWORK_DEPTHS[size]
    span = span_for(on_gpu=max(4 // dtype.itemsize, 1), itemsize=dtype.itemsize)
    paired = dtype == U8 and tuning.compares_pairs
    shape = patch_defines(dtype, channels, (size, size), (size // 2, size // 2)) | {"SPAN": span, "DEPTH": depth}
    kernel = _NETWORK.kernel("median_by_network", **shape, D=dtype, PAIRED=paired, NETWORK=_network(size, depth))
    work = span * depth * size * size * dtype.itemsize * tuning.cuts_filters

    def run(image: Image, out: Image) -> None:
        items = ceil_div(image.cols * channels, span), ceil_div(image.rows, depth), image.count
        launch(kernel, items, image, out, image.cols, image.rows, group=PATCH_GROUP, work=work)

    return run


def _in_strips(image: Image, out: Image, size: int) -> None:
    counts = {"COUNT": S8 if size * size < 2**8 else S16, "CHANGE": S8 if size < 2**7 else S16}
    kernel = _STRIPS.kernel("median_strips", **counts, MOST_COLUMNS=_STRIP_COLUMNS)
    across = ceil_div(image.cols, _STRIP_COLUMNS + 1 - size)
    down = ceil_div(image.rows, max(_SHORTEST_STRIP, 4 * size))
    width, height = ceil_div(image.cols, across), ceil_div(image.rows, down)
    items = ceil_div(image.cols, width) * image.channels, ceil_div(image.rows, height), image.count
    args = image, out, image.cols, image.rows, image.channels, size, (width, height)
    launch(kernel, items, *args, group=(1, 1, 1), work=_COLUMN_WORK * (width + size) * (height + size))


def _by_histogram(image: Image, out: Image, size: int) -> None:
    run, length = max(64, 4 * size), image.cols * image.channels
    kernel = _HISTOGRAM.kernel("median_by_histogram", COUNT=U16 if size * size < 2**16 else U32)
    args = padded(image, centred((size, size), BORDER_REPLICATE)), out, length, image.rows, image.channels, size, run
    group = current_device().tuning.median_histogram_group
    work = 16 * size * (min(run, image.rows) + size)
    launch(kernel, (length, ceil_div(image.rows, run), image.count), *args, group=group, tiled=True, work=work)


class _Network:
    """Writes comparisons as OpenCL C, each of them once."""

    def __init__(self) -> None:
        self._names: dict[Call, str] = {}

    def value(self, *call: str) -> str:
        return self._names.setdefault(call, f"v{len(self._names)}")

    def statements(self, results: list[str]) -> list[str]:
        """The definitions that `results` need."""
        needed = set(results)
        for call, name in reversed(self._names.items()):
            if name in needed:
                needed.update(call)
        statements: list[str] = []
        for (function, *operands), name in self._names.items():
            if name not in needed:
                continue
            text, smaller = ", ".join(operands), self._names.get(("lower", *operands))
            # See `other`: with two in three, a GPU's units are evenly busy.
            if function == "upper" and smaller in needed and len(statements) % 3:
                statements.append(f"const Value {name} = other({text}, {smaller});")
            else:
                statements.append(f"const Value {name} = {function}({text});")
        return statements

    def merged(self, one: Run, other: Run) -> Run:
        """Batcher's odd-even merge of two sorted runs."""
        if not one or not other:
            return one + other
        if len(one) == len(other) == 1:
            return self.value("lower", *one, *other), self.value("upper", *one, *other)
        evens, odds = self.merged(one[::2], other[::2]), self.merged(one[1::2], other[1::2])
        pairs = (self.merged(odds[i : i + 1], evens[i + 1 : i + 2]) for i in range(len(evens)))
        return evens[0], *(name for pair in pairs for name in pair)

    def merged_all(self, runs: list[Run]) -> Run:
        """Merges pairs of neighbours first, which the windows two rows further down then share."""
        while len(runs) > 1:
            runs = [self.merged(*runs[i : i + 2]) if i + 1 < len(runs) else runs[i] for i in range(0, len(runs), 2)]
        return runs[0]

    def median(self, long: Run, short: Run) -> str:
        """The middle value of two sorted runs."""
        middle = (len(long) + len(short)) // 2
        result = long[middle]
        for taken, name in enumerate(short, 1):
            result = self.value("lower", result, self.value("upper", long[middle - taken], name))
        return result


@cache
def _network(size: int, depth: int) -> str:
    """The medians of `depth` windows below each other. Each row is sorted once, and two windows share a merge."""
    network = _Network()

    def row(y: int) -> Run:
        return network.merged_all([(network.value("IN", str(y), str(x)),) for x in range(size)])

    medians = []
    for y in range(0, depth, 2):
        shared = network.merged_all([row(inner) for inner in range(y + 1, y + size)])
        medians += [network.median(shared, row(own)) for own in (y, y + size)]
    return " \\\n".join([*network.statements(medians), *(f"OUT({y}, {name});" for y, name in enumerate(medians))])
