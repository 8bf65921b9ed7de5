"""OpenCV's Transparent API on any OpenCL device: `import lucidcv as cv`."""

# Written by stubs/generate.py from the source's annotations and docstrings. Change those, and run it again.
# mypy: disable-error-code="override, overload-overlap, overload-cannot-match"
# ruff: noqa
# fmt: off
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self, overload

import cv2 as _cv2
from lucidcv.types import HostArray
from lucidcv.umat.array import UMatLike

from lucidcv import dnn as dnn
from lucidcv import ocl as ocl
from lucidcv.dispatch.cv2_names import *
from lucidcv.dispatch.fusion import fuse as fuse
from lucidcv.dispatch.profiling.profiles import profile as profile
from lucidcv.dnn.params import Image2BlobParams as _Image2BlobParams
from lucidcv.errors import FallbackWarning as FallbackWarning
from lucidcv.errors import error as error
from lucidcv.features.detection.keypoints import KeyPoint as KeyPoint
from lucidcv.features.detection.keypoints import KeyPoints
from lucidcv.features.matching.dmatch import DMatch as DMatch
from lucidcv.features.matching.results import KnnMatches
from lucidcv.features.matching.results import Matches
from lucidcv.features.matching.results import RadiusMatches
from lucidcv.features.verification.geometry import TwoViewGeometry as TwoViewGeometry
from lucidcv.ocl.devices import Device as _Device
from lucidcv.umat.array import UMat as UMat

__version__: str
ACCESS_FAST: int; ACCESS_MASK: int; ACCESS_READ: int; ACCESS_RW: int; ACCESS_WRITE: int;
ADAPTIVE_THRESH_GAUSSIAN_C: int; ADAPTIVE_THRESH_MEAN_C: int; ALGO_HINT_ACCURATE: int; ALGO_HINT_APPROX: int;
ALGO_HINT_DEFAULT: int; BORDER_CONSTANT: int; BORDER_DEFAULT: int; BORDER_ISOLATED: int; BORDER_REFLECT: int;
BORDER_REFLECT101: int; BORDER_REFLECT_101: int; BORDER_REPLICATE: int; BORDER_TRANSPARENT: int; BORDER_WRAP: int;
CCL_BBDT: int; CCL_BOLELLI: int; CCL_DEFAULT: int; CCL_GRANA: int; CCL_SAUF: int; CCL_SPAGHETTI: int; CCL_WU: int;
CC_STAT_AREA: int; CC_STAT_HEIGHT: int; CC_STAT_LEFT: int; CC_STAT_MAX: int; CC_STAT_TOP: int; CC_STAT_WIDTH: int;
CMP_EQ: int; CMP_GE: int; CMP_GT: int; CMP_LE: int; CMP_LT: int; CMP_NE: int; COLORMAP_AUTUMN: int; COLORMAP_BONE: int;
COLORMAP_CIVIDIS: int; COLORMAP_COOL: int; COLORMAP_DEEPGREEN: int; COLORMAP_HOT: int; COLORMAP_HSV: int;
COLORMAP_INFERNO: int; COLORMAP_JET: int; COLORMAP_MAGMA: int; COLORMAP_OCEAN: int; COLORMAP_PARULA: int;
COLORMAP_PINK: int; COLORMAP_PLASMA: int; COLORMAP_RAINBOW: int; COLORMAP_SPRING: int; COLORMAP_SUMMER: int;
COLORMAP_TURBO: int; COLORMAP_TWILIGHT: int; COLORMAP_TWILIGHT_SHIFTED: int; COLORMAP_VIRIDIS: int;
COLORMAP_WINTER: int; COLOR_BAYER_BG2BGR: int; COLOR_BAYER_BG2BGRA: int; COLOR_BAYER_BG2BGR_EA: int;
COLOR_BAYER_BG2BGR_VNG: int; COLOR_BAYER_BG2GRAY: int; COLOR_BAYER_BG2RGB: int; COLOR_BAYER_BG2RGBA: int;
COLOR_BAYER_BG2RGB_EA: int; COLOR_BAYER_BG2RGB_VNG: int; COLOR_BAYER_BGGR2BGR: int; COLOR_BAYER_BGGR2BGRA: int;
COLOR_BAYER_BGGR2BGR_EA: int; COLOR_BAYER_BGGR2BGR_VNG: int; COLOR_BAYER_BGGR2GRAY: int; COLOR_BAYER_BGGR2RGB: int;
COLOR_BAYER_BGGR2RGBA: int; COLOR_BAYER_BGGR2RGB_EA: int; COLOR_BAYER_BGGR2RGB_VNG: int; COLOR_BAYER_GB2BGR: int;
COLOR_BAYER_GB2BGRA: int; COLOR_BAYER_GB2BGR_EA: int; COLOR_BAYER_GB2BGR_VNG: int; COLOR_BAYER_GB2GRAY: int;
COLOR_BAYER_GB2RGB: int; COLOR_BAYER_GB2RGBA: int; COLOR_BAYER_GB2RGB_EA: int; COLOR_BAYER_GB2RGB_VNG: int;
COLOR_BAYER_GBRG2BGR: int; COLOR_BAYER_GBRG2BGRA: int; COLOR_BAYER_GBRG2BGR_EA: int; COLOR_BAYER_GBRG2BGR_VNG: int;
COLOR_BAYER_GBRG2GRAY: int; COLOR_BAYER_GBRG2RGB: int; COLOR_BAYER_GBRG2RGBA: int; COLOR_BAYER_GBRG2RGB_EA: int;
COLOR_BAYER_GBRG2RGB_VNG: int; COLOR_BAYER_GR2BGR: int; COLOR_BAYER_GR2BGRA: int; COLOR_BAYER_GR2BGR_EA: int;
COLOR_BAYER_GR2BGR_VNG: int; COLOR_BAYER_GR2GRAY: int; COLOR_BAYER_GR2RGB: int; COLOR_BAYER_GR2RGBA: int;
COLOR_BAYER_GR2RGB_EA: int; COLOR_BAYER_GR2RGB_VNG: int; COLOR_BAYER_GRBG2BGR: int; COLOR_BAYER_GRBG2BGRA: int;
COLOR_BAYER_GRBG2BGR_EA: int; COLOR_BAYER_GRBG2BGR_VNG: int; COLOR_BAYER_GRBG2GRAY: int; COLOR_BAYER_GRBG2RGB: int;
COLOR_BAYER_GRBG2RGBA: int; COLOR_BAYER_GRBG2RGB_EA: int; COLOR_BAYER_GRBG2RGB_VNG: int; COLOR_BAYER_RG2BGR: int;
COLOR_BAYER_RG2BGRA: int; COLOR_BAYER_RG2BGR_EA: int; COLOR_BAYER_RG2BGR_VNG: int; COLOR_BAYER_RG2GRAY: int;
COLOR_BAYER_RG2RGB: int; COLOR_BAYER_RG2RGBA: int; COLOR_BAYER_RG2RGB_EA: int; COLOR_BAYER_RG2RGB_VNG: int;
COLOR_BAYER_RGGB2BGR: int; COLOR_BAYER_RGGB2BGRA: int; COLOR_BAYER_RGGB2BGR_EA: int; COLOR_BAYER_RGGB2BGR_VNG: int;
COLOR_BAYER_RGGB2GRAY: int; COLOR_BAYER_RGGB2RGB: int; COLOR_BAYER_RGGB2RGBA: int; COLOR_BAYER_RGGB2RGB_EA: int;
COLOR_BAYER_RGGB2RGB_VNG: int; COLOR_BGR2BGR555: int; COLOR_BGR2BGR565: int; COLOR_BGR2BGRA: int; COLOR_BGR2GRAY: int;
COLOR_BGR2HLS: int; COLOR_BGR2HLS_FULL: int; COLOR_BGR2HSV: int; COLOR_BGR2HSV_FULL: int; COLOR_BGR2LAB: int;
COLOR_BGR2LUV: int; COLOR_BGR2Lab: int; COLOR_BGR2Luv: int; COLOR_BGR2OKLAB: int; COLOR_BGR2Oklab: int;
COLOR_BGR2RGB: int; COLOR_BGR2RGBA: int; COLOR_BGR2XYZ: int; COLOR_BGR2YCR_CB: int; COLOR_BGR2YCrCb: int;
COLOR_BGR2YUV: int; COLOR_BGR2YUV_I420: int; COLOR_BGR2YUV_IYUV: int; COLOR_BGR2YUV_UYNV: int; COLOR_BGR2YUV_UYVY: int;
COLOR_BGR2YUV_Y422: int; COLOR_BGR2YUV_YUNV: int; COLOR_BGR2YUV_YUY2: int; COLOR_BGR2YUV_YUYV: int;
COLOR_BGR2YUV_YV12: int; COLOR_BGR2YUV_YVYU: int; COLOR_BGR5552BGR: int; COLOR_BGR5552BGRA: int; COLOR_BGR5552GRAY: int;
COLOR_BGR5552RGB: int; COLOR_BGR5552RGBA: int; COLOR_BGR5652BGR: int; COLOR_BGR5652BGRA: int; COLOR_BGR5652GRAY: int;
COLOR_BGR5652RGB: int; COLOR_BGR5652RGBA: int; COLOR_BGRA2BGR: int; COLOR_BGRA2BGR555: int; COLOR_BGRA2BGR565: int;
COLOR_BGRA2GRAY: int; COLOR_BGRA2RGB: int; COLOR_BGRA2RGBA: int; COLOR_BGRA2YUV_I420: int; COLOR_BGRA2YUV_IYUV: int;
COLOR_BGRA2YUV_UYNV: int; COLOR_BGRA2YUV_UYVY: int; COLOR_BGRA2YUV_Y422: int; COLOR_BGRA2YUV_YUNV: int;
COLOR_BGRA2YUV_YUY2: int; COLOR_BGRA2YUV_YUYV: int; COLOR_BGRA2YUV_YV12: int; COLOR_BGRA2YUV_YVYU: int;
COLOR_BayerBG2BGR: int; COLOR_BayerBG2BGRA: int; COLOR_BayerBG2BGR_EA: int; COLOR_BayerBG2BGR_VNG: int;
COLOR_BayerBG2GRAY: int; COLOR_BayerBG2RGB: int; COLOR_BayerBG2RGBA: int; COLOR_BayerBG2RGB_EA: int;
COLOR_BayerBG2RGB_VNG: int; COLOR_BayerBGGR2BGR: int; COLOR_BayerBGGR2BGRA: int; COLOR_BayerBGGR2BGR_EA: int;
COLOR_BayerBGGR2BGR_VNG: int; COLOR_BayerBGGR2GRAY: int; COLOR_BayerBGGR2RGB: int; COLOR_BayerBGGR2RGBA: int;
COLOR_BayerBGGR2RGB_EA: int; COLOR_BayerBGGR2RGB_VNG: int; COLOR_BayerGB2BGR: int; COLOR_BayerGB2BGRA: int;
COLOR_BayerGB2BGR_EA: int; COLOR_BayerGB2BGR_VNG: int; COLOR_BayerGB2GRAY: int; COLOR_BayerGB2RGB: int;
COLOR_BayerGB2RGBA: int; COLOR_BayerGB2RGB_EA: int; COLOR_BayerGB2RGB_VNG: int; COLOR_BayerGBRG2BGR: int;
COLOR_BayerGBRG2BGRA: int; COLOR_BayerGBRG2BGR_EA: int; COLOR_BayerGBRG2BGR_VNG: int; COLOR_BayerGBRG2GRAY: int;
COLOR_BayerGBRG2RGB: int; COLOR_BayerGBRG2RGBA: int; COLOR_BayerGBRG2RGB_EA: int; COLOR_BayerGBRG2RGB_VNG: int;
COLOR_BayerGR2BGR: int; COLOR_BayerGR2BGRA: int; COLOR_BayerGR2BGR_EA: int; COLOR_BayerGR2BGR_VNG: int;
COLOR_BayerGR2GRAY: int; COLOR_BayerGR2RGB: int; COLOR_BayerGR2RGBA: int; COLOR_BayerGR2RGB_EA: int;
COLOR_BayerGR2RGB_VNG: int; COLOR_BayerGRBG2BGR: int; COLOR_BayerGRBG2BGRA: int; COLOR_BayerGRBG2BGR_EA: int;
COLOR_BayerGRBG2BGR_VNG: int; COLOR_BayerGRBG2GRAY: int; COLOR_BayerGRBG2RGB: int; COLOR_BayerGRBG2RGBA: int;
COLOR_BayerGRBG2RGB_EA: int; COLOR_BayerGRBG2RGB_VNG: int; COLOR_BayerRG2BGR: int; COLOR_BayerRG2BGRA: int;
COLOR_BayerRG2BGR_EA: int; COLOR_BayerRG2BGR_VNG: int; COLOR_BayerRG2GRAY: int; COLOR_BayerRG2RGB: int;
COLOR_BayerRG2RGBA: int; COLOR_BayerRG2RGB_EA: int; COLOR_BayerRG2RGB_VNG: int; COLOR_BayerRGGB2BGR: int;
COLOR_BayerRGGB2BGRA: int; COLOR_BayerRGGB2BGR_EA: int; COLOR_BayerRGGB2BGR_VNG: int; COLOR_BayerRGGB2GRAY: int;
COLOR_BayerRGGB2RGB: int; COLOR_BayerRGGB2RGBA: int; COLOR_BayerRGGB2RGB_EA: int; COLOR_BayerRGGB2RGB_VNG: int;
COLOR_GRAY2BGR: int; COLOR_GRAY2BGR555: int; COLOR_GRAY2BGR565: int; COLOR_GRAY2BGRA: int; COLOR_GRAY2RGB: int;
COLOR_GRAY2RGBA: int; COLOR_HLS2BGR: int; COLOR_HLS2BGR_FULL: int; COLOR_HLS2RGB: int; COLOR_HLS2RGB_FULL: int;
COLOR_HSV2BGR: int; COLOR_HSV2BGR_FULL: int; COLOR_HSV2RGB: int; COLOR_HSV2RGB_FULL: int; COLOR_LAB2BGR: int;
COLOR_LAB2LBGR: int; COLOR_LAB2LRGB: int; COLOR_LAB2RGB: int; COLOR_LBGR2LAB: int; COLOR_LBGR2LUV: int;
COLOR_LBGR2Lab: int; COLOR_LBGR2Luv: int; COLOR_LRGB2LAB: int; COLOR_LRGB2LUV: int; COLOR_LRGB2Lab: int;
COLOR_LRGB2Luv: int; COLOR_LUV2BGR: int; COLOR_LUV2LBGR: int; COLOR_LUV2LRGB: int; COLOR_LUV2RGB: int;
COLOR_Lab2BGR: int; COLOR_Lab2LBGR: int; COLOR_Lab2LRGB: int; COLOR_Lab2RGB: int; COLOR_Luv2BGR: int;
COLOR_Luv2LBGR: int; COLOR_Luv2LRGB: int; COLOR_Luv2RGB: int; COLOR_M_RGBA2RGBA: int; COLOR_OKLAB2BGR: int;
COLOR_OKLAB2RGB: int; COLOR_Oklab2BGR: int; COLOR_Oklab2RGB: int; COLOR_RGB2BGR: int; COLOR_RGB2BGR555: int;
COLOR_RGB2BGR565: int; COLOR_RGB2BGRA: int; COLOR_RGB2GRAY: int; COLOR_RGB2HLS: int; COLOR_RGB2HLS_FULL: int;
COLOR_RGB2HSV: int; COLOR_RGB2HSV_FULL: int; COLOR_RGB2LAB: int; COLOR_RGB2LUV: int; COLOR_RGB2Lab: int;
COLOR_RGB2Luv: int; COLOR_RGB2OKLAB: int; COLOR_RGB2Oklab: int; COLOR_RGB2RGBA: int; COLOR_RGB2XYZ: int;
COLOR_RGB2YCR_CB: int; COLOR_RGB2YCrCb: int; COLOR_RGB2YUV: int; COLOR_RGB2YUV_I420: int; COLOR_RGB2YUV_IYUV: int;
COLOR_RGB2YUV_UYNV: int; COLOR_RGB2YUV_UYVY: int; COLOR_RGB2YUV_Y422: int; COLOR_RGB2YUV_YUNV: int;
COLOR_RGB2YUV_YUY2: int; COLOR_RGB2YUV_YUYV: int; COLOR_RGB2YUV_YV12: int; COLOR_RGB2YUV_YVYU: int; COLOR_RGBA2BGR: int;
COLOR_RGBA2BGR555: int; COLOR_RGBA2BGR565: int; COLOR_RGBA2BGRA: int; COLOR_RGBA2GRAY: int; COLOR_RGBA2M_RGBA: int;
COLOR_RGBA2RGB: int; COLOR_RGBA2YUV_I420: int; COLOR_RGBA2YUV_IYUV: int; COLOR_RGBA2YUV_UYNV: int;
COLOR_RGBA2YUV_UYVY: int; COLOR_RGBA2YUV_Y422: int; COLOR_RGBA2YUV_YUNV: int; COLOR_RGBA2YUV_YUY2: int;
COLOR_RGBA2YUV_YUYV: int; COLOR_RGBA2YUV_YV12: int; COLOR_RGBA2YUV_YVYU: int; COLOR_RGBA2mRGBA: int; COLOR_XYZ2BGR: int;
COLOR_XYZ2RGB: int; COLOR_YCR_CB2BGR: int; COLOR_YCR_CB2RGB: int; COLOR_YCrCb2BGR: int; COLOR_YCrCb2RGB: int;
COLOR_YUV2BGR: int; COLOR_YUV2BGRA_I420: int; COLOR_YUV2BGRA_IYUV: int; COLOR_YUV2BGRA_NV12: int;
COLOR_YUV2BGRA_NV21: int; COLOR_YUV2BGRA_UYNV: int; COLOR_YUV2BGRA_UYVY: int; COLOR_YUV2BGRA_Y422: int;
COLOR_YUV2BGRA_YUNV: int; COLOR_YUV2BGRA_YUY2: int; COLOR_YUV2BGRA_YUYV: int; COLOR_YUV2BGRA_YV12: int;
COLOR_YUV2BGRA_YVYU: int; COLOR_YUV2BGR_I420: int; COLOR_YUV2BGR_IYUV: int; COLOR_YUV2BGR_NV12: int;
COLOR_YUV2BGR_NV21: int; COLOR_YUV2BGR_UYNV: int; COLOR_YUV2BGR_UYVY: int; COLOR_YUV2BGR_Y422: int;
COLOR_YUV2BGR_YUNV: int; COLOR_YUV2BGR_YUY2: int; COLOR_YUV2BGR_YUYV: int; COLOR_YUV2BGR_YV12: int;
COLOR_YUV2BGR_YVYU: int; COLOR_YUV2GRAY_420: int; COLOR_YUV2GRAY_I420: int; COLOR_YUV2GRAY_IYUV: int;
COLOR_YUV2GRAY_NV12: int; COLOR_YUV2GRAY_NV21: int; COLOR_YUV2GRAY_UYNV: int; COLOR_YUV2GRAY_UYVY: int;
COLOR_YUV2GRAY_Y422: int; COLOR_YUV2GRAY_YUNV: int; COLOR_YUV2GRAY_YUY2: int; COLOR_YUV2GRAY_YUYV: int;
COLOR_YUV2GRAY_YV12: int; COLOR_YUV2GRAY_YVYU: int; COLOR_YUV2RGB: int; COLOR_YUV2RGBA_I420: int;
COLOR_YUV2RGBA_IYUV: int; COLOR_YUV2RGBA_NV12: int; COLOR_YUV2RGBA_NV21: int; COLOR_YUV2RGBA_UYNV: int;
COLOR_YUV2RGBA_UYVY: int; COLOR_YUV2RGBA_Y422: int; COLOR_YUV2RGBA_YUNV: int; COLOR_YUV2RGBA_YUY2: int;
COLOR_YUV2RGBA_YUYV: int; COLOR_YUV2RGBA_YV12: int; COLOR_YUV2RGBA_YVYU: int; COLOR_YUV2RGB_I420: int;
COLOR_YUV2RGB_IYUV: int; COLOR_YUV2RGB_NV12: int; COLOR_YUV2RGB_NV21: int; COLOR_YUV2RGB_UYNV: int;
COLOR_YUV2RGB_UYVY: int; COLOR_YUV2RGB_Y422: int; COLOR_YUV2RGB_YUNV: int; COLOR_YUV2RGB_YUY2: int;
COLOR_YUV2RGB_YUYV: int; COLOR_YUV2RGB_YV12: int; COLOR_YUV2RGB_YVYU: int; COLOR_YUV420P2BGR: int;
COLOR_YUV420P2BGRA: int; COLOR_YUV420P2GRAY: int; COLOR_YUV420P2RGB: int; COLOR_YUV420P2RGBA: int;
COLOR_YUV420SP2BGR: int; COLOR_YUV420SP2BGRA: int; COLOR_YUV420SP2GRAY: int; COLOR_YUV420SP2RGB: int;
COLOR_YUV420SP2RGBA: int; COLOR_YUV420p2BGR: int; COLOR_YUV420p2BGRA: int; COLOR_YUV420p2GRAY: int;
COLOR_YUV420p2RGB: int; COLOR_YUV420p2RGBA: int; COLOR_YUV420sp2BGR: int; COLOR_YUV420sp2BGRA: int;
COLOR_YUV420sp2GRAY: int; COLOR_YUV420sp2RGB: int; COLOR_YUV420sp2RGBA: int; COLOR_mRGBA2RGBA: int; CV_16BF: int;
CV_16BFC1: int; CV_16BFC2: int; CV_16BFC3: int; CV_16BFC4: int; CV_16F: int; CV_16FC1: int; CV_16FC2: int;
CV_16FC3: int; CV_16FC4: int; CV_16S: int; CV_16SC1: int; CV_16SC2: int; CV_16SC3: int; CV_16SC4: int; CV_16U: int;
CV_16UC1: int; CV_16UC2: int; CV_16UC3: int; CV_16UC4: int; CV_32F: int; CV_32FC1: int; CV_32FC2: int; CV_32FC3: int;
CV_32FC4: int; CV_32S: int; CV_32SC1: int; CV_32SC2: int; CV_32SC3: int; CV_32SC4: int; CV_32U: int; CV_32UC1: int;
CV_32UC2: int; CV_32UC3: int; CV_32UC4: int; CV_64F: int; CV_64FC1: int; CV_64FC2: int; CV_64FC3: int; CV_64FC4: int;
CV_64S: int; CV_64SC1: int; CV_64SC2: int; CV_64SC3: int; CV_64SC4: int; CV_64U: int; CV_64UC1: int; CV_64UC2: int;
CV_64UC3: int; CV_64UC4: int; CV_8S: int; CV_8SC1: int; CV_8SC2: int; CV_8SC3: int; CV_8SC4: int; CV_8U: int;
CV_8UC1: int; CV_8UC2: int; CV_8UC3: int; CV_8UC4: int; CV_Bool: int; CV_BoolC1: int; CV_BoolC2: int; CV_BoolC3: int;
CV_BoolC4: int; DATA_LAYOUT_NCHW: int; DATA_LAYOUT_NHWC: int; DCT_INVERSE: int; DCT_ROWS: int;
DESCRIPTOR_MATCHER_BRUTEFORCE: int; DESCRIPTOR_MATCHER_BRUTEFORCE_HAMMING: int;
DESCRIPTOR_MATCHER_BRUTEFORCE_HAMMINGLUT: int; DESCRIPTOR_MATCHER_BRUTEFORCE_L1: int;
DESCRIPTOR_MATCHER_BRUTEFORCE_SL2: int; DESCRIPTOR_MATCHER_FLANNBASED: int; DFT_COMPLEX_INPUT: int;
DFT_COMPLEX_OUTPUT: int; DFT_INVERSE: int; DFT_REAL_OUTPUT: int; DFT_ROWS: int; DFT_SCALE: int;
DISOPTICAL_FLOW_PRESET_FAST: int; DISOPTICAL_FLOW_PRESET_MEDIUM: int; DISOPTICAL_FLOW_PRESET_ULTRAFAST: int;
DISOpticalFlow_PRESET_FAST: int; DISOpticalFlow_PRESET_MEDIUM: int; DISOpticalFlow_PRESET_ULTRAFAST: int; DIST_C: int;
DIST_L1: int; DIST_L2: int; DIST_MASK_3: int; DIST_MASK_5: int; DIST_MASK_PRECISE: int; DNN_LAYOUT_NCHW: int;
DNN_LAYOUT_NHWC: int; DescriptorMatcher_BRUTEFORCE: int; DescriptorMatcher_BRUTEFORCE_HAMMING: int;
DescriptorMatcher_BRUTEFORCE_HAMMINGLUT: int; DescriptorMatcher_BRUTEFORCE_L1: int;
DescriptorMatcher_BRUTEFORCE_SL2: int; DescriptorMatcher_FLANNBASED: int; FAST_FEATURE_DETECTOR_FAST_N: int;
FAST_FEATURE_DETECTOR_NONMAX_SUPPRESSION: int; FAST_FEATURE_DETECTOR_THRESHOLD: int;
FAST_FEATURE_DETECTOR_TYPE_5_8: int; FAST_FEATURE_DETECTOR_TYPE_7_12: int; FAST_FEATURE_DETECTOR_TYPE_9_16: int;
FILTER_SCHARR: int; FastFeatureDetector_FAST_N: int; FastFeatureDetector_NONMAX_SUPPRESSION: int;
FastFeatureDetector_THRESHOLD: int; FastFeatureDetector_TYPE_5_8: int; FastFeatureDetector_TYPE_7_12: int;
FastFeatureDetector_TYPE_9_16: int; GEMM_1_T: int; GEMM_2_T: int; GEMM_3_T: int; INTER_AREA: int; INTER_BITS: int;
INTER_BITS2: int; INTER_CUBIC: int; INTER_LANCZOS4: int; INTER_LINEAR: int; INTER_LINEAR_EXACT: int; INTER_MAX: int;
INTER_NEAREST: int; INTER_NEAREST_EXACT: int; INTER_TAB_SIZE: int; INTER_TAB_SIZE2: int; MORPH_BLACKHAT: int;
MORPH_CLOSE: int; MORPH_CROSS: int; MORPH_DIAMOND: int; MORPH_DILATE: int; MORPH_ELLIPSE: int; MORPH_ERODE: int;
MORPH_GRADIENT: int; MORPH_HITMISS: int; MORPH_OPEN: int; MORPH_RECT: int; MORPH_TOPHAT: int; NORM_HAMMING: int;
NORM_HAMMING2: int; NORM_INF: int; NORM_L1: int; NORM_L2: int; NORM_L2SQR: int; NORM_MINMAX: int; NORM_RELATIVE: int;
NORM_TYPE_MASK: int; OPTFLOW_FARNEBACK_GAUSSIAN: int; OPTFLOW_LK_GET_MIN_EIGENVALS: int; OPTFLOW_USE_INITIAL_FLOW: int;
ORB_FAST_SCORE: int; ORB_HARRIS_SCORE: int; REDUCE_AVG: int; REDUCE_L1: int; REDUCE_L2: int; REDUCE_LOG_SUM: int;
REDUCE_LOG_SUM_EXP: int; REDUCE_MAX: int; REDUCE_MIN: int; REDUCE_PROD: int; REDUCE_SUM: int; REDUCE_SUM2: int;
ROTATE_180: int; ROTATE_90_CLOCKWISE: int; ROTATE_90_COUNTERCLOCKWISE: int;
STEREO_BM_PREFILTER_NORMALIZED_RESPONSE: int; STEREO_BM_PREFILTER_XSOBEL: int; STEREO_MATCHER_DISP_SCALE: int;
STEREO_MATCHER_DISP_SHIFT: int; STEREO_SGBM_MODE_HH: int; STEREO_SGBM_MODE_HH4: int; STEREO_SGBM_MODE_SGBM: int;
STEREO_SGBM_MODE_SGBM_3WAY: int; StereoBM_PREFILTER_NORMALIZED_RESPONSE: int; StereoBM_PREFILTER_XSOBEL: int;
StereoMatcher_DISP_SCALE: int; StereoMatcher_DISP_SHIFT: int; StereoSGBM_MODE_HH: int; StereoSGBM_MODE_HH4: int;
StereoSGBM_MODE_SGBM: int; StereoSGBM_MODE_SGBM_3WAY: int; TERM_CRITERIA_COUNT: int; TERM_CRITERIA_EPS: int;
TERM_CRITERIA_MAX_ITER: int; THRESH_BINARY: int; THRESH_BINARY_INV: int; THRESH_DRYRUN: int; THRESH_MASK: int;
THRESH_OTSU: int; THRESH_TOZERO: int; THRESH_TOZERO_INV: int; THRESH_TRIANGLE: int; THRESH_TRUNC: int; TM_CCOEFF: int;
TM_CCOEFF_NORMED: int; TM_CCORR: int; TM_CCORR_NORMED: int; TM_SQDIFF: int; TM_SQDIFF_NORMED: int;
TermCriteria_COUNT: int; TermCriteria_EPS: int; TermCriteria_MAX_ITER: int; USAGE_ALLOCATE_DEVICE_MEMORY: int;
USAGE_ALLOCATE_HOST_MEMORY: int; USAGE_ALLOCATE_SHARED_MEMORY: int; USAGE_DEFAULT: int; WARP_FILL_OUTLIERS: int;
WARP_INVERSE_MAP: int; WARP_RELATIVE_MAP: int;

class BFMatcher(DescriptorMatcher):
    """Finds each query descriptor's nearest train descriptors, exactly, by comparing all pairs.

    normType is NORM_L1, NORM_L2 or NORM_L2SQR for float32 and uint8, or NORM_HAMMING or NORM_HAMMING2 for uint8.
    With crossCheck, a pair matches only if each is the other's nearest.

    Parameters:
        normType: A NORM_ constant, such as NORM_L2.
        crossCheck: Whether a pair matches only if each is the other's nearest.

    For types, tolerance and differences from cv2, see `BFMatcher.match`, `BFMatcher.knnMatch`, `BFMatcher.radiusMatch`.
    """
    def __init__(self, normType: int = NORM_L2, crossCheck: bool = False) -> None: ...
    def add(self, descriptors: Sequence[UMatLike | HostArray | None]) -> None:
        """Add a list of train images. As in cv2, a search sees any change to them."""
    def clear(self) -> None:
        """Forget the train images."""
    def clone(self, emptyTrainData: bool = False) -> BFMatcher:
        """A matcher with the same settings and, unless `emptyTrainData`, copies of the train images."""
    @classmethod
    def create(cls, normType: int = NORM_L2, crossCheck: bool = False) -> Self:
        """Finds each query descriptor's nearest train descriptors, exactly, by comparing all pairs.

        normType is NORM_L1, NORM_L2 or NORM_L2SQR for float32 and uint8, or NORM_HAMMING or NORM_HAMMING2 for uint8.
        With crossCheck, a pair matches only if each is the other's nearest.

        Parameters:
            normType: A NORM_ constant, such as NORM_L2.
            crossCheck: Whether a pair matches only if each is the other's nearest.

        For types, tolerance and differences from cv2, see `BFMatcher.match`, `BFMatcher.knnMatch`, `BFMatcher.radiusMatch`.
        """
    def empty(self) -> bool:
        """Whether no train image has been added."""
    def getTrainDescriptors(self) -> tuple[UMat | HostArray, ...]: ...
    def isMaskSupported(self) -> bool: ...
    @overload
    def knnMatch(self, queryDescriptors: UMatLike | HostArray | None, trainDescriptors: UMatLike | HostArray | None, k: int, mask: UMatLike | HostArray | None = None, compactResult: bool = False) -> KnnMatches:
        """Each query's `k` nearest rows, nearest first. With `compactResult`, queries without any are left out.

        Forms:
            knnMatch(queryDescriptors, trainDescriptors, k, [mask, compactResult])
            knnMatch(queryDescriptors, k, [masks, compactResult])

        Parameters:
            queryDescriptors: The descriptors to find neighbours for, one in each row.
            trainDescriptors: The descriptors to search.
            k: How many neighbours each query gets.
            mask: A uint8 array of queries x train rows, with 0 for pairs to leave out.
            compactResult: Whether queries without a match are left out.
            masks: Such a mask or None for each image that was added.

        On the device:
            Depths: uint8 (8U), float32 (32F).
            Channels: 1.
            Modes: NORM_L1, NORM_L2, NORM_L2SQR; for 8U also NORM_HAMMING, NORM_HAMMING2; any k, masks,
              compactResult, collections.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are identical to cv2's for integers, and within 1e-05 of the largest magnitude for floats.

        Differences from cv2:
            - An image with fewer than k rows gives no invented matches.
            - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
              or crashes.
            - None stands for a set without rows, and an empty set gives an empty result.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def knnMatch(self, queryDescriptors: UMatLike | HostArray | None, k: int, masks: Sequence[UMatLike | HostArray | None] | None = None, compactResult: bool = False) -> KnnMatches: ...
    @overload
    def match(self, queryDescriptors: UMatLike | HostArray | None, trainDescriptors: UMatLike | HostArray | None, mask: UMatLike | HostArray | None = None) -> Matches:
        """Each query's nearest row, of `trainDescriptors` or else of the images that were added.

        Forms:
            match(queryDescriptors, trainDescriptors, [mask])
            match(queryDescriptors, [masks])

        Parameters:
            queryDescriptors: The descriptors to find neighbours for, one in each row.
            trainDescriptors: The descriptors to search.
            mask: A uint8 array of queries x train rows, with 0 for pairs to leave out.
            masks: Such a mask or None for each image that was added.

        On the device:
            Depths: uint8 (8U), float32 (32F).
            Channels: 1.
            Modes: NORM_L1, NORM_L2, NORM_L2SQR; for 8U also NORM_HAMMING, NORM_HAMMING2; masks, crossCheck,
              collections.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are identical to cv2's for integers, and within 1e-05 of the largest magnitude for floats.

        Differences from cv2:
            - crossCheck honours a mask, and works over several train images.
            - None stands for a set without rows, and an empty set gives an empty result.
            - A row that holds NaN or infinity matches nothing.
            - Images have no limit of 2^18 rows, and collections none of 8191 images.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def match(self, queryDescriptors: UMatLike | HostArray | None, masks: Sequence[UMatLike | HostArray | None] | None = None) -> Matches: ...
    @overload
    def radiusMatch(self, queryDescriptors: UMatLike | HostArray | None, trainDescriptors: UMatLike | HostArray | None, maxDistance: float, mask: UMatLike | HostArray | None = None, compactResult: bool = False) -> RadiusMatches:
        """Each query's rows up to `maxDistance` away, nearest first. As in cv2, crossCheck plays no part.

        Forms:
            radiusMatch(queryDescriptors, trainDescriptors, maxDistance, [mask, compactResult])
            radiusMatch(queryDescriptors, maxDistance, [masks, compactResult])

        Parameters:
            queryDescriptors: The descriptors to find neighbours for, one in each row.
            trainDescriptors: The descriptors to search.
            maxDistance: The largest distance of a match.
            mask: A uint8 array of queries x train rows, with 0 for pairs to leave out.
            compactResult: Whether queries without a match are left out.
            masks: Such a mask or None for each image that was added.

        On the device:
            Depths: uint8 (8U), float32 (32F).
            Channels: 1.
            Modes: NORM_L1, NORM_L2, NORM_L2SQR; for 8U also NORM_HAMMING, NORM_HAMMING2; masks, compactResult,
              collections.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are identical to cv2's for integers, and within 1e-05 of the largest magnitude for floats.

        Differences from cv2:
            - compactResult drops empty rows, where cv2 moves them to the end.
            - Ties are ordered by image and row, masked pairs stay out even at an infinite radius, and a radius
              may be 0.
            - None stands for a set without rows, and an empty set gives an empty result.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def radiusMatch(self, queryDescriptors: UMatLike | HostArray | None, maxDistance: float, masks: Sequence[UMatLike | HostArray | None] | None = None, compactResult: bool = False) -> RadiusMatches: ...
    def train(self) -> None:
        """Does nothing, as brute force has no index to build."""

def BFMatcher_create(normType: int = NORM_L2, crossCheck: bool = False) -> BFMatcher:
    """The same as `BFMatcher(normType, crossCheck)`.

    Parameters:
        normType: A NORM_ constant, such as NORM_L2.
        crossCheck: Whether a pair matches only if each is the other's nearest.

    For types, tolerance and differences from cv2, see `BFMatcher.match`, `BFMatcher.knnMatch`, `BFMatcher.radiusMatch`.
    """

class BackgroundSubtractorKNN(_cv2.BackgroundSubtractor):
    """Tells what moves from a fixed camera's background. `createBackgroundSubtractorKNN` makes one.

    Parameters:
        history: Over about how many frames the background is learnt.
        dist2Threshold: The squared distance within which a pixel is near a sample.
        detectShadows: Whether shadows get a value of their own, 127 by default.

    For types, tolerance and differences from cv2, see `BackgroundSubtractorKNN.apply`.
    """
    def __init__(self, history: int = 500, dist2Threshold: float = 400.0, detectShadows: bool = True) -> None: ...
    @overload
    def apply(self, image: UMatLike, fgmask: UMatLike | HostArray | None = None, learningRate: float = -1) -> UMat:
        """The frame's foreground, as 255 on 0. The model then learns from it. A batch is a sequence of frames.

        Forms:
            apply(image, [fgmask, learningRate])
            apply(image, knownForegroundMask, [fgmask, learningRate])

        Parameters:
            image: The image, as a UMat or a NumPy array.
            fgmask: An array to write the result to. If it does not fit, a new one is returned.
            learningRate: From 0, which learns nothing, to 1. A negative one follows from `history`.
            knownForegroundMask: Pixels where it is not 0 are foreground, and are not learnt.

        On the device:
            Depths: uint8 (8U).
            Channels: 1, 2, 3, 4.
            Modes: shadows, learning rates, `knownForegroundMask`, `getBackgroundImage`, batches of frames.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are not compared with cv2's element by element; see the differences.

        Differences from cv2:
            - Each pixel is sampled as often as in cv2, but at other random frames, which are the same in every
              run.
            - A batch is a sequence of frames.
            - A change by `setNSamples` starts the model afresh, where cv2 corrupts it.
            - `getBackgroundImage` serves every type of frame, and is empty before the first.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def apply(self, image: HostArray, fgmask: UMatLike, learningRate: float = -1) -> UMat: ...
    @overload
    def apply(self, image: HostArray, fgmask: HostArray | None = None, learningRate: float = -1) -> HostArray: ...
    @overload
    def apply(self, image: UMatLike, knownForegroundMask: UMatLike | HostArray, fgmask: UMatLike | HostArray | None = None, learningRate: float = -1) -> UMat: ...
    @overload
    def apply(self, image: HostArray, knownForegroundMask: UMatLike, fgmask: UMatLike | HostArray | None = None, learningRate: float = -1) -> UMat: ...
    @overload
    def apply(self, image: HostArray, knownForegroundMask: HostArray, fgmask: UMatLike, learningRate: float = -1) -> UMat: ...
    @overload
    def apply(self, image: HostArray, knownForegroundMask: HostArray, fgmask: HostArray | None = None, learningRate: float = -1) -> HostArray: ...
    def clear(self) -> None:
        """Does nothing, as in cv2."""
    def empty(self) -> bool:
        """False, as in cv2."""
    @overload
    def getBackgroundImage(self, backgroundImage: UMatLike) -> UMat:
        """What the model takes for the background. As in cv2, it is a UMat only if `backgroundImage` is one."""
    @overload
    def getBackgroundImage(self, backgroundImage: HostArray | None = None) -> HostArray: ...
    def getDefaultName(self) -> str: ...
    def getDetectShadows(self) -> bool: ...
    def getDist2Threshold(self) -> float: ...
    def getHistory(self) -> int: ...
    def getNSamples(self) -> int: ...
    def getShadowThreshold(self) -> float: ...
    def getShadowValue(self) -> int: ...
    def getkNNSamples(self) -> int: ...
    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take from a cv2.FileNode the settings that cv2 takes or, after an error, none."""
    def save(self, filename: str) -> None:
        """As `write`, to a file and under `getDefaultName()`."""
    def setDetectShadows(self, detectShadows: bool) -> None: ...
    def setDist2Threshold(self, _dist2Threshold: float) -> None: ...
    def setHistory(self, history: int) -> None: ...
    def setNSamples(self, _nN: int) -> None: ...
    def setShadowThreshold(self, threshold: float) -> None: ...
    def setShadowValue(self, value: int) -> None: ...
    def setkNNSamples(self, _nkNN: int) -> None: ...
    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store in a cv2.FileStorage the settings that cv2 stores, which may be none. A pickle holds them all."""

class BackgroundSubtractorMOG2(_cv2.BackgroundSubtractor):
    """Tells what moves from a fixed camera's background. `createBackgroundSubtractorMOG2` makes one.

    Parameters:
        history: Over about how many frames the background is learnt.
        varThreshold: The squared distance, in variances, beyond which a pixel is foreground.
        detectShadows: Whether shadows get a value of their own, 127 by default.

    For types, tolerance and differences from cv2, see `BackgroundSubtractorMOG2.apply`.
    """
    def __init__(self, history: int = 500, varThreshold: float = 16, detectShadows: bool = True) -> None: ...
    @overload
    def apply(self, image: UMatLike, fgmask: UMatLike | HostArray | None = None, learningRate: float = -1) -> UMat:
        """The frame's foreground, as 255 on 0. The model then learns from it. A batch is a sequence of frames.

        Forms:
            apply(image, [fgmask, learningRate])
            apply(image, knownForegroundMask, [fgmask, learningRate])

        Parameters:
            image: The image, as a UMat or a NumPy array.
            fgmask: An array to write the result to. If it does not fit, a new one is returned.
            learningRate: From 0, which learns nothing, to 1. A negative one follows from `history`.
            knownForegroundMask: Pixels where it is not 0 are foreground, and are not learnt.

        On the device:
            Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F).
            Channels: 1, 2, 3, 4.
            Modes: shadows, learning rates, `knownForegroundMask`, `getBackgroundImage`, batches of frames.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are identical to cv2's.

        Differences from cv2:
            - A batch is a sequence of frames.
            - A change by `setNMixtures` starts the model afresh, where cv2 corrupts it.
            - `getBackgroundImage` serves every type of frame, and is empty before the first.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def apply(self, image: HostArray, fgmask: UMatLike, learningRate: float = -1) -> UMat: ...
    @overload
    def apply(self, image: HostArray, fgmask: HostArray | None = None, learningRate: float = -1) -> HostArray: ...
    @overload
    def apply(self, image: UMatLike, knownForegroundMask: UMatLike | HostArray, fgmask: UMatLike | HostArray | None = None, learningRate: float = -1) -> UMat: ...
    @overload
    def apply(self, image: HostArray, knownForegroundMask: UMatLike, fgmask: UMatLike | HostArray | None = None, learningRate: float = -1) -> UMat: ...
    @overload
    def apply(self, image: HostArray, knownForegroundMask: HostArray, fgmask: UMatLike, learningRate: float = -1) -> UMat: ...
    @overload
    def apply(self, image: HostArray, knownForegroundMask: HostArray, fgmask: HostArray | None = None, learningRate: float = -1) -> HostArray: ...
    def clear(self) -> None:
        """Does nothing, as in cv2."""
    def empty(self) -> bool:
        """False, as in cv2."""
    @overload
    def getBackgroundImage(self, backgroundImage: UMatLike) -> UMat:
        """What the model takes for the background. As in cv2, it is a UMat only if `backgroundImage` is one."""
    @overload
    def getBackgroundImage(self, backgroundImage: HostArray | None = None) -> HostArray: ...
    def getBackgroundRatio(self) -> float: ...
    def getComplexityReductionThreshold(self) -> float: ...
    def getDefaultName(self) -> str: ...
    def getDetectShadows(self) -> bool: ...
    def getHistory(self) -> int: ...
    def getNMixtures(self) -> int: ...
    def getShadowThreshold(self) -> float: ...
    def getShadowValue(self) -> int: ...
    def getVarInit(self) -> float: ...
    def getVarMax(self) -> float: ...
    def getVarMin(self) -> float: ...
    def getVarThreshold(self) -> float: ...
    def getVarThresholdGen(self) -> float: ...
    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take from a cv2.FileNode the settings that cv2 takes or, after an error, none."""
    def save(self, filename: str) -> None:
        """As `write`, to a file and under `getDefaultName()`."""
    def setBackgroundRatio(self, ratio: float) -> None: ...
    def setComplexityReductionThreshold(self, ct: float) -> None: ...
    def setDetectShadows(self, detectShadows: bool) -> None: ...
    def setHistory(self, history: int) -> None: ...
    def setNMixtures(self, nmixtures: int) -> None: ...
    def setShadowThreshold(self, threshold: float) -> None: ...
    def setShadowValue(self, value: int) -> None: ...
    def setVarInit(self, varInit: float) -> None: ...
    def setVarMax(self, varMax: float) -> None: ...
    def setVarMin(self, varMin: float) -> None: ...
    def setVarThreshold(self, varThreshold: float) -> None: ...
    def setVarThresholdGen(self, varThresholdGen: float) -> None: ...
    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store in a cv2.FileStorage the settings that cv2 stores, which may be none. A pickle holds them all."""

class CLAHE(_cv2.Algorithm):
    """Contrast-limited adaptive histogram equalisation. `createCLAHE` makes one.

    The clip limit holds each bin to that multiple of the average bin, and 0 means no limit. The grid is the number of
    tiles across and down. The bit shift is the number of low bits of each pixel that are ignored.

    Parameters:
        clipLimit: The most that a bin counts, as a multiple of the mean of a tile's bins. 0 sets no limit.
        tileGridSize: The number of tiles (across, down).

    For types, tolerance and differences from cv2, see `CLAHE.apply`.
    """
    def __init__(self, clipLimit: float = 40.0, tileGridSize: Sequence[int] = (8, 8)) -> None: ...
    @overload
    def apply(self, src: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat:
        """Equalise each tile of a gray image, and blend between the tiles.

        Parameters:
            src: The image, as a UMat or a NumPy array.
            dst: An array to write the result to. If it does not fit, a new one is returned.

        On the device:
            Depths: uint8 (8U), uint16 (16U).
            Channels: 1.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are identical to cv2's.

        Differences from cv2:
            - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
              or crashes.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def apply(self, src: HostArray, dst: UMatLike) -> UMat: ...
    @overload
    def apply(self, src: HostArray, dst: HostArray | None = None) -> HostArray: ...
    def clear(self) -> None:
        """Does nothing, as in cv2."""
    def collectGarbage(self) -> None:
        """Free what is kept between calls."""
    def empty(self) -> bool:
        """False, as in cv2."""
    def getBitShift(self) -> int: ...
    def getClipLimit(self) -> float: ...
    def getDefaultName(self) -> str: ...
    def getTilesGridSize(self) -> tuple[int, int]: ...
    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take from a cv2.FileNode the settings that cv2 takes or, after an error, none."""
    def save(self, filename: str) -> None:
        """As `write`, to a file and under `getDefaultName()`."""
    def setBitShift(self, bitShift: int) -> None: ...
    def setClipLimit(self, clipLimit: float) -> None: ...
    def setTilesGridSize(self, tileGridSize: Sequence[int]) -> None: ...
    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store in a cv2.FileStorage the settings that cv2 stores, which may be none. A pickle holds them all."""

def CV_16BFC(channels: int) -> int: ...
def CV_16FC(channels: int) -> int: ...
def CV_16SC(channels: int) -> int: ...
def CV_16UC(channels: int) -> int: ...
def CV_32FC(channels: int) -> int: ...
def CV_32SC(channels: int) -> int: ...
def CV_32UC(channels: int) -> int: ...
def CV_64FC(channels: int) -> int: ...
def CV_64SC(channels: int) -> int: ...
def CV_64UC(channels: int) -> int: ...
def CV_8SC(channels: int) -> int: ...
def CV_8UC(channels: int) -> int: ...
def CV_BoolC(channels: int) -> int: ...
def CV_MAKETYPE(depth: int, channels: int) -> int: ...
@overload
def Canny(image: UMatLike, threshold1: float, threshold2: float, edges: UMatLike | HostArray | None = None, apertureSize: int = 3, L2gradient: bool = False) -> UMat:
    """Edges as 255 on 0, from an 8-bit image or from its two 16-bit derivatives.

    Forms:
        Canny(image, threshold1, threshold2, [edges, apertureSize, L2gradient])
        Canny(dx, dy, threshold1, threshold2, [edges, L2gradient])

    Parameters:
        image: The image, as a UMat or a NumPy array.
        threshold1: An edge starts above the larger threshold, and goes on while above the smaller.
        threshold2: An edge starts above the larger threshold, and goes on while above the smaller.
        edges: An array to write the result to. If it does not fit, a new one is returned.
        apertureSize: The odd side of the Sobel kernel.
        L2gradient: Whether a gradient's strength is its length, and not |dx| + |dy|.
        dx: The image's int16 derivative in that direction.
        dy: The image's int16 derivative in that direction.

    On the device:
        Depths: uint8 (8U), int16 (16S).
        Channels: 1, 2, 3, 4.
        Modes: 8U images and 16S derivatives; every aperture; L1 and L2.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
          or crashes.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def Canny(image: HostArray, threshold1: float, threshold2: float, edges: UMatLike, apertureSize: int = 3, L2gradient: bool = False) -> UMat: ...
@overload
def Canny(image: HostArray, threshold1: float, threshold2: float, edges: HostArray | None = None, apertureSize: int = 3, L2gradient: bool = False) -> HostArray: ...
@overload
def Canny(dx: UMatLike, dy: UMatLike | HostArray, threshold1: float, threshold2: float, edges: UMatLike | HostArray | None = None, L2gradient: bool = False) -> UMat: ...
@overload
def Canny(dx: HostArray, dy: UMatLike, threshold1: float, threshold2: float, edges: UMatLike | HostArray | None = None, L2gradient: bool = False) -> UMat: ...
@overload
def Canny(dx: HostArray, dy: HostArray, threshold1: float, threshold2: float, edges: UMatLike, L2gradient: bool = False) -> UMat: ...
@overload
def Canny(dx: HostArray, dy: HostArray, threshold1: float, threshold2: float, edges: HostArray | None = None, L2gradient: bool = False) -> HostArray: ...

class DISOpticalFlow(_cv2.DenseOpticalFlow):
    """Dense inverse search. Scale n is the frame halved n times.

    Parameters:
        preset: DISOPTICAL_FLOW_PRESET_ULTRAFAST, _FAST or _MEDIUM.

    For types, tolerance and differences from cv2, see `DISOpticalFlow.calc`.
    """
    def __init__(self, preset: int = DISOPTICAL_FLOW_PRESET_FAST) -> None: ...
    @overload
    def calc(self, I0: UMatLike, I1: UMatLike | HostArray, flow: UMatLike | HostArray | None) -> UMat:
        """How far each pixel of `I0` moves to its place in `I1`. A `flow` that fits is also tried as a first guess.

        Parameters:
            I0: The earlier frame.
            I1: The later frame, of the same size and type.
            flow: A float32 array of two channels for the result, which may hold a first guess, or None.

        On the device:
            Depths: uint8 (8U).
            Channels: 1.
            Modes: every preset and setting; patches of up to 64.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are not compared with cv2's element by element; see the differences.

        Differences from cv2:
            - Sums are rounded differently. Between textured frames that match, at least 97% of the vectors lie
              within 0.01 pixels of cv2's. In a flat or unmatched region [a vector may end
              elsewhere](flow.md#how-close-to-cv2), as it does in cv2 without its optimisations.
            - A first guess counts for its own call only, where cv2 goes on trying it in later calls that have
              none. A guess that is not finite is not tried. Frames that are too narrow for their patches are an
              error, where cv2 reads past them.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def calc(self, I0: HostArray, I1: UMatLike, flow: UMatLike | HostArray | None) -> UMat: ...
    @overload
    def calc(self, I0: HostArray, I1: HostArray, flow: UMatLike) -> UMat: ...
    @overload
    def calc(self, I0: HostArray, I1: HostArray, flow: HostArray | None) -> HostArray: ...
    def clear(self) -> None:
        """Does nothing, as in cv2."""
    def collectGarbage(self) -> None:
        """Free what is kept between calls."""
    @classmethod
    def create(cls, preset: int = DISOPTICAL_FLOW_PRESET_FAST) -> Self:
        """Dense inverse search. Scale n is the frame halved n times.

        Parameters:
            preset: DISOPTICAL_FLOW_PRESET_ULTRAFAST, _FAST or _MEDIUM.

        For types, tolerance and differences from cv2, see `DISOpticalFlow.calc`.
        """
    def empty(self) -> bool:
        """False, as in cv2."""
    def getCoarsestScale(self) -> int: ...
    def getDefaultName(self) -> str: ...
    def getFinestScale(self) -> int: ...
    def getGradientDescentIterations(self) -> int: ...
    def getPatchSize(self) -> int: ...
    def getPatchStride(self) -> int: ...
    def getUseMeanNormalization(self) -> bool: ...
    def getUseSpatialPropagation(self) -> bool: ...
    def getVariationalRefinementAlpha(self) -> float: ...
    def getVariationalRefinementDelta(self) -> float: ...
    def getVariationalRefinementEpsilon(self) -> float: ...
    def getVariationalRefinementGamma(self) -> float: ...
    def getVariationalRefinementIterations(self) -> int: ...
    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take from a cv2.FileNode the settings that cv2 takes or, after an error, none."""
    def save(self, filename: str) -> None:
        """As `write`, to a file and under `getDefaultName()`."""
    def setCoarsestScale(self, val: int) -> None: ...
    def setFinestScale(self, val: int) -> None: ...
    def setGradientDescentIterations(self, val: int) -> None: ...
    def setPatchSize(self, val: int) -> None: ...
    def setPatchStride(self, val: int) -> None: ...
    def setUseMeanNormalization(self, val: bool) -> None: ...
    def setUseSpatialPropagation(self, val: bool) -> None: ...
    def setVariationalRefinementAlpha(self, val: float) -> None: ...
    def setVariationalRefinementDelta(self, val: float) -> None: ...
    def setVariationalRefinementEpsilon(self, val: float) -> None: ...
    def setVariationalRefinementGamma(self, val: float) -> None: ...
    def setVariationalRefinementIterations(self, val: int) -> None: ...
    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store in a cv2.FileStorage the settings that cv2 stores, which may be none. A pickle holds them all."""

DISOpticalFlow_create = DISOpticalFlow.create
class DescriptorMatcher(_cv2.DescriptorMatcher):
    """What BFMatcher and FlannBasedMatcher have in common. `create` makes either by name."""
    def add(self, descriptors: Sequence[UMatLike | HostArray]) -> None:
        """Add a list of train images."""
    def clone(self, emptyTrainData: bool = False) -> Self:
        """A matcher with the same settings and, unless `emptyTrainData`, the same train images."""
    @staticmethod
    def create(descriptorMatcherType: str | int | None = None, *, matcherType: int | None = None) -> DescriptorMatcher:
        """A BFMatcher for the BruteForce names and constants, and cv2's own matcher for FlannBased."""
    @overload
    def knnMatch(self, queryDescriptors: UMatLike | HostArray, trainDescriptors: UMatLike | HostArray, k: int, mask: UMatLike | HostArray | None = None, compactResult: bool = False) -> Sequence[Sequence[DMatch]]:
        """Each query's `k` nearest rows, nearest first."""
    @overload
    def knnMatch(self, queryDescriptors: UMatLike | HostArray, k: int, masks: Sequence[UMatLike | HostArray | None] | None = None, compactResult: bool = False) -> Sequence[Sequence[DMatch]]: ...
    @overload
    def match(self, queryDescriptors: UMatLike | HostArray, trainDescriptors: UMatLike | HostArray, mask: UMatLike | HostArray | None = None) -> Sequence[DMatch]:
        """Each query's nearest row, of `trainDescriptors` or else of the images that were added."""
    @overload
    def match(self, queryDescriptors: UMatLike | HostArray, masks: Sequence[UMatLike | HostArray | None] | None = None) -> Sequence[DMatch]: ...
    @overload
    def radiusMatch(self, queryDescriptors: UMatLike | HostArray, trainDescriptors: UMatLike | HostArray, maxDistance: float, mask: UMatLike | HostArray | None = None, compactResult: bool = False) -> Sequence[Sequence[DMatch]]:
        """Each query's rows up to `maxDistance` away, nearest first."""
    @overload
    def radiusMatch(self, queryDescriptors: UMatLike | HostArray, maxDistance: float, masks: Sequence[UMatLike | HostArray | None] | None = None, compactResult: bool = False) -> Sequence[Sequence[DMatch]]: ...

def DescriptorMatcher_create(descriptorMatcherType: str | int | None = None, *, matcherType: int | None = None) -> DescriptorMatcher:
    """A BFMatcher for the BruteForce names and constants, and cv2's own matcher for FlannBased."""

class FarnebackOpticalFlow(_cv2.DenseOpticalFlow):
    """`calcOpticalFlowFarneback` with its settings kept. As in cv2's CPU code, `fastPyramids` changes nothing.

    Parameters:
        numLevels: The number of pyramid levels.
        pyrScale: The size of each pyramid level over that of the one before it, below 1.
        fastPyramids: Kept as a setting. As in cv2's CPU code, it changes nothing.
        winSize: The side of the window over which motion is averaged.
        numIters: The number of passes on each level.
        polyN: The size of the neighbourhood to which a polynomial is fitted, usually 5 or 7.
        polySigma: The standard deviation of that fit's weights, usually 1.1 or 1.5.
        flags: A sum of OPTFLOW_ constants.

    For types, tolerance and differences from cv2, see `FarnebackOpticalFlow.calc`.
    """
    def __init__(self, numLevels: int = 5, pyrScale: float = 0.5, fastPyramids: bool = False, winSize: int = 13, numIters: int = 10, polyN: int = 5, polySigma: float = 1.1, flags: int = 0) -> None: ...
    @overload
    def calc(self, I0: UMatLike, I1: UMatLike | HostArray, flow: UMatLike | HostArray | None) -> UMat:
        """How far each pixel of `I0` moves to its place in `I1`, across and down.

        Parameters:
            I0: The earlier frame.
            I1: The later frame, of the same size and type.
            flow: A float32 array of two channels for the result, which may hold a first guess, or None.

        On the device:
            Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F).
            Channels: 1.
            Modes: OPTFLOW_USE_INITIAL_FLOW, OPTFLOW_FARNEBACK_GAUSSIAN.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are not compared with cv2's element by element; see the differences.

        Differences from cv2:
            - Sums are rounded differently. Between textured frames that match, at least 99% of the vectors lie
              within 0.01 pixels of cv2's. In a flat or unmatched region [a vector may end
              elsewhere](flow.md#how-close-to-cv2), as it does in cv2 without its optimisations.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def calc(self, I0: HostArray, I1: UMatLike, flow: UMatLike | HostArray | None) -> UMat: ...
    @overload
    def calc(self, I0: HostArray, I1: HostArray, flow: UMatLike) -> UMat: ...
    @overload
    def calc(self, I0: HostArray, I1: HostArray, flow: HostArray | None) -> HostArray: ...
    def clear(self) -> None:
        """Does nothing, as in cv2."""
    def collectGarbage(self) -> None:
        """Free what is kept between calls."""
    @classmethod
    def create(cls, numLevels: int = 5, pyrScale: float = 0.5, fastPyramids: bool = False, winSize: int = 13, numIters: int = 10, polyN: int = 5, polySigma: float = 1.1, flags: int = 0) -> Self:
        """`calcOpticalFlowFarneback` with its settings kept. As in cv2's CPU code, `fastPyramids` changes nothing.

        Parameters:
            numLevels: The number of pyramid levels.
            pyrScale: The size of each pyramid level over that of the one before it, below 1.
            fastPyramids: Kept as a setting. As in cv2's CPU code, it changes nothing.
            winSize: The side of the window over which motion is averaged.
            numIters: The number of passes on each level.
            polyN: The size of the neighbourhood to which a polynomial is fitted, usually 5 or 7.
            polySigma: The standard deviation of that fit's weights, usually 1.1 or 1.5.
            flags: A sum of OPTFLOW_ constants.

        For types, tolerance and differences from cv2, see `FarnebackOpticalFlow.calc`.
        """
    def empty(self) -> bool:
        """False, as in cv2."""
    def getDefaultName(self) -> str: ...
    def getFastPyramids(self) -> bool: ...
    def getFlags(self) -> int: ...
    def getNumIters(self) -> int: ...
    def getNumLevels(self) -> int: ...
    def getPolyN(self) -> int: ...
    def getPolySigma(self) -> float: ...
    def getPyrScale(self) -> float: ...
    def getWinSize(self) -> int: ...
    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take from a cv2.FileNode the settings that cv2 takes or, after an error, none."""
    def save(self, filename: str) -> None:
        """As `write`, to a file and under `getDefaultName()`."""
    def setFastPyramids(self, fastPyramids: bool) -> None: ...
    def setFlags(self, flags: int) -> None: ...
    def setNumIters(self, numIters: int) -> None: ...
    def setNumLevels(self, numLevels: int) -> None: ...
    def setPolyN(self, polyN: int) -> None: ...
    def setPolySigma(self, polySigma: float) -> None: ...
    def setPyrScale(self, pyrScale: float) -> None: ...
    def setWinSize(self, winSize: int) -> None: ...
    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store in a cv2.FileStorage the settings that cv2 stores, which may be none. A pickle holds them all."""

FarnebackOpticalFlow_create = FarnebackOpticalFlow.create
class FastFeatureDetector(_cv2.Feature2D):
    """Finds the pixels that an arc of the ring around them outshines, or falls below, by more than a threshold.

    Parameters:
        threshold: By how much FAST's circle must differ from its centre.
        nonmaxSuppression: Whether a corner must be stronger than its neighbours.
        type: A FAST_FEATURE_DETECTOR_TYPE_ constant, for the circle.

    For types, tolerance and differences from cv2, see `FastFeatureDetector.detect`.
    """
    def __init__(self, threshold: int = 10, nonmaxSuppression: bool = True, type: int = FAST_FEATURE_DETECTOR_TYPE_9_16) -> None: ...
    def clear(self) -> None:
        """Does nothing, as in cv2."""
    @overload
    def compute(self, image: UMatLike, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], descriptors: UMatLike | HostArray | None = None) -> tuple[KeyPoints, UMat]: ...
    @overload
    def compute(self, image: HostArray, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], descriptors: UMatLike) -> tuple[KeyPoints, UMat]: ...
    @overload
    def compute(self, image: HostArray, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], descriptors: HostArray | None = None) -> tuple[KeyPoints, HostArray]: ...
    @overload
    def compute(self, images: Sequence[UMatLike], keypoints: Sequence[Sequence[KeyPoint | _cv2.KeyPoint]], descriptors: Sequence[UMatLike | HostArray] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def compute(self, images: Sequence[HostArray], keypoints: Sequence[Sequence[KeyPoint | _cv2.KeyPoint]], descriptors: Sequence[UMatLike]) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def compute(self, images: Sequence[HostArray], keypoints: Sequence[Sequence[KeyPoint | _cv2.KeyPoint]], descriptors: Sequence[HostArray] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[HostArray, ...]]: ...
    @classmethod
    def create(cls, threshold: int = 10, nonmaxSuppression: bool = True, type: int = FAST_FEATURE_DETECTOR_TYPE_9_16) -> Self:
        """Finds the pixels that an arc of the ring around them outshines, or falls below, by more than a threshold.

        Parameters:
            threshold: By how much FAST's circle must differ from its centre.
            nonmaxSuppression: Whether a corner must be stronger than its neighbours.
            type: A FAST_FEATURE_DETECTOR_TYPE_ constant, for the circle.

        For types, tolerance and differences from cv2, see `FastFeatureDetector.detect`.
        """
    def defaultNorm(self) -> int: ...
    def descriptorSize(self) -> int: ...
    def descriptorType(self) -> int: ...
    @overload
    def detect(self, image: UMatLike | HostArray, mask: UMatLike | HostArray | None = None) -> KeyPoints:
        """The corners in reading order, or a tuple of those for a list or batch of images.

        Forms:
            detect(image, [mask])
            detect(images, [masks])

        Parameters:
            image: The image, as a UMat or a NumPy array.
            mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.
            images: A list of images.
            masks: A mask or None for each of the images.

        On the device:
            Depths: uint8 (8U).
            Channels: 1, 3, 4.
            Modes: all three types, with or without suppression; mask; a list or batch of images gives a tuple
              of results.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are identical to cv2's.

        Differences from cv2:
            - Keypoints come as a sequence that acts as cv2's tuple and also has the arrays `points`, `sizes`,
              `angles`, `responses`, `octaves` and `class_ids`.
            - An image of None is an error, where cv2 finds no keypoints.
            - A threshold outside 0 to 255 is clamped; in cv2 it partly wraps around.
            - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
              or crashes.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def detect(self, images: Sequence[UMatLike | HostArray], masks: Sequence[UMatLike | HostArray | None] | None = None) -> tuple[KeyPoints, ...]: ...
    @overload
    def detectAndCompute(self, image: UMatLike, mask: UMatLike | HostArray | None = None, descriptors: UMatLike | HostArray | None = None, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, UMat]: ...
    @overload
    def detectAndCompute(self, image: HostArray, mask: UMatLike, descriptors: UMatLike | HostArray | None = None, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, UMat]: ...
    @overload
    def detectAndCompute(self, image: HostArray, mask: HostArray | None = None, *, descriptors: UMatLike, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, UMat]: ...
    @overload
    def detectAndCompute(self, image: HostArray, mask: HostArray | None = None, descriptors: HostArray | None = None, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, HostArray]: ...
    @overload
    def detectAndCompute(self, image: Sequence[UMatLike], mask: Sequence[UMatLike | HostArray | None] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def detectAndCompute(self, image: Sequence[HostArray], mask: Sequence[UMatLike]) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def detectAndCompute(self, image: Sequence[HostArray], mask: Sequence[HostArray | None] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[HostArray, ...]]: ...
    def empty(self) -> bool:
        """True, as in cv2: a detector holds no data."""
    def getDefaultName(self) -> str: ...
    def getNonmaxSuppression(self) -> bool: ...
    def getThreshold(self) -> int: ...
    def getType(self) -> int: ...
    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take the settings from a file or a cv2.FileNode."""
    def save(self, filename: str) -> None:
        """Store the settings in a file, under `getDefaultName()`."""
    def setNonmaxSuppression(self, f: bool) -> None: ...
    def setThreshold(self, threshold: int) -> None: ...
    def setType(self, type: int) -> None: ...
    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store the settings in a file or a cv2.FileStorage, in cv2's format."""

FastFeatureDetector_create = FastFeatureDetector.create
class FlannBasedMatcher(DescriptorMatcher):
    """cv2's approximate matcher, which runs on the host."""
    def __init__(self, indexParams: dict[str, Any] = ..., searchParams: dict[str, Any] = ...) -> None: ...
    @classmethod
    def create(cls) -> Self:
        """cv2's approximate matcher, which runs on the host."""

FlannBasedMatcher_create = FlannBasedMatcher.create
class GFTTDetector(_cv2.Feature2D):
    """`goodFeaturesToTrack` as a detector.

    Forms:
        GFTTDetector([maxCorners, qualityLevel, minDistance, blockSize, useHarrisDetector, k])
        GFTTDetector([maxCorners, qualityLevel, minDistance, blockSize, gradientSize, useHarrisDetector, k])

    Parameters:
        maxCorners: How many of the strongest points are kept.
        qualityLevel: The least strength of a corner, as a share of the strongest.
        minDistance: The least distance between corners, in pixels.
        blockSize: The side of the window over which gradients are summed.
        useHarrisDetector: Whether strength is Harris's measure, and not the smaller eigenvalue.
        k: The weight of the squared trace in Harris's measure.
        gradientSize: The odd side of the Sobel kernel.

    For types, tolerance and differences from cv2, see `GFTTDetector.detect`.
    """
    @overload
    def __init__(self, maxCorners: int = 1000, qualityLevel: float = 0.01, minDistance: float = 1, blockSize: int = 3, useHarrisDetector: bool = False, k: float = 0.04) -> None: ...
    @overload
    def __init__(self, maxCorners: int = 1000, qualityLevel: float = 0.01, minDistance: float = 1, blockSize: int = 3, gradientSize: int = 3, useHarrisDetector: bool = False, k: float = 0.04) -> None: ...
    def clear(self) -> None:
        """Does nothing, as in cv2."""
    @overload
    def compute(self, image: UMatLike, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], descriptors: UMatLike | HostArray | None = None) -> tuple[KeyPoints, UMat]: ...
    @overload
    def compute(self, image: HostArray, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], descriptors: UMatLike) -> tuple[KeyPoints, UMat]: ...
    @overload
    def compute(self, image: HostArray, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], descriptors: HostArray | None = None) -> tuple[KeyPoints, HostArray]: ...
    @overload
    def compute(self, images: Sequence[UMatLike], keypoints: Sequence[Sequence[KeyPoint | _cv2.KeyPoint]], descriptors: Sequence[UMatLike | HostArray] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def compute(self, images: Sequence[HostArray], keypoints: Sequence[Sequence[KeyPoint | _cv2.KeyPoint]], descriptors: Sequence[UMatLike]) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def compute(self, images: Sequence[HostArray], keypoints: Sequence[Sequence[KeyPoint | _cv2.KeyPoint]], descriptors: Sequence[HostArray] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[HostArray, ...]]: ...
    @overload
    @classmethod
    def create(cls, maxCorners: int = 1000, qualityLevel: float = 0.01, minDistance: float = 1, blockSize: int = 3, useHarrisDetector: bool = False, k: float = 0.04) -> Self:
        """`goodFeaturesToTrack` as a detector.

        Forms:
            GFTTDetector([maxCorners, qualityLevel, minDistance, blockSize, useHarrisDetector, k])
            GFTTDetector([maxCorners, qualityLevel, minDistance, blockSize, gradientSize, useHarrisDetector, k])

        Parameters:
            maxCorners: How many of the strongest points are kept.
            qualityLevel: The least strength of a corner, as a share of the strongest.
            minDistance: The least distance between corners, in pixels.
            blockSize: The side of the window over which gradients are summed.
            useHarrisDetector: Whether strength is Harris's measure, and not the smaller eigenvalue.
            k: The weight of the squared trace in Harris's measure.
            gradientSize: The odd side of the Sobel kernel.

        For types, tolerance and differences from cv2, see `GFTTDetector.detect`.
        """
    @overload
    @classmethod
    def create(cls, maxCorners: int = 1000, qualityLevel: float = 0.01, minDistance: float = 1, blockSize: int = 3, gradientSize: int = 3, useHarrisDetector: bool = False, k: float = 0.04) -> Self: ...
    def defaultNorm(self) -> int: ...
    def descriptorSize(self) -> int: ...
    def descriptorType(self) -> int: ...
    @overload
    def detect(self, image: UMatLike | HostArray, mask: UMatLike | HostArray | None = None) -> KeyPoints:
        """The keypoints with the strongest first, or a tuple of those for a list or batch of images.

        Forms:
            detect(image, [mask])
            detect(images, [masks])

        Parameters:
            image: The image, as a UMat or a NumPy array.
            mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.
            images: A list of images.
            masks: A mask or None for each of the images.

        On the device:
            Depths: uint8 (8U).
            Channels: 1, 3, 4.
            Modes: all parameters; mask; a list or batch of images gives a tuple of results.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are not compared with cv2's element by element; see the differences.

        Differences from cv2:
            - Corner strengths differ from cv2's by rounding, so corners of nearly equal strength may swap
              places. That can change which of two neighbouring corners is kept.
            - Keypoints come as a sequence that acts as cv2's tuple and also has the arrays `points`, `sizes`,
              `angles`, `responses`, `octaves` and `class_ids`.
            - An image of None is an error, where cv2 finds no keypoints.
            - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
              or crashes.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def detect(self, images: Sequence[UMatLike | HostArray], masks: Sequence[UMatLike | HostArray | None] | None = None) -> tuple[KeyPoints, ...]: ...
    @overload
    def detectAndCompute(self, image: UMatLike, mask: UMatLike | HostArray | None = None, descriptors: UMatLike | HostArray | None = None, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, UMat]: ...
    @overload
    def detectAndCompute(self, image: HostArray, mask: UMatLike, descriptors: UMatLike | HostArray | None = None, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, UMat]: ...
    @overload
    def detectAndCompute(self, image: HostArray, mask: HostArray | None = None, *, descriptors: UMatLike, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, UMat]: ...
    @overload
    def detectAndCompute(self, image: HostArray, mask: HostArray | None = None, descriptors: HostArray | None = None, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, HostArray]: ...
    @overload
    def detectAndCompute(self, image: Sequence[UMatLike], mask: Sequence[UMatLike | HostArray | None] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def detectAndCompute(self, image: Sequence[HostArray], mask: Sequence[UMatLike]) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def detectAndCompute(self, image: Sequence[HostArray], mask: Sequence[HostArray | None] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[HostArray, ...]]: ...
    def empty(self) -> bool:
        """True, as in cv2: a detector holds no data."""
    def getBlockSize(self) -> int: ...
    def getDefaultName(self) -> str: ...
    def getGradientSize(self) -> int: ...
    def getHarrisDetector(self) -> bool: ...
    def getK(self) -> float: ...
    def getMaxFeatures(self) -> int: ...
    def getMinDistance(self) -> float: ...
    def getQualityLevel(self) -> float: ...
    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take the settings from a file or a cv2.FileNode."""
    def save(self, filename: str) -> None:
        """Store the settings in a file, under `getDefaultName()`."""
    def setBlockSize(self, blockSize: int) -> None: ...
    def setGradientSize(self, gradientSize_: int) -> None: ...
    def setHarrisDetector(self, val: bool) -> None: ...
    def setK(self, k: float) -> None: ...
    def setMaxFeatures(self, maxFeatures: int) -> None: ...
    def setMinDistance(self, minDistance: float) -> None: ...
    def setQualityLevel(self, qlevel: float) -> None: ...
    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store the settings in a file or a cv2.FileStorage, in cv2's format."""

GFTTDetector_create = GFTTDetector.create
@overload
def GaussianBlur(src: UMatLike, ksize: Sequence[int] | None, sigmaX: float, dst: UMatLike | HostArray | None = None, sigmaY: float = 0, borderType: int = BORDER_DEFAULT, hint: int = ALGO_HINT_DEFAULT) -> UMat:
    """Blur with a Gaussian. A size of 0 follows from the sigma, and a sigma of 0 from the size.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        ksize: The kernel's odd (width, height). Zeros or None let the sigmas decide.
        sigmaX: The standard deviation in pixels, or 0 for what suits `ksize`.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        sigmaY: The same down the columns, or 0 for `sigmaX`.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.
        hint: An ALGO_HINT_ constant.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - `hint` changes nothing: the result is always the accurate one.
        - In 16S, cv2 sometimes rounds the end of a row differently from the rest, by 1. lucidcv gives
          those pixels the values that cv2 would give them in a wider image.
        - Unlike in cv2, a filter may give any depth that it supports from any other.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def GaussianBlur(src: HostArray, ksize: Sequence[int] | None, sigmaX: float, dst: UMatLike, sigmaY: float = 0, borderType: int = BORDER_DEFAULT, hint: int = ALGO_HINT_DEFAULT) -> UMat: ...
@overload
def GaussianBlur(src: HostArray, ksize: Sequence[int] | None, sigmaX: float, dst: HostArray | None = None, sigmaY: float = 0, borderType: int = BORDER_DEFAULT, hint: int = ALGO_HINT_DEFAULT) -> HostArray: ...

@overload
def HoughLines(image: UMatLike, rho: float, theta: float, threshold: int, lines: UMatLike | HostArray | None = None, srn: float = 0, stn: float = 0, min_theta: float = 0, max_theta: float = 3.141592653589793, use_edgeval: bool = False) -> UMat | None:
    """The lines with more votes than `threshold`, the strongest first, as n x 1 x 2: each one's distance and angle.

    A pixel that is not 0 has one vote, or with `use_edgeval` as many as its value. A batch gives a tuple of results.
    Without lines the result is empty, or beside a cv2 older than 5.1 None, as there.

    Parameters:
        image: The image, as a UMat or a NumPy array.
        rho: The step between distances, in pixels.
        theta: The step between angles, in radians.
        threshold: A line needs more votes than this.
        lines: An array to write the result to. If it does not fit, a new one is returned.
        srn: The divisor of `rho` or `theta` in the multi-scale transform, or 0.
        stn: The divisor of `rho` or `theta` in the multi-scale transform, or 0.
        min_theta: That end of the range of angles.
        max_theta: That end of the range of angles.
        use_edgeval: Whether a pixel's vote weighs as much as its value.

    On the device:
        Depths: uint8 (8U).
        Channels: 1.
        Modes: the standard transform (`srn` and `stn` 0); angle limits; use_edgeval; a batch gives a tuple
          of results.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - An empty image gives what one without lines gives, where cv2's `HoughLines` gives None.
        - The result has the form that the installed cv2 gives: without lines, empty from 5.1 on, and None
          before.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def HoughLines(image: HostArray, rho: float, theta: float, threshold: int, lines: UMatLike, srn: float = 0, stn: float = 0, min_theta: float = 0, max_theta: float = 3.141592653589793, use_edgeval: bool = False) -> UMat | None: ...
@overload
def HoughLines(image: HostArray, rho: float, theta: float, threshold: int, lines: HostArray | None = None, srn: float = 0, stn: float = 0, min_theta: float = 0, max_theta: float = 3.141592653589793, use_edgeval: bool = False) -> HostArray | None: ...

@overload
def HoughLinesWithAccumulator(image: UMatLike, rho: float, theta: float, threshold: int, lines: UMatLike | HostArray | None = None, srn: float = 0, stn: float = 0, min_theta: float = 0, max_theta: float = 3.141592653589793, use_edgeval: bool = False) -> UMat | None:
    """As `HoughLines`, but n x 3: each line's distance, angle and votes. Beside cv2 4 it is n x 1 x 3, as there.

    Parameters:
        image: The image, as a UMat or a NumPy array.
        rho: The step between distances, in pixels.
        theta: The step between angles, in radians.
        threshold: A line needs more votes than this.
        lines: An array to write the result to. If it does not fit, a new one is returned.
        srn: The divisor of `rho` or `theta` in the multi-scale transform, or 0.
        stn: The divisor of `rho` or `theta` in the multi-scale transform, or 0.
        min_theta: That end of the range of angles.
        max_theta: That end of the range of angles.
        use_edgeval: Whether a pixel's vote weighs as much as its value.

    On the device:
        Depths: uint8 (8U).
        Channels: 1.
        Modes: the standard transform (`srn` and `stn` 0); angle limits; use_edgeval; a batch gives a tuple
          of results.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - An empty image gives what one without lines gives, where cv2's `HoughLines` gives None.
        - The result has the form that the installed cv2 gives: without lines, empty from 5.1 on, and None
          before.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def HoughLinesWithAccumulator(image: HostArray, rho: float, theta: float, threshold: int, lines: UMatLike, srn: float = 0, stn: float = 0, min_theta: float = 0, max_theta: float = 3.141592653589793, use_edgeval: bool = False) -> UMat | None: ...
@overload
def HoughLinesWithAccumulator(image: HostArray, rho: float, theta: float, threshold: int, lines: HostArray | None = None, srn: float = 0, stn: float = 0, min_theta: float = 0, max_theta: float = 3.141592653589793, use_edgeval: bool = False) -> HostArray | None: ...

@overload
def LUT(src: UMatLike, lut: UMatLike | HostArray, dst: UMatLike | HostArray | None = None) -> UMat:
    """Each element replaced by its entry in `lut`, which has one channel or as many as `src`.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        lut: The table, with an entry for each value of the input's depth.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S).
        Channels: any number.
        Modes: tables of any depth, with one channel or all.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def LUT(src: HostArray, lut: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def LUT(src: HostArray, lut: HostArray, dst: UMatLike) -> UMat: ...
@overload
def LUT(src: HostArray, lut: HostArray, dst: HostArray | None = None) -> HostArray: ...

@overload
def Laplacian(src: UMatLike, ddepth: int, dst: UMatLike | HostArray | None = None, ksize: int = 1, scale: float = 1, delta: float = 0, borderType: int = BORDER_DEFAULT) -> UMat:
    """The sum of the second derivatives along rows and along columns.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        ddepth: The result's depth, such as CV_32F. A negative one keeps the input's.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        ksize: The odd side of the kernel.
        scale: A factor for the result.
        delta: A number to add to the result.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: any size; every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - With a fractional `scale` or `delta`, cv2 rounds an integer result's ties either way, depending
          on the channels and on IPP, so those may differ by 1.
        - Unlike in cv2, a filter may give any depth that it supports from any other.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def Laplacian(src: HostArray, ddepth: int, dst: UMatLike, ksize: int = 1, scale: float = 1, delta: float = 0, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def Laplacian(src: HostArray, ddepth: int, dst: HostArray | None = None, ksize: int = 1, scale: float = 1, delta: float = 0, borderType: int = BORDER_DEFAULT) -> HostArray: ...

class ORB(_cv2.Feature2D):
    """Finds corners at several scales, and describes each in 32 bytes whatever its rotation.

    Parameters:
        nfeatures: How many of the strongest points are kept.
        scaleFactor: The size of each pyramid level over that of the next, above 1.
        nlevels: The number of pyramid levels.
        edgeThreshold: The margin without keypoints, in pixels.
        firstLevel: The level that has the image's own size.
        WTA_K: How many samples each comparison takes. 3 and 4 need NORM_HAMMING2.
        scoreType: ORB_HARRIS_SCORE or ORB_FAST_SCORE.
        patchSize: The side of the patch that is described.
        fastThreshold: By how much FAST's circle must differ from its centre.

    For types, tolerance and differences from cv2, see `ORB.detect`, `ORB.compute`, `ORB.detectAndCompute`.
    """
    def __init__(self, nfeatures: int = 500, scaleFactor: float = 1.2, nlevels: int = 8, edgeThreshold: int = 31, firstLevel: int = 0, WTA_K: int = 2, scoreType: int = ORB_HARRIS_SCORE, patchSize: int = 31, fastThreshold: int = 20) -> None: ...
    def clear(self) -> None:
        """Does nothing, as in cv2."""
    @overload
    def compute(self, image: UMatLike, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], descriptors: UMatLike | HostArray | None = None) -> tuple[KeyPoints, UMat]:
        """Those of `keypoints` that are clear of the edge, by level, and their descriptors.

        Forms:
            compute(image, keypoints, [descriptors])
            compute(images, keypoints, [descriptors])

        Parameters:
            image: The image, as a UMat or a NumPy array.
            keypoints: The keypoints to describe.
            descriptors: An array to write the result to. If it does not fit, a new one is returned.
            images: A list of images.

        On the device:
            Depths: uint8 (8U).
            Channels: 1, 3, 4.
            Modes: all parameters; a list or batch of images gives a tuple of results.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are not compared with cv2's element by element; see the differences.

        Differences from cv2:
            - About one descriptor bit in a million differs, where a blurred sample lies within rounding of a
              tie.
            - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
              or crashes.
            - A list of images gives a tuple of results, even if the list is empty.
            - A threshold outside 0 to 255 is clamped (`fastThreshold`).
            - An image too small for its pyramid gives the keypoints it has, where cv2 raises.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def compute(self, image: HostArray, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], descriptors: UMatLike) -> tuple[KeyPoints, UMat]: ...
    @overload
    def compute(self, image: HostArray, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], descriptors: HostArray | None = None) -> tuple[KeyPoints, HostArray]: ...
    @overload
    def compute(self, images: Sequence[UMatLike], keypoints: Sequence[Sequence[KeyPoint | _cv2.KeyPoint]], descriptors: Sequence[UMatLike | HostArray] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def compute(self, images: Sequence[HostArray], keypoints: Sequence[Sequence[KeyPoint | _cv2.KeyPoint]], descriptors: Sequence[UMatLike]) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def compute(self, images: Sequence[HostArray], keypoints: Sequence[Sequence[KeyPoint | _cv2.KeyPoint]], descriptors: Sequence[HostArray] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[HostArray, ...]]: ...
    @classmethod
    def create(cls, nfeatures: int = 500, scaleFactor: float = 1.2, nlevels: int = 8, edgeThreshold: int = 31, firstLevel: int = 0, WTA_K: int = 2, scoreType: int = ORB_HARRIS_SCORE, patchSize: int = 31, fastThreshold: int = 20) -> Self:
        """Finds corners at several scales, and describes each in 32 bytes whatever its rotation.

        Parameters:
            nfeatures: How many of the strongest points are kept.
            scaleFactor: The size of each pyramid level over that of the next, above 1.
            nlevels: The number of pyramid levels.
            edgeThreshold: The margin without keypoints, in pixels.
            firstLevel: The level that has the image's own size.
            WTA_K: How many samples each comparison takes. 3 and 4 need NORM_HAMMING2.
            scoreType: ORB_HARRIS_SCORE or ORB_FAST_SCORE.
            patchSize: The side of the patch that is described.
            fastThreshold: By how much FAST's circle must differ from its centre.

        For types, tolerance and differences from cv2, see `ORB.detect`, `ORB.compute`, `ORB.detectAndCompute`.
        """
    def defaultNorm(self) -> int: ...
    def descriptorSize(self) -> int: ...
    def descriptorType(self) -> int: ...
    @overload
    def detect(self, image: UMatLike | HostArray, mask: UMatLike | HostArray | None = None) -> KeyPoints:
        """The keypoints, by level and then in reading order, or a tuple of those for a list or batch of images.

        Forms:
            detect(image, [mask])
            detect(images, [masks])

        Parameters:
            image: The image, as a UMat or a NumPy array.
            mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.
            images: A list of images.
            masks: A mask or None for each of the images.

        On the device:
            Depths: uint8 (8U).
            Channels: 1, 3, 4.
            Modes: all parameters; mask; a list or batch of images gives a tuple of results.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are not compared with cv2's element by element; see the differences.

        Differences from cv2:
            - Keypoints are ordered by level and then by row and column; cv2's order within a level is
              arbitrary.
            - Keypoints come as a sequence that acts as cv2's tuple and also has the arrays `points`, `sizes`,
              `angles`, `responses`, `octaves` and `class_ids`.
            - An image of None is an error, where cv2 finds no keypoints.
            - An image too small for its pyramid gives the keypoints it has, and a mask may be bool; cv2 raises
              on both.
            - Settings are checked when they are set. `nlevels` is at most 1024, and `patchSize` at most 361.
            - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
              or crashes.
            - A list of images gives a tuple of results, even if the list is empty.
            - A threshold outside 0 to 255 is clamped (`fastThreshold`).
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def detect(self, images: Sequence[UMatLike | HostArray], masks: Sequence[UMatLike | HostArray | None] | None = None) -> tuple[KeyPoints, ...]: ...
    @overload
    def detectAndCompute(self, image: UMatLike, mask: UMatLike | HostArray | None = None, descriptors: UMatLike | HostArray | None = None, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, UMat]:
        """The keypoints and their descriptors, which are None if there are none, or a tuple of each for several.

        Forms:
            detectAndCompute(image, [mask, descriptors, useProvidedKeypoints])
            detectAndCompute(image, [mask])

        Parameters:
            image: The image, as a UMat or a NumPy array.
            mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.
            descriptors: An array to write the result to. If it does not fit, a new one is returned.
            useProvidedKeypoints: Leave it False. As in cv2, this call has no way to take keypoints; use
              `compute`.

        On the device:
            Depths: uint8 (8U).
            Channels: 1, 3, 4.
            Modes: all parameters; mask; a list or batch of images gives a tuple of results.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are not compared with cv2's element by element; see the differences.

        Differences from cv2:
            - As for `ORB.detect` and `ORB.compute`.
            - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
              or crashes.
            - A list of images gives a tuple of results, even if the list is empty.
            - A threshold outside 0 to 255 is clamped (`fastThreshold`).
            - An image too small for its pyramid gives the keypoints it has, where cv2 raises.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def detectAndCompute(self, image: HostArray, mask: UMatLike, descriptors: UMatLike | HostArray | None = None, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, UMat]: ...
    @overload
    def detectAndCompute(self, image: HostArray, mask: HostArray | None = None, *, descriptors: UMatLike, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, UMat]: ...
    @overload
    def detectAndCompute(self, image: HostArray, mask: HostArray | None = None, descriptors: HostArray | None = None, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, HostArray]: ...
    @overload
    def detectAndCompute(self, image: Sequence[UMatLike], mask: Sequence[UMatLike | HostArray | None] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def detectAndCompute(self, image: Sequence[HostArray], mask: Sequence[UMatLike]) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def detectAndCompute(self, image: Sequence[HostArray], mask: Sequence[HostArray | None] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[HostArray, ...]]: ...
    def empty(self) -> bool:
        """True, as in cv2: a detector holds no data."""
    def getDefaultName(self) -> str: ...
    def getEdgeThreshold(self) -> int: ...
    def getFastThreshold(self) -> int: ...
    def getFirstLevel(self) -> int: ...
    def getMaxFeatures(self) -> int: ...
    def getNLevels(self) -> int: ...
    def getPatchSize(self) -> int: ...
    def getScaleFactor(self) -> float: ...
    def getScoreType(self) -> int: ...
    def getWTA_K(self) -> int: ...
    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take the settings from a file or a cv2.FileNode."""
    def save(self, filename: str) -> None:
        """Store the settings in a file, under `getDefaultName()`."""
    def setEdgeThreshold(self, edgeThreshold: int) -> None: ...
    def setFastThreshold(self, fastThreshold: int) -> None: ...
    def setFirstLevel(self, firstLevel: int) -> None: ...
    def setMaxFeatures(self, maxFeatures: int) -> None: ...
    def setNLevels(self, nlevels: int) -> None: ...
    def setPatchSize(self, patchSize: int) -> None: ...
    def setScaleFactor(self, scaleFactor: float) -> None: ...
    def setScoreType(self, scoreType: int) -> None: ...
    def setWTA_K(self, wta_k: int) -> None: ...
    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store the settings in a file or a cv2.FileStorage, in cv2's format."""

ORB_create = ORB.create
def PSNR(src1: UMatLike | HostArray, src2: UMatLike | HostArray, R: float = 255.0) -> float:
    """The peak signal-to-noise ratio in decibels, where `R` is the largest pixel value.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        R: The largest value that a pixel can have.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """

class SIFT(_cv2.Feature2D):
    """Finds blobs at every scale, and describes each in 128 numbers whatever its rotation and size.

    Forms:
        SIFT([nfeatures, nOctaveLayers, contrastThreshold, edgeThreshold, sigma, enable_precise_upscale])
        SIFT([nfeatures, nOctaveLayers, contrastThreshold, edgeThreshold, sigma, descriptorType,
          enable_precise_upscale])

    Parameters:
        nfeatures: How many of the strongest points are kept, or 0 for all.
        nOctaveLayers: The number of scales in each octave.
        contrastThreshold: The least contrast of a keypoint. A lower one finds more.
        edgeThreshold: The largest ratio of a keypoint's two curvatures. A higher one finds more.
        sigma: The blur of the first scale.
        enable_precise_upscale: Whether the image is doubled so that keypoints are not shifted.
        descriptorType: CV_32F or CV_8U.

    For types, tolerance and differences from cv2, see `SIFT.detect`, `SIFT.compute`, `SIFT.detectAndCompute`.
    """
    @overload
    def __init__(self, nfeatures: int = 0, nOctaveLayers: int = 3, contrastThreshold: float = 0.04, edgeThreshold: float = 10.0, sigma: float = 1.6, enable_precise_upscale: bool = False) -> None: ...
    @overload
    def __init__(self, nfeatures: int = 0, nOctaveLayers: int = 3, contrastThreshold: float = 0.04, edgeThreshold: float = 10.0, sigma: float = 1.6, descriptorType: int = CV_32F, enable_precise_upscale: bool = False) -> None: ...
    def clear(self) -> None:
        """Does nothing, as in cv2."""
    @overload
    def compute(self, image: UMatLike, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], descriptors: UMatLike | HostArray | None = None) -> tuple[KeyPoints, UMat]:
        """`keypoints`, all of them and in their order, and their descriptors.

        Forms:
            compute(image, keypoints, [descriptors])
            compute(images, keypoints, [descriptors])

        Parameters:
            image: The image, as a UMat or a NumPy array.
            keypoints: The keypoints to describe.
            descriptors: An array to write the result to. If it does not fit, a new one is returned.
            images: A list of images.

        On the device:
            Depths: uint8 (8U).
            Channels: 1, 3, 4.
            Modes: all parameters; both descriptor types; a list or batch of images gives a tuple of results.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are not compared with cv2's element by element; see the differences.

        Differences from cv2:
            - A descriptor's elements are within 2 of cv2's.
            - An angle outside 0 to 360, such as FAST's -1, is taken modulo 360; cv2 then adds a little to
              wrong bins.
            - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
              or crashes.
            - A list of images gives a tuple of results, even if the list is empty.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def compute(self, image: HostArray, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], descriptors: UMatLike) -> tuple[KeyPoints, UMat]: ...
    @overload
    def compute(self, image: HostArray, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], descriptors: HostArray | None = None) -> tuple[KeyPoints, HostArray]: ...
    @overload
    def compute(self, images: Sequence[UMatLike], keypoints: Sequence[Sequence[KeyPoint | _cv2.KeyPoint]], descriptors: Sequence[UMatLike | HostArray] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def compute(self, images: Sequence[HostArray], keypoints: Sequence[Sequence[KeyPoint | _cv2.KeyPoint]], descriptors: Sequence[UMatLike]) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def compute(self, images: Sequence[HostArray], keypoints: Sequence[Sequence[KeyPoint | _cv2.KeyPoint]], descriptors: Sequence[HostArray] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[HostArray, ...]]: ...
    @overload
    @classmethod
    def create(cls, nfeatures: int = 0, nOctaveLayers: int = 3, contrastThreshold: float = 0.04, edgeThreshold: float = 10.0, sigma: float = 1.6, enable_precise_upscale: bool = False) -> Self:
        """Finds blobs at every scale, and describes each in 128 numbers whatever its rotation and size.

        Forms:
            SIFT([nfeatures, nOctaveLayers, contrastThreshold, edgeThreshold, sigma, enable_precise_upscale])
            SIFT([nfeatures, nOctaveLayers, contrastThreshold, edgeThreshold, sigma, descriptorType,
              enable_precise_upscale])

        Parameters:
            nfeatures: How many of the strongest points are kept, or 0 for all.
            nOctaveLayers: The number of scales in each octave.
            contrastThreshold: The least contrast of a keypoint. A lower one finds more.
            edgeThreshold: The largest ratio of a keypoint's two curvatures. A higher one finds more.
            sigma: The blur of the first scale.
            enable_precise_upscale: Whether the image is doubled so that keypoints are not shifted.
            descriptorType: CV_32F or CV_8U.

        For types, tolerance and differences from cv2, see `SIFT.detect`, `SIFT.compute`, `SIFT.detectAndCompute`.
        """
    @overload
    @classmethod
    def create(cls, nfeatures: int = 0, nOctaveLayers: int = 3, contrastThreshold: float = 0.04, edgeThreshold: float = 10.0, sigma: float = 1.6, descriptorType: int = CV_32F, enable_precise_upscale: bool = False) -> Self: ...
    def defaultNorm(self) -> int: ...
    def descriptorSize(self) -> int: ...
    def descriptorType(self) -> int: ...
    @overload
    def detect(self, image: UMatLike | HostArray, mask: UMatLike | HostArray | None = None) -> KeyPoints:
        """The keypoints from left to right, or a tuple of those for a list or batch of images.

        Forms:
            detect(image, [mask])
            detect(images, [masks])

        Parameters:
            image: The image, as a UMat or a NumPy array.
            mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.
            images: A list of images.
            masks: A mask or None for each of the images.

        On the device:
            Depths: uint8 (8U).
            Channels: 1, 3, 4.
            Modes: all parameters; mask; a list or batch of images gives a tuple of results.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are not compared with cv2's element by element; see the differences.

        Differences from cv2:
            - At least 99% of cv2's keypoints are found within 0.05 pixels, and at most 1% more.
            - Keypoints are ordered from left to right with `nfeatures` too, where cv2's order is arbitrary.
            - Keypoints come as a sequence that acts as cv2's tuple and also has the arrays `points`, `sizes`,
              `angles`, `responses`, `octaves` and `class_ids`.
            - An image of None is an error, where cv2 finds no keypoints.
            - Settings are checked when they are set: `nOctaveLayers` is 1 to 255, and `sigma` 1e-6 to 1e6.
            - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
              or crashes.
            - A list of images gives a tuple of results, even if the list is empty.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def detect(self, images: Sequence[UMatLike | HostArray], masks: Sequence[UMatLike | HostArray | None] | None = None) -> tuple[KeyPoints, ...]: ...
    @overload
    def detectAndCompute(self, image: UMatLike, mask: UMatLike | HostArray | None = None, descriptors: UMatLike | HostArray | None = None, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, UMat]:
        """The keypoints and their descriptors, or a tuple of each for several images.

        Forms:
            detectAndCompute(image, [mask, descriptors, useProvidedKeypoints])
            detectAndCompute(image, [mask])

        Parameters:
            image: The image, as a UMat or a NumPy array.
            mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.
            descriptors: An array to write the result to. If it does not fit, a new one is returned.
            useProvidedKeypoints: Leave it False. As in cv2, this call has no way to take keypoints; use
              `compute`.

        On the device:
            Depths: uint8 (8U).
            Channels: 1, 3, 4.
            Modes: all parameters; both descriptor types; mask; a list or batch of images gives a tuple of
              results.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are not compared with cv2's element by element; see the differences.

        Differences from cv2:
            - As for `SIFT.detect` and `SIFT.compute`.
            - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
              or crashes.
            - A list of images gives a tuple of results, even if the list is empty.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def detectAndCompute(self, image: HostArray, mask: UMatLike, descriptors: UMatLike | HostArray | None = None, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, UMat]: ...
    @overload
    def detectAndCompute(self, image: HostArray, mask: HostArray | None = None, *, descriptors: UMatLike, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, UMat]: ...
    @overload
    def detectAndCompute(self, image: HostArray, mask: HostArray | None = None, descriptors: HostArray | None = None, useProvidedKeypoints: bool = False) -> tuple[KeyPoints, HostArray]: ...
    @overload
    def detectAndCompute(self, image: Sequence[UMatLike], mask: Sequence[UMatLike | HostArray | None] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def detectAndCompute(self, image: Sequence[HostArray], mask: Sequence[UMatLike]) -> tuple[tuple[KeyPoints, ...], tuple[UMat, ...]]: ...
    @overload
    def detectAndCompute(self, image: Sequence[HostArray], mask: Sequence[HostArray | None] | None = None) -> tuple[tuple[KeyPoints, ...], tuple[HostArray, ...]]: ...
    def empty(self) -> bool:
        """True, as in cv2: a detector holds no data."""
    def getContrastThreshold(self) -> float: ...
    def getDefaultName(self) -> str: ...
    def getEdgeThreshold(self) -> float: ...
    def getNFeatures(self) -> int: ...
    def getNOctaveLayers(self) -> int: ...
    def getSigma(self) -> float: ...
    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take the settings from a file or a cv2.FileNode."""
    def save(self, filename: str) -> None:
        """Store the settings in a file, under `getDefaultName()`."""
    def setContrastThreshold(self, contrastThreshold: float) -> None: ...
    def setEdgeThreshold(self, edgeThreshold: float) -> None: ...
    def setNFeatures(self, maxFeatures: int) -> None: ...
    def setNOctaveLayers(self, nOctaveLayers: int) -> None: ...
    def setSigma(self, sigma: float) -> None: ...
    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store the settings in a file or a cv2.FileStorage, in cv2's format."""

SIFT_create = SIFT.create
@overload
def Scharr(src: UMatLike, ddepth: int, dx: int, dy: int, dst: UMatLike | HostArray | None = None, scale: float = 1, delta: float = 0, borderType: int = BORDER_DEFAULT) -> UMat:
    """The first derivative along rows or along columns, with Scharr's smoothing.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        ddepth: The result's depth, such as CV_32F. A negative one keeps the input's.
        dx: The order of the derivative in that direction.
        dy: The order of the derivative in that direction.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        scale: A factor for the result.
        delta: A number to add to the result.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - With a fractional `scale` or `delta`, cv2 rounds an integer result's ties either way, depending
          on the channels and on IPP, so those may differ by 1.
        - A 16S result saturates after `scale`; with IPP, cv2 also saturates before it.
        - Unlike in cv2, a filter may give any depth that it supports from any other.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def Scharr(src: HostArray, ddepth: int, dx: int, dy: int, dst: UMatLike, scale: float = 1, delta: float = 0, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def Scharr(src: HostArray, ddepth: int, dx: int, dy: int, dst: HostArray | None = None, scale: float = 1, delta: float = 0, borderType: int = BORDER_DEFAULT) -> HostArray: ...

@overload
def Sobel(src: UMatLike, ddepth: int, dx: int, dy: int, dst: UMatLike | HostArray | None = None, ksize: int = 3, scale: float = 1, delta: float = 0, borderType: int = BORDER_DEFAULT) -> UMat:
    """The derivative of order `dx` along rows and `dy` along columns, with Sobel's smoothing.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        ddepth: The result's depth, such as CV_32F. A negative one keeps the input's.
        dx: The order of the derivative in that direction.
        dy: The order of the derivative in that direction.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        ksize: The odd side of the kernel, or FILTER_SCHARR.
        scale: A factor for the result.
        delta: A number to add to the result.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: any order and size; every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - With a fractional `scale` or `delta`, cv2 rounds an integer result's ties either way, depending
          on the channels and on IPP, so those may differ by 1.
        - A 16S result saturates after `scale`; with IPP, cv2 also saturates before it.
        - Unlike in cv2, a filter may give any depth that it supports from any other.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def Sobel(src: HostArray, ddepth: int, dx: int, dy: int, dst: UMatLike, ksize: int = 3, scale: float = 1, delta: float = 0, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def Sobel(src: HostArray, ddepth: int, dx: int, dy: int, dst: HostArray | None = None, ksize: int = 3, scale: float = 1, delta: float = 0, borderType: int = BORDER_DEFAULT) -> HostArray: ...

class SparsePyrLKOpticalFlow(_cv2.SparseOpticalFlow):
    """`calcOpticalFlowPyrLK` with its settings kept.

    Parameters:
        winSize: The window's (width, height).
        maxLevel: The index of the coarsest pyramid level.
        crit: When a search ends: (TERM_CRITERIA_ flags, most steps, least step).
        flags: A sum of OPTFLOW_ constants.
        minEigThreshold: A point whose window has less texture than this is lost.

    For types, tolerance and differences from cv2, see `SparsePyrLKOpticalFlow.calc`.
    """
    def __init__(self, winSize: Sequence[int] = (21, 21), maxLevel: int = 3, crit: tuple[int, int, float] = (3, 30, 0.01), flags: int = 0, minEigThreshold: float = 0.0001) -> None: ...
    @overload
    def calc(self, prevImg: UMatLike, nextImg: UMatLike | HostArray, prevPts: UMatLike | HostArray, nextPts: UMatLike | HostArray | None, status: UMatLike | HostArray | None = None, err: UMatLike | HostArray | None = None) -> tuple[UMat, UMat, UMat]:
        """Where each point went, whether it was found (1) or lost (0), and how much its window differs there.

        Parameters:
            prevImg: The earlier frame.
            nextImg: The later frame, of the same size and type.
            prevPts: The points to follow, as float32 (x, y).
            nextPts: An array for where they went, or None. With OPTFLOW_USE_INITIAL_FLOW it holds first
              guesses.
            status: An array to write 1 to for each point that was found.
            err: An array to write each point's error to.

        On the device:
            Depths: uint8 (8U).
            Channels: 1, 2, 3, 4.
            Modes: OPTFLOW_USE_INITIAL_FLOW, OPTFLOW_LK_GET_MIN_EIGENVALS; windows of up to 65,536 elements.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are not compared with cv2's element by element; see the differences.

        Differences from cv2:
            - Sums are added in another order. The rounding grows where a search does not converge, so such a
              point may end elsewhere, or leave the image and be lost in only one of the two; at least 95% lie
              within 0.1 pixels of cv2's.
            - The error of a lost point is 0, where cv2 may leave it unwritten.
            - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
              or crashes.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def calc(self, prevImg: HostArray, nextImg: UMatLike, prevPts: UMatLike | HostArray, nextPts: UMatLike | HostArray | None, status: UMatLike | HostArray | None = None, err: UMatLike | HostArray | None = None) -> tuple[UMat, UMat, UMat]: ...
    @overload
    def calc(self, prevImg: HostArray, nextImg: HostArray, prevPts: UMatLike, nextPts: UMatLike | HostArray | None, status: UMatLike | HostArray | None = None, err: UMatLike | HostArray | None = None) -> tuple[UMat, UMat, UMat]: ...
    @overload
    def calc(self, prevImg: HostArray, nextImg: HostArray, prevPts: HostArray, nextPts: UMatLike, status: UMatLike | HostArray | None = None, err: UMatLike | HostArray | None = None) -> tuple[UMat, UMat, UMat]: ...
    @overload
    def calc(self, prevImg: HostArray, nextImg: HostArray, prevPts: HostArray, nextPts: HostArray | None, status: UMatLike, err: UMatLike | HostArray | None = None) -> tuple[UMat, UMat, UMat]: ...
    @overload
    def calc(self, prevImg: HostArray, nextImg: HostArray, prevPts: HostArray, nextPts: HostArray | None, status: HostArray | None = None, *, err: UMatLike) -> tuple[UMat, UMat, UMat]: ...
    @overload
    def calc(self, prevImg: HostArray, nextImg: HostArray, prevPts: HostArray, nextPts: HostArray | None, status: HostArray | None = None, err: HostArray | None = None) -> tuple[HostArray, HostArray, HostArray]: ...
    def clear(self) -> None:
        """Does nothing, as in cv2."""
    @classmethod
    def create(cls, winSize: Sequence[int] = (21, 21), maxLevel: int = 3, crit: tuple[int, int, float] = (3, 30, 0.01), flags: int = 0, minEigThreshold: float = 0.0001) -> Self:
        """`calcOpticalFlowPyrLK` with its settings kept.

        Parameters:
            winSize: The window's (width, height).
            maxLevel: The index of the coarsest pyramid level.
            crit: When a search ends: (TERM_CRITERIA_ flags, most steps, least step).
            flags: A sum of OPTFLOW_ constants.
            minEigThreshold: A point whose window has less texture than this is lost.

        For types, tolerance and differences from cv2, see `SparsePyrLKOpticalFlow.calc`.
        """
    def empty(self) -> bool:
        """False, as in cv2."""
    def getDefaultName(self) -> str: ...
    def getFlags(self) -> int: ...
    def getMaxLevel(self) -> int: ...
    def getMinEigThreshold(self) -> float: ...
    def getTermCriteria(self) -> tuple[int, int, float]: ...
    def getWinSize(self) -> tuple[int, int]: ...
    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take from a cv2.FileNode the settings that cv2 takes or, after an error, none."""
    def save(self, filename: str) -> None:
        """As `write`, to a file and under `getDefaultName()`."""
    def setFlags(self, flags: int) -> None: ...
    def setMaxLevel(self, maxLevel: int) -> None: ...
    def setMinEigThreshold(self, minEigThreshold: float) -> None: ...
    def setTermCriteria(self, crit: tuple[int, int, float]) -> None: ...
    def setWinSize(self, winSize: Sequence[int]) -> None: ...
    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store in a cv2.FileStorage the settings that cv2 stores, which may be none. A pickle holds them all."""

SparsePyrLKOpticalFlow_create = SparsePyrLKOpticalFlow.create
class StereoBM(_cv2.StereoMatcher):
    """Block matching: several times as fast as StereoSGBM, but without a match wherever the texture is weak.

    Parameters:
        numDisparities: How many disparities to try: a multiple of 16.
        blockSize: The odd side of the blocks that are compared.

    For types, tolerance and differences from cv2, see `StereoBM.compute`.
    """
    def __init__(self, numDisparities: int = 0, blockSize: int = 21) -> None: ...
    def clear(self) -> None:
        """Does nothing, as in cv2."""
    @overload
    def compute(self, left: UMatLike, right: UMatLike | HostArray, disparity: UMatLike | HostArray | None = None) -> UMat:
        """The int16 disparities of a rectified pair, times 16. A pixel without a match has `minDisparity - 1`.

        Parameters:
            left: That camera's rectified image.
            right: That camera's rectified image.
            disparity: An array to write the result to. If it does not fit, a new one is returned.

        On the device:
            Depths: uint8 (8U).
            Channels: 1.
            Modes: both prefilters, regions of interest; up to 2048 disparities.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are identical to cv2's.

        Differences from cv2:
            - No pixel outside the valid area has a match. cv2 leaves some unwritten, and spills into others if
              `minDisparity` is positive.
            - The left-right check also works with blocks above 21 or a `preFilterCap` above 31, where cv2
              misreads its own costs.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def compute(self, left: HostArray, right: UMatLike, disparity: UMatLike | HostArray | None = None) -> UMat: ...
    @overload
    def compute(self, left: HostArray, right: HostArray, disparity: UMatLike) -> UMat: ...
    @overload
    def compute(self, left: HostArray, right: HostArray, disparity: HostArray | None = None) -> HostArray: ...
    @classmethod
    def create(cls, numDisparities: int = 0, blockSize: int = 21) -> Self:
        """Block matching: several times as fast as StereoSGBM, but without a match wherever the texture is weak.

        Parameters:
            numDisparities: How many disparities to try: a multiple of 16.
            blockSize: The odd side of the blocks that are compared.

        For types, tolerance and differences from cv2, see `StereoBM.compute`.
        """
    def empty(self) -> bool:
        """False, as in cv2."""
    def getBlockSize(self) -> int: ...
    def getDefaultName(self) -> str: ...
    def getDisp12MaxDiff(self) -> int: ...
    def getMinDisparity(self) -> int: ...
    def getNumDisparities(self) -> int: ...
    def getPreFilterCap(self) -> int: ...
    def getPreFilterSize(self) -> int: ...
    def getPreFilterType(self) -> int: ...
    def getROI1(self) -> tuple[int, int, int, int]: ...
    def getROI2(self) -> tuple[int, int, int, int]: ...
    def getSmallerBlockSize(self) -> int: ...
    def getSpeckleRange(self) -> int: ...
    def getSpeckleWindowSize(self) -> int: ...
    def getTextureThreshold(self) -> int: ...
    def getUniquenessRatio(self) -> int: ...
    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take from a cv2.FileNode the settings that cv2 takes or, after an error, none."""
    def save(self, filename: str) -> None:
        """As `write`, to a file and under `getDefaultName()`."""
    def setBlockSize(self, blockSize: int) -> None: ...
    def setDisp12MaxDiff(self, disp12MaxDiff: int) -> None: ...
    def setMinDisparity(self, minDisparity: int) -> None: ...
    def setNumDisparities(self, numDisparities: int) -> None: ...
    def setPreFilterCap(self, preFilterCap: int) -> None: ...
    def setPreFilterSize(self, preFilterSize: int) -> None: ...
    def setPreFilterType(self, preFilterType: int) -> None: ...
    def setROI1(self, roi1: Sequence[int]) -> None: ...
    def setROI2(self, roi2: Sequence[int]) -> None: ...
    def setSmallerBlockSize(self, blockSize: int) -> None: ...
    def setSpeckleRange(self, speckleRange: int) -> None: ...
    def setSpeckleWindowSize(self, speckleWindowSize: int) -> None: ...
    def setTextureThreshold(self, textureThreshold: int) -> None: ...
    def setUniquenessRatio(self, uniquenessRatio: int) -> None: ...
    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store in a cv2.FileStorage the settings that cv2 stores, which may be none. A pickle holds them all."""

StereoBM_create = StereoBM.create
class StereoSGBM(_cv2.StereoMatcher):
    """Semi-global matching: blocks are compared, and paths across the image prefer smooth disparities.

    Parameters:
        minDisparity: The first disparity to try.
        numDisparities: How many disparities to try: a multiple of 16.
        blockSize: The odd side of the blocks that are compared.
        P1: The penalty for a step of one in disparity between neighbours.
        P2: The penalty for a larger step, above `P1`.
        disp12MaxDiff: By how much the disparities seen from the left and from the right may differ.
        preFilterCap: The bound to which the images' derivatives are clipped.
        uniquenessRatio: By how many per cent the best cost must beat the second.
        speckleWindowSize: A region of up to so many pixels is a speckle, and is removed.
        speckleRange: The largest step in disparity within a region.
        mode: A STEREO_SGBM_MODE_ constant.

    For types, tolerance and differences from cv2, see `StereoSGBM.compute`.
    """
    def __init__(self, minDisparity: int = 0, numDisparities: int = 16, blockSize: int = 3, P1: int = 0, P2: int = 0, disp12MaxDiff: int = 0, preFilterCap: int = 0, uniquenessRatio: int = 0, speckleWindowSize: int = 0, speckleRange: int = 0, mode: int = 0) -> None: ...
    def clear(self) -> None:
        """Does nothing, as in cv2."""
    @overload
    def compute(self, left: UMatLike, right: UMatLike | HostArray, disparity: UMatLike | HostArray | None = None) -> UMat:
        """The int16 disparities of a rectified pair, times 16. A pixel without a match has `minDisparity - 1`.

        Parameters:
            left: That camera's rectified image.
            right: That camera's rectified image.
            disparity: An array to write the result to. If it does not fit, a new one is returned.

        On the device:
            Depths: uint8 (8U).
            Channels: 1, 3.
            Modes: all four modes; up to 2048 disparities.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are identical to cv2's.

        Differences from cv2:
            - Where a block's cost and `P2` add up to more than 32767, the cost is capped there. cv2 carries
              the overflow on into the rows below.
            - In `MODE_SGBM_3WAY`, the rows of a very low image stay in their places, where cv2 shifts them.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def compute(self, left: HostArray, right: UMatLike, disparity: UMatLike | HostArray | None = None) -> UMat: ...
    @overload
    def compute(self, left: HostArray, right: HostArray, disparity: UMatLike) -> UMat: ...
    @overload
    def compute(self, left: HostArray, right: HostArray, disparity: HostArray | None = None) -> HostArray: ...
    @classmethod
    def create(cls, minDisparity: int = 0, numDisparities: int = 16, blockSize: int = 3, P1: int = 0, P2: int = 0, disp12MaxDiff: int = 0, preFilterCap: int = 0, uniquenessRatio: int = 0, speckleWindowSize: int = 0, speckleRange: int = 0, mode: int = 0) -> Self:
        """Semi-global matching: blocks are compared, and paths across the image prefer smooth disparities.

        Parameters:
            minDisparity: The first disparity to try.
            numDisparities: How many disparities to try: a multiple of 16.
            blockSize: The odd side of the blocks that are compared.
            P1: The penalty for a step of one in disparity between neighbours.
            P2: The penalty for a larger step, above `P1`.
            disp12MaxDiff: By how much the disparities seen from the left and from the right may differ.
            preFilterCap: The bound to which the images' derivatives are clipped.
            uniquenessRatio: By how many per cent the best cost must beat the second.
            speckleWindowSize: A region of up to so many pixels is a speckle, and is removed.
            speckleRange: The largest step in disparity within a region.
            mode: A STEREO_SGBM_MODE_ constant.

        For types, tolerance and differences from cv2, see `StereoSGBM.compute`.
        """
    def empty(self) -> bool:
        """False, as in cv2."""
    def getBlockSize(self) -> int: ...
    def getDefaultName(self) -> str: ...
    def getDisp12MaxDiff(self) -> int: ...
    def getMinDisparity(self) -> int: ...
    def getMode(self) -> int: ...
    def getNumDisparities(self) -> int: ...
    def getP1(self) -> int: ...
    def getP2(self) -> int: ...
    def getPreFilterCap(self) -> int: ...
    def getSpeckleRange(self) -> int: ...
    def getSpeckleWindowSize(self) -> int: ...
    def getUniquenessRatio(self) -> int: ...
    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take from a cv2.FileNode the settings that cv2 takes or, after an error, none."""
    def save(self, filename: str) -> None:
        """As `write`, to a file and under `getDefaultName()`."""
    def setBlockSize(self, blockSize: int) -> None: ...
    def setDisp12MaxDiff(self, disp12MaxDiff: int) -> None: ...
    def setMinDisparity(self, minDisparity: int) -> None: ...
    def setMode(self, mode: int) -> None: ...
    def setNumDisparities(self, numDisparities: int) -> None: ...
    def setP1(self, P1: int) -> None: ...
    def setP2(self, P2: int) -> None: ...
    def setPreFilterCap(self, preFilterCap: int) -> None: ...
    def setSpeckleRange(self, speckleRange: int) -> None: ...
    def setSpeckleWindowSize(self, speckleWindowSize: int) -> None: ...
    def setUniquenessRatio(self, uniquenessRatio: int) -> None: ...
    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store in a cv2.FileStorage the settings that cv2 stores, which may be none. A pickle holds them all."""

StereoSGBM_create = StereoSGBM.create
def UMat_context() -> int:
    """The address of the current device's `cl_context`."""

def UMat_queue() -> int:
    """The address of the current device's `cl_command_queue`."""

class VariationalRefinement(_cv2.DenseOpticalFlow):
    """Moves a flow towards one that keeps brightness and gradients constant, and is smooth.

    For types, tolerance and differences from cv2, see `VariationalRefinement.calc`, `VariationalRefinement.calcUV`.
    """
    def __init__(self) -> None: ...
    @overload
    def calc(self, I0: UMatLike, I1: UMatLike | HostArray, flow: UMatLike | HostArray) -> UMat:
        """Refine `flow` in place.

        Parameters:
            I0: The earlier frame.
            I1: The later frame, of the same size and type.
            flow: The float32 flow of two channels to improve.

        On the device:
            Depths: uint8 (8U), float32 (32F).
            Channels: 1.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are not compared with cv2's element by element; see the differences.

        Differences from cv2:
            - Sums are rounded differently. Between textured frames that match, at least 99% of the vectors lie
              within 0.01 pixels of cv2's. In a flat or unmatched region [a vector may end
              elsewhere](flow.md#how-close-to-cv2), as it does in cv2 without its optimisations.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def calc(self, I0: HostArray, I1: UMatLike, flow: UMatLike | HostArray) -> UMat: ...
    @overload
    def calc(self, I0: HostArray, I1: HostArray, flow: UMatLike) -> UMat: ...
    @overload
    def calc(self, I0: HostArray, I1: HostArray, flow: HostArray) -> HostArray: ...
    @overload
    def calcUV(self, I0: UMatLike, I1: UMatLike | HostArray, flow_u: UMatLike | HostArray, flow_v: UMatLike | HostArray) -> tuple[UMat, UMat]:
        """As `calc`, for a flow in two planes.

        Parameters:
            I0: The earlier frame.
            I1: The later frame, of the same size and type.
            flow_u: The float32 plane of the flow across (u) or down (v), to improve.
            flow_v: The float32 plane of the flow across (u) or down (v), to improve.

        On the device:
            Depths: uint8 (8U), float32 (32F).
            Channels: 1.
            Other types and modes run in cv2 if it takes them, with a FallbackWarning.

        Tolerance:
            Results are not compared with cv2's element by element; see the differences.

        Differences from cv2:
            - Sums are rounded differently. Between textured frames that match, at least 99% of the vectors lie
              within 0.01 pixels of cv2's. In a flat or unmatched region [a vector may end
              elsewhere](flow.md#how-close-to-cv2), as it does in cv2 without its optimisations.
            A few hold throughout the library: see docs/differences.md.
        """
    @overload
    def calcUV(self, I0: HostArray, I1: UMatLike, flow_u: UMatLike | HostArray, flow_v: UMatLike | HostArray) -> tuple[UMat, UMat]: ...
    @overload
    def calcUV(self, I0: HostArray, I1: HostArray, flow_u: UMatLike, flow_v: UMatLike | HostArray) -> tuple[UMat, UMat]: ...
    @overload
    def calcUV(self, I0: HostArray, I1: HostArray, flow_u: HostArray, flow_v: UMatLike) -> tuple[UMat, UMat]: ...
    @overload
    def calcUV(self, I0: HostArray, I1: HostArray, flow_u: HostArray, flow_v: HostArray) -> tuple[HostArray, HostArray]: ...
    def clear(self) -> None:
        """Does nothing, as in cv2."""
    def collectGarbage(self) -> None:
        """Free what is kept between calls."""
    @classmethod
    def create(cls) -> Self:
        """Moves a flow towards one that keeps brightness and gradients constant, and is smooth.

        For types, tolerance and differences from cv2, see `VariationalRefinement.calc`, `VariationalRefinement.calcUV`.
        """
    def empty(self) -> bool:
        """False, as in cv2."""
    def getAlpha(self) -> float: ...
    def getDefaultName(self) -> str: ...
    def getDelta(self) -> float: ...
    def getEpsilon(self) -> float: ...
    def getFixedPointIterations(self) -> int: ...
    def getGamma(self) -> float: ...
    def getOmega(self) -> float: ...
    def getSorIterations(self) -> int: ...
    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take from a cv2.FileNode the settings that cv2 takes or, after an error, none."""
    def save(self, filename: str) -> None:
        """As `write`, to a file and under `getDefaultName()`."""
    def setAlpha(self, val: float) -> None: ...
    def setDelta(self, val: float) -> None: ...
    def setEpsilon(self, val: float) -> None: ...
    def setFixedPointIterations(self, val: int) -> None: ...
    def setGamma(self, val: float) -> None: ...
    def setOmega(self, val: float) -> None: ...
    def setSorIterations(self, val: int) -> None: ...
    def write(self, *args: Any, **kwargs: Any) -> None:
        """Store in a cv2.FileStorage the settings that cv2 stores, which may be none. A pickle holds them all."""

VariationalRefinement_create = VariationalRefinement.create
@overload
def absdiff(src1: UMatLike, src2: UMatLike | HostArray | float | Sequence[float], dst: UMatLike | HostArray | None = None) -> UMat:
    """The absolute difference of each pair of elements, saturated to their type.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: arrays that broadcast, or a scalar.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - Two 1-D arrays of up to four elements stay arrays; cv2 reads each as a 4x1 float64 scalar.
        - An integer scalar below the range of a signed type gives the true distance, saturated; cv2 treats
          it as 0.
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        - A UMat of int64 stays int64.
        - A scalar of 32 bits or more saturates.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def absdiff(src1: HostArray | float | Sequence[float], src2: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def absdiff(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: UMatLike) -> UMat: ...
@overload
def absdiff(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None) -> HostArray: ...

@overload
def accumulate(src: UMatLike, dst: UMatLike | HostArray, mask: UMatLike | HostArray | None = None) -> UMat:
    """Add `src` to the float image `dst`, where `mask` selects.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: The float32 or float64 accumulator, which is changed in place.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.

    On the device:
        Depths: uint8 (8U), uint16 (16U), float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def accumulate(src: HostArray, dst: UMatLike, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def accumulate(src: HostArray, dst: HostArray, mask: UMatLike) -> UMat: ...
@overload
def accumulate(src: HostArray, dst: HostArray, mask: HostArray | None = None) -> HostArray: ...

@overload
def accumulateProduct(src1: UMatLike, src2: UMatLike | HostArray, dst: UMatLike | HostArray, mask: UMatLike | HostArray | None = None) -> UMat:
    """Add the product of `src1` and `src2` to the float image `dst`, where `mask` selects.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        dst: The float32 or float64 accumulator, which is changed in place.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.

    On the device:
        Depths: uint8 (8U), uint16 (16U), float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def accumulateProduct(src1: HostArray, src2: UMatLike, dst: UMatLike | HostArray, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def accumulateProduct(src1: HostArray, src2: HostArray, dst: UMatLike, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def accumulateProduct(src1: HostArray, src2: HostArray, dst: HostArray, mask: UMatLike) -> UMat: ...
@overload
def accumulateProduct(src1: HostArray, src2: HostArray, dst: HostArray, mask: HostArray | None = None) -> HostArray: ...

@overload
def accumulateSquare(src: UMatLike, dst: UMatLike | HostArray, mask: UMatLike | HostArray | None = None) -> UMat:
    """Add the square of `src` to the float image `dst`, where `mask` selects.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: The float32 or float64 accumulator, which is changed in place.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.

    On the device:
        Depths: uint8 (8U), uint16 (16U), float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def accumulateSquare(src: HostArray, dst: UMatLike, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def accumulateSquare(src: HostArray, dst: HostArray, mask: UMatLike) -> UMat: ...
@overload
def accumulateSquare(src: HostArray, dst: HostArray, mask: HostArray | None = None) -> HostArray: ...

@overload
def accumulateWeighted(src: UMatLike, dst: UMatLike | HostArray, alpha: float, mask: UMatLike | HostArray | None = None) -> UMat:
    """Move the float image `dst` the share `alpha` of the way to `src`, where `mask` selects.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: The float32 or float64 accumulator, which is changed in place.
        alpha: The weight of the new image, from 0 to 1.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.

    On the device:
        Depths: uint8 (8U), uint16 (16U), float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def accumulateWeighted(src: HostArray, dst: UMatLike, alpha: float, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def accumulateWeighted(src: HostArray, dst: HostArray, alpha: float, mask: UMatLike) -> UMat: ...
@overload
def accumulateWeighted(src: HostArray, dst: HostArray, alpha: float, mask: HostArray | None = None) -> HostArray: ...

@overload
def adaptiveThreshold(src: UMatLike, maxValue: float, adaptiveMethod: int, thresholdType: int, blockSize: int, C: float, dst: UMatLike | HostArray | None = None) -> UMat:
    """`maxValue` where a pixel is above the mean of its block less `C`, else 0; or the reverse.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        maxValue: The value of the pixels that pass, in the binary types.
        adaptiveMethod: ADAPTIVE_THRESH_MEAN_C or ADAPTIVE_THRESH_GAUSSIAN_C.
        thresholdType: THRESH_BINARY or THRESH_BINARY_INV.
        blockSize: The odd side of the window whose mean is the threshold.
        C: A number to subtract from that mean.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U).
        Channels: 1.
        Modes: both methods.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def adaptiveThreshold(src: HostArray, maxValue: float, adaptiveMethod: int, thresholdType: int, blockSize: int, C: float, dst: UMatLike) -> UMat: ...
@overload
def adaptiveThreshold(src: HostArray, maxValue: float, adaptiveMethod: int, thresholdType: int, blockSize: int, C: float, dst: HostArray | None = None) -> HostArray: ...

@overload
def add(src1: UMatLike, src2: UMatLike | HostArray | float | Sequence[float], dst: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None, dtype: int = -1) -> UMat:
    """The sum of each pair of elements, saturated to `dtype` or the first array's type.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.
        dtype: The result's depth, such as CV_32F. A negative one keeps the input's.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: arrays that broadcast, or a scalar; mask; dtype.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - Two 1-D arrays of up to four elements stay arrays; cv2 reads each as a 4x1 float64 scalar.
        - A whole scalar keeps its value with a wider `dtype`; cv2 first clamps it to 16 or 32 bits.
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        - A scalar of 32 bits or more saturates.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def add(src1: HostArray | float | Sequence[float], src2: UMatLike, dst: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None, dtype: int = -1) -> UMat: ...
@overload
def add(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: UMatLike, mask: UMatLike | HostArray | None = None, dtype: int = -1) -> UMat: ...
@overload
def add(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None, *, mask: UMatLike, dtype: int = -1) -> UMat: ...
@overload
def add(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None, mask: HostArray | None = None, dtype: int = -1) -> HostArray: ...

@overload
def addWeighted(src1: UMatLike, alpha: float, src2: UMatLike | HostArray, beta: float, gamma: float, dst: UMatLike | HostArray | None = None, dtype: int = -1) -> UMat:
    """`src1 * alpha + src2 * beta + gamma`, saturated to `dtype` or the first array's type.

    Parameters:
        src1: The first operand.
        alpha: The weight of `src1`.
        src2: The second operand.
        beta: The weight of `src2`.
        gamma: A number to add to the result.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        dtype: The result's depth, such as CV_32F. A negative one keeps the input's.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: dtype.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        - A broadcast operand gives what its full array gives; cv2 rounds the two differently.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def addWeighted(src1: HostArray, alpha: float, src2: UMatLike, beta: float, gamma: float, dst: UMatLike | HostArray | None = None, dtype: int = -1) -> UMat: ...
@overload
def addWeighted(src1: HostArray, alpha: float, src2: HostArray, beta: float, gamma: float, dst: UMatLike, dtype: int = -1) -> UMat: ...
@overload
def addWeighted(src1: HostArray, alpha: float, src2: HostArray, beta: float, gamma: float, dst: HostArray | None = None, dtype: int = -1) -> HostArray: ...

@overload
def applyColorMap(src: UMatLike, colormap: int, dst: UMatLike | HostArray | None = None) -> UMat:
    """Each gray level replaced by its colour in a named map, or in a table of the shape (256, 1) or (256, 1, 3).

    Forms:
        applyColorMap(src, colormap, [dst])
        applyColorMap(src, userColor, [dst])

    Parameters:
        src: The image, as a UMat or a NumPy array.
        colormap: A COLORMAP_ constant.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        userColor: A uint8 table of 256 colours or grays.

    On the device:
        Depths: uint8 (8U).
        Channels: 1, 3.
        Modes: every COLORMAP_ constant, or a table of 256 colours or grays.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def applyColorMap(src: HostArray, colormap: int, dst: UMatLike) -> UMat: ...
@overload
def applyColorMap(src: HostArray, colormap: int, dst: HostArray | None = None) -> HostArray: ...
@overload
def applyColorMap(src: UMatLike, userColor: UMatLike | HostArray, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def applyColorMap(src: HostArray, userColor: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def applyColorMap(src: HostArray, userColor: HostArray, dst: UMatLike) -> UMat: ...
@overload
def applyColorMap(src: HostArray, userColor: HostArray, dst: HostArray | None = None) -> HostArray: ...

@overload
def arrowedLine(img: UMatLike, pt1: Sequence[int], pt2: Sequence[int], color: float | Sequence[float], thickness: int = 1, line_type: int = 8, shift: int = 0, tipLength: float = 0.1) -> UMat:
    """Draw an arrow from `pt1` to `pt2` on `img`, and return it."""
@overload
def arrowedLine(img: HostArray, pt1: Sequence[int], pt2: Sequence[int], color: float | Sequence[float], thickness: int = 1, line_type: int = 8, shift: int = 0, tipLength: float = 0.1) -> HostArray: ...

@overload
def batchDistance(src1: UMatLike, src2: UMatLike | HostArray, dtype: int, dist: UMatLike | HostArray | None = None, nidx: UMatLike | HostArray | None = None, normType: int = NORM_L2, K: int = 0, mask: UMatLike | HostArray | None = None, update: int = 0, crosscheck: bool = False) -> tuple[UMat, UMat]:
    """The distances from each row of `src1` to its `K` nearest rows of `src2`, and those rows.

    With a `K` of 0, the distances to all rows, and None. An absent neighbour is row -1 at the type's largest value.
    A non-zero `update` is added to the rows, and the results then merge with what `dist` and `nidx` hold.

    Parameters:
        src1: The descriptors to find neighbours for, one in each row.
        src2: The descriptors to search.
        dtype: The distances' type: CV_32F, CV_32S, or -1 for what suits the norm.
        dist: An array to write the result to. If it does not fit, a new one is returned.
        nidx: An array to write the neighbours' rows to.
        normType: A NORM_ constant, such as NORM_L2.
        K: How many neighbours each query gets, or 0 for all distances.
        mask: A uint8 array of queries x train rows, with 0 for pairs to leave out.
        update: If not 0, `dist` and `nidx` hold earlier neighbours, and this is added to the new rows'
          numbers.
        crosscheck: Whether a pair matches only if each is the other's nearest.

    On the device:
        Depths: uint8 (8U), float32 (32F).
        Channels: 1.
        Modes: NORM_L1, NORM_L2, NORM_L2SQR; for 8U also NORM_HAMMING, NORM_HAMMING2; any K, mask, update,
          crosscheck.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-05 of the largest magnitude for floats.

    Differences from cv2:
        - K=0 gives the whole distance matrix and None, where cv2's Python binding raises.
        - Where the row is -1, the distance is always the type's largest value; cv2's crosscheck leaves
          stray values.
        - The Hamming norms also give CV_32F, and crosscheck honours a mask.
        - None stands for a set without rows, and an empty set gives an empty result.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def batchDistance(src1: HostArray, src2: UMatLike, dtype: int, dist: UMatLike | HostArray | None = None, nidx: UMatLike | HostArray | None = None, normType: int = NORM_L2, K: int = 0, mask: UMatLike | HostArray | None = None, update: int = 0, crosscheck: bool = False) -> tuple[UMat, UMat]: ...
@overload
def batchDistance(src1: HostArray, src2: HostArray, dtype: int, dist: UMatLike, nidx: UMatLike | HostArray | None = None, normType: int = NORM_L2, K: int = 0, mask: UMatLike | HostArray | None = None, update: int = 0, crosscheck: bool = False) -> tuple[UMat, UMat]: ...
@overload
def batchDistance(src1: HostArray, src2: HostArray, dtype: int, dist: HostArray | None = None, *, nidx: UMatLike, normType: int = NORM_L2, K: int = 0, mask: UMatLike | HostArray | None = None, update: int = 0, crosscheck: bool = False) -> tuple[UMat, UMat]: ...
@overload
def batchDistance(src1: HostArray, src2: HostArray, dtype: int, dist: HostArray | None = None, nidx: HostArray | None = None, normType: int = NORM_L2, K: int = 0, *, mask: UMatLike, update: int = 0, crosscheck: bool = False) -> tuple[UMat, UMat]: ...
@overload
def batchDistance(src1: HostArray, src2: HostArray, dtype: int, dist: HostArray | None = None, nidx: HostArray | None = None, normType: int = NORM_L2, K: int = 0, mask: HostArray | None = None, update: int = 0, crosscheck: bool = False) -> tuple[HostArray, HostArray]: ...

@overload
def bilateralFilter(src: UMatLike, d: int, sigmaColor: float, sigmaSpace: float, dst: UMatLike | HostArray | None = None, borderType: int = BORDER_DEFAULT) -> UMat:
    """Blur within a circle of diameter `d`, but hardly across edges. A `d` of 0 follows from `sigmaSpace`.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        d: The window's diameter, or 0 or less for what suits `sigmaSpace`.
        sigmaColor: The standard deviation of the weights over differences in colour.
        sigmaSpace: The standard deviation of the weights over distance, in pixels.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U), float32 (32F).
        Channels: 1, 3.
        Modes: every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are within 1 of cv2's for integers, and within 2e-05 of the largest magnitude for floats.

    Differences from cv2:
        - The weights of float images are computed, where cv2 interpolates a table.
        - A NaN takes the mean of its neighbours, and never spreads to them as it can in cv2.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def bilateralFilter(src: HostArray, d: int, sigmaColor: float, sigmaSpace: float, dst: UMatLike, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def bilateralFilter(src: HostArray, d: int, sigmaColor: float, sigmaSpace: float, dst: HostArray | None = None, borderType: int = BORDER_DEFAULT) -> HostArray: ...

@overload
def bitwise_and(src1: UMatLike, src2: UMatLike | HostArray | float | Sequence[float], dst: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None) -> UMat:
    """The bits that both elements of each pair have.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Modes: arrays that broadcast, or a scalar; mask.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - Two 1-D arrays of up to four elements stay arrays; cv2 reads each as a 4x1 float64 scalar.
        - A first operand such as `(5,)` takes the array's type; cv2 combines the bits of both as float64.
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def bitwise_and(src1: HostArray | float | Sequence[float], src2: UMatLike, dst: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def bitwise_and(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: UMatLike, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def bitwise_and(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None, *, mask: UMatLike) -> UMat: ...
@overload
def bitwise_and(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None, mask: HostArray | None = None) -> HostArray: ...

@overload
def bitwise_not(src: UMatLike, dst: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None) -> UMat:
    """Each element with its bits inverted.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Modes: mask.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def bitwise_not(src: HostArray, dst: UMatLike, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def bitwise_not(src: HostArray, dst: HostArray | None = None, *, mask: UMatLike) -> UMat: ...
@overload
def bitwise_not(src: HostArray, dst: HostArray | None = None, mask: HostArray | None = None) -> HostArray: ...

@overload
def bitwise_or(src1: UMatLike, src2: UMatLike | HostArray | float | Sequence[float], dst: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None) -> UMat:
    """The bits that either element of each pair has.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Modes: arrays that broadcast, or a scalar; mask.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - Two 1-D arrays of up to four elements stay arrays; cv2 reads each as a 4x1 float64 scalar.
        - A first operand such as `(5,)` takes the array's type; cv2 combines the bits of both as float64.
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def bitwise_or(src1: HostArray | float | Sequence[float], src2: UMatLike, dst: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def bitwise_or(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: UMatLike, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def bitwise_or(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None, *, mask: UMatLike) -> UMat: ...
@overload
def bitwise_or(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None, mask: HostArray | None = None) -> HostArray: ...

@overload
def bitwise_xor(src1: UMatLike, src2: UMatLike | HostArray | float | Sequence[float], dst: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None) -> UMat:
    """The bits in which each pair of elements differs.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Modes: arrays that broadcast, or a scalar; mask.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - Two 1-D arrays of up to four elements stay arrays; cv2 reads each as a 4x1 float64 scalar.
        - A first operand such as `(5,)` takes the array's type; cv2 combines the bits of both as float64.
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def bitwise_xor(src1: HostArray | float | Sequence[float], src2: UMatLike, dst: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def bitwise_xor(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: UMatLike, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def bitwise_xor(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None, *, mask: UMatLike) -> UMat: ...
@overload
def bitwise_xor(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None, mask: HostArray | None = None) -> HostArray: ...

@overload
def blendLinear(src1: UMatLike, src2: UMatLike | HostArray, weights1: UMatLike | HostArray, weights2: UMatLike | HostArray, dst: UMatLike | HostArray | None = None) -> UMat:
    """The average of two images, weighted at each pixel by two float32 gray images.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        weights1: A float32 weight for each pixel of that operand.
        weights2: A float32 weight for each pixel of that operand.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), float32 (32F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def blendLinear(src1: HostArray, src2: UMatLike, weights1: UMatLike | HostArray, weights2: UMatLike | HostArray, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def blendLinear(src1: HostArray, src2: HostArray, weights1: UMatLike, weights2: UMatLike | HostArray, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def blendLinear(src1: HostArray, src2: HostArray, weights1: HostArray, weights2: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def blendLinear(src1: HostArray, src2: HostArray, weights1: HostArray, weights2: HostArray, dst: UMatLike) -> UMat: ...
@overload
def blendLinear(src1: HostArray, src2: HostArray, weights1: HostArray, weights2: HostArray, dst: HostArray | None = None) -> HostArray: ...

@overload
def blur(src: UMatLike, ksize: Sequence[int], dst: UMatLike | HostArray | None = None, anchor: Sequence[int] = (-1, -1), borderType: int = BORDER_DEFAULT) -> UMat:
    """The mean of the box around each pixel.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        ksize: The kernel's (width, height).
        dst: An array to write the result to. If it does not fit, a new one is returned.
        anchor: The (x, y) within the kernel that lies over each pixel. (-1, -1) is its centre.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - A mean may differ by 1 at the end of a row and in 16U boxes above 32,768 pixels, as cv2 divides
          in float64 there. It also sums 32F in float64, so boxes with sides of 100 to 500 differ by up to
          6e-6.
        - Unlike in cv2, a filter may give any depth that it supports from any other.
        - NaN stays within the window, where cv2's running sums carry it on to the image's edge.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def blur(src: HostArray, ksize: Sequence[int], dst: UMatLike, anchor: Sequence[int] = (-1, -1), borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def blur(src: HostArray, ksize: Sequence[int], dst: HostArray | None = None, anchor: Sequence[int] = (-1, -1), borderType: int = BORDER_DEFAULT) -> HostArray: ...

@overload
def boxFilter(src: UMatLike, ddepth: int, ksize: Sequence[int], dst: UMatLike | HostArray | None = None, anchor: Sequence[int] = (-1, -1), normalize: bool = True, borderType: int = BORDER_DEFAULT) -> UMat:
    """The mean of the box around each pixel, or its sum.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        ddepth: The result's depth, such as CV_32F. A negative one keeps the input's.
        ksize: The kernel's (width, height).
        dst: An array to write the result to. If it does not fit, a new one is returned.
        anchor: The (x, y) within the kernel that lies over each pixel. (-1, -1) is its centre.
        normalize: Whether the kernel is scaled, so that the result does not grow with its size.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - A mean may differ by 1 at the end of a row and in 16U boxes above 32,768 pixels, as cv2 divides
          in float64 there. It also sums 32F in float64, so boxes with sides of 100 to 500 differ by up to
          6e-6.
        - Unlike in cv2, a filter may give any depth that it supports from any other.
        - NaN stays within the window, where cv2's running sums carry it on to the image's edge.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def boxFilter(src: HostArray, ddepth: int, ksize: Sequence[int], dst: UMatLike, anchor: Sequence[int] = (-1, -1), normalize: bool = True, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def boxFilter(src: HostArray, ddepth: int, ksize: Sequence[int], dst: HostArray | None = None, anchor: Sequence[int] = (-1, -1), normalize: bool = True, borderType: int = BORDER_DEFAULT) -> HostArray: ...

@overload
def calcBackProject(images: Sequence[UMatLike], channels: Sequence[int], hist: UMatLike | HostArray, ranges: Sequence[float], scale: float, dst: UMatLike | HostArray | None = None) -> UMat:
    """Each pixel replaced by its bin of `hist` times `scale`, or by 0 outside `ranges`.

    A batch takes one histogram, or one for each image along a first axis.

    Parameters:
        images: A list of images.
        channels: For each axis of the histogram, a channel's index, counted through all the images.
        hist: The histogram.
        ranges: For each axis its lower bound and its exclusive upper bound, in one flat list.
        scale: A factor for the result.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), uint16 (16U), float32 (32F).
        Channels: any number.
        Modes: Uniform bins, in any number of dimensions.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - A histogram of three axes is read as such; cv2 needs `cv2.Mat(hist, wrap_channels=False)` for
          that.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def calcBackProject(images: Sequence[HostArray], channels: Sequence[int], hist: UMatLike, ranges: Sequence[float], scale: float, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def calcBackProject(images: Sequence[HostArray], channels: Sequence[int], hist: HostArray, ranges: Sequence[float], scale: float, dst: UMatLike) -> UMat: ...
@overload
def calcBackProject(images: Sequence[HostArray], channels: Sequence[int], hist: HostArray, ranges: Sequence[float], scale: float, dst: HostArray | None = None) -> HostArray: ...

@overload
def calcHist(images: Sequence[UMatLike], channels: Sequence[int] | None, mask: UMatLike | HostArray | None, histSize: Sequence[int], ranges: Sequence[float] | None, hist: UMatLike | HostArray | None = None, accumulate: bool = False) -> UMat:
    """A float32 histogram with an axis for each of `channels`, which count on through all the `images`.

    Parameters:
        images: A list of images.
        channels: For each axis of the histogram, a channel's index, counted through all the images.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.
        histSize: The number of bins on each axis.
        ranges: For each axis its lower bound and its exclusive upper bound, in one flat list.
        hist: An array to write the result to. If it does not fit, a new one is returned.
        accumulate: Whether the counts are added to those in `hist`.

    On the device:
        Depths: uint8 (8U), uint16 (16U), float32 (32F).
        Channels: any number.
        Modes: Uniform bins, in any number of dimensions.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - NaN lies in no range, so `calcHist` does not count it; cv2 puts it into a bin.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def calcHist(images: Sequence[HostArray], channels: Sequence[int] | None, mask: UMatLike, histSize: Sequence[int], ranges: Sequence[float] | None, hist: UMatLike | HostArray | None = None, accumulate: bool = False) -> UMat: ...
@overload
def calcHist(images: Sequence[HostArray], channels: Sequence[int] | None, mask: HostArray | None, histSize: Sequence[int], ranges: Sequence[float] | None, hist: UMatLike, accumulate: bool = False) -> UMat: ...
@overload
def calcHist(images: Sequence[HostArray], channels: Sequence[int] | None, mask: HostArray | None, histSize: Sequence[int], ranges: Sequence[float] | None, hist: HostArray | None = None, accumulate: bool = False) -> HostArray: ...

@overload
def calcOpticalFlowFarneback(prev: UMatLike, next: UMatLike | HostArray, flow: UMatLike | HostArray | None, pyr_scale: float, levels: int, winsize: int, iterations: int, poly_n: int, poly_sigma: float, flags: int) -> UMat:
    """How far each pixel of `prev` moves to its place in `next`, across and down.

    Parameters:
        prev: The earlier frame.
        next: The later frame, of the same size and type.
        flow: A float32 array of two channels for the result, which may hold a first guess, or None.
        pyr_scale: The size of each pyramid level over that of the one before it, below 1.
        levels: The number of pyramid levels.
        winsize: The side of the window over which motion is averaged.
        iterations: The number of passes on each level.
        poly_n: The size of the neighbourhood to which a polynomial is fitted, usually 5 or 7.
        poly_sigma: The standard deviation of that fit's weights, usually 1.1 or 1.5.
        flags: A sum of OPTFLOW_ constants.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F).
        Channels: 1.
        Modes: OPTFLOW_USE_INITIAL_FLOW, OPTFLOW_FARNEBACK_GAUSSIAN.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are not compared with cv2's element by element; see the differences.

    Differences from cv2:
        - Sums are rounded differently. Between textured frames that match, at least 99% of the vectors lie
          within 0.01 pixels of cv2's. In a flat or unmatched region [a vector may end
          elsewhere](flow.md#how-close-to-cv2), as it does in cv2 without its optimisations.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def calcOpticalFlowFarneback(prev: HostArray, next: UMatLike, flow: UMatLike | HostArray | None, pyr_scale: float, levels: int, winsize: int, iterations: int, poly_n: int, poly_sigma: float, flags: int) -> UMat: ...
@overload
def calcOpticalFlowFarneback(prev: HostArray, next: HostArray, flow: UMatLike, pyr_scale: float, levels: int, winsize: int, iterations: int, poly_n: int, poly_sigma: float, flags: int) -> UMat: ...
@overload
def calcOpticalFlowFarneback(prev: HostArray, next: HostArray, flow: HostArray | None, pyr_scale: float, levels: int, winsize: int, iterations: int, poly_n: int, poly_sigma: float, flags: int) -> HostArray: ...

@overload
def calcOpticalFlowPyrLK(prevImg: UMatLike, nextImg: UMatLike | HostArray, prevPts: UMatLike | HostArray, nextPts: UMatLike | HostArray | None, status: UMatLike | HostArray | None = None, err: UMatLike | HostArray | None = None, winSize: Sequence[int] = (21, 21), maxLevel: int = 3, criteria: tuple[int, int, float] = (3, 30, 0.01), flags: int = 0, minEigThreshold: float = 0.0001) -> tuple[UMat, UMat, UMat]:
    """Where each point went, whether it was found (1) or lost (0), and how much its window differs there.

    Parameters:
        prevImg: The earlier frame.
        nextImg: The later frame, of the same size and type.
        prevPts: The points to follow, as float32 (x, y).
        nextPts: An array for where they went, or None. With OPTFLOW_USE_INITIAL_FLOW it holds first
          guesses.
        status: An array to write 1 to for each point that was found.
        err: An array to write each point's error to.
        winSize: The window's (width, height).
        maxLevel: The index of the coarsest pyramid level.
        criteria: When a search ends: (TERM_CRITERIA_ flags, most steps, least step).
        flags: A sum of OPTFLOW_ constants.
        minEigThreshold: A point whose window has less texture than this is lost.

    On the device:
        Depths: uint8 (8U).
        Channels: 1, 2, 3, 4.
        Modes: OPTFLOW_USE_INITIAL_FLOW, OPTFLOW_LK_GET_MIN_EIGENVALS; windows of up to 65,536 elements.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are not compared with cv2's element by element; see the differences.

    Differences from cv2:
        - Sums are added in another order. The rounding grows where a search does not converge, so such a
          point may end elsewhere, or leave the image and be lost in only one of the two; at least 95% lie
          within 0.1 pixels of cv2's.
        - The error of a lost point is 0, where cv2 may leave it unwritten.
        - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
          or crashes.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def calcOpticalFlowPyrLK(prevImg: HostArray, nextImg: UMatLike, prevPts: UMatLike | HostArray, nextPts: UMatLike | HostArray | None, status: UMatLike | HostArray | None = None, err: UMatLike | HostArray | None = None, winSize: Sequence[int] = (21, 21), maxLevel: int = 3, criteria: tuple[int, int, float] = (3, 30, 0.01), flags: int = 0, minEigThreshold: float = 0.0001) -> tuple[UMat, UMat, UMat]: ...
@overload
def calcOpticalFlowPyrLK(prevImg: HostArray, nextImg: HostArray, prevPts: UMatLike, nextPts: UMatLike | HostArray | None, status: UMatLike | HostArray | None = None, err: UMatLike | HostArray | None = None, winSize: Sequence[int] = (21, 21), maxLevel: int = 3, criteria: tuple[int, int, float] = (3, 30, 0.01), flags: int = 0, minEigThreshold: float = 0.0001) -> tuple[UMat, UMat, UMat]: ...
@overload
def calcOpticalFlowPyrLK(prevImg: HostArray, nextImg: HostArray, prevPts: HostArray, nextPts: UMatLike, status: UMatLike | HostArray | None = None, err: UMatLike | HostArray | None = None, winSize: Sequence[int] = (21, 21), maxLevel: int = 3, criteria: tuple[int, int, float] = (3, 30, 0.01), flags: int = 0, minEigThreshold: float = 0.0001) -> tuple[UMat, UMat, UMat]: ...
@overload
def calcOpticalFlowPyrLK(prevImg: HostArray, nextImg: HostArray, prevPts: HostArray, nextPts: HostArray | None, status: UMatLike, err: UMatLike | HostArray | None = None, winSize: Sequence[int] = (21, 21), maxLevel: int = 3, criteria: tuple[int, int, float] = (3, 30, 0.01), flags: int = 0, minEigThreshold: float = 0.0001) -> tuple[UMat, UMat, UMat]: ...
@overload
def calcOpticalFlowPyrLK(prevImg: HostArray, nextImg: HostArray, prevPts: HostArray, nextPts: HostArray | None, status: HostArray | None = None, *, err: UMatLike, winSize: Sequence[int] = (21, 21), maxLevel: int = 3, criteria: tuple[int, int, float] = (3, 30, 0.01), flags: int = 0, minEigThreshold: float = 0.0001) -> tuple[UMat, UMat, UMat]: ...
@overload
def calcOpticalFlowPyrLK(prevImg: HostArray, nextImg: HostArray, prevPts: HostArray, nextPts: HostArray | None, status: HostArray | None = None, err: HostArray | None = None, winSize: Sequence[int] = (21, 21), maxLevel: int = 3, criteria: tuple[int, int, float] = (3, 30, 0.01), flags: int = 0, minEigThreshold: float = 0.0001) -> tuple[HostArray, HostArray, HostArray]: ...

@overload
def cartToPolar(x: UMatLike, y: UMatLike | HostArray, magnitude: UMatLike | HostArray | None = None, angle: UMatLike | HostArray | None = None, angleInDegrees: bool = False) -> tuple[UMat, UMat]:
    """The length and direction of each vector (x, y).

    Parameters:
        x: That component of the vectors.
        y: That component of the vectors.
        magnitude: An array to write the result to. If it does not fit, a new one is returned.
        angle: An array to write the angles to.
        angleInDegrees: Whether angles are in degrees, and not in radians.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: any number.
        Modes: radians or degrees.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def cartToPolar(x: HostArray, y: UMatLike, magnitude: UMatLike | HostArray | None = None, angle: UMatLike | HostArray | None = None, angleInDegrees: bool = False) -> tuple[UMat, UMat]: ...
@overload
def cartToPolar(x: HostArray, y: HostArray, magnitude: UMatLike, angle: UMatLike | HostArray | None = None, angleInDegrees: bool = False) -> tuple[UMat, UMat]: ...
@overload
def cartToPolar(x: HostArray, y: HostArray, magnitude: HostArray | None = None, *, angle: UMatLike, angleInDegrees: bool = False) -> tuple[UMat, UMat]: ...
@overload
def cartToPolar(x: HostArray, y: HostArray, magnitude: HostArray | None = None, angle: HostArray | None = None, angleInDegrees: bool = False) -> tuple[HostArray, HostArray]: ...

@overload
def circle(img: UMatLike, center: Sequence[int], radius: int, color: float | Sequence[float], thickness: int = 1, lineType: int = 8, shift: int = 0) -> UMat:
    """Draw a circle on `img`, and return it. A negative thickness fills it."""
@overload
def circle(img: HostArray, center: Sequence[int], radius: int, color: float | Sequence[float], thickness: int = 1, lineType: int = 8, shift: int = 0) -> HostArray: ...

@overload
def compare(src1: UMatLike, src2: UMatLike | HostArray | float | Sequence[float], cmpop: int, dst: UMatLike | HostArray | None = None) -> UMat:
    """255 for each pair of elements that stands in the relation `cmpop`, and 0 for the others.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        cmpop: CMP_EQ, CMP_NE, CMP_LT, CMP_LE, CMP_GT or CMP_GE.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: arrays that broadcast, or a scalar; all six relations.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - Two 1-D arrays of up to four elements stay arrays; cv2 reads each as a 4x1 float64 scalar.
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def compare(src1: HostArray | float | Sequence[float], src2: UMatLike, cmpop: int, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def compare(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], cmpop: int, dst: UMatLike) -> UMat: ...
@overload
def compare(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], cmpop: int, dst: HostArray | None = None) -> HostArray: ...

@overload
def connectedComponents(image: UMatLike, labels: UMatLike | HostArray | None = None, connectivity: int = 8, ltype: int = CV_32S) -> tuple[int, UMat]:
    """The number of labels, and each pixel's: 0 for the zeros, and from 1 on for the regions of other values.

    Parameters:
        image: The image, as a UMat or a NumPy array.
        labels: An array to write the result to. If it does not fit, a new one is returned.
        connectivity: 4, or 8 to count diagonal neighbours too.
        ltype: The labels' type: CV_32S or CV_16U.

    On the device:
        Depths: uint8 (8U), int8 (8S), bool (Bool).
        Channels: 1.
        Modes: 4 and 8 neighbours; CV_32S and CV_16U labels.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - CV_16U labels hold up to 65,535 regions; cv2 may give up at fewer.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def connectedComponents(image: HostArray, labels: UMatLike, connectivity: int = 8, ltype: int = CV_32S) -> tuple[int, UMat]: ...
@overload
def connectedComponents(image: HostArray, labels: HostArray | None = None, connectivity: int = 8, ltype: int = CV_32S) -> tuple[int, HostArray]: ...

@overload
def connectedComponentsWithAlgorithm(image: UMatLike, connectivity: int, ltype: int, ccltype: int, labels: UMatLike | HostArray | None = None) -> tuple[int, UMat]:
    """As `connectedComponents`, with the regions in the order that cv2's algorithm `ccltype` gives them.

    Parameters:
        image: The image, as a UMat or a NumPy array.
        connectivity: 4, or 8 to count diagonal neighbours too.
        ltype: The labels' type: CV_32S or CV_16U.
        ccltype: A CCL_ constant, which names cv2's algorithm.
        labels: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), bool (Bool).
        Channels: 1.
        Modes: 4 and 8 neighbours; CV_32S and CV_16U labels.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - CV_16U labels hold up to 65,535 regions; cv2 may give up at fewer.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def connectedComponentsWithAlgorithm(image: HostArray, connectivity: int, ltype: int, ccltype: int, labels: UMatLike) -> tuple[int, UMat]: ...
@overload
def connectedComponentsWithAlgorithm(image: HostArray, connectivity: int, ltype: int, ccltype: int, labels: HostArray | None = None) -> tuple[int, HostArray]: ...

@overload
def connectedComponentsWithStats(image: UMatLike, labels: UMatLike | HostArray | None = None, stats: UMatLike | HostArray | None = None, centroids: UMatLike | HostArray | None = None, connectivity: int = 8, ltype: int = CV_32S) -> tuple[int, UMat, UMat, UMat]:
    """As `connectedComponents`, and a row for each label in two tables: its box and area, and its centroid.

    Parameters:
        image: The image, as a UMat or a NumPy array.
        labels: An array to write the result to. If it does not fit, a new one is returned.
        stats: An array to write each region's left, top, width, height and area to.
        centroids: An array to write each region's (x, y) to.
        connectivity: 4, or 8 to count diagonal neighbours too.
        ltype: The labels' type: CV_32S or CV_16U.

    On the device:
        Depths: uint8 (8U), int8 (8S), bool (Bool).
        Channels: 1.
        Modes: 4 and 8 neighbours; CV_32S and CV_16U labels.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - CV_16U labels hold up to 65,535 regions; cv2 may give up at fewer.
        - A batch gives a tuple of tables, one for each image, as `stats` and as `centroids`.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def connectedComponentsWithStats(image: HostArray, labels: UMatLike, stats: UMatLike | HostArray | None = None, centroids: UMatLike | HostArray | None = None, connectivity: int = 8, ltype: int = CV_32S) -> tuple[int, UMat, UMat, UMat]: ...
@overload
def connectedComponentsWithStats(image: HostArray, labels: HostArray | None = None, *, stats: UMatLike, centroids: UMatLike | HostArray | None = None, connectivity: int = 8, ltype: int = CV_32S) -> tuple[int, UMat, UMat, UMat]: ...
@overload
def connectedComponentsWithStats(image: HostArray, labels: HostArray | None = None, stats: HostArray | None = None, *, centroids: UMatLike, connectivity: int = 8, ltype: int = CV_32S) -> tuple[int, UMat, UMat, UMat]: ...
@overload
def connectedComponentsWithStats(image: HostArray, labels: HostArray | None = None, stats: HostArray | None = None, centroids: HostArray | None = None, connectivity: int = 8, ltype: int = CV_32S) -> tuple[int, HostArray, HostArray, HostArray]: ...

@overload
def connectedComponentsWithStatsWithAlgorithm(image: UMatLike, connectivity: int, ltype: int, ccltype: int, labels: UMatLike | HostArray | None = None, stats: UMatLike | HostArray | None = None, centroids: UMatLike | HostArray | None = None) -> tuple[int, UMat, UMat, UMat]:
    """As `connectedComponentsWithStats`, with the regions in the order that cv2's algorithm `ccltype` gives them.

    Parameters:
        image: The image, as a UMat or a NumPy array.
        connectivity: 4, or 8 to count diagonal neighbours too.
        ltype: The labels' type: CV_32S or CV_16U.
        ccltype: A CCL_ constant, which names cv2's algorithm.
        labels: An array to write the result to. If it does not fit, a new one is returned.
        stats: An array to write each region's left, top, width, height and area to.
        centroids: An array to write each region's (x, y) to.

    On the device:
        Depths: uint8 (8U), int8 (8S), bool (Bool).
        Channels: 1.
        Modes: 4 and 8 neighbours; CV_32S and CV_16U labels.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - CV_16U labels hold up to 65,535 regions; cv2 may give up at fewer.
        - A batch gives a tuple of tables, one for each image, as `stats` and as `centroids`.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def connectedComponentsWithStatsWithAlgorithm(image: HostArray, connectivity: int, ltype: int, ccltype: int, labels: UMatLike, stats: UMatLike | HostArray | None = None, centroids: UMatLike | HostArray | None = None) -> tuple[int, UMat, UMat, UMat]: ...
@overload
def connectedComponentsWithStatsWithAlgorithm(image: HostArray, connectivity: int, ltype: int, ccltype: int, labels: HostArray | None = None, *, stats: UMatLike, centroids: UMatLike | HostArray | None = None) -> tuple[int, UMat, UMat, UMat]: ...
@overload
def connectedComponentsWithStatsWithAlgorithm(image: HostArray, connectivity: int, ltype: int, ccltype: int, labels: HostArray | None = None, stats: HostArray | None = None, *, centroids: UMatLike) -> tuple[int, UMat, UMat, UMat]: ...
@overload
def connectedComponentsWithStatsWithAlgorithm(image: HostArray, connectivity: int, ltype: int, ccltype: int, labels: HostArray | None = None, stats: HostArray | None = None, centroids: HostArray | None = None) -> tuple[int, HostArray, HostArray, HostArray]: ...

@overload
def convertScaleAbs(src: UMatLike, dst: UMatLike | HostArray | None = None, alpha: UMatLike | HostArray | float | Sequence[float] = 1, beta: UMatLike | HostArray | float | Sequence[float] = 0) -> UMat:
    """`abs(src * alpha + beta)`, saturated to uint8. A batch takes an `alpha` or a `beta` for each image too.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        alpha: A factor for the result.
        beta: A number to add to the result.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def convertScaleAbs(src: HostArray, dst: UMatLike, alpha: UMatLike | HostArray | float | Sequence[float] = 1, beta: UMatLike | HostArray | float | Sequence[float] = 0) -> UMat: ...
@overload
def convertScaleAbs(src: HostArray, dst: HostArray | None = None, *, alpha: UMatLike, beta: UMatLike | HostArray | float | Sequence[float] = 0) -> UMat: ...
@overload
def convertScaleAbs(src: HostArray, dst: HostArray | None = None, alpha: HostArray | float | Sequence[float] = 1, *, beta: UMatLike) -> UMat: ...
@overload
def convertScaleAbs(src: HostArray, dst: HostArray | None = None, alpha: HostArray | float | Sequence[float] = 1, beta: HostArray | float | Sequence[float] = 0) -> HostArray: ...

@overload
def copyMakeBorder(src: UMatLike, top: int, bottom: int, left: int, right: int, borderType: int, dst: UMatLike | HostArray | None = None, value: float | Sequence[float] = 0) -> UMat:
    """`src` within a frame of the given widths, which is filled as `borderType` says.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        top: That border, in pixels.
        bottom: That border, in pixels.
        left: That border, in pixels.
        right: That border, in pixels.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        value: The colour of BORDER_CONSTANT.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Modes: constant, replicate, reflect, wrap and reflect 101.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def copyMakeBorder(src: HostArray, top: int, bottom: int, left: int, right: int, borderType: int, dst: UMatLike, value: float | Sequence[float] = 0) -> UMat: ...
@overload
def copyMakeBorder(src: HostArray, top: int, bottom: int, left: int, right: int, borderType: int, dst: HostArray | None = None, value: float | Sequence[float] = 0) -> HostArray: ...

@overload
def copyTo(src: UMatLike, mask: UMatLike | HostArray | None, dst: UMatLike | HostArray | None = None) -> UMat:
    """Copy what `mask` selects. Elsewhere a fitting `dst` keeps its values, and a new one gets 0.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Modes: a mask of one channel or of all.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def copyTo(src: HostArray, mask: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def copyTo(src: HostArray, mask: HostArray | None, dst: UMatLike) -> UMat: ...
@overload
def copyTo(src: HostArray, mask: HostArray | None, dst: HostArray | None = None) -> HostArray: ...

@overload
def cornerHarris(src: UMatLike, blockSize: int, ksize: int, k: float, dst: UMatLike | HostArray | None = None, borderType: int = BORDER_DEFAULT) -> UMat:
    """Harris's corner strength: the tensor's determinant, less `k` times the square of its trace.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        blockSize: The side of the window over which gradients are summed.
        ksize: The odd side of the Sobel kernel.
        k: The weight of the squared trace in Harris's measure.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U), float32 (32F).
        Channels: 1.
        Modes: every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-05 of the largest magnitude for floats.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - A block of even size has the same anchor for every border type. With a constant or replicated
          border, cv2 moves it by a pixel if it has IPP.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def cornerHarris(src: HostArray, blockSize: int, ksize: int, k: float, dst: UMatLike, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def cornerHarris(src: HostArray, blockSize: int, ksize: int, k: float, dst: HostArray | None = None, borderType: int = BORDER_DEFAULT) -> HostArray: ...

@overload
def cornerMinEigenVal(src: UMatLike, blockSize: int, dst: UMatLike | HostArray | None = None, ksize: int = 3, borderType: int = BORDER_DEFAULT) -> UMat:
    """Shi and Tomasi's corner strength: the tensor's smaller eigenvalue.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        blockSize: The side of the window over which gradients are summed.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        ksize: The odd side of the Sobel kernel.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U), float32 (32F).
        Channels: 1.
        Modes: every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-05 of the largest magnitude for floats.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def cornerMinEigenVal(src: HostArray, blockSize: int, dst: UMatLike, ksize: int = 3, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def cornerMinEigenVal(src: HostArray, blockSize: int, dst: HostArray | None = None, ksize: int = 3, borderType: int = BORDER_DEFAULT) -> HostArray: ...

def countNonZero(src: UMatLike | HostArray) -> int:
    """The number of elements that are not zero. NaN counts.

    Parameters:
        src: The image, as a UMat or a NumPy array.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U), int64 (64S), uint64 (64U).
        Channels: 1.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """

def createBackgroundSubtractorKNN(history: int = 500, dist2Threshold: float = 400.0, detectShadows: bool = True) -> BackgroundSubtractorKNN:
    """A subtractor that remembers about `history` frames. A sample is near within a squared `dist2Threshold`.

    Parameters:
        history: Over about how many frames the background is learnt.
        dist2Threshold: The squared distance within which a pixel is near a sample.
        detectShadows: Whether shadows get a value of their own, 127 by default.

    For types, tolerance and differences from cv2, see `BackgroundSubtractorKNN.apply`.
    """

def createBackgroundSubtractorMOG2(history: int = 500, varThreshold: float = 16, detectShadows: bool = True) -> BackgroundSubtractorMOG2:
    """A subtractor that remembers about `history` frames. Foreground lies beyond `varThreshold` variances.

    Parameters:
        history: Over about how many frames the background is learnt.
        varThreshold: The squared distance, in variances, beyond which a pixel is foreground.
        detectShadows: Whether shadows get a value of their own, 127 by default.

    For types, tolerance and differences from cv2, see `BackgroundSubtractorMOG2.apply`.
    """

def createCLAHE(clipLimit: float = 40.0, tileGridSize: Sequence[int] = (8, 8)) -> CLAHE:
    """A `CLAHE` with this contrast limit and this number of tiles across and down.

    Parameters:
        clipLimit: The most that a bin counts, as a multiple of the mean of a tile's bins. 0 sets no limit.
        tileGridSize: The number of tiles (across, down).

    For types, tolerance and differences from cv2, see `CLAHE.apply`.
    """

@overload
def createHanningWindow(winSize: Sequence[int], type: int, dst: UMatLike) -> UMat:
    """The square root of a Hann window of (width, height), which fades an image out towards its edges.

    Parameters:
        winSize: (width, height).
        type: The result's type, such as CV_32F.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    It computes on the host, with or without a device.
    """
@overload
def createHanningWindow(winSize: Sequence[int], type: int, dst: HostArray | None = None) -> HostArray: ...

@overload
def cvtColor(src: UMatLike, code: int, dst: UMatLike | HostArray | None = None, dstCn: int = 0, hint: int = 0) -> UMat:
    """Convert an image from one colour space to another. `hint` allows an approximation, which is never needed.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        code: A COLOR_ constant, such as COLOR_BGR2GRAY.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        dstCn: The result's channels, or 0 for what the code implies.
        hint: An ALGO_HINT_ constant.

    On the device:
        Depths: uint8 (8U), uint16 (16U), float32 (32F).
        Channels: 1, 2, 3, 4.
        Modes: among BGR, RGB, their alpha forms and gray; to and from HSV, HLS (also _FULL), YCrCb, YUV,
          XYZ and Lab; from NV12, NV21, I420, YV12, YUY2, UYVY, YVYU and Bayer (bilinear); to I420 and YV12.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 5e-07 of the largest magnitude for floats.
        In some modes they are within 1 of cv2's for integers, and within 2e-06 of the largest magnitude
          for floats.
        In some modes they are identical to cv2's for integers, and within 0.0005 of the largest magnitude
          for floats.

    Differences from cv2:
        - From HSV, and to and from HLS, cv2 rounds some bytes differently in the last pixels of a row, and
          with IPP for the `_FULL` codes. Here a colour converts alike wherever it lies, within 1 of cv2's
          result.
        - A negative float hue wraps around the circle; in cv2 only in those last pixels.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def cvtColor(src: HostArray, code: int, dst: UMatLike, dstCn: int = 0, hint: int = 0) -> UMat: ...
@overload
def cvtColor(src: HostArray, code: int, dst: HostArray | None = None, dstCn: int = 0, hint: int = 0) -> HostArray: ...

@overload
def cvtColorTwoPlane(src1: UMatLike, src2: UMatLike | HostArray, code: int, dst: UMatLike | HostArray | None = None, hint: int = 0) -> UMat:
    """Colours from the luma and the chroma of an NV12 or NV21 frame, as a decoder gives them.

    Parameters:
        src1: The plane of luma.
        src2: The plane of chroma, with two channels at half the size.
        code: A COLOR_ constant, such as COLOR_BGR2GRAY.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        hint: An ALGO_HINT_ constant.

    On the device:
        Depths: uint8 (8U).
        Channels: 1.
        Modes: NV12 and NV21.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def cvtColorTwoPlane(src1: HostArray, src2: UMatLike, code: int, dst: UMatLike | HostArray | None = None, hint: int = 0) -> UMat: ...
@overload
def cvtColorTwoPlane(src1: HostArray, src2: HostArray, code: int, dst: UMatLike, hint: int = 0) -> UMat: ...
@overload
def cvtColorTwoPlane(src1: HostArray, src2: HostArray, code: int, dst: HostArray | None = None, hint: int = 0) -> HostArray: ...

@overload
def dct(src: UMatLike, dst: UMatLike | HostArray | None = None, flags: int = 0) -> UMat:
    """The orthonormal cosine transform (DCT-II) of an image, or of each row.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        flags: A sum of DCT_ constants.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: 1.
        Modes: DCT_INVERSE, DCT_ROWS, any size.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        - Odd sizes work too, which cv2 refuses in most builds.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def dct(src: HostArray, dst: UMatLike, flags: int = 0) -> UMat: ...
@overload
def dct(src: HostArray, dst: HostArray | None = None, flags: int = 0) -> HostArray: ...

@overload
def demosaicing(src: UMatLike, code: int, dst: UMatLike | HostArray | None = None, dstCn: int = 0) -> UMat:
    """Colours from a camera's Bayer mosaic.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        code: A COLOR_ constant, such as COLOR_BGR2GRAY.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        dstCn: The result's channels, or 0 for what the code implies.

    On the device:
        Depths: uint8 (8U), uint16 (16U).
        Channels: 1.
        Modes: bilinear.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def demosaicing(src: HostArray, code: int, dst: UMatLike, dstCn: int = 0) -> UMat: ...
@overload
def demosaicing(src: HostArray, code: int, dst: HostArray | None = None, dstCn: int = 0) -> HostArray: ...

@overload
def dft(src: UMatLike, dst: UMatLike | HostArray | None = None, flags: int = 0, nonzeroRows: int = 0) -> UMat:
    """The discrete Fourier transform of a real or a complex image, or of each row.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        flags: A sum of DFT_ constants.
        nonzeroRows: If not 0, only so many rows of the input, or of an inverse's result, count.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: 1, 2.
        Modes: every flag, `nonzeroRows`, any size.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        - The rows that `nonzeroRows` leaves out are zero, also where cv2 leaves them undefined.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def dft(src: HostArray, dst: UMatLike, flags: int = 0, nonzeroRows: int = 0) -> UMat: ...
@overload
def dft(src: HostArray, dst: HostArray | None = None, flags: int = 0, nonzeroRows: int = 0) -> HostArray: ...

@overload
def dilate(src: UMatLike, kernel: UMatLike | HostArray | None, dst: UMatLike | HostArray | None = None, anchor: Sequence[int] = (-1, -1), iterations: int = 1, borderType: int = BORDER_CONSTANT, borderValue: float | Sequence[float] | None = None) -> UMat:
    """The largest value under the non-zero entries of `kernel`. None is a 3x3 square, which is always centred.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        kernel: The structuring element, or None for a 3x3 square.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        anchor: The (x, y) within the kernel that lies over each pixel. (-1, -1) is its centre.
        iterations: How often each erosion or dilation is applied.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.
        borderValue: The colour of BORDER_CONSTANT. By default the border never wins.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: any element; every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - Iterations that cannot change the image are skipped. More than 100,000 others are an error.
        - Kernels and matrices may hold any type of number.
        - When NaN is compared with a number, whether it wins depends on the device.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def dilate(src: HostArray, kernel: UMatLike, dst: UMatLike | HostArray | None = None, anchor: Sequence[int] = (-1, -1), iterations: int = 1, borderType: int = BORDER_CONSTANT, borderValue: float | Sequence[float] | None = None) -> UMat: ...
@overload
def dilate(src: HostArray, kernel: HostArray | None, dst: UMatLike, anchor: Sequence[int] = (-1, -1), iterations: int = 1, borderType: int = BORDER_CONSTANT, borderValue: float | Sequence[float] | None = None) -> UMat: ...
@overload
def dilate(src: HostArray, kernel: HostArray | None, dst: HostArray | None = None, anchor: Sequence[int] = (-1, -1), iterations: int = 1, borderType: int = BORDER_CONSTANT, borderValue: float | Sequence[float] | None = None) -> HostArray: ...

@overload
def distanceTransform(src: UMatLike, distanceType: int, maskSize: int, dst: UMatLike | HostArray | None = None, dstType: int = CV_32F) -> UMat:
    """Each pixel's distance from the nearest zero. It is float32, unless `dstType` asks DIST_L1 for CV_8U.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        distanceType: DIST_L1, DIST_L2 or DIST_C.
        maskSize: 3, 5 or DIST_MASK_PRECISE.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        dstType: The result's type, such as CV_32F.

    On the device:
        Depths: uint8 (8U), bool (Bool).
        Channels: 1.
        Modes: DIST_L1, DIST_L2, DIST_C; masks of 3 and 5, and the precise one; sides of up to 32,768.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 5e-05 of the largest magnitude for floats.

    Differences from cv2:
        - In an image without zeros, every distance is float32's largest, or 65536 if it is precise; cv2's
          depend on IPP, the size and the threads.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def distanceTransform(src: HostArray, distanceType: int, maskSize: int, dst: UMatLike, dstType: int = CV_32F) -> UMat: ...
@overload
def distanceTransform(src: HostArray, distanceType: int, maskSize: int, dst: HostArray | None = None, dstType: int = CV_32F) -> HostArray: ...

@overload
def divSpectrums(a: UMatLike, b: UMatLike | HostArray, flags: int, c: UMatLike | HostArray | None = None, conjB: bool = False) -> UMat:
    """The quotient of two packed or complex spectra. As in cv2, the type's epsilon is added to each divisor.

    Parameters:
        a: The first operand.
        b: The second operand.
        flags: DFT_ROWS if each row is a spectrum of its own, and otherwise 0.
        c: An array to write the result to. If it does not fit, a new one is returned.
        conjB: Whether `b` is conjugated first, as for a correlation.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: 1, 2.
        Modes: DFT_ROWS.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def divSpectrums(a: HostArray, b: UMatLike, flags: int, c: UMatLike | HostArray | None = None, conjB: bool = False) -> UMat: ...
@overload
def divSpectrums(a: HostArray, b: HostArray, flags: int, c: UMatLike, conjB: bool = False) -> UMat: ...
@overload
def divSpectrums(a: HostArray, b: HostArray, flags: int, c: HostArray | None = None, conjB: bool = False) -> HostArray: ...

@overload
def divide(src1: UMatLike, src2: UMatLike | HostArray | float | Sequence[float], dst: UMatLike | HostArray | None = None, scale: float = 1, dtype: int = -1) -> UMat:
    """`src1 * scale / src2`, or `scale / src2` without `src1`. An integer divided by 0 gives 0.

    Forms:
        divide(src1, src2, [dst, scale, dtype])
        divide(*, scale, src2, [dst, dtype])

    Parameters:
        src1: The first operand.
        src2: The second operand.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        scale: A factor for the result.
        dtype: The result's depth, such as CV_32F. A negative one keeps the input's.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: arrays that broadcast, or a scalar; scale; dtype; scale / src2.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - Two 1-D arrays of up to four elements stay arrays; cv2 reads each as a 4x1 float64 scalar.
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        - A UMat of int64 stays int64.
        - A scalar of 32 bits or more saturates.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def divide(src1: HostArray | float | Sequence[float], src2: UMatLike, dst: UMatLike | HostArray | None = None, scale: float = 1, dtype: int = -1) -> UMat: ...
@overload
def divide(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: UMatLike, scale: float = 1, dtype: int = -1) -> UMat: ...
@overload
def divide(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None, scale: float = 1, dtype: int = -1) -> HostArray: ...
@overload
def divide(*, scale: float, src2: UMatLike, dst: UMatLike | HostArray | None = None, dtype: int = -1) -> UMat: ...
@overload
def divide(*, scale: float, src2: HostArray, dst: UMatLike, dtype: int = -1) -> UMat: ...
@overload
def divide(*, scale: float, src2: HostArray, dst: HostArray | None = None, dtype: int = -1) -> HostArray: ...

dnn_Image2BlobParams = _Image2BlobParams
@overload
def drawContours(image: UMatLike, contours: Sequence[UMatLike | HostArray], contourIdx: int, color: float | Sequence[float], thickness: int = 1, lineType: int = 8, hierarchy: UMatLike | HostArray | None = None, maxLevel: int = 2147483647, offset: Sequence[int] = (0, 0)) -> UMat:
    """Draw one of the contours on `image`, or all if `contourIdx` is negative, and return it."""
@overload
def drawContours(image: HostArray, contours: Sequence[UMatLike], contourIdx: int, color: float | Sequence[float], thickness: int = 1, lineType: int = 8, hierarchy: UMatLike | HostArray | None = None, maxLevel: int = 2147483647, offset: Sequence[int] = (0, 0)) -> UMat: ...
@overload
def drawContours(image: HostArray, contours: Sequence[HostArray], contourIdx: int, color: float | Sequence[float], thickness: int = 1, lineType: int = 8, *, hierarchy: UMatLike, maxLevel: int = 2147483647, offset: Sequence[int] = (0, 0)) -> UMat: ...
@overload
def drawContours(image: HostArray, contours: Sequence[HostArray], contourIdx: int, color: float | Sequence[float], thickness: int = 1, lineType: int = 8, hierarchy: HostArray | None = None, maxLevel: int = 2147483647, offset: Sequence[int] = (0, 0)) -> HostArray: ...

@overload
def drawKeypoints(image: UMatLike, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], outImage: UMatLike | HostArray | None, color: float | Sequence[float] = -1, flags: int = 0) -> UMat:
    """A picture of the keypoints on `image`."""
@overload
def drawKeypoints(image: HostArray, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], outImage: UMatLike, color: float | Sequence[float] = -1, flags: int = 0) -> UMat: ...
@overload
def drawKeypoints(image: HostArray, keypoints: Sequence[KeyPoint | _cv2.KeyPoint], outImage: HostArray | None, color: float | Sequence[float] = -1, flags: int = 0) -> HostArray: ...

@overload
def drawMarker(img: UMatLike, position: Sequence[int], color: float | Sequence[float], markerType: int = 0, markerSize: int = 20, thickness: int = 1, line_type: int = 8) -> UMat:
    """Draw one of the MARKER_ shapes on `img`, and return it."""
@overload
def drawMarker(img: HostArray, position: Sequence[int], color: float | Sequence[float], markerType: int = 0, markerSize: int = 20, thickness: int = 1, line_type: int = 8) -> HostArray: ...

@overload
def drawMatches(img1: UMatLike, keypoints1: Sequence[KeyPoint | _cv2.KeyPoint], img2: UMatLike | HostArray, keypoints2: Sequence[KeyPoint | _cv2.KeyPoint], matches1to2: Sequence[DMatch | _cv2.DMatch], outImg: UMatLike | HostArray | None, matchColor: float | Sequence[float] = -1, singlePointColor: float | Sequence[float] | None = -1, matchesMask: Sequence[Any] | None = None, flags: int = 0) -> UMat:
    """The two images side by side, with a line for each match."""
@overload
def drawMatches(img1: HostArray, keypoints1: Sequence[KeyPoint | _cv2.KeyPoint], img2: UMatLike, keypoints2: Sequence[KeyPoint | _cv2.KeyPoint], matches1to2: Sequence[DMatch | _cv2.DMatch], outImg: UMatLike | HostArray | None, matchColor: float | Sequence[float] = -1, singlePointColor: float | Sequence[float] | None = -1, matchesMask: Sequence[Any] | None = None, flags: int = 0) -> UMat: ...
@overload
def drawMatches(img1: HostArray, keypoints1: Sequence[KeyPoint | _cv2.KeyPoint], img2: HostArray, keypoints2: Sequence[KeyPoint | _cv2.KeyPoint], matches1to2: Sequence[DMatch | _cv2.DMatch], outImg: UMatLike, matchColor: float | Sequence[float] = -1, singlePointColor: float | Sequence[float] | None = -1, matchesMask: Sequence[Any] | None = None, flags: int = 0) -> UMat: ...
@overload
def drawMatches(img1: HostArray, keypoints1: Sequence[KeyPoint | _cv2.KeyPoint], img2: HostArray, keypoints2: Sequence[KeyPoint | _cv2.KeyPoint], matches1to2: Sequence[DMatch | _cv2.DMatch], outImg: HostArray | None, matchColor: float | Sequence[float] = -1, singlePointColor: float | Sequence[float] | None = -1, matchesMask: Sequence[Any] | None = None, flags: int = 0) -> HostArray: ...
@overload
def drawMatches(img1: UMatLike, keypoints1: Sequence[KeyPoint | _cv2.KeyPoint], img2: UMatLike | HostArray, keypoints2: Sequence[KeyPoint | _cv2.KeyPoint], matches1to2: Sequence[DMatch | _cv2.DMatch], outImg: UMatLike | HostArray | None, matchesThickness: int, matchColor: float | Sequence[float] = -1, singlePointColor: float | Sequence[float] | None = -1, matchesMask: Sequence[Any] | None = None, flags: int = 0) -> UMat: ...
@overload
def drawMatches(img1: HostArray, keypoints1: Sequence[KeyPoint | _cv2.KeyPoint], img2: UMatLike, keypoints2: Sequence[KeyPoint | _cv2.KeyPoint], matches1to2: Sequence[DMatch | _cv2.DMatch], outImg: UMatLike | HostArray | None, matchesThickness: int, matchColor: float | Sequence[float] = -1, singlePointColor: float | Sequence[float] | None = -1, matchesMask: Sequence[Any] | None = None, flags: int = 0) -> UMat: ...
@overload
def drawMatches(img1: HostArray, keypoints1: Sequence[KeyPoint | _cv2.KeyPoint], img2: HostArray, keypoints2: Sequence[KeyPoint | _cv2.KeyPoint], matches1to2: Sequence[DMatch | _cv2.DMatch], outImg: UMatLike, matchesThickness: int, matchColor: float | Sequence[float] = -1, singlePointColor: float | Sequence[float] | None = -1, matchesMask: Sequence[Any] | None = None, flags: int = 0) -> UMat: ...
@overload
def drawMatches(img1: HostArray, keypoints1: Sequence[KeyPoint | _cv2.KeyPoint], img2: HostArray, keypoints2: Sequence[KeyPoint | _cv2.KeyPoint], matches1to2: Sequence[DMatch | _cv2.DMatch], outImg: HostArray | None, matchesThickness: int, matchColor: float | Sequence[float] = -1, singlePointColor: float | Sequence[float] | None = -1, matchesMask: Sequence[Any] | None = None, flags: int = 0) -> HostArray: ...

@overload
def drawMatchesKnn(img1: UMatLike, keypoints1: Sequence[KeyPoint | _cv2.KeyPoint], img2: UMatLike | HostArray, keypoints2: Sequence[KeyPoint | _cv2.KeyPoint], matches1to2: Sequence[Sequence[DMatch | _cv2.DMatch]], outImg: UMatLike | HostArray | None, matchColor: float | Sequence[float] = -1, singlePointColor: float | Sequence[float] | None = -1, matchesMask: Sequence[Sequence[Any]] | None = None, flags: int = 0) -> UMat:
    """As `drawMatches`, for what `knnMatch` gives."""
@overload
def drawMatchesKnn(img1: HostArray, keypoints1: Sequence[KeyPoint | _cv2.KeyPoint], img2: UMatLike, keypoints2: Sequence[KeyPoint | _cv2.KeyPoint], matches1to2: Sequence[Sequence[DMatch | _cv2.DMatch]], outImg: UMatLike | HostArray | None, matchColor: float | Sequence[float] = -1, singlePointColor: float | Sequence[float] | None = -1, matchesMask: Sequence[Sequence[Any]] | None = None, flags: int = 0) -> UMat: ...
@overload
def drawMatchesKnn(img1: HostArray, keypoints1: Sequence[KeyPoint | _cv2.KeyPoint], img2: HostArray, keypoints2: Sequence[KeyPoint | _cv2.KeyPoint], matches1to2: Sequence[Sequence[DMatch | _cv2.DMatch]], outImg: UMatLike, matchColor: float | Sequence[float] = -1, singlePointColor: float | Sequence[float] | None = -1, matchesMask: Sequence[Sequence[Any]] | None = None, flags: int = 0) -> UMat: ...
@overload
def drawMatchesKnn(img1: HostArray, keypoints1: Sequence[KeyPoint | _cv2.KeyPoint], img2: HostArray, keypoints2: Sequence[KeyPoint | _cv2.KeyPoint], matches1to2: Sequence[Sequence[DMatch | _cv2.DMatch]], outImg: HostArray | None, matchColor: float | Sequence[float] = -1, singlePointColor: float | Sequence[float] | None = -1, matchesMask: Sequence[Sequence[Any]] | None = None, flags: int = 0) -> HostArray: ...

@overload
def ellipse(img: UMatLike, center: Sequence[int], axes: Sequence[int], angle: float, startAngle: float, endAngle: float, color: float | Sequence[float], thickness: int = 1, lineType: int = 8, shift: int = 0) -> UMat:
    """Draw an ellipse or an arc of one on `img`, and return it. A negative thickness fills it."""
@overload
def ellipse(img: HostArray, center: Sequence[int], axes: Sequence[int], angle: float, startAngle: float, endAngle: float, color: float | Sequence[float], thickness: int = 1, lineType: int = 8, shift: int = 0) -> HostArray: ...
@overload
def ellipse(img: UMatLike, box: tuple[Sequence[float], Sequence[float], float], color: float | Sequence[float], thickness: int = 1, lineType: int = 8) -> UMat: ...
@overload
def ellipse(img: HostArray, box: tuple[Sequence[float], Sequence[float], float], color: float | Sequence[float], thickness: int = 1, lineType: int = 8) -> HostArray: ...

@overload
def equalizeHist(src: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat:
    """Spread the levels of a gray image so that its cumulative histogram is about straight.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U).
        Channels: 1.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def equalizeHist(src: HostArray, dst: UMatLike) -> UMat: ...
@overload
def equalizeHist(src: HostArray, dst: HostArray | None = None) -> HostArray: ...

@overload
def erode(src: UMatLike, kernel: UMatLike | HostArray | None, dst: UMatLike | HostArray | None = None, anchor: Sequence[int] = (-1, -1), iterations: int = 1, borderType: int = BORDER_CONSTANT, borderValue: float | Sequence[float] | None = None) -> UMat:
    """The smallest value under the non-zero entries of `kernel`. None is a 3x3 square, which is always centred.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        kernel: The structuring element, or None for a 3x3 square.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        anchor: The (x, y) within the kernel that lies over each pixel. (-1, -1) is its centre.
        iterations: How often each erosion or dilation is applied.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.
        borderValue: The colour of BORDER_CONSTANT. By default the border never wins.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: any element; every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - Iterations that cannot change the image are skipped. More than 100,000 others are an error.
        - Kernels and matrices may hold any type of number.
        - When NaN is compared with a number, whether it wins depends on the device.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def erode(src: HostArray, kernel: UMatLike, dst: UMatLike | HostArray | None = None, anchor: Sequence[int] = (-1, -1), iterations: int = 1, borderType: int = BORDER_CONSTANT, borderValue: float | Sequence[float] | None = None) -> UMat: ...
@overload
def erode(src: HostArray, kernel: HostArray | None, dst: UMatLike, anchor: Sequence[int] = (-1, -1), iterations: int = 1, borderType: int = BORDER_CONSTANT, borderValue: float | Sequence[float] | None = None) -> UMat: ...
@overload
def erode(src: HostArray, kernel: HostArray | None, dst: HostArray | None = None, anchor: Sequence[int] = (-1, -1), iterations: int = 1, borderType: int = BORDER_CONSTANT, borderValue: float | Sequence[float] | None = None) -> HostArray: ...

@overload
def exp(src: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat:
    """e to the power of each element.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def exp(src: HostArray, dst: UMatLike) -> UMat: ...
@overload
def exp(src: HostArray, dst: HostArray | None = None) -> HostArray: ...

@overload
def extractChannel(src: UMatLike, coi: int, dst: UMatLike | HostArray | None = None) -> UMat:
    """The channel `coi` of `src`.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        coi: The channel's index, from 0.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def extractChannel(src: HostArray, coi: int, dst: UMatLike) -> UMat: ...
@overload
def extractChannel(src: HostArray, coi: int, dst: HostArray | None = None) -> HostArray: ...

@overload
def fastNlMeansDenoising(src: UMatLike, dst: UMatLike | HostArray | None = None, h: float = 3, templateWindowSize: int = 7, searchWindowSize: int = 21) -> UMat:
    """Remove noise by non-local means. A larger `h` removes more noise, and more detail.

    Forms:
        fastNlMeansDenoising(src, [dst, h, templateWindowSize, searchWindowSize])
        fastNlMeansDenoising(src, h, [dst, templateWindowSize, searchWindowSize, normType])

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        h: The filter's strength. A list has one number, or one for each channel.
        templateWindowSize: The odd side of the patches that are compared.
        searchWindowSize: The odd side of the area in which similar patches are sought.
        normType: A NORM_ constant, such as NORM_L2.

    On the device:
        Depths: uint8 (8U), uint16 (16U).
        Channels: 1, 2, 3, 4.
        Modes: one `h`, or one for each channel; NORM_L2 (8U) and NORM_L1; a template window up to 63 and a
          search window up to 255.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def fastNlMeansDenoising(src: HostArray, dst: UMatLike, h: float = 3, templateWindowSize: int = 7, searchWindowSize: int = 21) -> UMat: ...
@overload
def fastNlMeansDenoising(src: HostArray, dst: HostArray | None = None, h: float = 3, templateWindowSize: int = 7, searchWindowSize: int = 21) -> HostArray: ...
@overload
def fastNlMeansDenoising(src: UMatLike, h: Sequence[float], dst: UMatLike | HostArray | None = None, templateWindowSize: int = 7, searchWindowSize: int = 21, normType: int = NORM_L2) -> UMat: ...
@overload
def fastNlMeansDenoising(src: HostArray, h: Sequence[float], dst: UMatLike, templateWindowSize: int = 7, searchWindowSize: int = 21, normType: int = NORM_L2) -> UMat: ...
@overload
def fastNlMeansDenoising(src: HostArray, h: Sequence[float], dst: HostArray | None = None, templateWindowSize: int = 7, searchWindowSize: int = 21, normType: int = NORM_L2) -> HostArray: ...

@overload
def fastNlMeansDenoisingColored(src: UMatLike, dst: UMatLike | HostArray | None = None, h: float = 3, hColor: float = 3, templateWindowSize: int = 7, searchWindowSize: int = 21) -> UMat:
    """Remove noise from a BGR image in Lab: from its lightness by `h`, and from its colour by `hColor`.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        h: The filter's strength for lightness.
        hColor: The filter's strength for colour.
        templateWindowSize: The odd side of the patches that are compared.
        searchWindowSize: The odd side of the area in which similar patches are sought.

    On the device:
        Depths: uint8 (8U).
        Channels: 3, 4.
        Modes: a template window up to 63 and a search window up to 255.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def fastNlMeansDenoisingColored(src: HostArray, dst: UMatLike, h: float = 3, hColor: float = 3, templateWindowSize: int = 7, searchWindowSize: int = 21) -> UMat: ...
@overload
def fastNlMeansDenoisingColored(src: HostArray, dst: HostArray | None = None, h: float = 3, hColor: float = 3, templateWindowSize: int = 7, searchWindowSize: int = 21) -> HostArray: ...

@overload
def fillConvexPoly(img: UMatLike, points: UMatLike | HostArray, color: float | Sequence[float], lineType: int = 8, shift: int = 0) -> UMat:
    """Fill a convex polygon of int32 points on `img`, and return it."""
@overload
def fillConvexPoly(img: HostArray, points: UMatLike, color: float | Sequence[float], lineType: int = 8, shift: int = 0) -> UMat: ...
@overload
def fillConvexPoly(img: HostArray, points: HostArray, color: float | Sequence[float], lineType: int = 8, shift: int = 0) -> HostArray: ...

@overload
def fillPoly(img: UMatLike, pts: Sequence[UMatLike | HostArray], color: float | Sequence[float], lineType: int = 8, shift: int = 0, offset: Sequence[int] = (0, 0)) -> UMat:
    """Fill the polygons of int32 points on `img`, and return it."""
@overload
def fillPoly(img: HostArray, pts: Sequence[UMatLike], color: float | Sequence[float], lineType: int = 8, shift: int = 0, offset: Sequence[int] = (0, 0)) -> UMat: ...
@overload
def fillPoly(img: HostArray, pts: Sequence[HostArray], color: float | Sequence[float], lineType: int = 8, shift: int = 0, offset: Sequence[int] = (0, 0)) -> HostArray: ...

@overload
def filter2D(src: UMatLike, ddepth: int, kernel: UMatLike | HostArray, dst: UMatLike | HostArray | None = None, anchor: Sequence[int] = (-1, -1), delta: float = 0, borderType: int = BORDER_DEFAULT) -> UMat:
    """Correlate the image with `kernel`.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        ddepth: The result's depth, such as CV_32F. A negative one keeps the input's.
        kernel: The weights, which are not mirrored.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        anchor: The (x, y) within the kernel that lies over each pixel. (-1, -1) is its centre.
        delta: A number to add to the result.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are within 1 of cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - With a large kernel and an anchor off its centre, cv2 reflects the border wrongly at some image
          sizes. As in cv2, a large kernel may take a Fourier transform, which spreads NaN beyond the window.
        - Unlike in cv2, a filter may give any depth that it supports from any other.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def filter2D(src: HostArray, ddepth: int, kernel: UMatLike, dst: UMatLike | HostArray | None = None, anchor: Sequence[int] = (-1, -1), delta: float = 0, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def filter2D(src: HostArray, ddepth: int, kernel: HostArray, dst: UMatLike, anchor: Sequence[int] = (-1, -1), delta: float = 0, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def filter2D(src: HostArray, ddepth: int, kernel: HostArray, dst: HostArray | None = None, anchor: Sequence[int] = (-1, -1), delta: float = 0, borderType: int = BORDER_DEFAULT) -> HostArray: ...

@overload
def filter2Dp(src: UMatLike, kernel: UMatLike | HostArray, dst: UMatLike | HostArray | None = None, anchorX: int = -1, anchorY: int = -1, borderType: int = BORDER_DEFAULT, ddepth: int = -1, scale: float = 1, shift: float = 0) -> UMat:
    """`filter2D`, with a factor for the kernel.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        kernel: The weights, which are not mirrored.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        anchorX: That coordinate of the kernel's place over each pixel. -1 is its centre.
        anchorY: That coordinate of the kernel's place over each pixel. -1 is its centre.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.
        ddepth: The result's depth, such as CV_32F. A negative one keeps the input's.
        scale: A factor for the result.
        shift: A number to add to the result.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are within 1 of cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - With a large kernel and an anchor off its centre, cv2 reflects the border wrongly at some image
          sizes. As in cv2, a large kernel may take a Fourier transform, which spreads NaN beyond the window.
        - Unlike in cv2, a filter may give any depth that it supports from any other.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def filter2Dp(src: HostArray, kernel: UMatLike, dst: UMatLike | HostArray | None = None, anchorX: int = -1, anchorY: int = -1, borderType: int = BORDER_DEFAULT, ddepth: int = -1, scale: float = 1, shift: float = 0) -> UMat: ...
@overload
def filter2Dp(src: HostArray, kernel: HostArray, dst: UMatLike, anchorX: int = -1, anchorY: int = -1, borderType: int = BORDER_DEFAULT, ddepth: int = -1, scale: float = 1, shift: float = 0) -> UMat: ...
@overload
def filter2Dp(src: HostArray, kernel: HostArray, dst: HostArray | None = None, anchorX: int = -1, anchorY: int = -1, borderType: int = BORDER_DEFAULT, ddepth: int = -1, scale: float = 1, shift: float = 0) -> HostArray: ...

@overload
def filterSpeckles(img: UMatLike, newVal: float, maxSpeckleSize: int, maxDiff: float, buf: UMatLike | HostArray | None = None) -> tuple[UMat, UMat]:
    """Paint `newVal` over each region of up to `maxSpeckleSize` pixels, in place.

    Neighbours belong to one region if they differ by at most `maxDiff`. `buf` is given back unused.

    Parameters:
        img: The disparities, which are changed in place.
        newVal: What speckles are painted with.
        maxSpeckleSize: A region of up to so many pixels is a speckle, and is removed.
        maxDiff: The largest step in disparity within a region.
        buf: cv2's scratch memory, which is not needed.

    On the device:
        Depths: uint8 (8U), int16 (16S).
        Channels: 1.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are not compared with cv2's element by element; see the differences.

    Differences from cv2:
        - The image is identical to cv2's. `buf` is returned unchanged, where cv2 returns its scratch
          memory.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def filterSpeckles(img: HostArray, newVal: float, maxSpeckleSize: int, maxDiff: float, buf: UMatLike) -> tuple[UMat, UMat]: ...
@overload
def filterSpeckles(img: HostArray, newVal: float, maxSpeckleSize: int, maxDiff: float, buf: HostArray | None = None) -> tuple[HostArray, HostArray]: ...

@overload
def findContours(image: UMatLike, mode: int, method: int, contours: Sequence[UMatLike | HostArray] | None = None, hierarchy: UMatLike | HostArray | None = None, offset: Sequence[int] = (0, 0)) -> tuple[Sequence[UMat], UMat]:
    """The outlines of the regions that are not 0, and how they nest, by a RETR_ mode and a CHAIN_ method."""
@overload
def findContours(image: HostArray, mode: int, method: int, contours: Sequence[UMatLike], hierarchy: UMatLike | HostArray | None = None, offset: Sequence[int] = (0, 0)) -> tuple[Sequence[UMat], UMat]: ...
@overload
def findContours(image: HostArray, mode: int, method: int, contours: Sequence[HostArray] | None = None, *, hierarchy: UMatLike, offset: Sequence[int] = (0, 0)) -> tuple[Sequence[UMat], UMat]: ...
@overload
def findContours(image: HostArray, mode: int, method: int, contours: Sequence[HostArray] | None = None, hierarchy: HostArray | None = None, offset: Sequence[int] = (0, 0)) -> tuple[Sequence[HostArray], HostArray]: ...

@overload
def finiteMask(src: UMatLike, mask: UMatLike | HostArray | None = None) -> UMat:
    """255 for each pixel whose channels are all finite, and 0 for the others.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        mask: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - More than four channels are taken.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def finiteMask(src: HostArray, mask: UMatLike) -> UMat: ...
@overload
def finiteMask(src: HostArray, mask: HostArray | None = None) -> HostArray: ...

@overload
def flip(src: UMatLike, flipCode: int | Sequence[int | None] | UMatLike | HostArray, dst: UMatLike | HostArray | None = None) -> UMat:
    """Mirror top to bottom (0), left to right (positive) or both (negative). A batch takes a code or None for each.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        flipCode: 0 mirrors top to bottom, a positive number left to right, and a negative one both.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def flip(src: HostArray, flipCode: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def flip(src: HostArray, flipCode: int | Sequence[int | None] | HostArray, dst: UMatLike) -> UMat: ...
@overload
def flip(src: HostArray, flipCode: int | Sequence[int | None] | HostArray, dst: HostArray | None = None) -> HostArray: ...

@overload
def flipND(src: UMatLike, axis: int, dst: UMatLike | HostArray | None = None) -> UMat:
    """`src` reversed along `axis`. As in cv2, the channels of an image are no axis.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        axis: The index of the axis.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def flipND(src: HostArray, axis: int, dst: UMatLike) -> UMat: ...
@overload
def flipND(src: HostArray, axis: int, dst: HostArray | None = None) -> HostArray: ...

@overload
def gemm(src1: UMatLike, src2: UMatLike | HostArray, alpha: float, src3: UMatLike | HostArray | None, beta: float, dst: UMatLike | HostArray | None = None, flags: int = 0) -> UMat:
    """`alpha * src1 @ src2 + beta * src3`, with the operands that `flags` names transposed.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        alpha: The weight of the product of `src1` and `src2`.
        src3: A matrix to add to the product, or None.
        beta: The weight of `src3`.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        flags: GEMM_1_T, GEMM_2_T and GEMM_3_T each transpose one operand.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: 1.
        Modes: GEMM_1_T, GEMM_2_T, GEMM_3_T.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-05 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def gemm(src1: HostArray, src2: UMatLike, alpha: float, src3: UMatLike | HostArray | None, beta: float, dst: UMatLike | HostArray | None = None, flags: int = 0) -> UMat: ...
@overload
def gemm(src1: HostArray, src2: HostArray, alpha: float, src3: UMatLike, beta: float, dst: UMatLike | HostArray | None = None, flags: int = 0) -> UMat: ...
@overload
def gemm(src1: HostArray, src2: HostArray, alpha: float, src3: HostArray | None, beta: float, dst: UMatLike, flags: int = 0) -> UMat: ...
@overload
def gemm(src1: HostArray, src2: HostArray, alpha: float, src3: HostArray | None, beta: float, dst: HostArray | None = None, flags: int = 0) -> HostArray: ...

def getAffineTransform(src: UMatLike | HostArray, dst: UMatLike | HostArray) -> HostArray:
    """The 2x3 matrix that sends three points to three others, or zeros if the first lie on a line.

    Parameters:
        src: Three points, as 3 x 2 float32.
        dst: Where those points go.

    It computes on the host, with or without a device.
    """

def getDerivKernels(dx: int, dy: int, ksize: int, kx: HostArray | None = None, ky: HostArray | None = None, normalize: bool = False, ktype: int = CV_32F) -> tuple[HostArray, HostArray]:
    """The two columns of weights that make `sepFilter2D` a Sobel filter, or a Scharr filter for FILTER_SCHARR.

    Parameters:
        dx: The order of the derivative in that direction.
        dy: The order of the derivative in that direction.
        ksize: The odd side of the kernel.
        kx: An array to write the result to. If it does not fit, a new one is returned.
        ky: An array to write the result along y to.
        normalize: Whether the kernel is scaled, so that the result does not grow with its size.
        ktype: The result's type, such as CV_32F.

    It computes on the host, with or without a device.
    """

def getGaussianKernel(ksize: int, sigma: float, ktype: int = CV_64F) -> HostArray:
    """A column of Gaussian weights that sum to 1.

    Parameters:
        ksize: The odd side of the kernel.
        sigma: The standard deviation in pixels, or 0 for what suits `ksize`.
        ktype: The result's type, such as CV_32F.

    It computes on the host, with or without a device.
    """

def getNumThreads() -> int:
    """How many cores a call may use. Where a CPU device could not follow `setNumThreads`, it is that device's.

    It computes on the host, with or without a device.
    """

def getPerspectiveTransform(src: UMatLike | HostArray, dst: UMatLike | HostArray, solveMethod: int = 0) -> HostArray:
    """The 3x3 homography that sends four points to four others. Every `solveMethod` gives the same.

    Parameters:
        src: Four points, as 4 x 2 float32.
        dst: Where those points go.
        solveMethod: A DECOMP_ constant.

    It computes on the host, with or without a device.
    """

def getRotationMatrix2D(center: Sequence[float], angle: float, scale: float) -> HostArray:
    """The 2x3 matrix that turns by `angle` degrees anticlockwise about `center`, and magnifies by `scale`.

    Parameters:
        center: The (x, y) that stays in its place.
        angle: Degrees, counterclockwise.
        scale: The magnification.

    It computes on the host, with or without a device.
    """

def getStructuringElement(shape: int, ksize: Sequence[int], anchor: Sequence[int] = (-1, -1)) -> HostArray:
    """A rectangle, cross, ellipse or diamond of ones, for `erode`, `dilate` and `morphologyEx`.

    Parameters:
        shape: A MORPH_ constant, such as MORPH_RECT or MORPH_ELLIPSE.
        ksize: The kernel's (width, height).
        anchor: The (x, y) within the kernel that lies over each pixel. (-1, -1) is its centre.

    It computes on the host, with or without a device.
    """

@overload
def goodFeaturesToTrack(image: UMatLike, maxCorners: int, qualityLevel: float, minDistance: float, corners: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None, blockSize: int = 3, useHarrisDetector: bool = False, k: float = 0.04) -> UMat:
    """The strongest corners that lie `minDistance` apart, as n x 1 x 2, or None. A batch gives a tuple of those.

    Forms:
        goodFeaturesToTrack(image, maxCorners, qualityLevel, minDistance, [corners, mask, blockSize,
          useHarrisDetector, k])
        goodFeaturesToTrack(image, maxCorners, qualityLevel, minDistance, mask, blockSize, gradientSize,
          [corners, useHarrisDetector, k])

    Parameters:
        image: The image, as a UMat or a NumPy array.
        maxCorners: How many of the strongest points are kept.
        qualityLevel: The least strength of a corner, as a share of the strongest.
        minDistance: The least distance between corners, in pixels.
        corners: An array to write the result to. If it does not fit, a new one is returned.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.
        blockSize: The side of the window over which gradients are summed.
        useHarrisDetector: Whether strength is Harris's measure, and not the smaller eigenvalue.
        k: The weight of the squared trace in Harris's measure.
        gradientSize: The odd side of the Sobel kernel.

    On the device:
        Depths: uint8 (8U), float32 (32F).
        Channels: 1.
        Modes: minimum eigenvalue or Harris; mask; gradientSize; a batch gives a tuple of results.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are not compared with cv2's element by element; see the differences.

    Differences from cv2:
        - Corner strengths differ from cv2's by rounding, so corners of nearly equal strength may swap
          places. That can change which of two neighbouring corners is kept.
        - Without corners the result is None for a UMat too.
        - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
          or crashes.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def goodFeaturesToTrack(image: HostArray, maxCorners: int, qualityLevel: float, minDistance: float, corners: UMatLike, mask: UMatLike | HostArray | None = None, blockSize: int = 3, useHarrisDetector: bool = False, k: float = 0.04) -> UMat: ...
@overload
def goodFeaturesToTrack(image: HostArray, maxCorners: int, qualityLevel: float, minDistance: float, corners: HostArray | None = None, *, mask: UMatLike, blockSize: int = 3, useHarrisDetector: bool = False, k: float = 0.04) -> UMat: ...
@overload
def goodFeaturesToTrack(image: HostArray, maxCorners: int, qualityLevel: float, minDistance: float, corners: HostArray | None = None, mask: HostArray | None = None, blockSize: int = 3, useHarrisDetector: bool = False, k: float = 0.04) -> HostArray: ...
@overload
def goodFeaturesToTrack(image: UMatLike, maxCorners: int, qualityLevel: float, minDistance: float, mask: UMatLike | HostArray | None, blockSize: int, gradientSize: int, corners: UMatLike | HostArray | None = None, useHarrisDetector: bool = False, k: float = 0.04) -> UMat: ...
@overload
def goodFeaturesToTrack(image: HostArray, maxCorners: int, qualityLevel: float, minDistance: float, mask: UMatLike, blockSize: int, gradientSize: int, corners: UMatLike | HostArray | None = None, useHarrisDetector: bool = False, k: float = 0.04) -> UMat: ...
@overload
def goodFeaturesToTrack(image: HostArray, maxCorners: int, qualityLevel: float, minDistance: float, mask: HostArray | None, blockSize: int, gradientSize: int, corners: UMatLike, useHarrisDetector: bool = False, k: float = 0.04) -> UMat: ...
@overload
def goodFeaturesToTrack(image: HostArray, maxCorners: int, qualityLevel: float, minDistance: float, mask: HostArray | None, blockSize: int, gradientSize: int, corners: HostArray | None = None, useHarrisDetector: bool = False, k: float = 0.04) -> HostArray: ...

@overload
def goodFeaturesToTrackWithQuality(image: UMatLike, maxCorners: int, qualityLevel: float, minDistance: float, mask: UMatLike | HostArray | None, corners: UMatLike | HostArray | None = None, cornersQuality: UMatLike | HostArray | None = None, blockSize: int = 3, gradientSize: int = 3, useHarrisDetector: bool = False, k: float = 0.04) -> tuple[UMat, UMat]:
    """The corners of `goodFeaturesToTrack` and the strength of each, or None twice. A batch gives a tuple of each.

    Parameters:
        image: The image, as a UMat or a NumPy array.
        maxCorners: How many of the strongest points are kept.
        qualityLevel: The least strength of a corner, as a share of the strongest.
        minDistance: The least distance between corners, in pixels.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.
        corners: An array to write the result to. If it does not fit, a new one is returned.
        cornersQuality: An array to write the corners' strengths to.
        blockSize: The side of the window over which gradients are summed.
        gradientSize: The odd side of the Sobel kernel.
        useHarrisDetector: Whether strength is Harris's measure, and not the smaller eigenvalue.
        k: The weight of the squared trace in Harris's measure.

    On the device:
        Depths: uint8 (8U), float32 (32F).
        Channels: 1.
        Modes: minimum eigenvalue or Harris; mask; gradientSize; a batch gives a tuple of results.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are not compared with cv2's element by element; see the differences.

    Differences from cv2:
        - Corner strengths differ from cv2's by rounding, so corners of nearly equal strength may swap
          places. That can change which of two neighbouring corners is kept.
        - Without corners the result is None for a UMat too.
        - A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows
          or crashes.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def goodFeaturesToTrackWithQuality(image: HostArray, maxCorners: int, qualityLevel: float, minDistance: float, mask: UMatLike, corners: UMatLike | HostArray | None = None, cornersQuality: UMatLike | HostArray | None = None, blockSize: int = 3, gradientSize: int = 3, useHarrisDetector: bool = False, k: float = 0.04) -> tuple[UMat, UMat]: ...
@overload
def goodFeaturesToTrackWithQuality(image: HostArray, maxCorners: int, qualityLevel: float, minDistance: float, mask: HostArray | None, corners: UMatLike, cornersQuality: UMatLike | HostArray | None = None, blockSize: int = 3, gradientSize: int = 3, useHarrisDetector: bool = False, k: float = 0.04) -> tuple[UMat, UMat]: ...
@overload
def goodFeaturesToTrackWithQuality(image: HostArray, maxCorners: int, qualityLevel: float, minDistance: float, mask: HostArray | None, corners: HostArray | None = None, *, cornersQuality: UMatLike, blockSize: int = 3, gradientSize: int = 3, useHarrisDetector: bool = False, k: float = 0.04) -> tuple[UMat, UMat]: ...
@overload
def goodFeaturesToTrackWithQuality(image: HostArray, maxCorners: int, qualityLevel: float, minDistance: float, mask: HostArray | None, corners: HostArray | None = None, cornersQuality: HostArray | None = None, blockSize: int = 3, gradientSize: int = 3, useHarrisDetector: bool = False, k: float = 0.04) -> tuple[HostArray, HostArray]: ...

def hasNonZero(src: UMatLike | HostArray) -> bool:
    """Whether any element is not zero.

    Parameters:
        src: The image, as a UMat or a NumPy array.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U), int64 (64S), uint64 (64U).
        Channels: 1.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """

@overload
def hconcat(src: Sequence[UMatLike], dst: UMatLike | HostArray | None = None) -> UMat:
    """Images of one height and type, side by side.

    Parameters:
        src: A list of arrays.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - A UMat of int64 stays int64.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def hconcat(src: Sequence[HostArray], dst: UMatLike) -> UMat: ...
@overload
def hconcat(src: Sequence[HostArray], dst: HostArray | None = None) -> HostArray: ...

@overload
def idct(src: UMatLike, dst: UMatLike | HostArray | None = None, flags: int = 0) -> UMat:
    """`dct` with DCT_INVERSE.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        flags: A sum of DCT_ constants.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: 1.
        Modes: DCT_ROWS, any size.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        - Odd sizes work too, which cv2 refuses in most builds.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def idct(src: HostArray, dst: UMatLike, flags: int = 0) -> UMat: ...
@overload
def idct(src: HostArray, dst: HostArray | None = None, flags: int = 0) -> HostArray: ...

@overload
def idft(src: UMatLike, dst: UMatLike | HostArray | None = None, flags: int = 0, nonzeroRows: int = 0) -> UMat:
    """`dft` with DFT_INVERSE. It undoes `dft` only if one of the two has DFT_SCALE.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        flags: A sum of DFT_ constants.
        nonzeroRows: If not 0, only so many rows of the input, or of an inverse's result, count.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: 1, 2.
        Modes: every flag, `nonzeroRows`, any size.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def idft(src: HostArray, dst: UMatLike, flags: int = 0, nonzeroRows: int = 0) -> UMat: ...
@overload
def idft(src: HostArray, dst: HostArray | None = None, flags: int = 0, nonzeroRows: int = 0) -> HostArray: ...

@overload
def inRange(src: UMatLike, lowerb: UMatLike | HostArray | float | Sequence[float], upperb: UMatLike | HostArray | float | Sequence[float], dst: UMatLike | HostArray | None = None) -> UMat:
    """255 for each pixel whose channels all lie within their bounds, and 0 for the others.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        lowerb: An inclusive bound: an array, or a number for each channel.
        upperb: An inclusive bound: an array, or a number for each channel.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: arrays or scalars as bounds.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - No int32 lies within bounds that are both beyond its range; cv2 clamps them first.
        - For 8 and 16 bits, a bound of one element, as `(10,)` or an array of another type, is for the
          first channel and leaves the others 0; cv2 reads those from the memory behind it.
        - A bound of one pixel holds for each channel; cv2 may read only its first.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def inRange(src: HostArray, lowerb: UMatLike, upperb: UMatLike | HostArray | float | Sequence[float], dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def inRange(src: HostArray, lowerb: HostArray | float | Sequence[float], upperb: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def inRange(src: HostArray, lowerb: HostArray | float | Sequence[float], upperb: HostArray | float | Sequence[float], dst: UMatLike) -> UMat: ...
@overload
def inRange(src: HostArray, lowerb: HostArray | float | Sequence[float], upperb: HostArray | float | Sequence[float], dst: HostArray | None = None) -> HostArray: ...

@overload
def initUndistortRectifyMap(cameraMatrix: UMatLike, distCoeffs: UMatLike | HostArray | None, R: UMatLike | HostArray | None, newCameraMatrix: UMatLike | HostArray | None, size: Sequence[int], m1type: int, map1: UMatLike | HostArray | None = None, map2: UMatLike | HostArray | None = None) -> tuple[UMat, UMat]:
    """The maps by which `remap` undoes the lens and turns the view by `R`. They are UMats if any argument is one.

    Parameters:
        cameraMatrix: The camera's 3x3 matrix.
        distCoeffs: The lens's 4, 5, 8, 12 or 14 coefficients, or None.
        R: A 3x3 rotation, such as `stereoRectify` gives, or None.
        newCameraMatrix: The 3x3 matrix of the camera that the result is to have.
        size: The result's (width, height).
        m1type: The first map's type: CV_32FC1, CV_32FC2 or CV_16SC2.
        map1: An array to write the result to. If it does not fit, a new one is returned.
        map2: An array to write the second map to.

    On the device:
        Depths: float32 (32F), float64 (64F), int32 (32S).
        Channels: 1.
        Modes: 4, 5, 8, 12 or 14 coefficients; all three types of map.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-07 of the largest magnitude for floats.

    Differences from cv2:
        - A position beyond int16 is clamped in every column; cv2 wraps it around in the last few.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def initUndistortRectifyMap(cameraMatrix: HostArray, distCoeffs: UMatLike, R: UMatLike | HostArray | None, newCameraMatrix: UMatLike | HostArray | None, size: Sequence[int], m1type: int, map1: UMatLike | HostArray | None = None, map2: UMatLike | HostArray | None = None) -> tuple[UMat, UMat]: ...
@overload
def initUndistortRectifyMap(cameraMatrix: HostArray, distCoeffs: HostArray | None, R: UMatLike, newCameraMatrix: UMatLike | HostArray | None, size: Sequence[int], m1type: int, map1: UMatLike | HostArray | None = None, map2: UMatLike | HostArray | None = None) -> tuple[UMat, UMat]: ...
@overload
def initUndistortRectifyMap(cameraMatrix: HostArray, distCoeffs: HostArray | None, R: HostArray | None, newCameraMatrix: UMatLike, size: Sequence[int], m1type: int, map1: UMatLike | HostArray | None = None, map2: UMatLike | HostArray | None = None) -> tuple[UMat, UMat]: ...
@overload
def initUndistortRectifyMap(cameraMatrix: HostArray, distCoeffs: HostArray | None, R: HostArray | None, newCameraMatrix: HostArray | None, size: Sequence[int], m1type: int, map1: UMatLike, map2: UMatLike | HostArray | None = None) -> tuple[UMat, UMat]: ...
@overload
def initUndistortRectifyMap(cameraMatrix: HostArray, distCoeffs: HostArray | None, R: HostArray | None, newCameraMatrix: HostArray | None, size: Sequence[int], m1type: int, map1: HostArray | None = None, *, map2: UMatLike) -> tuple[UMat, UMat]: ...
@overload
def initUndistortRectifyMap(cameraMatrix: HostArray, distCoeffs: HostArray | None, R: HostArray | None, newCameraMatrix: HostArray | None, size: Sequence[int], m1type: int, map1: HostArray | None = None, map2: HostArray | None = None) -> tuple[HostArray, HostArray]: ...

@overload
def insertChannel(src: UMatLike, dst: UMatLike | HostArray, coi: int) -> UMat:
    """Make `src` the channel `coi` of `dst`.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: The array to change, in place.
        coi: The channel's index, from 0.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def insertChannel(src: HostArray, dst: UMatLike, coi: int) -> UMat: ...
@overload
def insertChannel(src: HostArray, dst: HostArray, coi: int) -> HostArray: ...

@overload
def integral(src: UMatLike, sum: UMatLike | HostArray | None = None, sdepth: int = -1) -> UMat:
    """The sum of everything above and to the left of each corner: one row and one column more than `src`.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        sum: An array to write the result to. If it does not fit, a new one is returned.
        sdepth: The depth of the sums. A negative one chooses by the input's.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-14 of the largest magnitude for floats.
        In some modes they are identical to cv2's for integers, and within 1e-05 of the largest magnitude
          for floats.

    Differences from cv2:
        - A float32 result is the true sum, rounded once; cv2 adds in float32, and drifts on large images.
        - Any depth can be summed into CV_32F, and any integer depth into CV_32S; cv2 takes only some pairs.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def integral(src: HostArray, sum: UMatLike, sdepth: int = -1) -> UMat: ...
@overload
def integral(src: HostArray, sum: HostArray | None = None, sdepth: int = -1) -> HostArray: ...

@overload
def integral2(src: UMatLike, sum: UMatLike | HostArray | None = None, sqsum: UMatLike | HostArray | None = None, sdepth: int = -1, sqdepth: int = -1) -> tuple[UMat, UMat]:
    """`integral` of the image, and of its squares.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        sum: An array to write the result to. If it does not fit, a new one is returned.
        sqsum: An array to write the sums of squares to.
        sdepth: The depth of the sums. A negative one chooses by the input's.
        sqdepth: The depth of the sums of squares. A negative one is CV_64F.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-14 of the largest magnitude for floats.

    Differences from cv2:
        - A float32 result is the true sum, rounded once; cv2 adds in float32, and drifts on large images.
        - Any depth can be summed into CV_32F, and any integer depth into CV_32S; cv2 takes only some pairs.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def integral2(src: HostArray, sum: UMatLike, sqsum: UMatLike | HostArray | None = None, sdepth: int = -1, sqdepth: int = -1) -> tuple[UMat, UMat]: ...
@overload
def integral2(src: HostArray, sum: HostArray | None = None, *, sqsum: UMatLike, sdepth: int = -1, sqdepth: int = -1) -> tuple[UMat, UMat]: ...
@overload
def integral2(src: HostArray, sum: HostArray | None = None, sqsum: HostArray | None = None, sdepth: int = -1, sqdepth: int = -1) -> tuple[HostArray, HostArray]: ...

@overload
def invertAffineTransform(M: UMatLike, iM: UMatLike | HostArray | None = None) -> UMat:
    """The 2x3 matrix that undoes `M`, or zeros if there is none.

    Parameters:
        M: The 2x3 matrix.
        iM: An array to write the result to. If it does not fit, a new one is returned.

    It computes on the host, with or without a device.
    """
@overload
def invertAffineTransform(M: HostArray, iM: UMatLike) -> UMat: ...
@overload
def invertAffineTransform(M: HostArray, iM: HostArray | None = None) -> HostArray: ...

@overload
def line(img: UMatLike, pt1: Sequence[int], pt2: Sequence[int], color: float | Sequence[float], thickness: int = 1, lineType: int = 8, shift: int = 0) -> UMat:
    """Draw a line on `img`, and return it."""
@overload
def line(img: HostArray, pt1: Sequence[int], pt2: Sequence[int], color: float | Sequence[float], thickness: int = 1, lineType: int = 8, shift: int = 0) -> HostArray: ...

@overload
def log(src: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat:
    """The natural logarithm of each element.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def log(src: HostArray, dst: UMatLike) -> UMat: ...
@overload
def log(src: HostArray, dst: HostArray | None = None) -> HostArray: ...

lucidcv_version: str
@overload
def magnitude(x: UMatLike, y: UMatLike | HostArray, magnitude: UMatLike | HostArray | None = None) -> UMat:
    """The length of each vector (x, y).

    Parameters:
        x: That component of the vectors.
        y: That component of the vectors.
        magnitude: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        - A length whose square overflows is infinite; cv2 gives NaN on some CPUs.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def magnitude(x: HostArray, y: UMatLike, magnitude: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def magnitude(x: HostArray, y: HostArray, magnitude: UMatLike) -> UMat: ...
@overload
def magnitude(x: HostArray, y: HostArray, magnitude: HostArray | None = None) -> HostArray: ...

@overload
def matchTemplate(image: UMatLike, templ: UMatLike | HostArray, method: int, result: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None) -> UMat:
    """How well `templ` matches at each place where it fits into `image`, as float32.

    A uint8 `mask` selects the template's pixels, and a float32 one weighs them.

    Parameters:
        image: The image, as a UMat or a NumPy array.
        templ: The patch to look for, of the image's type.
        method: A TM_ constant, such as TM_CCOEFF_NORMED.
        result: An array to write the result to. If it does not fit, a new one is returned.
        mask: The weights of the template's pixels.

    On the device:
        Depths: uint8 (8U), float32 (32F).
        Channels: 1, 2, 3, 4.
        Modes: All six methods, with or without a mask.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 0.001 of the largest magnitude for floats.

    Differences from cv2:
        - Products of uint8 add up exactly, where cv2 rounds in a float32 Fourier transform; that sets the
          tolerance. On a device without float64, the time grows with the template's area.
        - With a mask, a flat window scores as it does without one, where cv2 gives NaN or infinity.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def matchTemplate(image: HostArray, templ: UMatLike, method: int, result: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def matchTemplate(image: HostArray, templ: HostArray, method: int, result: UMatLike, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def matchTemplate(image: HostArray, templ: HostArray, method: int, result: HostArray | None = None, *, mask: UMatLike) -> UMat: ...
@overload
def matchTemplate(image: HostArray, templ: HostArray, method: int, result: HostArray | None = None, mask: HostArray | None = None) -> HostArray: ...

def match_pairs(sets: Sequence[UMatLike | HostArray | None], pairs: Iterable[Sequence[int]] | None = None, *, norm: int = NORM_L2, ratio: float | None = None, cross_check: bool = False) -> Iterator[tuple[tuple[int, int], Matches]]:
    """Match descriptor sets in pairs, and yield `(i, j), matches` in the order of `pairs`.

    `matches` is what `BFMatcher(norm).match(sets[i], sets[j])` gives, less those that fail the ratio test or the
    cross-check. Without `pairs`, every i meets every j above it. Pairs are read and matched a batch at a time, so
    memory does not grow with their number.

    Parameters:
        sets: Each picture's descriptors.
        pairs: The (i, j) to match, or None for every pair.
        norm: A NORM_ constant, such as NORM_L2.
        ratio: If given, the nearest neighbour must be nearer than this share of the second's distance.
        cross_check: Whether a pair matches only if each is the other's nearest.

    On the device:
        Depths: uint8 (8U), float32 (32F).
        Channels: 1.
        Modes: NORM_L1, NORM_L2, NORM_L2SQR; for 8U also NORM_HAMMING, NORM_HAMMING2; ratio test,
          cross-check.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-05 of the largest magnitude for floats.

    Differences from cv2:
        - Not in cv2: it replaces a loop over BFMatcher.
        A few hold throughout the library: see docs/differences.md.
    """

@overload
def max(src1: UMatLike, src2: UMatLike | HostArray | float | Sequence[float], dst: UMatLike | HostArray | None = None) -> UMat:
    """The larger of each pair of elements.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: arrays that broadcast, or a scalar.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - Two 1-D arrays of up to four elements stay arrays; cv2 reads each as a 4x1 float64 scalar.
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        - A UMat of int64 stays int64.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def max(src1: HostArray | float | Sequence[float], src2: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def max(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: UMatLike) -> UMat: ...
@overload
def max(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None) -> HostArray: ...

def mean(src: UMatLike | HostArray, mask: UMatLike | HostArray | None = None) -> tuple[float, float, float, float]:
    """The mean of each channel over the pixels that `mask` selects, padded with zeros to four.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """

@overload
def meanStdDev(src: UMatLike, mean: UMatLike | HostArray | None = None, stddev: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None) -> tuple[UMat, UMat]:
    """The mean and standard deviation of each channel, as two float64 columns.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        mean: An array to write the result to. If it does not fit, a new one is returned.
        stddev: An array to write the standard deviations to.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def meanStdDev(src: HostArray, mean: UMatLike, stddev: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None) -> tuple[UMat, UMat]: ...
@overload
def meanStdDev(src: HostArray, mean: HostArray | None = None, *, stddev: UMatLike, mask: UMatLike | HostArray | None = None) -> tuple[UMat, UMat]: ...
@overload
def meanStdDev(src: HostArray, mean: HostArray | None = None, stddev: HostArray | None = None, *, mask: UMatLike) -> tuple[UMat, UMat]: ...
@overload
def meanStdDev(src: HostArray, mean: HostArray | None = None, stddev: HostArray | None = None, mask: HostArray | None = None) -> tuple[HostArray, HostArray]: ...

@overload
def medianBlur(src: UMatLike, ksize: int, dst: UMatLike | HostArray | None = None) -> UMat:
    """The median of the square around each pixel, with the image's edge replicated.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        ksize: The odd side of the kernel.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F).
        Channels: 1, 2, 3, 4.
        Modes: any size for 8U, else up to 9.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - The sizes 7 and 9 take every depth, and every size takes 2 channels.
        - When NaN is compared with a number, whether it wins depends on the device.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def medianBlur(src: HostArray, ksize: int, dst: UMatLike) -> UMat: ...
@overload
def medianBlur(src: HostArray, ksize: int, dst: HostArray | None = None) -> HostArray: ...

@overload
def merge(mv: Sequence[UMatLike], dst: UMatLike | HostArray | None = None) -> UMat:
    """One array with the channels of all those given.

    Parameters:
        mv: A list of arrays.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - A UMat of int64 stays int64.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def merge(mv: Sequence[HostArray], dst: UMatLike) -> UMat: ...
@overload
def merge(mv: Sequence[HostArray], dst: HostArray | None = None) -> HostArray: ...

@overload
def min(src1: UMatLike, src2: UMatLike | HostArray | float | Sequence[float], dst: UMatLike | HostArray | None = None) -> UMat:
    """The smaller of each pair of elements.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: arrays that broadcast, or a scalar.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - Two 1-D arrays of up to four elements stay arrays; cv2 reads each as a 4x1 float64 scalar.
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        - A UMat of int64 stays int64.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def min(src1: HostArray | float | Sequence[float], src2: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def min(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: UMatLike) -> UMat: ...
@overload
def min(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None) -> HostArray: ...

def minMaxLoc(src: UMatLike | HostArray, mask: UMatLike | HostArray | None = None) -> tuple[float, float, tuple[int, int], tuple[int, int]]:
    """The smallest and largest element that `mask` selects, and the (x, y) where each first occurs.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: 1.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - NaN is skipped; in cv2 the result depends on where it lies.
        A few hold throughout the library: see docs/differences.md.
    """

@overload
def mixChannels(src: Sequence[UMatLike], dst: Sequence[UMatLike | HostArray], fromTo: Sequence[int]) -> tuple[UMat, ...]:
    """Copy channels between arrays. `fromTo` holds pairs of indices counted across each list; -1 copies zeros.

    Parameters:
        src: A list of arrays.
        dst: A list of arrays to write to.
        fromTo: Pairs of a source channel and a target channel, in one flat list.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def mixChannels(src: Sequence[HostArray], dst: Sequence[UMatLike], fromTo: Sequence[int]) -> tuple[UMat, ...]: ...
@overload
def mixChannels(src: Sequence[HostArray], dst: Sequence[HostArray], fromTo: Sequence[int]) -> tuple[HostArray, ...]: ...

def moments(array: UMatLike | HostArray, binaryImage: bool = False) -> dict[str, float]:
    """The spatial, central and normalised moments up to the third order, of a gray image or a polygon.

    An int32 or float32 array of (x, y) rows is a polygon. With `binaryImage`, non-zero pixels count as 1.

    Parameters:
        array: A gray image, or the points of a polygon.
        binaryImage: Whether every pixel that is not 0 counts as 1.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), int32 (32S), int64 (64S), float32 (32F), float64
          (64F).
        Channels: 1, 2.
        Modes: Gray images; contours of int32 or float32 points are computed on the host.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """

@overload
def morphologyEx(src: UMatLike, op: int, kernel: UMatLike | HostArray | None, dst: UMatLike | HostArray | None = None, anchor: Sequence[int] = (-1, -1), iterations: int = 1, borderType: int = BORDER_CONSTANT, borderValue: float | Sequence[float] | None = None) -> UMat:
    """Opening, closing and the other combinations of erosion and dilation.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        op: A MORPH_ constant, such as MORPH_OPEN.
        kernel: The structuring element, or None for a 3x3 square.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        anchor: The (x, y) within the kernel that lies over each pixel. (-1, -1) is its centre.
        iterations: How often each erosion or dilation is applied.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.
        borderValue: The colour of BORDER_CONSTANT. By default the border never wins.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: every operation; any element; every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - Iterations that cannot change the image are skipped. More than 100,000 others are an error.
        - Kernels and matrices may hold any type of number.
        - When NaN is compared with a number, whether it wins depends on the device.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def morphologyEx(src: HostArray, op: int, kernel: UMatLike, dst: UMatLike | HostArray | None = None, anchor: Sequence[int] = (-1, -1), iterations: int = 1, borderType: int = BORDER_CONSTANT, borderValue: float | Sequence[float] | None = None) -> UMat: ...
@overload
def morphologyEx(src: HostArray, op: int, kernel: HostArray | None, dst: UMatLike, anchor: Sequence[int] = (-1, -1), iterations: int = 1, borderType: int = BORDER_CONSTANT, borderValue: float | Sequence[float] | None = None) -> UMat: ...
@overload
def morphologyEx(src: HostArray, op: int, kernel: HostArray | None, dst: HostArray | None = None, anchor: Sequence[int] = (-1, -1), iterations: int = 1, borderType: int = BORDER_CONSTANT, borderValue: float | Sequence[float] | None = None) -> HostArray: ...

@overload
def mulSpectrums(a: UMatLike, b: UMatLike | HostArray, flags: int, c: UMatLike | HostArray | None = None, conjB: bool = False) -> UMat:
    """The product of two packed or complex spectra. With `conjB` it is that of a correlation, not a convolution.

    Parameters:
        a: The first operand.
        b: The second operand.
        flags: DFT_ROWS if each row is a spectrum of its own, and otherwise 0.
        c: An array to write the result to. If it does not fit, a new one is returned.
        conjB: Whether `b` is conjugated first, as for a correlation.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: 1, 2.
        Modes: DFT_ROWS.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def mulSpectrums(a: HostArray, b: UMatLike, flags: int, c: UMatLike | HostArray | None = None, conjB: bool = False) -> UMat: ...
@overload
def mulSpectrums(a: HostArray, b: HostArray, flags: int, c: UMatLike, conjB: bool = False) -> UMat: ...
@overload
def mulSpectrums(a: HostArray, b: HostArray, flags: int, c: HostArray | None = None, conjB: bool = False) -> HostArray: ...

@overload
def multiply(src1: UMatLike, src2: UMatLike | HostArray | float | Sequence[float], dst: UMatLike | HostArray | None = None, scale: float = 1, dtype: int = -1) -> UMat:
    """`scale` times the product of each pair of elements, saturated to `dtype` or the first array's type.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        scale: A factor for the result.
        dtype: The result's depth, such as CV_32F. A negative one keeps the input's.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: arrays that broadcast, or a scalar; scale; dtype.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - Two 1-D arrays of up to four elements stay arrays; cv2 reads each as a 4x1 float64 scalar.
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        - A broadcast operand gives what its full array gives; cv2 rounds the two differently.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def multiply(src1: HostArray | float | Sequence[float], src2: UMatLike, dst: UMatLike | HostArray | None = None, scale: float = 1, dtype: int = -1) -> UMat: ...
@overload
def multiply(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: UMatLike, scale: float = 1, dtype: int = -1) -> UMat: ...
@overload
def multiply(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None, scale: float = 1, dtype: int = -1) -> HostArray: ...

@overload
def norm(src1: UMatLike | HostArray | tuple[float, ...], normType: int = NORM_L2, mask: UMatLike | HostArray | None = None) -> float:
    """The norm of `src1` or of `src1 - src2`. With NORM_RELATIVE, the latter over the norm of `src2`.

    Forms:
        norm(src1, [normType, mask])
        norm(src1, src2, [normType, mask])

    Parameters:
        src1: The first operand.
        normType: A NORM_ constant, such as NORM_L2.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.
        src2: The second operand.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: NORM_INF, NORM_L1, NORM_L2, NORM_L2SQR, NORM_HAMMING, NORM_HAMMING2 and NORM_RELATIVE.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        - NORM_INF skips NaN.
        - A relative norm is finite also where the norm of `src2` is 0, as in cv2 without IPP.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def norm(src1: UMatLike | HostArray | tuple[float, ...], src2: UMatLike | HostArray | tuple[float, ...], normType: int = NORM_L2, mask: UMatLike | HostArray | None = None) -> float: ...

@overload
def normalize(src: UMatLike, dst: UMatLike | HostArray | None, alpha: float = 1.0, beta: float = 0.0, norm_type: int = NORM_L2, dtype: int = -1, mask: UMatLike | HostArray | None = None) -> UMat:
    """`src` scaled so that its norm is `alpha`, or with NORM_MINMAX so that it spans `alpha` to `beta`.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        alpha: The norm of the result or, with NORM_MINMAX, one end of its range.
        beta: With NORM_MINMAX, the other end of the range.
        norm_type: A NORM_ constant, such as NORM_L2.
        dtype: The result's depth, such as CV_32F. A negative one keeps the input's.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: NORM_INF, NORM_L1, NORM_L2 and NORM_MINMAX.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        - NaN is skipped; in cv2 the result depends on where it lies.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def normalize(src: HostArray, dst: UMatLike, alpha: float = 1.0, beta: float = 0.0, norm_type: int = NORM_L2, dtype: int = -1, mask: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def normalize(src: HostArray, dst: HostArray | None, alpha: float = 1.0, beta: float = 0.0, norm_type: int = NORM_L2, dtype: int = -1, *, mask: UMatLike) -> UMat: ...
@overload
def normalize(src: HostArray, dst: HostArray | None, alpha: float = 1.0, beta: float = 0.0, norm_type: int = NORM_L2, dtype: int = -1, mask: HostArray | None = None) -> HostArray: ...

ocl_Device = _Device
@overload
def patchNaNs(a: UMatLike, val: float = 0) -> UMat:
    """Replace each NaN of `a` with `val`, in place.

    Parameters:
        a: The array.
        val: What replaces each NaN.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def patchNaNs(a: HostArray, val: float = 0) -> HostArray: ...

@overload
def phase(x: UMatLike, y: UMatLike | HostArray, angle: UMatLike | HostArray | None = None, angleInDegrees: bool = False) -> UMat:
    """The direction of each vector (x, y), from 0 to a full turn.

    Parameters:
        x: That component of the vectors.
        y: That component of the vectors.
        angle: An array to write the angles to.
        angleInDegrees: Whether angles are in degrees, and not in radians.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: any number.
        Modes: radians or degrees.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def phase(x: HostArray, y: UMatLike, angle: UMatLike | HostArray | None = None, angleInDegrees: bool = False) -> UMat: ...
@overload
def phase(x: HostArray, y: HostArray, angle: UMatLike, angleInDegrees: bool = False) -> UMat: ...
@overload
def phase(x: HostArray, y: HostArray, angle: HostArray | None = None, angleInDegrees: bool = False) -> HostArray: ...

def phaseCorrelate(src1: UMatLike | HostArray, src2: UMatLike | HostArray, window: UMatLike | HostArray | None = None) -> tuple[tuple[float, float], float]:
    """How far `src2` is shifted against `src1`, as (x, y), and the share of the signal that agrees with that.

    Either may be a batch.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        window: Weights for both images, such as `createHanningWindow` gives.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: 1.
        Modes: with or without a window.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 0.001 of the largest magnitude for floats.

    Differences from cv2:
        - A single column works too, which cv2 refuses.
        A few hold throughout the library: see docs/differences.md.
    """

@overload
def polarToCart(magnitude: UMatLike, angle: UMatLike | HostArray, x: UMatLike | HostArray | None = None, y: UMatLike | HostArray | None = None, angleInDegrees: bool = False) -> tuple[UMat, UMat]:
    """The vector (x, y) of each length and direction. Without `magnitude`, the lengths are 1.

    Parameters:
        magnitude: The lengths of the vectors, or None for 1.
        angle: The angles of the vectors.
        x: An array to write the result to. If it does not fit, a new one is returned.
        y: An array to write the result along y to.
        angleInDegrees: Whether angles are in degrees, and not in radians.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: any number.
        Modes: radians or degrees.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def polarToCart(magnitude: HostArray | None, angle: UMatLike, x: UMatLike | HostArray | None = None, y: UMatLike | HostArray | None = None, angleInDegrees: bool = False) -> tuple[UMat, UMat]: ...
@overload
def polarToCart(magnitude: HostArray | None, angle: HostArray, x: UMatLike, y: UMatLike | HostArray | None = None, angleInDegrees: bool = False) -> tuple[UMat, UMat]: ...
@overload
def polarToCart(magnitude: HostArray | None, angle: HostArray, x: HostArray | None = None, *, y: UMatLike, angleInDegrees: bool = False) -> tuple[UMat, UMat]: ...
@overload
def polarToCart(magnitude: HostArray | None, angle: HostArray, x: HostArray | None = None, y: HostArray | None = None, angleInDegrees: bool = False) -> tuple[HostArray, HostArray]: ...

@overload
def polylines(img: UMatLike, pts: Sequence[UMatLike | HostArray], isClosed: bool, color: float | Sequence[float], thickness: int = 1, lineType: int = 8, shift: int = 0) -> UMat:
    """Draw a line through each array of int32 points on `img`, and return it."""
@overload
def polylines(img: HostArray, pts: Sequence[UMatLike], isClosed: bool, color: float | Sequence[float], thickness: int = 1, lineType: int = 8, shift: int = 0) -> UMat: ...
@overload
def polylines(img: HostArray, pts: Sequence[HostArray], isClosed: bool, color: float | Sequence[float], thickness: int = 1, lineType: int = 8, shift: int = 0) -> HostArray: ...

@overload
def pow(src: UMatLike, power: float, dst: UMatLike | HostArray | None = None) -> UMat:
    """Each element to a power, saturated to its type.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        power: The exponent.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are within 1 of cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        - Whole powers of integers are exact and always saturate; cv2 wraps some that overflow.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def pow(src: HostArray, power: float, dst: UMatLike) -> UMat: ...
@overload
def pow(src: HostArray, power: float, dst: HostArray | None = None) -> HostArray: ...

@overload
def preCornerDetect(src: UMatLike, ksize: int, dst: UMatLike | HostArray | None = None, borderType: int = BORDER_DEFAULT) -> UMat:
    """The curvature of the contour through each pixel, times the cube of its gradient. Corners are its extremes.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        ksize: The odd side of the Sobel kernel.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U), float32 (32F).
        Channels: 1.
        Modes: every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-05 of the largest magnitude for floats.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - A float image that varies along one axis only gives rounding noise, which differs from cv2's.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def preCornerDetect(src: HostArray, ksize: int, dst: UMatLike, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def preCornerDetect(src: HostArray, ksize: int, dst: HostArray | None = None, borderType: int = BORDER_DEFAULT) -> HostArray: ...

@overload
def putText(img: UMatLike, text: str, org: Sequence[int], fontFace: int, fontScale: float, color: float | Sequence[float], thickness: int = 1, lineType: int = 8, bottomLeftOrigin: bool = False) -> UMat:
    """Write on `img`, and return it. cv2 5's form with a FontFace first gives the point where the text ends."""
@overload
def putText(img: HostArray, text: str, org: Sequence[int], fontFace: int, fontScale: float, color: float | Sequence[float], thickness: int = 1, lineType: int = 8, bottomLeftOrigin: bool = False) -> HostArray: ...
@overload
def putText(img: UMatLike, text: str, org: Sequence[int], color: float | Sequence[float], fface: Any, size: int, weight: int = 0, flags: int = 0, wrap: Sequence[int] = (0, 0)) -> tuple[tuple[int, int], UMat]: ...
@overload
def putText(img: HostArray, text: str, org: Sequence[int], color: float | Sequence[float], fface: Any, size: int, weight: int = 0, flags: int = 0, wrap: Sequence[int] = (0, 0)) -> tuple[tuple[int, int], HostArray]: ...

@overload
def pyrDown(src: UMatLike, dst: UMatLike | HostArray | None = None, dstsize: Sequence[int] | None = None, borderType: int = BORDER_DEFAULT) -> UMat:
    """Blur with a 5x5 Gaussian, and keep every second row and column.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        dstsize: The result's (width, height), or None for the default.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F).
        Channels: any number.
        Modes: every border but constant.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        - With a `dstsize` wider than the default, cv2 centres the last column a pixel too far left.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def pyrDown(src: HostArray, dst: UMatLike, dstsize: Sequence[int] | None = None, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def pyrDown(src: HostArray, dst: HostArray | None = None, dstsize: Sequence[int] | None = None, borderType: int = BORDER_DEFAULT) -> HostArray: ...

@overload
def pyrUp(src: UMatLike, dst: UMatLike | HostArray | None = None, dstsize: Sequence[int] | None = None, borderType: int = BORDER_DEFAULT) -> UMat:
    """Double the rows and columns, and blur with a 5x5 Gaussian.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        dstsize: The result's (width, height), or None for the default.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        - From a single column to a `dstsize` of three, cv2 leaves the third undefined. Here it is a copy.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def pyrUp(src: HostArray, dst: UMatLike, dstsize: Sequence[int] | None = None, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def pyrUp(src: HostArray, dst: HostArray | None = None, dstsize: Sequence[int] | None = None, borderType: int = BORDER_DEFAULT) -> HostArray: ...

@overload
def randn(dst: UMatLike, mean: UMatLike | HostArray | float | Sequence[float], stddev: UMatLike | HostArray | float | Sequence[float]) -> UMat:
    """Fill `dst` with normally distributed numbers, saturated. A bare number is for the first channel alone.

    Parameters:
        dst: The array to change, in place.
        mean: The mean, for each channel.
        stddev: The standard deviation, for each channel.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), float16 (16F), uint32 (32U), int64 (64S), uint64 (64U), bool (Bool).
        Channels: any number.
        Modes: a mean and a deviation for each channel.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are not compared with cv2's element by element; see the differences.

    Differences from cv2:
        - A UMat gets other numbers than cv2's, of the same distribution. A NumPy array gets cv2's own.
        - int64 is filled too, and the two parameters may be spelt in different ways.
        - int32 saturates at its very limit; cv2 saturates 127 below it.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def randn(dst: HostArray, mean: UMatLike, stddev: UMatLike | HostArray | float | Sequence[float]) -> UMat: ...
@overload
def randn(dst: HostArray, mean: HostArray | float | Sequence[float], stddev: UMatLike) -> UMat: ...
@overload
def randn(dst: HostArray, mean: HostArray | float | Sequence[float], stddev: HostArray | float | Sequence[float]) -> HostArray: ...

@overload
def randu(dst: UMatLike, low: UMatLike | HostArray | float | Sequence[float], high: UMatLike | HostArray | float | Sequence[float]) -> UMat:
    """Fill `dst` with numbers from `low` up to, but without, `high`. A bare number is for the first channel alone.

    Parameters:
        dst: The array to change, in place.
        low: The inclusive lower bound, for each channel.
        high: The exclusive upper bound, for each channel.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), float16 (16F), uint32 (32U), int64 (64S), uint64 (64U), bool (Bool).
        Channels: any number.
        Modes: bounds for each channel.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are not compared with cv2's element by element; see the differences.

    Differences from cv2:
        - A UMat gets other numbers than cv2's, of the same distribution. A NumPy array gets cv2's own.
        - int64 is filled too, and the two parameters may be spelt in different ways.
        - A range wider than 2^31 is covered evenly; cv2 overflows.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def randu(dst: HostArray, low: UMatLike, high: UMatLike | HostArray | float | Sequence[float]) -> UMat: ...
@overload
def randu(dst: HostArray, low: HostArray | float | Sequence[float], high: UMatLike) -> UMat: ...
@overload
def randu(dst: HostArray, low: HostArray | float | Sequence[float], high: HostArray | float | Sequence[float]) -> HostArray: ...

@overload
def rectangle(img: UMatLike, pt1: Sequence[int], pt2: Sequence[int], color: float | Sequence[float], thickness: int = 1, lineType: int = 8, shift: int = 0) -> UMat:
    """Draw a rectangle on `img`, and return it. A negative thickness fills it."""
@overload
def rectangle(img: HostArray, pt1: Sequence[int], pt2: Sequence[int], color: float | Sequence[float], thickness: int = 1, lineType: int = 8, shift: int = 0) -> HostArray: ...
@overload
def rectangle(img: UMatLike, rec: Sequence[int], color: float | Sequence[float], thickness: int = 1, lineType: int = 8, shift: int = 0) -> UMat: ...
@overload
def rectangle(img: HostArray, rec: Sequence[int], color: float | Sequence[float], thickness: int = 1, lineType: int = 8, shift: int = 0) -> HostArray: ...

@overload
def reduce(src: UMatLike, dim: int, rtype: int, dst: UMatLike | HostArray | None = None, dtype: int = -1) -> UMat:
    """`src` reduced by `rtype` to one row (`dim` 0) or one column (`dim` 1), for each channel.

    Forms:
        reduce(src, dim, rtype, [dst, dtype])
        reduce(src, params, [dst])

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dim: 0 gives one row, and 1 one column.
        rtype: A REDUCE_ constant, such as REDUCE_SUM.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        dtype: The result's depth, such as CV_32F. A negative one keeps the input's.
        params: A cv2.ReduceParams. This form runs in cv2.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: REDUCE_SUM, REDUCE_SUM2, REDUCE_AVG, REDUCE_MIN, REDUCE_MAX, REDUCE_L1 and REDUCE_L2, along
          `dim`.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        - Sums are exact or in float64 until they are stored, and int32 results saturate.
        - REDUCE_MIN and REDUCE_MAX skip NaN.
        - Any depth can be reduced to any other that holds the result; cv2 takes only some pairs.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def reduce(src: HostArray, dim: int, rtype: int, dst: UMatLike, dtype: int = -1) -> UMat: ...
@overload
def reduce(src: HostArray, dim: int, rtype: int, dst: HostArray | None = None, dtype: int = -1) -> HostArray: ...
@overload
def reduce(src: UMatLike, params: Any, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def reduce(src: HostArray, params: Any, dst: UMatLike) -> UMat: ...
@overload
def reduce(src: HostArray, params: Any, dst: HostArray | None = None) -> HostArray: ...

@overload
def reduceArgMax(src: UMatLike, axis: int, dst: UMatLike | HostArray | None = None, lastIndex: bool = False) -> UMat:
    """The place of the largest element along `axis`, which keeps the length 1.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        axis: The index of the axis.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        lastIndex: Whether the last of several equal extremes counts, and not the first.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - The channels of an image count as a third axis, where cv2 refuses them.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def reduceArgMax(src: HostArray, axis: int, dst: UMatLike, lastIndex: bool = False) -> UMat: ...
@overload
def reduceArgMax(src: HostArray, axis: int, dst: HostArray | None = None, lastIndex: bool = False) -> HostArray: ...

@overload
def reduceArgMin(src: UMatLike, axis: int, dst: UMatLike | HostArray | None = None, lastIndex: bool = False) -> UMat:
    """The place of the smallest element along `axis`, which keeps the length 1.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        axis: The index of the axis.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        lastIndex: Whether the last of several equal extremes counts, and not the first.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - The channels of an image count as a third axis, where cv2 refuses them.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def reduceArgMin(src: HostArray, axis: int, dst: UMatLike, lastIndex: bool = False) -> UMat: ...
@overload
def reduceArgMin(src: HostArray, axis: int, dst: HostArray | None = None, lastIndex: bool = False) -> HostArray: ...

@overload
def remap(src: UMatLike, map1: UMatLike | HostArray, map2: UMatLike | HostArray | None, interpolation: int, dst: UMatLike | HostArray | None = None, borderMode: int = BORDER_CONSTANT, borderValue: float | Sequence[float] = 0, hint: int = ALGO_HINT_DEFAULT) -> UMat:
    """Fetch each pixel from the position that the maps give for it. One pair of maps can serve a whole batch.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        map1: For each pixel of the result, its (x, y) in the source, or its x alone.
        map2: Its y, or the fractions that go with int16 pairs, or None.
        interpolation: An INTER_ constant, such as INTER_LINEAR.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        borderMode: A BORDER_ constant, which says what lies beyond the image's edge.
        borderValue: The colour of BORDER_CONSTANT.
        hint: An ALGO_HINT_ constant.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F), int32 (32S).
        Channels: any number.
        Modes: nearest, linear, cubic, Lanczos; every border. Nearest is exact, and the only mode for 32S.
          Float and fixed-point maps, absolute or relative.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are within 1 of cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        - Without a `dst` of the right size and type, a transparent border is 0; cv2 leaves it undefined.
        - With cubic interpolation, a reflected or wrapped border repeats the image without end; cv2 stops
          about half an image beyond the edge.
        - With cubic interpolation, a transparent border keeps each pixel of `dst`; cv2 smears some over
          their neighbours.
        - A position that is NaN lies outside the image, as does one beyond 2^31 on a horizon; cv2
          overflows there.
        - Every type takes sides beyond 32767 pixels, and `hint` changes nothing.
        - A CV_16SC2 map without a second map holds whole positions in every mode; cv2 misreads it except
          in nearest.
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        - Kernels and matrices may hold any type of number.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def remap(src: HostArray, map1: UMatLike, map2: UMatLike | HostArray | None, interpolation: int, dst: UMatLike | HostArray | None = None, borderMode: int = BORDER_CONSTANT, borderValue: float | Sequence[float] = 0, hint: int = ALGO_HINT_DEFAULT) -> UMat: ...
@overload
def remap(src: HostArray, map1: HostArray, map2: UMatLike, interpolation: int, dst: UMatLike | HostArray | None = None, borderMode: int = BORDER_CONSTANT, borderValue: float | Sequence[float] = 0, hint: int = ALGO_HINT_DEFAULT) -> UMat: ...
@overload
def remap(src: HostArray, map1: HostArray, map2: HostArray | None, interpolation: int, dst: UMatLike, borderMode: int = BORDER_CONSTANT, borderValue: float | Sequence[float] = 0, hint: int = ALGO_HINT_DEFAULT) -> UMat: ...
@overload
def remap(src: HostArray, map1: HostArray, map2: HostArray | None, interpolation: int, dst: HostArray | None = None, borderMode: int = BORDER_CONSTANT, borderValue: float | Sequence[float] = 0, hint: int = ALGO_HINT_DEFAULT) -> HostArray: ...

@overload
def repeat(src: UMatLike, ny: int, nx: int, dst: UMatLike | HostArray | None = None) -> UMat:
    """Tile `src` `ny` times down and `nx` times across.

    Forms:
        repeat(src, ny, nx, [dst])
        repeat(src, repeats, [dst])

    Parameters:
        src: The image, as a UMat or a NumPy array.
        ny: How many copies lie below each other.
        nx: How many copies lie side by side.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        repeats: The number of copies along each axis. This form runs in cv2.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Modes: the form for images.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def repeat(src: HostArray, ny: int, nx: int, dst: UMatLike) -> UMat: ...
@overload
def repeat(src: HostArray, ny: int, nx: int, dst: HostArray | None = None) -> HostArray: ...
@overload
def repeat(src: UMatLike, repeats: Sequence[int], dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def repeat(src: HostArray, repeats: Sequence[int], dst: UMatLike) -> UMat: ...
@overload
def repeat(src: HostArray, repeats: Sequence[int], dst: HostArray | None = None) -> HostArray: ...

@overload
def reprojectImageTo3D(disparity: UMatLike, Q: UMatLike | HostArray, _3dImage: UMatLike | HostArray | None = None, handleMissingValues: bool = False, ddepth: int = -1) -> UMat:
    """Each pixel's point in space, by the `Q` of `stereoRectify`. Disparities count whole pixels here.

    With `handleMissingValues`, the pixels of the least disparity get a depth of 10000.

    Parameters:
        disparity: The disparities.
        Q: The 4x4 matrix that `stereoRectify` gives.
        _3dImage: An array to write the result to. If it does not fit, a new one is returned.
        handleMissingValues: Whether the pixels of the least disparity are put far away.
        ddepth: The result's depth. A negative one is CV_32F.

    On the device:
        Depths: uint8 (8U), int16 (16S), int32 (32S), float32 (32F).
        Channels: 1.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 2e-07 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def reprojectImageTo3D(disparity: HostArray, Q: UMatLike, _3dImage: UMatLike | HostArray | None = None, handleMissingValues: bool = False, ddepth: int = -1) -> UMat: ...
@overload
def reprojectImageTo3D(disparity: HostArray, Q: HostArray, _3dImage: UMatLike, handleMissingValues: bool = False, ddepth: int = -1) -> UMat: ...
@overload
def reprojectImageTo3D(disparity: HostArray, Q: HostArray, _3dImage: HostArray | None = None, handleMissingValues: bool = False, ddepth: int = -1) -> HostArray: ...

@overload
def resize(src: UMatLike, dsize: Sequence[int] | None, dst: UMatLike | HostArray | None = None, fx: float = 0, fy: float = 0, interpolation: int = INTER_LINEAR) -> UMat:
    """Scale to `dsize` (width, height), or by the factors `fx` and `fy` if that is None or (0, 0).

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dsize: The result's (width, height), or None to go by `fx` and `fy`.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        fx: The factor for the width, where `dsize` is None or zeros.
        fy: The factor for the height, where `dsize` is None or zeros.
        interpolation: An INTER_ constant, such as INTER_LINEAR.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F), int32 (32S), bool
          (Bool).
        Channels: any number.
        Modes: nearest, linear, cubic, area, Lanczos, both exact modes. 8U is exact unless cubic. 32S,
          bool: nearest only.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are within 1 of cv2's for integers, and within 6e-06 of the largest magnitude for floats.

    Differences from cv2:
        - More than four channels are taken.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def resize(src: HostArray, dsize: Sequence[int] | None, dst: UMatLike, fx: float = 0, fy: float = 0, interpolation: int = INTER_LINEAR) -> UMat: ...
@overload
def resize(src: HostArray, dsize: Sequence[int] | None, dst: HostArray | None = None, fx: float = 0, fy: float = 0, interpolation: int = INTER_LINEAR) -> HostArray: ...

@overload
def resize_batch(images: Sequence[UMatLike], dsize: Sequence[int], dst: UMatLike | HostArray | None = None, interpolation: int = INTER_LINEAR) -> UMat:
    """A batch (n, h, w, c) of what `resize` gives for each of `images`, which may differ in size.

    To crop, give slices: of a NumPy array only those go up. A UMat as `dst` keeps the batch on the device.

    Parameters:
        images: A list of images.
        dsize: The result's (width, height).
        dst: An array to write the result to. If it does not fit, a new one is returned.
        interpolation: An INTER_ constant, such as INTER_LINEAR.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F), int32 (32S), bool
          (Bool).
        Channels: any number.
        Modes: those of `resize`.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are within 1 of cv2's for integers, and within 6e-06 of the largest magnitude for floats.

    Differences from cv2:
        - Not in cv2: it replaces a loop over `resize`.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def resize_batch(images: Sequence[HostArray], dsize: Sequence[int], dst: UMatLike, interpolation: int = INTER_LINEAR) -> UMat: ...
@overload
def resize_batch(images: Sequence[HostArray], dsize: Sequence[int], dst: HostArray | None = None, interpolation: int = INTER_LINEAR) -> HostArray: ...

@overload
def rotate(src: UMatLike, rotateCode: int, dst: UMatLike | HostArray | None = None) -> UMat:
    """Turn by a multiple of 90 degrees.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        rotateCode: ROTATE_90_CLOCKWISE, ROTATE_180 or ROTATE_90_COUNTERCLOCKWISE.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - An unknown `rotateCode` is an error; cv2 returns uninitialised memory.
        - More than four channels are taken.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def rotate(src: HostArray, rotateCode: int, dst: UMatLike) -> UMat: ...
@overload
def rotate(src: HostArray, rotateCode: int, dst: HostArray | None = None) -> HostArray: ...

@overload
def scaleAdd(src1: UMatLike, alpha: float, src2: UMatLike | HostArray, dst: UMatLike | HostArray | None = None) -> UMat:
    """`src1 * alpha + src2`, saturated to their type.

    Parameters:
        src1: The first operand.
        alpha: The weight of `src1`.
        src2: The second operand.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def scaleAdd(src1: HostArray, alpha: float, src2: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def scaleAdd(src1: HostArray, alpha: float, src2: HostArray, dst: UMatLike) -> UMat: ...
@overload
def scaleAdd(src1: HostArray, alpha: float, src2: HostArray, dst: HostArray | None = None) -> HostArray: ...

@overload
def sepFilter2D(src: UMatLike, ddepth: int, kernelX: UMatLike | HostArray, kernelY: UMatLike | HostArray, dst: UMatLike | HostArray | None = None, anchor: Sequence[int] = (-1, -1), delta: float = 0, borderType: int = BORDER_DEFAULT) -> UMat:
    """Correlate each row with `kernelX`, and then each column with `kernelY`.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        ddepth: The result's depth, such as CV_32F. A negative one keeps the input's.
        kernelX: The weights along each row.
        kernelY: The weights down each column.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        anchor: The (x, y) within the kernel that lies over each pixel. (-1, -1) is its centre.
        delta: A number to add to the result.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are within 1 of cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - Kernels and matrices may hold any type of number.
        - Unlike in cv2, a filter may give any depth that it supports from any other.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def sepFilter2D(src: HostArray, ddepth: int, kernelX: UMatLike, kernelY: UMatLike | HostArray, dst: UMatLike | HostArray | None = None, anchor: Sequence[int] = (-1, -1), delta: float = 0, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def sepFilter2D(src: HostArray, ddepth: int, kernelX: HostArray, kernelY: UMatLike, dst: UMatLike | HostArray | None = None, anchor: Sequence[int] = (-1, -1), delta: float = 0, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def sepFilter2D(src: HostArray, ddepth: int, kernelX: HostArray, kernelY: HostArray, dst: UMatLike, anchor: Sequence[int] = (-1, -1), delta: float = 0, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def sepFilter2D(src: HostArray, ddepth: int, kernelX: HostArray, kernelY: HostArray, dst: HostArray | None = None, anchor: Sequence[int] = (-1, -1), delta: float = 0, borderType: int = BORDER_DEFAULT) -> HostArray: ...

@overload
def setIdentity(mtx: UMatLike, s: float | Sequence[float] = 1) -> UMat:
    """Fill `mtx` with zeros, and its diagonal with `s`.

    Parameters:
        mtx: The array.
        s: The value of the diagonal.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def setIdentity(mtx: HostArray, s: float | Sequence[float] = 1) -> HostArray: ...

def setNumThreads(nthreads: int) -> None:
    """Limit the cores that cv2 and a CPU device use. 0 means one, and a negative number lifts the limit.

    Parameters:
        nthreads: 
    """

def setRNGSeed(seed: int) -> None:
    """Start this thread's random numbers afresh, on the device and in cv2.

    Parameters:
        seed: The start of the random numbers. Equal seeds give equal results.
    """

@overload
def spatialGradient(src: UMatLike, dx: UMatLike | HostArray | None = None, dy: UMatLike | HostArray | None = None, ksize: int = 3, borderType: int = BORDER_DEFAULT) -> tuple[UMat, UMat]:
    """Sobel's derivatives along rows and along columns, as int16.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dx: An array to write the result to. If it does not fit, a new one is returned.
        dy: An array to write the result along y to.
        ksize: The odd side of the kernel.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U).
        Channels: 1.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def spatialGradient(src: HostArray, dx: UMatLike, dy: UMatLike | HostArray | None = None, ksize: int = 3, borderType: int = BORDER_DEFAULT) -> tuple[UMat, UMat]: ...
@overload
def spatialGradient(src: HostArray, dx: HostArray | None = None, *, dy: UMatLike, ksize: int = 3, borderType: int = BORDER_DEFAULT) -> tuple[UMat, UMat]: ...
@overload
def spatialGradient(src: HostArray, dx: HostArray | None = None, dy: HostArray | None = None, ksize: int = 3, borderType: int = BORDER_DEFAULT) -> tuple[HostArray, HostArray]: ...

@overload
def split(m: UMatLike, mv: Sequence[UMatLike | HostArray | None] | None = None) -> tuple[UMat, ...]:
    """Each channel as an array of its own.

    Forms:
        split(m, [mv])
        split(src, axis, sizes, [dst])

    Parameters:
        m: The array.
        mv: A list of arrays to write to.
        src: The image, as a UMat or a NumPy array.
        axis: The index of the axis.
        sizes: The lengths of the parts along `axis`. This form runs in cv2.
        dst: A list of arrays to write to.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Modes: the form for images.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def split(m: HostArray, mv: Sequence[UMatLike]) -> tuple[UMat, ...]: ...
@overload
def split(m: HostArray, mv: Sequence[HostArray | None] | None = None) -> tuple[HostArray, ...]: ...
@overload
def split(src: UMatLike, axis: int, sizes: Sequence[int], dst: Sequence[UMatLike | HostArray] | None = None) -> tuple[UMat, ...]: ...
@overload
def split(src: HostArray, axis: int, sizes: Sequence[int], dst: Sequence[UMatLike]) -> tuple[UMat, ...]: ...
@overload
def split(src: HostArray, axis: int, sizes: Sequence[int], dst: Sequence[HostArray] | None = None) -> tuple[HostArray, ...]: ...

@overload
def sqrBoxFilter(src: UMatLike, ddepth: int, ksize: Sequence[int], dst: UMatLike | HostArray | None = None, anchor: Sequence[int] = (-1, -1), normalize: bool = True, borderType: int = BORDER_DEFAULT) -> UMat:
    """The mean of the squares in the box around each pixel, or their sum.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        ddepth: The result's depth, such as CV_32F. A negative one keeps the input's.
        ksize: The kernel's (width, height).
        dst: An array to write the result to. If it does not fit, a new one is returned.
        anchor: The (x, y) within the kernel that lies over each pixel. (-1, -1) is its centre.
        normalize: Whether the kernel is scaled, so that the result does not grow with its size.
        borderType: A BORDER_ constant, which says what lies beyond the image's edge.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: every border.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 2e-06 of the largest magnitude for floats.

    Differences from cv2:
        - BORDER_WRAP is taken too.
        - Unlike in cv2, a filter may give any depth that it supports from any other.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def sqrBoxFilter(src: HostArray, ddepth: int, ksize: Sequence[int], dst: UMatLike, anchor: Sequence[int] = (-1, -1), normalize: bool = True, borderType: int = BORDER_DEFAULT) -> UMat: ...
@overload
def sqrBoxFilter(src: HostArray, ddepth: int, ksize: Sequence[int], dst: HostArray | None = None, anchor: Sequence[int] = (-1, -1), normalize: bool = True, borderType: int = BORDER_DEFAULT) -> HostArray: ...

@overload
def sqrt(src: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat:
    """The square root of each element.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def sqrt(src: HostArray, dst: UMatLike) -> UMat: ...
@overload
def sqrt(src: HostArray, dst: HostArray | None = None) -> HostArray: ...

@overload
def subtract(src1: UMatLike, src2: UMatLike | HostArray | float | Sequence[float], dst: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None, dtype: int = -1) -> UMat:
    """The difference of each pair of elements, saturated to `dtype` or the first array's type.

    Parameters:
        src1: The first operand.
        src2: The second operand.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.
        dtype: The result's depth, such as CV_32F. A negative one keeps the input's.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: arrays that broadcast, or a scalar; mask; dtype.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - Two 1-D arrays of up to four elements stay arrays; cv2 reads each as a 4x1 float64 scalar.
        - A whole scalar keeps its value with a wider `dtype`; cv2 first clamps it to 16 or 32 bits.
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        - A scalar of 32 bits or more saturates.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def subtract(src1: HostArray | float | Sequence[float], src2: UMatLike, dst: UMatLike | HostArray | None = None, mask: UMatLike | HostArray | None = None, dtype: int = -1) -> UMat: ...
@overload
def subtract(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: UMatLike, mask: UMatLike | HostArray | None = None, dtype: int = -1) -> UMat: ...
@overload
def subtract(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None, *, mask: UMatLike, dtype: int = -1) -> UMat: ...
@overload
def subtract(src1: HostArray | float | Sequence[float], src2: HostArray | float | Sequence[float], dst: HostArray | None = None, mask: HostArray | None = None, dtype: int = -1) -> HostArray: ...

def sumElems(src: UMatLike | HostArray) -> tuple[float, float, float, float]:
    """The sum of each channel, padded with zeros to four.

    Parameters:
        src: The image, as a UMat or a NumPy array.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """

@overload
def threshold(src: UMatLike, thresh: float, maxval: float, type: int, dst: UMatLike | HostArray | None = None) -> tuple[float, UMat]:
    """The threshold used, and `src` with each element replaced according to whether it exceeds that.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        thresh: The threshold. THRESH_OTSU and THRESH_TRIANGLE find their own, which is returned.
        maxval: The value of the pixels that pass, in the binary types.
        type: A THRESH_ constant, to which THRESH_OTSU or THRESH_TRIANGLE may be added.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: The five types, THRESH_OTSU (8UC1, 16UC1), THRESH_TRIANGLE (8UC1) and THRESH_DRYRUN.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - THRESH_TRUNC keeps each NaN of 32F; cv2 keeps or replaces it, depending on its address.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def threshold(src: HostArray, thresh: float, maxval: float, type: int, dst: UMatLike) -> tuple[float, UMat]: ...
@overload
def threshold(src: HostArray, thresh: float, maxval: float, type: int, dst: HostArray | None = None) -> tuple[float, HostArray]: ...

@overload
def thresholdWithMask(src: UMatLike, dst: UMatLike | HostArray | None, mask: UMatLike | HostArray | None, thresh: float, maxval: float, type: int) -> tuple[float, UMat]:
    """As `threshold`, for the pixels that `mask` selects. The others keep their values in `dst`.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: The array to change, in place.
        mask: A uint8 array of the image's size. Only pixels where it is not 0 take part.
        thresh: The threshold. THRESH_OTSU and THRESH_TRIANGLE find their own, which is returned.
        maxval: The value of the pixels that pass, in the binary types.
        type: A THRESH_ constant, to which THRESH_OTSU or THRESH_TRIANGLE may be added.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: any number.
        Modes: The five types, THRESH_OTSU (8UC1, 16UC1), THRESH_TRIANGLE (8UC1) and THRESH_DRYRUN.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - Unselected pixels keep their values also when the threshold lies outside the type's range.
        - More than four channels are taken.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def thresholdWithMask(src: HostArray, dst: UMatLike, mask: UMatLike | HostArray | None, thresh: float, maxval: float, type: int) -> tuple[float, UMat]: ...
@overload
def thresholdWithMask(src: HostArray, dst: HostArray | None, mask: UMatLike, thresh: float, maxval: float, type: int) -> tuple[float, UMat]: ...
@overload
def thresholdWithMask(src: HostArray, dst: HostArray | None, mask: HostArray | None, thresh: float, maxval: float, type: int) -> tuple[float, HostArray]: ...

@overload
def transform(src: UMatLike, m: UMatLike | HostArray, dst: UMatLike | HostArray | None = None) -> UMat:
    """Each pixel multiplied by `m`, which has a row for each channel of the result. A further column is added.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        m: A matrix with a row for each channel of the result. An extra column is added as an offset.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: up to four channels in the result.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are within 1 of cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        None of its own. A few hold throughout the library: see docs/differences.md.
    """
@overload
def transform(src: HostArray, m: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def transform(src: HostArray, m: HostArray, dst: UMatLike) -> UMat: ...
@overload
def transform(src: HostArray, m: HostArray, dst: HostArray | None = None) -> HostArray: ...

@overload
def transpose(src: UMatLike, dst: UMatLike | HostArray | None = None) -> UMat:
    """Swap rows and columns.

    Forms:
        transpose(src, [dst])
        transpose(src, order, [dst])

    Parameters:
        src: The image, as a UMat or a NumPy array.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        order: For each axis of the result, the axis of the input that it is.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Modes: the form for images.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - More than four channels are taken.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def transpose(src: HostArray, dst: UMatLike) -> UMat: ...
@overload
def transpose(src: HostArray, dst: HostArray | None = None) -> HostArray: ...
@overload
def transpose(src: UMatLike, order: Sequence[int], dst: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def transpose(src: HostArray, order: Sequence[int], dst: UMatLike) -> UMat: ...
@overload
def transpose(src: HostArray, order: Sequence[int], dst: HostArray | None = None) -> HostArray: ...

@overload
def transposeND(src: UMatLike, order: Sequence[int], dst: UMatLike | HostArray | None = None) -> UMat:
    """`src` with its axes in another order.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        order: For each axis of the result, the axis of the input that it is.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64 (64F).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - The channels of an image count as a third axis, where cv2 refuses them.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def transposeND(src: HostArray, order: Sequence[int], dst: UMatLike) -> UMat: ...
@overload
def transposeND(src: HostArray, order: Sequence[int], dst: HostArray | None = None) -> HostArray: ...

@overload
def undistort(src: UMatLike, cameraMatrix: UMatLike | HostArray, distCoeffs: UMatLike | HostArray | None, dst: UMatLike | HostArray | None = None, newCameraMatrix: UMatLike | HostArray | None = None) -> UMat:
    """The image as a camera without distortion would have taken it.

    Parameters:
        src: The image, as a UMat or a NumPy array.
        cameraMatrix: The camera's 3x3 matrix.
        distCoeffs: The lens's 4, 5, 8, 12 or 14 coefficients, or None.
        dst: An array to write the result to. If it does not fit, a new one is returned.
        newCameraMatrix: The 3x3 matrix of the camera that the result is to have.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F).
        Channels: 1, 2, 3, 4.
        Modes: 4, 5, 8, 12 or 14 coefficients.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are within 1 of cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        - A position beyond int16 is clamped in every column; cv2 wraps it around in the last few.
        - cv2 rounds positions to 1/32 of a pixel. One that lies midway may round the other way, which can
          change a value by 1/32 of the step to its neighbour.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def undistort(src: HostArray, cameraMatrix: UMatLike, distCoeffs: UMatLike | HostArray | None, dst: UMatLike | HostArray | None = None, newCameraMatrix: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def undistort(src: HostArray, cameraMatrix: HostArray, distCoeffs: UMatLike, dst: UMatLike | HostArray | None = None, newCameraMatrix: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def undistort(src: HostArray, cameraMatrix: HostArray, distCoeffs: HostArray | None, dst: UMatLike, newCameraMatrix: UMatLike | HostArray | None = None) -> UMat: ...
@overload
def undistort(src: HostArray, cameraMatrix: HostArray, distCoeffs: HostArray | None, dst: HostArray | None = None, *, newCameraMatrix: UMatLike) -> UMat: ...
@overload
def undistort(src: HostArray, cameraMatrix: HostArray, distCoeffs: HostArray | None, dst: HostArray | None = None, newCameraMatrix: HostArray | None = None) -> HostArray: ...

@overload
def vconcat(src: Sequence[UMatLike], dst: UMatLike | HostArray | None = None) -> UMat:
    """Images of one width and type, one above the other.

    Parameters:
        src: A list of arrays.
        dst: An array to write the result to. If it does not fit, a new one is returned.

    On the device:
        Depths: uint8 (8U), int8 (8S), uint16 (16U), int16 (16S), int32 (32S), float32 (32F), float64
          (64F), bool (Bool), float16 (16F), uint32 (32U).
        Channels: any number.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's.

    Differences from cv2:
        - A UMat of int64 stays int64.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def vconcat(src: Sequence[HostArray], dst: UMatLike) -> UMat: ...
@overload
def vconcat(src: Sequence[HostArray], dst: HostArray | None = None) -> HostArray: ...

def verify_pairs(points: Sequence[Any], matches: Iterable[tuple[Sequence[int], Any]], *, cameras: Sequence[Any] | None = None, sizes: Sequence[Any] | None = None, threshold: float = 4.0, confidence: float = 0.999, max_iterations: int = 10000, min_inliers: int = 15, seed: int = 0) -> Iterator[tuple[tuple[int, int], TwoViewGeometry]]:
    """Find each pair's fundamental matrix and homography by RANSAC, and yield `(i, j), geometry` in the given order.

    `points` has each picture's keypoints, and `matches` yields `(i, j), matches` as `match_pairs` does. `cameras`, the
    camera matrices, add the essential matrix, and `sizes` let watermarks be recognised. Pairs are read and verified a
    batch at a time, so memory does not grow with their number.

    Parameters:
        points: Each picture's keypoints, or their (x, y).
        matches: Yields `(i, j), matches`, as `match_pairs` does.
        cameras: Each picture's 3x3 camera matrix.
        sizes: Each picture's (width, height).
        threshold: The largest error of an inlier, in pixels.
        confidence: RANSAC stops when it has found the best model with this probability.
        max_iterations: The most samples that RANSAC draws for a model.
        min_inliers: A pair with fewer inliers gets no geometry.
        seed: The start of the random numbers. Equal seeds give equal results.

    On the device:
        Depths: float32 (32F).
        Channels: 1.
        Modes: fundamental and essential matrices, homographies.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are not compared with cv2's element by element; see the differences.

    Differences from cv2:
        - Not in cv2: it replaces a loop over findFundamentalMat and findHomography.
        A few hold throughout the library: see docs/differences.md.
    """

@overload
def warpAffine(src: UMatLike, M: UMatLike | HostArray, dsize: Sequence[int] | None, dst: UMatLike | HostArray | None = None, flags: int = INTER_LINEAR, borderMode: int = BORDER_CONSTANT, borderValue: float | Sequence[float] = 0, hint: int = ALGO_HINT_DEFAULT) -> UMat:
    """Move each pixel to where the 2x3 matrix `M` sends it, or fetch it from there with WARP_INVERSE_MAP.

    A batch may have a matrix for each image, as an `M` of the shape (n, 2, 3).

    Parameters:
        src: The image, as a UMat or a NumPy array.
        M: The 2x3 matrix.
        dsize: The result's (width, height).
        dst: An array to write the result to. If it does not fit, a new one is returned.
        flags: An INTER_ constant, to which WARP_INVERSE_MAP may be added.
        borderMode: A BORDER_ constant, which says what lies beyond the image's edge.
        borderValue: The colour of BORDER_CONSTANT.
        hint: An ALGO_HINT_ constant.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F), int32 (32S).
        Channels: any number.
        Modes: nearest, linear, cubic, Lanczos; every border. Nearest is exact, and the only mode for 32S.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are within 1 of cv2's for integers, and within 2e-05 of the largest magnitude for floats.

    Differences from cv2:
        - Without a `dst` of the right size and type, a transparent border is 0; cv2 leaves it undefined.
        - With cubic interpolation, a reflected or wrapped border repeats the image without end; cv2 stops
          about half an image beyond the edge.
        - With cubic interpolation, a transparent border keeps each pixel of `dst`; cv2 smears some over
          their neighbours.
        - A position that is NaN lies outside the image, as does one beyond 2^31 on a horizon; cv2
          overflows there.
        - Every type takes sides beyond 32767 pixels, and `hint` changes nothing.
        - If a position lies midway between two pixels to within rounding, nearest interpolation may take
          the other pixel than cv2 does. cv2's own choice varies from one CPU to another.
        - With a reflected, wrapped or transparent border, cv2 rounds the positions of a row's last pixels
          (up to 15) differently from the rest, which shows in 16U and 32F. lucidcv gives them the values
          that they would have in a wider result of cv2's.
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        - Kernels and matrices may hold any type of number.
        - Cubic interpolation spreads NaN to a few pixels fewer than in cv2.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def warpAffine(src: HostArray, M: UMatLike, dsize: Sequence[int] | None, dst: UMatLike | HostArray | None = None, flags: int = INTER_LINEAR, borderMode: int = BORDER_CONSTANT, borderValue: float | Sequence[float] = 0, hint: int = ALGO_HINT_DEFAULT) -> UMat: ...
@overload
def warpAffine(src: HostArray, M: HostArray, dsize: Sequence[int] | None, dst: UMatLike, flags: int = INTER_LINEAR, borderMode: int = BORDER_CONSTANT, borderValue: float | Sequence[float] = 0, hint: int = ALGO_HINT_DEFAULT) -> UMat: ...
@overload
def warpAffine(src: HostArray, M: HostArray, dsize: Sequence[int] | None, dst: HostArray | None = None, flags: int = INTER_LINEAR, borderMode: int = BORDER_CONSTANT, borderValue: float | Sequence[float] = 0, hint: int = ALGO_HINT_DEFAULT) -> HostArray: ...

@overload
def warpPerspective(src: UMatLike, M: UMatLike | HostArray, dsize: Sequence[int] | None, dst: UMatLike | HostArray | None = None, flags: int = INTER_LINEAR, borderMode: int = BORDER_CONSTANT, borderValue: float | Sequence[float] = 0, hint: int = ALGO_HINT_DEFAULT) -> UMat:
    """Move each pixel to where the 3x3 homography `M` sends it, or fetch it from there with WARP_INVERSE_MAP.

    A batch may have a matrix for each image, as an `M` of the shape (n, 3, 3).

    Parameters:
        src: The image, as a UMat or a NumPy array.
        M: The 3x3 matrix.
        dsize: The result's (width, height).
        dst: An array to write the result to. If it does not fit, a new one is returned.
        flags: An INTER_ constant, to which WARP_INVERSE_MAP may be added.
        borderMode: A BORDER_ constant, which says what lies beyond the image's edge.
        borderValue: The colour of BORDER_CONSTANT.
        hint: An ALGO_HINT_ constant.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F), float64 (64F), int32 (32S).
        Channels: any number.
        Modes: nearest, linear, cubic, Lanczos; every border. Nearest is exact, and the only mode for 32S.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are within 1 of cv2's for integers, and within 2e-05 of the largest magnitude for floats.

    Differences from cv2:
        - Without a `dst` of the right size and type, a transparent border is 0; cv2 leaves it undefined.
        - With cubic interpolation, a reflected or wrapped border repeats the image without end; cv2 stops
          about half an image beyond the edge.
        - With cubic interpolation, a transparent border keeps each pixel of `dst`; cv2 smears some over
          their neighbours.
        - A position that is NaN lies outside the image, as does one beyond 2^31 on a horizon; cv2
          overflows there.
        - Every type takes sides beyond 32767 pixels, and `hint` changes nothing.
        - If a position lies midway between two pixels to within rounding, nearest interpolation may take
          the other pixel than cv2 does. cv2's own choice varies from one CPU to another.
        - With a reflected, wrapped or transparent border, cv2 rounds the positions of a row's last pixels
          (up to 15) differently from the rest, which shows in 16U and 32F. lucidcv gives them the values
          that they would have in a wider result of cv2's.
        - With some nearly singular matrices, cv2 leaves holes within the picture.
        - More than four channels are taken, and a scalar counts as 0 in those after the fourth.
        - Kernels and matrices may hold any type of number.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def warpPerspective(src: HostArray, M: UMatLike, dsize: Sequence[int] | None, dst: UMatLike | HostArray | None = None, flags: int = INTER_LINEAR, borderMode: int = BORDER_CONSTANT, borderValue: float | Sequence[float] = 0, hint: int = ALGO_HINT_DEFAULT) -> UMat: ...
@overload
def warpPerspective(src: HostArray, M: HostArray, dsize: Sequence[int] | None, dst: UMatLike, flags: int = INTER_LINEAR, borderMode: int = BORDER_CONSTANT, borderValue: float | Sequence[float] = 0, hint: int = ALGO_HINT_DEFAULT) -> UMat: ...
@overload
def warpPerspective(src: HostArray, M: HostArray, dsize: Sequence[int] | None, dst: HostArray | None = None, flags: int = INTER_LINEAR, borderMode: int = BORDER_CONSTANT, borderValue: float | Sequence[float] = 0, hint: int = ALGO_HINT_DEFAULT) -> HostArray: ...
