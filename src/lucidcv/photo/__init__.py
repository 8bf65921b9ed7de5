"""Functions that restore photographs and scans."""

from .denoising import fastNlMeansDenoising, fastNlMeansDenoisingColored

__all__ = ["fastNlMeansDenoising", "fastNlMeansDenoisingColored"]
