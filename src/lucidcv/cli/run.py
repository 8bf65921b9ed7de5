"""`lucidcv run`: an unedited script, with lucidcv as its cv2."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from ..dispatch.profiling.summary import summary
from ..errors import BadArgument
from ..runtime.call_log import FOLDER_VARIABLE, logged_calls
from ..runtime.device_query import query_for
from ..runtime.discovery import survey
from ..runtime.selection import choose
from .console import DeviceOption

#: Options end at the script's name, and all that follows is the script's.
CONTEXT_SETTINGS = {"allow_interspersed_args": False}


def run(
    program: Annotated[list[str], typer.Argument(metavar="SCRIPT [ARGUMENTS]...", help="What `python` would get.")],
    module: Annotated[bool, typer.Option("-m", help="SCRIPT is the name of a module, as in `python -m`.")] = False,
    profile: Annotated[
        bool, typer.Option("--profile", help="End with where the time went, and what to change.")
    ] = False,
    device: DeviceOption = None,
) -> None:
    """Run a Python script with lucidcv as its cv2, also in its libraries and worker processes."""
    if not module and program[0] != "-" and not os.path.exists(program[0]):
        raise BadArgument(f"there is no script {program[0]}; for a module, use -m")
    command = [sys.executable, "-m" if module else "--", *program]
    environment = _environment(device)
    if profile:
        with tempfile.TemporaryDirectory(prefix="lucidcv-", ignore_cleanup_errors=True) as folder:
            start = time.perf_counter()
            status = _wait_for(command, environment | {FOLDER_VARIABLE: folder})
            print(summary(logged_calls(folder), time.perf_counter() - start), file=sys.stderr)
    elif sys.platform == "win32":  # its exec would return to the shell at once
        status = _wait_for(command, environment)
    else:
        os.execve(sys.executable, command, environment)
    raise typer.Exit(status)


def _environment(wanted: str | None) -> dict[str, str]:
    """The environment carries every choice, as it is all that a spawned worker inherits."""
    folders = [str(Path(__file__).with_name("on_path")), os.environ.get("PYTHONPATH")]
    environment = dict(os.environ, PYTHONPATH=os.pathsep.join(filter(None, folders)))
    if wanted:
        environment["OPENCV_OPENCL_DEVICE"] = query_for(choose(wanted, "--device").device, survey().devices)
    return environment


def _wait_for(command: list[str], environment: dict[str, str]) -> int:
    """Run the script to its end, and give its status as a shell would."""
    with subprocess.Popen(command, env=environment, close_fds=False) as script:
        # The terminal sends Ctrl-C to the script too, and the summary is still wanted after it.
        handlers = {signal.SIGINT: lambda *_: None, signal.SIGTERM: lambda *_: script.terminate()}
        before = {number: signal.signal(number, handler) for number, handler in handlers.items()}
        try:
            status = script.wait()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
    return status if status >= 0 else 128 - status
