import os
import stat
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import run_python

import lucidcv as cv
from lucidcv.runtime import current_device, disk_cache, programs


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    current_device()
    monkeypatch.setenv("OPENCV_OPENCL_CACHE_DIR", str(tmp_path))
    monkeypatch.delenv("OPENCV_OPENCL_CACHE_ENABLE", raising=False)
    return tmp_path / "lucidcv"


TEXT = "__kernel void k(__global int *out) { *out = 1; }"


def builds(monkeypatch, text=TEXT, options=""):
    """How many builds it takes to get a program in a process that has none in memory."""
    monkeypatch.setattr(programs, "_programs", {})
    with cv.profile() as profile:
        first = programs.build(current_device(), text, options)
        assert programs.build(current_device(), text, options) is first
    return profile.builds


def test_the_key_is_source_options_device_and_driver(monkeypatch):
    assert [builds(monkeypatch), builds(monkeypatch)] == [1, 0]
    assert builds(monkeypatch, TEXT + " ") == 1
    assert builds(monkeypatch, options="-D A") == 1
    monkeypatch.setattr(current_device(), "identity", (*current_device().identity[:-1], "a newer driver"))
    assert builds(monkeypatch) == 1


def test_a_binary_for_other_instructions_is_not_loaded(monkeypatch):
    code = f"""
        import lucidcv
        from lucidcv.runtime import current_device, programs
        device = current_device()
        with lucidcv.profile() as profile:
            programs.build(device, {TEXT!r}, "")
        print(profile.builds)
    """
    assert run_python(code, CL_CONFIG_CPU_TARGET_ARCH="corei7").stdout.split() == ["1"]
    assert [builds(monkeypatch), builds(monkeypatch)] == [1, 0]


@pytest.mark.parametrize(
    "damage",
    [lambda entry: b"", lambda entry: entry[:-9], lambda entry: entry[:-1] + bytes([entry[-1] ^ 1])],
    ids=["emptied", "cut", "flipped"],
)
def test_a_damaged_entry_costs_one_rebuild(monkeypatch, folder, damage):
    builds(monkeypatch)
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [builds(monkeypatch), builds(monkeypatch)] == [1, 0]


def test_a_binary_that_the_driver_rejects_costs_a_rebuild(monkeypatch, folder):
    builds(monkeypatch)
    disk_cache.store(next(folder.iterdir()).stem, b"{}\nnot a binary")
    assert builds(monkeypatch) == 1


def test_a_folder_that_cannot_be_written_costs_only_rebuilds(monkeypatch, folder):
    folder.write_text("a file in the folder's place")
    assert [builds(monkeypatch), builds(monkeypatch)] == [1, 1]


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_entries_are_private_and_others_are_not_trusted(folder):
    disk_cache.store("key", b"payload")
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, folder / "key.bin")] == [0o700, 0o600]
    assert disk_cache.load("key") == b"payload"
    (folder / "key.bin").chmod(0o666)
    assert disk_cache.load("key") is None


def test_an_entry_under_another_name_is_not_taken(folder):
    disk_cache.store("key", b"payload")
    (folder / "key.bin").rename(folder / "other.bin")
    assert disk_cache.load("other") is None


def test_concurrent_writers_never_show_a_partial_entry():
    payloads = [bytes([number]) * 200_000 for number in range(4)]

    def store_and_load(payload):
        disk_cache.store("key", payload)
        return disk_cache.load("key")

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(store_and_load, payloads * 20)) <= set(payloads)


def test_the_total_size_is_bounded(monkeypatch, folder):
    monkeypatch.setenv("LUCIDCV_CACHE_LIMIT", "100KB")
    for _ in range(60):
        disk_cache.store(uuid.uuid4().hex, bytes(10_000))
        assert 0 < sum(entry.stat().st_size for entry in folder.iterdir()) <= 100 << 10


def test_damage_to_pyopencls_cache_is_harmless(tmp_path):
    run_python("import pyopencl.invoker", XDG_CACHE_HOME=tmp_path, PYOPENCL_NO_CACHE=None)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert files or not hasattr(os, "geteuid") or os.uname().sysname != "Linux"
    for path in files:
        path.write_bytes(b"damaged" * 500)
    code = "import lucidcv as cv; assert cv.UMat(3, 3, cv.CV_8U, (7,)).get().sum() == 63"
    assert run_python(code, XDG_CACHE_HOME=tmp_path, PYOPENCL_NO_CACHE=None).stderr == ""
