"""`lucidcv run`, always in a process of its own."""

import multiprocessing
import os
import signal
import subprocess
import sys
import textwrap

import cv2
import pytest

import lucidcv as cv

COMMAND = (sys.executable, "-m", "lucidcv", "run")
METHODS = multiprocessing.get_all_start_methods()
ON_THE_DEVICE = """
    import cv2, numpy as np
    def brighten(gain):
        return int(cv2.add(np.ones((8, 8), np.uint8), gain).sum())
"""


@pytest.fixture
def run(tmp_path):
    """Writes each keyword as a module into a folder, and runs the command there."""

    def start(*arguments, status=0, environment=(), **modules):
        for name, code in modules.items():
            (tmp_path / f"{name}.py").write_text(textwrap.dedent(code))
        variables = os.environ | dict(environment)
        ended = subprocess.run([*COMMAND, *arguments], cwd=tmp_path, env=variables, capture_output=True, text=True)
        assert ended.returncode == status, ended.stderr
        return ended

    return start


def rows(summary):
    """The cells after the name, for each row of the table."""
    lines = [[cell.strip() for cell in line.split("  ") if cell] for line in summary.split("\n\n")[1].splitlines()]
    return [(line[0], line[1] == "host", int(line[2])) for line in lines[1:]]


@pytest.mark.parametrize("program", [("script.py",), ("-m", "script")])
def test_a_program_gets_its_arguments_and_gives_its_status(run, program):
    script = """
        import sys, cv2, library, lucidcv
        assert __name__ == "__main__" and library.cv2.add is cv2.add is lucidcv.add
        print(sys.argv[1:], library.brighten(2), cv2.__version__)
        sys.exit(7)
    """
    arguments = ["--profile", "-m", "--", "--help", "a b"]
    ended = run(*program, *arguments, status=7, script=script, library=ON_THE_DEVICE)
    assert (ended.stdout, ended.stderr) == (f"{arguments} 192 {cv2.__version__}\n", "")


def test_every_form_of_import_leads_to_lucidcv_and_lucidcv_to_opencv(run):
    script = f"""
        import lucidcv, numpy as np, pickle
        assert lucidcv.contourArea(np.int32([[0, 0], [4, 0], [4, 4]])) == 8  # before the script's own import
        import cv2.aruco, cv2.data, cv2.utils.logging
        from cv2.dnn import blobFromImage
        from cv2.typing import MatLike
        from cv2 import *
        assert (cv2.aruco, blobFromImage, UMat) == (lucidcv.aruco, lucidcv.dnn.blobFromImage, lucidcv.UMat)
        assert (cv2.__name__, cv2.__file__) == ("cv2", {cv2.__file__!r})
        assert cv2.data.haarcascades == {cv2.data.haarcascades!r} and "imread" in dir(cv2)
        assert type(pickle.loads(pickle.dumps(cv2.Mat(np.ones((2, 2)))))) is cv2.Mat
        image = cv2.UMat(5, 5, cv2.CV_8U, (0,))
        assert cv2.countNonZero(cv2.line(image, (0, 0), (4, 0), 1)) == 5
    """
    run("script.py", script=script)


@pytest.mark.parametrize("method", METHODS)
def test_the_summary_counts_the_calls_of_workers_and_threads(run, method):
    script = """
        import multiprocessing, sys, threading, cv2, library
        if __name__ == "__main__":
            with multiprocessing.get_context(sys.argv[1]).Pool(2) as pool:
                print(pool.map(library.brighten, range(3)))
            thread = threading.Thread(target=library.brighten, args=[1])
            thread.start(), thread.join()
            cv2.getTickCount()
    """
    ended = run("--profile", "script.py", method, script=script, library=ON_THE_DEVICE)
    assert ended.stdout == "[64, 128, 192]\n"
    assert sorted(rows(ended.stderr)) == [("add", False, 4), ("getTickCount", True, 1)]
    assert ended.stderr.startswith("5 calls took")


def test_the_profile_of_a_script_that_imports_lucidcv_itself(run):
    ended = run("--profile", "script.py", script=ON_THE_DEVICE.replace("cv2,", "lucidcv as cv2,") + "    brighten(1)")
    assert rows(ended.stderr) == [("add", False, 1)]


def test_the_summary_follows_a_traceback_that_is_the_scripts_own(run):
    ended = run("--profile", "script.py", status=1, script="import cv2; cv2.getTickCount(); 1 / 0")
    traceback, _, summary = ended.stderr.partition("ZeroDivisionError: division by zero\n")
    assert traceback.count("File") == 1
    assert rows(summary) == [("getTickCount", True, 1)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(("options", "status"), [((), -signal.SIGTERM), (("--profile",), 128 + signal.SIGTERM)])
def test_terminating_the_command_ends_the_script(options, status):
    with subprocess.Popen([*COMMAND, *options, "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as command:
        command.stdin.write(b"import cv2, time; print(flush=True); time.sleep(60); print('survived')")
        command.stdin.close()
        command.stdout.readline()
        command.terminate()
        assert (command.stdout.read(), command.wait()) == (b"", status)


def test_the_device_option_reaches_the_script(run):
    script = "import cv2; print(cv2.ocl.Device.getDefault().name())"
    wanted = os.environ.get("OPENCV_OPENCL_DEVICE") or cv.runtime.current_device().kind
    ended = run("--device", wanted, "script.py", script=script, environment={"OPENCV_OPENCL_DEVICE": "disabled"})
    assert ended.stdout == f"{cv.ocl.Device.getDefault().name()}\n"


def test_it_runs_without_opencv(run):
    script = """
        import sys, importlib.machinery as machinery
        find = machinery.PathFinder.find_spec
        def hide_opencv(name, *rest):
            spec = find(name, *rest)
            return None if name == "cv2" and spec and spec.submodule_search_locations else spec
        machinery.PathFinder.find_spec = hide_opencv
        import cv2.dnn, library
        print(library.brighten(1), cv2.__version__, hasattr(cv2, "imread"))
    """
    assert run("script.py", script=script, library=ON_THE_DEVICE).stdout == "128 5.1.0 False\n"


def test_mistakes_are_explained(lucidcv_command):
    lucidcv_command("run", "missing.py").is_one_line_about("missing.py", "-m")
    lucidcv_command("run", "--device", "nothing:GPU:9", "-m", "this").is_one_line_about("nothing:GPU:9")
    assert lucidcv_command("run").status == 2
