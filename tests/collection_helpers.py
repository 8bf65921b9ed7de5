import sqlite3
from contextlib import closing
from itertools import combinations

import cv2
import numpy as np
import pytest


def overlapping_sets(count, seed=0):
    """Binary descriptor sets of various lengths, drawn from one stock with a little noise."""
    rng = np.random.default_rng(seed)
    stock = rng.integers(0, 256, (120, 32), np.uint8)
    picks = [rng.integers(0, 120, rng.integers(40, 70)) for _ in range(count)]
    return [stock[rows] ^ (rng.random((len(rows), 32)) < 0.2).astype(np.uint8) for rows in picks]


def write_folder(folder, sets, names=None):
    folder.mkdir(exist_ok=True)
    named = dict(zip(names or [f"{number:02}.npz" for number in range(len(sets))], sets, strict=True))
    for name, descriptors in named.items():
        np.savez(folder / name, descriptors=descriptors, keypoints=descriptors[:, :2])
    return named


def expected_matches(named, norm=cv2.NORM_HAMMING, cross_check=True):
    """What cv2 finds for each pair of names, with a ratio of 0.8."""
    matcher, expected = cv2.BFMatcher(norm), {}
    for first, second in combinations(sorted(named), 2):
        backward = matcher.match(named[second], named[first])
        expected[first, second] = [
            [m.queryIdx, m.trainIdx]
            for m, n in matcher.knnMatch(named[first], named[second], 2)
            if m.distance < 0.8 * n.distance and (not cross_check or backward[m.trainIdx].trainIdx == m.queryIdx)
        ]
    assert any(expected.values())
    return expected


def read_with_colmap(path):
    with pytest.importorskip("pycolmap").Database.open(path) as database:
        ids = {image.name: image.image_id for image in database.read_all_images()}
        return {
            (first, second): database.read_matches(ids[first], ids[second]).tolist()
            for first, second in combinations(sorted(ids), 2)
            if database.exists_matches(ids[first], ids[second])
        }


def write_views(folder, count=3, points=120):
    """Descriptor files of one scene, a fifth of whose keypoints are misplaced, and last a file of random places."""
    rng = np.random.default_rng(0)
    folder.mkdir(exist_ok=True)
    descriptors, world = rng.integers(0, 256, (points, 32), np.uint8), rng.uniform((-2, -2, 4), (2, 2, 9), (points, 3))
    for number in range(count + 1):
        turn, shift = rng.normal(0, 0.05, 3), np.array([0.7 * number - 0.7, 0.1 * number, 0])
        camera = np.array([[900.0, 0, 800], [0, 900, 600], [0, 0, 1]])
        keypoints = cv2.projectPoints(world, turn, shift, camera, None)[0][:, 0] + rng.normal(0, 0.3, (points, 2))
        misplaced = points if number == count else points // 5
        keypoints[:misplaced] = rng.uniform(0, 1200, (misplaced, 2))
        order = rng.permutation(points)
        np.savez(
            folder / f"{number}.npz",
            descriptors=descriptors[order],
            keypoints=keypoints[order],
            image_size=(1600, 1200),
        )


def rows(table, columns="*", path="matches.db"):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(f"SELECT {columns} FROM {table}").fetchall()


def execute(sql, *values):
    with closing(sqlite3.connect("matches.db")) as connection, connection:
        connection.execute(sql, values)
