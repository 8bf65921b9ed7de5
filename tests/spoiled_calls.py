"""Every way to make one argument of a valid call bad."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from recorded_calls import Call, OnDevice

import lucidcv

LARGEST = 2**31 - 1
BAD_VALUES = [
    *(None, "text", object(), True, 1j, -1, 0, 1.5, 999, LARGEST, -LARGEST, 2**70, 1e300, np.nan, np.inf),
    *((), (0, 0), (-1, 5), (1, 2, 3, 4, 5), (LARGEST, LARGEST), (np.nan, np.nan), ("a", "b"), [], [None], [[1], []]),
    *(np.zeros((0, 0), np.uint8), np.zeros(()), np.ones(7, complex), np.full((3, 3), np.nan), np.full((2, 3), np.inf)),
    OnDevice(None),
]
_REQUIRED = inspect.Parameter.empty


@dataclass(frozen=True)
class Spoiled:
    """A call with one bad argument."""

    #: Its name, or its position if the function has overloads.
    parameter: str | int
    value: object
    #: Gives the call with any value in that place.
    call_with: Callable[[object], Call]

    @property
    def call(self):
        return self.call_with(self.value)


def spoilings(call, enclosed=lambda call: call):
    """For each parameter of a call and of the calls within it, a list of the ways to spoil it."""
    for key, name, valid, default in _parameters(call):

        def call_with(value, key=key):
            return enclosed(call.changed(key, value))

        yield [
            Spoiled(name, value, call_with) for value in _bad_values(valid) if _is_worth_trying(name, value, default)
        ]
        if isinstance(valid, Call):
            yield from spoilings(valid, call_with)
    if call.owner:
        yield from spoilings(call.owner, lambda owner: enclosed(replace(call, owner=owner)))


def _parameters(call):
    """The key, name, value and default of each argument that is given, and of each that is left out."""
    parameters = inspect.signature(call.function(lucidcv)).parameters
    names = [name for name, parameter in parameters.items() if parameter.kind is parameter.POSITIONAL_OR_KEYWORD]
    defaults = {name: parameter.default for name, parameter in parameters.items()}
    given = {key: dict(enumerate(names)).get(key, key) for key in call.arguments}
    yield from ((key, name, call.arguments[key], defaults.get(name, _REQUIRED)) for key, name in given.items())
    for name, default in defaults.items():
        if name not in given.values() and default is not _REQUIRED:
            yield name, name, default, default


def _is_worth_trying(name, value, default):
    is_left_out = value is None and default is None
    takes_days = name == "iterations" and value is LARGEST  # in cv2 too
    return not is_left_out and not takes_days


def _bad_values(valid):
    yield from BAD_VALUES
    if isinstance(valid, list | tuple) and valid:
        yield from (type(valid)([*valid[:-1], item]) for item in _bad_values(valid[-1]))
    elif isinstance(valid, OnDevice):
        yield from map(OnDevice, _bad_arrays(valid.array))
    elif isinstance(valid, np.ndarray):
        yield from _bad_arrays(valid)


def _bad_arrays(values):
    """Variations of a valid array, mostly of its type, so that they get past the first checks."""
    yield from (values[:0], values[:1], values[..., :1], values[1:], values[None, None, None], values.ravel())
    batch = np.stack([np.atleast_3d(values), np.atleast_3d(values[::-1])])
    yield from (batch, batch[:0], values.astype(np.int64))
    if values.ndim > 1:
        yield from (values[:1, :1], values[:, :0], values[:, 1:], np.dstack([values] * 5))
    if values.dtype.kind == "f":
        yield from (np.full_like(values, special) for special in (np.nan, np.inf, -3e38))
