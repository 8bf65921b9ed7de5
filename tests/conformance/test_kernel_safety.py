"""Every kernel, in both shapes and on odd sizes, under Oclgrind's checks of memory accesses and races."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import ROOT, run_python

SWEEP = """
    import cv2, lucidcv, sys
    from lucidcv.dispatch.comparison import Form, cases, compare
    from lucidcv.dispatch.support import RECORDS
    cv2.ocl.setUseOpenCL(False)
    assert "Oclgrind" in lucidcv.ocl.Device.getDefault().name()
    with lucidcv.profile() as profile:
        for name in sorted(RECORDS):
            for number, case in enumerate(cases(name)):
                print("case", case, file=sys.stderr, flush=True)
                if fault := compare(case, lucidcv, cv2, Form.VIEW if number % 2 else Form.UMAT, size=(35, 19)):
                    print("wrong:", fault, file=sys.stderr)
    print(*{launch.name for launch in profile.launches})
"""
KERNEL = re.compile(r"^__kernel\b[^{;]*?\bvoid\s+(\w+)\s*\(", re.MULTILINE)


def sweep(shape):
    return run_python(
        SWEEP,
        under=["oclgrind", "--check-api", "--data-races", "--max-errors", "20"],
        timeout=1500,
        LUCIDCV_KERNEL_SHAPE=shape,
        OPENCV_OPENCL_DEVICE="Oclgrind",
        OPENCV_OPENCL_BUFFERPOOL_LIMIT=0,  # a pooled buffer's slack would hide an overrun
    )


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("oclgrind"), reason="needs Oclgrind")
def test_every_kernel_runs_clean_under_oclgrind():
    with ThreadPoolExecutor(2) as threads:
        runs = list(threads.map(sweep, ["cpu", "gpu"]))
    reports = [block for run in runs for block in run.stderr.split("case ") if len(block.strip().splitlines()) > 1]
    assert not reports, "\n".join(reports)
    portable = [path for path in (ROOT / "src").rglob("*.cl") if "asm" not in path.read_text()]
    written = {name for path in portable for name in KERNEL.findall(path.read_text())}
    assert written - {name for run in runs for name in run.stdout.split()} == set()
