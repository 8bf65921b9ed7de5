"""The dense methods against cv2, on a real stereo pair with occlusions and displacements of up to 30 pixels."""

import cv2
import numpy as np
import pytest
from helpers import PHOTOS, assert_same, run_in_other_shape, run_on_small_gpu

import lucidcv as cv
from lucidcv.dispatch import routing
from lucidcv.video.flow import refinement
from lucidcv.video.flow.support import judge_dis, judge_flow

USUAL = {"pyr_scale": 0.5, "levels": 3, "winsize": 15, "iterations": 3, "poly_n": 5, "poly_sigma": 1.2, "flags": 0}


@pytest.fixture(scope="module")
def pair():
    frames = (cv2.imread(str(PHOTOS / name), cv2.IMREAD_GRAYSCALE) for name in ("left.jpg", "right.jpg"))
    return [cv2.resize(frame, (331, 223), interpolation=cv2.INTER_AREA) for frame in frames]


@pytest.fixture
def guess(pair):
    return cv2.DISOpticalFlow_create(0).calc(*pair, None)


def assert_close(ours, theirs, judge=judge_flow):
    assert judge(np.asarray(ours), theirs) == ""
    assert np.median(np.abs(np.asarray(ours) - theirs)) < 1e-4


def crops(frames, cols, rows):
    return [frame[60 : 60 + rows, 90 : 90 + cols].copy() for frame in frames]


def farneback(module, frames, flow=None, **changes):
    return module.calcOpticalFlowFarneback(*frames, None if flow is None else flow.copy(), **USUAL | changes)


def configured(algorithm, settings):
    for name, value in settings.items():
        getattr(algorithm, f"set{name}")(value)
    return algorithm


def dis(module, frames, flow=None, preset=1, **settings):
    return configured(module.DISOpticalFlow_create(preset), settings).calc(
        *frames, None if flow is None else flow.copy()
    )


def refine(module, frames, flow, **settings):
    return configured(module.VariationalRefinement_create(), settings).calc(*frames, flow.copy())


METHODS = [farneback, dis, refine]


def test_the_judge_tells_a_near_flow_from_another(pair, guess):
    assert judge_flow(guess + np.float32(0.005), guess) == ""
    assert "lie within" in judge_flow(dis(cv2, pair, preset=0, UseSpatialPropagation=False), guess)
    assert "lie within" in judge_flow(np.full_like(guess, np.nan), guess)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"flags": cv.OPTFLOW_FARNEBACK_GAUSSIAN, "winsize": 21},
        {"flags": cv.OPTFLOW_USE_INITIAL_FLOW, "levels": 1},
        {"flags": cv.OPTFLOW_USE_INITIAL_FLOW, "levels": 0, "winsize": 10, "poly_n": 7, "poly_sigma": 0},
        {"flags": cv.OPTFLOW_USE_INITIAL_FLOW, "iterations": 0},
        {"pyr_scale": 0.7, "levels": 99, "iterations": 1},
    ],
    ids=str,
)
def test_farneback(pair, guess, changes):
    assert_close(farneback(cv, pair, guess, **changes), farneback(cv2, pair, guess, **changes))


def test_farneback_takes_frames_of_two_types(pair):
    frames = pair[0], pair[1].astype(np.float32)
    assert_close(farneback(cv, frames), farneback(cv2, frames))


@pytest.mark.parametrize("preset", [0, 1, 2])
def test_dis_presets(pair, preset):
    assert_close(dis(cv, pair, preset=preset), dis(cv2, pair, preset=preset), judge_dis)


@pytest.mark.parametrize(
    "settings",
    [
        {"FinestScale": 0, "CoarsestScale": 2, "GradientDescentIterations": 5},
        {"UseSpatialPropagation": False},
        {"UseMeanNormalization": False},
        {"GradientDescentIterations": 1},
        {"PatchSize": 11, "PatchStride": 5, "FinestScale": 1},
        {"PatchStride": 8},
        {"VariationalRefinementAlpha": 3, "VariationalRefinementDelta": 9, "VariationalRefinementIterations": 2},
        {"VariationalRefinementGamma": 1, "VariationalRefinementEpsilon": 0.5},
    ],
    ids=str,
)
def test_dis_settings(pair, settings):
    expected = dis(cv2, pair, **settings)
    assert judge_dis(expected, dis(cv2, pair)), "the setting changes nothing"
    assert_close(dis(cv, pair, **settings), expected, judge_dis)


def test_dis_tries_a_guess_in_its_own_call_only(pair):
    guess, ours = dis(cv2, pair, preset=2), cv.DISOpticalFlow_create()
    assert judge_flow(dis(cv2, pair, guess), dis(cv2, pair))
    assert_close(ours.calc(*pair, guess.copy()), dis(cv2, pair, guess))
    assert_close(ours.calc(*pair, None), dis(cv2, pair))
    for unusable in (guess[1:].copy(), np.full_like(guess, np.nan)):
        assert_close(ours.calc(*pair, unusable), dis(cv2, pair))


@pytest.mark.parametrize(("size", "finest"), [((67, 45), 2), ((12, 8), 2), ((40, 60), 3), ((100, 90), 4)])
def test_dis_chooses_anew_for_small_frames(pair, size, finest):
    ours, theirs = (configured(module.DISOpticalFlow_create(), {"FinestScale": finest}) for module in (cv, cv2))
    frames = crops([pair[0], np.roll(pair[0], 1, 1)], *size)
    assert_close(ours.calc(*frames, None), theirs.calc(*frames, None))
    assert (ours.getFinestScale(), ours.getPatchSize()) == (theirs.getFinestScale(), theirs.getPatchSize())


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"FixedPointIterations": 2, "SorIterations": 13, "Omega": 1.1},
        {"Alpha": 2, "Delta": 20, "Gamma": 1, "Epsilon": 0.1},
        {"FixedPointIterations": 0},
        {"SorIterations": 0},
    ],
    ids=str,
)
def test_refinement(pair, guess, settings):
    assert_close(refine(cv, pair, guess, **settings), refine(cv2, pair, guess, **settings))


def test_refinement_with_a_launch_for_each_turn(pair, guess, monkeypatch):
    monkeypatch.setattr(refinement, "_MOST_PIXELS_FOR_ONE_CORE", 0)
    monkeypatch.setattr(refinement, "_TILES", ())
    with cv.profile() as profile:
        ours = refine(cv, pair, guess)
    assert [launch.name for launch in profile.launches].count("relax_rows") == 50
    assert_close(ours, refine(cv2, pair, guess))


@pytest.mark.parametrize("method", [farneback, refine])
@pytest.mark.parametrize("size", [(1, 1), (9, 1), (2, 9), (7, 3), (8, 12), (17, 6)], ids=str)
def test_tiny_frames(pair, method, size):
    frames, flow = crops(pair, *size), np.full((*size[::-1], 2), 0.25, np.float32)
    assert_close(method(cv, frames, flow), method(cv2, frames, flow))


@pytest.mark.parametrize("method", METHODS)
def test_a_flow_that_fits_is_filled_wherever_it_lies(pair, guess, method):
    class Filled:
        def copy(self):
            return flow

    expected, parent = method(cv2, pair, guess), cv.UMat(np.zeros((230, 340, 3), np.float32))
    for flow in (guess.copy(), cv.UMat(guess), parent[3:226, 5:336, 1:]):
        flow[...] = guess
        assert method(cv, pair, Filled()) is flow
        assert_close(flow, expected)
    assert not parent.get()[..., 0].any()


def test_umats_of_cv2_are_read(pair, guess):
    ours = cv.DISOpticalFlow_create().calc(*map(cv2.UMat, (*pair, guess)))
    assert_close(ours, dis(cv2, pair, guess))


@pytest.mark.parametrize("method", METHODS)
def test_repeated_calls_run_no_python_for_their_launches(pair, guess, method, monkeypatch):
    frames = [cv.UMat(frame) for frame in pair]
    for _ in range(2):
        method(cv, frames, guess)
    for module in ("farneback.empty", "dis.empty", "refinement.empty"):
        monkeypatch.delattr(f"lucidcv.video.flow.{module}")
    assert_close(method(cv, frames[::-1], -guess), method(cv2, pair[::-1], -guess))


@pytest.mark.parametrize("method", METHODS)
def test_vectors_that_are_not_finite_read_nothing_astray(pair, guess, method):
    guess[:4, :4] = np.array([np.nan, np.inf, -np.inf, 3e38])[:, None]
    options = {"flags": cv.OPTFLOW_USE_INITIAL_FLOW, "levels": 0} if method is farneback else {}
    assert np.isfinite(method(cv, pair, guess, **options)[120:, 120:]).all()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda a, f: farneback(cv, [a, a[1:]]), "calcOpticalFlowFarneback: prev has the shape"),
        (lambda a, f: farneback(cv, [a, a], pyr_scale=1), "pyr_scale must be below 1"),
        (lambda a, f: farneback(cv, [a, a], flags=4), "flow must hold the flow to start from"),
        (lambda a, f: farneback(cv, [a, a], f[1:], flags=4), r"float32 \(223, 331, 2\), not float32 \(222"),
        (lambda a, f: farneback(cv, [a, a], winsize=1), "winsize from 2"),
        (lambda a, f: cv.FarnebackOpticalFlow_create().calc(a, None, None), "FarnebackOpticalFlow.calc: "),
        (lambda a, f: dis(cv, [a[:20], a[:20]]), "too narrow"),
        (lambda a, f: dis(cv, [a[:7], a[:7]]), "too small"),
        (lambda a, f: dis(cv, [a, a], PatchStride=0), "patch stride must be from 1"),
        (lambda a, f: dis(cv, [a, a], PatchSize=2.5), "setPatchSize: "),
        (lambda a, f: dis(cv, [a, a], VariationalRefinementIterations=2**30), "sweeps"),
        (lambda a, f: refine(cv, [a, a.astype(np.float32)], f), "VariationalRefinement.calc: I0 is uint8"),
        (lambda a, f: refine(cv, [a, a], f[..., 0]), "flow must hold"),
    ],
)
def test_bad_input_is_named(pair, guess, call, words):
    with pytest.raises(cv.error, match=words):
        call(pair[0], guess)


@pytest.mark.parametrize("method", METHODS)
def test_colour_frames_are_named(photograph, guess, method, fallback_allowed):
    with pytest.raises(cv.error, match=r"must be gray, .*\(n, h, w, 1\)"):
        method(cv, [photograph, photograph], guess)


@pytest.mark.parametrize(
    "call",
    [
        lambda module, frames, flow: farneback(module, frames, winsize=1),
        lambda module, frames, flow: farneback(module, [frame.astype(np.float64) for frame in frames]),
        lambda module, frames, flow: dis(module, frames, GradientDescentIterations=5000),
    ],
)
def test_cv2_takes_what_the_device_does_not(pair, guess, call, fallback_allowed):
    with pytest.warns(cv.FallbackWarning):
        ours = call(cv, [cv.UMat(frame) for frame in pair], guess)
    assert_same(ours, call(cv2, pair, guess))


@pytest.mark.skipif(routing.cv2_version() < routing.REFERENCE_CV2, reason="an older cv2 gives other results")
@pytest.mark.parametrize("method", METHODS)
def test_small_plain_frames_go_to_cv2(pair, method, fallback_allowed):
    for size, takes_cv2 in (((32, 24), True), ((1280, 720), False)):
        frames, flow = [cv2.resize(frame, size) for frame in pair], np.zeros((*size[::-1], 2), np.float32)
        with cv.profile() as profile:
            ours = method(cv, frames, flow)
        assert [call.where == "host" for call in profile.calls] == [takes_cv2]
        if takes_cv2:
            assert_same(ours, method(cv2, frames, flow))


@pytest.mark.slow
def test_the_kernels_of_the_other_shape():
    run_in_other_shape(__file__, "-k", "test_farneback or test_dis or test_refinement or tiny")


@pytest.mark.slow
@pytest.mark.parametrize("most_items", [1, 8, 64])
def test_small_work_groups(most_items):
    code = """
        import cv2, lucidcv
        from lucidcv.dispatch.comparison import cases, compare
        for name in ("calcOpticalFlowFarneback", "DISOpticalFlow.calc", "VariationalRefinement.calc"):
            assert compare(next(cases(name)), lucidcv, cv2, size=(97, 300)) == ""
    """
    run_on_small_gpu(code, OPENCV_OPENCL_DEVICE_MAX_WORK_GROUP_SIZE=most_items)
