"""Every kernel, in both shapes and on odd sizes, under Oclgrind's checks of memory accesses and races."""

import re
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import pytest
from helpers import ROOT, run_python

SWEEP = """
    import cv2, lucidcv, numpy, sys
    from lucidcv.dispatch.comparison import Form, cases, compare
    from lucidcv.dispatch.support import RECORDS
    lucidcv.dispatch.families.load_all()
    cv2.ocl.setUseOpenCL(False)
    lucidcv.runtime.pool._SECONDS_BETWEEN_SWEEPS = 10_000  # Oclgrind crashes if another thread frees a buffer
    assert "Oclgrind" in lucidcv.ocl.Device.getDefault().name()
    with lucidcv.profile() as profile:
        for name in sorted(RECORDS):
            for number, case in enumerate(cases(name)):
                print("case", case, file=sys.stderr, flush=True)
                if fault := compare(case, lucidcv, cv2, Form.VIEW if number % 2 else Form.UMAT, size=(35, 19)):
                    print("wrong:", fault, file=sys.stderr)
        print("case", "a matrix for each image", file=sys.stderr, flush=True)
        lucidcv.warpAffine(numpy.ones((2, 19, 35, 3), numpy.uint8), [[[1, 0.1, 2], [0, 1, 1.5]]] * 2, None)
        print("case", "matching on a grid, and by nibbles", file=sys.stderr, flush=True)
        from lucidcv.features.matching import screens
        if lucidcv.runtime.current_device().cpu_shaped:
            screens.screen_on_grid = lambda *_: screens.Screen.AVX2_GRID
            rows = numpy.random.default_rng(0).random((300, 26), numpy.float32)
            assert lucidcv.BFMatcher().match(rows[::30], rows).indices[:, 0].tolist() == list(range(0, 300, 30))
            screens.choose_screen = lambda *_: screens.Screen.AVX2_NIBBLES
            bits = (rows * 256).astype(numpy.uint8)
            nearest = lucidcv.BFMatcher(lucidcv.NORM_HAMMING).match(bits[::30], bits)
            assert nearest.indices[:, 0].tolist() == list(range(0, 300, 30))
    print(*{launch.name for launch in profile.launches})
"""
KERNEL = re.compile(r"^__kernel\b[^{;]*?\bvoid\s+(\w+)\s*\(", re.MULTILINE)


pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("oclgrind"), reason="needs Oclgrind")]


def under_oclgrind(code, shape):
    """What the code printed, and what Oclgrind reported after each line that names a case."""
    run = run_python(
        code,
        under=["oclgrind", "--check-api", "--data-races", "--max-errors", "20"],
        timeout=1500,
        LUCIDCV_KERNEL_SHAPE=shape,
        OPENCV_OPENCL_DEVICE="Oclgrind",
        OPENCV_OPENCL_BUFFERPOOL_LIMIT=0,  # a pooled buffer's slack would hide an overrun
    )
    log = re.sub(r"^\d+ warnings? generated\.\n", "", run.stderr, flags=re.MULTILINE)  # its compiler ignores -w
    return run.stdout, [block for block in log.split("case ") if len(block.strip().splitlines()) > 1]


@pytest.mark.parametrize(
    ("statement", "report"), [("p[0] = get_global_id(0)", "data race"), ("p[99] = 1", "Invalid write")]
)
def test_a_faulty_kernel_is_reported(statement, report):
    code = f"""
        import lucidcv as cv
        kernel = cv.ocl.Kernel("faulty", "__kernel void faulty(__global int *p) {{ {statement}; }}")
        kernel.args(cv.ocl.KernelArg.PtrWriteOnly(cv.UMat(1, 4, cv.CV_32S))).run(2, 2, sync=True)
    """
    assert report in "".join(under_oclgrind(code, "gpu")[1])


def test_every_kernel_runs_clean_under_oclgrind():
    with ThreadPoolExecutor(2) as threads:
        launched, reports = zip(*threads.map(under_oclgrind, [SWEEP] * 2, ["cpu", "gpu"]), strict=True)
    assert not any(reports), "\n".join(chain(*reports))
    portable = [path for path in (ROOT / "src").rglob("*.cl") if "asm" not in path.read_text()]
    written = Counter(name for path in portable for name in set(KERNEL.findall(path.read_text())))
    # A launch is known by its name alone, so a namesake could hide a kernel. This one has a file for each shape.
    assert [name for name, files in written.items() if files > 1] == ["non_local_means"]
    assert all("non_local_means" in names for names in launched)
    assert written.keys() - " ".join(launched).split() == {"essentials"}  # which choosing a device only builds
