"""Functions are imported when they are first used. These tests need processes in which none has been."""

import importlib

import pytest
from helpers import run_python

from lucidcv.dispatch import families


@pytest.mark.parametrize("family", families.FAMILIES)
def test_the_names_in_a_familys_source_are_those_that_it_exports(family):
    assert families.names_in(family) == importlib.import_module(f"lucidcv.{family}").__all__


def test_a_program_without_sources_finds_them_too(monkeypatch):
    monkeypatch.setattr("pkgutil.get_data", lambda _, path: open(f"missing/{path}"))  # noqa: SIM115
    assert "fastNlMeansDenoising" in families.names_in("photo")


def test_only_what_is_used_is_imported():
    run_python("""
        import sys, lucidcv as cv
        def imported():
            return {name for name in cv.dispatch.families.FAMILIES if f"lucidcv.{name}" in sys.modules}
        cv.UMat, cv.COLOR_BGR2GRAY, cv.imread
        assert imported() == set()
        assert "Tolerance:" in cv.add.__doc__
        assert imported() == {"core.elementwise"}
        assert cv.ocl_Device is cv.ocl.Device and cv.dnn_Image2BlobParams is cv.dnn.Image2BlobParams
    """)


@pytest.mark.parametrize("names", ["dir(lucidcv)", "lucidcv.__all__"])
def test_lists_of_names_are_whole(names):
    run_python(f"import lucidcv; assert {{'match_pairs', 'verify_pairs', 'profile', 'ocl', 'imread'}} <= set({names})")


def test_a_patched_name_survives_its_familys_import_and_comes_back():
    run_python("""
        import lucidcv as cv
        from unittest import mock
        cv.subtract = "mine"
        with mock.patch("lucidcv.add", "patched"):
            assert (cv.add, cv.subtract) == ("patched", "mine")
        assert cv.add.__module__.startswith("lucidcv.core")
    """)


def test_threads_may_ask_at_once():
    run_python("""
        import sys, lucidcv as cv
        from concurrent.futures import ThreadPoolExecutor
        sys.setswitchinterval(1e-5)
        names = ["ORB", "blur", "resize", "dnn", "calcOpticalFlowFarneback", "StereoBM", "ocl", "matchTemplate"] * 2
        with ThreadPoolExecutor(len(names)) as pool:
            found = list(pool.map(cv.__getattr__, names))
        assert all(value is getattr(cv, name) for name, value in zip(names, found))
        assert cv.blur.__doc__.count("Tolerance:") == 1
    """)
