import json
import os
import sys
import warnings
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

import lucidcv
from lucidcv.bench import cases
from lucidcv.bench.libraries import Library
from lucidcv.bench.programs import PROGRAMS, scenes
from lucidcv.bench.programs.standings import standings, summarize_ways
from lucidcv.bench.programs.ways import Timings, run_program, start
from lucidcv.bench.runner import Runner

SIZE = (400, 300)
SMALL = {program.name: replace(program, size=SIZE, inputs=cache(program.inputs)) for program in PROGRAMS}

pytestmark = pytest.mark.usefixtures("fallback_allowed")


@pytest.fixture(autouse=True)
def small_frames(monkeypatch):
    monkeypatch.setattr(cases, "PROGRAMS", tuple(SMALL.values()))


@pytest.fixture(autouse=True)
def one_timed_turn(monkeypatch):
    def seconds_per_call(call, wait, budget):
        call()
        return 1e-3

    monkeypatch.setattr("lucidcv.bench.programs.ways.seconds_per_call", seconds_per_call)


def with_cv2(name, cv=cv2):
    """The results of a program's checked turns."""
    program = SMALL[name]
    next_turn = start(program, program.inputs(SIZE), cv, np.asarray)
    return [next_turn() for _ in range(program.checked_turns)]


class Altered:
    """cv2 with some of its names replaced."""

    def __init__(self, **names):
        vars(self).update(names)

    def __getattr__(self, name):
        return getattr(cv2, name)


def rolled(function, by):
    return lambda *args, **kwargs: np.roll(function(*args, **kwargs), by, axis=(0, 1))


@pytest.mark.parametrize("name", SMALL)
def test_both_of_our_ways_give_cv2s_results_without_a_warning(name):
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always", lucidcv.FallbackWarning)
        timings = run_program(SMALL[name], Runner([], 0).libraries, 0)
    assert (timings.status, timings.errors, list(timings.milliseconds)) == ("ok", {}, ["arrays", "UMats"])
    assert [warning for warning in warned if warning.category is lucidcv.FallbackWarning] == []


def test_the_programs_find_what_their_scenes_hold():
    (cols, rows), pan = SIZE, np.array(scenes.PAN[1])
    regions = with_cv2("watch")[-1]
    assert len(regions) == scenes.WALKERS
    assert with_cv2("motion")[-1] == pytest.approx(regions[:, 4].sum(), rel=0.5)
    assert with_cv2("flow")[0] == pytest.approx(np.hypot(*pan), rel=0.2)
    assert with_cv2("register")[0][0] == pytest.approx(-pan, abs=0.3)
    assert np.array_equal(np.subtract(*(place for place, _ in with_cv2("locate"))), pan)
    assert [skew for skew, _ in with_cv2("document")] == pytest.approx(scenes.SKEWS[:2], abs=0.3)
    disparities = np.median(with_cv2("stereo")[0][:, cols // 2 :], axis=1) / 16
    assert disparities[20:-20] == pytest.approx(np.linspace(scenes.FAR, scenes.NEAR, rows)[20:-20], abs=1.5)
    for name in ("orb", "sift"):
        homographies = with_cv2(name)[0][0], scenes.viewpoint(SIZE, 0)
        found, true = (cv2.perspectiveTransform(scenes.corners_of(SIZE)[None], one) for one in homographies)
        assert np.abs(found - true).max() < 3


@pytest.mark.parametrize(
    ("name", "mistake", "reason"),
    [
        ("motion", {"accumulateWeighted": lambda gray, mean, _: cv2.accumulateWeighted(gray, mean, 0.3)}, "count"),
        ("watch", {"morphologyEx": rolled(cv2.morphologyEx, (4, 0))}, "a box"),
        ("watch", {"morphologyEx": lambda mask, *_: mask * 0}, "regions"),
        ("overlay", {"putText": lambda *_: None}, "values differ"),
        ("flow", {"magnitude": lambda across, down: np.abs(across)}, "length"),
        ("stereo", {"remap": lambda image, *_: image}, "values differ"),
        ("orb", {"findHomography": lambda one, other, *rest: cv2.findHomography(other, one, *rest)}, "corners"),
        ("sift", {"warpPerspective": rolled(cv2.warpPerspective, (3, 3))}, "values differ"),
        ("augment", {"flip": lambda image, _: image}, "values differ"),
        ("document", {"HoughLines": lambda *args: cv2.HoughLines(*args) + np.radians(0.5)}, "skew"),
        ("document", {"warpAffine": rolled(cv2.warpAffine, (1, 0))}, "values differ"),
        ("locate", {"matchTemplate": rolled(cv2.matchTemplate, (0, 1))}, "place"),
        ("locate", {"TM_CCOEFF_NORMED": cv2.TM_CCOEFF}, "score"),
        ("register", {"phaseCorrelate": lambda one, other: cv2.phaseCorrelate(other, one)}, "shift"),
    ],
)
def test_a_wrong_result_is_not_timed(name, mistake, reason):
    timings = run_program(SMALL[name], {"lucidcv": Library("lucidcv", Altered(**mistake), "mistaken")}, 0)
    assert (timings.status, timings.milliseconds) == ("failed", {})
    assert reason in timings.errors["arrays"]


def test_one_wrong_way_sets_the_status_and_the_rest_go_on(bench, monkeypatch):
    count = lucidcv.countNonZero
    monkeypatch.setattr(lucidcv, "countNonZero", lambda mask: 0 if isinstance(mask, lucidcv.UMat) else count(mask))
    status, printed = bench("motion", "overlay", "--json")
    report = json.loads(printed)
    wrong, right = report["programs"]
    assert (status, wrong["status"], list(wrong["milliseconds"]), right["status"]) == (
        1,
        "failed",
        ["cv2", "arrays"],
        "ok",
    )
    assert wrong["standings"]["UMats"]["verdict"] == report["program_summary"][1]["verdict"] == "failed"
    assert "rectangle" in right["left_to_cv2"]["UMats"]
    assert "the count is 0" in bench("motion")[1]


def test_strict_mode_does_not_force_plain_arrays_onto_the_device(bench, monkeypatch):
    monkeypatch.setenv("LUCIDCV_STRICT", "1")
    (motion,) = json.loads(bench("motion", "--json")[1])["programs"]
    assert "absdiff" in motion["left_to_cv2"]["arrays"]
    assert (motion["left_to_cv2"]["UMats"], os.environ["LUCIDCV_STRICT"]) == ([], "1")


def test_a_peer_that_cannot_run_a_program_leaves_the_status_alone(bench, monkeypatch):
    peer = Library("cv2.UMat", cv2, "on the host", cv2.UMat)
    monkeypatch.setitem(sys.modules["lucidcv.bench.libraries"].PEERS, "cv2.UMat", lambda _: peer)
    status, printed = bench("threshold", "augment", "--peers=cv2,cv2.UMat")
    row = next(line for line in printed.splitlines() if line.startswith("augment"))
    assert (status, row.split()[:4]) == (0, ["augment", "1.0", "fails", "1.0"])
    assert printed.index(row) < printed.index("threshold")


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.name)
def test_programs_are_skipped_without_cv2(program, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    timings = run_program(program, {}, 0)
    assert timings.status == "skipped" and "`opencv` extra" in timings.errors["cv2"]


@pytest.mark.parametrize(
    ("device_kind", "peers", "errors", "speedup", "verdict"),
    [
        ("gpu", {"cv2": 9, "cv2.UMat": 1.5}, {}, 1.5, "missed"),
        ("gpu", {"cv2": 3, "cv2.UMat": 9}, {}, 3, "met"),
        ("gpu", {"cv2": 3}, {"cv2.UMat": "it raised"}, 3, "met"),
        ("gpu", {"cv2": 3}, {}, 3, "incomplete"),
        ("gpu", {}, {}, None, "incomplete"),
        ("cpu", {"cv2": 0.8, "cv2.UMat": 0.1}, {}, 0.8, "met"),
    ],
)
def test_umats_are_held_to_the_better_peer_on_a_gpu(device_kind, peers, errors, speedup, verdict):
    standing = standings(Timings("motion", milliseconds=peers | {"UMats": 1}, errors=errors), device_kind)["UMats"]
    assert (standing.speedup, standing.verdict) == (speedup, verdict)


@pytest.mark.parametrize(
    ("speedups", "verdict"),
    [([2] * 10 + [1], "met"), ([1.1] * 10 + [1], "missed"), ([9] * 10 + [0.8], "missed"), ([2, 1], "incomplete")],
)
def test_the_summary_of_a_way(speedups, verdict):
    results = [
        Timings(name, milliseconds={"cv2": speedup, "arrays": 1})
        for name, speedup in zip(SMALL, speedups, strict=False)
    ]
    summary, _ = summarize_ways(results, "cpu")
    assert (summary.verdict, summary.median, summary.worst) == (verdict, np.median(speedups), results[-1].name)
    assert summary.geometric_mean == pytest.approx(np.exp(np.log(speedups).mean()))
