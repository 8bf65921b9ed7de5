"""Every way to store a picture must give the picture that a plain PNG gives."""

import os
import struct
import sys
import threading
import tracemalloc
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image, ImageOps, features

from lucidcv.cli.files.access import BadFile
from lucidcv.cli.files.photographs import read_photograph

ORIENTATION, NO_DATA = 274, 42113
#: The rows that some files leave without data.
HOLE = 10


@pytest.fixture(autouse=True)
def in_tmp_path(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def gray(photograph):
    """With enough black and white that no stretch of its range changes it."""
    picture = photograph[100:180, 200:312, 1].copy()
    picture[-2], picture[-1] = 0, 255
    return picture


def deep(gray, dtype="u2"):
    return (gray.astype(np.uint16) * 2 + 1000).astype(dtype)


def holed(gray, dtype, *fills):
    samples = deep(gray, dtype)
    samples[:HOLE] = np.resize(np.array(fills, dtype), samples[:HOLE].shape)
    return samples


def bands(band, count, *others):
    return np.dstack([band] * count + [np.full_like(band, value) for value in others])


RGB, GRAY = {"photometric": "rgb"}, {"photometric": "minisblack", "planarconfig": "contig"}
APART, ALPHA = {"planarconfig": "separate"}, {"extrasamples": ["unassalpha"]}
RAMP = np.arange(256, dtype=np.uint16)[::-1] * np.uint16(257)
TIFFS = {
    "band by band": (lambda g: np.stack([deep(g)] * 3), RGB | APART),
    "floats band by band": (lambda g: np.stack([deep(g, "f4")] * 3), GRAY | APART | {"tile": (32, 32)}),
    "-9999": (lambda g: holed(g, "f4", -9999), {}),
    "-32768": (lambda g: holed(g, "i2", -32768), {}),
    "NaN and inf": (lambda g: holed(g, "f8", np.nan, np.inf), {}),
    "several fills": (lambda g: holed(g, "f4", np.finfo("f4").min, -32768, -9999, 9999), {}),
    "fills in colour": (lambda g: bands(holed(g, "u2", 0, 65535), 3), RGB),
    "a declared fill": (lambda g: holed(g, "i2", 900), {"extratags": [(NO_DATA, "s", 0, "900")]}),
    "zero is white": (lambda g: 65535 - deep(g), {"photometric": "miniswhite"}),
    "zero is white in 8 bits": (lambda g: 255 - g, {"photometric": "miniswhite"}),
    "gray with alpha": (lambda g: bands(deep(g), 1, 65535), GRAY | ALPHA),
    "alpha 0": (lambda g: bands(g, 3, 0), RGB | ALPHA),
    "float RGBA": (lambda g: bands(deep(g, "f4"), 3, 1), RGB | ALPHA),
    "two bands": (lambda g: bands(deep(g), 1, 7), GRAY),
    "seven bands": (lambda g: bands(deep(g), 7), GRAY),
    "float16": (lambda g: deep(g, "f2"), {}),
    "int32, big-endian": (lambda g: deep(g, "i4") - 5000, {"byteorder": ">"}),
    "ZSTD": (deep, {"compression": "zstd", "predictor": True}),
    "LZW floats": (lambda g: deep(g, "f4"), {"compression": "lzw", "predictor": True}),
    "LERC": (lambda g: deep(g, "f4"), {"compression": "lerc"}),
    "palette": (lambda g: 255 - g, {"photometric": "palette", "colormap": np.stack([RAMP] * 3)}),
    "CMYK": (lambda g: bands(255 - g, 3, 0), {"photometric": "separated"}),
    "pages": (lambda g: np.stack([g, g * 0]), {"photometric": "minisblack"}),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", TIFFS)
def test_a_tiff_gives_the_picture(gray, kind):
    samples, options = TIFFS[kind]
    tifffile.imwrite("a.tif", samples(gray), **options)
    np.testing.assert_array_equal(read_photograph(Path("a.tif"))[HOLE:], gray[HOLE:])


@pytest.mark.parametrize("options", [{}, {"compression": "jpeg"}])
def test_a_colour_tiff_keeps_its_colours(photograph, options):
    bgr = photograph[100:180, 200:312]
    tifffile.imwrite("a.tif", bgr[..., ::-1], **RGB, **options)
    np.testing.assert_allclose(read_photograph(Path("a.tif"), colour=True).mean((0, 1)), bgr.mean((0, 1)), atol=1)


@pytest.mark.parametrize("compression", ["raw", "group4"])
def test_a_bilevel_scan(gray, compression):
    Image.fromarray(gray > 100).save("a.tif", compression=compression)
    np.testing.assert_array_equal(read_photograph(Path("a.tif")), (gray > 100) * 255)


def test_the_levels_of_a_mask_are_no_fills():
    cv2.imwrite("a.png", np.tile(np.uint16([0, 1000, 1001, 5100]), (4, 1)))
    assert read_photograph(Path("a.png"))[0].tolist() == [0, 50, 50, 255]


def exif_of(orientation):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    return exif


def save_with_pillow(name, gray, orientation):
    Image.fromarray(gray).save(name, exif=exif_of(orientation), quality=100, lossless=True)


def save_prefixed_webp(name, gray, orientation):
    """As some programs write it, with JPEG's "Exif" at the start of the chunk."""
    save_with_pillow(name, gray, orientation)
    content, exif = Path(name).read_bytes(), exif_of(orientation).tobytes()
    body = content[8 : content.rindex(b"EXIF")] + b"EXIF" + struct.pack("<I", len(exif)) + exif
    Path(name).write_bytes(b"RIFF" + struct.pack("<I", len(body)) + body)


def tiff_saver(**options):
    def save(name, gray, orientation):
        samples = bands(gray, 1, 128, 128) if "photometric" in options else gray
        tifffile.imwrite(name, samples, extratags=[(ORIENTATION, "H", 1, orientation)], **options)

    return save


TURNED = {
    "a.jpg": save_with_pillow,
    "a.png": save_with_pillow,
    "a.webp": save_with_pillow,
    "prefixed.webp": save_prefixed_webp,
    "a.avif": save_with_pillow,
    "strips.tif": tiff_saver(rowsperstrip=16),
    "tiles.tif": tiff_saver(tile=(32, 32)),
    "big.tif": tiff_saver(bigtiff=True),
    "left to cv2.tif": tiff_saver(photometric="ycbcr", subsampling=(1, 1)),
}


@pytest.mark.parametrize("name", TURNED)
def test_every_orientation_is_shown_upright_and_left_as_stored_for_colmap(gray, name):
    if name == "a.avif" and not ("avif" in features.get_supported() and cv2.haveImageWriter(name)):
        pytest.skip("this Pillow or cv2 has no AVIF")
    for orientation in range(1, 9):
        TURNED[name](name, gray, orientation)
        shown = Image.fromarray(gray)
        shown.info["exif"] = exif_of(orientation).tobytes()
        lossy = 2 * name.endswith((".jpg", ".avif"))
        np.testing.assert_allclose(read_photograph(Path(name)), np.int16(ImageOps.exif_transpose(shown)), atol=lossy)
        np.testing.assert_allclose(read_photograph(Path(name), upright=False), np.int16(gray), atol=lossy)


def save_retagged(gray, **tags):
    tifffile.imwrite("a", gray)
    with tifffile.TiffFile("a", mode="r+b") as file:
        for name, value in tags.items():
            file.pages.first.tags[name].overwrite(value, dtype="I")


def save_cut(gray):
    tifffile.imwrite("a", gray, compression="lzw", rowsperstrip=8)
    os.truncate("a", os.path.getsize("a") - 50)


def save_vast_png(gray):
    content = bytearray(cv2.imencode(".png", gray)[1])
    content[16:24] = struct.pack(">II", 30_000, 30_000)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    Path("a").write_bytes(content)


def save_large_wrong_file(_):
    Path("a").write_bytes(b"a film")
    os.truncate("a", 200 << 20)


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (save_cut, "truncated"),
        (lambda _: Path("a").write_bytes(b"II*\0\xff\xff"), "damaged"),
        (lambda g: tifffile.imwrite("a", g.astype("c8")), "neither integers nor real"),
        (lambda g: save_retagged(g, Compression=34661), "kind of TIFF .*JBIG"),
        (lambda g: save_retagged(g, ImageWidth=30_000, ImageLength=30_000), "30000x30000 pixels, and the limit"),
        (lambda g: save_retagged(bands(g, 3), ImageWidth=20_000, ImageLength=20_000, BitsPerSample=(32,) * 3), "bytes"),
        (save_vast_png, "30000x30000 pixels, and the limit is 500,000,000"),
        (save_large_wrong_file, "format that OpenCV cannot decode"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause_and_reads_little(gray, capfd, save, cause):
    save(gray)
    tracemalloc.start()
    try:
        with pytest.raises(BadFile, match=f"^a: .*{cause}"):
            read_photograph(Path("a"))
        assert tracemalloc.get_traced_memory()[1] < 16 << 20
    finally:
        tracemalloc.stop()
    assert capfd.readouterr().err == ""


@pytest.mark.filterwarnings("error")
def test_damaged_tiffs_give_a_picture_or_a_clear_error(gray, rng, monkeypatch):
    monkeypatch.setattr("lucidcv.cli.files.tiff.MOST_BYTES", 1 << 20)
    tifffile.imwrite("whole.tif", bands(deep(gray[:32, :32]), 3), **RGB, tile=(16, 16), compression="zlib")
    refused = 0
    for _ in range(200):
        content = bytearray(Path("whole.tif").read_bytes())
        content[rng.integers(4, 300)] = rng.choice([0, 1, 2, 3, 5, 255, rng.integers(256)])
        Path("a.tif").write_bytes(content)
        try:
            image = read_photograph(Path("a.tif"))
        except BadFile:
            refused += 1
        else:
            assert (image.ndim, image.dtype) == (2, np.uint8)
    assert 0 < refused < 200


@pytest.mark.skipif(sys.platform == "win32", reason="named pipes are POSIX's")
@pytest.mark.parametrize("suffix", [".png", ".tif"])
def test_a_photograph_through_a_pipe(gray, suffix):
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_bytes, args=[cv2.imencode(suffix, gray)[1]], daemon=True).start()
    np.testing.assert_array_equal(read_photograph(Path("pipe")), gray)


def test_only_tiff_needs_its_extra(lucidcv_command, gray, monkeypatch):
    for name in ("a.tif", "a.png"):
        cv2.imwrite(name, gray)
    for module in ("tifffile", "imagecodecs"):
        monkeypatch.setitem(sys.modules, module, None)
    np.testing.assert_array_equal(read_photograph(Path("a.png")), gray)
    lucidcv_command("match", "a.tif", "a.png").is_one_line_about("a.tif", "pip install tifffile imagecodecs")
