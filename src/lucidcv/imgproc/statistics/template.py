"""matchTemplate."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

from ...constants import TM_CCOEFF, TM_CCOEFF_NORMED, TM_CCORR, TM_CCORR_NORMED, TM_SQDIFF, TM_SQDIFF_NORMED
from ...core.reductions.totals import Term, folded, image_totals
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import one_of
from ...errors import BadArgument
from ...expression.nodes import Node, spread
from ...expression.ops import cast
from ...runtime import Source, launch
from ...types import BOOL, F32, F64, U8
from ...umat import Array, UMat, evaluate, evaluate_together, is_absent
from . import support
from .correlation import correlation
from .integral import summed_areas

_TEMPLATE = Source(__file__, "template.cl")

# The kinds of score in template.cl, and whether each method is normalised.
_SQUARED_DIFFERENCE, _CORRELATION, _CENTRED_CORRELATION = range(3)
_METHODS = {
    TM_SQDIFF: (_SQUARED_DIFFERENCE, False),
    TM_SQDIFF_NORMED: (_SQUARED_DIFFERENCE, True),
    TM_CCORR: (_CORRELATION, False),
    TM_CCORR_NORMED: (_CORRELATION, True),
    TM_CCOEFF: (_CENTRED_CORRELATION, False),
    TM_CCOEFF_NORMED: (_CENTRED_CORRELATION, True),
}


class _Sums(NamedTuple):
    """The first arguments of the kernel `scores`. A method needs only some."""

    products: UMat
    squares: UMat | None
    sums: UMat | None
    weighted: UMat | None
    template_totals: UMat
    mask_totals: UMat | None
    weighted_totals: UMat


@operation(support.MATCH_TEMPLATE)
def matchTemplate(
    image: Array, templ: Array, method: int, result: Array | None = None, mask: Array | None = None
) -> Array:
    """How well `templ` matches at each place where it fits into `image`, as float32.

    A uint8 `mask` selects the template's pixels, and a float32 one weighs them.
    """
    kind, normed = one_of(method, "method", _METHODS, "a constant such as TM_CCOEFF_NORMED")
    searched, template = read_image(image, "image"), read_image(templ, "templ")
    masked = not is_absent(mask)
    is_smaller = searched.rows <= template.rows and searched.cols < template.cols + (searched.rows < template.rows)
    if is_smaller and not masked:  # as in cv2, the two then change places
        searched, template = template, searched
    _check_pair(searched, template)

    needs = (normed or kind == _SQUARED_DIFFERENCE, kind == _CENTRED_CORRELATION)
    sums = _masked_sums(searched, template, mask, *needs) if masked else _plain_sums(searched, template, *needs)
    size = (searched.cols - template.cols + 1, searched.rows - template.rows + 1)
    out = searched.output(result, cols=size[0], rows=size[1], channels=1, dtype=F32)
    sizes = (size, sums.products.shape[:0:-1], (template.cols, template.rows), template.count)
    launch(
        _TEMPLATE.kernel("scores", MASKED=masked, CN=searched.channels),
        (*size, searched.count),
        *sums,
        out,
        *sizes,
        kind,
        normed,
    )
    return out.deliver()


def _check_pair(image: Image, template: Image) -> None:
    if (template.dtype, template.channels) != (image.dtype, image.channels):
        raise BadArgument(
            f"image has {image.channels} channels of {image.dtype} and templ {template.channels} of "
            f"{template.dtype}; give them one type"
        )
    if template.rows > image.rows or template.cols > image.cols or template.count not in (1, image.count):
        raise BadArgument(f"a templ of shape {template.umat.shape} does not fit into an image of {image.umat.shape}")


def _plain_sums(image: Image, template: Image, with_squares: bool, centred: bool) -> _Sums:
    squares = summed_areas(image, F64, squared=True).umat if with_squares else None
    sums = summed_areas(image, F64).umat if centred else None
    own = _totals(template)
    return _Sums(correlation(image, template, whole=image.dtype == U8), squares, sums, None, own, None, own)


def _masked_sums(image: Image, template: Image, mask: Any, with_squares: bool, centred: bool) -> _Sums:
    given = read_image(mask, "mask")
    fits = (given.rows, given.cols) == (template.rows, template.cols) and given.count in (1, template.count)
    if given.dtype not in (U8, BOOL, F32) or given.channels not in (1, template.channels) or not fits:
        raise BadArgument(
            f"mask must be uint8 or float32 of the template's shape {template.umat.shape} or with one channel, "
            f"not {given.dtype} {given.umat.shape}"
        )

    weights, squared_weights, values, weighted_values = map(
        Image, evaluate_together(_weighed, template.umat, given.umat)
    )
    correlated = partial(correlation, whole=image.dtype == U8 and given.dtype != F32)
    squares = correlated(Image(evaluate(_square, image.umat)), squared_weights) if with_squares else None
    sums = weighted = correlated(image, weights, each_channel=True) if centred else None
    if centred and given.dtype == F32:
        weighted = correlated(image, squared_weights, each_channel=True)
    own = map(_totals, (values, weights, weighted_values))
    return _Sums(correlated(image, weighted_values), squares, sums, weighted, *own)


def _weighed(template: Node, mask: Node) -> list[Node]:
    """The weight of each of the template's elements and its square, and the element times each of those."""
    weight = spread(mask if mask.dtype == F32 else cast(cast(mask, BOOL), F32), template.channels)
    value = cast(template, F32) * weight
    return [weight, weight * weight, value, value * weight]


def _square(value: Node) -> Node:
    return cast(value, F32) * cast(value, F32)


def _totals(template: Image) -> UMat:
    return folded(image_totals(template, Term.VALUE, with_squares=True))
