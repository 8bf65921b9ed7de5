import itertools
import json
from functools import partial

import cv2
import numpy as np
import pytest
from helpers import run_python

import lucidcv
from lucidcv.bench import cases, timing
from lucidcv.bench.case import Case, Entry
from lucidcv.bench.cases import images, in_npp, matching, ordinary, pairs
from lucidcv.bench.cases.descriptors import BINARY, SIFT, UNIFORM, Problem
from lucidcv.bench.layouts import Layout, parse_layout
from lucidcv.bench.programs import PROGRAMS
from lucidcv.bench.runner import Result, Runner
from lucidcv.bench.targets import summarize
from lucidcv.runtime import current_device

SMALL = Layout("small", 301, 203)


def run(case, layout=SMALL, peers=("cv2", "torch", "faiss")):
    return Runner(set(peers) & set(case.entries), 0).run(case, layout)


def assert_measured(result):
    assert (result.status, result.errors) == ("ok", {})
    assert result.launches > 0


@pytest.mark.slow
@pytest.mark.parametrize("layout", [SMALL, Layout("view", 301, 203, is_view=True), Layout("batch", 160, 120, batch=2)])
@pytest.mark.parametrize("case", images.CASES, ids=lambda case: case.name)
def test_every_image_case_passes_its_check(case, layout):
    assert_measured(run(case, layout))


@pytest.mark.slow
@pytest.mark.parametrize("case", ordinary.CASES, ids=lambda case: case.name)
def test_every_ordinary_call_passes_its_check(case):
    assert_measured(run(case))


@pytest.mark.parametrize("layout", [Layout("view", 65, 33, is_view=True), Layout("batch", 32, 16, batch=3)])
def test_views_and_batches(layout):
    assert_measured(run(*cases.choose(["threshold"])[1], layout))


@pytest.mark.parametrize(
    "problem", [Problem(40, 50, 64, UNIFORM), Problem(40, 50, 128, SIFT), Problem(40, 50, 32, BINARY)]
)
def test_matching_cases_agree_with_every_peer(problem):
    for case in (matching.match_case("match", problem), matching.loop_case(problem)):
        result = run(case)
        assert_measured(result)
        assert result.speedups["cv2"] == result.microseconds["cv2"] / result.microseconds["lucidcv"]


def test_the_check_of_neighbours_finds_wrong_ones():
    problem = Problem(40, 50, 64, UNIFORM)
    distances, indices = cv2.batchDistance(*problem.data, cv2.CV_32F, K=3)
    assert not problem.judge(indices[:, :2], distances[:, :2])
    assert "wrong row" in problem.judge(indices[:, ::2], distances[:, :2])
    assert "wrong distance" in problem.judge(indices[:, :2], distances[:, :2] * 1.001)


def test_collections_are_checked_and_report_their_memory():
    ours = partial(pairs._ours, Problem(64, 64, 32, BINARY), 4, 6)
    result = run(Case("growth", "six pairs", {"lucidcv": lambda library, _: ours(library)}))
    assert_measured(result)
    assert result.figures["peak_device_megabytes"] > 0


@pytest.mark.parametrize(
    ("threshold", "reason"),
    [
        (lambda image, *rest: (127.0, lucidcv.UMat(np.zeros(image.shape, np.uint8))), "values differ"),
        (lambda image, *rest: (127.0, lucidcv.stackBlur(image, (3, 3))), "ran on the host"),
        (lambda *_: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_wrong_case_is_not_timed_and_the_rest_go_on(bench, monkeypatch, threshold, reason):
    monkeypatch.setattr(lucidcv, "threshold", threshold)
    status, printed = bench("threshold", "BGR2GRAY", "--json")
    wrong, right = json.loads(printed)["cases"]
    assert (status, wrong["status"], wrong["microseconds"], right["status"]) == (1, "failed", {}, "ok")
    assert reason in wrong["errors"]["lucidcv"]
    assert reason in bench("threshold")[1]


def test_a_failing_peer_costs_only_its_own_time():
    result = run(Case("g", "n", {"cv2": lambda *_: Entry(int, lambda _: "no"), "lucidcv": lambda *_: Entry(int)}))
    assert (result.status, list(result.microseconds), result.errors) == ("ok", ["lucidcv"], {"cv2": "WrongResult: no"})


def test_a_loss_is_shown(bench, monkeypatch):
    times = iter([4e-6, 1e-6])
    monkeypatch.setattr("lucidcv.bench.runner.seconds_per_call", lambda *_: next(times))
    status, printed = bench("threshold")
    assert status == 0
    assert "0.25x loss" in printed


@pytest.mark.parametrize("arguments", [["nothing"], ["--peers=numpy"], ["--layout=0x0"]])
def test_bad_choices(bench, arguments):
    status, printed = bench(*arguments)
    assert (status, len(printed.splitlines())) == (1, 1)
    assert arguments[0].rpartition("=")[2] in printed


def test_choosing_cases():
    assert cases.choose([]) == (list(PROGRAMS), list(cases.USUAL))
    assert cases.choose(["program"]) == (list(PROGRAMS), [])
    programs, others = cases.choose(["SIFT", "motion"])
    assert [one.name for one in programs + others] == ["motion", "sift", "8192x8192x128 SIFT-like L2"]
    assert [case.group for case in cases.choose(["match"])[1]] == ["match"] * 3
    assert [case.name for case in cases.choose(["GAUSS"])[1]] == ["GaussianBlur 5 8UC3", "GaussianBlur 21 8UC3"]
    assert {case.group for case in cases.choose(["add"])[1]} == {"call", "element"}
    assert parse_layout("batch").image("8U").shape == (64, 270, 480, 1)


def test_cv2_umat_runs_on_our_device_or_not_at_all():
    arguments = ["bench", "threshold", "--layout=64x48", "--seconds=0", "--peers=cv2.UMat", "--json"]
    code = f"from lucidcv.cli import main; main({arguments})"
    report = json.loads(run_python(code).stdout)
    if "cv2.UMat" in report["absent"]:
        pytest.skip(report["absent"]["cv2.UMat"])
    assert current_device().name in report["libraries"]["cv2.UMat"]
    assert report["cases"][0]["speedups"]["cv2.UMat"] > 0
    report = json.loads(run_python(f"import cv2; cv2.ocl.haveOpenCL(); {code}", OPENCV_OPENCL_RUNTIME="missing").stdout)
    assert "does not find" in report["absent"]["cv2.UMat"]
    assert not report["cases"][0]["speedups"]


def test_npp_passes_its_checks_or_says_why_it_is_absent():
    runner = Runner(["NPP"], 0)
    chosen = [case for case in cases.USUAL if "NPP" in case.entries]
    assert len(chosen) == len(in_npp._JOBS)
    if runner.absent:
        assert "NVIDIA" in runner.absent["NPP"] or "nvidia-npp" in runner.absent["NPP"]
        return
    for case in chosen:
        result = runner.run(case, Layout("vga", 640, 480))
        assert_measured(result)
        assert result.speedups["NPP"] > 0


def test_the_loose_check_passes_another_border_but_no_other_result():
    image = SMALL.image("8U")
    blurred, edges = cv2.GaussianBlur(image, (21, 21), 0), cv2.Canny(image, 50, 150)
    assert not in_npp.roughly(cv2.GaussianBlur(image, (21, 21), 0, borderType=cv2.BORDER_REPLICATE), blurred)
    assert "mean error" in in_npp.roughly(image, blurred)
    assert "mean error" in in_npp.roughly(np.zeros_like(edges), edges)


def test_a_time_is_the_median_round_and_includes_one_wait(monkeypatch):
    now, costs = [0.0], itertools.chain([9] + [1] * 20 + [30], itertools.repeat(1))

    def spend(seconds):
        now[0] += seconds

    monkeypatch.setattr(timing, "perf_counter", lambda: now[0])
    # The first call takes 9 + 1 s, so 10 calls warm up at 1.1 s each, and a round of 100 s holds 90.
    assert timing.seconds_per_call(lambda: spend(next(costs)), lambda: spend(1), 700) == pytest.approx(91 / 90)


@pytest.mark.parametrize(
    ("speedups", "verdict"),
    [
        ([2] * 13, "met"),
        ([0.9] * 13, "missed"),
        ([9] * 12 + [0.3], "missed"),
        ([2] * 12, "incomplete"),
        ([0.3], "missed"),
    ],
)
def test_verdicts(speedups, verdict):
    results = [Result("image", "", "4k", speedups={"cv2": speedup}) for speedup in speedups]
    (summary,) = summarize(results, cases.ALL, "cpu")
    assert summary.verdict == verdict
    assert summary.geometric_mean == pytest.approx(np.exp(np.log(speedups).mean()))
