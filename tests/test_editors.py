"""help(), and the stubs. `run.py lint` runs the type checkers on them."""

import inspect
import pydoc
import runpy
import typing

import pytest
from annotated import is_of_type
from deliberate_differences import ANY, DIFFERENCES
from helpers import ROOT, run_python

import lucidcv as cv
from lucidcv.dispatch import differences, parameters, passthrough
from lucidcv.dispatch.host import member_at
from lucidcv.dispatch.support import RECORDS

# These are true of too many functions to repeat in the help of each, which points to the manual.
THROUGHOUT = ("An empty result", "An empty mask", "may give other non-finite results")


def in_stubs(code):
    """In a new process, as names that have passed through stay in the module."""
    run_python(f"import sys; sys.path.insert(0, {str(ROOT / 'stubs')!r})\n{inspect.cleandoc(code)}")


def help_of(name):
    return " ".join(pydoc.render_doc(member_at(cv, name), renderer=pydoc.plaintext).split())


def test_the_stubs_are_current():
    in_stubs("""
        import generate
        for path, text in generate.stubs().items():
            assert path.read_text("utf-8") == text, "run `python stubs/generate.py`"
    """)


def test_the_names_that_pass_through_are_complete_and_hide_none_of_ours():
    in_stubs("""
        import cv2, lucidcv
        from list_cv2_names import PACKAGE, declarations, installed, own_names
        for folder, theirs, ours in (("dispatch", cv2, lucidcv), ("dnn", cv2.dnn, lucidcv.dnn)):
            listed, own = declarations(PACKAGE / folder / "cv2_names.pyi").keys(), own_names(ours).keys()
            missing = {name for name in installed(theirs) if name[0] != "_"} - listed - own
            assert not missing and not listed & own, "run `python stubs/list_cv2_names.py`"
    """)


def test_what_we_declare_for_cv2s_functions_has_their_parameters():
    in_stubs(r"""
        import inspect, re, cv2, passed_through
        from lucidcv.dispatch.help_text import forms_of, parameters_of
        names = [name for name, value in vars(passed_through).items() if inspect.isbuiltin(getattr(cv2, name, None))]
        assert "rectangle" in names
        for name in names:
            forms = re.findall(rf"(?m)^{name}\((.*)\) ->", getattr(cv2, name).__doc__)
            theirs = [re.findall(r"\w+", form) for form in forms]
            assert list(map(parameters_of, forms_of(getattr(passed_through, name)))) == theirs, name
    """)


def test_nothing_in_the_stubs_gives_any():
    for stub in ("__init__.pyi", "dnn/__init__.pyi"):
        lines = (ROOT / "src" / "lucidcv" / stub).read_text("utf-8").split("\n")
        assert [line for line in lines if "def " in line and "Any" in line.rpartition(") -> ")[2]] == []


def test_the_right_file_runs_and_gives_what_it_says(monkeypatch):
    def assert_type(value, hint):
        assert is_of_type(value, hint), (value, hint)

    monkeypatch.setattr(typing, "assert_type", assert_type)
    names = runpy.run_path(str(ROOT / "stubs" / "right.py"))
    for name in ("functions", "either", "arrays", "extensions", "objects", "passing_through"):
        names[name]()


def test_help_of_resize():
    text = help_of("resize")
    for part in ("dsize: The result's (width, height)", "uint8 (8U)", "Modes: nearest", "within 1 of cv2's"):
        assert part in text


@pytest.mark.parametrize("name", ["BackgroundSubtractorKNN.apply", "verify_pairs"])
def test_help_does_not_call_random_results_identical(name):
    assert "Tolerance: Results are not compared with cv2's element by element" in help_of(name)


@pytest.mark.parametrize("name", sorted(RECORDS))
def test_help_has_the_record(name):
    text = help_of(name)
    assert all(heading in text for heading in ("Parameters:", "Depths:", "Tolerance:", "Differences from cv2:"))
    assert all(" ".join(sentence.split()) in text for sentence in differences.differences_of(name))


def test_help_has_each_difference_that_the_tests_allow():
    missing = [
        (name, difference.reason)
        for difference in DIFFERENCES
        if difference.functions != ANY and not difference.reason.startswith(THROUGHOUT)
        for name in difference.functions.split()
        if difference.reason not in help_of(name)
    ]
    assert missing == []
    assert differences._SHARED_BY_NAME.keys() <= RECORDS.keys()


def public_callables():
    """Our own functions, classes and methods. What passes through has cv2's help."""
    for module in (cv, cv.dnn, cv.ocl):
        for name, value in vars(module).copy().items():
            if name[0] == "_" or not callable(value) or is_passed_through(value):
                continue
            yield name, value
            if isinstance(value, type) and not issubclass(value, BaseException):
                members = ((member, getattr(value, member)) for member in dir(value) if member[0] != "_")
                yield from ((f"{name}.{member}", method) for member, method in members if inspect.isroutine(method))


def is_passed_through(value):
    if isinstance(value, type):
        return type(value) is passthrough._Class or value.__module__.startswith("cv2")
    return getattr(value, "__globals__", None) is vars(passthrough)


def test_everything_public_has_help_that_explains_each_parameter():
    texts = {name: inspect.getdoc(value) or "" for name, value in public_callables()}
    assert {"resize", "CLAHE.apply", "Kernel.run"} <= texts.keys()
    assert [name for name, text in texts.items() if "." not in name and text[:8] in ("", "partial(")] == []
    unexplained = [(name, line) for name, text in texts.items() for line in text.split("\n") if line.endswith(": ")]
    assert unexplained == [], "add them to dispatch/parameters.py"
    names = " ".join(parameters._MEANINGS).split()
    assert len(names) == len(set(names))


def test_it_imports_without_docstrings():
    run_python("import subprocess, sys; subprocess.run([sys.executable, '-OO', '-c', 'import lucidcv'], check=True)")
