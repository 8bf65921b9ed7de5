"""The `lucidcv` command. Each subcommand is a function in a file of its own."""

from __future__ import annotations

import sys
from collections.abc import Sequence

import typer

from ..errors import error
from . import bench, check
from .console import complain

app = typer.Typer(
    help="OpenCV's functions on any OpenCL device.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.callback()(lambda: None)
app.command()(bench.bench)
app.command()(check.check)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a subcommand and exit. Whatever the user can mend is one line on stderr and the status 1."""
    try:
        app(arguments, prog_name="lucidcv")
    except error as failure:
        complain(str(failure))
        sys.exit(1)
