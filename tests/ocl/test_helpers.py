import numpy as np
import pytest

import lucidcv as cv
from lucidcv import ocl


@pytest.mark.parametrize(
    ("code", "names"),
    [
        (cv.CV_8UC1, "uchar uchar uchar"),
        (cv.CV_8UC2, "uchar2 uchar2 short"),
        (cv.CV_8SC3, "char3 char3 char3"),
        (cv.CV_8UC(16), "uchar16 uchar16 int4"),
        (cv.CV_16UC2, "ushort2 ushort2 int"),
        (cv.CV_16SC(16), "short16 short16 int8"),
        (cv.CV_16FC2, "half2 short2 short2"),
        (cv.CV_32FC4, "float4 int4 int4"),
        (cv.CV_64FC(8), "double8 ulong8 ulong8"),
        (cv.CV_32UC1, "uint uint uint"),
        (cv.CV_64SC2, "long2 long2 long2"),
    ],
)
def test_type_names(code, names):
    assert [ocl.typeToStr(code), ocl.memopTypeToStr(code), ocl.vecopTypeToStr(code)] == names.split()


@pytest.mark.parametrize("function", [ocl.typeToStr, ocl.memopTypeToStr, ocl.vecopTypeToStr])
def test_other_channel_counts_raise(function):
    with pytest.raises(cv.error, match="no vector of 5 channels"):
        function(cv.CV_8UC(5))


@pytest.mark.parametrize(
    ("source", "target", "channels", "name"),
    [
        (cv.CV_8U, cv.CV_8U, 3, "noconvert"),
        (cv.CV_64F, cv.CV_32F, 1, "convert_float"),
        (cv.CV_8U, cv.CV_16S, 4, "convert_short4"),
        (cv.CV_8S, cv.CV_16U, 1, "convert_ushort_sat"),
        (cv.CV_32S, cv.CV_8U, 2, "convert_uchar2_sat"),
        (cv.CV_32F, cv.CV_8U, 3, "convert_uchar3_sat_rte"),
        (cv.CV_32F, cv.CV_32S, 1, "convert_int_sat_rte"),
    ],
)
def test_conversions(source, target, channels, name):
    assert ocl.convertTypeStr(source, target, channels) == name


def test_coefficients():
    assert ocl.kernelToStr(np.float32([[-1, 0.25]])) == " -D COEFF=DIG(-1.000000000f)DIG(0.2500000000f)"
    assert ocl.kernelToStr(np.float32([2.5, 300, -4]), cv.CV_8U, "K") == " -D K=DIG(2)DIG(255)DIG(0)"
    assert ocl.kernelToStr(np.array([1 / 3, -np.inf])) == " -D COEFF=DIG(0.3333333333333333)DIG(-INFINITY)"
    with pytest.raises(cv.error, match="macro's name"):
        ocl.kernelToStr(np.ones(3), name="K -cl-fast-relaxed-math")


def test_coefficients_reach_a_kernel_exactly():
    taps, out = np.float32([1 / 3, -2e-7, 1e20]), cv.UMat(np.zeros(3, np.float32))
    source = "#define DIG(a) a,\n__constant float taps[] = {COEFF};\n"
    source += "__kernel void copy(__global float *out) { out[get_global_id(0)] = taps[get_global_id(0)]; }"
    ocl.Kernel("copy", source, ocl.kernelToStr(taps)).args(ocl.KernelArg.PtrWriteOnly(out)).run(3, 1)
    assert out.get().tolist() == taps.tolist()


@pytest.fixture
def prefer(monkeypatch):
    def set_widths(**widths):
        monkeypatch.setattr("lucidcv.ocl.helpers.device_info", lambda _, name: widths[name.rpartition("_")[2]])

    return set_widths


def test_vector_widths(prefer):
    prefer(CHAR=16, FLOAT=4)
    image, floats = cv.UMat(8, 64, cv.CV_8UC3), cv.UMat(8, 64, cv.CV_32FC3)
    width = ocl.predictOptimalVectorWidth
    assert [width(image), width(image[:, :40]), width(image[:, 4:36]), width(image[:, :4])] == [16, 8, 4, 1]
    assert (width(image, None, cv.UMat(), image[:, :40]), width(np.zeros((3, 20), np.uint8))) == (8, 4)
    assert (width(image, floats), width(image, floats, strat=ocl.OCL_VECTOR_MAX)) == (1, 4)
    prefer(CHAR=1)
    assert [width(image), width(cv.UMat(8, 64, cv.CV_16SC1)), width(floats)] == [4, 2, 1]


def test_byte_offsets_are_tested_against_byte_widths(prefer):
    prefer(CHAR=16, FLOAT=4)
    floats = cv.UMat(8, 64, cv.CV_32FC1)
    assert [ocl.predictOptimalVectorWidth(floats[:, x : x + 32]) for x in (1, 2, 4)] == [1, 2, 4]
    assert ocl.predictOptimalVectorWidth(cv.UMat(8, 33, cv.CV_32FC1)[:, :32]) == 1


def test_a_preferred_width_of_zero_gives_one(prefer):
    prefer(CHAR=16, DOUBLE=0)
    assert ocl.predictOptimalVectorWidth(cv.UMat(8, 64, cv.CV_64FC1)) == 1
