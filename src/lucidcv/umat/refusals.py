"""Words the error for a call that the device left to cv2, and that cv2 then refused."""

from __future__ import annotations

from ..errors import NoDevice, RaisedByCv2, Unsupported, UnsupportedType

_FAILED_ASSERTION = -215  # cv2.Error.StsAssert
_BINDINGS_NOISE = ("Overload resolution failed", "Expected Ptr<cv::UMat>")
_SEE_HELP = "help() tells what the function takes"


def reworded(name: str, refusal: RaisedByCv2, reason: Unsupported) -> RaisedByCv2:
    """`refusal` as "function: cause; cure", where `reason` is the device's. cv2's own words stay in `err`."""
    cause, _, cure = str(reason).partition("; ")
    if isinstance(reason, UnsupportedType):
        message = f"{cause}, and cv2 refuses the call too; {cure}"
    elif isinstance(reason, NoDevice):  # which is no fault of the arguments
        message = f"cv2 refuses the call ({_complaint(refusal)}); {_SEE_HELP}"
    else:
        message = f"{cause}, and cv2 refuses the call ({_complaint(refusal)}); {cure or _SEE_HELP}"
    refusal.args, refusal.func = (message,), name
    vars(refusal)["msg"] = str(refusal)
    return refusal


def _complaint(refusal: RaisedByCv2) -> str:
    """What cv2 objects to, on one line and without its version and source file."""
    if f"({refusal.code}:" not in str(refusal):  # a bare C++ exception, which leaves the last error's `err` in place
        return str(refusal)
    # The bindings complain once for arrays and once more for cv2's own UMats, which we never hand them.
    lines = dict.fromkeys(line.lstrip("> ").removeprefix("- ").rstrip(" .") for line in refusal.err.split("\n"))
    words = " ".join(line for line in lines if line and not line.startswith(_BINDINGS_NOISE))
    if refusal.code == _FAILED_ASSERTION:
        return f"it requires {words}"
    return words or "it lacks this type or mode"
