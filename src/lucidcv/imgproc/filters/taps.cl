// A filter of any shape and size, given as a list of taps into a source that already has its border.
// A work-item folds all taps for one span of a row. With MIRRORED, each tap after the first also
// stands for its mirror image about the first, whose weight differs by `sign`.

#include "fold.cl"

#define EACH_STEP UNROLLED for (int i = 0; i < SPAN; i += LANES)

INLINE void load_terms(V(W) *terms, INPUT(src), int x, int y)
{
    __global const T *source = ROW(const T, src, get_global_id(2), y) + x;
    V(T) window[SPAN - LANES + 1];
    LOAD_WINDOW(window, T, SPAN, source);
    EACH_STEP terms[i / LANES] = CONVERT(W, term_of(window[i]));
}

__kernel OWN_VECTORS void fold_taps(
    INPUT(src), OUTPUT(dst), int length, int rows, __global const int2 *restrict taps,
    __global const W *restrict weights, int count, W sign, W delta, S scale)
{
    const int x = get_global_id(0) * SPAN, y = get_global_id(1);
    if (x >= length || y >= rows)
        return;
    V(W) totals[STEPS], terms[STEPS], mirrored[STEPS];
    load_terms(terms, PASS(src), x + taps[0].x, y + taps[0].y);
    EACH_STEP totals[i / LANES] = begin(terms[i / LANES], weights[0], delta);
    for (int tap = 1; tap < count; tap++) {
        load_terms(terms, PASS(src), x + taps[tap].x, y + taps[tap].y);
        if (MIRRORED) {
            load_terms(mirrored, PASS(src), x + 2 * taps[0].x - taps[tap].x, y + 2 * taps[0].y - taps[tap].y);
            EACH_STEP terms[i / LANES] = fold(terms[i / LANES], mirrored[i / LANES], sign);
        }
        EACH_STEP totals[i / LANES] = fold(totals[i / LANES], terms[i / LANES], weights[tap]);
    }
    V(D) results[STEPS];
    EACH_STEP results[i / LANES] = finish(totals[i / LANES], scale);
    store_span(ROW(D, dst, get_global_id(2), y) + x, results, length - x);
}
