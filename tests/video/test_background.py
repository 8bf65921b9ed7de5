import copy
import pickle

import cv2
import numpy as np
import pytest
from helpers import assert_same, run_in_other_shape

import lucidcv
from lucidcv import UMat

KINDS = ["MOG2", "KNN"]
#: From here on KNN samples every frame, and so leaves nothing to chance.
FAST = 0.25


def both(kind, *args, **kwargs):
    return [getattr(cv, f"createBackgroundSubtractor{kind}")(*args, **kwargs) for cv in (lucidcv, cv2)]


def clip(rng, count, shape=(23, 53, 3), dtype=np.uint8):
    """Each pixel now and then jumps among eight colours, one of them black, and is dimmed or noisy."""
    colours = rng.integers(0, 256, (8, *shape)) * (np.arange(8) != 3).reshape(-1, 1, 1, 1)
    chosen = np.zeros((1, *shape[:2], 1), int)
    for _ in range(count):
        chosen = np.where(rng.random(chosen.shape) < 0.2, rng.integers(0, 8, chosen.shape), chosen)
        gain = np.where(rng.random(chosen.shape[1:]) < 0.1, rng.uniform(0.4, 1), 1) * rng.normal(1, 0.02, shape)
        yield (np.take_along_axis(colours, chosen, 0)[0] * gain).clip(0, 255).astype(dtype)


def follow(ours, theirs, frames, rate):
    seen = set()
    for frame in frames:
        expected = theirs.apply(frame, learningRate=rate)
        assert_same(ours.apply(UMat(frame), learningRate=rate), expected)
        seen |= set(np.unique(expected))
    assert_same(ours.getBackgroundImage(), theirs.getBackgroundImage())
    return seen


@pytest.mark.parametrize(("channels", "dtype"), [(3, np.uint8), (1, np.uint8), (3, np.float32)])
def test_mog2_is_cv2s_at_every_rate(channels, dtype, rng):
    ours, theirs = both("MOG2", 30)
    frames = list(clip(rng, 30, (23, 53, channels), dtype))
    assert follow(ours, theirs, frames, -1) == {0, 127, 255}
    for rate in (0.002, 0, 0.3, 0.97, 1, -1):
        follow(ours, theirs, frames[::2], rate)


@pytest.mark.parametrize("channels", [1, 3])
def test_knn_is_cv2s_where_nothing_is_random(channels, rng):
    ours, theirs = both("KNN")
    frames = list(clip(rng, 40, (23, 53, channels)))
    assert follow(ours, theirs, frames, FAST) == {0, 127, 255}
    for rate in (0, 1, 0.5):
        follow(ours, theirs, frames[:8], rate)


@pytest.mark.parametrize(("history", "rate"), [(60, -1), (500, 0.01)])
def test_knn_forgets_as_fast_as_cv2(history, rate, rng):
    ours, theirs = both("KNN", history)
    scenes = [np.full((60, 70, 3), colour, np.uint8) for colour in ((200, 30, 30), (30, 200, 30), (30, 30, 200))]
    frames = [scenes[0]] * 70 + [scenes[1]] * 30 + [scenes[2]] * 130 + [scenes[0], scenes[1]] * 5
    shares = [[np.mean(one.apply(frame, learningRate=rate) > 0) for frame in frames] for one in (ours, theirs)]
    assert np.count_nonzero((np.array(shares[1]) > 0.1) & (np.array(shares[1]) < 0.9)) >= 2
    assert np.abs(np.subtract(*shares)).max() < 0.05  # 4.5 standard deviations


SHADOWS = {"ShadowValue": 300, "ShadowThreshold": 0.7, "History": 4}
CHANGES = {
    "MOG2": SHADOWS | {"NMixtures": 3, "BackgroundRatio": 0.6, "VarThreshold": 30.1, "VarThresholdGen": 5.1,
                       "VarInit": 40.1, "VarMin": 60.1, "VarMax": 9.1, "ComplexityReductionThreshold": 0.3},
    "KNN": SHADOWS | {"NSamples": 9, "kNNSamples": 3, "Dist2Threshold": 250.1},
}  # fmt: skip


def settings_of(subtractor):
    getters = [name for name in dir(subtractor) if name.startswith("get") and name != "getBackgroundImage"]
    return {name: (value := getattr(subtractor, name)(), type(value)) for name in getters}


@pytest.mark.parametrize("kind", KINDS)
def test_every_setting_is_kept_and_used(kind, rng):
    ours, theirs = both(kind, -1, 0, None)
    assert settings_of(ours) == settings_of(theirs)
    assert {name for name in dir(theirs) if name[0] != "_"} == {name for name in dir(ours) if name[0] != "_"}
    for name, value in CHANGES[kind].items():
        keyword = getattr(theirs, f"set{name}").__doc__.split("(")[1].split(")")[0]
        for subtractor in (ours, theirs):
            getattr(subtractor, f"set{name}")(**{keyword: value})
    assert settings_of(ours) == settings_of(theirs)
    assert follow(ours, theirs, clip(rng, 30), -1) == {0, 44, 255}
    ours.setDetectShadows(False), theirs.setDetectShadows(False)
    assert follow(ours, theirs, clip(rng, 9), -1) == {0, 255}


@pytest.mark.parametrize("kind", KINDS)
def test_settings_go_through_cv2s_files(kind, tmp_path):
    ours, theirs = both(kind, 77, 12.5, False)
    ours.save(str(tmp_path / "ours.yml")), theirs.save(str(tmp_path / "theirs.yml"))
    assert (tmp_path / "ours.yml").read_text() == (tmp_path / "theirs.yml").read_text()
    fresh, storage = both(kind)[0], lucidcv.FileStorage(str(tmp_path / "ours.yml"), cv2.FILE_STORAGE_READ)
    fresh.read(storage.getFirstTopLevelNode())
    assert settings_of(fresh) == settings_of(theirs)
    classes = (lucidcv.Algorithm, lucidcv.BackgroundSubtractor, getattr(lucidcv, f"BackgroundSubtractor{kind}"))
    assert all(isinstance(ours, one) for one in classes)


@pytest.mark.parametrize("kind", KINDS)
def test_each_form_of_apply(kind, rng):
    ours, theirs = both(kind, 4)
    calls = [
        lambda s, frame, mask: s.apply(frame, mask),
        lambda s, frame, mask: s.apply(frame, mask, None),
        lambda s, frame, mask: s.apply(frame, mask, 0.4),
        lambda s, frame, mask: s.apply(frame, 0.4),
        lambda s, frame, mask: s.apply(image=frame, fgmask=mask, learningRate=0.4),
        lambda s, frame, mask: s.apply(frame, knownForegroundMask=mask),
        lambda s, frame, mask: s.apply(frame, knownForegroundMask=None),
        lambda s, frame, mask: s.apply(frame, mask, None, 0.4),
        lambda s, frame, mask: s.apply(frame, mask, np.zeros_like(mask)),
        lambda s, frame, mask: s.apply(frame, mask, fgmask=None),
    ]
    for call, frame in zip(calls * 2, clip(rng, 2 * len(calls)), strict=True):
        masks = [rng.integers(0, 3, frame.shape[:2], np.uint8)] * 2
        masks[1] = masks[0].copy()
        assert_same(call(ours, frame, masks[0]), call(theirs, frame, masks[1]))
        assert_same(*masks)
    background = UMat()
    assert ours.getBackgroundImage(background) is background
    assert_same(background, theirs.getBackgroundImage())


@pytest.mark.parametrize("kind", KINDS)
def test_a_batch_is_a_sequence_of_frames(kind, rng):
    ours, theirs = both(kind, 4)
    frames = np.stack(list(clip(rng, 12)))
    assert_same(ours.apply(UMat(frames)), np.stack([theirs.apply(frame) for frame in frames])[..., None])


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_size_type_or_model_size_starts_afresh(kind, rng):
    ours, theirs = both(kind)
    assert ours.getBackgroundImage().size == 0
    for shape in [(23, 53, 3), (1, 1, 3), (23, 53, 3), (23, 53, 1)]:
        follow(ours, theirs, clip(rng, 6, shape), FAST)
    theirs = both(kind)[1]
    for subtractor in (ours, theirs):
        (subtractor.setNMixtures if kind == "MOG2" else subtractor.setNSamples)(12)
    follow(ours, theirs, clip(rng, 6, shape), FAST)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("wrap", [UMat, np.asarray])
def test_bad_input_leaves_the_model_as_it_was(kind, wrap, rng, fallback_allowed):
    ours, theirs = both(kind, 4)
    frames = list(clip(rng, 12))
    for frame in frames[:6]:
        ours.apply(wrap(frame)), theirs.apply(frame)
    other = wrap(frames[0][:9])
    for args, kwargs, cause in [
        ([None], {}, "not NoneType"),
        ([other[:0]], {}, "empty"),
        ([other], {"learningRate": "fast"}, "learningRate must be a number"),
        ([other], {"rate": 1}, "rate"),
        ([other, "mask"], {}, "dst|fgmask"),
        ([other], {"knownForegroundMask": frames[0][..., 0]}, "knownForegroundMask"),
    ]:
        with pytest.raises(lucidcv.error, match=f"(?s)^BackgroundSubtractor{kind}.apply: .*({cause})"):
            ours.apply(*args, **kwargs)
    with pytest.raises(lucidcv.error, match=r"\.setN\w+: \w+ must be from 1 to 255"):
        (ours.setNMixtures if kind == "MOG2" else ours.setNSamples)(0)
    for frame in frames[6:]:
        assert_same(ours.apply(wrap(frame)), theirs.apply(frame))


@pytest.mark.parametrize("kind", KINDS)
def test_copies_go_on_from_the_same_model(kind, rng):
    ours = both(kind)[0]
    frames = list(clip(rng, 40))
    for frame in frames[:30]:
        ours.apply(frame)
    subtractors = [ours, copy.copy(ours), pickle.loads(pickle.dumps(ours))]
    first, *others = ([one.apply(frame) for frame in frames[30:]] for one in subtractors)
    assert_same(others, [first, first])


def places(call, *args):
    with lucidcv.profile() as profile:
        call(*args)
    return {one.where == "host" for one in profile.calls}


@pytest.mark.parametrize("kind", KINDS)
def test_a_model_stays_where_it_began(kind, rng, fallback_allowed):
    ours, theirs = both(kind, 4)
    small, large = list(clip(rng, 8)), np.zeros((240, 320), np.uint8)
    assert places(ours.apply, large) == places(ours.apply, UMat(small[0])) == places(ours.apply, small[0]) == {False}

    ours = both(kind, 4)[0]
    assert places(ours.apply, small[0]) == {True}
    theirs.apply(small[0])
    ours.setShadowValue(9), theirs.setShadowValue(9)
    with pytest.warns(lucidcv.FallbackWarning, match="the model began in cv2"):
        follow(ours, theirs, small, -1)
    with pytest.raises(lucidcv.error, match="cannot be pickled"):
        pickle.dumps(ours)
    assert places(ours.apply, large) == {False}


def test_frames_that_the_device_does_not_take_are_learnt_by_cv2(rng, fallback_allowed):
    ours, theirs = both("MOG2")
    with pytest.warns(lucidcv.FallbackWarning):
        for frame in clip(rng, 5, (9, 9, 5)):
            assert_same(ours.apply(UMat(frame)), theirs.apply(frame))


def test_the_kernels_of_the_other_shape():
    run_in_other_shape(__file__, "-k", "is_cv2s or each_form")
