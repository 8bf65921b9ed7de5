"""Whatever a function is given, the outcome is a result or a lucidcv.error."""

import inspect
import random
from contextlib import suppress

import numpy as np
import pytest
from interception import run_intercepted

import lucidcv
from lucidcv.dispatch.comparison import cases
from lucidcv.dispatch.support import RECORDS

LARGEST = 2**31 - 1
BAD_VALUES = [
    *(None, "text", object(), True, 1j, -1, 0, 1.5, 999, LARGEST, -LARGEST, 2**70, 1e300, np.nan, np.inf),
    *((), (0, 0), (-1, 5), (1, 2, 3, 4, 5), (LARGEST, LARGEST), (np.nan, np.nan), ("a", "b"), [], [None], [[1], []]),
    *(np.zeros((0, 0), np.uint8), np.zeros(()), np.ones(7, complex), np.full((3, 3), np.nan), np.full((2, 3), np.inf)),
]


def bad_arrays(array):
    """Variations of a valid array, mostly of its type, so that they get past the first checks."""
    values = np.asarray(array)
    yield from (values[:0], values[:1], values[..., :1], values[1:], values[None, None, None], values.ravel())
    yield from (np.stack([np.atleast_3d(values)] * 2), np.atleast_3d(values)[None][:0], values.astype(np.int64))
    if values.ndim > 1:
        yield from (values[:1, :1], values[:, :0], values[:, 1:], np.dstack([values] * 5))
    if values.dtype.kind == "f":
        yield from (np.full_like(values, special) for special in (np.nan, np.inf, -3e38))


class Spoiler:
    """Replaces one argument of one call."""

    def __init__(self, chance, calls):
        self.chance, self.countdown, self.spoiled = chance, chance.randrange(calls), "nothing"

    def __call__(self, function, bound):
        self.countdown -= 1
        kinds = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
        names = [name for name, parameter in bound.signature.parameters.items() if parameter.kind in kinds]
        if self.countdown == -1 and names:
            bound.apply_defaults()
            name = self.chance.choice(names)
            bound.arguments[name] = self.replacement(bound.arguments[name])
            self.spoiled = f"{function.__name__}({name}={bound.arguments[name]!r})"
            print(self.spoiled, flush=True)  # what is left to go by after a crash
        return function(*bound.args, **bound.kwargs)

    def replacement(self, value):
        if isinstance(value, list | tuple) and value and self.chance.random() < 0.5:
            return type(value)([*value[:-1], self.replacement(value[-1])])
        if isinstance(value, lucidcv.UMat | np.ndarray) and self.chance.random() < 0.75:
            array = self.chance.choice(list(bad_arrays(value)))
            return lucidcv.UMat(array) if isinstance(value, lucidcv.UMat) else array
        return self.chance.choice([*BAD_VALUES, lucidcv.UMat()])


class Finished(Exception):
    pass


def count_calls(case):
    calls = []
    run_intercepted(case, lambda function, bound: calls.append(1) or function(*bound.args, **bound.kwargs))
    return len(calls)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", sorted(RECORDS))
def test_bad_arguments(name, pytestconfig):
    chance = random.Random(name)
    usable = [case for case in cases(name) if case.dtype != np.float64]
    for _ in range(400 if pytestconfig.getoption("exhaustive") else 16):
        case = chance.choice(usable)
        spoiler = Spoiler(chance, count_calls(case))

        def guarded(function, bound, spoiler=spoiler):
            try:
                result = spoiler(function, bound)
            except lucidcv.error as failure:
                assert str(failure), spoiler.spoiled
                raise Finished from None
            except Exception as failure:
                pytest.fail(f"{spoiler.spoiled} raised {failure!r}")
            if spoiler.countdown < 0 and not inspect.isclass(function) and "create" not in function.__name__:
                raise Finished  # the rest of the example may rely on a proper result
            return result

        with suppress(Finished):
            run_intercepted(case, guarded)
        lucidcv.ocl.finish()
