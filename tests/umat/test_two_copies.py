"""Pixels cross only when the other side lacks them, and nobody sees stale ones."""

import threading
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv
from lucidcv.dispatch.signatures import signature_of
from lucidcv.runtime import current_device, host_copy
from lucidcv.umat.lending import for_writing, take_back
from lucidcv.umat.transfers import host_resident
from lucidcv.umat.writes import before_writing


@pytest.fixture
def behind_a_bus(monkeypatch):
    monkeypatch.setattr(current_device(), "shares_host_memory", False)


@pytest.fixture(params=["as it is", "behind a bus"])
def either_memory(request):
    if request.param == "behind a bus":
        request.getfixturevalue("behind_a_bus")


def draw(cv, view, level):
    cv.circle(view, (9, 9), 14, (level, 3, 200), -1)


def draw_mirrored(cv, view, level):
    if cv is cv2:
        view[:, ::-1] = cv.line(view[:, ::-1].copy(), (0, 0), (20, 9), (level, 9, 9), 3)
    else:
        cv.line(view[:, ::-1], (0, 0), (20, 9), (level, 9, 9), 3)


def assign(cv, view, level):
    view[2:9] = (level, 1, 2)


def add_in_place(cv, view, level):
    view += np.uint8(level)


def swap_elements(cv, view, level):
    view[0, 0, 0], view[-1, 1, 2] = view[-1, 1, 2], view[0, 0, 0]


def read_draw_read(cv, view, level):
    before = cv.add(cv.bitwise_not(view), (level, 1, 1))
    draw(cv, view, level)
    return cv.absdiff(before, view)


STEPS = [
    draw,
    draw_mirrored,
    assign,
    add_in_place,
    swap_elements,
    lambda cv, view, level: (cv.fuse(read_draw_read) if cv is not cv2 else read_draw_read)(cv, view, level),
    lambda cv, view, level: cv.bitwise_not(view, view),
    lambda cv, view, level: cv.flip(view, 0, view),
    lambda cv, view, level: cv.blur(view, (1, 1)),
    lambda cv, view, level: np.copyto(view[1], level),
    lambda cv, view, level: view[3].sort(0),
    lambda cv, view, level: cv.sumElems(view),
    lambda cv, view, level: view.sum(),
    lambda cv, view, level: view.cumsum(),
    lambda cv, view, level: view[4, 5, 1],
    lambda cv, view, level: cv.stackBlur(view, (1, 1)),
]


@pytest.mark.parametrize("seed", range(6))
def test_a_random_mix_on_overlapping_views(seed, either_memory):
    rng = np.random.default_rng(seed)
    side = 400 if seed % 2 else 48  # a small view of the larger one goes to the host alone
    gray = rng.integers(0, 256, (side, side), np.uint8)
    array = cv2.applyColorMap(gray, 2)
    umat = cv.stackBlur(cv.UMat(array), (1, 1)) if seed % 3 else cv.UMat(array)
    views = [np.s_[:, :], np.s_[:30, :30], np.s_[10:40, 20:44], np.s_[20:, :24]]
    results = []
    for _ in range(200):
        step, where, level = STEPS[rng.integers(len(STEPS))], views[rng.integers(4)], int(rng.integers(3)) * 90
        actual, expected = step(cv, umat[where], level), step(cv2, array[where], level)
        if expected is not None and not np.may_share_memory(expected, array):
            results.append((actual, expected))
    for actual, expected in [*results, (umat, array)]:
        np.testing.assert_array_equal(np.asarray(actual), expected)


def test_a_run_of_drawing_calls_pays_one_trip(behind_a_bus):
    array = np.zeros((540, 960, 3), np.uint8)
    umat = cv.UMat(array)
    with cv.profile() as profile:
        for at in range(100):
            assert cv.circle(umat, (9 * at, 5 * at), 20, (at, 9, 9)) is umat
            cv2.circle(array, (9 * at, 5 * at), 20, (at, 9, 9))
            umat[at : at + 200, :200] = array[at : at + 200, :200] = (1, 2, at)
        assert_same(umat, array)
        assert profile.uploaded == 0
        inverse = cv.bitwise_not(umat)
        cv.imencode(".bmp", umat)  # reading, on either side, leaves the other's copy current
        cv.bitwise_not(umat)
    assert array.nbytes <= profile.downloaded < 1.2 * array.nbytes
    assert profile.uploaded == array.nbytes
    assert_same(inverse, ~array)


def test_a_small_crop_does_not_move_its_large_parent(behind_a_bus):
    umat = cv.UMat(np.zeros((2000, 2000), np.uint8))
    with cv.profile() as profile:
        for _ in range(50):
            cv.circle(umat[100:120, 100:120], (9, 9), 5, 255)
            cv.bitwise_not(umat, umat)
    assert profile.downloaded <= 50 * 400


def test_a_loop_over_elements_soon_stops_waiting_for_the_device(behind_a_bus, rng):
    array = rng.integers(0, 256, (1000, 1000), np.uint8)
    umat = cv.UMat(array)
    with cv.profile() as profile:
        assert [umat[at, at] for at in range(1000)] == array.diagonal().tolist()
    assert len(profile.calls) < 10


def test_what_get_gave_is_the_users_own(either_memory):
    umat = cv.UMat(np.zeros((30, 30), np.uint8))
    cv.circle(umat, (0, 0), 2, 7, -1)
    got = umat.get()
    got[20, 20] = 1
    cv.circle(umat, (0, 0), 2, 9, -1)
    assert (got[0, 0], umat[0, 0], umat[20, 20]) == (7, 9, 0)


def test_cv2s_small_results_stay_on_the_host(rng):
    mask = np.uint8(rng.random((60, 60)) < 0.2)
    umat = cv.UMat(mask)
    tables = cv.connectedComponentsWithStats(umat)[2:]

    def program(cv, mask, stats, centres):
        _, hierarchy = cv.findContours(mask, cv.RETR_TREE, cv.CHAIN_APPROX_SIMPLE)
        areas = [w * h - area for _, _, w, h, area in stats]
        large = (centres[stats[:, 4] > 3] * 2 + 0.5).astype(int).clip(0, 99).tolist()
        return areas, large, [row[3] for row in hierarchy[0]], centres.T.dot(centres).tolist()

    with cv.profile() as profile:
        assert program(cv, umat, *tables) == program(cv2, mask, *cv2.connectedComponentsWithStats(mask)[2:])
    assert not profile.launches and not profile.uploaded


def test_encoded_bytes_are_written_to_a_file(tmp_path, photograph):
    (tmp_path / "out.png").write_bytes(cv.imencode(".png", cv.UMat(photograph))[1])
    assert_same(cv2.imread(str(tmp_path / "out.png")), photograph)


def test_two_threads_fill_the_halves_of_what_cv2_returned(either_memory):
    gray, both = cv.UMat(np.zeros((200, 400), np.uint8)), threading.Barrier(2)
    ones = cv.UMat(np.ones((200, 200, 3), np.uint8))

    def on_device(half):
        both.wait()
        cv.add(ones, ones, half)

    def on_host(half):
        both.wait()
        cv.rectangle(half, (0, 0), (200, 200), (2, 2, 2), -1)

    with ThreadPoolExecutor(2) as pool:
        for turn in range(120):
            image = cv.stackBlur(cv.merge([gray] * 3), (1, 1)) if turn % 2 else cv.merge([gray] * 3)
            fills = [(on_device, on_device), (on_device, on_host), (on_host, on_host)][turn % 3]
            list(pool.map(lambda fill, half: fill(half), fills, (image[:, :200], image[:, 200:])))
            assert (image.get() == 2).all() and cv.norm(image, cv.NORM_L1) == 2 * image.size


def test_a_loan_lands_though_a_kernel_wrote_beside_it(either_memory):
    umat = cv.UMat(np.zeros((8, 8), np.uint8))
    left = for_writing(umat[:, :4])
    cv.bitwise_not(umat[:, 4:], umat[:, 4:])
    left[...] = 5
    take_back(umat[:, :4], left)
    assert umat.tolist() == [[5] * 4 + [255] * 4] * 8


@pytest.mark.parametrize("start", ["on the device", "from cv2", "exported"])
@pytest.mark.parametrize("apart", [False, True])
@pytest.mark.parametrize("shape", [(8, 8), (8, 8, 3), (8, 8, 7)])
def test_a_loan_of_everything_spares_what_another_thread_wrote(either_memory, start, apart, shape):
    expected = np.zeros(shape, np.uint8)
    umat = host_resident(expected) if start == "from cv2" else cv.UMat(expected)
    if start == "exported":
        umat.handle()
    with ThreadPoolExecutor(1) as other:
        other.submit(int).result()
        lent = for_writing(umat, apart=apart)
        lent[0] = 4
        other.submit(cv.bitwise_not, umat[4:], umat[4:]).result()
        lent[1, ..., 1] = 5
        take_back(umat, lent)
    expected[0], expected[1, ..., 1], expected[4:] = 4, 5, 255
    assert_same(umat, expected)
    assert_same(cv.add(umat, 0), expected)


def test_no_host_copy_is_kept_while_another_thread_is_about_to_write(behind_a_bus):
    umat = cv.UMat(np.zeros((8, 8), np.uint8))
    with ThreadPoolExecutor(1) as other:
        other.submit(before_writing, umat).result()
        assert np.count_nonzero(umat) == 0 and umat._block.host is None
        other.submit(cv.bitwise_not, umat, umat).result()
    assert np.count_nonzero(umat) == 64 and umat._block.host is not None


def test_host_copies_are_bounded_and_lose_nothing(monkeypatch, either_memory):
    monkeypatch.setattr(host_copy, "_MOST_BYTES", 50_000)
    umats = [cv.UMat(np.zeros((100, 100), np.uint8)) for _ in range(20)]
    for level, umat in enumerate(umats):
        cv.circle(umat, (0, 0), 3, level, -1)
    assert sum(umat._block.host is not None for umat in umats) <= 5
    assert [cv.minMaxLoc(umat)[1] for umat in umats] == list(range(20))


def test_an_array_that_cv2_keeps_outlives_its_umat(either_memory, rng):
    rows = rng.random((50, 8), np.float32)
    matcher = cv.FlannBasedMatcher()
    matcher.add([cv.UMat(rows)])
    others = [cv.UMat(np.zeros_like(rows)) for _ in range(4)]
    assert_same(matcher.getTrainDescriptors()[0], rows)
    assert not any(other.any() for other in others)


def test_a_result_shares_no_memory_with_an_array_of_the_callers(photograph):
    out = np.zeros_like(photograph)
    result = cv.stackBlur(cv.UMat(photograph), (5, 5), out)
    out[...] = 0
    assert_same(result, cv2.stackBlur(photograph, (5, 5)))


def test_memory_that_others_hold_gets_no_host_copy(either_memory):
    umat = cv.UMat(np.zeros((8, 8), np.uint8))
    cv.circle(umat, (0, 0), 1, 9, -1)
    theirs = cv.ocl.to_pyopencl(umat)
    assert theirs.get()[0, 0] == umat[0, 0] == 9
    theirs.set(np.full((8, 8), 4, np.uint8))
    assert umat[0, 0] == 4


def test_a_dst_on_the_host_may_overlap_its_source(either_memory, photograph):
    umat, expected = cv.UMat(photograph), photograph.copy()
    expected[5:] = cv2.stackBlur(photograph[:-5], (9, 9))
    cv.stackBlur(umat[:-5], (9, 9), umat[5:])
    assert_same(umat, expected)


def test_what_cv2_writes_is_read_from_its_signature():
    fill = signature_of(cv2.floodFill.__doc__)
    assert [fill.writes(place) for place in range(3)] == [True, True, False]
    assert fill.writes("mask") and not signature_of(cv2.imwrite.__doc__).writes(1)
    assert signature_of(None).writes(0)
