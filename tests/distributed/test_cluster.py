import logging
import os
import socket
import sys
import time
from pathlib import Path

import cv2
import numpy as np
import pytest
from collection_helpers import expected_matches, overlapping_sets, read_with_colmap, rows, write_folder, write_views
from scenes import two_views

import lucidcv
from lucidcv.cli import main
from lucidcv.distributed import knn_match, match_pairs, verify_pairs
from lucidcv.distributed.cluster import Workers

distributed = pytest.importorskip("distributed")
da = pytest.importorskip("dask.array")

OPTIONS = {"norm": lucidcv.NORM_HAMMING, "ratio": 0.8, "cross_check": True}


def local_cluster(workers, processes=True):
    # The scheduler serves its status even without a dashboard, by default on a fixed port.
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=processes,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


def assert_same_pairs(actual, expected):
    for (pair, matches), (wanted_pair, wanted) in zip(actual, expected, strict=True):
        assert pair == wanted_pair
        assert_same_neighbours(matches, wanted)


def assert_same_neighbours(actual, expected):
    assert len(actual) == len(expected)
    np.testing.assert_array_equal(actual.indices, expected.indices)
    np.testing.assert_array_equal(actual.distances, expected.distances)


def test_the_cluster_listens_on_loopback_only(client):
    this = pytest.importorskip("psutil").Process()
    connections = [one for process in (this, *this.children(recursive=True)) for one in process.net_connections()]
    assert {one.laddr.ip for one in connections if one.status == "LISTEN"} == {"127.0.0.1"}


def test_pairs_equal_one_machines_and_both_workers_take_part(client):
    sets = [*overlapping_sets(11), None]
    sets[0] = lucidcv.UMat(sets[0])
    assert_same_pairs(match_pairs(client, sets, **OPTIONS), lucidcv.match_pairs(sets, **OPTIONS))
    listed = [(5, 2), (2, 5), (5, 2), (3, 3)]
    assert_same_pairs(match_pairs(client, sets, listed, **OPTIONS), lucidcv.match_pairs(sets, listed, **OPTIONS))
    assert all(client.run(lambda: lucidcv.runtime.current_device().opened).values())


@pytest.mark.parametrize(("rows", "k"), [(300, 2), (5, 4), (1, 2), (0, 2)])
def test_sharded_search_equals_one_machines_with_its_ties(client, rng, rows, k):
    queries, train = (rng.integers(0, 2, (count, 32), np.uint8) for count in (40, rows))
    expected = lucidcv.BFMatcher(lucidcv.NORM_HAMMING).knnMatch(queries, train, k)
    for form in (train, da.from_array(train, chunks=(70, 16))):
        assert_same_neighbours(knn_match(client, queries, form, k, norm=lucidcv.NORM_HAMMING), expected)


def test_mistakes_are_our_errors(client):
    sets = overlapping_sets(2)
    with pytest.raises(lucidcv.error, match="set number"):
        list(match_pairs(client, sets, [(0, 2)]))
    with pytest.raises(lucidcv.error, match="same type and width"):
        list(match_pairs(client, [sets[0], sets[1][:, :8]]))
    with pytest.raises(lucidcv.error, match="same type and width"):
        knn_match(client, sets[0], da.ones((9, 32)), 2)
    with pytest.raises(lucidcv.error, match="Client or an address"):
        knn_match(None, *sets, 2)


class Refilling:
    """Loads every set into one buffer."""

    def __init__(self, sets):
        self.sets, self.buffer = sets, np.empty((99, 32), np.uint8)

    def __len__(self):
        return len(self.sets)

    def __getitem__(self, number):
        rows = self.buffer[: len(self.sets[number])]
        rows[:] = self.sets[number]
        return rows


def test_a_loader_may_reuse_its_buffer(client):
    sets = overlapping_sets(8)
    assert_same_pairs(match_pairs(client, Refilling(sets), **OPTIONS), lucidcv.match_pairs(sets, **OPTIONS))


def test_errors_name_the_users_sets(client):
    sets = overlapping_sets(9)
    sets[7], sets[8] = sets[7][:, :8], np.ones((2, 3, 4))
    with pytest.raises(lucidcv.error, match=r"sets\[5\] has rows of 32 uint8, and sets\[7\] rows of 8"):
        list(match_pairs(client, sets, [(5, 7)]))
    with pytest.raises(lucidcv.error, match=r"sets\[8\] has the shape"):
        list(match_pairs(client, sets, [(5, 8)]))


def test_a_worker_without_lucidcv_is_named(client):
    def swap():
        import sys

        sys.modules["lucidcv"], sys.modules["hidden"] = (sys.modules.get("hidden"), sys.modules["lucidcv"])

    address = min(client.nthreads())
    client.run(lambda: lucidcv.lucidcv_version)
    client.run(swap, workers=[address])
    try:
        with pytest.raises(lucidcv.error, match=f"not installed for the worker at {address};"):
            list(match_pairs(client, overlapping_sets(2)))
    finally:
        client.run(swap, workers=[address])


def test_losing_the_last_worker_is_reported_and_the_next_goes_on(monkeypatch):
    monkeypatch.setattr("lucidcv.distributed.cluster._POLL_SECONDS", 0.05)
    said = []
    with local_cluster(0, processes=False) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        workers = Workers(client, lambda message: (said.append(message), cluster.scale(1)))
        stored = workers.store(7)
        cluster.scale(0)
        while client.nthreads():
            time.sleep(0.01)
        assert list(workers.in_order([stored])) == [7]
    assert ["waiting for a worker" in message for message in said] == [True, True]
    assert ["last worker is lost" in message for message in said] == [False, True]


def test_match_all_at_a_schedulers_address(client, tmp_path, capsys, monkeypatch):
    sets = write_folder(tmp_path / "set", overlapping_sets(7))
    logger, logs, nthreads = logging.getLogger("distributed.client"), set(), distributed.Client.nthreads
    monkeypatch.setattr(
        distributed.Client, "nthreads", lambda self: logs.add(logger.isEnabledFor(logging.ERROR)) or nthreads(self)
    )
    with pytest.raises(SystemExit, match="0"):
        main(
            ["match-all", str(tmp_path / "set"), f"--output={tmp_path}/out.db", "--scheduler", client.scheduler.address]
        )
    assert "on the cluster at tcp://127.0.0.1" in capsys.readouterr().out
    assert read_with_colmap(tmp_path / "out.db") == expected_matches(sets)
    assert logs == {False} and logger.isEnabledFor(logging.ERROR)  # Dask is quiet only while the command runs


def test_geometries_are_those_of_one_machine(client, tmp_path, monkeypatch):
    write_views(tmp_path / "set")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("lucidcv.cli.verification.PAIRS_PER_TASK", 2)
    with pytest.raises(SystemExit, match="0"):
        main(["match-all", "set", "--output=alone.db"])
    scene = two_views(60)
    job = scene.points, [((0, 1), scene.matches)]
    ((_, alone),) = lucidcv.verify_pairs(*job, threshold=1)

    monkeypatch.setattr("lucidcv.features.verification.batches.fit_on_device", None)  # in this process only
    with pytest.raises(SystemExit, match="0"):
        main(["match-all", "set", "--scheduler", client.scheduler.address])
    assert rows("two_view_geometries") == rows("two_view_geometries", path="alone.db")
    assert len(rows("two_view_geometries WHERE rows > 90")) == 3
    ((pair, shared),) = verify_pairs(client, *job, threshold=1)
    assert (pair, shared.F.tolist(), shared.mask.tolist()) == ((0, 1), alone.F.tolist(), alone.mask.tolist())


def test_our_functions_inside_map_overlap(client, photograph):
    tiles = da.from_array(photograph, chunks=(200, 300, 3))
    blurred = tiles.map_overlap(
        lucidcv.GaussianBlur, ksize=(5, 5), sigmaX=0, depth=(2, 2, 0), boundary="none", meta=tiles._meta
    )
    np.testing.assert_array_equal(client.compute(blurred).result(), cv2.GaussianBlur(photograph, (5, 5), 0))


def test_fused_and_one_line_functions_reach_the_workers(client, photograph):
    solarize = lucidcv.ocl.elementwise("pixel, level", "pixel > level ? 255 - pixel : pixel")

    @lucidcv.fuse
    def brightened(tile):
        return solarize(lucidcv.add(lucidcv.UMat(tile), (9, 9, 9)), 128).get()

    def solarized(pixels):
        return np.where(pixels > 128, 255 - pixels, pixels)

    expected = solarized(cv2.add(photograph, (9, 9, 9)))
    np.testing.assert_array_equal(brightened(photograph), expected)  # what a call leaves behind must not be pickled
    tiles = da.from_array(photograph, chunks=(200, 300, 3))
    np.testing.assert_array_equal(client.compute(tiles.map_blocks(brightened, meta=tiles._meta)).result(), expected)
    np.testing.assert_array_equal(client.submit(solarize, photograph, 128).result(), solarized(photograph))


def test_a_worker_killed_between_pairs(client):
    sets = overlapping_sets(14)
    results = match_pairs(client, sets, **OPTIONS)
    early = [next(results) for _ in range(5)]
    holdings = client.has_what()
    victim = max(holdings, key=lambda address: len(holdings[address]))
    assert holdings[victim]
    os.kill(client.run(os.getpid, workers=[victim])[victim], 9)
    assert_same_pairs([*early, *results], lucidcv.match_pairs(sets, **OPTIONS))
    assert victim not in client.nthreads()


def test_a_worker_killed_in_the_middle_of_a_search(client, tmp_path):
    def die_in_the_first_search(marker):
        search = lucidcv.BFMatcher.knnMatch

        def dying(*args):
            try:
                Path(marker).touch(exist_ok=False)
            except FileExistsError:
                return search(*args)
            return os.kill(os.getpid(), 9)

        lucidcv.BFMatcher.knnMatch = dying

    client.wait_for_workers(2)
    client.run(die_in_the_first_search, tmp_path / "died")
    queries, train = overlapping_sets(2)
    found = knn_match(client, queries, train, 2, norm=lucidcv.NORM_HAMMING)
    assert (tmp_path / "died").exists()
    assert_same_neighbours(found, lucidcv.BFMatcher(lucidcv.NORM_HAMMING).knnMatch(queries, train, 2))


def test_an_address_where_no_scheduler_listens(monkeypatch):
    monkeypatch.setattr("lucidcv.distributed.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(lucidcv.error, match="no Dask scheduler answers"):
            knn_match(f"tcp://127.0.0.1:{ours.getsockname()[1]}", *overlapping_sets(2), 2)


def test_a_closed_client(client):
    with distributed.Client(client.scheduler.address, set_as_default=False) as closed:
        pass
    with pytest.raises(lucidcv.error, match="closed"):
        knn_match(closed, *overlapping_sets(2), 2)


def test_without_dask_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(lucidcv.error, match="`dask` extra"):
        knn_match(None, *overlapping_sets(2), 2)
