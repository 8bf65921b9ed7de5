"""The version in every pickle of ours. Changing a pickled class's module or attributes needs a migration here."""

from __future__ import annotations

from typing import Any

from .errors import BadArgument

VERSION = 1


def versioned(state: dict[str, Any]) -> dict[str, Any]:
    return {"version": VERSION, **state}


def opened(state: dict[str, Any], name: str) -> dict[str, Any]:
    """The state that `versioned` was given."""
    if state.get("version") != VERSION:
        raise BadArgument(f"{name}: this pickle has format {state.get('version')}; open it with a newer lucidcv")
    return {key: value for key, value in state.items() if key != "version"}


class Versioned:
    """Pickles an object's attributes under the version."""

    def __getstate__(self) -> dict[str, Any]:
        return versioned(vars(self))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(opened(state, type(self).__name__))
