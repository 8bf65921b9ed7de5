import re

from helpers import ROOT


def test_only_the_runtime_imports_pyopencl():
    package = ROOT / "src" / "lucidcv"
    importing = re.compile(r"^\s*(import pyopencl|from pyopencl|from \S*driver import .*\bcl\b)", re.MULTILINE)
    importers = {
        path.relative_to(package).parts[0] for path in package.rglob("*.py") if importing.search(path.read_text())
    }
    assert importers == {"runtime"}
