"""What the subcommands share: the terminal and the `--device` option."""

from __future__ import annotations

import io
import os
import signal
import sys
from contextlib import suppress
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
    if sys.platform != "win32":  # the compiler in some drivers reports a file size limit as its own crash
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGXFSZ])
    if wanted:
        set_default(choose(wanted, "--device"))
    return default_choice()


def use_device_or_host(wanted: str | None) -> str:
    """As `use_device`, but the user may have switched OpenCL off. Gives the name of where work runs."""
    return "the host" if not wanted and host_requested() else str(use_device(wanted).device)


def console(*, stderr: bool = False) -> Console:
    """Prints text as it is, never as markup, and wraps it only for a terminal."""
    is_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=None if is_terminal else 500)


def progress_bars(*, transient: bool = False) -> Progress:
    """Bars on stderr, if that is a terminal. `transient` ones are erased at the end."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    terminal = console(stderr=True)
    terminal.quiet = not sys.stderr.isatty()  # rich 13 ends even disabled bars with an empty line
    return Progress(*columns, console=terminal, disable=terminal.quiet, transient=transient)


def counted(count: int, one: str, many: str) -> str:
    """A number with the words that agree with it: "1 pair was", "2 pairs were"."""
    return f"{count} {one if count == 1 else many}"


def report(*lines: str, stderr: bool = False) -> None:
    """A command's closing lines."""
    print(*map(_printable, lines), sep="\n", file=sys.stderr if stderr else sys.stdout)


def complain(message: str) -> None:
    """One line on stderr, whatever characters a file's name or contents have put into `message`."""
    line = " ".join(part.strip() for part in message.splitlines())
    with suppress(OSError):  # there is nowhere left to say that stderr is full
        print("lucidcv:", _printable(line), file=sys.stderr)


def prepare_streams() -> None:
    """Make every write to stdout whole or an error, whatever the text and however Python was started."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115 - it lasts as long as the process
    if isinstance(sys.stdout, io.TextIOWrapper):
        if sys.stdout is sys.__stdout__ and isinstance(sys.stdout.buffer, io.FileIO):
            # Under PYTHONUNBUFFERED, Python overlooks a write that the system cuts short.
            sys.stdout = open(sys.stdout.fileno(), "w", 1, sys.stdout.encoding, closefd=False)  # noqa: SIM115
        sys.stdout.reconfigure(errors="backslashreplace")


def abandon_stdout() -> None:
    """Drop what stdout cannot take, as Python would try it again on its way out and print the failure."""
    try:
        sys.stdout.flush()
    except OSError:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())


def _printable(text: str) -> str:
    """With control characters spelt out, so that a file's name cannot command the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
