import copy
import pickle

import cv2
import numpy as np
import pytest
from helpers import assert_same
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

import lucidcv as cv
from lucidcv.types import C_NAMES, _has_opencv_4, split_type
from lucidcv.umat.layout import dense_layout

PIXELS = np.arange(6 * 8 * 3, dtype=np.uint8).reshape(6, 8, 3)


@pytest.mark.parametrize(
    "make",
    [
        lambda cv: cv.UMat(3, 4, cv.CV_8UC3, (1.5, 300)),
        lambda cv: cv.UMat(3, 4, cv.CV_32FC2, 2.5),
        lambda cv: cv.UMat((4, 3), cv.CV_16SC1, (-7,)),
        lambda cv: cv.UMat(rows=2, cols=5, type=cv.CV_64FC4, s=(1, 2, 3, 4), usageFlags=cv.USAGE_DEFAULT),
        lambda cv: cv.UMat(size=(2, 5), type=cv.CV_32S, s=(9,)),
        lambda cv: cv.UMat(PIXELS),
        lambda cv: cv.UMat(cv.UMat(PIXELS), (1, 4)),
        lambda cv: cv.UMat(cv.UMat(PIXELS), (1, 4), (2, 7)),
        lambda cv: cv.UMat(cv.UMat(PIXELS), (0, 6), (0, 8)),
        lambda cv: cv.UMat(cv.UMat(PIXELS), (2, 1, 5, 3)),
        lambda cv: cv.UMat(cv.UMat(PIXELS), roi=(2, 1, 5, 3)),
        lambda cv: cv.UMat(cv.UMat(PIXELS), [(1, 3), (0, 2)]),
    ],
)
def test_constructors_and_members_are_cv2s(make):
    ours, theirs = make(cv), make(cv2)
    assert_same(ours, theirs.get())
    for member in ("isContinuous", "isSubmatrix"):
        assert getattr(ours, member)() == getattr(theirs, member)()
    assert ours.offset == theirs.offset


def test_the_empty_umat():
    empty = cv.UMat()
    assert empty.get() is None
    assert (len(empty), repr(empty), empty.handle(cv.ACCESS_READ)) == (0, "UMat()", 0)
    assert pickle.loads(pickle.dumps(empty)).get() is None


def test_handles_are_the_drivers():
    import pyopencl as cl

    umat, read = cv.UMat(PIXELS), np.empty_like(PIXELS)
    queue = cl.CommandQueue.from_int_ptr(cv.UMat.queue())
    cl.enqueue_copy(queue, read, cl.Buffer.from_int_ptr(umat.handle(cv.ACCESS_READ)))
    assert_same(read, PIXELS)
    assert queue.context.int_ptr == cv.UMat.context()


def test_an_array_is_copied_and_a_umat_shared():
    source = PIXELS.copy()
    first = cv.UMat(source)
    second, third, fourth = cv.UMat(first), first.copy(), copy.deepcopy(first)
    source[...] = 0
    first[0] = 200
    assert (second.get()[0] == 200).all()
    assert_same((third, fourth), (PIXELS, PIXELS))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((None,), "imread"),
        (("photo.png",), "not str"),
        ((np.ones(3, complex),), "cannot hold complex128"),
        (([[1], [2, 3]],), "UMat or a NumPy array"),
        ((3, 4), "the forms are"),
        ((-1, 4, cv.CV_8U), "negative"),
        ((3, 4, 9999), "not a type"),
        ((PIXELS, (0, 7)), "outside"),
        ((PIXELS, (5, 5, 4, 1)), "outside"),
        ((PIXELS, (1.5, 2)), "UMat"),
    ],
)
def test_bad_constructor_arguments(arguments, message):
    with pytest.raises(cv.error, match=message):
        cv.UMat(*arguments)


def test_a_bare_code_from_8_to_31_is_read_as_cv2_5_reads_it():
    factors = np.full((3, 5), 60000, np.uint16)
    assert_same(cv.multiply(factors, factors, dtype=cv2.CV_64S), cv2.multiply(factors, factors, dtype=cv2.CV_64S))
    assert cv.UMat(2, 2, cv2.CV_Bool).dtype == np.bool_
    with pytest.raises(cv.error, match="16 is not a type"):
        cv.UMat(2, 2, 16)


def test_a_bare_code_from_8_to_31_is_opencv_4s_beside_that(monkeypatch, request):
    request.addfinalizer(_has_opencv_4.cache_clear)
    _has_opencv_4.cache_clear()
    monkeypatch.setattr(cv2, "__version__", "4.14.0")
    assert split_type(16) == split_type(64) == split_type(cv.CV_8UC3) == (np.uint8, 3)
    assert split_type(9) == (np.int8, 2)
    assert split_type(cv.CV_Bool) == (np.bool_, 1)


def test_constants_have_cv2s_values():
    ours = {name: value for name, value in vars(cv.constants).items() if isinstance(value, int)}
    assert {name: getattr(cv2, name, value) for name, value in ours.items()} == ours
    assert cv.CV_MAKETYPE(cv.CV_16S, 7) == cv.CV_16SC(7) == cv2.CV_16SC(7)


@pytest.mark.parametrize("dtype", C_NAMES, ids=str)
def test_any_dtype_strides_and_byte_order_come_back(dtype):
    array = PIXELS.astype(dtype)
    for given_array in (array, array[::-1, 1::2], np.asfortranarray(array), array.astype(dtype.newbyteorder())):
        assert_same(cv.UMat(given_array), given_array.astype(dtype))


@pytest.mark.parametrize("shape", [(), (0,), (5,), (4, 0, 3), (3, 4, 1), (2, 3, 4, 5, 6)])
def test_any_shape_is_kept(shape, rng):
    array = np.asarray(rng.integers(0, 256, shape, np.uint8))
    umat = cv.UMat(array)
    assert (umat.shape, umat.ndim, umat.size, umat.nbytes) == (shape, array.ndim, array.size, array.nbytes)
    assert_same((umat, umat.copy(), umat.T.copy(), np.asarray(umat)), (array, array, array.T, array))


def test_repr_and_conversions():
    umat = cv.UMat(PIXELS)
    assert repr(umat[1:]).startswith("UMat(shape=(5, 8, 3), dtype=uint8, device=")
    assert (len(umat), int(umat[1, 2, 0]), [row.shape for row in umat]) == (6, 30, [(8, 3)] * 6)
    assert np.asarray(umat, np.float32).dtype == np.float32
    with pytest.raises(cv.error, match="not one value"):
        bool(umat)


SHAPES = hnp.array_shapes(min_dims=1, max_dims=4, max_side=7) | st.just((9, 70, 3))


@settings(max_examples=60)
@given(st.data())
def test_views_read_and_write_as_numpys(data):
    shape = data.draw(SHAPES)
    array = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    key = data.draw(hnp.basic_indices(shape, allow_newaxis=True))
    umat = cv.UMat(array)
    assert isinstance(umat[key], np.generic) == isinstance(array[key], np.generic)
    assert_same(np.asarray(umat[key]), np.asarray(array[key]))
    value = ~np.asarray(array[key])
    umat[key] = data.draw(st.sampled_from([cv.UMat, np.asarray]))(value)
    array[key] = value
    assert_same(umat, array)


@settings(max_examples=300)
@given(st.data())
def test_reshape_is_a_view_exactly_when_numpys_is(data):
    array = np.arange(4 * 6 * 6, dtype=np.uint8).reshape(4, 6, 6)
    key = data.draw(hnp.basic_indices(array.shape))
    part = array[key if key is ... or (isinstance(key, tuple) and ... in key) else (*np.index_exp[key], ...)]
    if part.size:
        first = data.draw(st.sampled_from([n for n in range(1, part.size + 1) if part.size % n == 0]))
        expected = part.reshape(first, 1, -1)
        indexed, offset = dense_layout(array.shape, array.dtype).indexed(key)
        layout = indexed.reshaped(expected.shape)
        assert (layout is not None) == np.shares_memory(expected, array)
        assert layout is None or np.array_equal(layout.over(array, offset), expected)


def test_reshape():
    umat = cv.UMat(PIXELS)
    assert_same(umat[:, 1:].reshape(-1, 3), PIXELS[:, 1:].reshape(-1, 3))
    umat.reshape((48, 3))[0] = 99
    assert umat.get()[0, 0].tolist() == [99] * 3
    for shape in ((5, -1), (-1, -1), (-2, -72), (1.5, 96)):
        with pytest.raises(cv.error, match="reshape"):
            umat.reshape(*shape)


@pytest.mark.parametrize(
    ("target", "source"),
    [
        (np.s_[1:], np.s_[:-1]),
        (np.s_[:, :-3], np.s_[:, 3:]),
        (np.s_[...], np.s_[::-1, ::-1, ::-1]),
        (np.s_[:], np.s_[2]),
    ],
)
def test_overlapping_assignment(target, source, rng):
    array = rng.integers(0, 256, (300, 200, 3), np.uint8)
    umat = cv.UMat(array)
    umat[target] = umat[source]
    array[target] = array[source].copy()
    assert_same(umat, array)


@pytest.mark.parametrize("value", [7, 7.9, (1, 2, 3), np.arange(6).reshape(6, 1, 1), np.float32(PIXELS[:, :4]) / 2])
def test_assigned_values_convert_and_broadcast(value):
    umat, array = cv.UMat(PIXELS), PIXELS.copy()
    umat[:, 2:6] = value
    array[:, 2:6] = value
    assert_same(umat, array)


def test_bad_indices_and_values_change_nothing():
    umat = cv.UMat(PIXELS)
    for key in (6, (0, 0, 0, 0), "a", 1.5, slice(None, None, 0)):
        with pytest.raises(cv.error) as caught:
            umat[key]
        assert isinstance(caught.value, IndexError)
    for value in ((1, 2), np.ones((5, 8, 3)), cv.UMat(PIXELS[:, :7]), cv.UMat(PIXELS.reshape(8, 6, 3)), "text", None):
        with pytest.raises(cv.error):
            umat[:] = value
    assert_same(umat, PIXELS)


@pytest.mark.parametrize(
    "use",
    [
        lambda a: (a.sum(), a.mean(), a.std(), a.var(), a.min(), a.max(axis=0), a.any(), a.all(), a.argmin()),
        lambda a: (np.sum(a, axis=1, keepdims=True), np.argmax(a), np.squeeze(a, 2), a.nonzero()),
        lambda a: (a.flatten(), a[:1].squeeze(), a.squeeze() @ a.squeeze().T),
    ],
)
def test_numpys_methods(use, rng):
    array = rng.integers(0, 9, (4, 5, 1), np.int32)
    assert_same(use(cv.UMat(array)), use(array))


def test_pickling_keeps_a_view_alone():
    view = cv.UMat(np.float32(PIXELS))[::-2, 1:3]
    assert_same(pickle.loads(pickle.dumps(view)), np.float32(PIXELS)[::-2, 1:3])


def test_format_1_pickles_open():
    stored = (
        b"\x80\x03clucidcv\nUMat\n)R}(X\x07\x00\x00\x00versionK\x01X\x05\x00\x00\x00dtypeX\x03\x00\x00\x00>u2"
        b"X\x05\x00\x00\x00shapeK\x01K\x02\x86X\x04\x00\x00\x00dataC\x04\x00\x01\x01\x00ub."
    )
    assert_same(pickle.loads(stored), np.uint16([[1, 256]]))
    with pytest.raises(cv.error, match="newer lucidcv"):
        pickle.loads(stored.replace(b"versionK\x01", b"versionK\x09"))


@pytest.mark.parametrize(
    "use",
    [
        lambda a: (list(range(200))[a[1, 2, 0]], len(range(a[0, 1, 0])), round(a[1, 2, 0])),
        lambda a: (f"{a[1, 2, 0]} {a[1, 2, 1]:4d} {a[1, 2, 2]:.1f}", str(a[0, 0, 1]), bytes(a[0])),
        lambda a: (a[a[0, 0, 2], a[0, 0, 1] : a[0, 1, 0]].tolist(), 30 in a, 200 in a),
        lambda a: (a.item(1, 2, 0), a.item((1, 2, 1)), a.item(-2)),
    ],
)
def test_an_element_serves_as_a_number(use):
    assert use(cv.UMat(PIXELS)) == use(PIXELS)


def test_only_one_integer_is_an_index():
    for umat in (cv.UMat(PIXELS)[0, 0, :1], cv.UMat(np.float32(PIXELS))[0, 0, 0, ...]):
        with pytest.raises(TypeError, match="is an index"):
            range(umat)


def test_a_mean_is_finished_in_out():
    out = cv.UMat(6, 8, cv.CV_32F)
    assert np.mean(cv.UMat(PIXELS), axis=2, out=out) is out
    assert_same(out, PIXELS.mean(axis=2, dtype=np.float32))
