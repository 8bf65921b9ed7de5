import itertools

import numpy as np
import pytest
from features.matching.brute_force import HAMMING, L1, L2, as_tuples, descriptors

import lucidcv as cv
from lucidcv.features.matching import rows
from lucidcv.runtime import current_device

U8 = np.uint8


def one_by_one(queries, train, norm, ratio, cross_check):
    found = cv.BFMatcher(norm).knnMatch(queries, train, 2)
    kept = found.ratio_test(ratio) if ratio else [row[0] for row in found if row]
    backward = cv.BFMatcher(norm).match(train, queries).indices
    return [match for match in kept if not cross_check or backward[match.trainIdx, 0] == match.queryIdx]


def assert_as_one_by_one(sets, pairs, norm, ratio, cross_check):
    results = list(cv.match_pairs(sets, pairs, norm=norm, ratio=ratio, cross_check=cross_check))
    assert [pair for pair, _ in results] == (pairs or list(itertools.combinations(range(len(sets)), 2)))
    for (i, j), matches in results:
        assert as_tuples(matches) == as_tuples(one_by_one(sets[i], sets[j], norm, ratio, cross_check))
        assert matches.indices.shape == (0 if sets[i] is None else len(sets[i]), 1)


@pytest.mark.parametrize(("norm", "dtype"), [(L2, np.float32), (HAMMING, U8)])
@pytest.mark.parametrize(("ratio", "cross_check"), [(None, False), (0.95, False), (None, True), (0.95, True)])
def test_all_pairs_of_uneven_sets(rng, norm, dtype, ratio, cross_check):
    sets = [descriptors(rng, count, 21, dtype) for count in (130, 1, 300, 0, 128)]
    assert_as_one_by_one([*sets, None, cv.UMat(sets[0][::-1])], None, norm, ratio, cross_check)


@pytest.mark.parametrize("budget", [2**20, 40000, 9000])
def test_given_pairs_whether_or_not_the_sets_fit(rng, monkeypatch, budget):
    monkeypatch.setattr(rows, "working_bytes", lambda device: budget)
    sets = [descriptors(rng, count, 32, U8) for count in (40, 900, 100, 0, 70, 60, 50)]
    pairs = [(2, 0), (0, 2), (4, 4), (1, 2), (5, 6), (3, 3), (6, 1), (2, 0), (0, 3), (4, 5), (2, 6)]
    assert_as_one_by_one(sets, pairs, HAMMING, 0.97, True)


def test_later_batches_may_need_more_room_than_the_first(rng, monkeypatch):
    monkeypatch.setattr("lucidcv.features.matching.pairs._MOST_PAIRS", 2)
    sets = [descriptors(rng, count, 32, U8) for count in (20, 30, 700, 650)]
    assert_as_one_by_one(sets, [(0, 1), (1, 0), (2, 3), (3, 2), (3, 2), (2, 3), (0, 3)], HAMMING, None, True)


@pytest.mark.parametrize("ratio", [0.55, 0.7, 0.75, 0.8, 1, 1.1])
def test_the_ratio_test_rounds_as_python_does(ratio):
    """0.8 * 50 is 40, and 0.55 * 100 is above 55: the queries lie at every whole distance from the two rows."""
    queries = np.arange(-250, 250, dtype=np.float32)[:, None]
    trains = [np.array([[0], [gap]], np.float32) for gap in (0, 10, 27, 45, 90, 155)]
    assert_as_one_by_one([queries, *trains], [(0, j) for j in range(1, 7)], L1, ratio, False)


def test_memory_does_not_grow_with_the_pairs(rng):
    sets = [descriptors(rng, 8, 32, U8) for _ in range(3)]
    pool, in_use = current_device().pool, []
    for number, _ in enumerate(cv.match_pairs(sets, itertools.cycle([(0, 1), (2, 1)]), norm=HAMMING)):
        if number % 4096 == 0:
            in_use.append(pool.held_bytes - pool.idle_bytes)
        if len(in_use) == 4:
            break
    assert in_use[-1] <= in_use[0]


@pytest.mark.parametrize(
    ("sets", "options", "message"),
    [
        ([np.eye(3, dtype=U8), np.eye(4, dtype=U8)], {}, r"sets\[0\] has rows of 3 uint8, and sets\[1\] rows of 4"),
        ([np.eye(3, dtype=U8)] * 2, {"pairs": [(0, 1), (0, 2)]}, "from 0 to 1, not 2"),
        ([np.eye(3, dtype=U8)] * 2, {"pairs": (0, 1)}, "two whole numbers"),
        ([np.eye(3, dtype=U8)] * 2, {"ratio": 0}, "ratio must be above 0"),
        (np.eye(3, dtype=U8), {}, "sets must be a list"),
    ],
)
def test_mistakes_show_before_any_work(sets, options, message):
    with pytest.raises(cv.error, match=f"match_pairs: .*{message}"):
        cv.match_pairs(sets, **options)
