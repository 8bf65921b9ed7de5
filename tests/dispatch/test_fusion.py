import weakref
from collections import deque, namedtuple
from concurrent.futures import ThreadPoolExecutor
from dataclasses import make_dataclass
from functools import reduce
from types import ModuleType, SimpleNamespace

import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv
from lucidcv.runtime import current_device, launcher


@pytest.fixture
def frames(rng):
    return tuple(rng.integers(0, 256, (2, 45, 67, 3), np.uint8))


def chain(cv, a, b, level=25):
    mixed = cv.addWeighted(cv.absdiff(a, b), 0.7, b, 0.4, -20)
    return cv.bitwise_and(cv.threshold(cv.convertScaleAbs(mixed, alpha=1.3, beta=-90), level, 255, 0)[1], a)


def kernels_of(function, *args):
    with cv.profile() as profile:
        result = function(*args)
    return result, len(profile.launches)


def test_a_chain_is_one_kernel_with_every_rounding_kept(frames):
    fused = cv.fuse(lambda a, b: chain(cv, a, b))
    result, kernels = kernels_of(fused, *map(cv.UMat, frames))
    assert_same(result, chain(cv, *frames))
    assert (kernels, type(result)) == (1, cv.UMat)
    assert_same(fused(*frames), chain(cv, *frames))
    assert isinstance(fused(*frames), np.ndarray)


def test_several_outputs_and_operators_share_the_kernel(frames):
    def body(a, b):
        blue, green, _ = cv.split(cv.max(a, b))
        return {"half": a / np.float32(2), "planes": (blue, green > 100), "gray": cv.cvtColor(b, cv.COLOR_BGR2GRAY)}

    a, b = map(cv.UMat, frames)
    for _ in range(2):
        result, kernels = kernels_of(cv.fuse(body), a, b)
        assert_same(result, cv.umat.calls.to_host(body(a, b)))
        assert kernels == 1


def test_the_body_always_runs_and_new_sizes_or_numbers_build_nothing(frames, rng):
    levels = []

    @cv.fuse
    def fused(a, b, level):
        levels.append(level)
        return chain(cv, a, b, level)

    for pair in (frames, frames[::-1]) * 2:
        assert_same(fused(*map(cv.UMat, pair), 25), chain(cv2, *pair))
    assert levels == [25] * 4
    for shape, level in (((8, 9, 3), 3), ((130, 257, 3), 200)):
        a, b = rng.integers(0, 256, (2, *shape), np.uint8)
        built = len(cv.runtime.programs._programs)
        result = fused(cv.UMat(a), cv.UMat(b), level=level)
        assert len(cv.runtime.programs._programs) == built
        assert_same(result, chain(cv, a, b, level))


def test_other_calls_run_in_order(frames):
    def body(cv, a, b):
        blurred = cv.GaussianBlur(cv.absdiff(cv.bitwise_not(a), b), (5, 5), 0)
        return cv.add(cv.subtract(blurred, a), cv.mean(blurred))

    fused = cv.fuse(lambda a, b: body(cv, a, b))
    for pair in (frames, frames[::-1], (frames[0] // 2, frames[1])):
        assert_same(fused(*map(cv.UMat, pair)), body(cv2, *pair))


@pytest.mark.parametrize("present", [cv.UMat, np.copy])
def test_writes_keep_their_order(frames, present):
    def body(cv, a, b):
        before = cv.bitwise_not(a)
        cv.add(a, b, dst=a)
        total = cv.add(before, b)
        cv.subtract(total, a, dst=total)
        b[2:5] = 7
        total[:, :3] = 1
        return before, total

    fused = cv.fuse(lambda a, b: body(cv, a, b))
    for _ in range(4):
        ours, theirs = tuple(map(present, frames)), tuple(map(np.copy, frames))
        assert_same((fused(*ours), ours), (body(cv2, *theirs), theirs))


def test_outer_variables_are_followed(frames):
    background, level, options = cv.UMat(frames[1]), 25, SimpleNamespace(invert=False)

    def helper(frame):
        return chain(cv, frame, background, level)

    fused = cv.fuse(lambda frame: cv.bitwise_not(helper(frame)) if options.invert else helper(frame))
    frame = cv.UMat(frames[0])
    assert_same(fused(background), chain(cv, frames[1], frames[1]))
    assert_same(fused(frame), chain(cv, *frames))
    background, level = cv.UMat(frames[1] // 2), 90
    assert_same(fused(frame), chain(cv, frames[0], frames[1] // 2, 90))
    options.invert = True
    assert_same(fused(frame), ~chain(cv, frames[0], frames[1] // 2, 90))


def test_a_function_may_remember_its_last_frame(frames):
    previous = cv.UMat(frames[0])

    @cv.fuse
    def moved(frame):
        nonlocal previous
        difference, previous = cv.absdiff(frame, previous), frame
        return difference

    sequence = [frames[0], frames[1], frames[0] // 2, frames[1] // 3]
    assert_same([moved(cv.UMat(frame)) for frame in sequence[1:]], list(map(cv2.absdiff, sequence, sequence[1:])))


@pytest.mark.parametrize(
    "look",
    [lambda u: 1 if u[0, 0, 0] > 5 else 0, lambda u: u.sum(), lambda u: float(u[0, 0, 0]), np.asarray, cv.sumElems],
)
def test_looking_at_pixels_computes_what_is_pending(frames, look):
    for frame in frames * 2:
        assert_same(cv.fuse(lambda a: look(cv.add(a, 1)))(cv.UMat(frame)), look(cv2.add(frame, 1)))


ONES = np.ones((4, 6), np.uint8)


@pytest.mark.parametrize("config", [ModuleType("config"), type("Config", (), {})], ids=["module", "class"])
def test_a_setting_that_changes_is_followed(config):
    fused = cv.fuse(lambda x: cv.add(cv.add(x, 0), config.level))
    for config.level in (10, 10, 10, 109):
        assert_same(fused(cv.UMat(ONES)), ONES + config.level)


class Brightener:
    level = 1

    def step(self, frame):
        return cv.add(frame, self.level)

    fused_step = cv.fuse(step)


def test_methods_follow_their_object():
    brightener = Brightener()
    for step in (cv.fuse(brightener.step), brightener.fused_step):
        for brightener.level in (3, 3, 3, 70):
            assert_same(step(cv.UMat(ONES)), ONES + brightener.level)


def test_a_first_call_may_differ_from_the_rest():
    state = SimpleNamespace(has_started=False)

    @cv.fuse
    def total(frame):
        state.total, state.has_started = cv.add(state.total, frame) if state.has_started else frame, True
        return state.total

    assert [int(total(cv.UMat(ONES))[0, 0]) for _ in range(4)] == [1, 2, 3, 4]


def test_frames_kept_in_containers_are_used_and_let_go():
    state, recent = {"previous": cv.UMat(ONES * 0)}, deque([cv.UMat(ONES * 0)], maxlen=2)

    @cv.fuse
    def changes(frame):
        result = cv.add(cv.absdiff(frame, state["previous"]), cv.absdiff(frame, recent[0]))
        state["previous"] = frame
        recent.append(frame)
        return result

    blocks, results = [], []
    for level in (1, 3, 7, 15, 31):
        frame = cv.UMat(ONES * level)
        blocks.append(weakref.ref(frame._block))
        results.append(changes(frame))
    assert [int(result[0, 0]) for result in results] == [2, 5, 10, 20, 40]
    assert [block() is not None for block in blocks] == [False, False, False, True, True]


@pytest.mark.parametrize("present", [cv.UMat, np.copy])
def test_a_table_that_changes_in_place_is_followed(present):
    table, image = present(np.zeros(65536, np.uint16)), cv.UMat(ONES.astype(np.uint16))

    @cv.fuse
    def looked_up(level):
        table[1] = level
        result = cv.LUT(image, table)
        table[1] = 0
        return result

    assert [int(looked_up(level)[0, 0]) for level in (5, 5, 5, 900)] == [5, 5, 5, 900]


@pytest.mark.parametrize("present", [cv.UMat, np.copy])
def test_one_array_given_twice_is_one_array(present):
    @cv.fuse
    def doubled(one, other):
        cv.add(one, one, dst=one)
        return cv.add(other, 1)

    array = present(ONES)
    assert_same((doubled(array, array), array), (ONES * 3, ONES * 2))


def test_a_value_kept_before_an_exception_is_computed():
    kept, image = [], cv.UMat(ONES)

    @cv.fuse
    def failing():
        kept.append(cv.add(image, 1))
        raise KeyError

    with pytest.raises(KeyError):
        failing()
    image[...] = 50
    assert_same(kept, [ONES + 1])


@pytest.mark.parametrize("present", [cv.UMat, np.copy])
def test_results_in_records_are_of_the_kind_that_they_would_be(present):
    for record in (namedtuple("Pair", "sum half"), make_dataclass("Pair", ["sum", "half"])):
        result = cv.fuse(lambda x, record=record: record(cv.add(x, x), x // 2))(given := present(ONES))
        assert (type(result), type(result.sum), result.half.dtype) == (record, type(given), (given // 2).dtype)


def test_an_array_that_is_replaced_or_shared_is_read_in_time():
    @cv.fuse
    def body(image):
        host = ONES.copy()
        from_shared = cv.add(cv.ocl.as_umat(host), 1)
        host[...] = 9
        before = cv.add(image, 2)
        cv.resize(cv.UMat(ONES * 7), (2, 2), image)
        return from_shared, before

    assert_same(body(cv.UMat(ONES)), (ONES + 1, ONES + 2))


def test_a_write_by_another_thread_waits_for_pending_readers():
    @cv.fuse
    def body(image, pool):
        result = cv.add(image, 1)
        pool.submit(image.setTo, 99).result()
        return result, pool.submit(cv.add(result, 1).get).result()

    with ThreadPoolExecutor(1) as pool:
        assert_same(body(cv.UMat(ONES), pool), (ONES + 1, ONES + 2))


def test_a_stretch_too_long_for_a_kernels_parameters_is_cut(monkeypatch):
    monkeypatch.setattr(current_device(), "max_parameter_bytes", 1024)

    @cv.fuse
    def total(images):
        result = images[0]
        for image in images[1:]:
            result = cv.add(result, image)
        return result

    result, kernels = kernels_of(total, [cv.UMat(ONES) for _ in range(100)])
    assert_same(result, ONES * 100)
    assert 5 <= kernels <= 20


def test_arrays_of_many_axes_count_for_more_of_a_kernels_parameters(monkeypatch):
    monkeypatch.setattr(current_device(), "max_parameter_bytes", 1024)
    monkeypatch.setattr(launcher, "NARROW_LIMIT", 1)
    ones = np.ones((5,) + (2,) * 7, np.uint8)
    sums = cv.fuse(lambda arrays: [a + b for a, b in zip(arrays[::2], arrays[1::2], strict=True)])
    assert_same(sums([cv.UMat(ones).transpose(*range(8)[::-1]) for _ in range(16)]), [ones.T * 2] * 8)


def test_a_single_call_with_too_many_arrays_for_a_kernel_runs_in_cv2(monkeypatch, fallback_allowed):
    monkeypatch.setattr(current_device(), "max_parameter_bytes", 1024)
    arrays = [cv.UMat(np.full((4, 4), number, np.uint8)) for number in range(60)]
    with pytest.warns(cv.FallbackWarning, match="1024 bytes of arguments"):
        cv.mixChannels(arrays[:30], arrays[30:], [index // 2 for index in range(60)])
    assert_same(arrays[30:], [array.get() for array in arrays[:30]])


def test_a_body_that_long_had_nothing_to_join_is_fused_once_it_has():
    fused, image = cv.fuse(lambda x, steps: reduce(cv.add, [x] * (steps + 1))), cv.UMat(ONES)
    for _ in range(70):
        assert_same(fused(image, 1), ONES * 2)
    for _ in range(64):
        assert_same(fused(image, 5), ONES * 6)
    assert kernels_of(fused, image, 5)[1] == 1


def test_fused_functions_nest_and_take_views_and_batches(frames):
    inner = cv.fuse(lambda a, b: chain(cv, a, b))
    outer = cv.fuse(lambda a, b: cv.bitwise_not(inner(a, b)))
    batch = np.stack(frames)[:, 1:, 2:]
    result, kernels = kernels_of(outer, cv.UMat(np.stack(frames))[:, 1:, 2:], cv.UMat(batch[::-1]))
    assert_same(result, np.stack([~chain(cv, *batch), ~chain(cv, *batch[::-1])]))
    assert kernels == 1


def test_without_a_device_it_runs_unfused_on_the_host(frames, fallback_allowed):
    fused = cv.fuse(lambda a, b: chain(cv, a, b))
    cv.ocl.setUseOpenCL(False)
    try:
        result, kernels = kernels_of(fused, *map(cv.UMat, frames))
    finally:
        cv.ocl.setUseOpenCL(True)
    assert_same(result, chain(cv2, *frames))
    assert kernels == 0
