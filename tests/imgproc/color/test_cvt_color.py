import cv2
import numpy as np
import pytest
from helpers import assert_same
from hypothesis import given
from hypothesis import strategies as st

import lucidcv as cv
from lucidcv.dispatch import EXACT, Tolerance

U8, U16, F32 = np.uint8, np.uint16, np.float32
LINEAR = ["BGR2XYZ", "XYZ2BGR", "BGR2YCrCb", "YCrCb2BGR", "RGB2YUV", "YUV2BGR"]
HUE = ["BGR2HSV", "HSV2BGR", "RGB2HLS", "HLS2BGR"]
LAB = ["BGR2Lab", "Lab2RGB", "LRGB2Lab", "Lab2LBGR"]
FULL = ["RGB2HSV_FULL", "HSV2RGB_FULL", "BGR2HLS_FULL", "HLS2RGB_FULL"]
PLANAR = ["YUV2BGR_NV12", "YUV2RGBA_NV21", "YUV2BGR_I420", "YUV2RGB_YV12", "YUV2GRAY_420"]
PACKED = ["YUV2BGR_YUY2", "YUV2RGBA_UYVY", "YUV2RGB_YVYU", "YUV2GRAY_YUY2", "YUV2GRAY_UYVY"]
CELLS = ["RGGB", "GRBG", "BGGR", "GBRG"]


def code_of(name):
    return getattr(cv2, f"COLOR_{name}")


def check(image, name, tolerance=EXACT, **options):
    code = code_of(name)
    assert_same(cv.cvtColor(cv.UMat(image), code, **options), cv2.cvtColor(image, code, **options), tolerance)


def noise(rng, shape, dtype=U8):
    return rng.random(shape, F32) if dtype == F32 else rng.integers(np.iinfo(dtype).max + 1, size=shape, dtype=dtype)


def lattice(levels):
    """Every colour made of these levels."""
    return np.stack(np.meshgrid(levels, levels, levels), -1).reshape(-1, len(levels) ** 2, 3)


@pytest.fixture(scope="module")
def byte_colours(request):
    """Rows that are whole vectors for cv2. All 2^24 colours with --exhaustive; else ties, extremes and noise."""
    if request.config.getoption("exhaustive"):
        return lattice(np.arange(256, dtype=U8))
    ties = lattice(np.r_[0:8, 30:240:15, 127, 128, 248:256].astype(U8))
    return np.concatenate([ties, noise(np.random.default_rng(0), (256, *ties.shape[1:]))])


@pytest.mark.parametrize("name", ["BGR2GRAY", *LINEAR, *HUE, *LAB, *FULL])
def test_bytes(name, byte_colours):
    depends_on_ipp = name in FULL[1:]
    check(byte_colours, name, Tolerance(steps=1) if depends_on_ipp else EXACT)


@pytest.mark.parametrize("name", ["RGB2GRAY", *LINEAR])
def test_16_bits_do_not_overflow(name, rng):
    extremes = lattice(np.array([0, 1, 32767, 32768, 65534, 65535], U16))
    check(np.concatenate([extremes, noise(rng, (500, 36, 3), U16)]), name)


@pytest.mark.parametrize("name", [*LINEAR, *HUE, *LAB])
def test_floats(name, rng):
    image = np.concatenate([lattice(np.linspace(0, 1, 8, dtype=F32)), noise(rng, (300, 64, 3), F32)])
    if name.startswith("H"):
        image *= (360, 1, 1)
    elif name.startswith("Lab"):
        image = (image * (100, 254, 254) - (0, 127, 127)).astype(F32)
    elif name.endswith("Lab"):
        image = image * 1.25 - 0.125  # beyond the range that is clipped to
    code = code_of(name)
    ours, theirs = cv.cvtColor(image, code), cv2.cvtColor(image, code)
    for channel in range(3):  # or a hue's size would excuse the others
        assert_same(ours[..., channel], theirs[..., channel], Tolerance(relative=5e-4 if name in LAB else 2e-6))


@pytest.mark.parametrize("name", ["HSV2BGR", "HLS2BGR"])
@pytest.mark.parametrize("turns", [-2, -1, 3])
def test_a_float_hue_goes_round(name, turns, rng):
    image = noise(rng, (20, 64, 3), F32) * F32([360, 1, 1])
    turned = cv.cvtColor(image + F32([360 * turns, 0, 0]), code_of(name))
    assert_same(turned, cv2.cvtColor(image, code_of(name)), Tolerance(relative=1e-5))


@pytest.mark.parametrize(
    ("name", "channels", "wanted"),
    [
        ("BGR2RGB", 4, 0),
        ("BGRA2RGBA", 4, 0),
        ("BGRA2BGR", 4, 4),
        ("BGR2BGRA", 3, -1),
        ("GRAY2BGRA", 1, 0),
        ("GRAY2BGRA", 1, 3),
        ("RGBA2GRAY", 4, 3),
        ("BGR2HSV", 4, 4),
        ("YCrCb2RGB", 3, 4),
        ("YUV2BGR_NV12", 1, 4),
        ("BayerRGGB2BGR", 1, 4),
    ],
)
def test_alpha_and_dstcn(name, channels, wanted, rng):
    check(noise(rng, (18, 38, channels)), name, dstCn=wanted)


@pytest.mark.parametrize("name", PLANAR + PACKED)
def test_video_frames(name, rng):
    for rows, cols in [(2, 2), (6, 34), (8, 6), (150, 258)]:  # 6 and 150 rows split a row between U and V
        check(noise(rng, (rows * 3 // 2, cols) if name in PLANAR else (rows + 1, cols, 2)), name)


@pytest.mark.parametrize(("start", "step"), [(4, 156), (1, 156), (0, 153)])
def test_video_with_alpha_fills_a_dst_of_any_alignment(start, step, rng):
    frame, expected = noise(rng, (9, 38)), np.full((6, step), 7, U8)
    memory = cv.UMat(expected)
    cv.cvtColor(cv.UMat(frame), cv.COLOR_YUV2BGRA_NV12, memory[:, start : start + 152].reshape(6, 38, 4))
    expected[:, start : start + 152] = cv2.cvtColor(frame, cv2.COLOR_YUV2BGRA_NV12).reshape(6, -1)
    assert_same(memory, expected)


@pytest.mark.parametrize(("name", "channels"), [("BGR2YUV_I420", 3), ("RGBA2YUV_YV12", 4)])
def test_making_video_frames(name, channels, rng):
    for rows, cols in [(2, 2), (6, 34), (150, 258)]:
        check(noise(rng, (rows, cols, channels)), name)


@pytest.mark.parametrize(
    "name", ["YUV2BGR_NV12", "YUV2BGR_I420", "YUV2GRAY_420", "YUV2BGR_YUY2", "BGR2YUV_I420", "BayerGRBG2BGR"]
)
def test_views_batches_and_overlap(name, rng):
    code = code_of(name)
    parent = noise(rng, (3, 25, 77, {"YUV2BGR_YUY2": 2, "BGR2YUV_I420": 3}.get(name, 1)))
    for window in (np.s_[:, 3:21, 1:71], np.s_[:, 17::-1, 1::2]):
        expected = np.stack([np.atleast_3d(cv2.cvtColor(image.copy(), code)) for image in parent[window]])
        assert_same(cv.cvtColor(cv.UMat(parent)[window], code), expected)
        canvas = np.full((3, 30, 90, expected.shape[3]), 7, U8)
        on_device, inside = cv.UMat(canvas), np.s_[:, 2 : 2 + expected.shape[1], 5 : 5 + expected.shape[2]]
        cv.cvtColor(cv.UMat(parent)[window], code, on_device[inside])
        canvas[inside] = expected
        assert_same(on_device, canvas)
    image = parent[0, :24, :76].copy()
    expected = cv2.cvtColor(image, code)
    memory = cv.UMat(np.resize(image, 4 * image.size))
    dst = memory[9 : 9 + expected.size].reshape(expected.shape)
    cv.cvtColor(memory[: image.size].reshape(image.shape), code, dst)
    assert_same(dst, expected)


@pytest.mark.parametrize("name", ["YUV2BGR_NV12", "YUV2BGR_I420", "YUV2BGR_YUY2", "BayerGRBG2BGR", "BGR2Lab"])
def test_a_batch_takes_one_launch(name, rng):
    batch = cv.UMat(noise(rng, (4, 18, 40, {"YUV2BGR_YUY2": 2, "BGR2Lab": 3}.get(name, 1))))
    with cv.profile() as profile:
        cv.cvtColor(batch, code_of(name))
    assert len(profile.launches) == 1


@pytest.mark.parametrize(("target", "dtype"), [("BGR", U8), ("RGBA", U8), ("GRAY", U8), ("RGB", U16), ("GRAY", U16)])
@given(cell=st.sampled_from(CELLS), rows=st.integers(3, 9), cols=st.integers(3, 100))
def test_bayer(target, dtype, cell, rows, cols):
    check(noise(np.random.default_rng(cols), (rows, cols), dtype), f"Bayer{cell}2{target}")


@pytest.mark.parametrize("shape", [(1, 5), (2, 7), (7, 2), (3, 3), (4, 17), (4, 18), (4, 33), (4, 34), (5, 70001)])
def test_bayer_at_awkward_sizes(shape, rng):
    check(noise(rng, shape), "BayerRGGB2BGRA")


def test_white_stays_white_in_a_16_bit_mosaic():
    check(np.full((5, 40), 65535, U16), "BayerRGGB2GRAY")


def test_conversions_join_fuse(photograph):
    def recoloured(cv, image):
        lab = cv.cvtColor(cv.bitwise_not(image), cv.COLOR_BGR2Lab)
        return cv.cvtColor(cv.cvtColor(lab, cv.COLOR_YCrCb2RGB), cv.COLOR_BGR2HSV)

    fused, image = cv.fuse(lambda image: recoloured(cv, image)), cv.UMat(photograph)
    with cv.profile() as profile:
        result = fused(image)
    assert len(profile.launches) == 1
    assert_same(result, recoloured(cv2, photograph))


@pytest.mark.parametrize(
    ("shape", "dtype", "name", "options", "message"),
    [
        ((6, 6), U8, "BGR2HSV", {}, "3 or 4 channels"),
        ((6, 6, 3), U16, "BGR2HSV", {}, "uint8 or float32"),
        ((6, 6, 3), U8, "HSV2BGR", {"dstCn": 2}, "dstCn must be 3 or 4"),
        ((0, 6, 3), U8, "BGR2GRAY", {}, "empty"),
        ((7, 6), U8, "YUV2BGR_NV12", {}, "3h/2 high"),
        ((6, 5), U8, "YUV2BGR_I420", {}, "3h/2 high"),
        ((5, 6, 3), U8, "BGR2YUV_I420", {}, "even width and height"),
        ((6, 5, 2), U8, "YUV2BGR_YUY2", {}, "even width"),
        ((6, 6), F32, "BayerRGGB2BGR", {}, "uint8 or uint16"),
    ],
)
def test_bad_input_is_explained(shape, dtype, name, options, message):
    with pytest.raises(cv.error, match=f"cvtColor: .*{message}"):
        cv.cvtColor(cv.UMat(np.zeros(shape, dtype)), code_of(name), **options)


def test_a_missing_code_is_refused_in_strict_mode(photograph):
    with pytest.raises(cv.error, match="COLOR_BGR2Luv"):
        cv.cvtColor(cv.UMat(photograph), cv.COLOR_BGR2Luv)


def test_a_missing_code_falls_back_with_a_warning(photograph, fallback_allowed):
    with pytest.warns(cv.FallbackWarning, match="COLOR_BGR2Luv"):
        check(photograph, "BGR2Luv")


def test_a_flat_ramp_becomes_a_row_of_colours():
    check(np.arange(256, dtype=U8), "GRAY2BGR")


@pytest.mark.parametrize("code", [cv2.COLOR_BGR2Lab, cv2.COLOR_LBGR2Lab, cv2.COLOR_Lab2BGR])
def test_nan_and_lab(code):
    image = np.full((4, 48, 3), 0.5, np.float32)
    image[0] = image[1, :, 0] = image[2, :, 1] = image[3, :, 2] = np.nan
    assert_same(cv.cvtColor(image, code), cv2.cvtColor(image, code), Tolerance(relative=5e-4))
