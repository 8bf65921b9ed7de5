"""connectedComponents and its three variants."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from ...constants import CCL_DEFAULT, CCL_SAUF, CCL_SPAGHETTI, CCL_WU, CV_16U, CV_32S
from ...dispatch import operation, read_image
from ...dispatch.arguments import one_of, whole
from ...dispatch.host import fallback_to, stack_results
from ...errors import BadArgument
from ...types import S32, U16, DType
from ...umat import Array, UMat, download
from ...umat.calls import holds_umat, to_host
from ...umat.destination import deliver
from ...umat.transfers import FEW_ELEMENTS, host_resident
from . import support
from .labelling import label_regions, measure_regions

_LABEL_TYPES: dict[int, DType] = {CV_32S: S32, CV_16U: U16}
_MOST_16_BIT_LABELS = 2**16


def _with_tables_on_host(name: str) -> Callable[..., Any]:
    """The fallback of a function whose tables differ in length between the images of a batch."""
    in_cv2 = fallback_to(name, batches=False)

    def fallback(image: Any, *args: Any, **kwargs: Any) -> Any:
        if getattr(image, "ndim", 0) != 4 or not len(image):
            return in_cv2(image, *args, **kwargs)
        # Outputs that were given would be shared by the images.
        args = tuple(value if np.isscalar(value) else None for value in args)
        kwargs = {key: value for key, value in kwargs.items() if np.isscalar(value)}
        counts, labels, stats, centroids = zip(*(in_cv2(one, *args, **kwargs) for one in image), strict=True)
        stacked = stack_results(to_host(labels))
        return np.array(counts), host_resident(stacked) if holds_umat((image,), {}) else stacked, stats, centroids

    return fallback


@operation(support.COMPONENTS, replay=False)
def connectedComponents(
    image: Array, labels: Array | None = None, connectivity: int = 8, ltype: int = CV_32S
) -> tuple[int, Array]:
    """The number of labels, and each pixel's: 0 for the zeros, and from 1 on for the regions of other values."""
    return _components(image, connectivity, ltype, CCL_DEFAULT, labels)


@operation(support.COMPONENTS_WITH_ALGORITHM, replay=False)
def connectedComponentsWithAlgorithm(
    image: Array, connectivity: int, ltype: int, ccltype: int, labels: Array | None = None
) -> tuple[int, Array]:
    """As `connectedComponents`, with the regions in the order that cv2's algorithm `ccltype` gives them."""
    return _components(image, connectivity, ltype, ccltype, labels)


@operation(support.STATS, host=_with_tables_on_host("connectedComponentsWithStats"), replay=False)
def connectedComponentsWithStats(
    image: Array,
    labels: Array | None = None,
    stats: Array | None = None,
    centroids: Array | None = None,
    connectivity: int = 8,
    ltype: int = CV_32S,
) -> tuple[int, Array, Array, Array]:
    """As `connectedComponents`, and a row for each label in two tables: its box and area, and its centroid."""
    return _components(image, connectivity, ltype, CCL_DEFAULT, labels, stats, centroids)


@operation(
    support.STATS_WITH_ALGORITHM, host=_with_tables_on_host("connectedComponentsWithStatsWithAlgorithm"), replay=False
)
def connectedComponentsWithStatsWithAlgorithm(
    image: Array,
    connectivity: int,
    ltype: int,
    ccltype: int,
    labels: Array | None = None,
    stats: Array | None = None,
    centroids: Array | None = None,
) -> tuple[int, Array, Array, Array]:
    """As `connectedComponentsWithStats`, with the regions in the order that cv2's algorithm `ccltype` gives them."""
    return _components(image, connectivity, ltype, ccltype, labels, stats, centroids)


def _components(mask: Any, connectivity: Any, ltype: Any, ccltype: Any, labels: Any, *table_outputs: Any) -> Any:
    diagonals = one_of(connectivity, "connectivity", {4: False, 8: True}, "4 or 8")
    label_type = one_of(ltype, "ltype", _LABEL_TYPES, "CV_32S or CV_16U")
    scans_pixels = whole(ccltype, "ccltype", CCL_DEFAULT, CCL_SPAGHETTI) in (CCL_WU, CCL_SAUF)
    strip_rows = 2 if diagonals and not scans_pixels else 1
    image = read_image(mask, "image")

    # Labels that may overflow must not reach the caller's array before they are counted.
    direct = labels if isinstance(labels, UMat) and label_type == S32 else None
    painted, label_counts, forest = label_regions(image.umat, direct, label_type, strip_rows, diagonals)
    counts = download(label_counts).tolist()
    if label_type == U16 and max(counts) > _MOST_16_BIT_LABELS:
        raise BadArgument(f"the image has {max(counts) - 1:,} regions, too many for CV_16U labels; use ltype=CV_32S")
    results = np.array(counts) if image.batched else counts[0], deliver(painted, labels)
    if not table_outputs:
        return results

    tables = measure_regions(image, forest, strip_rows, sum(counts))
    if max(counts) * tables[0].shape[1] <= FEW_ELEMENTS:  # so a Python loop over the regions launches nothing
        tables = host_resident(download(tables[0])), host_resident(download(tables[1]))
    if not image.batched:
        return *results, *map(deliver, tables, table_outputs)
    spans = list(pairwise(accumulate(counts, initial=0)))
    return *results, *(tuple(table[start:end] for start, end in spans) for table in tables)
