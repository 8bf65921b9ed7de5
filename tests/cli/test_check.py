import dataclasses

import pytest
from helpers import run_on_small_gpu

from lucidcv.cli import main
from lucidcv.dispatch.support import RECORDS, Example
from lucidcv.runtime import current_device


@pytest.fixture
def check(capsys, fallback_allowed):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["check", *arguments])
        printed = capsys.readouterr()
        return stop.value.code, printed.out + printed.err

    return run


def test_a_clean_report_names_the_device_and_driver(check):
    status, report = check("bitwise_not")
    assert status == 0
    assert current_device().name in report
    assert current_device().identity[-1] in report
    assert "failed: nothing" in report


def test_wrong_results_and_errors_are_reported_and_the_rest_goes_on(check, monkeypatch):
    examples = [
        Example(lambda cv, s: cv.add(s.image(), len(cv.__name__)), depths=[RECORDS["add"].depths[0]], channels=[1]),
        Example(lambda cv, s: cv.add(s.image(), "text"), depths=[RECORDS["add"].depths[0]], channels=[1]),
    ]
    monkeypatch.setitem(RECORDS, "add", dataclasses.replace(RECORDS["add"], examples=examples))
    status, report = check("add", "bitwise_not")
    assert status == 1
    assert "failed: 2" in report
    assert "values differ" in report
    assert "passed:  0" not in report


def test_cv2_4_is_asked_only_what_it_answers_alike(check, monkeypatch):
    monkeypatch.setattr("cv2.__version__", "4.14.0")
    status, report = check("bitwise_not", "warpAffine")
    assert status == 0
    assert "cases of 1 functions" in report
    assert "not compared, for want of cv2 5.1: warpAffine" in report
    assert check("warpAffine")[0] == 1


def test_an_unknown_function(check):
    status, report = check("imread")
    assert status == 1
    assert "not one of lucidcv's own functions" in report


def test_replanning_and_fallbacks_are_reported():
    code = "from lucidcv.cli import main; main(['check', 'sqrt'])"
    report = run_on_small_gpu(code, SMALLGPU_GROUP=16, SMALLGPU_CLAIMED_GROUP=256).stdout
    assert "CL_OUT_OF_RESOURCES); now at most 16" in report
    assert "has no float64; use float32 (sqrt)" in report
