import ctypes
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv
from lucidcv import ocl
from lucidcv.runtime import cuda, current_device, dlpack

increment = ocl.elementwise("a", "a + 1")
SLOW_CYCLES = 50_000_000


@pytest.fixture
def image(rng):
    return rng.integers(0, 200, (300, 401, 3), np.uint8)


@pytest.fixture
def torch():
    if cuda.card_of(current_device()) is None:
        pytest.skip("the device shares no memory with CUDA")
    return pytest.importorskip("torch")


@pytest.mark.parametrize("dtype", ["?", "u1", "i2", "f2", "f4", "i8"])
def test_a_capsule_is_read_as_numpy_wrote_it(image, dtype):
    view = image.astype(dtype)[2:, ::3]
    assert dlpack.contents(view.__dlpack__()) == (view.ctypes.data, view.shape, view.strides, view.dtype)


def test_a_capsule_of_another_type_is_left_alone():
    assert dlpack.contents(np.zeros(3, np.complex64).__dlpack__()) is None


def test_a_capsule_names_its_device_and_keeps_its_owner(image):
    array, owner = dlpack.Contents(image.ctypes.data, image.shape, None, image.dtype), np.empty(1)
    capsule, alive = dlpack.capsule_of(array, (dlpack.CUDA, 3), owner), weakref.ref(owner)
    del owner
    tensor = dlpack._tensor_in(capsule)
    assert (tensor.device_type, tensor.device_id, tensor.data) == (dlpack.CUDA, 3, image.ctypes.data)
    assert alive() is not None
    del capsule
    assert alive() is None


@pytest.mark.skipif(np.lib.NumpyVersion(np.__version__) < "2.1.0", reason="older NumPy makes no versioned capsules")
@pytest.mark.parametrize("exporter", [cv.UMat, lambda array: ocl.to_cuda(cv.UMat(array))], ids=["host", "card"])
def test_a_capsule_says_that_it_is_a_copy(image, exporter):
    def flags(capsule):
        return ctypes.c_uint64.from_address(ctypes.addressof(dlpack._tensor_in(capsule)) - 8).value

    options = {"max_version": (1, 0), "copy": True}
    assert flags(exporter(image).__dlpack__(**options)) == flags(image.__dlpack__(**options)) != 0


def test_other_devices_go_through_the_host(image, monkeypatch):
    monkeypatch.setattr(cuda, "card_of", lambda _: None)
    assert_same(np.from_dlpack(ocl.to_cuda(cv.UMat(image))), image)
    with pytest.raises(cv.error, match=r"^ocl\.to_cuda: umat must be a UMat"):
        ocl.to_cuda(image)


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", "i2", "i4", "i8", "f2", "f4", "f8"])
def test_tensors_cross_on_the_card(torch, image, dtype):
    array = (image % 100).astype(dtype)
    umat = cv.UMat(array).copy()
    with cv.profile() as profile:
        tensor = torch.from_dlpack(ocl.to_cuda(umat[::-1, 3:]))
        back = cv.UMat(tensor.permute(2, 0, 1)[1:, 5::2])
    assert tensor.is_cuda and back.isContinuous() and (profile.uploaded, profile.downloaded) == (0, 0)
    assert_same(tensor.cpu().numpy(), array[::-1, 3:])
    assert_same(back, array[::-1, 3:].transpose(2, 0, 1)[1:, 5::2])


def test_odd_tensors(torch, image):
    whole = torch.from_numpy(image).cuda()
    for tensor in (whole[1, 2, 0], whole[:0], whole[:, 0, 0], whole[:1].expand(4, -1, -1)):
        assert np.array_equal(cv.UMat(tensor).get(), tensor.cpu().numpy())
    for tensor in (whole.bfloat16(), whole.float().requires_grad_()):
        with pytest.raises(cv.error, match="did not export itself"):
            cv.UMat(tensor)
    assert torch.from_dlpack(ocl.to_cuda(cv.UMat(image[:0]))).shape == image[:0].shape


def test_a_plain_export_stays_on_the_host_and_each_side_has_its_own_copy(torch, image):
    umat = cv.UMat(image)
    assert not torch.from_dlpack(umat).is_cuda
    tensor = torch.from_dlpack(ocl.to_cuda(umat))
    back = cv.UMat(tensor)
    tensor += 2
    increment(umat, dst=umat)
    assert_same(back, image)
    assert_same(umat, image + 1)
    assert_same(tensor.cpu().numpy(), image + 2)


def test_tensors_outlive_their_umats_and_dead_ones_are_reused(torch, image):
    tensors = [torch.from_dlpack(ocl.to_cuda(cv.UMat(image + number))) for number in range(5)]
    gc.collect()
    for number, tensor in enumerate(tensors):
        assert_same(tensor.cpu().numpy(), image + number)
    address = tensors.pop(0).data_ptr()
    assert torch.from_dlpack(ocl.to_cuda(cv.UMat(image))).data_ptr() == address


def test_slow_work_on_a_side_stream_is_waited_for(torch, image):
    umat, other = cv.UMat(image), cv.UMat(np.zeros_like(image))
    with torch.cuda.stream(torch.cuda.Stream()):
        for _ in range(3):  # the first turn loads kernels, which waits anyway
            tensor = torch.from_dlpack(ocl.to_cuda(umat))
            torch.cuda._sleep(SLOW_CYCLES)
            late = tensor + 1
            del tensor
            torch.from_dlpack(ocl.to_cuda(other))  # takes the memory that `late` has yet to read
            torch.cuda._sleep(SLOW_CYCLES)
            assert_same(cv.UMat(late + 1), image + 2)


def test_threads_alternate_between_the_two_sides(torch):
    def count(start):
        umat = cv.UMat(np.full((1000, 1000), start, np.int32))
        for _ in range(50):
            umat = cv.UMat(torch.from_dlpack(ocl.to_cuda(increment(umat))) + 1)
        return (umat.get() == start + 100).all()

    with ThreadPoolExecutor(3) as threads:
        assert all(threads.map(count, (0, 1000, 2000)))


def test_a_tensor_given_straight_to_a_function_stays_on_the_card(image, torch):
    tensor, umat = torch.from_numpy(image).cuda(), cv.UMat(image)
    with cv.profile() as profile:
        difference = cv.absdiff(umat, tensor)
    assert not profile.uploaded and not difference.any()
