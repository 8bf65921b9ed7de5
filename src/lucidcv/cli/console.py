"""What the subcommands share: the terminal and the `--device` option."""

from __future__ import annotations

import sys
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from ..runtime.selection import Choice, choose, default_choice, host_requested, set_default

DeviceOption = Annotated[
    str | None,
    typer.Option("--device", metavar="DEVICE", help="cpu, gpu, or platform:types:device as `lucidcv info` lists them."),
]


def use_device(wanted: str | None) -> Choice:
    """Make the `--device` option's choice the process's, if there is one."""
    if wanted:
        set_default(choose(wanted, "--device"))
    return default_choice()


def workplace(wanted: str | None) -> str:
    """As `use_device`, but the user may have switched OpenCL off. Gives the name of where work runs."""
    return "the host" if not wanted and host_requested() else str(use_device(wanted).device)


def console(*, stderr: bool = False) -> Console:
    """Prints text as it is, never as markup, and wraps it only for a terminal."""
    is_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=None if is_terminal else 500)


def progress_bars() -> Progress:
    """Bars on stderr, if that is a terminal."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=console(stderr=True), disable=not sys.stderr.isatty())


def complain(message: str) -> None:
    """One line on stderr, whatever characters a file's name or contents have put into `message`."""
    line = " ".join(part.strip() for part in message.splitlines())
    print("lucidcv:", "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line), file=sys.stderr)
