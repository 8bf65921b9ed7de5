"""The train side of a search: the descriptors of one image or of many."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...errors import BadArgument
from ...runtime import Device
from ...umat import Array, UMat
from .inputs import MOST_ROWS, NO_ROWS, check_comparable, read_descriptors, read_mask
from .metric import Metric
from .rows import Part, fits_whole, joined


class Collection:
    """Images of descriptors, for one metric. Only its caches ever change, so threads can share one."""

    def __init__(self, given: Sequence[Any], name: str = "train image {}", after: Collection | None = None) -> None:
        """`name` is what errors call an image, with a place for its number."""
        self.given: tuple[Any, ...] = (*after.given, *given) if after else tuple(given)
        self._name = name
        self.images: list[Array] = after.images.copy() if after else []
        #: The number, through the whole collection, of each image's first row.
        self.starts: list[int] = after.starts.copy() if after else []
        self.row_count: int = after.row_count if after else 0
        for image in given:
            self.images.append(read_descriptors(image, name.format(len(self.images))))
            self.starts.append(self.row_count)
            self.row_count += len(self.images[-1])
        if self.row_count > MOST_ROWS:
            raise BadArgument(f"the train set has {self.row_count:,} rows; the limit is {MOST_ROWS:,}")
        self._unmasked: list[Part] = []
        #: For each device, the NumPy images there, and the bytes that each had when it went.
        self._uploaded: dict[Device, tuple[UMat, list[bytes]]] = {}

    def parts(self, queries: Array, masks: Sequence[Any], metric: Metric) -> list[Part]:
        """The images that have rows, with their masks, checked against the queries."""
        if masks and len(masks) != len(self.images):
            raise BadArgument(f"there are {len(masks)} masks for {len(self.images)} train images; give one for each")
        if self._unmasked and not masks and queries is not NO_ROWS:  # the images are known to be alike
            first = self._unmasked[0].rows
            if (first.dtype, first.shape[1]) == (queries.dtype, queries.shape[1]):
                return self._unmasked
        parts = []
        for number, image in enumerate(self.images):
            if image is not NO_ROWS:
                check_comparable(metric, queries, "queryDescriptors", image, self._name, number)
                mask = read_mask(masks[number], "the mask", queries, image) if masks else None
                parts.append(Part(image, self.starts[number], mask))
        if not masks and queries is not NO_ROWS:
            self._unmasked = parts
        return parts

    def on(self, device: Device, parts: list[Part], *, keep: bool) -> list[Part]:
        """`parts` from one upload, if they are NumPy arrays that fit the device. `keep` is for later searches."""
        images = [part.rows for part in parts]
        whole, contents = self._uploaded.get(device, (None, []))
        if whole is None or not all(map(_holds, images, contents)):
            if any(isinstance(image, UMat) for image in images) or not fits_whole(images, device):
                return parts
            whole = joined(images)
            if keep:
                self._uploaded[device] = whole, [image.tobytes() for image in images]
        if parts is self._unmasked or all(part.mask is None for part in parts):
            return [Part(whole)]
        return [Part(whole[first : first + len(rows)], first, mask) for rows, first, mask in parts]


def _holds(image: Any, content: bytes) -> bool:
    """Whether an array is unchanged. `startswith` compares without the copy that `==` would need."""
    return content.startswith(np.ascontiguousarray(image).data)
