# For editors and type checkers: the names of cv2.dnn that pass through, in any of its versions and builds.
# Written by stubs/list_cv2_names.py.
# mypy: ignore-errors
# ruff: noqa
# fmt: off
from cv2.dnn import (
    ClassificationModel as ClassificationModel, DetectionModel as DetectionModel, DictValue as DictValue,
    KeypointsModel as KeypointsModel, Layer as Layer, LayerInfo as LayerInfo, Model as Model, NMSBoxes as NMSBoxes,
    NMSBoxesBatched as NMSBoxesBatched, NMSBoxesRotated as NMSBoxesRotated, Net as Net,
    SegmentationModel as SegmentationModel, TextDetectionModel as TextDetectionModel,
    TextDetectionModel_DB as TextDetectionModel_DB, TextDetectionModel_EAST as TextDetectionModel_EAST,
    TextRecognitionModel as TextRecognitionModel, Tokenizer as Tokenizer, getAvailableTargets as getAvailableTargets,
    getInferenceEngineBackendType as getInferenceEngineBackendType,
    getInferenceEngineCPUType as getInferenceEngineCPUType, getInferenceEngineVPUType as getInferenceEngineVPUType,
    imagesFromBlob as imagesFromBlob, readNet as readNet, readNetFromCaffe as readNetFromCaffe,
    readNetFromDarknet as readNetFromDarknet, readNetFromModelOptimizer as readNetFromModelOptimizer,
    readNetFromONNX as readNetFromONNX, readNetFromTFLite as readNetFromTFLite,
    readNetFromTensorflow as readNetFromTensorflow, readNetFromTorch as readNetFromTorch,
    readTensorFromONNX as readTensorFromONNX, readTorchBlob as readTorchBlob, releaseHDDLPlugin as releaseHDDLPlugin,
    resetMyriadDevice as resetMyriadDevice, setInferenceEngineBackendType as setInferenceEngineBackendType,
    shrinkCaffeModel as shrinkCaffeModel, softNMSBoxes as softNMSBoxes, writeTextGraph as writeTextGraph,
)
Net_readFromModelOptimizer = Net.readFromModelOptimizer
Tokenizer_load = Tokenizer.load
ACTIV_ACOSH: int; ACTIV_ASINH: int; ACTIV_ATANH: int; ACTIV_BNLL: int; ACTIV_CLIP: int; ACTIV_COS: int; ACTIV_COSH: int;
ACTIV_ELU: int; ACTIV_ERF: int; ACTIV_EXP: int; ACTIV_GELU: int; ACTIV_GELU_APPROX: int; ACTIV_HARDSIGMOID: int;
ACTIV_HARDSWISH: int; ACTIV_LOG: int; ACTIV_MISH: int; ACTIV_NONE: int; ACTIV_RELU: int; ACTIV_SIGMOID: int;
ACTIV_SIN: int; ACTIV_SINH: int; ACTIV_SOFTPLUS: int; ACTIV_SWISH: int; ACTIV_TAN: int; ACTIV_TANH: int;
AUTO_PAD_NONE: int; AUTO_PAD_SAME_LOWER: int; AUTO_PAD_SAME_UPPER: int; AUTO_PAD_VALID: int; DNN_ARG_CONST: int;
DNN_ARG_EMPTY: int; DNN_ARG_INPUT: int; DNN_ARG_OUTPUT: int; DNN_ARG_PATTERN: int; DNN_ARG_TEMP: int;
DNN_BACKEND_CANN: int; DNN_BACKEND_CUDA: int; DNN_BACKEND_DEFAULT: int; DNN_BACKEND_HALIDE: int;
DNN_BACKEND_INFERENCE_ENGINE: int; DNN_BACKEND_OPENCV: int; DNN_BACKEND_TIMVX: int; DNN_BACKEND_VKCOM: int;
DNN_BACKEND_WEBNN: int; DNN_LAYOUT_NCDHW: int; DNN_LAYOUT_NCHW: int; DNN_LAYOUT_ND: int; DNN_LAYOUT_NDHWC: int;
DNN_LAYOUT_NHWC: int; DNN_LAYOUT_PLANAR: int; DNN_LAYOUT_UNKNOWN: int; DNN_MODEL_GENERIC: int; DNN_MODEL_ONNX: int;
DNN_MODEL_TFLITE: int; DNN_PROFILE_DETAILED: int; DNN_PROFILE_NONE: int; DNN_PROFILE_SUMMARY: int; DNN_TARGET_CPU: int;
DNN_TARGET_CPU_FP16: int; DNN_TARGET_CUDA: int; DNN_TARGET_CUDA_FP16: int; DNN_TARGET_FPGA: int; DNN_TARGET_HDDL: int;
DNN_TARGET_MYRIAD: int; DNN_TARGET_NPU: int; DNN_TARGET_OPENCL: int; DNN_TARGET_OPENCL_FP16: int;
DNN_TARGET_VULKAN: int; DNN_TRACE_ALL: int; DNN_TRACE_NONE: int; DNN_TRACE_OP: int; ENGINE_AUTO: int;
ENGINE_OPENCV: int; ENGINE_ORT: int; LOSS_REDUCTION_MEAN: int; LOSS_REDUCTION_NONE: int; LOSS_REDUCTION_SUM: int;
NARY_ELTWISE_LAYER_OPERATION_ADD: int; NARY_ELTWISE_LAYER_OPERATION_AND: int;
NARY_ELTWISE_LAYER_OPERATION_BITSHIFT: int; NARY_ELTWISE_LAYER_OPERATION_BITWISE_AND: int;
NARY_ELTWISE_LAYER_OPERATION_BITWISE_OR: int; NARY_ELTWISE_LAYER_OPERATION_BITWISE_XOR: int;
NARY_ELTWISE_LAYER_OPERATION_DIV: int; NARY_ELTWISE_LAYER_OPERATION_EQUAL: int; NARY_ELTWISE_LAYER_OPERATION_FMOD: int;
NARY_ELTWISE_LAYER_OPERATION_GREATER: int; NARY_ELTWISE_LAYER_OPERATION_GREATER_EQUAL: int;
NARY_ELTWISE_LAYER_OPERATION_LESS: int; NARY_ELTWISE_LAYER_OPERATION_LESS_EQUAL: int;
NARY_ELTWISE_LAYER_OPERATION_MAX: int; NARY_ELTWISE_LAYER_OPERATION_MEAN: int; NARY_ELTWISE_LAYER_OPERATION_MIN: int;
NARY_ELTWISE_LAYER_OPERATION_MOD: int; NARY_ELTWISE_LAYER_OPERATION_NOT_EQUAL: int;
NARY_ELTWISE_LAYER_OPERATION_OR: int; NARY_ELTWISE_LAYER_OPERATION_POW: int; NARY_ELTWISE_LAYER_OPERATION_PRELU: int;
NARY_ELTWISE_LAYER_OPERATION_PROD: int; NARY_ELTWISE_LAYER_OPERATION_SUB: int; NARY_ELTWISE_LAYER_OPERATION_SUM: int;
NARY_ELTWISE_LAYER_OPERATION_WHERE: int; NARY_ELTWISE_LAYER_OPERATION_XOR: int; NaryEltwiseLayer_OPERATION_ADD: int;
NaryEltwiseLayer_OPERATION_AND: int; NaryEltwiseLayer_OPERATION_BITSHIFT: int;
NaryEltwiseLayer_OPERATION_BITWISE_AND: int; NaryEltwiseLayer_OPERATION_BITWISE_OR: int;
NaryEltwiseLayer_OPERATION_BITWISE_XOR: int; NaryEltwiseLayer_OPERATION_DIV: int; NaryEltwiseLayer_OPERATION_EQUAL: int;
NaryEltwiseLayer_OPERATION_FMOD: int; NaryEltwiseLayer_OPERATION_GREATER: int;
NaryEltwiseLayer_OPERATION_GREATER_EQUAL: int; NaryEltwiseLayer_OPERATION_LESS: int;
NaryEltwiseLayer_OPERATION_LESS_EQUAL: int; NaryEltwiseLayer_OPERATION_MAX: int; NaryEltwiseLayer_OPERATION_MEAN: int;
NaryEltwiseLayer_OPERATION_MIN: int; NaryEltwiseLayer_OPERATION_MOD: int; NaryEltwiseLayer_OPERATION_NOT_EQUAL: int;
NaryEltwiseLayer_OPERATION_OR: int; NaryEltwiseLayer_OPERATION_POW: int; NaryEltwiseLayer_OPERATION_PRELU: int;
NaryEltwiseLayer_OPERATION_PROD: int; NaryEltwiseLayer_OPERATION_SUB: int; NaryEltwiseLayer_OPERATION_SUM: int;
NaryEltwiseLayer_OPERATION_WHERE: int; NaryEltwiseLayer_OPERATION_XOR: int; REDUCE2LAYER_REDUCE_TYPE_L1: int;
REDUCE2LAYER_REDUCE_TYPE_L2: int; REDUCE2LAYER_REDUCE_TYPE_LOG_SUM: int; REDUCE2LAYER_REDUCE_TYPE_LOG_SUM_EXP: int;
REDUCE2LAYER_REDUCE_TYPE_MAX: int; REDUCE2LAYER_REDUCE_TYPE_MEAN: int; REDUCE2LAYER_REDUCE_TYPE_MIN: int;
REDUCE2LAYER_REDUCE_TYPE_PROD: int; REDUCE2LAYER_REDUCE_TYPE_SUM: int; REDUCE2LAYER_REDUCE_TYPE_SUM_SQUARE: int;
Reduce2Layer_ReduceType_L1: int; Reduce2Layer_ReduceType_L2: int; Reduce2Layer_ReduceType_LOG_SUM: int;
Reduce2Layer_ReduceType_LOG_SUM_EXP: int; Reduce2Layer_ReduceType_MAX: int; Reduce2Layer_ReduceType_MEAN: int;
Reduce2Layer_ReduceType_MIN: int; Reduce2Layer_ReduceType_PROD: int; Reduce2Layer_ReduceType_SUM: int;
Reduce2Layer_ReduceType_SUM_SQUARE: int; SOFT_NMSMETHOD_SOFTNMS_GAUSSIAN: int; SOFT_NMSMETHOD_SOFTNMS_LINEAR: int;
SoftNMSMethod_SOFTNMS_GAUSSIAN: int; SoftNMSMethod_SOFTNMS_LINEAR: int;
