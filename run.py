"""Runs lucidcv from a clone, setting up a virtual environment in .venv on first use.

python run.py test [PYTEST ARGUMENTS]
python run.py lint
python run.py COMMAND [ARGUMENTS]       any command of `lucidcv`, such as match, info or bench
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")


def install(extras: str) -> None:
    """Install the project with these extras, unless that was done for this pyproject.toml."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + extras.encode()).hexdigest()[:16]
    done = ENVIRONMENT / f"installed-{digest}"
    if done.exists():
        return
    print(f"Installing lucidcv[{extras}] into {ENVIRONMENT}", file=sys.stderr)
    if not list(PROGRAMS.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extras}]"], cwd=ROOT, check=True)
    done.touch()


def main(command: str = "--help", *arguments: str) -> int:
    if command == "test":
        install("cpu,test")
        return subprocess.call([PYTHON, "-m", "pytest", "-q", "-n", "auto", "--maxprocesses=8", *arguments], cwd=ROOT)
    if command == "lint":
        install("cpu,test,lint")
        checks = ("ruff check", "ruff format --check", "mypy", "lint-imports", "python stubs/check.py")
        commands = map(str.split, checks)
        return max(subprocess.call([str(PROGRAMS / name), *flags], cwd=ROOT) for name, *flags in commands)
    install("cpu,opencv")
    return subprocess.call([PYTHON, "-m", "lucidcv", command, *arguments])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything checks the version
        sys.exit("lucidcv needs Python 3.11 or later")
    try:
        sys.exit(main(*sys.argv[1:]))
    except subprocess.CalledProcessError as failure:
        sys.exit(f"The set-up failed: {failure}")
