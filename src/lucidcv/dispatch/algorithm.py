"""Objects that stand for cv2's: settings behind getters and setters, and a twin in cv2 that has the same ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from inspect import Parameter, Signature
from typing import Any, ClassVar, Self

from ..errors import BadType
from ..pickles import Versioned
from .arguments import whole
from .host import require_cv2, run_in_cv2
from .naming import errors_of

#: Calls a method of cv2's with the arguments by position and by keyword.
Caller = Callable[[Any, Sequence[Any], dict[str, Any]], Any]


class Twinned(Versioned):
    """An object that can make its twin in cv2, and leaves cv2's files and functions to that."""

    #: The class's name in cv2.
    _NAME: ClassVar[str]

    def clear(self) -> None:
        """Does nothing, as in cv2."""

    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store in a cv2.FileStorage the settings that cv2 stores, which may be none. A pickle holds them all."""
        run_in_cv2(self._new_twin("its file formats").write, args, kwargs)

    def save(self, filename: str) -> None:
        """As `write`, to a file and under `getDefaultName()`."""
        run_in_cv2(self._new_twin("its file formats").save, (filename,), {})

    def _new_twin(self, purpose: str = "the host to take over") -> Any:
        """cv2's object with the same settings. Without cv2, the error names the `purpose`."""
        raise NotImplementedError

    def _for_cv2(self) -> Any:
        return self._new_twin("its functions")


class Algorithm(Twinned):
    """`isinstance` against `lucidcv.Algorithm` goes by this name."""

    _DEFAULT_NAME: ClassVar[str] = "my_object"

    #: Each by the name that follows `get` and `set`. A change replaces the dict.
    _settings: dict[str, Any]
    #: The last call's settings and twin, as making a twin outlasts a small call.
    _kept: tuple[dict[str, Any], Any]

    def getDefaultName(self) -> str:
        """The name that `save` stores the settings under."""
        return self._DEFAULT_NAME

    def empty(self) -> bool:
        """False, as in cv2."""
        return False

    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take from a cv2.FileNode the settings that cv2 takes or, after an error, none."""
        twin, checked = self._new_twin("its file formats"), object.__new__(type(self))
        with errors_of(f"{self._NAME}.read"):
            run_in_cv2(twin.read, args, kwargs)
            checked._start_with(**settings_in(twin, self._settings))
        for name, value in checked._settings.items():
            self._change(name, value)

    def __repr__(self) -> str:
        parts = (f"{name}={value:{'g' if type(value) is float else ''}}" for name, value in self._settings.items())
        return f"{self._NAME}({', '.join(parts)})"

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in super().__getstate__().items() if key != "_kept"}

    def _start_with(self, **settings: Any) -> None:
        self._settings = {}
        for name, value in settings.items():
            getattr(self, f"set{name}")(value)

    def _change(self, name: str, value: Any) -> None:
        self._settings = self._settings | {name: value}

    def _new_twin(self, purpose: str = "the host to take over") -> Any:
        cv2 = require_cv2(purpose)
        create = getattr(cv2, f"{self._NAME}_create", None) or getattr(cv2, f"create{self._NAME}")
        return configured(create(), self._settings)

    def _call_twin(self, caller: Caller, method: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        """Run a method in cv2, for a route or as a fallback. A twin serves one thread at a time, hence the taking."""
        settings, kept = self._settings, vars(self).pop("_kept", None)
        twin = kept[1] if kept and (kept[0] is settings or kept[0] == settings) else self._new_twin()
        result = caller(getattr(twin, method), args, kwargs)
        self._keep(settings, twin)
        return result

    def _keep(self, settings: dict[str, Any], twin: Any) -> None:
        self._kept = settings, twin


class Creatable(Algorithm):
    """For the classes that have `create` in cv2."""

    @classmethod
    def create(cls, *args: Any, **kwargs: Any) -> Self:
        """A new object, from the arguments of the class."""
        return cls(*args, **kwargs)


def collect_garbage(self: Algorithm) -> None:
    """Free what is kept between calls."""
    vars(self).pop("_kept", None)


def accessors(
    name: str, read: Callable[[Any, str], Any] = whole, keyword: str = ""
) -> tuple[Callable[[Any], Any], Callable[..., None]]:
    """The getter and the setter of a setting, for the body of a class.

    `read` checks a user's value and gives the one to keep. `keyword` names the setter's parameter, if that is not
    `name` with a small first letter.
    """
    keyword = keyword or name[0].lower() + name[1:]

    def getter(self: Algorithm) -> Any:
        return self._settings[name]

    def setter(self: Algorithm, *args: Any, **kwargs: Any) -> None:
        with errors_of(f"{self._NAME}.set{name}"):
            if len(args) + len(kwargs) != 1 or not (args or keyword in kwargs):
                raise BadType(f"give one value, by its position or as `{keyword}`")
            value = args[0] if args else kwargs[keyword]
            if value is None and isinstance(self._settings.get(name), int | float):  # as in cv2
                value = 0
            self._change(name, read(value, name if keyword == "val" else keyword))

    for prefix, method in (("get", getter), ("set", setter)):
        method.__name__ = method.__qualname__ = prefix + name
    parameters = [Parameter(each, Parameter.POSITIONAL_OR_KEYWORD) for each in ("self", keyword)]
    setter.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return getter, setter


def on_twin(method: str) -> Callable[..., Any]:
    """The `host` of a method's `operation`."""
    caller = partial(run_in_cv2, batches=True)
    return lambda self, *args, **kwargs: self._call_twin(caller, method, args, kwargs)


def configured(twin: Any, settings: dict[str, Any]) -> Any:
    """cv2's object with these settings. An older cv2 lacks a few."""
    for name, value in settings.items():
        if setter := getattr(twin, f"set{name}", None):
            setter(value)
    return twin


def settings_in(twin: Any, settings: dict[str, Any]) -> dict[str, Any]:
    """`settings` with the values that cv2's object has."""
    return settings | {name: getter() for name in settings if (getter := getattr(twin, f"get{name}", None))}
