from itertools import combinations, islice
from types import SimpleNamespace

import numpy as np
import pytest

from lucidcv import NORM_L2
from lucidcv.distributed.chunks import chunks_of, tiled_pairs
from lucidcv.distributed.cluster import device_of
from lucidcv.distributed.pairs import match_on_workers


@pytest.mark.parametrize("count", [0, 1, 2, 32, 33, 100])
def test_tiles_hold_every_pair_once(count):
    assert sorted(tiled_pairs(count)) == list(combinations(range(count), 2))


def test_chunks_keep_the_order_and_need_few_sets():
    for pairs in (list(tiled_pairs(300)), [(i, i + 5000) for i in range(5000)]):
        chunks = list(chunks_of(pairs))
        assert [pair for chunk in chunks for pair in chunk.pairs] == pairs
        assert max(len(chunk.members) for chunk in chunks) <= 129


def test_tiles_load_a_set_for_every_ten_pairs_or_more():
    assert sum(len(chunk.members) for chunk in chunks_of(tiled_pairs(500))) < 500 * 499 / 2 / 10


def test_a_short_job_reaches_every_worker():
    assert len(list(chunks_of(tiled_pairs(10), workers=8))) >= 8


@pytest.mark.parametrize(("count", "kept_bytes", "most_sent"), [(1100, 2 << 30, 1100), (700, 0, 3000)])
def test_sets_are_seldom_sent_again_and_results_keep_their_order(monkeypatch, count, kept_bytes, most_sent):
    monkeypatch.setattr("lucidcv.distributed.pairs._KEPT_BYTES", kept_bytes)
    sent = []
    workers = SimpleNamespace(
        count=2, store=sent.append, run=lambda task, chunk, *sets: [(pair, None) for pair in chunk.pairs], in_order=iter
    )
    pairs = list(islice(combinations(range(count), 2), 40_000))
    results = match_on_workers(workers, [np.ones((1, 8), np.uint8)] * count, pairs, norm=NORM_L2)
    assert [pair for pair, _ in results] == pairs
    assert len(sent) <= most_sent


def test_the_workers_of_a_machine_take_its_gpus_in_turn():
    cpu, *gpus = (
        SimpleNamespace(kind=kind, platform_name="A", number=n) for n, kind in enumerate(["cpu", "gpu", "gpu"])
    )
    workers = ["tcp://one:1", "tcp://one:2", "tcp://one:3", "tcp://two:4"]
    assert [device_of(worker, workers, gpus[0], [cpu, *gpus]).number for worker in workers] == [1, 2, 1, 1]
