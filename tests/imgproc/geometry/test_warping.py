from itertools import product
from pathlib import Path

import cv2
import numpy as np
import pytest
from helpers import assert_same, run_in_other_shape, skip_without_float64

import lucidcv as cv
from lucidcv.dispatch import EXACT, Tolerance
from lucidcv.dispatch.samples import Samples

MODES = {"nearest": cv.INTER_NEAREST, "linear": cv.INTER_LINEAR, "cubic": cv.INTER_CUBIC}
REPEATING = (cv.BORDER_REFLECT, cv.BORDER_WRAP, cv.BORDER_REFLECT_101)
BORDERS = (cv.BORDER_CONSTANT, cv.BORDER_REPLICATE, cv.BORDER_TRANSPARENT, *REPEATING)
# cv2 has other code for 16S and for two channels.
TYPES = [(np.uint8, 3), (np.int16, 2), (np.float32, 1)]
ALL_TYPES = list(product((np.uint8, np.uint16, np.int16, np.float32), (1, 2, 3, 4)))


def skip_before_cv2_5_1():
    if tuple(map(int, cv2.__version__.split(".")[:2])) < (5, 1):
        pytest.skip("older cv2 rounds these positions otherwise")


def pytest_generate_tests(metafunc):
    if "pixel_type" in metafunc.fixturenames:
        types = ALL_TYPES if metafunc.config.getoption("exhaustive") else TYPES
        metafunc.parametrize("pixel_type", types, ids=lambda pair: f"{pair[0].__name__}x{pair[1]}")


def noise(rng, dtype, rows, cols, channels=1):
    return Samples(np.dtype(dtype), channels, rows, cols, rng, np.copy).image()


def borders_that_cv2_gets_right(mode):
    return BORDERS[:2] if mode == "cubic" else BORDERS


def tolerance(mode):
    return EXACT if mode == "nearest" else Tolerance(steps=1, relative=2e-5)


def assert_same_into(name, background, *args, allowed, **options):
    results = (getattr(module, name)(*args, dst=background.copy(), **options) for module in (cv, cv2))
    assert_same(*results, allowed)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", ["warpAffine", "warpPerspective"])
def test_warps_at_any_size(rng, name, mode, pixel_type):
    dtype, channels = pixel_type
    if mode == "nearest":
        skip_before_cv2_5_1()
    for longest in (3, 20, 90):
        for border in borders_that_cv2_gets_right(mode):
            image = noise(rng, dtype, *rng.integers(1, longest, 2), channels)
            turn = cv2.getRotationMatrix2D(rng.uniform(0, longest, 2), rng.uniform(-180, 180), rng.uniform(0.7, 3))
            # A whole magnification puts positions right between two pixels.
            for matrix in (
                np.vstack([turn, [*rng.normal(0, 5e-4, 2), 1]]),
                np.array([[2, 0, 3], [0, 4, 1], [0, 0, 1.0]]),
            ):
                given = matrix[:2] if name == "warpAffine" else matrix
                options = {"flags": MODES[mode], "borderMode": border, "borderValue": (0.6, 300, -4, 77)}
                background = noise(rng, dtype, 48, 96, channels)
                assert_same_into(name, background, image, given, (96, 48), allowed=tolerance(mode), **options)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("form", ["planes", "pairs", "fixed", "relative"])
def test_each_form_of_maps(rng, form, mode):
    if (form, mode) == ("fixed", "nearest"):
        skip_before_cv2_5_1()
    image, background = noise(rng, np.uint8, 30, 41, 3), noise(rng, np.uint8, 19, 53, 3)
    x, y = rng.uniform(-5, 45, (2, 19, 53)).astype(np.float32)
    maps = {"pairs": (np.dstack([x, y]), None), "fixed": cv2.convertMaps(x, y, cv2.CV_16SC2)}.get(form, (x, y))
    flags = MODES[mode] | cv.WARP_RELATIVE_MAP * (form == "relative")
    for border in borders_that_cv2_gets_right(mode):
        allowed = tolerance(mode) if mode == "cubic" else EXACT
        assert_same_into("remap", background, image, *maps, flags, allowed=allowed, borderMode=border, borderValue=9)


@pytest.mark.parametrize("border", REPEATING)
def test_cubic_repeats_the_image_however_far_out(rng, border):
    image = noise(rng, np.uint8, 20, 30, 3)
    x, y = (rng.integers(-90 * 16, 90 * 16, (2, 19, 53)) / 16).astype(np.float32)
    expected = cv2.remap(cv2.copyMakeBorder(image, *[100] * 4, border), x + 100, y + 100, cv.INTER_CUBIC)
    assert_same(cv.remap(image, x, y, cv.INTER_CUBIC, borderMode=border), expected, Tolerance(steps=1))


def test_cubic_keeps_each_pixel_under_a_transparent_border(rng):
    image, background = noise(rng, np.uint8, 20, 30, 3), noise(rng, np.uint8, 19, 53, 3)
    x, y = rng.uniform(-5, 35, (2, 19, 53)).astype(np.float32)

    def in_cv2(channels):  # which gets two channels right
        into = background[..., channels].copy()
        return cv2.remap(image[..., channels].copy(), x, y, cv.INTER_CUBIC, into, cv.BORDER_TRANSPARENT)

    result = cv.remap(image, x, y, cv.INTER_CUBIC, background.copy(), cv.BORDER_TRANSPARENT)
    assert_same(result, np.dstack([in_cv2([0, 1]), in_cv2([1, 2])[..., 1]]), Tolerance(steps=1))


def test_a_transparent_border_in_place_and_without_dst(rng):
    image, shift = noise(rng, np.uint8, 32, 64, 3), np.array([[1, 0, 9.5], [0, 1, 3.25]])
    umat, options = cv.UMat(image), {"borderMode": cv.BORDER_TRANSPARENT}
    for _ in range(2):
        assert_same(cv.warpAffine(umat, shift, None, **options), cv2.warpAffine(image, shift, None))
    cv.warpAffine(umat, shift, None, umat, **options)
    assert_same(umat, cv2.warpAffine(image, shift, None, image.copy(), **options))


@pytest.mark.parametrize("mode", MODES)
def test_wild_positions_give_the_border(rng, mode):
    x = np.tile(np.float32([np.nan, np.inf, -np.inf, 3e9, -3e38, 65540]), (2, 7))
    for maps in ((x, np.ones_like(x)), (np.ones_like(x), x)):
        result = cv.remap(noise(rng, np.uint8, 9, 9, 3), *maps, MODES[mode], borderValue=(1, 2, 3))
        assert (result == (1, 2, 3)).all()


@pytest.mark.parametrize("mode", MODES)
def test_far_wider_than_32767(rng, mode, pixel_type):
    dtype, channels = pixel_type
    image = noise(rng, dtype, 5, 100_003, channels)
    shifted = np.concatenate([0 * image[:, :5], image[:, :-5]], axis=1)
    matrix = np.array([[1, 0, 5], [0, 1, 0], [0, 0, 1.0]])
    assert_same(cv.warpAffine(image, matrix[:2], None, flags=MODES[mode]), shifted)
    assert_same(cv.warpPerspective(image, matrix, None, flags=MODES[mode]), shifted)
    y, x = np.indices(image.shape[:2], np.float32)
    assert_same(cv.remap(image, x - 5, y, MODES[mode]), shifted)


@pytest.mark.parametrize(("dtype", "channels"), [(np.uint8, 3), (np.uint16, 3), (np.float32, 1)])
def test_positions_keep_their_precision_in_a_wide_image(rng, dtype, channels):
    skip_before_cv2_5_1()
    image = noise(rng, dtype, 8, 100_003, channels)
    matrix = np.array([[0.98713, 0.3, 7.77], [1.1e-5, 0.9, 0.3], [1.3e-7, 0, 1]])
    close = Tolerance(steps=1, relative=1e-6)
    assert_same(cv.warpAffine(image, matrix[:2], None), cv2.warpAffine(image, matrix[:2], None), close)
    assert_same(cv.warpPerspective(image, matrix, None), cv2.warpPerspective(image, matrix, None), close)


def test_long_strips_inside_outside_and_across_the_edge(rng):
    image = noise(rng, np.uint8, 150, 211, 3)
    for angle in (0, 17, 90, 200):
        matrix = np.vstack([cv2.getRotationMatrix2D((150, 130), angle, 0.8), [3e-4, -2e-4, 1]])
        for flags in (cv.INTER_LINEAR, cv.INTER_CUBIC):
            for name, given in (("warpAffine", matrix[:2]), ("warpPerspective", matrix)):
                args, options = (image, given, (333, 301)), {"flags": flags, "borderValue": (1, 2, 3)}
                assert_same(*(getattr(module, name)(*args, **options) for module in (cv, cv2)), Tolerance(steps=1))


@pytest.mark.slow
def test_the_kernels_of_the_other_shape():
    tests = "long_strips or labels or one_pair or very_many or resize_far_wider or (pyramids and uint8)"
    tests += " or batches or lanczos or channels"
    run_in_other_shape(Path(__file__).parent, "-k", tests)


def test_a_row_ends_as_it_would_go_on(rng):
    image, turn = noise(rng, np.float32, 40, 1007), cv2.getRotationMatrix2D((500, 20), 17, 1.07)
    wider = cv2.warpAffine(image, turn, (1024, 40), borderMode=cv.BORDER_REFLECT)
    assert_same(
        cv.warpAffine(image, turn, None, borderMode=cv.BORDER_REFLECT), wider[:, :1007], Tolerance(relative=1e-6)
    )


def test_labels_keep_every_bit(rng):
    # As floats, these would be denormals, NaNs of both kinds and -0.
    labels = rng.choice(np.int32([0, 1, 7, -1, -5_000_000, 2**31 - 1, -(2**31)]), (40, 50))
    turn = cv2.getRotationMatrix2D((25, 20), 17, 1.07)
    for border in (-1, 3, -5_000_000):
        options = {"flags": cv.INTER_NEAREST, "borderValue": border}
        assert_same(cv.warpAffine(labels, turn, None, **options), cv2.warpAffine(labels, turn, None, **options))
    for size in ((77, 61), (9, 7)):
        options = {"interpolation": cv.INTER_NEAREST}
        assert_same(cv.resize(labels, size, **options), cv2.resize(labels, size, **options))
    with pytest.raises(cv.error, match="int32 only with INTER_NEAREST"):
        cv.warpAffine(labels, turn, None)


def test_one_pair_of_maps_serves_a_batch_in_one_launch(rng):
    images = rng.integers(0, 256, (4, 20, 30, 3), np.uint8)
    x, y = rng.uniform(-2, 30, (2, 17, 23)).astype(np.float32)
    with cv.profile() as profile:
        result = cv.remap(images, x, y, cv.INTER_LINEAR)
    assert len(profile.launches) == 1
    assert_same(result, np.stack([cv2.remap(image, x, y, cv.INTER_LINEAR) for image in images]))


def test_dst_may_be_a_map(rng):
    image = noise(rng, np.float32, 40, 40)
    x, y = rng.uniform(0, 39, (2, 40, 40)).astype(np.float32)
    memory = cv.UMat(np.vstack([x, x[:1]]))
    result = cv.remap(cv.UMat(image), memory[:-1], cv.UMat(y), cv.INTER_LINEAR, memory[1:])
    assert_same(result, cv2.remap(image, x, y, cv.INTER_LINEAR), Tolerance(relative=1e-6))


def test_singular_matrices(rng):
    image = noise(rng, np.uint8, 9, 9, 3)
    assert_same(cv.warpAffine(image, np.zeros((2, 3)), None), cv2.warpAffine(image, np.zeros((2, 3)), None))
    assert_same(cv.warpPerspective(image, np.ones((3, 3)), None), cv2.warpPerspective(image, np.ones((3, 3)), None))


@pytest.mark.parametrize("border", BORDERS[:2])
def test_a_shift_by_whole_pixels_keeps_nan_and_infinity_single(rng, border):
    image, shift = noise(rng, np.float32, 20, 30), np.array([[1.0, 0, 3], [0, 1, -2]])
    image[5, 7], image[11, 20] = np.nan, np.inf
    expected = cv2.copyMakeBorder(image[2:, :-3], 0, 2, 3, 0, border)
    assert_same(cv.warpAffine(image, shift, None, borderMode=border), expected)


def test_a_scaled_identity_needs_an_exact_division(rng):
    image, options = noise(rng, np.float32, 40, 200), {"flags": cv.INTER_LINEAR | cv.WARP_INVERSE_MAP}
    for scale in (3, 7, 41):
        assert_same(cv.warpPerspective(image, np.eye(3) * scale, None, borderMode=cv.BORDER_WRAP, **options), image)


@pytest.mark.parametrize("mode", ["nearest", "linear"])
def test_a_horizon_within_the_result(rng, mode, pixel_type):
    skip_before_cv2_5_1()
    image = noise(rng, pixel_type[0], 150, 224, pixel_type[1])
    corners = np.float32([[0, 0], [224, 0], [224, 150], [0, 150]])
    folded, all_but_flat = [[10, 13], [190, 7], [21, 140], [177, 131]], [[10, 13], [190, 7], [100.5, 10.01], [17, 131]]
    for quadrilateral, border in product((folded, all_but_flat), (*BORDERS[:2], cv.BORDER_REFLECT_101)):
        matrix = cv2.getPerspectiveTransform(corners, np.float32(quadrilateral))
        options = {"flags": MODES[mode], "borderMode": border}
        results = (module.warpPerspective(image, matrix, None, **options) for module in (cv, cv2))
        assert_same(*results, tolerance(mode))


def test_a_nearly_singular_homography_leaves_no_holes(fallback_allowed):
    corners = np.float32([[0, 0], [320, 0], [320, 240], [0, 240]])
    all_but_a_triangle = np.float32(
        [[97.178894, 41.852135], [155.26527, 90.311356], [83.5135, 145.20912], [11.83, 199.94]]
    )
    matrix, image = cv2.getPerspectiveTransform(all_but_a_triangle, corners), np.full((240, 320), 100, np.uint8)
    for given in (image, cv.UMat(image)):
        assert_same(cv.warpPerspective(given, matrix, None), image)


def test_floats_are_nan_at_a_position_that_is(rng):
    skip_before_cv2_5_1()
    image, x = noise(rng, np.float32, 9, 9), np.tile(np.float32([np.nan, np.inf, 2, -np.inf]), (2, 8))
    for border in (cv.BORDER_REPLICATE, cv.BORDER_REFLECT):
        args = image, x, np.ones_like(x), cv.INTER_LINEAR
        assert_same(cv.remap(*args, borderMode=border), cv2.remap(*args, borderMode=border))


def assert_same_under_each_border(rng, image, flags, allowed):
    """In a warp, and in `remap` with positions in and around the image."""
    background = noise(rng, image.dtype, 48, 96, np.atleast_3d(image).shape[2])
    turn, (x, y) = cv2.getRotationMatrix2D((40, 30), 17, 0.9), rng.uniform(-9, 100, (2, 48, 96)).astype(np.float32)
    for border in BORDERS[:2] if flags == cv.INTER_CUBIC else BORDERS:
        options = {"borderMode": border, "borderValue": (0.1, 0.9, 3, 7), "allowed": allowed}
        assert_same_into("warpAffine", background, image, turn, (96, 48), flags=flags, **options)
        assert_same_into("remap", background, image, x, y, flags, **options)


def test_lanczos(rng, pixel_type):
    dtype, channels = pixel_type
    for size in ((60, 83), (3, 5)):
        allowed = Tolerance(steps=int(dtype != np.uint8), relative=1e-6)
        assert_same_under_each_border(rng, noise(rng, dtype, *size, channels), cv.INTER_LANCZOS4, allowed)


def test_lanczos_of_bytes_is_exact_at_every_fraction_and_in_perspective(rng):
    image, (y, x) = noise(rng, np.uint8, 60, 83, 3), np.indices((128, 128), np.float32) / 32 + 10
    assert_same(cv.remap(image, x, y, cv.INTER_LANCZOS4), cv2.remap(image, x, y, cv.INTER_LANCZOS4))
    args, options = (
        (image, np.array([[0.9, 0.3, -4], [-0.3, 1.1, 9], [6e-4, -4e-4, 1]]), None),
        {"flags": cv.INTER_LANCZOS4},
    )
    assert_same(cv.warpPerspective(*args, **options), cv2.warpPerspective(*args, **options))


@pytest.mark.parametrize(
    ("dtype", "channels", "mode"), [(np.uint8, 5, "linear"), (np.int32, 6, "nearest"), (np.float32, 19, "linear")]
)
def test_more_than_four_channels(rng, dtype, channels, mode):
    assert_same_under_each_border(rng, noise(rng, dtype, 60, 83, channels), MODES[mode], Tolerance(relative=1e-6))


def test_cubic_takes_more_channels_than_cv2s(rng):
    image, (x, y) = noise(rng, np.uint8, 30, 41, 5), rng.uniform(-5, 45, (2, 19, 53)).astype(np.float32)
    expected = np.dstack([cv2.remap(plane, x, y, cv.INTER_CUBIC) for plane in cv2.split(image)])
    assert_same(cv.remap(image, x, y, cv.INTER_CUBIC), expected, Tolerance(steps=1))


@pytest.mark.parametrize(("flags", "channels", "relative"), [(cv.INTER_LINEAR, 3, 1e-15), (cv.INTER_CUBIC, 1, 1e-6)])
def test_float64(rng, flags, channels, relative):
    skip_without_float64(np.float64)
    assert_same_under_each_border(rng, noise(rng, np.float64, 60, 83, channels), flags, Tolerance(relative=relative))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda image: cv.warpAffine(image, np.eye(3), None), r"warpAffine: M must have the shape \(2, 3\)"),
        (lambda image: cv.warpPerspective(image, np.eye(3) * np.nan, None), "warpPerspective: M must hold finite"),
        (lambda image: cv.warpPerspective(image, np.eye(3), None, flags=5), "warpPerspective: flags must hold"),
        (lambda image: cv.remap(image, image, None, 1), "remap: the maps must be float32 x and y"),
        (lambda image: cv.remap(image, image, image[1:], 1), "remap: the maps must have one size"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(cv.error, match=cause):
        call(np.zeros((8, 8), np.float32))
