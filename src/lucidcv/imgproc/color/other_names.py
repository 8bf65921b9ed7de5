"""The conversions of cvtColor that cv2 also has under names of their own."""

from __future__ import annotations

from typing import Any

from ... import constants
from ...dispatch import Example, Support, operation, read_image
from ...dispatch.arguments import whole
from ...dispatch.samples import Samples
from ...dispatch.support import Route
from ...errors import BadArgument, Unsupported
from ...types import U8, U16
from ...umat import Array
from ...umat.assembling import concatenate
from . import bayer
from .convert import cvtColor

_MOSAICS = {getattr(constants, f"COLOR_{name}") for name, _ in bayer.conversions()}
_TO_GRAY = {getattr(constants, f"COLOR_{name}") for name, _ in bayer.conversions() if name.endswith("GRAY")}
_TWO_PLANES = {
    getattr(constants, f"COLOR_YUV2{target}_{planes}")
    for target in ("BGR", "RGB", "BGRA", "RGBA")
    for planes in ("NV12", "NV21")
}


def _planes(s: Samples) -> tuple[Any, Any]:
    cols, rows = (s.cols // 32 + 1) * 16, s.rows // 2 + 1
    return s.image(size=(2 * cols, 2 * rows)), s.image(channels=2, size=(cols, rows))


DEMOSAICING = Support(
    (U8, U16),
    (1,),
    [Example(lambda cv, s: cv.demosaicing(s.image(), cv.COLOR_BayerRGGB2BGR))],
    modes="bilinear",
    route=Route(agrees_if_older=lambda call: call["code"] not in _TO_GRAY),
)
CVT_COLOR_TWO_PLANE = Support(
    (U8,),
    (1,),
    [Example(lambda cv, s: cv.cvtColorTwoPlane(*_planes(s), cv.COLOR_YUV2BGR_NV12))],
    modes="NV12 and NV21",
    route=Route(lambda call: not call["hint"] and call["src2"].size * 2 == call["src1"].size),
)


@operation(DEMOSAICING)
def demosaicing(src: Array, code: int, dst: Array | None = None, dstCn: int = 0) -> Array:
    """Colours from a camera's Bayer mosaic."""
    if whole(code, "code") not in _MOSAICS:
        raise Unsupported(f"the device has the bilinear COLOR_Bayer codes here, not {code}")
    return cvtColor(src, code, dst, dstCn)


@operation(CVT_COLOR_TWO_PLANE)
def cvtColorTwoPlane(src1: Array, src2: Array, code: int, dst: Array | None = None, hint: int = 0) -> Array:
    """Colours from the luma and the chroma of an NV12 or NV21 frame, as a decoder gives them."""
    if whole(code, "code") not in _TWO_PLANES:
        raise BadArgument(f"code must be one from NV12 or NV21, such as COLOR_YUV2BGR_NV12, not {code}")
    luma, chroma = read_image(src1, "src1"), read_image(src2, "src2")
    if (chroma.dtype, chroma.count, 2 * chroma.rows, 2 * chroma.cols) != (U8, luma.count, luma.rows, luma.cols):
        raise BadArgument(f"src2 must be uint8 and half the size of src1 {luma.umat.shape}, not {chroma.umat.shape}")
    if chroma.channels != 2:
        raise BadArgument(f"src2 must have two channels, not {chroma.channels}")
    frames = concatenate([plane.umat.reshape(luma.count, -1, luma.cols, 1) for plane in (luma, chroma)], 1)
    return cvtColor(frames if luma.batched else frames[0], code, dst, hint=hint)
