import gc
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv
from lucidcv import ocl, parallel_copy
from lucidcv.runtime import current_device, host_memory, staging

increment = ocl.elementwise("a", "a + 1")


@pytest.fixture
def image(rng):
    return rng.integers(0, 200, (60, 70, 3), np.uint8)


@pytest.fixture
def in_threads(monkeypatch):
    monkeypatch.setattr(parallel_copy, "_SMALLEST_SHARE", 200)
    monkeypatch.setattr(parallel_copy, "_THREADS", 4)
    monkeypatch.setattr(parallel_copy.Limit, "cores", 4)


@pytest.fixture
def over_a_bus(monkeypatch, in_threads):
    """Treats the device as one with memory of its own, with small pieces for large transfers."""
    monkeypatch.setattr(current_device(), "shares_host_memory", False)
    monkeypatch.setattr(staging, "_SLOT_BYTES", 1000)
    monkeypatch.setattr(current_device().queue, "slots", deque())
    monkeypatch.setattr(staging, "_WORTH_A_SLOT", 100)


@pytest.fixture(params=["as it is", "over a bus"])
def any_device(request):
    if request.param == "over a bus":
        request.getfixturevalue("over_a_bus")


@pytest.mark.parametrize("length", [1, 250, 251, 750, 4321])
def test_staged_transfers_keep_every_byte(over_a_bus, rng, length):
    values, parent = rng.random(length, np.float32), cv.UMat(np.zeros(length + 5, np.float32))
    assert_same(cv.UMat(values), values)
    ocl.upload_async(values, parent[3:-2]).wait()
    assert_same(parent[3:-2], values)
    assert_same(parent, np.pad(values, (3, 2)))


@pytest.mark.parametrize("shape", [(1, 1, 3000), (1, 40, 50, 3), (2, 700, 3), (900, 3)])
def test_rows_of_any_length_are_staged(over_a_bus, rng, shape):
    values = rng.integers(0, 60000, shape, np.uint16)
    assert_same(cv.UMat(values), values)


def test_threads_copy_parts_of_a_block_in_order_with_its_kernels(in_threads, image):
    umat, expected = cv.add(cv.UMat(image), (1, 1, 1)), image + 1
    doubled = cv.add(umat[:, :, 0], umat[:, :, 0], dtype=cv.CV_16U)
    umat[7:50] = expected[7:50] = np.tile(image[:43, :1], (1, 70, 1))
    assert_same(cv.flip(umat, 0)[3:], expected[::-1][3:])
    assert_same(doubled, 2 * (image[..., 0] + 1).astype(np.uint16))


def test_a_copy_ends_without_its_helping_threads(over_a_bus, image, monkeypatch):
    monkeypatch.setattr(parallel_copy, "_jobs", lambda process: SimpleQueue())
    assert_same(cv.UMat(image), image)


def test_threads_never_share_a_staging_slot(over_a_bus):
    def round_trips(number):
        return all((cv.UMat(np.full(size, number)).get() == number).all() for size in (50, 900) * 10)

    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(round_trips, range(8)))


def test_pinned_arrays_move_directly(over_a_bus, image, monkeypatch):
    pinned = ocl.pinned_empty(image.shape)
    pinned[...] = image
    assert host_memory.is_pinned(pinned[2:]) and not host_memory.is_pinned(image)
    with monkeypatch.context() as patch:
        patch.delattr(staging, "_take_slot")
        umat = cv.UMat(pinned)
    assert_same(umat, image)


def test_asynchronous_transfers_keep_their_order(any_device, image):
    source, results = ocl.pinned_empty(image.shape), [ocl.pinned_empty(image.shape) for _ in range(3)]
    source[...] = image
    with cv.profile() as profile:
        umat = ocl.upload_async(source).target
        transfers = [ocl.download_async(increment(umat, dst=umat), out) for out in results]
    assert (profile.uploaded, profile.downloaded) == (image.nbytes, 3 * image.nbytes)
    for number, (transfer, out) in enumerate(zip(transfers, results, strict=True), 1):
        assert transfer.wait() is out and transfer.done()
        assert_same(out, image + number)


def test_asynchronous_transfers_of_views_and_of_nothing(image):
    parent, expected = cv.UMat(np.zeros_like(image)), np.zeros_like(image)
    expected[5:, ::2] = image[5:, ::2]
    ocl.upload_async(image[5:, ::2], parent[5:, ::2])  # neither the packed copy nor the transfer is kept
    gc.collect()
    assert_same(ocl.download_async(parent[::-1]).wait(), expected[::-1])
    assert ocl.download_async(ocl.upload_async(ocl.pinned_empty((0, 3))).wait()).wait().shape == (0, 3)


def test_bad_transfers(image):
    umat = cv.UMat(image)
    calls = [
        lambda: ocl.upload_async(image, umat[1:]),
        lambda: ocl.upload_async(image, image),
        lambda: ocl.download_async(image),
        lambda: ocl.download_async(umat, image.astype(np.int8)),
        lambda: ocl.download_async(umat, image[::-1]),
        lambda: ocl.pinned_empty((-1, 2)),
        lambda: ocl.pinned_empty(2**60),
        lambda: ocl.pinned_empty(3, object),
        lambda: ocl.as_numpy(image),
        lambda: ocl.as_umat(None),
    ]
    for call in calls:
        with pytest.raises(cv.error, match=r"^ocl\.\w+: "):
            call()


def test_no_copy_where_the_device_shares_host_memory(any_device, image):
    array = ocl.pinned_empty(image.shape)
    array[...] = image
    with cv.profile() as profile:
        result = ocl.as_numpy(increment(ocl.as_umat(array)))
    assert_same(result, image + 1)
    assert not result.flags.writeable
    copied = 0 if current_device().shares_host_memory else image.nbytes
    assert (profile.uploaded, profile.downloaded) == (copied, copied)


def test_a_cpu_works_in_any_array_and_notices_overlap(image):
    if current_device().kind != "cpu":
        pytest.skip("only a CPU takes unaligned host memory")
    array = image.copy()
    assert np.shares_memory(ocl.as_numpy(ocl.as_umat(array)), array)
    increment(ocl.as_umat(array[:-1]), dst=ocl.as_umat(array[1:]))
    ocl.finish()
    assert_same(array[1:], image[:-1] + 1)


def test_shared_memory_outlives_its_first_owner(image):
    large = np.tile(image, (20, 20, 1))
    view = ocl.as_numpy(increment(ocl.as_umat(large.copy()[::-1]))[2:, ::2])
    others = [cv.UMat(np.zeros_like(large)) for _ in range(2)]  # these would take a freed buffer
    assert_same(view, large[::-1][2:, ::2] + 1)
    assert not others[0].get().any()


def test_a_read_only_array_is_never_written(image):
    image.flags.writeable, before = False, image.copy()
    umat = ocl.as_umat(image)
    assert_same(increment(umat, dst=umat), before + 1)
    assert_same(image, before)


def test_overlapped_frames_never_mix(any_device, rng):
    clip = rng.integers(0, 200, (30, 600, 700), np.uint8)
    slots = [ocl.pinned_empty(clip.shape[1:]) for _ in clip]
    for slot, frame in zip(slots, clip, strict=True):
        slot[...] = frame
    coming, going = ocl.upload_async(slots[0]), []
    for slot in [*slots[1:], slots[0]]:
        frame, coming = coming.target, ocl.upload_async(slot)
        ocl.upload_async(slots[0])  # its memory must not reach the next result while the copy runs
        result = increment(increment(frame))
        going.append(ocl.download_async(result))
        increment(result, dst=result)
    ocl.finish()
    assert all(transfer.done() for transfer in [coming, *going])
    assert_same(np.stack([transfer.target for transfer in going]), clip + 2)


def test_an_upload_into_dst_falls_between_the_work_around_it(any_device):
    umat, source = cv.UMat(np.zeros((2000, 2000), np.uint8)), ocl.pinned_empty((2000, 2000))
    source[...] = 5
    for _ in range(20):
        increment(umat, dst=umat)
    before = increment(umat)
    ocl.upload_async(source, umat)
    after = increment(umat)
    assert (before.get() == 21).all() and (after.get() == 6).all()
