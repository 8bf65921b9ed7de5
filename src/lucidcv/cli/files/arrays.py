"""Reads .npy, .npz, .fvecs and .bvecs without trusting them: nothing is unpickled, or allocated on a header's word."""

from __future__ import annotations

import math
import warnings
import zipfile
from pathlib import Path
from typing import IO

import numpy as np

from ...features.matching.inputs import WIDEST
from ...types import HostArray
from .access import BadFile, parsing, reading, size_of

_VECTOR_TYPES = {".fvecs": "<f4", ".bvecs": "u1"}
SUFFIXES = (".npy", ".npz", *_VECTOR_TYPES)
#: The names that an .npz may give to each of its parts, in any case.
NPZ_NAMES = {
    "descriptors": ("descriptors", "descriptor", "descs", "desc", "des"),
    "keypoints": ("keypoints", "kpts", "kps", "kp", "points", "pts"),
    "image_size": ("image_size",),
}
_PIECE = 16 << 20
_PICKLED = "holds pickled Python objects, which are unsafe to load; save a plain array with numpy.save"


class _NotNumbers(BadFile):
    """An array that is intact, but of objects, text or records."""


def read_arrays(path: Path) -> dict[str, HostArray]:
    """The file's "descriptors", and whichever other parts of `NPZ_NAMES` it holds as plain numbers."""
    with reading(path) as file:
        size = size_of(file)
        if path.suffix.lower() in _VECTOR_TYPES:
            return {"descriptors": _read_vectors(path, file, size)}
        start = file.read(6)
        file.seek(0)
        # By content, as numpy.load does, since either kind turns up under the other's extension.
        if start == np.lib.format.MAGIC_PREFIX:
            return {"descriptors": _read_npy(path, file, size)}
        if start.startswith(b"PK"):
            return _read_npz(path, file)
    if start.startswith(b"\x80"):
        raise BadFile(path, _PICKLED)
    raise BadFile(path, "is not a NumPy file; save it with numpy.save" if start else "is empty")


def _read_vectors(path: Path, file: IO[bytes], size: int) -> HostArray:
    """Each row is its length, as a little-endian int32, and then its values."""
    dtype = np.dtype(_VECTOR_TYPES[path.suffix.lower()])
    if not size:
        return np.empty((0, 0), dtype)
    width = int.from_bytes(file.read(4), "little", signed=True)
    row_bytes = 4 + width * dtype.itemsize
    if not 0 < width <= WIDEST or size % row_bytes:
        raise BadFile(path, f"is truncated or not {path.suffix}: its {size:,} bytes are not rows of {width:,} values")
    file.seek(0)
    values, step = np.empty((size // row_bytes, width), dtype), _PIECE // row_bytes
    for start in range(0, len(values), step):
        with parsing(path):
            rows = np.frombuffer(file.read(step * row_bytes), np.uint8).reshape(-1, row_bytes)
            widths = rows[:, :4].view("<i4")[:, 0]
            if (widths != width).any():
                row = np.argmax(widths != width)
                raise BadFile(path, f"is damaged: row {start + row:,} claims {widths[row]:,} values, not {width:,}")
            values[start : start + step] = rows[:, 4:].view(dtype)
    return values


def _read_npy(path: Path, stream: IO[bytes], size: int, is_descriptors: bool = True) -> HostArray:
    with parsing(path), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about the spelling of old headers
        is_first_version = np.lib.format.read_magic(stream)[0] == 1
        read_header = np.lib.format.read_array_header_1_0 if is_first_version else np.lib.format.read_array_header_2_0
        shape, fortran_order, dtype = read_header(stream)
    if dtype.hasobject:
        raise _NotNumbers(path, _PICKLED)
    if dtype.kind not in "biuf":
        raise _NotNumbers(path, f"holds {dtype}; descriptors are integers or floats")
    if min(shape, default=0) < 0:
        raise BadFile(path, f"is damaged: its header claims the shape {shape}")
    if sum(length != 1 for length in shape) > 2 and 0 not in shape and is_descriptors:
        raise BadFile(path, f"holds the shape {shape}; descriptors are (rows, width), one to a row")
    claimed, held = math.prod(shape) * dtype.itemsize, size - stream.tell()
    if held < claimed:
        raise BadFile(
            path, f"is truncated: its header claims {shape} {dtype}, or {claimed:,} bytes, and it holds {held:,}"
        )
    if held > claimed:
        raise BadFile(path, f"holds more than the one array {shape} that its header claims; save one array to a file")
    with parsing(path):
        content = bytearray()
        while piece := stream.read(_PIECE):  # to the end, where an archive tests its checksum
            content += piece
        return np.frombuffer(content, dtype).reshape(shape, order="F" if fortran_order else "C")


def _read_npz(path: Path, file: IO[bytes]) -> dict[str, HostArray]:
    with parsing(path), zipfile.ZipFile(file) as archive:
        members = {name.removesuffix(".npy"): name for name in archive.namelist() if name.endswith(".npy")}
        lowered = {key.lower(): member for key, member in members.items()}
        parts = {part: lowered[name] for part, names in NPZ_NAMES.items() for name in names[::-1] if name in lowered}
        others = [member for member in members.values() if member not in parts.values()]
        if "descriptors" not in parts:
            if len(others) != 1:
                held = ", ".join(members) or "no array"
                raise BadFile(path, f"holds {held}; name the descriptors, as in numpy.savez(file, descriptors=...)")
            parts["descriptors"] = others[0]
        arrays = {}
        for part, member in parts.items():
            try:
                with archive.open(member) as stream:
                    arrays[part] = _read_npy(path, stream, archive.getinfo(member).file_size, part == "descriptors")
            except _NotNumbers:
                if part == "descriptors":  # keypoints are often pickled, and matching does not need them
                    raise
        return arrays
