"""Every function with a `dst` fills it, and gives the same when it overlaps the input."""

import inspect

import numpy as np
import pytest
from helpers import assert_same
from interception import run_intercepted

import lucidcv
from lucidcv.dispatch.comparison import cases
from lucidcv.dispatch.support import RECORDS


def takes_optional_dst(name):
    function = getattr(lucidcv, name, None) if "." not in name else None
    parameter = function and inspect.signature(function).parameters.get("dst")
    return bool(parameter) and (parameter.default is None or name == "normalize")


def array_in(result):
    return next(part for part in (result if isinstance(result, tuple) else [result]) if isinstance(part, lucidcv.UMat))


@pytest.mark.parametrize("name", [name for name in sorted(RECORDS) if takes_optional_dst(name)])
def test_dst(name):
    checked = []

    def vary(function, bound):
        def call(**changes):
            changed = bound.signature.bind(**{**bound.arguments, **changes})
            return function(*changed.args, **changed.kwargs)

        result = call()
        if function.__name__ != name or checked or bound.arguments.get("mask") is not None:
            return result
        expected = array_in(result).get()
        for dst in (lucidcv.UMat(np.ones_like(expected)), lucidcv.UMat(), lucidcv.UMat(np.ones((2, 3), np.uint8))):
            assert array_in(call(dst=dst)) is dst
            assert_same(dst, expected)
        host = np.ones_like(expected)
        call(dst=host)
        assert_same(host, expected)
        key, source = next(iter(bound.arguments.items()))
        if isinstance(source, lucidcv.UMat) and source.dtype == expected.dtype:
            for shift in (0, 41):
                memory = lucidcv.UMat(np.zeros(max(source.size, expected.size) + shift, source.dtype))
                moved, dst = memory[: source.size].reshape(source.shape), memory[shift : shift + expected.size]
                moved[...] = source
                call(**{key: moved, "dst": dst.reshape(expected.shape)})
                assert_same(dst, expected.ravel())
        checked.append(name)
        return result

    for case in cases(name):
        if not checked and case.dtype != np.float64:
            run_intercepted(case, vary, size=(200, 129))
    assert checked
