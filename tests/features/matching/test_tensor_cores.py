"""The kernels for NVIDIA GPUs. On such a GPU all the other tests use them too."""

from pathlib import Path

import numpy as np
import pytest
from features.matching.brute_force import HAMMING, L2, assert_nearest, descriptors, distances

import lucidcv as cv
from lucidcv.features.matching import ranking, screens
from lucidcv.features.matching.metric import metric_of
from lucidcv.runtime import Source, current_device

F32, U8 = np.float32, np.uint8


def with_warp_functions(source, replacement):
    text = source.text.replace((source.path.parent / "warp.cl").read_text(), replacement)
    assert text != source.text
    return Source(str(source.path), source.path.name, text)


@pytest.fixture
def emulated_warps(monkeypatch):
    device = current_device()
    if device.kind != "cpu" or not {"cl_khr_subgroup_ballot", "cl_intel_required_subgroup_size"} <= device.extensions:
        pytest.skip("needs the sub-groups of Intel's CPU runtime")
    emulation = (Path(__file__).parent / "warp_on_subgroups.cl").read_text()
    monkeypatch.setenv("OPENCV_OPENCL_BUILD_EXTRA_OPTIONS", "-cl-std=CL3.0")
    monkeypatch.setitem(screens._SOURCES, "tensor", with_warp_functions(screens._SOURCES["tensor"], emulation))
    monkeypatch.setattr(ranking, "_NEAREST_WARP", with_warp_functions(ranking._NEAREST_WARP, emulation))
    monkeypatch.setattr(screens, "choose_screen", lambda *_: screens.Screen.TENSOR)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("norm", "dtype", "width", "masked"),
    [(L2, F32, 64, False), (L2, F32, 70, True), (HAMMING, U8, 32, True)],
)
def test_on_emulated_warps(rng, emulated_warps, norm, dtype, width, masked):
    queries, train = descriptors(rng, 37, width, dtype), descriptors(rng, 1100, width, dtype)
    train[500:560] = train[7] = queries[3]
    if dtype == F32:
        queries[::2] += 3000
        train[1::2] += 3000
    mask = rng.integers(0, 2, (37, 1100), U8) if masked else None
    for k in (1, 2, 9):
        assert_nearest(cv.BFMatcher(norm).knnMatch(queries, train, k, mask), distances(queries, train, norm, mask), k)


def test_they_are_used_from_ampere_on(rng):
    device = current_device()
    if device.vendor != "nvidia" or device.kind != "gpu" or device.handle.compute_capability_major_nv < 8:
        pytest.skip("needs an NVIDIA GPU with tensor cores")
    for norm, dtype in [(L2, F32), (L2, U8), (HAMMING, U8)]:
        with cv.profile() as profile:
            cv.BFMatcher(norm).knnMatch(*[descriptors(rng, 100, 32, dtype)] * 2, 3)
        assert [launch.name for launch in profile.launches] == ["pack", "screen_tensor", "find_nearest_in_warps"]


def test_the_portable_screen_takes_over_where_they_do_not_build(monkeypatch, request):
    device = current_device()
    assert device.tuning  # which is kept, and must be for the device's true shape
    for name, value in [("nvidia_generation", 9), ("cpu_shaped", False)]:
        monkeypatch.setattr(device, name, value)
    broken = with_warp_functions(screens._SOURCES["tensor"], "#error no such instruction\n")
    monkeypatch.setitem(screens._SOURCES, "tensor", broken)
    screens._packed_screen.cache_clear()
    request.addfinalizer(screens._packed_screen.cache_clear)
    assert screens.packed_screen(device, metric_of(L2, "norm"), 16).value.kernel == "gpu"
