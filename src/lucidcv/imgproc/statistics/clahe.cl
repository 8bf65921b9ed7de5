// Contrast-limited histogram equalisation by tiles.
// Adding FLOAT_ROUNDER leaves the nearest integer in the low bits of a float.

#define SUMMED index_t
#include "core/primitives/prefix_sum.cl"
#include "core/reductions/walk.cl"

// A work-group turns a tile's histogram into its table of new levels, each item a run of bins. What a bin holds above
// `limit` is spread over all bins.
INLINE void write_table(__global const index_t *counts, __global T *table, int bins, index_t pixels, index_t limit,
                        float scale, __local index_t *sums)
{
    const int run = (bins + GROUP_SIZE - 1) / GROUP_SIZE, start = ITEM * run, end = min(start + run, bins);
    index_t own = 0;
    for (int bin = start; bin < end; bin++) own += min(counts[bin], limit);
    const PrefixSum kept = group_prefix_sum(own, sums);
    const index_t excess = pixels - kept.total;
    // What does not divide evenly goes to every `spacing`th bin, until it is used up.
    const int share = excess / bins, leftover = excess % bins, spacing = bins / max(leftover, 1);
    int served = min((start + spacing - 1) / spacing, leftover);
    index_t sum = kept.before + (index_t)start * share;
    for (int bin = start; bin < end; bin++) {
        served += served < leftover && bin == served * spacing;
        sum += min(counts[bin], limit) + share;
        table[bin] = as_int((float)(sum + served) * scale + FLOAT_ROUNDER);
    }
}

// A work-group for each tile, whose histogram comes in `parts`.
__kernel void tables_from_parts(
    __global const uint *restrict partials, int parts, __global index_t *counts, __global T *restrict tables,
    int bins, index_t pixels, index_t limit, float scale)
{
    __local index_t sums[GROUP_X];
    const index_t first = (index_t)get_group_id(0) * bins;
    for (int bin = ITEM; bin < bins; bin += GROUP_X) {
        index_t count = 0;
        for (int part = 0; part < parts; part++) count += partials[first * parts + (index_t)part * bins + bin];
        counts[first + bin] = count;
    }
    SYNC(CLK_GLOBAL_MEM_FENCE);
    write_table(counts + first, tables + first, bins, pixels, limit, scale, sums);
}

// With several copies of each bin, items that meet the same level wait less for each other.
#define COPIES ((GROUP_X + 63) / 64)
#define COUNTER(level, item) counters[(level) * COPIES + (uint)(item) % COPIES]

// For 8 bits on a GPU: the work-group counts its tile itself, which saves a launch. `tiles` is walk.py's Regions
// without the images.
__kernel void tables_from_pixels(
    INPUT(src), int4 tiles, __global index_t *counts, __global T *restrict tables,
    int bins, index_t pixels, index_t limit, float scale)
{
    __local index_t sums[GROUP_X];
    __local uint counters[(UCHAR_MAX + 2) * COPIES];  // a spare bin takes what lies past the tile
    for (int i = ITEM; i < bins * COPIES; i += GROUP_X) counters[i] = 0;
    SYNC(CLK_LOCAL_MEM_FENCE);
    Walk walk = start_walk((int8)(tiles, 1, INT_MAX, 0, 0));
    FOR_EACH_CHUNK(walk) {
        // All that lies in the image's row is read, which is quicker than a part of a chunk.
        READ_AT(chunk, CHUNK_OF(src, T, 1, walk), tiles.x * tiles.z - walk.left - walk.chunk * LANES, 0);
        const CHUNK_TYPE(uint, 1) levels = {{CONVERTED(uint, chunk.vectors[0])}};
        UNROLLED for (int lane = 0; lane < LANES; lane++)
            COUNT_ONE(&COUNTER(lane < PIXELS_LEFT(walk) ? levels.elements[lane] : bins, ITEM));
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
    const index_t first = (index_t)get_group_id(0) * bins;
    for (int bin = ITEM; bin < bins; bin += GROUP_X) {
        uint count = 0;
        for (int copy = 0; copy < COPIES; copy++) count += COUNTER(bin, copy + ITEM);
        counts[first + bin] = count;
    }
    SYNC(CLK_GLOBAL_MEM_FENCE);
    write_table(counts + first, tables + first, bins, pixels, limit, scale, sums);
}

typedef VECTOR(int) Ints;
typedef VECTOR(float) Floats;
typedef CHUNK_TYPE(int, 1) IntLanes;

// The two tiles whose centres lie around each position, and the weight of the second.
INLINE Floats neighbours(Ints position, float tiles_per_pixel, int tiles, Ints *first, Ints *second) {
    const Floats place = CONVERTED(float, position) * tiles_per_pixel - 0.5f;
    const Ints before = place < 0 ? (Ints)-1 : CONVERTED(int, place), last = tiles - 1;
    *first = MIN(MAX(before, (Ints)0), last);
    *second = MIN(before + 1, last);
    return place - CONVERTED(float, before);
}

// `before` and `after` are places in a row of tables.
INLINE Floats blended(__global const T *tables, IntLanes before, IntLanes after, Floats weight) {
    IntLanes left, right;
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        left.elements[lane] = tables[before.elements[lane]];
        right.elements[lane] = tables[after.elements[lane]];
    }
    return CONVERTED(float, left.vectors[0]) * (1 - weight) + CONVERTED(float, right.vectors[0]) * weight;
}

// An item for each chunk, which blends its pixels' new levels in the four nearest tiles.
__kernel OWN_VECTORS void blend_tiles(
    INPUT(src), __global const T *restrict tables, OUTPUT(dst), int cols, int rows, int2 tiles, float2 tiles_per_pixel,
    int bins, int shift)
{
    const int x = get_global_id(0) * LANES, y = get_global_id(1), image = get_global_id(2);
    if (x >= cols || y >= rows) return;
    IntLanes columns, left, right;
    Ints top, bottom;
    UNROLLED for (int lane = 0; lane < LANES; lane++) columns.elements[lane] = x + lane;
    const Floats across = neighbours(columns.vectors[0], tiles_per_pixel.x, tiles.x, left.vectors, right.vectors);
    const Floats down = neighbours(y, tiles_per_pixel.y, tiles.y, &top, &bottom);
    READ_AT(chunk, ROW(const T, src, image, y) + x, cols - x, 0);
    const Ints levels = CONVERTED(int, chunk.vectors[0]) >> shift;
    left.vectors[0] = left.vectors[0] * bins + levels;
    right.vectors[0] = right.vectors[0] * bins + levels;
    const Floats upper = blended(tables + ((index_t)image * tiles.y + top.s0) * tiles.x * bins, left, right, across);
    const Floats lower = blended(tables + ((index_t)image * tiles.y + bottom.s0) * tiles.x * bins, left, right, across);
    const Chunk result = {{CONVERTED(T, BITS_AS(int, upper * (1 - down) + lower * down + FLOAT_ROUNDER) << shift)}};
    __global T *results = ROW(T, dst, image, y) + x;
    const bool streams = false;
    if (x + LANES <= cols && CAN_STORE_ALIGNED(T, results)) {
        STORE_ALIGNED(result.vectors[0], T, results, 0);
    } else if (x + LANES <= cols) {
        STORE_LOOSE(result.vectors[0], T, results, 0);
    } else {
        UNROLLED for (int lane = 0; lane < LANES; lane++)
            if (x + lane < cols) results[lane] = result.elements[lane];
    }
}
