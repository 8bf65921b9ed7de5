"""Arrays as matrices and tensors: products, transforms of pixels, and work along any axis."""

from .axes import flipND, reduceArgMax, reduceArgMin, transposeND
from .linear import gemm, transform

__all__ = ["flipND", "gemm", "reduceArgMax", "reduceArgMin", "transform", "transposeND"]
