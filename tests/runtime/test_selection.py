import threading
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import run_python
from hypothesis import given, settings
from hypothesis import strategies as st

import lucidcv as cv
from lucidcv.errors import BuildError
from lucidcv.runtime import Device, current_device, discovery, selection
from lucidcv.runtime.device_query import matching, query_for


def fake(name, kind, platform, unified=False, units=4):
    device = object.__new__(Device)
    device.handle = SimpleNamespace(
        version="OpenCL 3.0", opencl_c_version="OpenCL C 1.2", profile="FULL_PROFILE", endian_little=True
    )
    vars(device).update(
        name=name, kind=kind, platform_name=platform, shares_host_memory=unified, compute_units=units, megahertz=1000
    )
    return device


POCL = fake("pthread", "cpu", "Portable Computing Language", True, 64)
IRIS = fake("Iris Xe", "gpu", "Intel(R) Graphics", True, 96)
XEON = fake("Xeon", "cpu", "Intel(R) OpenCL", True)
SMALL = fake("T400", "gpu", "NVIDIA CUDA", units=6)
LARGE = fake("H200", "gpu", "NVIDIA CUDA", units=132)
DEVICES = [POCL, IRIS, XEON, SMALL, LARGE]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        (":GPU:", IRIS),
        (":gpu:2", LARGE),
        (":dGPU:", SMALL),
        (":iGPU", IRIS),
        (":dGPU:0", None),  # the index counts all GPUs, and is applied first
        ("NVIDIA::H2", LARGE),
        ("nvidia", None),
        ("Intel", IRIS),
        ("Portable", POCL),
        ("::0", POCL),
        (":ACCELERATOR|CPU:1", XEON),
        (":CPU|nonsense:", POCL),
        (":ALL:T400", SMALL),
        (":GPU:00", SMALL),  # two digits are part of a name
        ("CPU", None),
        ("0", None),
    ],
)
def test_opencv_grammar(query, first):
    assert next(iter(matching(query, DEVICES)), None) is first


@pytest.mark.parametrize("query", ["a:b:c:d", ":TPU:0", ":nonsense|GPU:"])
def test_malformed_strings_are_errors(query):
    with pytest.raises(cv.error, match="device string"):
        matching(query, DEVICES)


@settings(max_examples=500)
@given(st.lists(st.sampled_from([":", "|", "GPU", "cpu", "0", "²", "Intel", "\0"]) | st.text(max_size=3)).map("".join))
def test_any_string_gives_devices_or_our_error(query):
    try:
        assert set(matching(query, DEVICES)) <= set(DEVICES)
    except cv.error as failure:
        assert "device string" in str(failure)


def test_each_device_has_a_string_that_selects_it():
    assert [matching(query_for(device, DEVICES), DEVICES)[0] for device in DEVICES] == DEVICES


@pytest.fixture
def machine(monkeypatch):
    """A machine with DEVICES, of which those put into the returned set cannot build."""
    broken = set()

    def build(device, *_):
        if device in broken:
            raise BuildError("unknown target CPU 'generic'")

    monkeypatch.setattr(selection, "survey", lambda: SimpleNamespace(devices=DEVICES, problems=[]))
    monkeypatch.setattr(selection, "build", build)
    monkeypatch.setattr(selection, "_fault", selection._fault.__wrapped__)
    return broken


def test_default_is_the_best_gpu_then_the_cpu_extra_passing_over_broken_devices(machine):
    for expected in (LARGE, SMALL, IRIS, XEON, POCL):
        choice = selection.choose("", "test")
        assert choice.device is expected
        assert set(choice.passed_over) == machine
        machine.add(expected)
    with pytest.raises(cv.error, match=r"unknown target CPU.*install"):
        selection.choose("", "test")


@pytest.mark.parametrize(
    ("answers", "fault"),
    [
        ({"version": "OpenCL 1.1 Mesa 22.3.6", "opencl_c_version": "OpenCL C 1.1 "}, "OpenCL C 1.2"),
        ({"profile": "EMBEDDED_PROFILE", "extensions": "cl_khr_icd"}, "64-bit integers"),
        ({"profile": "EMBEDDED_PROFILE", "extensions": "cl_khr_icd cles_khr_int64"}, None),
    ],
)
def test_a_gpu_that_lacks_what_our_kernels_need_is_passed_over(machine, monkeypatch, answers, fault):
    monkeypatch.setattr(LARGE, "handle", SimpleNamespace(**vars(LARGE.handle) | answers))
    assert selection.choose("", "test").passed_over == ({LARGE: f"lucidcv needs {fault}"} if fault else {})


def test_a_compiler_of_opencl_c_1_1_is_passed_over(monkeypatch):
    device = current_device()
    if device.platform_name != "Intel(R) OpenCL":
        pytest.skip("other compilers take the later language whatever they are told")
    monkeypatch.setenv("OPENCV_OPENCL_BUILD_EXTRA_OPTIONS", "-cl-std=CL1.1")
    assert "did not build" in selection._fault.__wrapped__(device)


def test_the_cpu_extra_is_found_where_the_windows_loader_ignores_the_environment():
    if discovery._cpu_extra() is None or current_device().platform_name != "Intel(R) OpenCL":
        pytest.skip("needs the cpu extra")
    code = """
        import os, sys, types, numpy as np, lucidcv as cv
        del os.environ["OCL_ICD_FILENAMES"]
        cv.runtime.discovery.sys = types.SimpleNamespace(platform="win32")
        assert cv.add(cv.UMat(np.ones((3, 3), np.uint8)), 2).get().max() == 3
    """
    run_python(code, OPENCV_OPENCL_DEVICE="Intel")


def test_plain_kinds(machine):
    assert selection.choose("cpu", "test").device is XEON
    assert selection.choose("gpu", "test").device is LARGE


def test_no_match_lists_what_there_is(machine):
    with pytest.raises(cv.error, match=r"'Mali'.*':GPU:2' for H200"):
        cv.ocl.setDevice("Mali")


def test_with_form_holds_for_its_own_thread(machine):
    outside, seen = current_device(), []
    with cv.ocl.device("NVIDIA"):
        worker = threading.Thread(target=lambda: seen.append(current_device()))
        worker.start()
        worker.join()
        assert current_device() is SMALL
    assert seen == [outside]
    assert current_device() is outside


@pytest.mark.parametrize(
    ("system", "processor", "command"),
    [
        ("linux", "x86_64", "pip install intel-opencl-rt"),
        ("win32", "AMD64", "pip install intel-opencl-rt"),
        ("linux", "armv7l", "sudo apt install pocl-opencl-icd"),
        ("darwin", "arm64", "clinfo"),
    ],
)
def test_advice_fits_the_system(monkeypatch, system, processor, command):
    monkeypatch.setattr(discovery.sys, "platform", system)
    monkeypatch.setattr(discovery.platform, "machine", lambda: processor)
    monkeypatch.setattr(discovery.platform, "freedesktop_os_release", lambda: {"ID": "debian"})
    assert command in discovery.installation_advice()


def test_a_platform_listed_twice_is_found_once(monkeypatch):
    handles = [platform.handle for platform in discovery.survey().platforms]
    monkeypatch.setattr(discovery.cl, "get_platforms", lambda: handles * 2)
    assert len(discovery._ask_drivers.__wrapped__().platforms) == len(handles)


def test_environment_chooses_and_import_touches_no_driver():
    query = query_for(current_device(), discovery.survey().devices)
    code = """
        import sys, lucidcv
        from lucidcv.runtime import driver, selection
        assert not driver._Process.used_driver and "cv2" not in sys.modules
        print(selection.default_choice().reason, selection.current_device())
    """
    output = run_python(code, OPENCV_OPENCL_DEVICE=query).stdout
    assert query in output
    assert repr(current_device()) in output


def test_without_a_device_the_error_gives_the_cure():
    result = run_python("import lucidcv; lucidcv.UMat(2, 2, 0)", check=False, OPENCV_OPENCL_RUNTIME="disabled")
    assert result.returncode == 0  # asking for the host is no failure
    code = """
        import lucidcv, pyopencl
        pyopencl.get_platforms = list
        lucidcv.UMat(2, 2, 0)
    """
    result = run_python(code, check=False, OPENCV_OPENCL_DEVICE=None)
    assert "no OpenCL device works" in result.stderr
    assert discovery.installation_advice() in result.stderr


def test_arrays_of_two_devices_do_not_mix_but_can_move():
    other = Device(current_device().handle, "a second context")
    pixels = np.arange(12, dtype=np.uint8).reshape(3, 4)
    here, there = cv.UMat(pixels), cv.UMat(pixels).to_device(other)
    with pytest.raises(cv.error, match=r"two devices.*to_device"):
        here[...] = there
    assert there.copy()._device is other
    here[::-1] = there.to_device(current_device())
    assert np.array_equal(here.get(), pixels[::-1])
