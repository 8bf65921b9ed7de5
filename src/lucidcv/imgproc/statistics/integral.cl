// Summed-area tables. The image is cut into bands of rows. A first kernel finds, for each band, the sum of
// each column of elements above it. From there each band goes on alone: a row of the result is the running
// sum along the row of the column sums so far.

#include "core/reductions/walk.cl"
#include "core/reductions/parts.cl"

#if WIDE_PARTS
#define SCALAR_TERM(value) (SQUARED ? f64_mul(f64_from(value), f64_from(value)) : f64_from(value))
#else
#define SCALAR_TERM(value) (SQUARED ? (PART)(value) * (PART)(value) : (PART)(value))
#endif
#if OUT_IS_FLOAT
#define STORED(sum) (WIDE_PARTS ? f64_to_float(sum) : (float)(sum))
#elif OUT_BYTES == 8
#define STORED(sum) PART_TO_F64(sum)
#else
#define STORED(sum) ((int)(sum))
#endif

// GPU: a work-group takes GROUP_X columns. Its items share out the bands in runs, and then each adds the
// earlier runs' totals to what it wrote.
__kernel void sums_above(INPUT(src), __global PART *above, int width, int rows, int bands)
{
    __local PART totals[GROUP_Y][GROUP_X];
    const int x = get_global_id(0), image = get_global_id(2), run = (bands + GROUP_Y - 1) / GROUP_Y;
    const int first = get_local_id(1) * run, end = x < width ? min(first + run, bands) : 0;
    above += (index_t)image * bands * width + x;
    PART sum = 0, earlier = 0;
    for (int band = first; band < end; band++) {
        T values[BAND];
        // Nothing depends on the last band, so its rows may be read twice.
        UNROLLED for (int i = 0; i < BAND; i++) values[i] = ROW(const T, src, image, min(band * BAND + i, rows - 1))[x];
        above[(index_t)band * width] = sum;
        UNROLLED for (int i = 0; i < BAND; i++) sum = PLUS(sum, SCALAR_TERM(values[i]));
    }
    totals[get_local_id(1)][get_local_id(0)] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < get_local_id(1); i++) earlier = PLUS(earlier, totals[i][get_local_id(0)]);
    _Pragma("unroll 4") for (int band = first; band < end; band++)
        above[(index_t)band * width] = PLUS(above[(index_t)band * width], earlier);
}

// GPU: a work-group takes one channel of a band, in tiles of GROUP_X columns. An item sums down a column
// of the tile, then along a segment of BAND columns in one of its rows, and then stores its column.
#define SEGMENTS (GROUP_X / BAND)
#define SPACED(index) ((index) + (index) / 32)  // keeps the segments on different banks
__kernel void integrate_tiles(
    INPUT(src), __global const PART *restrict above, OUTPUT(dst), int cols, int rows, int channels, int bands)
{
    __local PART tile[SPACED(BAND * GROUP_X)], ends[2][GROUP_X];
    const int item = get_local_id(0), segment = item % SEGMENTS;
    const int band = get_group_id(0) / channels, channel = get_group_id(0) % channels, image = get_global_id(1);
    const int top = band * BAND, height = min(BAND, rows - top);
    above += ((index_t)image * bands + band) * cols * channels;
    if (item < height) ROW(OUT, dst, image, top + item + 1)[channel] = 0;
    if (band == 0)
        for (int x = item; x <= cols; x += GROUP_X) ROW(OUT, dst, image, 0)[x * channels + channel] = 0;

    PART carried = 0;
    int left = 0;
    do {
        const int at = min(left + item, cols - 1) * channels + channel;
        PART sum = above[at], sums[BAND];
        T values[BAND];
        UNROLLED for (int i = 0; i < BAND; i++) values[i] = ROW(const T, src, image, min(top + i, rows - 1))[at];
        UNROLLED for (int i = 0; i < BAND; i++) tile[SPACED(i * GROUP_X + item)] = sum = PLUS(sum, SCALAR_TERM(values[i]));
        barrier(CLK_LOCAL_MEM_FENCE);

        sum = 0;
        UNROLLED for (int i = 0; i < BAND; i++) sums[i] = sum = PLUS(sum, tile[SPACED(item * BAND + i)]);
        int side = 0;
        ends[side][item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLLED for (int distance = 1; distance < SEGMENTS; distance *= 2) {
            if (segment >= distance) sum = PLUS(sum, ends[side][item - distance]);
            ends[side ^= 1][item] = sum;
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        const PART before = segment ? PLUS(carried, ends[side][item - 1]) : carried;
        carried = PLUS(carried, ends[side][item - segment + SEGMENTS - 1]);
        UNROLLED for (int i = 0; i < BAND; i++) tile[SPACED(item * BAND + i)] = PLUS(before, sums[i]);
        barrier(CLK_LOCAL_MEM_FENCE);

        if (left + item < cols)
            UNROLLED for (int i = 0; i < BAND; i++)
                if (i < height) ROW(OUT, dst, image, top + i + 1)[at + channels] = STORED(tile[SPACED(i * GROUP_X + item)]);
        left += GROUP_X;
    } while (left < cols);
}

#if LANES == 16
INLINE Parts terms_at(__global const T *values) {
    const Parts wide = WIDEN(vload16(0, values));
    return SQUARED ? wide * wide : wide;
}

INLINE Parts running_sums(Parts v) {
    v += (Parts)((PART)0, v.s012, v.s3456789a, v.sbcde);
    v += (Parts)((JOIN(PART, 2))0, v.s01, v.s23456789, v.sabcd);
    v += (Parts)((JOIN(PART, 4))0, v.lo, v.s89ab);
    return v + (Parts)((JOIN(PART, 8))0, v.lo);
}
#endif

// CPU: an item takes a stripe of columns down all bands but the last.
__kernel OWN_VECTORS void sums_above_stripes(
    INPUT(src), __global PART *above, int width, int band_rows, int bands, int stripe)
{
    const int left = get_global_id(0) * stripe, right = min(left + stripe, width), image = get_global_id(1);
    __global PART *sums = above + (index_t)image * bands * width;
    for (int x = left; x < right; x++) sums[x] = 0;
    for (int y = 0; y < (bands - 1) * band_rows; y++) {
        __global const T *values = ROW(const T, src, image, y);
        __global const PART *before = sums;
        if (y % band_rows == 0) sums += width;
        int x = left;
#if LANES == 16
        for (; x + LANES <= right; x += LANES) vstore16(vload16(0, before + x) + terms_at(values + x), 0, sums + x);
#endif
        for (; x < right; x++) sums[x] = PLUS(before[x], SCALAR_TERM(values[x]));
    }
}

// CPU, and GPUs with tiny work-groups: an item takes a band, and keeps its column sums in `above`.
__kernel OWN_VECTORS void integrate_bands(
    INPUT(src), __global PART *restrict above, OUTPUT(dst), int cols, int rows, int channels, int bands, int band_rows)
{
    const int band = get_global_id(0), image = get_global_id(1), width = cols * channels;
    __global PART *sums = above + ((index_t)image * bands + band) * width;
    if (band == 0)
        for (int x = 0; x < width + channels; x++) ROW(OUT, dst, image, 0)[x] = 0;
    for (int y = band * band_rows, end = min(y + band_rows, rows); y < end; y++) {
        __global const T *values = ROW(const T, src, image, y);
        __global OUT *results = ROW(OUT, dst, image, y + 1) + channels;
        for (int channel = 0; channel < channels; channel++) {
            PART sum = 0;
            int x = channel;
            results[channel - channels] = 0;
#if LANES == 16
            Parts carried = 0;
            for (; channels == 1 && x + LANES <= width; x += LANES) {
                const Parts columns = vload16(0, sums + x) + terms_at(values + x), running = running_sums(columns);
                vstore16(columns, 0, sums + x);
                vstore16(TO_VECTOR(OUT, carried + running), 0, results + x);
                carried += running.sf;
            }
            sum = carried.s0;
#endif
            for (; x < width; x += channels) {
                sums[x] = PLUS(sums[x], SCALAR_TERM(values[x]));
                sum = PLUS(sum, sums[x]);
                results[x] = STORED(sum);
            }
        }
    }
}
