"""Element-wise arithmetic and logic, and functions that only move pixels."""

from .arithmetic import absdiff, add, addWeighted, convertScaleAbs, divide, multiply, scaleAdd, subtract
from .channels import extractChannel, insertChannel, merge, mixChannels, split
from .logic import (
    bitwise_and,
    bitwise_not,
    bitwise_or,
    bitwise_xor,
    compare,
    copyTo,
    finiteMask,
    inRange,
    max,
    min,
    patchNaNs,
)
from .lookup import LUT
from .mathematics import cartToPolar, exp, log, magnitude, phase, polarToCart, pow, sqrt
from .rearranging import copyMakeBorder, flip, hconcat, repeat, rotate, setIdentity, transpose, vconcat

__all__ = [
    "LUT",
    "absdiff",
    "add",
    "addWeighted",
    "bitwise_and",
    "bitwise_not",
    "bitwise_or",
    "bitwise_xor",
    "cartToPolar",
    "compare",
    "convertScaleAbs",
    "copyMakeBorder",
    "copyTo",
    "divide",
    "exp",
    "extractChannel",
    "finiteMask",
    "flip",
    "hconcat",
    "inRange",
    "insertChannel",
    "log",
    "magnitude",
    "max",
    "merge",
    "min",
    "mixChannels",
    "multiply",
    "patchNaNs",
    "phase",
    "polarToCart",
    "pow",
    "repeat",
    "rotate",
    "scaleAdd",
    "setIdentity",
    "split",
    "sqrt",
    "subtract",
    "transpose",
    "vconcat",
]
