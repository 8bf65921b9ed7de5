import json
from types import SimpleNamespace

import cv2
import numpy as np
import pyopencl as cl
import pytest
from helpers import run_python

import lucidcv as cv
from lucidcv import ocl
from lucidcv.ocl.devices import public_device
from lucidcv.runtime import current_device
from lucidcv.runtime.programs import build
from lucidcv.runtime.queries import parse_version

QUERIES = [name for name in dir(cv2.ocl.Device) if name[0] != "_" and name != "getDefault"]


def driver_failure(status):
    return cl.LogicError(cl._cl._ErrorRecord(msg="", code=getattr(cl.status_code, status), routine="clGetDeviceInfo"))


def fake_device(extensions=(), **answers):
    """A device that answers only these queries, as an old driver would."""
    known = {getattr(cl.device_info, name): answer for name, answer in answers.items()}

    def get_info(query):
        answer = known.get(query, driver_failure("INVALID_VALUE"))
        if isinstance(answer, Exception):
            raise answer
        return answer

    return public_device(SimpleNamespace(handle=SimpleNamespace(get_info=get_info), extensions=set(extensions)))


def test_every_name_of_cv2_is_there_with_its_value():
    assert [name for name in QUERIES if not callable(getattr(ocl.Device, name, None))] == []
    constants = {name: value for name, value in vars(cv2.ocl).items() if isinstance(value, int)}
    assert {name: getattr(ocl, name) for name in constants} == constants


def test_queries_answer_as_cv2_does_on_the_same_device():
    output = run_python(
        f"""
        import json, cv2, lucidcv
        theirs = cv2.ocl.Device.getDefault()
        def answers(device):
            given = {{name: getattr(device, name)() for name in {QUERIES} if name != "isExtensionSupported"}}
            return {{**given, "name": given["name"].strip()}}
        devices = [p.getDevice(i) for p in lucidcv.ocl.getPlatformsInfo() for i in range(p.deviceNumber())]
        same = [d for d in devices if (d.name(), d.driverVersion()) == (theirs.name().strip(), theirs.driverVersion())]
        print(json.dumps([answers(device) for device in (theirs, *same[:1])]))
        """,
        OPENCV_OPENCL_DEVICE=":ALL:0",
    )
    found = json.loads(output.stdout.splitlines()[-1])
    if len(found) < 2:
        pytest.skip("cv2 sees none of our devices")
    theirs, ours = found
    for name in ("globalMemSize", "maxMemAllocSize", "maxClockFrequency"):  # these drift between two queries
        assert ours.pop(name) == pytest.approx(theirs.pop(name), rel=0.5)
    assert ours == theirs


def test_the_default_device_is_listed_and_can_be_selected():
    default = ocl.Device.getDefault()
    platform = ocl.Platform.getDefault()
    assert platform in ocl.getPlatformsInfo() == ocl.getPlatfomsInfo()
    assert default in [platform.getDevice(index) for index in range(platform.deviceNumber())]
    assert platform.version().startswith(f"OpenCL {platform.versionMajor()}.{platform.versionMinor()}")
    assert ocl.Device.fromHandle(default.ptr()) == default
    assert len(default.maxWorkItemSizes()) == default.maxWorkItemDims()
    with ocl.device(default):
        assert cv.UMat(np.zeros(3))._device is default._device
    with pytest.raises(cv.error, match="deviceNumber"):
        platform.getDevice(platform.deviceNumber())


def test_an_empty_device_answers_as_in_cv2():
    for name in set(QUERIES) - {"isExtensionSupported"}:
        assert getattr(ocl.Device(), name)() == getattr(cv2.ocl.Device(), name)(), name


@pytest.mark.parametrize(
    ("text", "version"),
    [
        ("OpenCL 1.2 CUDA", (1, 2)),
        ("OpenCL 3.0", (3, 0)),
        ("OpenCL 10.11 x", (10, 11)),
        *((malformed, (0, 0)) for malformed in ("", "OpenCL", "OpenCL 2", "OpenCL C 1.2", "OpenGL 4.6", "OpenCL 1.x")),
    ],
)
def test_versions(text, version):
    assert parse_version(text) == version
    device = fake_device(VERSION=text)
    assert (device.deviceVersionMajor(), device.deviceVersionMinor()) == version


def test_opencl_version_is_not_the_extensions():
    assert fake_device(VERSION="OpenCL 1.1 old", EXTENSIONS="cl_khr_icd").OpenCLVersion() == "OpenCL 1.1 old"


def test_long_info_strings_come_back_whole():
    extensions = " ".join(f"cl_vendor_extension_{number}" for number in range(1000))
    assert fake_device(EXTENSIONS=extensions).extensions() == extensions
    assert ocl.Device.getDefault().extensions() == current_device().handle.extensions != ""


def test_the_wavefront_query_asks_the_device_itself():
    amd = fake_device(["cl_amd_device_attribute_query"], WAVEFRONT_WIDTH_AMD=64)
    nvidia = fake_device(["cl_nv_device_attribute_query"], WARP_SIZE_NV=32)
    assert (amd.wavefrontSize(), nvidia.warpSize()) == (64, 32)


def test_without_an_extension_the_wavefront_is_a_kernels_preferred_multiple(monkeypatch):
    device = current_device()
    monkeypatch.setattr(device, "extensions", frozenset())
    source = "__kernel void other(__global int *out) { out[get_global_id(0)] = 1; }"
    kernel = cl.Kernel(build(device, source, "").handle, "other")
    multiple = kernel.get_work_group_info(cl.kernel_work_group_info.PREFERRED_WORK_GROUP_SIZE_MULTIPLE, device.handle)
    assert ocl.Device.getDefault().wavefrontSize() == multiple


def test_a_failed_query_raises_unless_the_driver_is_merely_too_old():
    assert fake_device().linkerAvailable() is False
    with pytest.raises(cv.error, match=r"LINKER_AVAILABLE.*CL_OUT_OF_RESOURCES"):
        fake_device(LINKER_AVAILABLE=driver_failure("OUT_OF_RESOURCES")).linkerAvailable()
    with pytest.raises(cv.error, match="CL_INVALID_VALUE"):
        fake_device().localMemSize()
