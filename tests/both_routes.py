"""Makes a call on plain arrays once as users get it and once on the device, and compares the two."""

import warnings
from unittest import mock

import numpy as np
from recorded_calls import as_example_gives, plain

import lucidcv
from lucidcv.dispatch import routing
from lucidcv.dispatch.comparison import difference
from lucidcv.dispatch.support import RECORDS


def took_cv2(profile):
    return any(call.reason == routing.CV2_IS_FASTER for call in profile.calls)


def outcome(run):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return run()
        except lucidcv.error as failure:
            return failure


def on_device(run):
    """What a call gives where cv2 is never chosen, but may still take over."""
    with mock.patch.object(routing._Router, "_choose", return_value=routing.DEVICE_IS_FASTER):
        return outcome(run)


def disagreement(case, call, tolerance=None):
    """How the routes differ on a `recorded_calls.Call`: "" if they agree, and None if the call takes the device."""
    call = call.mapped(plain)
    with lucidcv.profile() as profile, mock.patch.object(routing._Router, "run", _only_in_cv2):
        chosen = outcome(lambda: call.run(lucidcv))
    if not took_cv2(profile):
        return None
    expected = on_device(lambda: call.run(lucidcv))
    if isinstance(expected, lucidcv.error):
        return f"only the device refuses it: {expected}"
    with np.errstate(all="ignore"):
        fault = difference(chosen, expected, tolerance or case.example.tolerance or RECORDS[case.name].tolerance)
        if fault and case.example.judge:
            return case.example.judge(as_example_gives(case, chosen), as_example_gives(case, expected))
    return fault


def _only_in_cv2(router, args, kwargs, run=routing._Router.run):
    """Spares the first run of a call that takes the device on both routes."""
    with mock.patch.object(router, "_on_device", lambda *_, **__: None):
        return run(router, args, kwargs)
