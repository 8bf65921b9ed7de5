"""What the classes for optical flow have in common: settings behind getters and setters, and a twin in cv2."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, Self

from ..dispatch.arguments import real
from ..dispatch.host import require_cv2, run_in_cv2
from ..dispatch.naming import named
from ..errors import BadType
from ..pickles import Versioned
from ..types import F32
from ..umat.defaults import with_defaults

_FLOAT32_LIMIT = 2.0**128 - 2.0**103


class Algorithm(Versioned):
    """Stands for cv2's class of the same name. `isinstance` against `cv.Algorithm` goes by this name."""

    _NAME: ClassVar[str]
    _DEFAULT_NAME: ClassVar[str] = "my_object"
    #: The settings that `calc` may change.
    _ADAPTED: ClassVar[tuple[str, ...]] = ()

    #: Each by the name that follows `get` and `set`.
    _settings: dict[str, Any]

    @classmethod
    def create(cls, *args: Any, **kwargs: Any) -> Self:
        """A new object, from the arguments of the class."""
        args, kwargs = with_defaults(cls, args, kwargs)
        return cls(*args, **kwargs)

    def getDefaultName(self) -> str:
        return self._DEFAULT_NAME

    def empty(self) -> bool:
        """False, as in cv2."""
        return False

    def clear(self) -> None:
        """Does nothing, as in cv2."""

    def write(self, *args: Any, **kwargs: Any) -> None:
        """As in cv2, which stores none of the settings. A pickle holds them."""
        run_in_cv2(self._for_cv2().write, args, kwargs)

    def save(self, filename: str) -> None:
        """As `write`, to a file."""
        run_in_cv2(self._for_cv2().save, (filename,), {})

    def read(self, *args: Any, **kwargs: Any) -> None:
        """As in cv2, which changes none of the settings."""
        run_in_cv2(self._for_cv2().read, args, kwargs)

    def __repr__(self) -> str:
        return f"{self._NAME}({', '.join(f'{name}={value!r}' for name, value in self._settings.items())})"

    def _start_with(self, **settings: Any) -> None:
        self._settings = {}
        for name, value in settings.items():
            getattr(self, f"set{name}")(value)

    def _for_cv2(self) -> Any:
        """cv2's object with the same settings."""
        twin = getattr(require_cv2("the host to take over"), self._NAME).create()
        for name, value in self._settings.items():
            if hasattr(twin, f"set{name}"):  # an older cv2 lacks a few
                getattr(twin, f"set{name}")(value)
        return twin

    @contextmanager
    def _twin(self) -> Iterator[Any]:
        """`_for_cv2`, for a call that may change the settings."""
        twin = self._for_cv2()
        yield twin
        self._settings = self._settings | {name: getattr(twin, f"get{name}")() for name in self._ADAPTED}


class DenseOpticalFlow(Algorithm):
    """Finds a vector for each pixel."""

    def collectGarbage(self) -> None:
        """Does nothing, as no memory is kept between calls."""


class SparseOpticalFlow(Algorithm):
    """Follows given points."""


def accessors(
    name: str, read: Callable[[Any, str], Any], keyword: str = "val"
) -> tuple[Callable[[Any], Any], Callable[..., None]]:
    """The getter and the setter of a setting. As in cv2, the setter checks the value's type, and `calc` its range."""

    def getter(self: Algorithm) -> Any:
        return self._settings[name]

    def setter(self: Algorithm, *args: Any, **kwargs: Any) -> None:
        if len(args) + len(kwargs) != 1 or not (args or keyword in kwargs):
            raise BadType(f"give one value, by its position or as `{keyword}`")
        value = args[0] if args else kwargs[keyword]
        self._settings = self._settings | {name: read(value, name if keyword == "val" else keyword)}

    for prefix, method in (("get", getter), ("set", setter)):
        method.__name__ = method.__qualname__ = prefix + name
    return getter, named(setter)


def real32(value: Any, name: str) -> float:
    """A number that cv2 keeps as a float32."""
    number = real(value, name)
    return float(F32.type(number)) if abs(number) < _FLOAT32_LIMIT else number * float("inf")
