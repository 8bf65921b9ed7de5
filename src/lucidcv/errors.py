"""`lucidcv.error` and its internal kinds."""

from __future__ import annotations

from typing import NoReturn


class error(Exception):  # noqa: N801 - OpenCV's spelling
    """Any failure of lucidcv. The message names the function, the cause and the cure."""

    #: The public function that failed; set on the way out of it.
    func: str = ""
    #: As on cv2's errors, whose handlers read these. -2 is its "unspecified error".
    code: int = -2
    file: str = ""
    line: int = 0

    def __getattr__(self, name: str) -> str:
        if name not in ("msg", "err"):
            raise AttributeError(name)
        return str(self)

    def __str__(self) -> str:
        message = super().__str__()
        return f"{self.func}: {message}" if self.func else message


class BadArgument(error, ValueError):
    """An argument that no device could make sense of."""


class BadType(error, TypeError):
    """An argument of the wrong Python type."""


class BadIndex(error, IndexError):
    """An index outside an array."""


class Unsupported(error):
    """Work that this device cannot do, but cv2 on the host might."""


class UnsupportedType(Unsupported):
    """A depth or a channel count outside a function's support record. The message is `cause; cure`."""


class NoDevice(Unsupported):
    """There is no usable OpenCL device, or the user switched OpenCL off."""


class NoHost(error):
    """cv2 is needed, and is missing or lacks the function."""


class RaisedByCv2(error):
    """One of cv2's own errors. `err` has its complaint, and `code` its number."""


class BuildError(error):
    """A program did not compile."""

    log: str = ""


class DriverError(error):
    """The OpenCL driver reported a failure."""


class Refused(DriverError):
    """The driver declined a launch that might succeed with a smaller work-group."""


class OutOfMemory(error, MemoryError):
    """The device cannot hold what was asked for."""


#: What a public function catches: our errors, and what Python and NumPy raise over an argument.
FAILURES = (error, TypeError, ValueError, OverflowError)


def raise_from(name: str, failure: Exception) -> NoReturn:
    """Raise one of `FAILURES` as a `lucidcv.error` of the function `name`, unless it names a function already."""
    if isinstance(failure, error):
        failure.func = failure.func or name
        raise failure
    problem = (BadType if isinstance(failure, TypeError) else BadArgument)(f"bad argument: {failure}")
    problem.func = name
    raise problem from failure


class FallbackWarning(UserWarning):
    """A call ran on the host instead of the device."""
