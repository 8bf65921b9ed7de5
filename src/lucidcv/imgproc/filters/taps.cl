// A filter of any shape and size, given as a list of taps into a source that already has its border.
// A work-item folds all taps for one span of a row. With MIRRORED, each tap after the first also
// stands for its mirror image about the first, whose weight differs by `sign`.
// With a CARRY_PERIOD, the total moves into a second one after that many taps, and keeps what rounding left over.

#include "fold.cl"

INLINE void load_terms(VECTOR(W) *terms, PASSED(src), int x, int y)
{
    __global const T *source = ROW(const T, src, get_global_id(2), y) + x;
    VECTOR(T) elements[STEPS];
    LOAD_SPAN(elements, T, source);
    EACH_STEP terms[step] = CONVERTED(W, term_of(elements[step]));
}

__kernel OWN_VECTORS void fold_taps(
    INPUT(src), OUTPUT(dst), int length, int rows, __global const int2 *restrict taps,
    __global const W *restrict weights, int count, W sign, W delta, S scale)
{
    const int x = get_global_id(0) * SPAN, y = get_global_id(1);
    if (x >= length || y >= rows)
        return;
    VECTOR(W) totals[STEPS], terms[STEPS], mirrored[STEPS];
    load_terms(terms, PASS(src), x + taps[0].x, y + taps[0].y);
    EACH_STEP totals[step] = begin(terms[step], weights[0], delta);
#if CARRY_PERIOD
    VECTOR(W) carried[STEPS] = {0};
#endif
    for (int tap = 1; tap < count; tap++) {
        load_terms(terms, PASS(src), x + taps[tap].x, y + taps[tap].y);
        if (MIRRORED) {
            load_terms(mirrored, PASS(src), x + 2 * taps[0].x - taps[tap].x, y + 2 * taps[0].y - taps[tap].y);
            EACH_STEP terms[step] = fold(terms[step], mirrored[step], sign);
        }
        EACH_STEP totals[step] = fold(totals[step], terms[step], weights[tap]);
#if CARRY_PERIOD
        if (tap % CARRY_PERIOD == 0)
            EACH_STEP {
                const VECTOR(W) sum = carried[step] + totals[step];
                totals[step] -= sum - carried[step];
                carried[step] = sum;
            }
#endif
    }
#if CARRY_PERIOD
    EACH_STEP totals[step] += carried[step];
#endif
    VECTOR(D) results[STEPS];
    EACH_STEP results[step] = finish(totals[step], scale);
    store_span(ROW(D, dst, get_global_id(2), y) + x, results, length - x);
}
