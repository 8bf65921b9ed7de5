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
