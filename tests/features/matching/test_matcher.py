"""BFMatcher's interface and results, beside cv2's."""

import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from features.matching.brute_force import HAMMING, L2, as_tuples, assert_nearest, descriptors, distances
from helpers import run_python

import lucidcv as cv
from lucidcv.runtime.state import Mode, overriding

U8 = np.uint8


@pytest.fixture
def sets(rng):
    """Queries, train rows, and a mask that leaves some queries one row or none."""
    mask = rng.integers(0, 2, (600, 90), U8)
    mask[::7] = 0
    mask[::14, 5] = 1
    return descriptors(rng, 600, 32, U8), descriptors(rng, 90, 32, U8), mask


def sorted_rows(rows):
    return [sorted(row, key=lambda match: (match[3], match[2], match[1])) for row in as_tuples(rows)]


def test_results_are_cv2s(sets):
    queries, train, mask = sets
    ours, theirs = cv.BFMatcher_create(HAMMING), cv2.BFMatcher_create(HAMMING)
    for call in [
        lambda m: m.match(queries, train),
        lambda m: m.match(queryDescriptors=queries, trainDescriptors=train, mask=mask),
        lambda m: m.match(queries[0], train),
        lambda m: m.knnMatch(queries, train, k=2),
        lambda m: m.knnMatch(queries, train, 3, mask),
        lambda m: m.knnMatch(queries, train, 3, mask, compactResult=True),
        lambda m: m.knnMatch(queries[:9], train, 1000),
        lambda m: m.knnMatch(cv2.UMat(queries), cv2.UMat(train), 2),
    ]:
        assert as_tuples(call(ours)) == as_tuples(call(theirs))
    expected = sorted_rows(theirs.radiusMatch(queries, train, 115, mask))
    assert as_tuples(ours.radiusMatch(queries, train, 115, mask)) == expected
    assert as_tuples(ours.radiusMatch(queries, train, 115, mask, True)) == [row for row in expected if row]


def test_collections_are_cv2s(sets):
    queries, train, mask = sets
    images, masks = (
        [train[:40], train[40:], train[:40]],
        [mask[:, :40].copy(), mask[:, 40:].copy(), mask[:, 50:].copy()],
    )
    ours, theirs = cv.BFMatcher.create(HAMMING), cv2.BFMatcher.create(HAMMING)
    assert ours.empty()
    for matcher in (ours, theirs):
        matcher.add(images[:1])
        matcher.match(queries)
        matcher.add(images[1:])
        matcher.train()
    for call in [
        lambda m: m.match(queries),
        lambda m: m.match(queries, masks=masks),
        lambda m: m.match(queries, train),
        lambda m: m.knnMatch(queries, 4),
        lambda m: m.knnMatch(queries, k=4, masks=masks),
        lambda m: m.knnMatch(queries, 4, masks, True),
        lambda m: m.clone().knnMatch(queries, 2),
    ]:
        assert as_tuples(call(ours)) == as_tuples(call(theirs))
    assert as_tuples(ours.match(queries, masks)) == as_tuples(theirs.match(queries, masks=masks))
    assert as_tuples(ours.radiusMatch(queries, 115, masks)) == sorted_rows(theirs.radiusMatch(queries, 115, masks))
    assert as_tuples(pickle.loads(pickle.dumps(ours)).match(queries)) == as_tuples(theirs.match(queries))
    assert all(kept is image for kept, image in zip(ours.getTrainDescriptors(), images, strict=True))
    assert ours.clone(emptyTrainData=True).empty()
    ours.clear()
    assert ours.empty()


def test_short_images_invent_nothing_and_added_umats_stay_live(rng):
    images = [descriptors(rng, count, 5) for count in (1, 0, 2)]
    queries, live = descriptors(rng, 10, 5), cv.UMat(images[2])
    matcher = cv.BFMatcher()
    matcher.add([images[0], None, live])
    assert_nearest(matcher.knnMatch(queries, 5), distances(queries, np.vstack(images), L2), 5, (0, 1, 1))
    live[1] = queries[4]
    assert as_tuples(matcher.match(queries)[4]) == (4, 1, 2, 0.0)


def test_a_collection_is_uploaded_once_and_again_when_it_changes(sets):
    queries, train, _ = sets
    queries, matcher = cv.UMat(queries), cv.BFMatcher(HAMMING)
    matcher.add([train, train])
    assert matcher.match(queries)[3].distance > 0
    with cv.profile() as profile:
        matcher.match(queries)
    assert profile.uploaded < train.nbytes
    train[-1] = queries[3].get()
    assert as_tuples(matcher.match(queries)[3]) == (3, len(train) - 1, 0, 0.0)


def test_results_act_as_tuples(sets):
    queries, train, mask = sets
    matches = cv.BFMatcher(HAMMING).match(queries, train, mask)
    assert not matches._pages
    whole = tuple(matches)
    assert type(whole[0]) is cv2.DMatch
    assert isinstance(whole[0], cv.DMatch)
    assert len(whole) == len(matches) > 512
    assert matches == whole
    assert matches[-1] is whole[-1]
    assert matches[np.int64(3)] is whole[3]
    assert matches[500:520:3] == whole[500:520:3]
    assert tuple(reversed(matches)) == whole[::-1]
    assert matches + matches == whole + whole
    assert matches.index(whole[9]) == 9
    assert [m.distance for m in sorted(matches, key=lambda m: m.distance)] == sorted(m.distance for m in whole)
    assert as_tuples(pickle.loads(pickle.dumps(matches))) == as_tuples(whole)
    with pytest.raises(IndexError):
        matches[len(whole)]


def test_arrays_keep_a_row_for_each_query(sets):
    queries, train, mask = sets
    result = cv.BFMatcher(HAMMING).knnMatch(queries, train, 100, mask, compactResult=True)
    assert len(result) < len(queries)
    assert_nearest(result, distances(queries, train, HAMMING, mask), 100)
    assert (result.indices.dtype, result.images.dtype, result.distances.dtype) == (np.int32, np.int32, np.float32)


@pytest.mark.parametrize("ratio", [0.9, 0.95, 1])
def test_the_ratio_test_is_the_usual_loop(sets, ratio):
    rows = cv.BFMatcher(HAMMING).knnMatch(*sets[:2], 2, sets[2])
    good = [row[0] for row in rows if len(row) == 1 or (row and row[0].distance < ratio * row[1].distance)]
    assert as_tuples(rows.ratio_test(ratio)) == as_tuples(good)
    assert rows.ratio_test(ratio).indices.shape == (600, 1)


def test_results_go_straight_into_cv2s_drawing(sets, photograph):
    queries, train, _ = sets
    points = [cv2.KeyPoint(i % 100, i // 6, 1) for i in range(600)]
    scene = photograph[:100, :100], points, photograph[:100, :100], points
    for draw, call in [
        (cv2.drawMatches, lambda m: m.match(queries, train)),
        (cv2.drawMatchesKnn, lambda m: m.knnMatch(queries, train, 2)),
    ]:
        ours, theirs = (
            draw(*scene, call(module.BFMatcher(HAMMING)), None, (0, 255, 0), (255, 0, 0)) for module in (cv, cv2)
        )
        assert np.array_equal(ours, theirs)


def test_dmatch_is_our_own_class_without_cv2():
    run_python(
        """
        import sys
        sys.modules["cv2"] = None
        import pickle, numpy as np, lucidcv as cv
        rows = np.eye(9, 32, dtype=np.uint8)
        match = pickle.loads(pickle.dumps(cv.BFMatcher(cv.NORM_HAMMING).match(rows, rows[::-1])[1]))
        assert type(match) is cv.DMatch and repr(match) == "DMatch(1, 7, 0, 0.0)"
        assert repr(cv.DMatch(1, 2, 0.5)) == "DMatch(1, 2, -1, 0.5)"
        """
    )
    for args in [(), (1, 2, 0.5), (1, 2, 3, 0.5)]:
        assert as_tuples(cv.DMatch(*args)) == as_tuples(cv2.DMatch(*args))


@pytest.mark.parametrize("nothing", [None, np.empty((0, 32), U8), np.empty((0, 0), np.float32), cv.UMat()])
def test_empty_input_gives_an_empty_result(sets, nothing):
    rows = sets[0][:3]
    for matcher in (cv.BFMatcher(HAMMING), cv.BFMatcher(HAMMING, crossCheck=True)):
        assert matcher.match(nothing, rows) == matcher.match(rows, nothing) == matcher.match(rows) == ()
    matcher = cv.BFMatcher(HAMMING)
    assert matcher.knnMatch(nothing, rows, 2) == matcher.knnMatch(rows, 2) == matcher.radiusMatch(rows, 9.0) == ()
    assert matcher.knnMatch(rows, nothing, 2) == matcher.radiusMatch(rows, nothing, 9.0) == ((), (), ())
    assert matcher.knnMatch(nothing, rows, 2).indices.shape == (0, 2)
    assert matcher.knnMatch(rows, nothing, 2).indices.tolist() == [[-1, -1]] * 3
    assert matcher.knnMatch(rows, nothing, 2).ratio_test(0.8) == ()
    assert matcher.radiusMatch(rows, nothing, 9.0).offsets.tolist() == [0] * 4


BYTES, FLOATS = np.zeros((8, 32), U8), np.zeros((8, 32), np.float32)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: cv.BFMatcher().match(BYTES, FLOATS),
            "match: queryDescriptors .* 32 uint8, and trainDescriptors .* 32 float32",
        ),
        (
            lambda: cv.BFMatcher().match(BYTES, BYTES[:, :9]),
            "queryDescriptors .* 32 uint8, and trainDescriptors .* 9 uint8",
        ),
        (lambda: cv.BFMatcher(HAMMING).match(FLOATS, FLOATS), "queryDescriptors .* trainDescriptors .* need uint8"),
        (lambda: cv.BFMatcher().match(np.eye(3), np.eye(3)), "float64.*astype"),
        (lambda: cv.BFMatcher().match(np.zeros((2, 3, 4), U8), BYTES), r"shape \(2, 3, 4\)"),
        (lambda: cv.BFMatcher().match("a.npy", BYTES), "queryDescriptors must be"),
        (lambda: cv.BFMatcher().match(BYTES, BYTES, BYTES), r"queries x train rows, \(8, 8\)"),
        (lambda: cv.BFMatcher().match(BYTES, BYTES, np.eye(8)), "uint8 or bool"),
        (lambda: cv.BFMatcher().match(BYTES, masks=[BYTES]), "1 masks for 0 train images"),
        (lambda: cv.BFMatcher().match(BYTES, mask=BYTES), "`mask` goes with trainDescriptors"),
        (lambda: cv.BFMatcher().knnMatch(BYTES, BYTES), "knnMatch: k must be a whole number"),
        (lambda: cv.BFMatcher().knnMatch(BYTES, BYTES, 0), "k must be from 1"),
        (lambda: cv.BFMatcher(crossCheck=True).knnMatch(BYTES, BYTES, 2), "k must be 1"),
        (lambda: cv.BFMatcher().knnMatch(BYTES, BYTES, 1).ratio_test(0.8), "k of 2 or more"),
        (lambda: cv.BFMatcher().knnMatch(BYTES, BYTES, 2).ratio_test(np.nan), "ratio must be finite"),
        (lambda: cv.BFMatcher().radiusMatch(BYTES, BYTES, -1), "radiusMatch: maxDistance"),
        (lambda: cv.BFMatcher().radiusMatch(BYTES, BYTES, np.nan), "maxDistance"),
        (lambda: cv.BFMatcher(cv.NORM_INF), "BFMatcher: normType must be NORM_L1"),
        (lambda: cv.BFMatcher().add(BYTES), "add: descriptors must be a list"),
    ],
)
def test_bad_arguments_are_explained(call, message):
    with pytest.raises(cv.error, match=message):
        call()


def test_limits_are_checked_before_allocating(monkeypatch):
    many = np.broadcast_to(BYTES[0], (10**6, 32))
    tracemalloc.start()
    with pytest.raises(cv.error, match="the limit is 536,870,912; ask for a smaller k"):
        cv.BFMatcher().knnMatch(many, many, 10**6)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**6

    short = cv.BFMatcher(HAMMING).knnMatch(BYTES, BYTES, 2**31 - 1)
    assert len(short[0]) == 8
    with pytest.raises(cv.error, match="ask for a smaller k"):
        _ = short.indices

    monkeypatch.setattr("lucidcv.features.matching.inputs.MOST_RESULTS", 63)
    with pytest.raises(cv.error, match=r"would hold 64 neighbours.*smaller maxDistance"):
        cv.BFMatcher(HAMMING).radiusMatch(BYTES, BYTES, 1)


def test_matchers_by_name_are_ours_and_measure_as_cv2s():
    names = [f"BruteForce{ending}" for ending in ("", "-L1", "-SL2", "-Hamming", "-HammingLUT", "-Hamming(2)")]
    codes = [name for name in dir(cv2) if name.upper().replace("_", "").startswith("DESCRIPTORMATCHERBRUTEFORCE")]
    assert [vars(cv)[name] for name in codes] == [getattr(cv2, name) for name in codes]
    rows = np.array([[3, 0]], U8), np.array([[0, 4]], U8)
    for kind in [*names, *range(2, 7)]:
        matcher = cv.DescriptorMatcher.create(kind)
        assert type(matcher) is cv.BFMatcher
        assert as_tuples(matcher.match(*rows)) == as_tuples(cv2.DescriptorMatcher_create(kind).match(*rows))
    flann = cv.DescriptorMatcher_create(matcherType=cv.DescriptorMatcher_FLANNBASED)
    assert isinstance(flann, cv2.DescriptorMatcher)
    assert [isinstance(value, cv.DescriptorMatcher) for value in (flann, matcher, rows)] == [True, True, False]
    for wrong in ("Brute", 7, None, [2]):
        with pytest.raises(cv.error, match=r"DescriptorMatcher_create: .* is no matcher"):
            cv.DescriptorMatcher_create(wrong)


def test_threads_share_a_matcher(rng):
    train = descriptors(rng, 500, 32, U8)
    matcher = cv.BFMatcher(HAMMING)
    matcher.add([train])

    def search(start):
        return matcher.knnMatch(train[start : start + 50 + start % 3], 2).indices[:, 0] - start

    with ThreadPoolExecutor(8) as pool:
        for found in pool.map(search, range(200)):
            assert np.array_equal(found, np.arange(len(found)))


def test_without_a_device_cv2_gives_the_same(sets, fallback_allowed):
    queries, train, mask = sets
    plain, crossed = cv.BFMatcher(HAMMING), cv.BFMatcher(HAMMING, crossCheck=True)
    for matcher in (plain, crossed):
        matcher.add([train[:2], train])

    def results():
        masks = [None, mask]
        pairs = cv.match_pairs([queries, train, None], norm=HAMMING, ratio=0.95, cross_check=True)
        found = plain.knnMatch(queries, 3, masks), plain.radiusMatch(queries, 115, masks), crossed.match(queries, masks)
        return as_tuples([*found, *dict(pairs).values()])

    expected = results()
    with overriding(mode=Mode(use_opencl=False)):
        assert results() == expected


@pytest.mark.parametrize(("rows", "where"), [(20, "host"), (600, "device")])
@pytest.mark.parametrize("cross_check", [False, True])
def test_only_a_few_plain_rows_are_compared_on_the_host(rows, where, cross_check, rng, fallback_allowed):
    query, train = rng.integers(0, 4, (2, rows, 32), np.uint8)  # with many ties
    matcher = cv.BFMatcher(cv.NORM_HAMMING, cross_check)
    with cv.profile() as profile:
        found = matcher.match(query, train)
    assert [call.where == "host" for call in profile.calls] == [where == "host"]
    on_device = matcher.match(cv.UMat(query), cv.UMat(train))
    assert found.indices.tolist() == on_device.indices.tolist()
    assert found.distances.tolist() == on_device.distances.tolist()
