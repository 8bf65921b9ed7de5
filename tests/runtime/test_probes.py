"""What OpenCL does not promise is used only where it was seen to work."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from helpers import assert_same, run_on_small_gpu

import lucidcv as cv
from lucidcv.errors import BuildError
from lucidcv.runtime import Device, current_device, probes


@pytest.fixture
def builds(monkeypatch, tmp_path):
    """The options of each probe that is built, with an empty cache."""
    assert current_device().tuning
    monkeypatch.setenv("OPENCV_OPENCL_CACHE_DIR", str(tmp_path))
    monkeypatch.delenv("OPENCV_OPENCL_CACHE_ENABLE", raising=False)
    monkeypatch.delenv("LUCIDCV_KERNEL_SHAPE", raising=False)
    seen, build = [], probes.built_program
    monkeypatch.setattr(probes, "built_program", lambda *args: seen.append(args[-1]) or build(*args))
    return seen


def new_cpu():
    """The current device as a new process would meet it, if it were a CPU."""
    device = Device(current_device().handle, current_device().platform_name)
    device.kind = "cpu"
    return device


def refuse(monkeypatch, is_refused):
    """Makes some probes fail to build, and the others pass."""
    build = probes.built_program

    def picky(context, _device, text, options):
        if is_refused(int(options.rpartition("LEVEL=")[2])):
            raise BuildError("CL_BUILD_PROGRAM_FAILURE")
        return build(context, current_device().handle, text, "-D LEVEL=0")

    monkeypatch.setattr(probes, "built_program", picky)


def test_a_warm_start_builds_no_probe(builds):
    first = new_cpu().cpu_shaped
    assert builds
    builds.clear()
    assert new_cpu().cpu_shaped == first
    assert not builds


def test_only_a_compiler_of_machine_code_gets_wide_vectors(builds):
    expected = {"Intel(R) OpenCL": True, "Portable Computing Language": True, "rusticl": False}
    if current_device().platform_name not in expected:
        pytest.skip("this driver's answer is not known")
    assert new_cpu().cpu_shaped == expected[current_device().platform_name]


def test_a_cpu_without_wide_vectors_takes_the_other_kernels(builds, monkeypatch, rng):
    refuse(monkeypatch, lambda level: level > 0)
    image = rng.integers(0, 256, (20, 70), np.uint8)
    with cv.ocl.device(new_cpu()), cv.profile() as profile:
        assert_same(cv.blur(cv.UMat(image), (9, 9)), cv2.blur(image, (9, 9)))
    assert {launch.name for launch in profile.launches} <= {"separable_tiles", "separable_tensor"}
    monkeypatch.setenv("LUCIDCV_KERNEL_SHAPE", "cpu")
    with pytest.raises(cv.error, match="lacks the wide vectors"):
        new_cpu().tuning  # noqa: B018


def test_a_compiler_that_builds_nothing_is_asked_again_next_time(builds, monkeypatch):
    with monkeypatch.context() as broken:
        refuse(broken, lambda level: True)
        assert not new_cpu().cpu_shaped
    refuse(monkeypatch, lambda level: False)
    assert new_cpu().cpu_shaped


@pytest.mark.parametrize(("card", "compiler", "used"), [(9, 9, 9), (9, 8, 8), (8, 7, 1), (6, 9, 6), (9, 0, 0)])
def test_ptx_goes_only_as_far_as_the_compiler_does(builds, monkeypatch, card, compiler, used):
    refuse(monkeypatch, lambda level: level > compiler)
    handle = SimpleNamespace(extensions="cl_nv_device_attribute_query", compute_capability_major_nv=card)
    assert probes.nvidia_generation(current_device().queue, handle, ("NVIDIA CUDA",)) == used


def test_nvidias_own_driver_takes_all_the_ptx_of_its_card():
    device = current_device()
    if device.platform_name != "NVIDIA CUDA" or device.cpu_shaped:
        pytest.skip("needs an NVIDIA GPU")
    assert device.nvidia_generation == device.handle.compute_capability_major_nv


def test_an_nvidia_card_under_another_driver_gets_no_ptx():
    code = """
        import cv2, numpy as np, lucidcv as cv
        image = np.random.default_rng(0).integers(0, 256, (32, 64), np.uint8)
        assert cv.runtime.current_device().vendor == "nvidia"
        assert np.array_equal(cv.add(cv.UMat(image), 3).get(), cv2.add(image, 3))
    """
    run_on_small_gpu(code, SMALLGPU_VENDOR_ID=0x10DE)


@pytest.mark.parametrize("kind", ["cpu", "gpu"])
def test_a_driver_that_caches_host_memory_never_shows_old_bytes(kind):
    code = f"""
        import lucidcv as cv
        cv.runtime.current_device().kind = {kind!r}
        ring = cv.ocl.pinned_empty((2, 64, 64))
        ring[:] = 1
        first = cv.ocl.as_umat(ring[0])
        ring[1] = 2
        assert (cv.ocl.as_umat(ring[1]).get() == 2).all() and (first.get() == 1).all()
    """
    run_on_small_gpu(code, SMALLGPU_CACHES_HOST=1)


@pytest.mark.parametrize("depth", [np.int16, np.float32])
def test_filters_round_a_product_and_its_sum_once(depth):
    # Rounded on its own, the second product loses its last bit, and the sum comes to 0.
    weights = np.float32([-4097 * 4097 + 1, 4097, 0])
    image = np.tile(np.array([1, 4097, 0], depth), (4, 40))
    result = cv.sepFilter2D(cv.UMat(image), cv.CV_32F, weights, np.float32([1])).get()
    assert (result[:, 1::3] == 1).all()
