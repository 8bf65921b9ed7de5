"""An output never costs the user a file, and a failure to write is one line."""

import os
import shutil
import sys
import tracemalloc
from pathlib import Path

import cv2
import numpy as np
import pytest
from helpers import run_python

from lucidcv.cli.files.outputs import write_atomically
from lucidcv.cli.match import _csv

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs links, modes, limits and /dev/full")


@pytest.fixture
def match(lucidcv_command, rng, photograph):
    for name in ("a.npy", "b.npy"):
        np.save(name, rng.integers(0, 256, (300, 32), np.uint8))
    for name, width in {"a.png": 100, "b.png": 110, "c.png": 120}.items():
        cv2.imwrite(name, photograph[100:200, 200 : 200 + width])
    return lambda *arguments: lucidcv_command("match", *arguments)


def in_a_shell(redirection, arguments, before="", **environment):
    code = f"{before}\nfrom lucidcv.cli import main\nmain({arguments.split()})"
    shell = ("sh", "-c", f'"$0" "$@" {redirection}')
    return run_python(code, check=False, under=shell, OPENCV_OPENCL_DEVICE="disabled", LUCIDCV_STRICT=0, **environment)


@pytest.mark.parametrize(
    "arguments",
    [
        "--output a.png b.png c.png",
        "--output raw b.png c.png",
        "--output a.npy b.npy b.npy",
        "--draw a.png b.png c.png",
    ],
)
def test_a_forgotten_name_costs_no_input(match, arguments):
    shutil.copy("a.png", "raw")
    victim = Path(arguments.split()[1])
    before = victim.read_bytes()
    match(*arguments.split()).is_one_line_about(victim, "would replace")
    assert victim.read_bytes() == before


@pytest.mark.parametrize("name", ["out.png", "out.jpg", "out.tif", "out.webp"])
def test_a_drawing_replaces_an_earlier_one(match, name):
    cv2.imwrite(name, np.zeros((100, 210, 3), np.uint8))  # unsigned, but of the same size
    assert match("a.png", "b.png", "--draw", name).status == 0
    assert match("a.png", "c.png", "--draw", name).status == 0
    assert cv2.imread(name).shape == (100, 220, 3)


def test_a_write_protected_file_stays(match):
    Path("out.csv").write_text("yesterday's")
    Path("out.csv").chmod(0o444)
    match("a.npy", "b.npy", "--output=out.csv").is_one_line_about("out.csv", "write-protected")
    assert Path("out.csv").read_text() == "yesterday's"


@pytest.mark.parametrize(
    "arguments", ["match a.npy b.npy --output loop", "match a.npy loop --output c.csv", "match-all . --output loop"]
)
def test_a_looping_link(lucidcv_command, match, arguments):
    Path("loop").symlink_to("loop")
    ended = lucidcv_command(*arguments.split())
    assert ended.status == 1
    assert "loop: cannot" in ended.err.splitlines()[-1]


@pytest.mark.parametrize(("output", "redirection"), [("/dev/stdout", ">> log.txt"), ("/dev/fd/3", "3>> log.txt")])
def test_an_open_stream_is_appended_to(match, output, redirection):
    Path("log.txt").write_text("yesterday's\n")
    assert in_a_shell(redirection, f"match a.npy b.npy --output {output}").returncode == 0
    lines = Path("log.txt").read_text().splitlines()
    assert (lines[:2], len(lines)) == (["yesterday's", "query,train,distance"], 302)


@pytest.mark.parametrize(
    ("redirection", "arguments", "unbuffered", "cause"),
    [
        ("> cut.csv", "match a.npy b.npy --output -", "1", "File too large"),
        ("> /dev/full", "match a.npy b.npy", None, "No space"),
        ("> /dev/full", "--help", None, "No space"),
    ],
)
def test_a_full_stdout_is_one_line(match, redirection, arguments, unbuffered, cause):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    ended = in_a_shell(redirection, arguments, limit, PYTHONUNBUFFERED=unbuffered, PYTHONDONTWRITEBYTECODE=1)
    lines = [line for line in ended.stderr.splitlines() if "FallbackWarning" not in line and not line.startswith(" ")]
    assert (ended.returncode, len(lines)) == (1, 1), ended.stderr
    assert cause in lines[0]


def test_a_file_size_limit_is_one_line_after_the_driver_has_built_kernels(match):
    code = """
        import resource
        from lucidcv.cli import main, match
        write = match.write_atomically
        match.write_atomically = lambda files: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99)) or write(files)
        main(["match", "a.npy", "b.npy", "--output", "out.csv"])
    """
    assert run_python(code, check=False).stderr == "lucidcv: out.csv: cannot write it: File too large\n"


@pytest.mark.parametrize("arguments", [["b.npy", "--output", "{}"], ["{}"], ["b.npy", "{}"]])
def test_control_characters_are_spelt_out(match, arguments):
    ended = match("a.npy", *(argument.format("x\x1b]0;title\a.csv") for argument in arguments))
    assert "x\\x1b]0;title\\x07.csv" in ended.out + ended.err


def test_a_missing_argument_is_a_usage_error(match):
    ended = match("a.npy")
    assert ended.status == 2
    assert "Missing argument" in ended.err


def test_a_long_csv_is_written_in_pieces(tmp_path, monkeypatch):
    monkeypatch.setattr("lucidcv.cli.match._ROWS_AT_ONCE", 300)
    rows = np.arange(20_000)
    tracemalloc.start()
    try:
        write_atomically(
            {tmp_path / "out.csv": map(str.encode, _csv({"query": rows, "distance": np.float32(rows / 3)}))}
        )
        assert tracemalloc.get_traced_memory()[1] < os.path.getsize(tmp_path / "out.csv")
    finally:
        tracemalloc.stop()
    written = np.loadtxt(tmp_path / "out.csv", np.float32, delimiter=",", skiprows=1)
    np.testing.assert_array_equal(written, np.float32([rows, rows / 3]).T)
