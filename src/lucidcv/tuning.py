"""Every size that was tuned to a class of device, in one place. A kernel is right at any value that its comment allows.

The CPU's values were measured on AMD Zen 5 with Intel's runtime, and the GPU's on NVIDIA's H100 and H200. A work-group
here is a wish, which the launcher shrinks to fit a smaller device.
"""

from __future__ import annotations

import math
from typing import TypeVar

from .integers import power_within
from .types import F32, F64, S16, S32, U16

Value = TypeVar("Value")
#: The work-items that an NVIDIA GPU runs in lockstep.
WARP = 32


class Tuning:
    """The values for one device, which has them as `device.tuning`."""

    def __init__(self, cpu_shaped: bool, local_bytes: int) -> None:
        def pick(*, cpu: Value, gpu: Value) -> Value:
            return cpu if cpu_shaped else gpu

        # Any kernel
        #: The work-group of a launch that names none, by its number of axes.
        self.usual_groups: dict[int, tuple[int, ...]] = pick(
            cpu={1: (256,), 2: (128, 2), 3: (128, 2, 1)}, gpu={1: (256,), 2: (32, 8), 3: (32, 8, 1)}
        )
        #: The most work-items that a kernel with barriers gets. On a CPU, one that loops is faster than many that wait.
        self.cooperating_items = pick(cpu=1, gpu=1024)
        #: Whether a filter's long work is cut into short launches. A GPU's tiles are over too soon to need it.
        self.cuts_filters = pick(cpu=True, gpu=False)
        #: Results of this many bytes would leave a CPU's caches before the next call reads them.
        self.streamed_bytes = 12 << 20

        # Element-wise kernels
        #: The fewest and most elements of a CPU's work-item. Longer strips stream better, if there are enough to share.
        self.elementwise_strips = 1 << 16, 1 << 18
        #: How far ahead a long kernel fetches on NVIDIA's cards, in work-items for each compute unit.
        self.elementwise_items_ahead = 256

        # Copies and lists
        #: The work-items that go through one list together, for a prefix sum or a sort by digits.
        self.list_items = pick(cpu=1, gpu=512)
        #: Whether one work-item takes a whole row, in kernels whose items stride along it.
        self.whole_rows = pick(cpu=True, gpu=False)

        # Reductions
        #: The lanes of a chunk, by the bytes of an element.
        self.chunk_lanes = pick(cpu={1: 16, 2: 16, 4: 16, 8: 16}, gpu={1: 16, 2: 8, 4: 4, 8: 4})
        #: From elements of this many bytes on, a chunk gains by having several vectors of each channel.
        self.long_chunk_itemsize = pick(cpu=1, gpu=4)
        #: Whether that also holds for the sums down columns.
        self.long_column_chunks = pick(cpu=True, gpu=False)
        #: The rows that a work-item sums down a column. A GPU waits for each in turn.
        self.column_strip_rows = pick(cpu=64, gpu=32)
        #: Fewer chunks than this do not repay a work-item's set-up and merging.
        self.fewest_chunks = pick(cpu=1024, gpu=2)
        #: The least work-groups to a compute unit. Several let a CPU's threads even out their shares.
        self.fewest_groups_per_unit = pick(cpu=4, gpu=1)
        #: Whether bytes are added up two to a word.
        self.sums_in_halves = pick(cpu=False, gpu=True)
        #: The work-group that merges partial totals, where its items do not cooperate.
        self.lone_fold_items = pick(cpu=64, gpu=1)
        #: The partial totals that one work-item merges sooner than a further launch would.
        self.parts_for_one_item = pick(cpu=1024, gpu=1)
        #: The counters of a histogram's copies in a GPU's local memory.
        self.local_counters = min(power_within(local_bytes * 3 // 4 // 4), 8192)
        #: The elements that a work-item draws random numbers for at a time.
        self.random_lanes = pick(cpu=16, gpu=1)

        # Colour
        #: The pixels of a work-item in a Bayer mosaic, by the bytes of an element.
        self.mosaic_span = pick(cpu={1: 32, 2: 32}, gpu={1: 16, 2: 8})
        self.mosaic_group = pick(cpu=(1, 16, 1), gpu=(32, 4, 1))
        #: The type that 8-bit neighbours are added up in.
        self.mosaic_byte_sum = pick(cpu=S16, gpu=S32)

        # Filters
        #: The bytes of the elements that one work-item owns, or 0 where each kernel chooses a few elements.
        self.span_bytes = pick(cpu=64, gpu=0)
        #: The longest side of a window that is kept in registers.
        self.register_window = pick(cpu=0, gpu=7)
        #: Whether a median compares bytes two to a word.
        self.compares_pairs = pick(cpu=False, gpu=True)
        self.median_histogram_group = pick(cpu=(1, 1, 1), gpu=(32, 1, 1))
        #: The type of an 8-bit Gaussian's sums along a row. A float holds them exactly, and a GPU multiplies it faster.
        self.gaussian_row_sum = pick(cpu=U16, gpu=F32)
        #: The largest radius of a bilateral filter in tiles, whose taps are all unrolled, and the rows of a work-item.
        self.bilateral_tile = pick(cpu=(0, 1), gpu=(7, 4))
        #: The types of Canny's gradient and magnitude. Floats hold all that follows from 8 bits exactly.
        self.canny_types = pick(cpu=(S16, S32), gpu=(F32, F32))
        #: The work-items that join the pieces of one of Canny's cells.
        self.canny_pieces_together = pick(cpu=1, gpu=4)
        #: The work-items, most columns and least rows of a tile of corner strengths.
        self.corner_tile = pick(cpu=(1, 1024, 32), gpu=(128, 128, 16))
        #: The largest block whose sums are taken anew for each corner strength, at most 7, and a work-item's rows then.
        self.small_corner_block = pick(cpu=(0, 1), gpu=(7, 4))

        # Geometry
        #: The elements and the rows that a work-item resamples.
        self.resampling_strip = pick(cpu=(16, 16), gpu=(1, 8))
        self.resampling_group = pick(cpu=(256, 1, 1), gpu=(128, 1, 1))
        #: The pixels and the rows that a work-item warps.
        self.warp_strip = pick(cpu=(16, 16), gpu=(1, 8))
        self.warp_group = pick(cpu=(256, 1, 1), gpu=(32, 4, 1))

        # Statistics
        self.correlation_group = pick(cpu=(4, 1, 1), gpu=(32, 4, 1))
        #: The most pixels of a tile of CLAHE that one work-group counts alone.
        self.clahe_group_pixels = pick(cpu=0, gpu=1 << 15)

        # Regions and backgrounds
        #: The work-items that go through one strip or tile of a mask together.
        self.strip_items = pick(cpu=1, gpu=256)
        #: The columns that a work-item paints labels in: 4 or 16.
        self.label_lanes = pick(cpu=16, gpu=4)
        #: The pixels of a work-item in a distance transform or a background model: 1 or 16.
        self.pixel_lanes = pick(cpu=16, gpu=1)
        self.background_group = pick(cpu=(64, 4), gpu=(128, 1))

        # Fourier transforms. Costs count a point in a pass of butterflies. The GPU's values are estimates.
        #: The lanes (1 or 8), the numbers of a work-item and the work-group, for work on each frequency.
        self.spectrum_rows = pick(cpu=(8, 4096, (1, 16, 1)), gpu=(1, 1, (64, 4, 1)))
        #: The tiles of a correlation that are transformed at a time. A CPU's stay in its cache.
        self.spectra_bytes = pick(cpu=8 << 20, gpu=256 << 20)
        #: What the launches of a correlation through spectra cost.
        self.spectra_start = pick(cpu=200_000, gpu=10_000_000)
        #: What a filter's tap costs, by the type of the spectra that would replace it.
        self.tap_cost = pick(cpu={F32: 0.2, F64: 0.2}, gpu={F32: 1 / 16, F64: 1 / 40})
        #: What a product of matchTemplate costs.
        self.template_product_cost = pick(cpu=0.17, gpu=1 / 100)

        # Features and tracking
        #: The work-group for the rows of a plane of responses.
        self.response_rows_group = pick(cpu=(1, 16, 1), gpu=self.usual_groups[3])
        #: The work-items of one ORB descriptor, and the descriptors of a group.
        self.descriptor_group = pick(cpu=(1, 16), gpu=(64, 1))
        self.pyramid_margin_group = pick(cpu=(1, 64, 1), gpu=(64, 4, 1))
        #: The elements that a work-item of the tracker takes at a time, at most 16, and the work-items of a point.
        self.tracker = pick(cpu=(16, 1), gpu=(4, 64))
        #: The elements that a work-item of a dense flow takes at a time: 1 or 8.
        self.flow_lanes = pick(cpu=8, gpu=1)
        #: The work-group for the rows of a flow. Each of a CPU's work-items takes a row.
        self.flow_rows_group = pick(cpu=(1, 16, 1), gpu=(32, 8, 1))
        #: The most work-items of a group that searches for DIS's patches. Timed on an H100.
        self.patch_search_group = pick(cpu=1, gpu=256)

        # Stereo. The GPU's values are reasoned, and were not varied on a card.
        #: The costs in a vector, 8 or 16, and the pixels that are prefiltered together, 1 or 16.
        self.stereo_lanes, self.stereo_pixels = pick(cpu=(16, 16), gpu=(8, 1))
        #: The rows of a band of costs, if memory allows. A CPU's band stays in its last cache.
        self.stereo_band_rows = pick(cpu=16, gpu=2**30)
        #: The rows that a team sums down, and the pixels that it goes along.
        self.stereo_strip, self.stereo_span = pick(cpu=(2**30, 2**30), gpu=(32, 32))
        self.stereo_group = pick(cpu=16, gpu=64)
        self.speckle_group = pick(cpu=(8, 16, 1), gpu=(8, 8, 1))

        # Matching. Each screen has its tiling beside its kernel, in features/matching/screens.py.
        #: Up to so many queries, packing the train rows costs more than it saves.
        self.few_queries = pick(cpu=64, gpu=16)
        #: The products for each of a CPU's cores from which an L2 search repays fitting a grid to its rows.
        self.least_grid_products = 50_000_000
        self.all_distances_group = pick(cpu=(64, 8), gpu=(8, 16))
        #: The work-group that packs rows, and the rows that each of its teams takes in turn.
        self.packing = pick(cpu=(1, 32), gpu=(128, 1))
        #: What scales a bucket's depth, for few queries and for very many. A short launch on a GPU lasts as long as its
        #: unluckiest query; in a long one only the mean counts.
        self.bucket_depth_factors = pick(cpu=(0.4, 0.4), gpu=(0.26, 1.0))
        #: The packed train rows that a segment may take, so that they stay in a CPU's cache.
        self.segment_bytes = pick(cpu=512 << 10, gpu=math.inf)
