"""Fourier and cosine transforms. `planes` has them for other families."""

from .spectra import divSpectrums, mulSpectrums
from .transforms import dct, dft, idct, idft

__all__ = ["dct", "dft", "divSpectrums", "idct", "idft", "mulSpectrums"]
