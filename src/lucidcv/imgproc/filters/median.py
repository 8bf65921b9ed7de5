"""The median filter: a network of comparisons for small windows, and a sliding histogram for large ones."""

from __future__ import annotations

from functools import cache

from ...constants.flags import BORDER_REPLICATE
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import whole
from ...errors import BadArgument
from ...runtime import Source, current_device, launch
from ...types import U8, U16, U32
from ...umat import Array, evaluate, load
from .support import MEDIAN_BLUR
from .window import centred, padded, pieces, span_for

_NETWORK, _HISTOGRAM = Source(__file__, "median_network.cl"), Source(__file__, "median_histogram.cl")

# The rows of results that share one network, for each size that has one.
_NETWORK_DEPTHS = {3: 8, 5: 8, 7: 4, 9: 4}
_LARGEST_SIZE = 2**15 - 1

Run = tuple[str, ...]


@operation(MEDIAN_BLUR)
def medianBlur(src: Array, ksize: int, dst: Array | None = None) -> Array:
    """The median of the square around each pixel, with the image's edge replicated."""
    image, size = read_image(src), whole(ksize, "ksize", 1, _LARGEST_SIZE)
    if size % 2 == 0:
        raise BadArgument(f"ksize must be odd, not {size}")
    if size == 1:
        return evaluate(load(image.umat), dst)
    if size not in _NETWORK_DEPTHS and image.dtype != U8:
        raise BadArgument(f"a ksize above {max(_NETWORK_DEPTHS)} takes uint8, not {image.dtype}; convert the image")
    out = image.output(dst)
    (_by_network if size in _NETWORK_DEPTHS else _by_histogram)(image, out, size)
    return out.deliver()


def _by_network(image: Image, out: Image, size: int) -> None:
    depth, length = _NETWORK_DEPTHS[size], image.cols * image.channels
    span = span_for(on_gpu=max(4 // image.dtype.itemsize, 1), itemsize=image.dtype.itemsize)
    paired = image.dtype == U8 and not current_device().cpu_shaped
    shape = {"CN": image.channels, "SPAN": span, "DEPTH": depth, "RADIUS": size // 2, "PAIRED": paired}
    kernel = _NETWORK.kernel("median_by_network", T=image.dtype, D=image.dtype, **shape, NETWORK=_network(size, depth))
    items = pieces(length, span), pieces(image.rows, depth), image.count
    launch(kernel, items, image, out, length, image.rows, group=(32, 4, 1))


def _by_histogram(image: Image, out: Image, size: int) -> None:
    run, length = max(64, 4 * size), image.cols * image.channels
    kernel = _HISTOGRAM.kernel("median_by_histogram", COUNT=U16 if size * size < 2**16 else U32)
    args = padded(image, centred((size, size), BORDER_REPLICATE)), out, length, image.rows, image.channels, size, run
    group = 1 if current_device().cpu_shaped else 32, 1, 1
    work = 16 * size * (min(run, image.rows) + size)
    launch(kernel, (length, pieces(image.rows, run), image.count), *args, group=group, tiled=True, work=work)


class _Network:
    """Writes comparisons as OpenCL C, each of them once. The compiler drops those that no median needs."""

    def __init__(self) -> None:
        self.statements: list[str] = []
        self._names: dict[str, str] = {}

    def value(self, expression: str) -> str:
        if expression not in self._names:
            self._names[expression] = f"v{len(self._names)}"
            self.statements.append(f"const Value {self._names[expression]} = {expression};")
        return self._names[expression]

    def merged(self, one: Run, other: Run) -> Run:
        """Batcher's odd-even merge of two sorted runs."""
        if not one or not other:
            return one + other
        if len(one) == len(other) == 1:
            return self.value(f"lower({one[0]}, {other[0]})"), self.value(f"upper({one[0]}, {other[0]})")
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
            result = self.value(f"lower({result}, {self.value(f'upper({long[middle - taken]}, {name})')})")
        return result


@cache
def _network(size: int, depth: int) -> str:
    """The medians of `depth` windows below each other. Each row is sorted once, and two windows share a merge."""
    network = _Network()

    def row(y: int) -> Run:
        return network.merged_all([(network.value(f"IN({y}, {x})"),) for x in range(size)])

    for y in range(0, depth, 2):
        shared = network.merged_all([row(inner) for inner in range(y + 1, y + size)])
        for result, own in ((y, y), (y + 1, y + size)):
            median = network.median(shared, row(own))
            network.statements.append(f"OUT({result}, {median});")
    return " \\\n".join(network.statements)
