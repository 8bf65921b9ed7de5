"""Holds mypy and Pyright to `right.py` and `wrong.py`, as a user's project would run them: `python stubs/check.py`.

Each must report exactly the lines that end in `# wrong`. An argument names another Python whose packages they should
see, such as one with a wheel of lucidcv, or with cv2 4.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
FILES = ("right.py", "wrong.py")
Report = tuple[str, int, str]  # the file's name, the line and the message


def mypy(python: str) -> Iterator[Report]:
    options = ["--config-file=", "--strict", "--cache-dir=../.mypy_cache/stubs", "--output=json"]
    for line in _output_of("mypy", *options, f"--python-executable={python}").split("\n"):
        if line and (found := json.loads(line))["severity"] == "error":
            yield Path(found["file"]).name, found["line"], found["message"]


def pyright(python: str) -> Iterator[Report]:
    for found in json.loads(_output_of("pyright", "--outputjson", "--pythonpath", python))["generalDiagnostics"]:
        yield Path(found["file"]).name, found["range"]["start"]["line"] + 1, found["message"]


def _output_of(checker: str, *options: str) -> str:
    """With `--outputjson`, Pyright does not look for a newer version of itself."""
    done = subprocess.run([sys.executable, "-m", checker, *options, *FILES], cwd=HERE, capture_output=True, text=True)
    if not done.stdout:
        sys.exit(f"{checker} reported nothing, not even the wrong lines. {done.stderr}")
    return done.stdout


def main(python: str = sys.executable) -> int:
    lines = {(name, n): text for name in FILES for n, text in enumerate((HERE / name).read_text().split("\n"), 1)}
    wrong = {place for place, text in lines.items() if text.endswith("# wrong")}
    faults = []
    for checker in (mypy, pyright):
        reports = {(name, line): message for name, line, message in checker(python)}
        faults += [(*place, f"{checker.__name__} rejects it: {reports[place]}") for place in reports.keys() - wrong]
        faults += [(*place, f"{checker.__name__} misses it: {lines[place]}") for place in wrong - reports.keys()]
    for name, line, fault in sorted(faults):
        print(f"stubs/{name}:{line}: {fault}")
    if not faults:
        print(f"mypy and Pyright pass right.py, and report all {len(wrong)} wrong lines")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
