"""The sum of products of a template and each window of an image: directly, or through spectra."""

from __future__ import annotations

from ...core.fourier.tiles import correlate, tiling_if_quicker
from ...dispatch import Image
from ...integers import rounded_up
from ...runtime import Source, current_device, launch
from ...types import F32, F64
from ...umat import UMat, empty

_CORRELATION = Source(__file__, "correlation.cl")

_BLOCK = 8
_CPU_LANES = 16


def correlation(image: Image, template: Image, *, whole: bool, each_channel: bool = False) -> UMat:
    """The float64 sums at each place, as planes that may be padded. `whole` says that all values are integers."""
    device = current_device()
    depth = 1 if each_channel else image.channels
    if not device.has_fp64:  # float32 spectra would drown the differences between flat windows
        return _directly(image, template, depth, 1)
    size = image.cols - template.cols + 1, image.rows - template.rows + 1
    cost = _reach(template) * template.cols * device.tuning.template_product_cost
    tiling = tiling_if_quicker(image, size, (template.cols, template.rows), F64, cost)
    if tiling is None:
        return _directly(image, template, depth, _CPU_LANES if device.cpu_shaped else 1)
    if each_channel:
        image, template = (Image(_planes(one, (one.cols, one.rows))[..., None]) for one in (image, template))
    sums: UMat = empty((image.count, size[1], size[0]), F64)
    correlate(image, template, Image(sums[..., None]), tiling, whole=whole)
    return sums


def _reach(template: Image) -> int:
    """The rows that a block of results reads."""
    return rounded_up(template.rows + _BLOCK - 1, _BLOCK)


def _directly(image: Image, template: Image, depth: int, lanes: int) -> UMat:
    width = rounded_up(image.cols - template.cols + 1, lanes)
    height = rounded_up(image.rows - template.rows + 1, _BLOCK)
    reach = _reach(template)
    image_size, template_size = (width + template.cols - 1, height - _BLOCK + reach), (_BLOCK + reach, template.cols)
    images, templates = _planes(image, image_size), _planes(template, template_size, transposed=True)
    results = empty((len(images) // depth, height, width), F64)
    kernel = _CORRELATION.kernel("correlate", LANES=lanes, BLOCK=_BLOCK)
    args = (images, templates, results, image_size, template_size, (width, height), depth, len(templates))
    items = (width // lanes, height // _BLOCK, len(results))
    group = current_device().tuning.correlation_group
    launch(kernel, items, *args, group=group, work=_BLOCK * reach * template.cols * depth / 4)
    return results


def _planes(image: Image, size: tuple[int, int], *, transposed: bool = False) -> UMat:
    planes = empty((image.count * image.channels, size[1], size[0]), F32)
    sizes = (image.cols, image.rows, image.channels, *size, transposed, _BLOCK * transposed)
    launch(_CORRELATION.kernel("to_planes", T=image.dtype), (*size, len(planes)), image, planes, *sizes)
    return planes
