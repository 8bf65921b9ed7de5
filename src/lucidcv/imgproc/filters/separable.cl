// A filter that folds along rows and then along columns, in one pass over memory. Rows count elements,
// so the taps of a row lie `channels` apart. Sums run in cv2's order, which decides how floats round:
// a row from left to right, and a column of MIRRORED weights in pairs from its centre outwards.
// The weights of such a pair differ by `sign`.

#include "bordered.cl"
#include "fold.cl"

#if CPU_SHAPED
#include "strips.cl"
#endif

// A small square window has its SIDE compiled in, so that its taps are unrolled and its weights stay in registers.
#if SIDE
#define TAPS(count) SIDE
#define EACH_TAP UNROLLED
#else
#define TAPS(count) (count)
#define EACH_TAP AS_WRITTEN
#endif

// A work-item walks down a strip of `strip.x` elements by `strip.y` rows. It folds each source row into
// a ring of the last `size.y` rows, and then the ring into a row of results.
__kernel OWN_VECTORS void separable_strips(
    INPUT(src), OUTPUT(dst), int cols, int rows, int2 anchor, int border, T4 fill,
    __global const R *restrict row_weights, __global const W *restrict column_weights, W sign, W delta, S scale,
    int channels, int2 size, int2 strip)
{
    R line[LINE_LENGTH] __attribute__((aligned(64)));
    W ring[RING_LENGTH] __attribute__((aligned(64)));
    const int left = get_global_id(0) * strip.x, top = get_global_id(1) * strip.y, image = get_global_id(2);
    const int width = min(strip.x, cols * channels - left), height = min(strip.y, rows - top);
    const int size_x = TAPS(size.x), size_y = TAPS(size.y), halo = (size_x - 1) * channels;
    for (int i = width + halo; i < width + halo + SPAN; i++)
        line[i] = 0;  // what the last span reads beyond the row, which could otherwise be slow denormals
    Lines lines;
    plan_lines(&lines, left - anchor.x * channels, width + halo, cols, channels, border, fill);
    // For a small SIDE, copying a row costs more than converting it for each tap, so these spans read the image itself.
    const int direct = (lines.start + LANES - 1) & -LANES, direct_end = (lines.end - halo) & -LANES;
    const int2 gap = SIDE ? (int2)(direct + halo, direct_end) : NO_GAP;
    W *window[TAPS(RING_LENGTH / SPAN)];  // the ring's rows, from the oldest to the newest
    EACH_TAP for (int tap = 0; tap < size_y; tap++)
        window[tap] = ring + tap * strip.x;

    for (int y = 1 - size_y; y < height; y++) {
        __global const T *source = load_line(line, &lines, PASS(src), top + y + size_y - 1 - anchor.y, rows, border, gap);
        W *newest = window[0];
        EACH_TAP for (int tap = 1; tap < size_y; tap++)
            window[tap - 1] = window[tap];
        window[size_y - 1] = newest;
        __global D *target = ROW(D, dst, image, top + max(y, 0)) + left;
        AS_WRITTEN for (long x = 0; x < width; x += LANES) {
#define IN_IMAGE(at) term_of(AT(__global const, T, source + (at)))
#define IN_LINE(at) AT(__private, R, line + (at))
#define FOLD_ALONG_ROW(terms)                        \
    along_row = begin_row(terms(x), row_weights[0]); \
    EACH_TAP for (int tap = 1; tap < size_x; tap++)  \
        along_row = fold_row(along_row, terms(x + (long)tap * channels), row_weights[tap])
            VECTOR(R) along_row;
            if (SIDE && source && x >= direct && x < direct_end) {
                prefetch_below(source + x, src_step);
                FOLD_ALONG_ROW(IN_IMAGE);
            } else {
                FOLD_ALONG_ROW(IN_LINE);
            }
            AT(__private, W, newest + x) = CONVERTED(W, along_row);
            if (y < 0)
                continue;

#define RING(tap) AT(__private, W, window[tap] + x)
            const int first_tap = MIRRORED ? size_y / 2 : 0;
            VECTOR(W) total = begin(RING(first_tap), column_weights[first_tap], delta);
            EACH_TAP for (int tap = first_tap + 1; tap < size_y; tap++)
                total = fold(total, MIRRORED ? fold(RING(tap), RING(size_y - 1 - tap), sign) : RING(tap), column_weights[tap]);
            const VECTOR(D) results = finish(total, scale);
            UNROLLED for (int byte = 0; byte < sizeof(results); byte += CACHE_LINE)
                PREFETCH((__global uchar *)(target + x) + dst_step + byte);
            store_span(target + x, &results, width - x);
        }
    }
}

// Integer sums over a box of any height. A work-item walks down a strip, and keeps the sum of each of its columns up to
// date. Along a row it sums `stride` columns at a time, and then those sums.
__kernel OWN_VECTORS void box_strips(
    INPUT(src), OUTPUT(dst), int cols, int rows, int2 anchor, int border, T4 fill, W delta, S scale,
    int channels, int2 size, int2 strip, int stride)
{
    W line[LINE_LENGTH] __attribute__((aligned(64))), columns[LINE_LENGTH] __attribute__((aligned(64)));
    const int left = get_global_id(0) * strip.x, top = get_global_id(1) * strip.y, image = get_global_id(2);
    const int width = min(strip.x, cols * channels - left), height = min(strip.y, rows - top);
    const int count = width + (size.x - 1) * channels;
    for (int i = 0; i < count + 2 * SPAN; i++)
        columns[i] = line[i] = 0;
    Lines lines;
    plan_lines(&lines, left - anchor.x * channels, count, cols, channels, border, fill);
#define UPDATE_COLUMNS(row, change)                                                   \
    load_line(line, &lines, PASS(src), top + (row) - anchor.y, rows, border, NO_GAP); \
    for (int x = 0; x < count; x += LANES)                                            \
        AT(__private, W, columns + x) change AT(__private, W, line + x);
    for (int y = 1 - size.y; y < height; y++) {
        UPDATE_COLUMNS(y + size.y - 1, +=)
        if (y < 0)
            continue;
        for (int x = 0; x < count - (stride - 1) * channels; x += LANES) {
            VECTOR(W) total = 0;
            for (int tap = 0; tap < stride; tap++)
                total += AT(__private, W, columns + x + tap * channels);
            AT(__private, W, line + x) = total;
        }
        for (int x = 0; x < width; x += SPAN) {
            VECTOR(D) results[STEPS];
            for (int step = 0, at = x; step < STEPS && at < width; step++, at += LANES) {
                VECTOR(W) total = delta;
                int tap = 0;
                for (; tap + stride <= size.x; tap += stride)
                    total += AT(__private, W, line + at + tap * channels);
                for (; tap < size.x; tap++)
                    total += AT(__private, W, columns + at + tap * channels);
                results[step] = finish(total, scale);
            }
            store_span(ROW(D, dst, image, top + y) + left + x, results, width - x);
        }
        UPDATE_COLUMNS(y, -=)
    }
}

#if !CPU_SHAPED

// A pitch of an odd number of chunks spreads a column over all banks.
#define HALO ((SIZE_X - 1) * CN)
#define STAGED_ROWS (TILE_Y + SIZE_Y - 1)
#define STAGED_CHUNKS CHUNKS(T, TILE_X + HALO)
#define STAGED_PITCH (STAGED_CHUNKS | 1)
#define FOLDED_PITCH (CHUNKS(W, TILE_X) | 1)
#define FIRST_TAP (MIRRORED ? SIZE_Y / 2 : 0)
#include "staging.cl"

// Folds RUN neighbouring results of a row. Each element is converted once, and serves all that it reaches.
INLINE void fold_run(__local uint4 *folded, __local const uint4 *staged, __global const R *weights)
{
    union { uint words[CHUNKS(T, RUN + HALO)][4]; T elements[RUN + HALO]; } source;
    UNROLLED for (int i = 0; i < CHUNKS(T, RUN + HALO); i++) {
        const uint4 chunk = staged[i];
        uint *words = source.words[i];
        words[0] = chunk.x, words[1] = chunk.y, words[2] = chunk.z, words[3] = chunk.w;
    }
    R totals[RUN];
    UNROLLED for (int tap = 0; tap < SIZE_X; tap++)
        UNROLLED for (int x = 0; x < RUN; x++) {
            const R term = term_of(source.elements[x + tap * CN]);
            totals[x] = tap ? fold_row(totals[x], term, weights[tap]) : begin_row(term, weights[0]);
        }
    union { uint words[CHUNKS(W, RUN)][4]; W elements[RUN]; } result;
    UNROLLED for (int x = 0; x < RUN; x++) result.elements[x] = totals[x];
    UNROLLED for (int i = 0; i < CHUNKS(W, RUN); i++)
        folded[i] = (uint4)(result.words[i][0], result.words[i][1], result.words[i][2], result.words[i][3]);
}

#endif

// A work-group computes a tile of TILE_X elements by TILE_Y rows: it stages the source in local memory,
// folds the rows there in runs of RUN elements, and then the columns in blocks of SPAN by DEPTH.
__kernel void separable_tiles(
    INPUT(src), OUTPUT(dst), int cols, int rows, int2 anchor, int border, T4 fill,
    __global const R *restrict row_weights, __global const W *restrict column_weights, W sign, W delta, S scale)
{
    __local uint4 staged[STAGED_ROWS * STAGED_PITCH] __attribute__((aligned(32)));
    __local uint4 folded[STAGED_ROWS * FOLDED_PITCH] __attribute__((aligned(32)));
    const int left = get_group_id(0) * TILE_X, top = get_group_id(1) * TILE_Y;
    stage(staged, PASS(src), left - anchor.x * CN, top - anchor.y, min(TILE_X, cols * CN - left) + HALO, cols, rows, border, fill);
    barrier(CLK_LOCAL_MEM_FENCE);

    SHARED_OUT(i, STAGED_ROWS * (TILE_X / RUN)) {
        const uint row = i % STAGED_ROWS, run = i / STAGED_ROWS;
        fold_run(folded + row * FOLDED_PITCH + run * CHUNKS(W, RUN), staged + row * STAGED_PITCH + run * CHUNKS(T, RUN), row_weights);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    SHARED_OUT(i, TILE_X / SPAN * (TILE_Y / DEPTH)) {
        const int x = i % (TILE_X / SPAN) * SPAN, y = i / (TILE_X / SPAN) * DEPTH, room = cols * CN - left - x;
        if (room <= 0 || top + y >= rows)
            continue;
        typedef struct __attribute__((aligned(SPAN * sizeof(W) < 16 ? SPAN * sizeof(W) : 16))) { W at[SPAN]; } Span;
        Span window[DEPTH + SIZE_Y - 1];
        W totals[DEPTH][SPAN];
        UNROLLED for (int row = 0; row < DEPTH + SIZE_Y - 1; row++) {
            window[row] = ((__local const Span *)(folded + (y + row) * FOLDED_PITCH))[x / SPAN];
            UNROLLED for (int out = 0; out < DEPTH; out++) {
                const int tap = row - out;
                if (tap < FIRST_TAP || tap >= SIZE_Y)
                    continue;
                UNROLLED for (int e = 0; e < SPAN; e++) {
                    W value = window[row].at[e];
                    if (MIRRORED && tap > FIRST_TAP)
                        value = fold(value, window[out + SIZE_Y - 1 - tap].at[e], sign);
                    totals[out][e] = tap == FIRST_TAP ? begin(value, column_weights[tap], delta)
                                                      : fold(totals[out][e], value, column_weights[tap]);
                }
            }
        }
        UNROLLED for (int out = 0; out < DEPTH; out++) {
            D results[SPAN];
            UNROLLED for (int e = 0; e < SPAN; e++) results[e] = finish(totals[out][e], scale);
            if (top + y + out < rows)
                store_span(ROW(D, dst, get_global_id(2), top + y + out) + left + x, results, room);
        }
    }
}
