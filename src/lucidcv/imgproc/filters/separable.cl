// A filter that folds along rows and then along columns, in one pass over memory. Rows count elements,
// so the taps of a row lie `channels` apart. Sums run in cv2's order, which decides how floats round:
// a row from left to right, and a column of MIRRORED weights in pairs from its centre outwards.
// The weights of such a pair differ by `sign`.

#include "bordered.cl"
#include "fold.cl"

#if CPU_SHAPED

// Fills `line` with the terms of `count` elements from `first` on.
INLINE void load_line(R *line, __global const T *row, int first, int count, int y, int cols, int channels, int border, T4 fill)
{
    const int start = clamp(-first, 0, count);
    int end = clamp(cols * channels - first, start, count);
    if (y == NO_PIXEL || end - start < LANES)
        end = start;
    for (int i = start; i < end; i += LANES) {
        const int at = min(i, end - LANES);
        AT(__private, R, line + at) = term_of(AT(__global const, T, row + first + at));
    }
    for (int i = start ? 0 : end; i < count; i = i + 1 == start ? end : i + 1) {
        const R term = bordered(row, first + i, y, cols, channels, border, fill);
        line[i] = FOLD == SUM_OF_SQUARES ? term * term : term;
    }
}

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
    const int halo = (size.x - 1) * channels, ring_end = size.y * strip.x;
    for (int i = width + halo; i < width + halo + SPAN; i++)
        line[i] = 0;  // what the last span reads beyond the row, which could otherwise be slow denormals

    for (int y = 1 - size.y, newest = 0; y < height; y++) {
        const int source_y = border_index(top + y + size.y - 1 - anchor.y, rows, border);
        load_line(line, ROW(const T, src, image, max(source_y, 0)), left - anchor.x * channels, width + halo,
                  source_y, cols, channels, border, fill);
        for (int x = 0; x < width; x += LANES) {
            V(R) total = begin_row(AT(__private, R, line + x), row_weights[0]);
            for (int tap = 1; tap < size.x; tap++)
                total = fold_row(total, AT(__private, R, line + x + tap * channels), row_weights[tap]);
            AT(__private, W, ring + newest + x) = CONVERT(W, total);
        }
#define NEXT(slot) (slot + strip.x == ring_end ? 0 : slot + strip.x)
#define PREVIOUS(slot) ((slot ? slot : ring_end) - strip.x)
#define RING(slot) AT(__private, W, ring + slot + x + step * LANES)
        const int oldest = newest = NEXT(newest);
        if (y < 0)
            continue;

        const int first_tap = MIRRORED ? size.y / 2 : 0, first_slot = (oldest + first_tap * strip.x) % ring_end;
        __global D *target = ROW(D, dst, image, top + y) + left;
        for (int x = 0; x < width; x += SPAN) {
            V(D) results[STEPS];
            for (int step = 0; step < STEPS && x + step * LANES < width; step++) {
                V(W) total = begin(RING(first_slot), column_weights[first_tap], delta);
                for (int tap = first_tap + 1, below = first_slot, above = first_slot; tap < size.y; tap++) {
                    below = NEXT(below);
                    above = PREVIOUS(above);
                    total = fold(total, MIRRORED ? fold(RING(below), RING(above), sign) : RING(below), column_weights[tap]);
                }
                results[step] = finish(total, scale);
            }
            store_span(target + x, results, width - x);
        }
    }
}

#if !CPU_SHAPED

// Local memory moves in chunks of 16 bytes. A pitch of an odd number of chunks spreads a column over all banks.
#define PER_CHUNK(type) (16 / (int)sizeof(type))
#define CHUNKS(type, count) (((count) + PER_CHUNK(type) - 1) / PER_CHUNK(type))
#define HALO ((SIZE_X - 1) * CN)
#define STAGED_ROWS (TILE_Y + SIZE_Y - 1)
#define STAGED_CHUNKS CHUNKS(T, TILE_X + HALO)
#define STAGED_PITCH (STAGED_CHUNKS | 1)
#define FOLDED_PITCH (CHUNKS(W, TILE_X) | 1)
#define SHARED_OUT(index, count) for (uint index = get_local_id(0); index < (count); index += GROUP_X)
#define FIRST_TAP (MIRRORED ? SIZE_Y / 2 : 0)

// Copies the source from element `left` of row `top` on into `staged`: whole chunks, and then what the edges leave.
INLINE void stage(__local uint4 *staged, INPUT(src), int left, int top, int cols, int rows, int border, T4 fill)
{
    const int image = get_global_id(2), length = cols * CN;
    const uint start = min(CHUNKS(T, max(-left, 0)), STAGED_CHUNKS);
    const uint end = clamp((length - left) / PER_CHUNK(T), (int)start, STAGED_CHUNKS);
    UNROLLED for (int first = 0; first < STAGED_ROWS * STAGED_CHUNKS; first += GROUP_X) {
        const uint i = first + get_local_id(0), row = i / STAGED_CHUNKS, chunk = i % STAGED_CHUNKS;
        if (row >= STAGED_ROWS || chunk < start || chunk >= end)
            continue;
        const int x = left + chunk * PER_CHUNK(T), y = border_index(top + row, rows, border);
        union { uint4 whole; uint words[4]; T elements[PER_CHUNK(T)]; } loaded;
        if (y != NO_PIXEL) {
            __global const T *source = ROW(const T, src, image, y) + x;
            LOAD_WORDS(loaded.words, 16, source);
        } else {
            UNROLLED for (int e = 0; e < PER_CHUNK(T); e++) loaded.elements[e] = fill_of(fill, (uint)(x + e) % CN);
        }
        staged[row * STAGED_PITCH + chunk] = loaded.whole;
    }
    const int needed = min(TILE_X, length - (int)get_group_id(0) * TILE_X) + HALO;
    const int before = min((int)start * PER_CHUNK(T), needed), after = max(needed - (int)end * PER_CHUNK(T), 0);
    SHARED_OUT(i, (before + after) * STAGED_ROWS) {
        const int row = i % STAGED_ROWS, nth = i / STAGED_ROWS, x = nth < before ? nth : needed - 1 - (nth - before);
        const int y = border_index(top + row, rows, border);
        ((__local T *)(staged + row * STAGED_PITCH))[x] =
            bordered(ROW(const T, src, image, max(y, 0)), left + x, y, cols, CN, border, fill);
    }
}

// Folds RUN neighbouring results of a row. Each element is converted once, and serves all that it reaches.
INLINE void fold_run(__local uint4 *folded, __local const uint4 *staged, __global const R *restrict weights)
{
    union { uint4 chunks[CHUNKS(T, RUN + HALO)]; T elements[RUN + HALO]; } source;
    UNROLLED for (int i = 0; i < CHUNKS(T, RUN + HALO); i++) source.chunks[i] = staged[i];
    R totals[RUN];
    UNROLLED for (int tap = 0; tap < SIZE_X; tap++)
        UNROLLED for (int x = 0; x < RUN; x++) {
            const R term = term_of(source.elements[x + tap * CN]);
            totals[x] = tap ? fold_row(totals[x], term, weights[tap]) : begin_row(term, weights[0]);
        }
    union { uint4 chunks[CHUNKS(W, RUN)]; W elements[RUN]; } result;
    UNROLLED for (int x = 0; x < RUN; x++) result.elements[x] = totals[x];
    UNROLLED for (int i = 0; i < CHUNKS(W, RUN); i++) folded[i] = result.chunks[i];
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
    stage(staged, PASS(src), left - anchor.x * CN, top - anchor.y, cols, rows, border, fill);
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
