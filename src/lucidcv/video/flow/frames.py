"""The two frames and the field of vectors that every dense method takes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...dispatch import Image, Support, read_image
from ...errors import BadArgument, Unsupported
from ...expression.nodes import Node
from ...expression.numbers import Given, number
from ...types import F32
from ...umat import UMat, evaluate, is_absent
from ...umat.transfers import is_foreign_umat

#: Kernels count a plane's pixels, its border included, in 32 bits.
MOST_PIXELS = 2**29


def read_frames(support: Support, **frames: Any) -> tuple[Image, Image]:
    """The earlier frame and the later one, given by their parameters' names."""
    before, after = (read_image(frame, name) for name, frame in frames.items())
    if _extent(before) != _extent(after) or before.channels != after.channels:
        first, second = frames
        fault = f"{first} has the shape {before.umat.shape} and {second} {after.umat.shape}"
        if before.batched != after.batched and (before.rows, before.cols) == (after.rows, after.cols):
            raise Unsupported(f"{fault}, but the device takes two batches or two frames")
        raise BadArgument(f"{fault}; give two alike")
    if before.rows * before.cols > MOST_PIXELS:
        raise Unsupported(f"the device takes frames of up to {MOST_PIXELS:,} pixels")
    for frame in (before, after):
        support.check(frame.dtype, frame.channels)
    return before, after


def refusing_colour(host: Callable[..., Any]) -> Callable[..., Any]:
    """A fallback that names the most common mistake itself, as cv2 would only quote an assertion."""

    def fallback(*args: Any, **kwargs: Any) -> Any:
        shape: Any = next((value.shape for value in (*args, *kwargs.values()) if hasattr(value, "shape")), ())
        if len(shape) in (3, 4) and shape[-1] != 1:
            raise BadArgument(f"the frames must be gray, (h, w) or for a batch (n, h, w, 1), not {shape}; see cvtColor")
        return host(*args, **kwargs)

    return fallback


def field_if_fitting(value: Any, name: str, frame: Image, channels: int = 2) -> UMat | None:
    """`value` on the device, if it holds `channels` float32 for each pixel of `frame`."""
    if is_absent(value) or not 0 < getattr(value, "ndim", 2) <= 4 or isinstance(value, int | float | tuple):
        return None
    field = read_image(value, name)
    return field.umat if (field.dtype, field.channels, _extent(field)) == (F32, channels, _extent(frame)) else None


def read_field(value: Any, name: str, frame: Image, channels: int = 2) -> UMat:
    """The vectors, or one of their components, that a method starts from."""
    field = field_if_fitting(value, name, frame, channels)
    if field is None:
        given = f"{value.dtype} {value.shape}" if hasattr(value, "shape") else repr(value)
        shape = (frame.count,) * frame.batched + (frame.rows, frame.cols, channels)
        raise BadArgument(f"{name} must hold the flow to start from, as float32 {shape}, not {given}")
    return field


def as_output(flow: Any) -> Any:
    """Where the result goes. Another library's array is only read."""
    return None if is_foreign_umat(flow) else flow


def new_field(frame: Image, size: tuple[int, int] | None = None) -> Image:
    """An empty field of vectors for `frame`. `size` gives it other columns and rows."""
    cols, rows = size or (frame.cols, frame.rows)
    return frame.output(rows=rows, cols=cols, channels=2, dtype=F32)


def scaled_vectors(field: Any, factor: float) -> UMat:
    """The vectors in the pixels of another scale."""
    return field if factor == 1 else evaluate(_product, field, float(factor))


def _product(value: Node, factor: Given) -> Node:
    return value * number(factor, F32)


def _extent(image: Image) -> tuple[bool, int, int, int]:
    return image.batched, image.count, image.rows, image.cols
