// Resamples on a GPU with a fixed number of TAPS. A work-group makes a tile of TILE_PIXELS by TILE_ROWS.
//
// First a work-item takes one pixel's column, and leaves its sums across the tile's KEPT_ROWS source rows in local memory.
// Then it takes spans of SPAN elements, and sums those down. tables.py lays the tables out.

#include "sums.cl"
#include "words.cl"
#define D T
#include "imgproc/filters/spans.cl"

#define TILE_PIXELS (GROUP_X < LEAST_TILE_PIXELS ? LEAST_TILE_PIXELS : GROUP_X)
#define TILE_ELEMENTS (TILE_PIXELS * CN)
#define SPANS (TILE_ELEMENTS / SPAN)
#define ROWS_PER_ITEM (KEPT_ROWS / GROUP_Y)

typedef JOIN(SUM, 4) four_sums;

INLINE SUM weighted_across(SUM value, int weight_bits) { return TAPS == 1 ? value : weighted(value, WEIGHT(weight_bits)); }

// Each tap is the index of a pixel and the bits of its weight. Here they are neighbours.
INLINE void sum_neighbours(const Neighbours *pixels, const int2 *taps, __local SUM *out)
{
    UNROLLED for (int c = 0; c < CN; c++) {
        SUM sum = 0;
        UNROLLED for (int tap = 0; tap < TAPS; tap++) {
#if FLOAT_SUM
            const float planted = planted_element(pixels, tap * CN + c);
            const SUM product = weighted_across(IS_PLANTED ? planted - PLANTED_IN : planted, taps[tap].y);
#else
            const SUM product = weighted_across(whole_element(pixels, tap * CN + c), taps[tap].y);
#endif
            sum = tap ? sum + product : product;
        }
        out[c] = before_down(sum);
    }
}

INLINE void sum_scattered(__global const T *row, const int2 *taps, __local SUM *out)
{
    UNROLLED for (int c = 0; c < CN; c++) {
        SUM sum = weighted_across(row[taps[0].x * CN + c], taps[0].y);
        UNROLLED for (int tap = 1; tap < TAPS; tap++)
            sum += weighted_across(row[taps[tap].x * CN + c], taps[tap].y);
        out[c] = before_down(sum);
    }
}

INLINE void sum_column(__global const uchar *memory, index_t start, index_t step, int cols, const int2 *taps,
                       __global const int *rows, __local SUM *out)
{
    bool are_neighbours = taps[0].x + TAPS + SPARE_PIXELS <= cols;
    UNROLLED for (int tap = 1; tap < TAPS; tap++)
        are_neighbours &= taps[tap].x == taps[0].x + tap;
    if (!are_neighbours) {
        _Pragma("unroll 4") for (int slot = 0; slot < ROWS_PER_ITEM; slot++)
            sum_scattered((__global const T *)(memory + (start + rows[slot] * step)), taps, out + slot * TILE_ELEMENTS);
        return;
    }
    start += (index_t)taps[0].x * PIXEL_BYTES;
    // The loads of BURST rows are in flight together.
    _Pragma("nounroll") for (int first = 0; first < ROWS_PER_ITEM; first += BURST) {
        int burst[BURST];
        Neighbours pixels[BURST];
        UNROLLED for (int turn = 0; turn < BURST; turn += 4) {
            const int4 four = *(__global const int4 *)(rows + first + turn);
            burst[turn] = four.s0, burst[turn + 1] = four.s1, burst[turn + 2] = four.s2, burst[turn + 3] = four.s3;
        }
        UNROLLED for (int turn = 0; turn < BURST; turn++)
            read_neighbours(memory, start + burst[turn] * step, pixels + turn);
        UNROLLED for (int turn = 0; turn < BURST; turn++)
            sum_neighbours(pixels + turn, taps, out + (first + turn) * TILE_ELEMENTS);
    }
}

// `down` holds the number of the first of TAPS kept rows, and then their weights.
INLINE void sum_span(__local const four_sums *kept, __global const int *down, int8 plan, T *results)
{
    kept += down[0] * (TILE_ELEMENTS / 4);
    UNROLLED for (int part = 0; part < SPAN / 4; part++) {
        SUM totals[4];
        UNROLLED for (int tap = 0; tap < TAPS; tap++) {
            const four_sums four = kept[tap * (TILE_ELEMENTS / 4) + part];
            const SUM each[4] = {four.s0, four.s1, four.s2, four.s3};
            UNROLLED for (int lane = 0; lane < 4; lane++)
                totals[lane] = TAPS == 1 ? each[lane] : (tap ? totals[lane] : 0) + weighted_down(each[lane], down[1 + tap]);
        }
        UNROLLED for (int lane = 0; lane < 4; lane++)
            results[4 * part + lane] = finish(totals[lane], plan);
    }
}

__kernel void resample_tiles(INPUT(src), OUTPUT(dst), __global const int2 *restrict across,
                             __global const int *restrict down, int8 plan, int4 sizes)
{
    __local four_sums kept[KEPT_ROWS * TILE_ELEMENTS / 4];
    const int left = (uint)get_global_id(0) / GROUP_X * TILE_PIXELS, tile = (uint)get_global_id(1) / GROUP_Y;
    const int image = get_global_id(2), cols = sizes.z, top = tile * TILE_ROWS(plan), slot = get_local_id(1) * ROWS_PER_ITEM;
    UNROLLED for (int turn = 0; turn < TILE_PIXELS / GROUP_X; turn++) {
        const int pixel = turn * GROUP_X + get_local_id(0);
        int2 taps[TAPS];
        UNROLLED for (int tap = 0; tap < TAPS; tap++)
            taps[tap] = across[tap * cols + min(left + pixel, cols - 1)];
        sum_column(src, ROW_OFFSET(src, image, 0), src_step, sizes.x, taps, down + (tile * KEPT_ROWS + slot),
                   (__local SUM *)kept + slot * TILE_ELEMENTS + pixel * CN);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint tasks = min(TILE_ROWS(plan), sizes.w - top) * SPANS;
    _Pragma("nounroll") for (uint task = get_local_id(1) * GROUP_X + get_local_id(0); task < tasks; task += GROUP_X * GROUP_Y) {
        const int y = top + task / SPANS, span = task % SPANS, x = left * CN + span * SPAN;
        T results[SPAN];
        sum_span(kept + span * (SPAN / 4), down + (SPLIT(plan) + y * (1 + TAPS)), plan, results);
        store_span((__global T *)(dst + (ROW_OFFSET(dst, image, y) + (index_t)x * (int)sizeof(T))), results, cols * CN - x);
    }
}
