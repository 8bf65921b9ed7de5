"""The sum of products of a template and each window of an image: directly, or through spectra."""

from __future__ import annotations

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div, covering_power, rounded_up
from ...runtime import Source, constant, current_device, launch
from ...types import F32, F64
from ...umat import UMat, empty

_CORRELATION = Source(__file__, "correlation.cl")
_SPECTRA = Source(__file__, "spectra.cl")

_BLOCK = 8
_CPU_LANES = 16
_SPECTRUM_VECTORS = 2
_CACHE_LINE = 64 // F64.itemsize
_DOUBLE_ROUNDER = 1.5 * 2**52
# From this height or area of the template on, a CPU is quicker through spectra.
_TALL, _LARGE = 48, 1500


def correlation(image: Image, template: Image, *, whole: bool, each_channel: bool = False) -> UMat:
    """The float64 sums at each place, as planes that may be padded. `whole` says that all values are integers."""
    device = current_device()
    depth = 1 if each_channel else image.channels
    if not (device.cpu_shaped and device.has_fp64):
        return _directly(image, template, depth, 1)
    if template.rows >= _TALL or (template.rows > _BLOCK and template.rows * template.cols >= _LARGE):
        return through_spectra(image, template, depth, whole)
    return _directly(image, template, depth, _CPU_LANES)


def _directly(image: Image, template: Image, depth: int, lanes: int) -> UMat:
    width = rounded_up(image.cols - template.cols + 1, lanes)
    height = rounded_up(image.rows - template.rows + 1, _BLOCK)
    reach = rounded_up(template.rows + _BLOCK - 1, _BLOCK)  # the rows that a block reads
    image_size, template_size = (width + template.cols - 1, height - _BLOCK + reach), (_BLOCK + reach, template.cols)
    images, templates = _planes(image, image_size), _planes(template, template_size, transposed=True)
    results = empty((len(images) // depth, height, width), F64)
    kernel = _CORRELATION.kernel("correlate", LANES=lanes, BLOCK=_BLOCK)
    args = (images, templates, results, image_size, template_size, (width, height), depth, len(templates))
    items = (width // lanes, height // _BLOCK, len(results))
    group = current_device().tuning.correlation_group
    launch(kernel, items, *args, group=group, work=_BLOCK * reach * template.cols * depth / 4)
    return results


def through_spectra(image: Image, template: Image, depth: int, whole: bool) -> UMat:
    """As `correlation`, summed over `depth` planes, for a CPU with float64."""
    stretch = _SPECTRUM_VECTORS * _CPU_LANES
    width, height = rounded_up(image.cols - template.cols + 1, stretch), image.rows - template.rows + 1

    def pairs_of(length: int) -> int:
        return ceil_div(height, 2 * (length - template.rows + 1))

    # A block of twice the template's height leaves the template's imaginary part empty.
    shortest = covering_power(2 * template.rows)
    length = min((shortest, 2 * shortest), key=lambda length: length * pairs_of(length))
    advance, pairs = length - template.rows + 1, pairs_of(length)
    roots = constant(np.exp(2j * np.pi * np.arange(length // 2) / length))

    def spectra_of(source: Image, cols: int, count: int) -> UMat:
        size = (rounded_up(cols, _CPU_LANES), (2 * count - 1) * advance + length)
        planes = _planes(source, size)
        # An odd number of cache lines spreads a column over the whole cache.
        spectra = empty((len(planes), count, 2 * length, size[0] + _CACHE_LINE), F64)
        args = (planes, roots, spectra, size, length, advance, count, spectra.shape[-1])
        launch(
            _SPECTRA.kernel("transform_columns"), (size[0] // _CPU_LANES, count, len(planes)), *args, group=(4, 1, 1)
        )
        return spectra

    images, templates = spectra_of(image, width + template.cols - 1, pairs), spectra_of(template, template.cols, 1)
    layers, pitch = len(images) // depth, images.shape[-1]
    products, results = empty((layers, *images.shape[1:]), F64), empty((layers, height, width), F64)
    sizes = (width, template.cols, length, pairs, depth, len(templates), pitch, templates.shape[-1])
    kernel = _SPECTRA.kernel("correlate_spectra", VECTORS=_SPECTRUM_VECTORS)
    items, work = (width // stretch, pairs * length, layers), 4 * stretch * template.cols * depth
    launch(kernel, items, images, templates, products, *sizes, group=(32, 1, 1), work=work)
    args = (products, roots, results, (width, height), length, advance, pairs, pitch, _DOUBLE_ROUNDER * whole)
    launch(_SPECTRA.kernel("restore_columns"), (width // _CPU_LANES, pairs, layers), *args, group=(4, 1, 1))
    return results


def _planes(image: Image, size: tuple[int, int], *, transposed: bool = False) -> UMat:
    planes = empty((image.count * image.channels, size[1], size[0]), F32)
    sizes = (image.cols, image.rows, image.channels, *size, transposed, _BLOCK * transposed)
    launch(_CORRELATION.kernel("to_planes", T=image.dtype), (*size, len(planes)), image, planes, *sizes)
    return planes
