"""The annotations, from which the stubs are made, against what the examples really give and get."""

import inspect
import typing
from functools import wraps

import numpy as np
import pytest
from annotated import is_of_type

import lucidcv as cv
from lucidcv.dispatch.comparison import cases
from lucidcv.dispatch.help_text import forms_of, forms_of_method
from lucidcv.dispatch.host import member_at
from lucidcv.dispatch.samples import Samples
from lucidcv.dispatch.support import RECORDS

# In some modes the second result is None. As in cv2's stubs, it is declared an array for the sake of the other modes.
MAY_GIVE_NONE = ("batchDistance", "filterSpeckles", "initUndistortRectifyMap")


def outline(value):
    """The types in a value, for a failure's message."""
    if type(value) is dict:
        return {name: outline(part) for name, part in value.items()}
    return [*map(outline, value[:12])] if type(value) in (tuple, list) else type(value).__name__


def fits(form, args, kwargs, result):
    try:
        given = inspect.signature(form).bind(*args, **kwargs).arguments | {"return": result}
    except TypeError:
        return False
    return all(is_of_type(given[name], hint) for name, hint in typing.get_type_hints(form).items() if name in given)


@pytest.mark.parametrize("name", sorted(RECORDS))
def test_each_example_fits_a_declared_form(name, monkeypatch):
    path, _, last = name.rpartition(".")
    owner = member_at(cv, path) if path else cv
    function = getattr(owner, last)
    forms = forms_of_method(owner, last) if isinstance(owner, type) else forms_of(function)
    verdicts = {}

    @wraps(function)
    def watched(*args, **kwargs):
        result = function(*args, **kwargs)
        declared = (result[0], result[0]) if name in MAY_GIVE_NONE and result[1] is None else result
        call = f"{outline(args)}, {outline(kwargs)} -> {outline(result)}"
        verdicts[call] = any(fits(form, args, kwargs, declared) for form in forms)
        return result

    monkeypatch.setattr(owner, last, watched)
    for case in {case.number: case for case in cases(name) if case.dtype != np.float64}.values():
        case.example.call(cv, Samples(case.dtype, case.channels, 45, 67, np.random.default_rng(0), cv.UMat))
    assert verdicts
    assert all(verdicts.values()), [call for call, is_fitting in verdicts.items() if not is_fitting]
