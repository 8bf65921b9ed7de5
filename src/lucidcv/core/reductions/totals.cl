// Folds a TERM of each element, for each channel. Items accumulate whole vectors, and each work-group
// writes one record, which fold.cl merges with the others of its region.

#include "walk.cl"
#include "parts.cl"
#include "sums.cl"
#include "terms.cl"

#if TERM == BITS || TERM == BIT_PAIRS
BIT_COUNTER(bits_in, Parts)
#endif

// NONZERO looks at VALUE_BITS alone, so that a float's bits can stand for it, and counts down.
INLINE Parts term(Parts value) {
#if TERM == MAGNITUDE
    return LESS(value, (Parts)0) ? MINUS((Parts)0, value) : value;
#elif TERM == SQUARE
    return TIMES(value, value);
#elif TERM == NONZERO
    return (value & (PART)VALUE_BITS) != 0 ? (Parts)-1 : (Parts)0;
#elif TERM == BITS || TERM == BIT_PAIRS
    return bits_in(value);
#else
    return value;
#endif
}

INLINE Parts difference(Parts a, Parts b) {
#if TERM == BITS || TERM == BIT_PAIRS
    return a ^ b;
#else
    return MINUS(a, b);
#endif
}

// A NaN in `more` is skipped, except by a sum.
#if FOLD == SUM
#define ACCUMULATE(total, more) total = PLUS(total, more)
#elif FOLD == LARGEST
#define ACCUMULATE(total, more) total = LESS(total, more) ? more : total
#else
#define ACCUMULATE(total, more) total = LESS(more, total) ? more : total
#endif

typedef CHUNK_TYPE(PART, CN) Totals;
#define VECTORS (CN * REPEATS)
// IN_HALVES, a GPU adds plain bytes two at a time, in the halves of a word.
#define WORDS (VECTORS * 4)
#define LOW_BYTES 0x00ff00ff

// A CPU's item takes so many chunks that the sum of its lanes needs 64 bits.
#if CPU_SHAPED && !WIDE_PARTS
#define Total long
#else
#define Total PART
#endif

INLINE void fold_lanes(f64 *slots, Totals totals) {
    UNROLLED for (int c = 0; c < CN; c++) {
        Total total = totals.elements[c];
        UNROLLED for (int i = 1; i < CHUNK_PIXELS; i++) ACCUMULATE(total, totals.elements[i * CN + c]);
        slots[c] = PART_TO_F64(TERM == NONZERO ? -total : total);
    }
}

// A record is CN totals, then CN sums of squares if WITH_SQUARES, then the selected pixels if MASKED.
// With DIFFERENCE, the elements are those of src - other.
__kernel OWN_VECTORS void totals(INPUT(src), INPUT(other), INPUT(mask), __global Record *records, int8 plan)
{
    Totals totals, squares;
    VECTOR(int) selected = 0;
    UNROLLED for (int c = 0; c < VECTORS; c++) {
        totals.vectors[c] = PART_OF((T)NEUTRAL);
        squares.vectors[c] = 0;
    }

#if IN_HALVES
    uint halves[2][WORDS] = {{0}};
#endif
    Walk walk = start_walk(plan);
    FOR_EACH_CHUNK(walk) {
        READ(own, src, walk, NEUTRAL);
#if DIFFERENCE
        READ(subtracted, other, walk, 0);
#endif
#if MASKED
        READ_MASK(chosen, mask, walk);
        CHUNK_TYPE(uchar, CN) spread;
        UNROLLED for (int i = 0; i < CN * LANES; i++) spread.elements[i] = chosen.elements[i / CN];
        selected += CONVERTED(int, chosen.vectors[0]) != 0 ? (VECTOR(int))-1 : (VECTOR(int))0;
#endif
#if IN_HALVES
        const union { Chunk bytes; uint words[WORDS]; } read = {own};
        UNROLLED for (int i = 0; i < WORDS; i++) {
            halves[0][i] += read.words[i] & LOW_BYTES;
            halves[1][i] += read.words[i] >> 8 & LOW_BYTES;
        }
#else
        UNROLLED for (int c = 0; c < VECTORS; c++) {
            Parts value = WIDEN(own.vectors[c]);
#if DIFFERENCE
            value = difference(value, WIDEN(subtracted.vectors[c]));
#endif
#if MASKED
            value = WIDEN(spread.vectors[c]) != (Parts)0 ? value : (Parts)0;
#endif
            const Parts more = term(value);
            ACCUMULATE(totals.vectors[c], more);
            if (WITH_SQUARES) squares.vectors[c] = PLUS(squares.vectors[c], TIMES(value, value));
        }
#endif
    }

#if IN_HALVES
    UNROLLED for (int i = 0; i < 4 * WORDS; i++) totals.elements[i] = halves[i % 2][i / 4] >> i / 2 % 2 * 16 & 0xffff;
#endif
    Record record;
    fold_lanes(record.slots, totals);
#if WITH_SQUARES
    fold_lanes(record.slots + CN, squares);
#endif
#if MASKED
    const CHUNK_TYPE(int, 1) counts = {{selected}};
    int count = 0;
    UNROLLED for (int lane = 0; lane < LANES; lane++) count -= counts.elements[lane];
    record.slots[SLOTS - 1] = f64_from(count);
#endif
    __local Record shared[GROUP];
    merge_group(shared, &record, 1);
    if (ITEM == 0) records[GROUP_INDEX] = record;
}

// The same down each column. An item takes one chunk of columns over a strip of rows, and writes a row
// of `partials` for its strip.
__kernel OWN_VECTORS void column_totals(INPUT(src), __global f64 *partials, int cols, int rows, int strip_rows, int strips)
{
    const int x = get_global_id(0) * CHUNK_PIXELS, strip = get_global_id(1), image = get_global_id(2);
    if (x >= cols || strip >= strips) return;
    Totals totals;
    UNROLLED for (int i = 0; i < REPEATS; i++) totals.vectors[i] = PART_OF((T)NEUTRAL);
    for (int y = strip * strip_rows, end = min(y + strip_rows, rows); y < end; y++) {
        READ_AT(chunk, ROW(const T, src, image, y) + x, cols - x, NEUTRAL);
        UNROLLED for (int i = 0; i < REPEATS; i++) {
            const Parts more = term(WIDEN(chunk.vectors[i]));
            ACCUMULATE(totals.vectors[i], more);
        }
    }
    partials += ((index_t)image * strips + strip) * cols + x;
    UNROLLED for (int lane = 0; lane < CHUNK_PIXELS; lane++)
        if (x + lane < cols) partials[lane] = PART_TO_F64(totals.elements[lane]);
}
