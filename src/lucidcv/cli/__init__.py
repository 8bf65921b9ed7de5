"""The `lucidcv` command. Each subcommand is a function in a file of its own."""

from __future__ import annotations

import errno
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from .. import lucidcv_version
from ..errors import error
from . import bench, check, info, match, match_all, run
from .console import abandon_stdout, complain, prepare_streams

_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
# Without a `short_help`, the list of commands cuts each docstring off in mid-sentence.
app.command(short_help="List the devices, and say which is chosen.")(info.info)
app.command(short_help="Run a Python script with lucidcv as its cv2.", context_settings=run.CONTEXT_SETTINGS)(run.run)
app.command(short_help="Match two photographs or descriptor files.")(match.match)
app.command(short_help="Match a whole folder into a COLMAP database.")(match_all.match_all)
app.command(short_help="Time lucidcv beside cv2 and other libraries.")(bench.bench)
app.command(short_help="Compare every function on this device with cv2.")(check.check)


@app.callback(invoke_without_command=True)
def lucidcv(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """OpenCV's functions on any OpenCL device."""
    if version:
        print(f"lucidcv {lucidcv_version}")
        raise typer.Exit


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a subcommand and exit. Whatever the user can mend is one line on stderr and the status 1."""
    prepare_streams()
    try:
        try:
            app(arguments, prog_name="lucidcv")
        except SystemExit:
            sys.stdout.flush()  # the last of the output may be what does not fit
            raise
    except BrokenPipeError:
        pass  # as after `| head`, which wants no more
    except (error, OSError, MemoryError) as failure:
        complain(_explanation(failure))
    abandon_stdout()
    sys.exit(1)


def _explanation(failure: Exception) -> str:
    if isinstance(failure, OSError) and failure.errno in _NO_ROOM:
        return f"{failure.filename or 'cannot write the output'}: {failure.strerror}"
    return str(failure) or "out of memory"
