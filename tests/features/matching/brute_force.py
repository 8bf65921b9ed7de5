"""The float64 brute force that matching must equal, and descriptors to try it on."""

import numpy as np

import lucidcv as cv

L1, L2, L2SQR, HAMMING, HAMMING2 = cv.NORM_L1, cv.NORM_L2, cv.NORM_L2SQR, cv.NORM_HAMMING, cv.NORM_HAMMING2
TIE = 1e-5

_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1)
_TABLES = {HAMMING: _BITS.sum(axis=1), HAMMING2: (_BITS[:, ::2] | _BITS[:, 1::2]).sum(axis=1)}


def descriptors(rng, count, width, dtype=np.float32):
    return (
        rng.random((count, width), np.float32) if dtype == np.float32 else rng.integers(0, 256, (count, width), dtype)
    )


def distances(queries, train, norm, mask=None):
    """The whole matrix in float64, with inf for the pairs that cannot match."""
    with np.errstate(invalid="ignore"):
        matrix = np.array([_distances(query, train, norm) for query in queries], np.float64)
    matrix[np.isnan(matrix)] = np.inf
    return matrix if mask is None else np.where(mask != 0, matrix, np.inf)


def _distances(query, train, norm):
    if norm in _TABLES:
        return _TABLES[norm][query ^ train].sum(axis=1)
    difference = query.astype(np.float64) - train
    if norm == L1:
        return np.abs(difference).sum(axis=1)
    squares = (difference * difference).sum(axis=1)
    return np.sqrt(squares) if norm == L2 else squares


def assert_nearest(result, matrix, k, starts=(0,)):
    """The result has the matrix's k nearest rows, in order, but for near ties; exact ties go to the lower row."""
    padded = np.hstack([matrix, np.full((len(matrix), k), np.inf)])
    best = np.argsort(padded, axis=1, kind="stable")[:, :k]
    expected = np.take_along_axis(padded, best, axis=1)
    present = np.isfinite(expected)
    assert result.indices.shape == result.images.shape == result.distances.shape == expected.shape
    assert np.array_equal(result.indices >= 0, present)
    assert np.array_equal(result.images >= 0, present)
    rows = np.where(present, result.indices + np.array(starts)[result.images], -1)
    found = np.take_along_axis(padded, rows, axis=1)
    np.testing.assert_allclose(found, expected, rtol=TIE)
    np.testing.assert_allclose(result.distances, found, rtol=TIE)
    assert all(len(set(row[row >= 0])) == (row >= 0).sum() for row in rows)
    tied = present & (found == expected) & (np.rint(expected) == expected) & (expected < 2**24)
    assert np.array_equal(rows[tied], best[tied])


def assert_within(result, matrix, radius, starts=(0,)):
    """The result has all the matrix's rows within a radius that no distance is a near tie with."""
    assert len(result.offsets) == len(matrix) + 1
    rows = result.indices + np.array(starts)[result.images]
    for query, row in enumerate(matrix):
        span = slice(*result.offsets[query : query + 2])
        assert sorted(rows[span]) == np.flatnonzero(np.isfinite(row) & (row <= radius)).tolist()
        np.testing.assert_allclose(result.distances[span], row[rows[span]], rtol=TIE)
        order = list(zip(result.distances[span], rows[span], strict=True))
        assert order == sorted(order)


def clear_radius(matrix, share):
    """A radius that holds about a share of the pairs, and lies in a gap between distances."""
    values = np.unique(matrix[np.isfinite(matrix)])
    near = values[max(np.searchsorted(values, np.quantile(matrix[np.isfinite(matrix)], share)) - 20, 0) :][:40]
    gap = np.argmax(np.diff(near))
    return float(near[gap] + near[gap + 1]) / 2


def mutual(matrix):
    """Each query's row under the cross-check, or -1."""
    rows = matrix.argmin(axis=1)
    kept = (matrix.argmin(axis=0)[rows] == np.arange(len(matrix))) & np.isfinite(matrix.min(axis=1))
    return np.where(kept, rows, -1)


def as_tuples(matches):
    """DMatch objects, in any nesting, as plain values."""
    if hasattr(matches, "queryIdx"):
        return matches.queryIdx, matches.trainIdx, matches.imgIdx, matches.distance
    return [as_tuples(match) for match in matches]
