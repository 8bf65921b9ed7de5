// Resamples on a CPU, without gathers. A work-item goes down a tile in bands of LANES source rows. It transposes a band,
// so that a vector holds one column of it and each tap across is a plain load. The sums across are transposed back into
// a ring of rows, from which the results are summed down. tables.py lays out the taps.

#include "sums.cl"

// Rows are transposed in chunks of four words.
#define CHUNK_BYTES 16
#define RING_ROWS (2 * LANES)
// An odd number of cache lines, so that the ring's rows do not compete for the same places in the cache.
#define RING_PITCH (TILE_ELEMENTS + 64 / (int)sizeof(KEPT))
#define KEPT_PER_WORD (4 / (int)sizeof(KEPT))

// TAPS is the number of taps each way, or 0 for areas, where it is an argument.
#if TAPS
#define EACH_TAP UNROLLED
#else
#define EACH_TAP AS_WRITTEN
#endif

// The sums across are kept as KEPT, which has 16 bits where they are NARROW.
#if NARROW
#define KEPT ushort
#else
#define KEPT SUM
#endif
typedef VECTOR(KEPT) kept_sums;

#define PAIRS(a, b, n) SHUFFLE(uint16, a, b, n, n + 16, n + 1, n + 17, n + 4, n + 20, n + 5, n + 21, \
                               n + 8, n + 24, n + 9, n + 25, n + 12, n + 28, n + 13, n + 29)
#define HALVES(a, b, n) SHUFFLE(uint16, a, b, n, n + 1, n + 16, n + 17, n + 4, n + 5, n + 20, n + 21, \
                                n + 8, n + 9, n + 24, n + 25, n + 12, n + 13, n + 28, n + 29)

// Transposes each of the four 4x4 matrices that stand side by side in four vectors.
INLINE void transpose_chunks(uints *v)
{
    const uints a = PAIRS(v[0], v[1], 0), b = PAIRS(v[2], v[3], 0), c = PAIRS(v[0], v[1], 2), d = PAIRS(v[2], v[3], 2);
    v[0] = HALVES(a, b, 0), v[1] = HALVES(a, b, 2), v[2] = HALVES(c, d, 0), v[3] = HALVES(c, d, 2);
}

// Fills `columns` with the words of `chunks` chunks from the byte `start` on. The last chunk ends with the row.
INLINE void load_band(uints *columns, __global const uchar *const *rows, int start, int chunks, int row_bytes)
{
    AS_WRITTEN for (int chunk = 0; chunk < chunks; chunk++) {
        const uint at = min(start + chunk * CHUNK_BYTES, row_bytes - CHUNK_BYTES);
        uints words[4];
#define CHUNK_OF(row) LOOSE(uint4, rows[row] + at)
        UNROLLED for (int i = 0; i < 4; i++)
            words[i] = (uints)(CHUNK_OF(i), CHUNK_OF(i + 4), CHUNK_OF(i + 8), CHUNK_OF(i + 12));
        transpose_chunks(words);
        UNROLLED for (int i = 0; i < 4; i++) columns[4 * chunk + i] = words[i];
    }
}

// A place counts the bytes of `columns`, so that the element is in the low bits of each word.
INLINE sums column_at(const uints *columns, uint place)
{
    const uints words = ((const struct __attribute__((packed)) { uints held; } *)((const uchar *)columns + place))->held;
    if (IS_FLOAT)
        return CONVERTED(SUM, as_float16(words));
    return CONVERTED(SUM, LOWEST ? as_int16(words << 16) >> 16 : as_int16(words) & HIGHEST);
}

// The mask changes no weight. It tells the compiler that 16-bit multiplications will do, which x86 does much faster.
#if NARROW
#define WEIGHT_ACROSS(bits) ((sums)(bits) & SHRT_MAX)
#else
#define WEIGHT_ACROSS WEIGHT
#endif

INLINE uints sum_across(const uints *columns, __global const int *taps, int8 plan)
{
    sums sum = weighted(column_at(columns, taps[0]), WEIGHT_ACROSS(taps[1]));
    EACH_TAP for (int tap = 1; tap < TAPS_ACROSS(plan); tap++)
        sum += weighted(column_at(columns, taps[2 * tap]), WEIGHT_ACROSS(taps[2 * tap + 1]));
    return as_uint16(before_down(sum));
}

// Fills LANES rows of the ring with at least `width` sums.
INLINE void sum_band(KEPT *ring, const uints *columns, __global const int *taps, int width, int8 plan)
{
    AS_WRITTEN for (int x = 0; x < width; x += 4 * KEPT_PER_WORD) {
        uints words[4];
        UNROLLED for (int i = 0; i < 4; i++, taps += 2 * TAPS_ACROSS(plan) * KEPT_PER_WORD) {
            words[i] = sum_across(columns, taps, plan);
            if (NARROW)
                words[i] |= sum_across(columns, taps + 2 * TAPS, plan) << 16;
        }
        transpose_chunks(words);
#define CHUNK_IN(row) *(uint4 *)(ring + (row) * RING_PITCH + x)
        UNROLLED for (int i = 0; i < 4; i++) {
            CHUNK_IN(i) = words[i].lo.lo, CHUNK_IN(i + 4) = words[i].lo.hi;
            CHUNK_IN(i + 8) = words[i].hi.lo, CHUNK_IN(i + 12) = words[i].hi.hi;
        }
    }
}

#if TAPS

INLINE elements sum_down(const KEPT *const *rows, int x, const int *weights, int8 plan)
{
    kept_sums total = 0;
    UNROLLED for (int tap = 0; tap < TAPS; tap++) {
        const kept_sums across = AT(const __private, KEPT, rows[tap] + x);
#if !NARROW
        total += weighted_down(across, weights[tap]);
#elif ROUNDING == TRUNCATING
        total += CONVERTED(ushort, CONVERTED(uint, across) * CONVERTED(uint, (kept_sums)(ushort)weights[tap]) >> 16);
#else
        total += across * (ushort)weights[tap];
#endif
    }
#if NARROW
    const ushort shift = ROUNDING == TRUNCATING ? 2 : SHIFT(plan);
    return CONVERTED(T, (total + (ushort)(1 << shift >> 1)) >> shift);
#else
    return finish(total, plan);
#endif
}

#elif ROUNDING == AVERAGED
#define FINISHED(total) CONVERTED(T, averaged(total, BOX_AREA(plan), plan))
#else
#define FINISHED(total) finish(total, plan)
#endif

// `across` has the first byte and the chunks of each tile, and then the taps of each element. `down` has the first and
// the end row of the result and the source rows of each tile, and then for each row the first of these and its weights.
__kernel OWN_VECTORS void resample_bands(INPUT(src), OUTPUT(dst), __global const int *restrict across,
                                         __global const int *restrict down, int8 plan, int taps_start, int tile_elements,
                                         int row_bytes, int row_elements)
{
    uints columns[TILE_BYTES / 4 + 1];
    KEPT ring[RING_ROWS * RING_PITCH] __attribute__((aligned(64)));
    const int tile = get_global_id(0), image = get_global_id(2), left = tile * tile_elements;
    const int width = min(tile_elements, row_elements - left), start = across[2 * tile], chunks = across[2 * tile + 1];
    __global const int *listed = down + (index_t)get_global_id(1) * (TILE_ROWS(plan) + 2) + 2;
    __global const int *taps = across + taps_start + (index_t)left * 2 * TAPS_ACROSS(plan);
    columns[4 * chunks] = 0;
#define RING_ROW(number) (ring + (uint)(number) % RING_ROWS * RING_PITCH)
#define SUM_ACROSS_UNTIL(end)                                                          \
    for (; summed < (end); summed += LANES) {                                          \
        __global const uchar *rows[LANES];                                             \
        for (int i = 0; i < LANES; i++)                                                \
            rows[i] = ROW(const uchar, src, image, listed[summed + i]);                \
        load_band(columns, rows, start, chunks, row_bytes);                            \
        sum_band(RING_ROW(summed), columns, taps, (width + LANES - 1) & -LANES, plan); \
    }

    for (int y = listed[-2], summed = 0; y < listed[-1]; y++) {
        __global const int *uses = down + SPLIT(plan) + (index_t)y * (TAPS_DOWN(plan) + 1);
#if TAPS
        SUM_ACROSS_UNTIL(uses[0] + TAPS)
        const KEPT *rows[TAPS];
        int weights[TAPS];
        UNROLLED for (int tap = 0; tap < TAPS; tap++)
            rows[tap] = RING_ROW(uses[0] + tap), weights[tap] = uses[1 + tap];
#define RESULTS(x) sum_down(rows, x, weights, plan)
#else
        // An area may be higher than the ring, so each of its rows is added as it comes.
        sums totals[TILE_ELEMENTS / LANES];
        AS_WRITTEN for (int x = 0; x < width; x += LANES) totals[x / LANES] = 0;
        AS_WRITTEN for (int tap = 0; tap < TAPS_DOWN(plan) && uses[1 + tap]; tap++) {
            SUM_ACROSS_UNTIL(uses[0] + tap + 1)
            AS_WRITTEN for (uint x = 0; x < width; x += LANES)
                totals[x / LANES] += AT(const __private, SUM, RING_ROW(uses[0] + tap) + x) * WEIGHT(uses[1 + tap]);
        }
#define RESULTS(x) FINISHED(totals[(uint)(x) / LANES])
#endif
        __global T *out = ROW(T, dst, image, y) + left;
        int x = 0;
        _Pragma("unroll 2") for (; x + LANES <= width; x += LANES) {
            PREFETCH((__global uchar *)(out + x) + dst_step);
            LOOSE(elements, out + x) = RESULTS(x);
        }
        if (x < width) {
            const elements last = RESULTS(x);
            STORE_SOME(T, last, out + x, width - x);
        }
    }
}
