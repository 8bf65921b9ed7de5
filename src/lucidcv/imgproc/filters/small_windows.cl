// Filters with small windows on a GPU. A work-item computes SPAN elements of DEPTH rows in its registers.
// Where the source has 8 bits and every total fits 16, the elements are PAIRED.

#include "fold.cl"
#include "patch.cl"

#if PAIRED

#include "pairs.cl"
#define VALUES PAIRS
typedef uint Value;
#define VALUE_AT(row, value, tap) pair_at(&patch[row], FIRST_OF(value) + (tap) * CN)

// A negative lower half borrows from the upper one. The bias, which makes every total positive, pays that back.
#define BIAS ((W)-1 < 0 && FOLD < MINIMUM ? 0x8000 : 0)

INLINE uint fold_value(uint total, uint pair, int weight)
{
    return FOLD == WEIGHTED  ? pair * weight + total
           : FOLD == MINIMUM ? lower(total, pair)
           : FOLD == MAXIMUM ? upper(total, pair)
                             : total + pair;
}

INLINE uint begin_value(uint pair, int weight, W delta)
{
    return FOLD >= MINIMUM ? pair : fold_value((delta + BIAS) * BOTH_HALVES, pair, weight);
}

INLINE void store_totals(__global D *target, uint *totals, S scale, int room)
{
    EACH_PAIR totals[pair] ^= BIAS * BOTH_HALVES;
#if FINISH == SHIFTED_DOWN
    EACH_PAIR totals[pair] = totals[pair] >> SHIFT & (0xffff >> SHIFT) * BOTH_HALVES;
#endif
    if (FINISH == UNSCALED ? (sizeof(D) == sizeof(W)) & !SATURATES : FINISH == SHIFTED_DOWN) {
        store_pairs(target, totals, room);
        return;
    }
    D results[SPAN];
    EACH_PAIR {
        results[FIRST_OF(pair)] = finish((W)totals[pair], scale);
        results[FIRST_OF(pair) + 2] = finish((W)(totals[pair] >> 16), scale);
    }
    store_span(target, results, room);
}

#else

#define VALUES SPAN
typedef W Value;
#define VALUE_AT(row, value, tap) (W) PATCH_AT(patch[row], (value) + (tap) * CN)
#define fold_value fold
#define begin_value begin

INLINE void store_totals(__global D *target, W *totals, S scale, int room)
{
    D results[SPAN];
    EACH_STEP results[step] = finish(totals[step], scale);
    store_span(target, results, room);
}

#endif

#define EACH_VALUE UNROLLED for (int value = 0; value < VALUES; value++)

// For PAIRED elements only.
__kernel void separable_patches(
    INPUT(src), OUTPUT(dst), int cols, int rows, int border, T4 fill, int8 row_weights, int8 column_weights, W delta, S scale)
{
    const int x = get_global_id(0) * SPAN, y = get_global_id(1) * DEPTH, room = cols * CN - x;
    if (room <= 0 || y >= rows)
        return;
    PatchRow patch[PATCH_ROWS];
    load_patch(patch, PASS(src), x, y, cols, rows, border, fill);
    const union { int8 all; int at[8]; } across = {row_weights}, down = {column_weights};

    Value folded[PATCH_ROWS][VALUES];
    EACH_PATCH_ROW {
        EACH_VALUE {
            Value total = VALUE_AT(row, value, 0) * (FOLD == WEIGHTED ? across.at[0] : 1);
            UNROLLED for (int tap = 1; tap < SIZE_X; tap++) total = fold_value(total, VALUE_AT(row, value, tap), across.at[tap]);
            folded[row][value] = total;
        }
        const int top = row - (SIZE_Y - 1);
        if (top < 0)
            continue;
        Value totals[VALUES];
        EACH_VALUE {
            totals[value] = begin_value(folded[top][value], down.at[0], delta);
            UNROLLED for (int tap = 1; tap < SIZE_Y; tap++)
                totals[value] = fold_value(totals[value], folded[top + tap][value], down.at[tap]);
        }
        if (y + top < rows)
            store_totals(ROW(D, dst, get_global_id(2), y + top) + x, totals, scale, room);
    }
}

// TAPS has a bit for each place in the window, row by row, that takes part.
__kernel void patches_of_any_shape(
    INPUT(src), OUTPUT(dst), int cols, int rows, int border, T4 fill, __global const W *restrict weights, W delta, S scale)
{
    const int x = get_global_id(0) * SPAN, y = get_global_id(1) * DEPTH, room = cols * CN - x;
    if (room <= 0 || y >= rows)
        return;
    PatchRow patch[PATCH_ROWS];
    load_patch(patch, PASS(src), x, y, cols, rows, border, fill);
    UNROLLED for (int top = 0; top < DEPTH; top++) {
        Value totals[VALUES];
        UNROLLED for (int tap = 0; tap < SIZE_X * SIZE_Y; tap++) {
            const ulong bit = 1ul << tap;
            if (TAPS & bit)
                EACH_VALUE {
                    const Value term = VALUE_AT(top + tap / SIZE_X, value, tap % SIZE_X);
                    totals[value] = TAPS & bit - 1 ? fold_value(totals[value], term, weights[tap]) : begin_value(term, weights[tap], delta);
                }
        }
        if (y + top < rows)
            store_totals(ROW(D, dst, get_global_id(2), y + top) + x, totals, scale, room);
    }
}
