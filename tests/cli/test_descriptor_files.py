import io
import os
import pickle
import sys
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pytest
from collection_helpers import read_with_colmap

from lucidcv.cli.detection import Detector
from lucidcv.cli.feature_reader import FeatureReader
from lucidcv.cli.files.access import BadFile
from lucidcv.cli.match_options import Norm

VALUES = np.random.default_rng(0).integers(0, 128, (9, 16)).astype(np.uint8)
POINTS = np.arange(18, dtype=np.float32).reshape(9, 2)


def npy(array, **options):
    file = io.BytesIO()
    np.lib.format.write_array(file, np.asanyarray(array), **options)
    return file.getvalue()


def npz(*arrays, save=np.savez, **named):
    file = io.BytesIO()
    save(file, *arrays, **named)
    return file.getvalue()


def vecs(array):
    return b"".join(np.int32(len(row)).tobytes() + row.tobytes() for row in array)


def claiming(shape):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(file, {"descr": "<f4", "fortran_order": False, "shape": shape})
    return file.getvalue() + bytes(64)


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(f"{name}.npy", content)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(name, content, norm=None):
        (tmp_path / name).write_bytes(content)
        return FeatureReader(Detector.ORB, 1, norm).read(tmp_path / name)

    return read


READABLE = {
    **{
        f"{code[1:]} {code[0] == '>'}.npy": npy(VALUES.astype(code))
        for code in ["<f2", "<f4", ">f4", "<f8", "|i1", ">u2", "<i4", "<i8"]
    },
    "fortran.npy": npy(np.asfortranarray(VALUES, np.float64)),
    "version 2.npy": npy(VALUES, version=(2, 0)),
    "version 3.npy": npy(VALUES, version=(3, 0)),
    "batch of one.npy": npy(VALUES[None]),
    "one channel.npy": npy(VALUES[..., None]),
    "Île de Ré [1].NPY": npy(VALUES),
    "unnamed.npz": npz(VALUES),
    "compressed.NPZ": npz(anything=VALUES, save=np.savez_compressed),
    "among others.npz": npz(scores=np.ones(9), Descriptors=VALUES, name="text"),
    "pickled keypoints.npz": npz(des=VALUES, kp=np.array([{}] * 9)),
    "columns.npz": npz(descriptors=VALUES.T, keypoints=POINTS),
    "really an archive.npy": npz(VALUES),
    "really an array.npz": npy(VALUES),
    "sift.fvecs": vecs(VALUES.astype("<f4")),
    "sift.BVECS": vecs(VALUES),
}


@pytest.mark.parametrize("name", READABLE)
def test_files_as_people_have_them(read, name):
    descriptors = read(name, READABLE[name]).descriptors
    assert descriptors.dtype in (np.uint8, np.float32)
    np.testing.assert_array_equal(descriptors, VALUES)


UNREADABLE = {
    "empty.npy": (b"", "is empty"),
    "text.npy": (b"1 2 3\n", "not a NumPy file"),
    "cut in the header.npy": (npy(VALUES)[:40], "truncated"),
    "cut in the data.npy": (npy(VALUES)[:-1], "truncated"),
    "cut.npz": (npz(VALUES)[:-30], "truncated"),
    "cut.fvecs": (vecs(VALUES.astype("<f4"))[:-4], "truncated"),
    "boasting.npy": (claiming((10**9, 128)), "claims"),
    "boasting.npz": (zipped(descriptors=claiming((10**9, 128))), "claims"),
    "boasting.fvecs": (np.int32(2**31 - 1).tobytes() + bytes(64), "truncated"),
    "negative.npy": (claiming((-4, -4)), "damaged"),
    "ragged.bvecs": (vecs([VALUES[0, :4], VALUES[0, :12]]), "row 1 claims 12"),
    "two arrays.npy": (npy(VALUES) * 2, "more than the one array"),
    "objects.npy": (npy(np.array([None])), "pickled"),
    "objects.npz": (npz(descriptors=np.array([None])), "pickled"),
    "pickle.npy": (pickle.dumps(VALUES), "pickled"),
    "complex.npy": (npy(VALUES * 1j), "complex128"),
    "records.npy": (npy(np.zeros(3, "f4,f4")), "integers or floats"),
    "cube.npy": (npy(np.zeros((2, 3, 4))), r"\(2, 3, 4\)"),
    "number.npy": (npy(3.0), "shape"),
    "ambiguous.npz": (npz(left=VALUES, right=VALUES), "left, right"),
    "nothing.npz": (npz(), "no array"),
    "vast.npy": (npy(np.full((2, 2), 1e300)), "range of float32"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_bad_files_are_explained_without_a_large_allocation(read, name):
    content, reason = UNREADABLE[name]
    tracemalloc.start()
    try:
        with pytest.raises(BadFile, match=f"{name}: .*{reason}"):
            read(name, content)
        assert tracemalloc.get_traced_memory()[1] < 32 << 20
    finally:
        tracemalloc.stop()


def test_a_pickle_is_never_run(read, tmp_path):
    class Touches:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    trap = np.array([Touches()])
    with pytest.raises(BadFile):
        read("trap.npy", npy(trap))
    assert read("trap.npz", npz(descriptors=VALUES, keypoints=trap)).points is None
    assert not (tmp_path / "ran").exists()


def test_keypoints_and_size(read):
    features = read("a.npz", npz(descriptors=VALUES, keypoints=np.hstack([POINTS] * 2), image_size=[640, 480]))
    np.testing.assert_array_equal(features.points, POINTS)
    assert features.size == (640, 480)


@pytest.mark.parametrize("in_columns", [False, True])
def test_a_square_array_lies_as_its_companions_do(lucidcv_command, in_columns):
    Path("set").mkdir()
    for name, values in {"set/a.npz": VALUES[:, :9], "set/b.npz": VALUES[:5, :9]}.items():
        np.savez(name, descriptors=values.T if in_columns else values, keypoints=POINTS[: len(values)])
    ended = lucidcv_command("match", "set/b.npz", "set/a.npz", "--norm=l2", "--output=-")
    assert ended.out.splitlines()[1:] == [f"{row},{row},0.0" for row in range(5)]
    lucidcv_command("match-all", "set", "--norm=l2")
    assert read_with_colmap("matches.db") == {("a.npz", "b.npz"): [[row, row] for row in range(5)]}


def test_a_square_array_of_unit_descriptors_shows_its_own_way(read):
    unit = np.float32(VALUES[:, :9] / np.linalg.norm(VALUES[:, :9], axis=1, keepdims=True))
    for stored in (unit, unit.T):
        np.testing.assert_array_equal(read("a.npz", npz(descriptors=stored, keypoints=POINTS)).descriptors, unit)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux counts what is read")
@pytest.mark.parametrize(
    ("name", "start"),
    [("a.fvecs", b"a film"), ("a.bvecs", b"\4"), ("a.npy", claiming((10**9, 128))), ("b.npy", claiming((400,) * 3))],
)
def test_a_large_wrong_file_is_refused_by_its_start(tmp_path, name, start):
    (tmp_path / name).write_bytes(start)
    os.truncate(tmp_path / name, 128 + 4 * 400**3)
    read_so_far = pytest.importorskip("psutil").Process().io_counters
    before = read_so_far().read_chars
    with pytest.raises(BadFile, match=name):
        FeatureReader(Detector.ORB, 1, None).read(tmp_path / name)
    assert read_so_far().read_chars - before < 32 << 20


def test_one_descriptor_and_none(read):
    assert read("one.npy", npy(VALUES[0])).descriptors.shape == (1, 16)
    assert len(read("none.npy", npy([])).descriptors) == len(read("none.fvecs", b"").descriptors) == 0


def test_signed_bytes_are_bits_for_hamming_and_numbers_otherwise(read):
    signed = npy(np.array([[-1, 1]], np.int8))
    assert read("a.npy", signed, Norm.HAMMING).descriptors.tolist() == [[255, 1]]
    assert read("a.npy", signed, Norm.L2).descriptors.tolist() == [[-1, 1]]


def damaged(content, rng):
    content = bytearray(content)
    for _ in range(rng.integers(1, 4)):
        # Headers and an archive's directory lie at the ends.
        at = int(rng.choice([rng.integers(80), -rng.integers(1, 120), rng.integers(1 << 20)])) % (len(content) or 1)
        words = [b"\xff\xff\xff\x7f", b"\xff" * 8, bytes(4), b"-", b"9" * 25, b"(" * 9, b"O", b"0,", b"V0", b"True"]
        new = [rng.bytes(1), words[rng.integers(len(words))]][rng.integers(2)]
        content[at : at + int(rng.choice([len(new), len(new), len(new), 0, 1, 1 << 20]))] = new
    return bytes(content)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "name", ["fortran.npy", "version 2.npy", "columns.npz", "compressed.NPZ", "sift.fvecs", "sift.BVECS"]
)
def test_fuzzed_files_give_descriptors_or_a_clear_error(read, rng, name):
    refused = 0
    for _ in range(400):
        try:
            features = read(name, damaged(READABLE[name], rng))
        except BadFile:
            refused += 1
            continue
        assert features.descriptors.ndim == 2
        assert features.descriptors.dtype in (np.uint8, np.float32)
        if name == "compressed.NPZ":  # it has checksums
            np.testing.assert_array_equal(features.descriptors, VALUES)
    assert 0 < refused < 400
