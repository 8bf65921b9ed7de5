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

INLINE Parts terms_at(__global const T *values, int pixels) {
    READ_AT(chunk, values, pixels, 0);
    const Parts wide = WIDEN(chunk.vectors[0]);
    return SQUARED ? TIMES(wide, wide) : wide;
}

// GPU: a work-group takes GROUP_X chunks of columns in a section of bands, whose sums start from 0. Its
// items take a `run` of bands each, and then add the earlier runs' totals to what they wrote. An image has
// `pitch` sums in `above` for each band, and then for each of SECTIONS, which hold their totals.
__kernel void sums_above(INPUT(src), __global Parts *restrict above, int width, int rows, int bands, int pitch, int run)
{
    __local Parts totals[GROUP_Y][GROUP_X];
    const int x = get_global_id(0) * LANES, image = get_global_id(2), own = get_local_id(1);
    const int first = get_global_id(1) * run, end = x < width ? min(first + run, bands) : 0;
    const index_t chunks = pitch / LANES;
    above += (index_t)image * (bands + SECTIONS) * chunks + x / LANES;
    Parts sum = 0, earlier = 0;
    for (int band = first; band < end; band++) {
        if (band > first) above[band * chunks] = sum;
        // Nothing depends on the last band, so its rows may be read twice.
#define ROW_OF(band, i) ROW(const T, src, image, min(band * BAND + i, rows - 1)) + x
        if (x + LANES <= width)
            UNROLLED for (int i = 0; i < BAND; i++) sum = PLUS(sum, terms_at(ROW_OF(band, i), LANES));
        else
            AS_WRITTEN for (int i = 0; i < BAND; i++) sum = PLUS(sum, terms_at(ROW_OF(band, i), width - x));
    }
    totals[own][get_local_id(0)] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (first >= end) return;
    _Pragma("unroll 4") for (int i = 0; i < own; i++) earlier = PLUS(earlier, totals[i][get_local_id(0)]);
    above[first * chunks] = earlier;
    for (int band = first + 1; band < end; band++) above[band * chunks] = PLUS(above[band * chunks], earlier);
    if (own == GROUP_Y - 1) above[(bands + (int)get_group_id(1)) * chunks] = PLUS(earlier, sum);
}

typedef CHUNK_TYPE(PART, 1) Lanes;

// GPU: a work-group takes one channel of a band, in tiles of GROUP_X chunks. An item sums down and along
// its chunk of the tile, and then along a segment of BAND chunks in one of the tile's rows. A chunk has
// several pixels only in a gray image.
#define SEGMENTS (GROUP_X / BAND)
#define SPACED(index) ((index) + (index) / 32)  // keeps the segments on different banks
__kernel void integrate_tiles(
    INPUT(src), __global const Parts *restrict above, OUTPUT(dst), int cols, int rows, int channels, int bands,
    int pitch, int section_bands)
{
    __local PART tile[SPACED(BAND * GROUP_X)], ends[2][GROUP_X];
    __local union { Parts chunks[GROUP_X]; PART columns[GROUP_X * LANES]; } finished[2];
    const int item = get_local_id(0), segment = item % SEGMENTS;
    const int band = get_group_id(0) / channels, channel = get_group_id(0) % channels, image = get_global_id(1);
    const int top = band * BAND, height = min(BAND, rows - top), section = band / section_bands;
    const index_t chunks = pitch / LANES;
    above += (index_t)image * (bands + SECTIONS) * chunks;
    if (item < height) ROW(OUT, dst, image, top + item + 1)[channel] = 0;
    if (band == 0)
        for (int x = item; x <= cols; x += GROUP_X) ROW(OUT, dst, image, 0)[x * channels + channel] = 0;

    PART carried = 0;
    int left = 0;
    do {
        // What lies beyond the row is never stored, and so may be anything.
        const int x = left + item * LANES < cols ? left + item * LANES : 0, at = x * channels + channel;
        Parts down = above[band * chunks + at / LANES];
        UNROLLED for (int i = 0; i < SECTIONS - 1; i++) {
            const Parts total = above[(i < section ? bands + i : band) * chunks + at / LANES];
            down = PLUS(down, i < section ? total : (Parts)0);
        }
        Lanes sums[BAND];
#define SUM_DOWN(pixels)                     \
    UNROLLED for (int i = 0; i < BAND; i++) \
        sums[i].vectors[0] = down = PLUS(down, terms_at(ROW(const T, src, image, min(top + i, rows - 1)) + at, pixels))
        if (x + LANES <= cols) {
            SUM_DOWN(LANES);
        } else {
            SUM_DOWN(cols - x);
        }
        UNROLLED for (int i = 0; i < BAND; i++) {
            UNROLLED for (int lane = 1; lane < LANES; lane++) sums[i].elements[lane] += sums[i].elements[lane - 1];
            tile[SPACED(i * GROUP_X + item)] = sums[i].elements[LANES - 1];
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        PART sum = 0, earlier[BAND];
        UNROLLED for (int i = 0; i < BAND; i++) earlier[i] = sum, sum = PLUS(sum, tile[SPACED(item * BAND + i)]);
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
        UNROLLED for (int i = 0; i < BAND; i++) tile[SPACED(item * BAND + i)] = PLUS(before, earlier[i]);
        barrier(CLK_LOCAL_MEM_FENCE);

        // A row passes through local memory, so that neighbouring items store neighbouring results.
        UNROLLED for (int i = 0; i < BAND; i++) {
            finished[i % 2].chunks[item] = PLUS(sums[i].vectors[0], tile[SPACED(i * GROUP_X + item)]);
            if (LANES > 1) barrier(CLK_LOCAL_MEM_FENCE);
            UNROLLED for (int lane = 0, column = item; lane < LANES; lane++, column += GROUP_X)
                if (i < height && left + column < cols)
                    ROW(OUT, dst, image, top + i + 1)[(left + column + 1) * channels + channel] = STORED(finished[i % 2].columns[column]);
        }
        left += GROUP_X * LANES;
    } while (left < cols);
}

#if LANES == 16
#define SUMS_AT(address) LOOSE(Parts, address)
// How far ahead the results' cache lines are fetched, which gains a tenth on Zen 4.
#define BYTES_AHEAD 1024

// Each lane plus the earlier ones of its channel.
INLINE Parts running_sums(Parts parts) {
    Lanes sums = {{parts}}, moved;
    UNROLLED for (int distance = CHANNELS; distance < LANES; distance *= 2) {
        UNROLLED for (int lane = 0; lane < LANES; lane++) moved.elements[lane] = lane < distance ? 0 : sums.elements[lane - distance];
        sums.vectors[0] += moved.vectors[0];
    }
    return sums.vectors[0];
}

// For each lane of the vector that follows, the last lane here of the same channel.
INLINE Parts last_of_channels(Parts parts) {
    Lanes all = {{parts}}, last;
    UNROLLED for (int lane = 0; lane < LANES; lane++) last.elements[lane] = all.elements[LANES - CHANNELS + lane % CHANNELS];
    return last.vectors[0];
}
#endif

// CPU: an item takes a stripe of columns down all bands but the last. `band_rows` is a multiple of BAND.
__kernel OWN_VECTORS void sums_above_stripes(
    INPUT(src), __global PART *above, int width, int band_rows, int bands, int stripe)
{
    const int left = get_global_id(0) * stripe, right = min(left + stripe, width), image = get_global_id(1);
    __global PART *sums = above + (index_t)image * (bands + SECTIONS) * width;
    for (int x = left; x < right; x++) sums[x] = 0;
    for (int y = 0; y < (bands - 1) * band_rows; y += BAND) {
        __global const PART *before = sums;
        if (y % band_rows == 0) sums += width;
        int x = left;
#if LANES == 16
        for (; x + LANES <= right; x += LANES) {
            Parts sum = SUMS_AT(before + x);
            UNROLLED for (int i = 0; i < BAND; i++) sum += terms_at(ROW(const T, src, image, y + i) + x, LANES);
            STORE_LOOSE(sum, PART, sums + x, 0);
        }
#endif
        AS_WRITTEN for (; x < right; x++) {
            PART sum = before[x];
            for (int i = 0; i < BAND; i++) sum = PLUS(sum, SCALAR_TERM(ROW(const T, src, image, y + i)[x]));
            sums[x] = sum;
        }
    }
}

// CPU, and GPUs with tiny work-groups: an item takes a band, and keeps its column sums in `above`.
__kernel OWN_VECTORS void integrate_bands(
    INPUT(src), __global PART *restrict above, OUTPUT(dst), int cols, int rows, int channels, int bands,
    int pitch, int section_bands, int band_rows)
{
    const int band = get_global_id(0), image = get_global_id(1), width = cols * channels;
    above += (index_t)image * (bands + SECTIONS) * pitch;
    __global PART *sums = above + (index_t)band * pitch;
    for (index_t section = 0; section < band / section_bands; section++)
        for (int x = 0; x < width; x++) sums[x] = PLUS(sums[x], above[(bands + section) * pitch + x]);
    if (band == 0)
        for (int x = 0; x < width + channels; x++) ROW(OUT, dst, image, 0)[x] = 0;
    for (int y = band * band_rows, end = min(y + band_rows, rows); y < end; y++) {
        __global const T *values = ROW(const T, src, image, y);
        __global OUT *results = ROW(OUT, dst, image, y + 1) + channels;
        int start = 0;
#if LANES == 16
        Lanes carried = {{0}};
        for (; start + LANES <= width; start += LANES) {
            const Parts columns = SUMS_AT(sums + start) + terms_at(values + start, LANES), running = running_sums(columns);
            STORE_LOOSE(columns, PART, sums + start, 0);
            UNROLLED for (int byte = 0; byte < LANES * (int)sizeof(OUT); byte += 64)
                PREFETCH((__global uchar *)(results + start) + BYTES_AHEAD + byte);
            STORE_LOOSE(CONVERTED(OUT, carried.vectors[0] + running), OUT, results + start, 0);
            carried.vectors[0] = LANES % CHANNELS ? last_of_channels(carried.vectors[0] + running)
                                                  : carried.vectors[0] + last_of_channels(running);
        }
        const Lanes ends = carried;
#endif
        for (int i = 0; i < channels; i++) {
            PART sum = 0;
#if LANES == 16
            sum = ends.elements[i];
#endif
            results[i - channels] = 0;
            AS_WRITTEN for (int x = start + i; x < width; x += channels) {
                sums[x] = PLUS(sums[x], SCALAR_TERM(values[x]));
                sum = PLUS(sum, sums[x]);
                results[x] = STORED(sum);
            }
        }
    }
}
