"""The program `augment` with one call for each step of a whole batch, beside PyTorch's own operations.

The blob stays where it was made, as a network would read it there. cv2 goes through the photographs one by one.
"""

from __future__ import annotations

import itertools
import random
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ...types import F32
from ...umat.calls import to_host
from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import CV2, OURS, TORCH, Library, host_cv2
from ..programs import checks, scenes

_PHOTOGRAPH = (741, 500)
_SIDE = 224
_SIZE, _CENTRE = (_SIDE, _SIDE), (_SIDE / 2, _SIDE / 2)
# The batches of parameters that take turns.
_DRAWS = 16


class _Draw(NamedTuple):
    """What is done to one photograph."""

    crop: tuple[slice, slice]
    mirrors: bool
    degrees: float
    gain: float


def _draw(rng: random.Random) -> _Draw:
    lengths = [(side, rng.randint(side // 2, side)) for side in reversed(_PHOTOGRAPH)]
    rows, cols = (slice(start := rng.randint(0, side - length), start + length) for side, length in lengths)
    return _Draw((rows, cols), rng.random() < 0.5, rng.uniform(-15, 15), rng.uniform(0.7, 1.3))


def _with_lucidcv(library: Library, crops: Sequence[Any], draws: Sequence[_Draw]) -> Any:
    cv = library.module
    batch = cv.resize_batch(crops, _SIZE, cv.UMat())
    batch = cv.flip(batch, [1 if draw.mirrors else None for draw in draws])
    batch = cv.warpAffine(batch, [cv.getRotationMatrix2D(_CENTRE, draw.degrees, 1) for draw in draws], _SIZE)
    return cv.dnn.blobFromImages(cv.convertScaleAbs(batch, alpha=[draw.gain for draw in draws]), 1 / 255, swapRB=True)


def _with_cv2(_: Library, crops: Sequence[Any], draws: Sequence[_Draw]) -> Any:
    cv2, images = host_cv2(), []
    for crop, draw in zip(crops, draws, strict=True):
        image = cv2.flip(cv2.resize(crop, _SIZE), 1) if draw.mirrors else cv2.resize(crop, _SIZE)
        image = cv2.warpAffine(image, cv2.getRotationMatrix2D(_CENTRE, draw.degrees, 1), _SIZE)
        images.append(cv2.convertScaleAbs(image, alpha=draw.gain))
    return cv2.dnn.blobFromImages(images, 1 / 255, swapRB=True)


def _with_torch(library: Library, crops: Sequence[Any], draws: Sequence[_Draw]) -> Any:
    torch, functional = library.module, library.module.nn.functional
    # `affine_grid` runs from -1 to 1 about the middle, from which cv2's centre lies half a pixel off.
    turns, off = np.radians([draw.degrees for draw in draws]), 1 / _SIDE
    cos, sin, mirrors = np.cos(turns), np.sin(turns), np.array([-1 if draw.mirrors else 1 for draw in draws])
    rows = mirrors * [cos, -sin, off * (1 - cos + sin)], [sin, cos, off * (1 - sin - cos)]
    matrices = library.put(np.array(rows, F32).transpose(2, 0, 1))
    gains = library.put(np.array([draw.gain / 255 for draw in draws], F32))
    planes = (torch.as_tensor(crop, device=gains.device).permute(2, 0, 1)[None].float() for crop in crops)
    batch = torch.cat([functional.interpolate(image, _SIZE, mode="bilinear") for image in planes])
    grid = functional.affine_grid(matrices, batch.shape, align_corners=False)
    batch = functional.grid_sample(batch, grid, align_corners=False)
    return batch.mul_(gains[:, None, None, None]).clamp_(max=1).flip(1)


_WAYS = {OURS: _with_lucidcv, CV2: _with_cv2, TORCH: _with_torch}


def _entry(library: Library, _: Layout, *, is_resident: bool) -> Entry:
    photographs, rng = scenes.photographs(_PHOTOGRAPH).turns[0], random.Random(0)
    given = list(map(library.put, photographs)) if is_resident else photographs
    rotation = itertools.cycle([[_draw(rng) for _ in photographs] for _ in range(_DRAWS)])

    def crops_of(images: Sequence[Any], draws: Sequence[_Draw]) -> list[Any]:
        return [image[draw.crop] for image, draw in zip(images, draws, strict=True)]

    def call() -> tuple[Sequence[_Draw], Any]:
        draws = next(rotation)
        return draws, _WAYS[library.name](library, crops_of(given, draws), draws)

    def judge(outcome: tuple[Sequence[_Draw], Any]) -> str:
        draws, blob = outcome
        blob = blob.cpu().numpy() if library.name == TORCH else to_host(blob)
        return checks.same_blob(blob, _with_cv2(library, crops_of(photographs, draws), draws))

    if library.name == OURS:  # a training job soon has seen every length of a crop
        for _turn in range(_DRAWS):
            call()
    return Entry(call, None if library.name == CV2 else judge)


CASES = tuple(
    Case("augmenting", f"a batch of 32, from {where}", dict.fromkeys(_WAYS, partial(_entry, is_resident=is_resident)))
    for where, is_resident in (("the host", False), ("the device", True))
)
