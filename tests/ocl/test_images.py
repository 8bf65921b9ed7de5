import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv
from lucidcv import ocl
from lucidcv.ocl import KernelArg as Arg

SOURCE = """
__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
__kernel void unpack(read_only image2d_t src, __global float *dst, int rows, int cols, char kind)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= cols || at.y >= rows) return;
    float4 pixel = kind == 'f' ? read_imagef(src, nearest, at)
                 : kind == 'u' ? convert_float4(read_imageui(src, nearest, at))
                               : convert_float4(read_imagei(src, nearest, at));
    vstore4(pixel, at.y * cols + at.x, dst);
}
"""


@pytest.fixture(autouse=True)
def needs_images():
    if not ocl.Device.getDefault().imageSupport():
        pytest.skip("this device has no images")


@pytest.fixture
def pixels(rng):
    return rng.integers(0, 128, (13, 19, 4), np.uint8)


def sampled(image, shape, kind="u"):
    rows, cols, channels = shape
    out = cv.UMat(rows, cols, cv.CV_32FC4)
    ocl.Kernel("unpack", SOURCE).args(image, Arg.PtrWriteOnly(out), rows, cols, ord(kind)).run((cols, rows))
    return out.get()[..., :channels]


@pytest.mark.parametrize("key", [np.s_[:], np.s_[4:], np.s_[3:], np.s_[2:9, 5:16], np.s_[::-1, ::2]])
def test_an_image_starts_at_its_views_offset(pixels, key):
    assert_same(sampled(ocl.Image2D(cv.UMat(pixels)[key]), pixels[key].shape), pixels[key].astype(np.float32))


@pytest.mark.parametrize("channels", [1, 2, 4])
@pytest.mark.parametrize("depth", ["8U", "8S", "16U", "16S", "32S", "16F", "32F"])
@pytest.mark.parametrize("norm", [False, True])
def test_each_format_works_or_says_that_it_does_not(pixels, depth, channels, norm):
    code = getattr(cv, f"CV_{depth}")
    array = pixels[..., :channels].astype(cv.UMat(1, 1, code).dtype)
    if (depth, channels) == ("16F", 1) and "Portable" in ocl.Platform().name():
        pytest.skip("PoCL lists this format, and then reads it wrongly")
    if not ocl.Image2D.isFormatSupported(code, channels, norm):
        assert channels != 4 or depth[-1] != "U", "OpenCL requires this format"
        with pytest.raises(cv.error, match=r"ocl.Image2D: .* image format"):
            ocl.Image2D(array, norm)
        return
    values = sampled(ocl.Image2D(array, norm), array.shape, "f" if norm else array.dtype.kind)
    np.testing.assert_allclose(values, array / (np.iinfo(array.dtype).max if norm else 1), rtol=1e-6)


def test_formats_that_no_device_has(pixels):
    assert not ocl.Image2D.isFormatSupported(cv.CV_8U, 3, False)
    assert not ocl.Image2D.isFormatSupported(cv.CV_64F, 1, False)
    for bad, message in ((pixels[..., :3], "3 channels"), (pixels[None], "one image"), (pixels[:0], "with pixels")):
        with pytest.raises(cv.error, match=message):
            ocl.Image2D(bad)
    with pytest.raises(cv.error, match="use tiles"):
        ocl.Image2D(np.zeros((1, ocl.Device.getDefault().image2DMaxWidth() + 1), np.uint8))


def test_a_device_without_images(pixels, monkeypatch):
    for module in ("runtime.images", "ocl.image"):
        monkeypatch.setattr(f"lucidcv.{module}.device_info", lambda device, name: False)
    assert not ocl.Image2D.isFormatSupported(cv.CV_8U, 4, False)
    with pytest.raises(cv.error, match="has no images; pass the array with KernelArg"):
        ocl.Image2D(pixels)


def test_an_alias_follows_its_array_and_a_copy_does_not():
    array = cv.UMat(4, 256, cv.CV_8UC4, (1, 1, 1, 1))
    with pytest.raises(cv.error, match="canCreateAlias"):
        ocl.Image2D(array[1:], alias=True)
    alias = ocl.Image2D.canCreateAlias(array)
    copy, maybe_alias = ocl.Image2D(array), ocl.Image2D(array, alias=alias)
    array[...] = 2
    assert (sampled(copy, array.shape) == 1).all()
    assert (sampled(maybe_alias, array.shape) == 1 + alias).all()


def test_images_and_buffers_are_not_mixed_up(pixels):
    unpack = ocl.Kernel("unpack", SOURCE)
    with pytest.raises(cv.error, match="takes an Image2D"):
        unpack.set(0, Arg.PtrReadOnly(pixels))
    with pytest.raises(cv.error, match="takes a UMat"):
        unpack.set(1, ocl.Image2D(pixels))
