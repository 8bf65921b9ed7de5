"""Objects with cv2's getters and setters, and its files of settings."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from ...dispatch.arguments import real
from ...dispatch.host import require_cv2, run_in_cv2
from ...dispatch.naming import errors_of
from ...errors import BadType
from ...pickles import Versioned

Value = TypeVar("Value")


class Setting(NamedTuple, Generic[Value]):
    """What cv2 reads by `get<name>` and changes by `set<name>`."""

    name: str
    #: The setter's parameter.
    keyword: str
    default: Value
    #: Given a user's value and its name, gives the value to keep.
    read: Callable[[Any, str], Value]

    def accessors(self) -> tuple[Callable[[Any], Value], Callable[..., None]]:
        """The getter and the setter, for the body of a class."""

        def getter(owner: Algorithm) -> Value:
            return owner._settings[self.name]

        def setter(owner: Algorithm, *args: Any, **kwargs: Any) -> None:
            with errors_of(f"{owner._NAME}.set{self.name}"):
                if len(args) + len(kwargs) != 1 or kwargs.keys() - {self.keyword}:
                    raise BadType(f"give one argument, {self.keyword}")
                owner._change(self.name, self.read((*args, *kwargs.values())[0], self.keyword))

        getter.__name__, setter.__name__ = f"get{self.name}", f"set{self.name}"
        return getter, setter


def single(value: Any, name: str) -> float:
    """A number, rounded to the float32 in which cv2 keeps it."""
    with np.errstate(over="ignore"):
        return float(np.float32(real(value, name)))


class Algorithm(Versioned):
    """Its name makes it an instance of `lucidcv.Algorithm`."""

    #: The class's name in cv2, which has `create<name>`.
    _NAME: ClassVar[str]
    _SETTINGS: ClassVar[tuple[Setting[Any], ...]]

    def __init__(self) -> None:
        self._settings = {setting.name: setting.default for setting in self._SETTINGS}

    def empty(self) -> bool:
        """False, as in cv2."""
        return False

    def clear(self) -> None:
        """Does nothing, as in cv2."""

    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store the settings in a cv2.FileStorage, in cv2's format."""
        run_in_cv2(self._twin("its file formats").write, args, kwargs)

    def save(self, filename: str) -> None:
        """Store the settings in a file, under `getDefaultName()`."""
        run_in_cv2(self._twin("its file formats").save, (filename,), {})

    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take the settings from a cv2.FileNode: all of them or, after an error, none."""
        twin = self._twin("its file formats")
        with errors_of(f"{self._NAME}.read"):
            run_in_cv2(twin.read, args, kwargs)
            found = {one.name: one.read(getattr(twin, f"get{one.name}")(), one.keyword) for one in self._SETTINGS}
        for name, value in found.items():
            self._change(name, value)

    def __repr__(self) -> str:
        return f"{self._NAME}({', '.join(f'{name}={value:g}' for name, value in self._settings.items())})"

    def _change(self, name: str, value: Any) -> None:
        self._settings = {**self._settings, name: value}

    def _twin(self, purpose: str) -> Any:
        """A new object of cv2's with the same settings."""
        twin = getattr(require_cv2(purpose), f"create{self._NAME}")()
        for name, value in self._settings.items():
            getattr(twin, f"set{name}")(value)
        return twin
