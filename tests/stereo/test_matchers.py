import copy
import pickle

import cv2
import numpy as np
import pytest
from helpers import ROOT, assert_same

import lucidcv
from lucidcv import UMat
from lucidcv.runtime import current_device

MODES = {"SGBM": 0, "HH": 1, "3WAY": 2, "HH4": 3}
each_mode = pytest.mark.parametrize("mode", MODES.values(), ids=MODES)


@pytest.fixture(scope="module")
def colour():
    images = [cv2.imread(str(ROOT / "examples" / "photos" / name)) for name in ("left.jpg", "right.jpg")]
    return [cv2.resize(image, (123, 71), interpolation=cv2.INTER_AREA) for image in images]


@pytest.fixture(scope="module")
def gray(colour):
    return [cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) for image in colour]


def matcher(cv, kind, **settings):
    made = getattr(cv, f"Stereo{kind}_create")(numDisparities=16)
    for name, value in settings.items():
        getattr(made, f"set{name}")(value)
    return made


def both(kind, pair, **settings):
    return matcher(lucidcv, kind, **settings).compute(*map(UMat, pair)).get(), matcher(cv2, kind, **settings).compute(
        *pair
    )


def settings_of(made):
    return {name: getattr(made, name)() for name in dir(made) if name.startswith("get")}


@each_mode
def test_semi_global_matches_are_as_in_cv2(mode, gray, colour):
    coarse = [image // 64 * 64 for image in gray]  # full of ties
    for pair, settings in [
        (gray, {}),
        (coarse, {"BlockSize": 0, "UniquenessRatio": -1}),
        (coarse, {"BlockSize": 1, "MinDisparity": 3, "Disp12MaxDiff": 2}),
        (gray, {"BlockSize": 4, "MinDisparity": -5, "P1": 200, "P2": 100, "PreFilterCap": 62}),
        (gray, {"MinDisparity": -20, "UniquenessRatio": 30, "SpeckleWindowSize": 40, "SpeckleRange": 1}),
        (colour, {"BlockSize": 5, "P1": 600, "P2": 2400, "UniquenessRatio": 10}),
        ([image[:20, :19] for image in gray], {"BlockSize": 5}),
    ]:
        assert_same(*both("SGBM", pair, Mode=mode, **settings))


@pytest.mark.parametrize(("count", "mode"), [(21, 1), (64, 2), (272, 0)])
def test_other_numbers_of_disparities_are_as_in_cv2(count, mode, gray):
    wide = [np.tile(image[:24], 3)[:, : count + 40] // 32 * 32 for image in gray]
    assert_same(*both("SGBM", wide, NumDisparities=count, Mode=mode, P1=30, P2=90, UniquenessRatio=5))


@each_mode
def test_sums_of_paths_saturate_as_in_cv2(mode, rng):
    noise = rng.integers(0, 2, (2, 40, 60, 3), np.uint8) * 255
    assert_same(*both("SGBM", noise, Mode=mode, BlockSize=7, PreFilterCap=63, P1=3000, P2=9000, UniquenessRatio=3))


def test_costs_beyond_16_bits_do_not_spoil_the_rows_below(rng):
    left = rng.integers(0, 2, (90, 80, 3), np.uint8) * 255
    right = np.roll(left, -5, axis=1)
    right[:30] = 255 - right[:30]
    found = matcher(lucidcv, "SGBM", BlockSize=21, PreFilterCap=63, P1=100, P2=400).compute(left, right)
    assert np.abs(found[50:, 30:70] - 5 * 16).max() <= 8


def test_the_rows_of_a_low_image_stay_in_place(rng):
    left = rng.integers(0, 256, (6, 80), np.uint8)
    found = matcher(lucidcv, "SGBM", Mode=2, BlockSize=7).compute(left, np.roll(left, -5, axis=1))
    assert np.abs(found[:, 20:70] - 5 * 16).max() <= 8


def test_block_matches_are_as_in_cv2(gray):
    coarse = [image[1:] // 64 * 64 for image in gray]
    for pair, settings in [
        (gray, {}),
        (coarse, {"BlockSize": 5, "UniquenessRatio": 0, "TextureThreshold": 0, "Disp12MaxDiff": 0}),
        (gray, {"BlockSize": 7, "MinDisparity": -5, "Disp12MaxDiff": 1, "TextureThreshold": 700}),
        (gray, {"BlockSize": 9, "MinDisparity": -20, "PreFilterType": 0, "PreFilterSize": 21, "PreFilterCap": 9}),
        (gray, {"BlockSize": 5, "SpeckleWindowSize": 50, "SpeckleRange": 6}),
        (gray, {"BlockSize": 9, "ROI1": (20, 3, 90, 60), "ROI2": (1, 6, 200, 200)}),
        (gray, {"BlockSize": 35, "PreFilterCap": 63}),
        ([image[:, :15] for image in gray], {"BlockSize": 5}),
    ]:
        assert_same(*both("BM", pair, **settings))


def test_block_matching_spills_nothing_out_of_the_valid_area(gray):
    ours, theirs = both("BM", gray, BlockSize=9, MinDisparity=3)
    assert_same(ours[:, 3:], theirs[:, 3:])
    assert (ours[:, :3] == 2 * 16).all()


def test_the_left_right_check_works_with_a_large_cap(gray):
    """Faint slopes reach neither cap, so cv2's result for the small one holds for both."""
    faint, settings = [image // 40 for image in gray], {"BlockSize": 5, "Disp12MaxDiff": 0, "UniquenessRatio": 0}
    ours = matcher(lucidcv, "BM", PreFilterCap=63, **settings).compute(*faint)
    assert_same(ours, matcher(cv2, "BM", **settings).compute(*faint))
    assert (ours != matcher(cv2, "BM", **settings | {"Disp12MaxDiff": -1}).compute(*faint)).any()


@pytest.mark.parametrize(("kind", "settings"), [*(("SGBM", {"Mode": mode}) for mode in range(4)), ("BM", {})])
def test_a_volume_that_does_not_fit_is_searched_in_bands(kind, settings, gray, monkeypatch):
    monkeypatch.setattr(current_device(), "max_allocation", 21_000)
    with lucidcv.profile() as profile:
        assert_same(*both(kind, gray, BlockSize=5, **settings))
    assert sum(launch.name == "choose" for launch in profile.launches) >= 67 // 5


def test_a_volume_that_cannot_fit_is_refused_with_its_size(gray, monkeypatch):
    monkeypatch.setattr(current_device(), "memory_bytes", 100_000)
    with lucidcv.profile() as profile, pytest.raises(lucidcv.error, match=r"need [\d,]{7} bytes.* has 100,000"):
        matcher(lucidcv, "SGBM", Mode=1).compute(*gray)
    assert not profile.launches


@pytest.mark.parametrize("kind", ["BM", "SGBM"])
def test_the_result_may_overlap_the_pair(kind, gray):
    memory = UMat(np.stack(gray))
    dst = memory.reshape(-1).view(np.int16).reshape(gray[0].shape)
    assert matcher(lucidcv, kind).compute(memory[0], memory[1], dst) is dst
    assert_same(dst, matcher(cv2, kind).compute(*gray))


@pytest.mark.parametrize("kind", ["BM", "SGBM"])
def test_a_matcher_has_cv2s_methods_and_settings(kind, tmp_path):
    ours, theirs = (getattr(cv, f"Stereo{kind}").create() for cv in (lucidcv, cv2))
    assert {name for name in dir(theirs) if name[0] != "_"} == {name for name in dir(ours) if name[0] != "_"}
    assert settings_of(ours) == settings_of(theirs)
    assert all(isinstance(ours, base) for base in (lucidcv.StereoMatcher, lucidcv.Algorithm))
    for number, name in enumerate(name for name in dir(theirs) if name.startswith("set")):
        keyword = getattr(theirs, name).__doc__.partition("(")[2].partition(")")[0]
        for made in (ours, theirs):
            getattr(made, name)(**{keyword: [1, 2, 3, number] if "ROI" in name else number - 3})
    assert settings_of(ours) == settings_of(theirs) == settings_of(pickle.loads(pickle.dumps(ours)))

    ours.save(path := str(tmp_path / "matcher.yml"))
    storage, restored = cv2.FileStorage(path, cv2.FILE_STORAGE_READ), type(ours)()
    restored.read(storage.getFirstTopLevelNode())
    assert restored.getBlockSize() == ours.getBlockSize() != type(ours)().getBlockSize()


def test_settings_that_cv2_changes_in_a_matcher_it_was_given_hold():
    ours = lucidcv.StereoSGBM_create(uniquenessRatio=10)
    lent = ours._for_cv2()
    lent.setUniquenessRatio(0)  # as ximgproc.createDisparityWLSFilter does
    twin = copy.copy(ours)
    ours.setP1(7)
    assert (ours.getUniquenessRatio(), lent.getP1(), twin.getUniquenessRatio(), twin.getP1()) == (0, 7, 0, 0)


def test_small_plain_pairs_go_to_cv2_and_large_ones_to_the_device(gray, fallback_allowed):
    made = matcher(lucidcv, "SGBM")
    with lucidcv.profile() as profile:
        small = made.compute(*gray)
        made.compute(*(np.tile(image, (6, 6)) for image in gray))
    assert [call.where == "host" for call in profile.calls] == [True, False]
    assert_same(made.compute(*map(UMat, gray)), small)
    made.setBlockSize(7)
    assert_same(made.compute(*gray), matcher(cv2, "SGBM", BlockSize=7).compute(*gray))
    assert pickle.loads(pickle.dumps(made)).getBlockSize() == 7


def test_what_the_device_does_not_take_runs_in_cv2(gray, fallback_allowed):
    with pytest.warns(lucidcv.FallbackWarning, match="P2 below"):
        assert_same(*both("SGBM", gray, P2=40000))


@pytest.mark.parametrize(
    ("kind", "settings", "message"),
    [
        ("SGBM", {"NumDisparities": 128}, "too narrow"),
        ("SGBM", {"NumDisparities": 0}, "numDisparities must be positive"),
        ("SGBM", {"Mode": 2, "UniquenessRatio": 100}, "below 100"),
        ("BM", {"NumDisparities": 20}, "multiple of 16"),
        ("BM", {"BlockSize": 8}, "must be odd"),
        ("BM", {"BlockSize": 71}, "less than both sides"),
        ("BM", {"PreFilterCap": 64}, "from 1 to 63"),
    ],
)
def test_bad_settings_are_explained(kind, settings, message, gray):
    with pytest.raises(lucidcv.error, match=f"Stereo{kind}.compute: .*{message}"):
        matcher(lucidcv, kind, **settings).compute(*gray)
