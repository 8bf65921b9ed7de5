"""Corner strength, from the structure tensor of each pixel's block."""

from __future__ import annotations

from typing import Any

from ...constants.flags import BORDER_CONSTANT, BORDER_DEFAULT
from ...core.border import read_border
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import real, whole
from ...expression.nodes import Node, merge, planes
from ...expression.numbers import Given, number
from ...expression.ops import call
from ...integers import ceil_div
from ...runtime import Budget, Plan, Source, launch, launch_planned
from ...types import F32, S32, U8
from ...umat import Array, UMat, evaluate
from .fold import Fold
from .linear import differentiate
from .separable import filter_separably
from .support import CORNER_HARRIS, CORNER_MIN_EIGEN_VAL
from .window import LONGEST_WINDOW, centred

_CORNERS = Source(__file__, "corners.cl")

# A vector of columns, and the two at the image's sides.
_NARROWEST_TILE = 18
# The squares of 8-bit Sobel gradients over a larger block overflow 32 bits.
_LARGEST_EXACT_BLOCK = 45
# Two sets of three sums, and room for the driver's own use.
_LOCAL_BYTES_PER_COLUMN = 32
_PIXEL_WORK = 32
_TILE_GROUP = 32, 8, 1


@operation(CORNER_HARRIS)
def cornerHarris(
    src: Array, blockSize: int, ksize: int, k: float, dst: Array | None = None, borderType: int = BORDER_DEFAULT
) -> Array:
    """Harris's corner strength: the tensor's determinant, less `k` times the square of its trace."""
    image, weight = read_image(src), real(k, "k")
    if _suits_one_pass(image, blockSize, ksize, borderType):
        return _in_one_pass(image, dst, blockSize, borderType, harris_k=weight)
    return evaluate(_harris, _structure_tensor(image, blockSize, ksize, borderType), weight, dst=dst)


@operation(CORNER_MIN_EIGEN_VAL)
def cornerMinEigenVal(
    src: Array, blockSize: int, dst: Array | None = None, ksize: int = 3, borderType: int = BORDER_DEFAULT
) -> Array:
    """Shi and Tomasi's corner strength: the tensor's smaller eigenvalue."""
    image = read_image(src)
    if _suits_one_pass(image, blockSize, ksize, borderType):
        return _in_one_pass(image, dst, blockSize, borderType)
    return evaluate(_smaller_eigenvalue, _structure_tensor(image, blockSize, ksize, borderType), dst=dst)


def _harris(tensor: Node, weight: Given) -> Node:
    xx, xy, yy = planes(tensor)
    trace = xx + yy
    return xx * yy - xy * xy - number(weight, F32) * (trace * trace)


def _smaller_eigenvalue(tensor: Node) -> Node:
    xx, xy, yy = planes(tensor)
    a, c = xx * 0.5, yy * 0.5
    return a + c - call("sqrt", (a - c) * (a - c) + xy * xy)


def _suits_one_pass(image: Image, block_size: Any, ksize: Any, border_type: Any) -> bool:
    block = whole(block_size, "blockSize", 1, LONGEST_WINDOW)
    suits_strips = image.dtype == U8 and image.cols >= _NARROWEST_TILE and block <= _LARGEST_EXACT_BLOCK
    return (
        (suits_strips or block <= image.device.tuning.small_corner_block[0])
        and whole(ksize, "ksize") == 3
        and read_border(border_type) != BORDER_CONSTANT
    )


def _in_one_pass(image: Image, dst: Array | None, block: int, border_type: int, harris_k: float | None = None) -> Array:
    out, block, is_8_bit = image.output(dst, dtype=F32), int(block), image.dtype == U8
    scale = (4 * block * (255 if is_8_bit else 1)) ** -2
    terms = read_border(border_type), scale, harris_k is not None, harris_k or 0.0
    largest_small, depth = image.device.tuning.small_corner_block
    if block <= largest_small:
        kernel = _CORNERS.kernel("corner_tiles", T=image.dtype, SUM=S32 if is_8_bit else F32, BLOCK=block, DEPTH=depth)
        items = image.cols, ceil_div(image.rows, depth), image.count
        launch(kernel, items, image, out, image.cols, image.rows, *terms, group=_TILE_GROUP, tiled=True)
    else:
        _in_strips(image, out, block, terms)
    return out.deliver()


def _in_strips(image: Image, out: Image, block: int, terms: tuple[Any, ...]) -> None:
    tuning = image.device.tuning
    group, widest, tile_rows = tuning.corner_tile
    tile_rows = max(tile_rows, 4 * block)

    def planner(budget: Budget) -> Plan:
        items, columns = min(group, budget.group), min(widest, budget.local_bytes // _LOCAL_BYTES_PER_COLUMN)
        tiles = ceil_div(image.cols, columns - block + 1)
        return Plan(
            _CORNERS.kernel("corner_strips", SUM=S32, GROUP_X=items, TILE_COLUMNS=columns),
            (tiles * items, ceil_div(image.rows, tile_rows), image.count),
            (items, 1, 1),
            (image, out, image.cols, image.rows, tiles, tile_rows, block, *terms),
            columns * tile_rows * (_PIXEL_WORK + 3 * block) * tuning.cuts_filters,
        )

    launch_planned(planner)


def _structure_tensor(image: Image, block_size: Any, ksize: Any, border_type: Any) -> UMat:
    """The sums of dx*dx, dx*dy and dy*dy over each block."""
    block, border = whole(block_size, "blockSize", 1, LONGEST_WINDOW), read_border(border_type)
    ksize = whole(ksize, "ksize", high=31)
    gain = 2 ** (ksize - 1) if ksize > 0 else 8 if ksize else 4
    scale = 1 / (gain * block * (255 if image.dtype == U8 else 1))
    along_x, along_y = image.output(dtype=F32), image.output(dtype=F32)
    differentiate(image, along_x, (1, 0), ksize, border, scale)
    differentiate(image, along_y, (0, 1), ksize, border, scale)
    products = Image(evaluate(_products, along_x.umat, along_y.umat))
    sums = products.output()
    filter_separably(products, sums, centred((block, block), border), Fold("SUM", F32))
    return sums.umat


def _products(dx: Node, dy: Node) -> Node:
    return merge([dx * dx, dx * dy, dy * dy])
