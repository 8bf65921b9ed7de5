import cv2
import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
import pytest
from helpers import assert_same, run_python

import lucidcv as cv
from lucidcv import ocl

increment = ocl.elementwise("a", "a + 1")


@pytest.fixture
def image(rng):
    return rng.integers(0, 200, (20, 32, 3), np.uint8)


@pytest.fixture
def queue():
    return ocl.Queue.getDefault().to_pyopencl()


def test_context_and_queue_are_handles_to_the_devices_own(queue):
    context = ocl.Context.getDefault()
    assert context == ocl.Context.fromDevice(ocl.Device.getDefault()) != ocl.Queue()
    assert (context.ndevices(), context.device(0)) == (1, ocl.Device.getDefault())
    assert (context.ptr(), ocl.Queue().ptr()) == (cv.UMat.context(), cv.UMat.queue())
    assert queue.context == context.to_pyopencl()


def test_pyopencl_arrays_share_memory_both_ways(queue, image):
    theirs = cl_array.to_device(queue, image)
    with cv.profile() as profile:
        view = cv.UMat(theirs[3:, 4:])
        increment(view, dst=view)
        result = increment(theirs)
        exported = ocl.to_pyopencl(result[5:])
    assert (profile.uploaded, profile.downloaded) == (0, 0)
    image[3:, 4:] += 1
    assert_same(theirs.get(), image)
    assert_same(exported.get(), image[5:] + 1)
    exported.set(image[5:])
    assert_same(result[5:], image[5:])


def test_an_exported_buffer_never_goes_back_to_the_pool(image):
    exported = ocl.to_pyopencl(cv.UMat(image))
    cv.UMat(np.zeros_like(image))
    assert_same(exported.get(), image)


def test_overlap_is_noticed_through_pyopencl(image):
    umat = cv.UMat(image)
    increment(cv.UMat(ocl.to_pyopencl(umat[:-1])), dst=umat[1:])
    assert_same(umat[1:], image[:-1] + 1)


def test_work_on_another_queue_is_waited_for(queue, image):
    other = cl.CommandQueue(queue.context)
    theirs = cl_array.zeros(other, image.shape, image.dtype)
    pending = cl.enqueue_copy(other, theirs.data, image, is_blocking=False)
    assert_same(increment(theirs), image + 1)
    assert pending.command_execution_status == cl.command_execution_status.COMPLETE


def test_an_array_of_another_context_raises(queue, image):
    context = cl.Context([queue.device])
    stranger = cl.CommandQueue(context)
    theirs = cl_array.to_device(stranger, image)
    for use in (cv.UMat, increment, ocl.KernelArg.ReadOnly):
        with pytest.raises(cv.error, match="another context"):
            use(theirs)
    with pytest.raises(cv.error, match="already has a context"):
        ocl.attachContext(stranger)
    with pytest.raises(cv.error, match=r"must be a pyopencl\.CommandQueue"):
        ocl.attachContext(context)


def test_attach_context_adopts_the_users_queue():
    run_python(f"""
        import lucidcv as cv, numpy as np, pyopencl as cl, pyopencl.array
        devices = [device for platform in cl.get_platforms() for device in platform.get_devices()]
        device = next(d for d in devices if d.driver_version == {ocl.Device.getDefault().driverVersion()!r})
        context = cl.Context([device])
        queue = cl.CommandQueue(context)
        cv.ocl.attachContext(queue)
        assert cv.ocl.Queue.getDefault().to_pyopencl() == queue
        theirs = pyopencl.array.to_device(queue, np.full((20, 32, 3), 7, np.uint8))
        result = cv.ocl.to_pyopencl(cv.ocl.elementwise("a", "a + 1")(theirs))
        assert result.queue == queue and (result.get() == 8).all()
        """)


def test_a_cv2_umat_is_an_input(image):
    result = increment(cv2.UMat(image))
    assert isinstance(result, cv.UMat)
    assert_same(result, image + 1)


class Tensor:
    """Speaks DLPack and nothing else. Off the host, it exports only when asked for a copy there."""

    def __init__(self, array, device=(1, 0)):
        self.array, self.device = array, device

    def __dlpack_device__(self):
        return self.device

    def __dlpack__(self, **options):
        if self.device != (1, 0) and options.get("dl_device") != (1, 0):
            raise BufferError("not on the host")
        return self.array.__dlpack__(**options)

    def cpu(self):
        return Tensor(self.array)


@pytest.mark.parametrize("device", [(1, 0), (2, 0)])
def test_dlpack_in(image, device):
    assert_same(cv.UMat(Tensor(image[:, ::2], device)), image[:, ::2])
    assert_same(increment(Tensor(image, device)), image + 1)


def test_dlpack_out(image):
    umat = cv.UMat(image)
    assert_same(np.from_dlpack(umat[2:, ::-1]), image[2:, ::-1])
    for options in ({"copy": False}, {"dl_device": (2, 99)}, {"dl_device": (4, 0)}):
        with pytest.raises(BufferError):
            umat.__dlpack__(**options)


def test_pytorch_comes_and_goes(image):
    torch = pytest.importorskip("torch")
    for place in ["cpu", *["cuda"] * torch.cuda.is_available()]:
        tensor = torch.from_dlpack(increment(cv.UMat(torch.from_numpy(image).to(place))))
        assert_same(tensor.numpy(), image + 1)
