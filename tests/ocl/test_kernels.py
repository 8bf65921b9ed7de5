import gc
from pathlib import Path

import cv2
import numpy as np
import pyopencl as cl
import pytest
from helpers import assert_same, run_python

import lucidcv as cv
from lucidcv import ocl
from lucidcv.errors import Refused
from lucidcv.ocl import KernelArg as Arg
from lucidcv.runtime import current_device, programs
from lucidcv.umat.base import wrap
from lucidcv.umat.layout import layout

SOURCE = Path(__file__).with_name("kernels.cl").read_text()


def kernel(name):
    return ocl.Kernel(name, SOURCE)


def reported(name, *args, dtype=np.int32):
    """What a one-item kernel writes to its last (int32) or first (float32) parameter."""
    out = cv.UMat(np.zeros(8, dtype))
    pointer = Arg.PtrWriteOnly(out)
    kernel(name).args(*((*args, pointer) if dtype == np.int32 else (pointer, *args))).runTask()
    return out.get().tolist()


def sizes_seen(global_size, local_size=None, sized=None):
    out = cv.UMat(np.zeros(6, np.int32))
    (sized or kernel("report_sizes")).args(Arg.PtrWriteOnly(out)).run(global_size, local_size)
    return tuple(out.get()[:3]), tuple(out.get()[3:])


def add_number(src, dst, number, adder=None):
    channels = src.shape[2] if src.ndim == 3 else 1
    (adder or kernel("add_number")).args(Arg.ReadOnlyNoSize(src), Arg.WriteOnly(dst, channels), number).run(
        (src.shape[1] * channels, src.shape[0])
    )
    return dst


def needs_groups_of(size):
    if kernel("report_sizes").workGroupSize() < size:
        pytest.skip(f"this device runs no work-groups of {size}")


@pytest.fixture
def image(rng):
    return rng.integers(0, 200, (21, 37, 3), np.uint8)


@pytest.mark.parametrize("key", [np.s_[:], np.s_[3:17, 5:30], np.s_[::2], np.s_[::-1], np.s_[4:5, 1:]])
def test_views_are_read_and_written_in_place(image, key):
    parent, expected = cv.UMat(np.zeros_like(image)), np.zeros_like(image)
    add_number(cv.UMat(image)[key], parent[key], 7)
    expected[key] = image[key] + 7
    assert_same(parent, expected)


def test_an_image_expands_as_in_opencv():
    view = cv.UMat(np.zeros((10, 12, 3), np.float32))[2:7, 4:]
    assert reported("report_2d", Arg.ReadOnly(view))[:5] == [144, 2 * 144 + 4 * 12, 5, 8, 0]
    assert reported("report_2d", view)[:4] == [144, 336, 5, 8]
    assert reported("report_2d", Arg.ReadWrite(view, 3, 4))[3] == 6
    assert reported("report_2d", Arg.ReadOnlyNoSize(view), -1, -2)[:4] == [144, 336, -1, -2]
    assert reported("report_2d", Arg.ReadOnly(np.zeros(9, np.int16)))[:4] == [18, 0, 1, 9]
    assert reported("report_2d", Arg.ReadOnly(cv2.UMat(np.zeros((2, 5), np.uint8))))[:4] == [5, 0, 2, 5]


def test_slices_is_the_image_count_and_not_the_row_count():
    batch = cv.UMat(np.zeros((4, 7, 9, 2), np.uint8))[1:, 2:, 1:]
    assert reported("report_3d", Arg.ReadOnly(batch))[:6] == [126, 18, 126 + 36 + 2, 3, 5, 8]
    assert reported("report_3d", Arg.ReadOnlyNoSize(batch[:1]), 0, 0, 0)[:3] == [126, 18, 164]


@pytest.mark.parametrize("nothing", [lambda: Arg.PtrReadOnly(cv.UMat()), lambda: None])
def test_an_empty_array_is_a_null_pointer(nothing):
    assert reported("report_2d", nothing(), 0, 0, 0, 0)[4] == 1
    assert reported("report_2d", Arg.ReadOnly(cv.UMat()))[:5] == [0, 0, 0, 0, 1]


def test_scaled_columns_are_never_truncated():
    with pytest.raises(cv.error, match=r"7 \* 3 / 4 is not whole"):
        reported("report_2d", Arg.ReadOnly(cv.UMat(2, 7, cv.CV_8UC3), 3, 4))
    with pytest.raises(cv.error, match="iwscale"):
        Arg.ReadOnly(cv.UMat(2, 7, cv.CV_8UC3), 3, 0)


@pytest.mark.parametrize("key", [np.s_[:, ::2], np.s_[:, ::-1], np.s_[..., ::-1], np.s_[..., 0], np.s_[..., :2]])
def test_a_view_that_steps_cannot_express_is_refused(image, key):
    with pytest.raises(cv.error, match=r"pass a copy\(\)"):
        reported("report_2d", Arg.ReadOnly(cv.UMat(image)[key]))


@pytest.mark.parametrize("key", [np.s_[1:], np.s_[:, :5]])
def test_a_pointer_alone_refuses_a_view(image, key):
    with pytest.raises(cv.error, match="would drop"):
        kernel("report_2d").set(0, Arg.PtrReadOnly(cv.UMat(image)[key]))


def test_past_two_gibibytes_takes_long_parameters():
    small = cv.UMat(np.zeros(16, np.uint8))
    huge = wrap(small._block, layout((3000, 8), (1 << 20, 1), small.dtype), 5 << 20)  # never read
    assert reported("report_long", Arg.ReadOnlyNoSize(huge))[:2] == [1, 5]
    with pytest.raises(cv.error, match="as long"):
        reported("report_2d", Arg.ReadOnly(huge))


def test_a_host_array_cannot_be_written(image):
    with pytest.raises(cv.error, match=r"ocl.KernelArg.WriteOnly: .*pass a lucidcv.UMat"):
        Arg.WriteOnly(image)


def test_numbers_take_the_declared_type():
    result = reported("numbers", True, np.int64(-300), 5 << 32, 2, (0.5, 1, np.float64(1.5)), dtype=np.float32)
    assert result[:7] == [1, -300, 5, 2, 0.5, 1, 1.5]


@pytest.mark.parametrize(
    ("index", "value", "message"),
    [
        (1, 256, "outside its range"),
        (1, 1.0, "takes a whole number"),
        (4, "1", "takes a number"),
        (4, 1e39, "outside its range"),
        (5, (1, 2), "takes 3 numbers"),
        (0, 3, "takes a UMat"),
        (0, np.zeros(8, np.float32), "takes a UMat"),
        (0, Arg.Local(4), "takes a UMat"),
        (0, Arg.Constant(b"12345678"), "takes a UMat"),
        (3, None, "takes a whole number"),
        (4, Arg.Constant(b"12345678"), "takes 4 bytes, not 8"),
    ],
)
def test_a_wrong_argument_shows_the_signature(index, value, message):
    with pytest.raises(cv.error, match=message) as failure:
        kernel("numbers").set(index, value)
    assert f"ocl.Kernel.set: numbers cannot take argument {index}" in str(failure.value)
    assert "__global float* out" in str(failure.value)


def test_a_wrong_count_shows_the_signature_beside_what_was_passed(image):
    src = cv.UMat(image)
    with pytest.raises(TypeError, match="takes 9 arguments, not 11") as failure:
        kernel("add_number").args(Arg.ReadOnly(src), Arg.WriteOnly(src), 1)
    lines = [" ".join(line.split()) for line in str(failure.value).splitlines()]
    assert "3 __global uchar* dst rows = 21 of ReadOnly(uint8 (21, 37, 3))" in lines
    with pytest.raises(cv.error, match="none at index 10"):
        kernel("add_number").set(6, src)
    with pytest.raises(cv.error, match="has not been given argument 0"):
        kernel("add_number").run(1)


def test_vectors_structs_and_tables():
    pair = np.array((3, 0.5), [("count", "i4"), ("weight", "f4")])
    floats = Arg.Constant(np.float32([5, 6, 7, 8]))
    for given in (pair, Arg.Constant(pair.tobytes())):
        assert reported("opaque", np.float32(2), given, floats, floats, dtype=np.float32)[:4] == [2, 1.5, 8, 7]
    with pytest.raises(cv.error, match="NumPy scalar"):
        kernel("opaque").set(1, 2.0)


def test_without_signatures_numbers_must_be_numpy_scalars(image, monkeypatch):
    monkeypatch.setattr(programs, "_signatures", lambda handle: {})
    adder = ocl.Kernel("add_number", SOURCE + "// built without signatures")
    src, dst = cv.UMat(image), cv.UMat(image)
    with pytest.raises(cv.error, match="NumPy scalar"):
        add_number(src, dst, 3, adder)
    assert_same(add_number(src, dst, np.int32(3), adder), image + 3)
    with pytest.raises(cv.error, match=r"wrong type \(CL_INVALID_ARG_SIZE\)"):
        add_number(src, dst, np.int8(3), adder)


def test_set_gives_the_next_index_and_a_kernel_runs_again_at_once(image):
    adder, data = kernel("add_number"), cv.UMat(image)
    assert adder.set(adder.set(0, Arg.ReadOnlyNoSize(data)), Arg.ReadWrite(data, 3)) == 8
    for number in (1, 2, 3):
        assert adder.set(8, number) == 9
        assert adder.run((111, 21)) is True
    assert_same(data, image + 6)


def test_a_kernel_keeps_its_arrays_alive(image):
    dst = cv.UMat(np.zeros_like(image))
    adder = kernel("add_number").args(Arg.ReadOnlyNoSize(cv.UMat(image)), Arg.WriteOnly(dst, 3), 1)
    gc.collect()
    others = [cv.UMat(np.zeros_like(image)) for _ in range(4)]  # these would take a freed buffer
    adder.run((111, 21))
    del adder
    others += [cv.UMat(np.zeros_like(image)) for _ in range(4)]
    assert_same(dst, image + 1)


@pytest.mark.parametrize(
    ("given", "rounded"), [(65, (128, 1, 1)), ((3, 9), (256, 16, 1)), ((300, 1), (512, 1, 1)), ((9, 1, 5), (16, 1, 8))]
)
def test_the_global_size_is_rounded_as_in_opencv(given, rounded):
    assert sizes_seen(given)[0] == rounded


def test_a_chosen_local_size_is_kept_or_refused_with_the_limit():
    needs_groups_of(8)
    assert sizes_seen((10, 5), (3, 2)) == ((12, 6, 1), (3, 2, 1))
    limit = kernel("report_sizes").workGroupSize()
    with pytest.raises(cv.error, match=f"limit .* {limit}[;,]"):
        sizes_seen((limit, 2), (limit, 2))
    with ocl.limits(work_group_size=5):
        assert kernel("report_sizes").workGroupSize() == 5
        assert np.prod(sizes_seen((100, 100))[1]) <= 5
        with pytest.raises(cv.error, match=r"set by ocl\.limits is 5"):
            sizes_seen((10, 5), (3, 2))


@pytest.mark.parametrize("sizes", [(0,), ((4, -1),), ((),), ((1, 1, 1, 1),), (2.5,), ((4, 4), 2), (4, 0), (None,)])
def test_bad_sizes(sizes):
    with pytest.raises(cv.error, match=r"ocl.Kernel.run: .*_size"):
        sizes_seen(*sizes)


@pytest.fixture
def overstating_driver(monkeypatch):
    """Refuses all groups but those of one or two, whatever it had promised."""
    enqueue = cl.enqueue_nd_range_kernel

    def refusing(queue, handle, items, group, offset):
        if group is None or np.prod(group) > 2:
            raise cl.RuntimeError(cl._cl._ErrorRecord(msg="", code=cl.status_code.OUT_OF_RESOURCES, routine="enqueue"))
        return enqueue(queue, handle, items, group, offset)

    needs_groups_of(4)
    monkeypatch.setattr(cl, "enqueue_nd_range_kernel", refusing)
    monkeypatch.setattr(current_device(), "learned_groups", {})


def test_a_driver_that_refuses_its_own_choice_gets_a_smaller_group(overstating_driver):
    assert sizes_seen(100) == ((128, 1, 1), (2, 1, 1))


def test_the_work_group_size_is_one_that_the_driver_accepts(overstating_driver):
    assert kernel("report_sizes").workGroupSize() == 2


def test_a_driver_error_is_never_dropped(overstating_driver):
    with pytest.raises(Refused, match=r"CL_OUT_OF_RESOURCES.*taken to be 2,"):
        sizes_seen(8, 4)


def test_compile_work_group_size_has_all_three_sides():
    needs_groups_of(8)
    fixed = kernel("fixed_group")
    assert (fixed.compileWorkGroupSize(), kernel("numbers").compileWorkGroupSize()) == ((4, 2, 1), (0, 0, 0))
    assert sizes_seen((5, 5), sized=fixed)[0][:2] == (4, 2)
    with pytest.raises(cv.error, match=r"requires work-groups of \(4, 2, 1\)"):
        fixed.run((8, 8), (2, 2))


def test_local_memory():
    needs_groups_of(4)
    reverse, data = kernel("reverse_groups"), cv.UMat(np.arange(8, dtype=np.int32))
    own = reverse.localMemSize()
    reverse.args(Arg.PtrReadWrite(data), Arg.Local(16)).run(8, 4, sync=True)
    assert (data.get().tolist(), reverse.localMemSize()) == ([3, 2, 1, 0, 7, 6, 5, 4], own + 16)
    limit = ocl.Device.getDefault().localMemSize()
    reverse.set(1, Arg.Local(limit + 4))
    with pytest.raises(cv.error, match=f"limit .* is {limit};"):
        reverse.run(8, 4)


def test_timing_and_the_profile():
    sized = kernel("report_sizes").args(Arg.PtrWriteOnly(cv.UMat(np.zeros(6, np.int32))))
    timer = ocl.Timer()
    timer.start()
    nanoseconds = sized.runProfiling(1 << 12)
    timer.stop()
    assert 0 < nanoseconds <= timer.durationNS()
    assert sized.preferedWorkGroupSizeMultiple() >= 1
    with pytest.raises(cv.error, match=r"start\(\) first"):
        timer.stop()
    with cv.profile() as profile:
        sized.run(3, 1)
    assert [(launch.name, launch.global_size, launch.work_group_size) for launch in profile.launches] == [
        ("report_sizes", (3,), (1,))
    ]


def test_inside_fuse_a_kernel_keeps_its_place(rng):
    adder, double = kernel("add_number"), ocl.elementwise("a", "a * 2")

    @cv.fuse
    def steps(data):
        before = double(data)  # still waiting to read what the kernel overwrites
        add_number(double(data), data, 1, adder)
        return before, double(data)

    for _ in range(3):
        image = rng.integers(0, 60, (9, 14), np.uint8)
        assert_same(steps(cv.UMat(image)), (image * 2, image * 4 + 2))


def test_inside_fuse_arguments_set_outside_are_never_stale(image):
    adder, dst = kernel("add_number"), cv.UMat(image)
    steps = cv.fuse(lambda _: adder.run((111, 21)))
    for number in (1, 2, 3):
        adder.args(Arg.ReadOnlyNoSize(image), Arg.WriteOnly(dst, 3), number)
        steps(dst)
        assert_same(dst, image + number)


def test_a_failed_build_shows_the_log_and_the_lines():
    with pytest.raises(cv.error, match=r"ocl.Kernel: (?s:.*)undeclared") as failure:
        ocl.Kernel("broken", "__kernel void broken(__global int *out)\n{\n    out[0] = missing;\n}")
    assert str(failure.value).endswith("The offending lines:\n    3 |     out[0] = missing;")


def test_bad_sources_and_names():
    with pytest.raises(cv.error, match=r"no kernel absent; it has .*add_number"):
        kernel("absent")
    for arguments in ((SOURCE, "add_number"), ("numbers", None), ("numbers", ""), ("numbers", SOURCE + "\0")):
        with pytest.raises(cv.error, match=r"ocl\.Kernel: "):
            ocl.Kernel(*arguments)


def test_a_binary_keeps_its_signatures_in_another_process(tmp_path):
    source = ocl.ProgramSource("tests", "kernels", SOURCE)
    assert source.source() == SOURCE and source.hash() != ocl.ProgramSource(SOURCE + " ").hash()
    stored = tmp_path / "kernels.bin"
    stored.write_bytes(ocl.Context.getDefault().getProg(source).getBinary())
    run_python(f"""
        import numpy as np, pathlib, lucidcv as cv
        from lucidcv import ocl
        binary = ocl.ProgramSource.fromBinary("tests", "kernels", pathlib.Path({str(stored)!r}).read_bytes())
        for source in (ocl.Program(binary), {SOURCE!r}):  # the second comes from the disk cache
            out = cv.UMat(np.zeros(8, np.float32))
            ocl.Kernel("numbers", source).args(ocl.KernelArg.PtrWriteOnly(out), 1, 2, 0, 4, (5, 6, 7)).runTask()
            assert out.get().tolist() == [1, 2, 0, 4, 5, 6, 7, 0]
        """)


def test_a_damaged_or_foreign_binary_is_refused(monkeypatch):
    program = ocl.Program(SOURCE)
    with pytest.raises(cv.error, match="damaged; build from source"):
        ocl.Program(ocl.ProgramSource.fromBinary("", "", program.getBinary()[:-9]))
    with monkeypatch.context() as patch:
        patch.setattr(current_device(), "identity", ("another", "device"))
        foreign = program.getBinary()
    with pytest.raises(cv.error, match=r"made for \(another, device\)"):
        ocl.Program(ocl.ProgramSource.fromBinary("", "", foreign))


def reading(parameter):
    return ocl.Kernel("read", f"typedef struct {{ int x; }} Record; __kernel void read({parameter}) {{}}")


@pytest.mark.parametrize(
    ("parameter", "argument"),
    [
        ("__global const float *p", lambda: Arg.PtrReadOnly(np.zeros(4))),
        ("__global float4 *p", lambda: Arg.PtrWriteOnly(cv.UMat(np.zeros((4, 4, 4), np.uint8)))),
        ("__global int *p", lambda: Arg.PtrReadOnly(np.arange(4))),
        ("__global uint *p", lambda: Arg.PtrReadOnly(np.zeros(4, np.float32))),
        ("__constant float *p", lambda: Arg.Constant(np.zeros(4))),
        ("float4 v", lambda: Arg.Constant(np.zeros(2))),
    ],
)
def test_an_array_of_another_type_than_declared_is_refused(parameter, argument):
    with pytest.raises(cv.error, match=r"it takes \w+32, not \w+; convert"):
        reading(parameter).args(argument())


@pytest.mark.parametrize(
    ("parameter", "array"),
    [
        ("__global const uchar *p", np.zeros(4)),
        ("__global Record *p", np.zeros(4)),
        ("__global float2 *p", np.zeros(4, np.float32)),
        ("__global unsigned int *p", np.zeros(4, np.int32)),
        ("__global uint *p", np.zeros((2, 2, 4), np.uint8)),
        ("__global half *p", np.zeros(4, np.int16)),
    ],
)
def test_bytes_records_signs_and_packed_pixels_are_not(parameter, array):
    assert reading(parameter).args(Arg.PtrReadOnly(array)).runTask(sync=True)
