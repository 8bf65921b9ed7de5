import re
from pathlib import Path

from helpers import run_python

import lucidcv
from lucidcv.runtime import driver


def test_all_works_with_a_pyopencl_that_has_only_its_public_names():
    code = """
        import re, sys, types, numpy as np, pyopencl, pytest
        public = sys.modules["pyopencl"] = types.ModuleType("pyopencl")
        vars(public).update({name: value for name, value in vars(pyopencl).items() if not re.match("_[^_]", name)})
        # PyOpenCL's own modules keep the real one.
        import lucidcv as cv
        sys.modules["pyopencl"] = pyopencl
        assert cv.runtime.driver.cl is public
        image = np.arange(120, dtype=np.uint8).reshape(10, 12)
        for _ in range(3):
            assert np.array_equal(cv.add(cv.UMat(image)[1:], 3).get(), image[1:] + 3)
        assert np.array_equal(cv.ocl.download_async(cv.ocl.upload_async(image).target).wait(), image)
        with pytest.raises(cv.error, match="no_such_name"):
            cv.ocl.Kernel("k", "__kernel void k(__global int *p) { *p = no_such_name; }")
    """
    run_python(code, PYOPENCL_NO_CACHE=1)


def test_private_names_stand_in_one_file():
    sources = Path(lucidcv.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if re.search(r"\bcl(\.\w+)*\._[^_]", path.read_text())] == ["shortcuts.py"]


def test_on_windows_the_loader_is_the_one_in_pyopencls_wheel(monkeypatch, tmp_path):
    monkeypatch.setattr(driver.sys, "platform", "win32")
    monkeypatch.setattr(driver.inspect, "getfile", lambda _: tmp_path / "pyopencl" / "_cl.cp311-win_amd64.pyd")
    monkeypatch.setattr(driver.ctypes, "CDLL", str)
    assert driver.loader.__wrapped__() == "OpenCL.dll"
    bundled = tmp_path / "pyopencl.libs" / "opencl-9c0d8560191092a033bc4c662e694988.dll"
    bundled.parent.mkdir()
    bundled.touch()
    assert driver.loader.__wrapped__() == str(bundled)
