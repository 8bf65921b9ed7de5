"""The `lucidcv` command. Each subcommand is a function in a file of its own."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from .. import lucidcv_version
from ..errors import error
from . import bench, check, info, match, match_all, run
from .console import complain

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(info.info)
app.command(context_settings=run.CONTEXT_SETTINGS)(run.run)
app.command()(match.match)
app.command()(match_all.match_all)
app.command()(bench.bench)
app.command()(check.check)


@app.callback(invoke_without_command=True)
def lucidcv(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """OpenCV's functions on any OpenCL device."""
    if version:
        print(f"lucidcv {lucidcv_version}")
        raise typer.Exit


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a subcommand and exit. Whatever the user can mend is one line on stderr and the status 1."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a file's name need not fit the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="lucidcv")
    except error as failure:
        complain(str(failure))
        sys.exit(1)
