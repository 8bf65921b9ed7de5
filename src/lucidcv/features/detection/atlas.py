"""An atlas: every pyramid level of every image of a batch in one array, so that one launch covers them all."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from ...core.primitives.compaction import MARKS_PER_WORD
from ...dispatch import Image
from ...integers import ceil_div
from ...runtime import Block, constant
from ...types import S32, DType
from ...umat import UMat, empty
from ...umat.copying import copy_into


@dataclass(frozen=True)
class Atlas:
    """The arrangement of `images` pyramids. Each level of each is a plane, and the planes lie below one another."""

    images: int
    #: The width and height of each level, the largest first.
    sizes: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, image: Image) -> Atlas:
        """With one level."""
        return cls(image.count, ((image.cols, image.rows),))

    @property
    def planes(self) -> int:
        return self.images * len(self.sizes)

    @property
    def words(self) -> int:
        """The words in a row of a bitmap."""
        return ceil_div(self.widest, MARKS_PER_WORD)

    @property
    def step(self) -> int:
        """The elements in a row, with room for kernels to read whole vectors past its last pixel."""
        return (self.words + 1) * MARKS_PER_WORD

    @property
    def widest(self) -> int:
        return self.sizes[0][0]

    @property
    def tallest(self) -> int:
        return self.sizes[0][1]

    @property
    def rows(self) -> int:
        return self.images * self._tops[-1]

    @cached_property
    def _tops(self) -> list[int]:
        return list(accumulate((rows for _, rows in self.sizes), initial=0))

    def table(self) -> Block:
        """A Plane of atlas.cl for each."""
        one = np.array([(self._tops[level], rows, cols, level) for level, (cols, rows) in enumerate(self.sizes)], S32)
        return constant(one + np.outer(np.arange(self.images), (self._tops[-1], 0, 0, 0)).astype(S32)[:, None])

    def allocate(self, dtype: DType) -> UMat:
        return empty((self.images, self._tops[-1], self.step, 1), dtype)

    def level(self, array: UMat, number: int) -> UMat:
        """A view of one level of every image, as a batch."""
        return array[:, self._tops[number] : self._tops[number + 1], : self.sizes[number][0]]

    def holding(self, image: UMat) -> UMat:
        """A new array with `image`, or a mask for all images, as its first level."""
        array = self.allocate(image.dtype)
        copy_into(self.level(array, 0), as_batch(image))
        return array


def as_batch(gray: UMat) -> UMat:
    image = Image(gray)
    return gray.reshape(image.count, image.rows, image.cols, 1)
