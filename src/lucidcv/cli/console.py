"""What the subcommands share: the terminal and the `--device` option."""

from __future__ import annotations

import sys
from typing import Annotated

import typer
from rich.console import Console

from ..runtime.selection import Choice, choose, default_choice, set_default

DeviceOption = Annotated[
    str | None,
    typer.Option("--device", metavar="DEVICE", help="cpu, gpu, or platform:types:device as `lucidcv info` lists them."),
]


def use_device(wanted: str | None) -> Choice:
    """Make the `--device` option's choice the process's, if there is one."""
    if wanted:
        set_default(choose(wanted, "--device"))
    return default_choice()


def console(*, stderr: bool = False) -> Console:
    """Prints text as it is, never as markup, and wraps it only for a terminal."""
    is_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=None if is_terminal else 500)


def complain(message: str) -> None:
    """One line on stderr."""
    print("lucidcv:", " ".join(message.split()), file=sys.stderr)
