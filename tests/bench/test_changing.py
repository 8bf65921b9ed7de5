import json

import pytest

import lucidcv
from lucidcv.bench import cases
from lucidcv.bench.cases import changing, fusing
from lucidcv.bench.runner import Result, Runner
from lucidcv.bench.targets import summarize

CASES = (*changing.CASES, *fusing.CASES)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_every_case_passes_its_check_beside_its_baseline(case):
    result = Runner(["cv2"], 0).run(case, None)
    assert (result.status, result.errors) == ("ok", {})
    assert set(result.microseconds) == set(case.entries) - {"cv2.UMat"}


@pytest.mark.parametrize(
    ("word", "function"),
    [
        ("the gain", "convertScaleAbs"),
        ("the crop", "flip"),
        ("the size", "resize"),
        ("the matrix", "warpAffine"),
        ("the sigma", "GaussianBlur"),
        ("changing number", "convertScaleAbs"),
    ],
)
def test_a_result_for_an_earlier_argument_is_caught(bench, monkeypatch, word, function):
    right, calls = getattr(lucidcv, function), []

    def stale(*args, **kwargs):
        calls.append((args, kwargs))
        return right(*calls[0][0], **calls[0][1])

    monkeypatch.setattr(lucidcv, function, stale)
    monkeypatch.setattr(lucidcv, "fuse", lambda body: body)
    status, printed = bench(word, "--json")
    (result,) = json.loads(printed)["cases"]
    assert (status, result["microseconds"]) == (1, {})
    assert "values differ" in result["errors"]["lucidcv"]


def test_no_size_recurs_and_the_warm_up_sees_every_length():
    sizes = [(bottom, right) for _, bottom, _, right in changing._sizes()]
    assert len(set(sizes)) == len(sizes)
    for lengths in zip(*sizes, strict=True):
        assert set(lengths[: changing._STEPS]) == set(lengths)


@pytest.mark.parametrize(
    ("device_kind", "ours", "verdicts"),
    [
        ("gpu", 60, {"repeated": "incomplete", "70 us": "met"}),
        ("gpu", 72, {"repeated": "incomplete", "70 us": "missed"}),
        ("cpu", 80, {"repeated": "missed"}),
    ],
)
def test_a_new_sigma_is_held_to_the_repeated_call_and_on_a_gpu_to_a_time(device_kind, ours, verdicts):
    (case,) = cases.choose(["the sigma"])[1]
    result = Result(case.group, case.name, None, microseconds={"lucidcv": ours}, speedups={"repeated": 25 / ours})
    assert {row.peer: row.verdict for row in summarize([result], cases.ALL, device_kind)} == verdicts
