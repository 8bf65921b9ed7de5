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

INLINE uints sum_across(const uints *columns, __global const int *taps)
{
    sums sum = weighted(column_at(columns, taps[0]), WEIGHT(taps[1]));
    UNROLLED for (int tap = 1; tap < TAPS; tap++)
        sum += weighted(column_at(columns, taps[2 * tap]), WEIGHT(taps[2 * tap + 1]));
    return as_uint16(before_down(sum));
}

// Fills LANES rows of the ring with at least `width` sums.
INLINE void sum_band(KEPT *ring, const uints *columns, __global const int *taps, int width)
{
    AS_WRITTEN for (int x = 0; x < width; x += 4 * KEPT_PER_WORD) {
        uints words[4];
        UNROLLED for (int i = 0; i < 4; i++, taps += 2 * TAPS * KEPT_PER_WORD) {
            words[i] = sum_across(columns, taps);
            if (NARROW)
                words[i] |= sum_across(columns, taps + 2 * TAPS) << 16;
        }
        transpose_chunks(words);
#define CHUNK_IN(row) *(uint4 *)(ring + (row) * RING_PITCH + x)
        UNROLLED for (int i = 0; i < 4; i++) {
            CHUNK_IN(i) = words[i].lo.lo, CHUNK_IN(i + 4) = words[i].lo.hi;
            CHUNK_IN(i + 8) = words[i].hi.lo, CHUNK_IN(i + 12) = words[i].hi.hi;
        }
    }
}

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

// `across` has the first byte and the chunks of each tile, and then the taps of each element. `down` has the first row
// of the result and the BAND_ROWS source rows of each tile, and then for each row the first of these and its weights.
__kernel OWN_VECTORS void resample_bands(INPUT(src), OUTPUT(dst), __global const int *restrict across,
                                         __global const int *restrict down, int8 plan, int taps_start, int tile_elements,
                                         int row_bytes, int row_elements)
{
    uints columns[TILE_BYTES / 4 + 1];
    KEPT ring[RING_ROWS * RING_PITCH] __attribute__((aligned(64)));
    const int tile = get_global_id(0), image = get_global_id(2), left = tile * tile_elements;
    const int width = min(tile_elements, row_elements - left), start = across[2 * tile], chunks = across[2 * tile + 1];
    __global const int *listed = down + (index_t)get_global_id(1) * (BAND_ROWS + 2) + 2;
    columns[4 * chunks] = 0;

    for (int y = listed[-2], summed = 0; y < listed[-1]; y++) {
        __global const int *uses = down + SPLIT(plan) + (index_t)y * (TAPS + 1);
        for (; summed < uses[0] + TAPS; summed += LANES) {
            __global const uchar *rows[LANES];
            for (int i = 0; i < LANES; i++)
                rows[i] = ROW(const uchar, src, image, listed[summed + i]);
            load_band(columns, rows, start, chunks, row_bytes);
            sum_band(ring + summed % RING_ROWS * RING_PITCH, columns, across + taps_start + (index_t)left * 2 * TAPS,
                     (width + LANES - 1) & -LANES);
        }
        const KEPT *rows[TAPS];
        int weights[TAPS];
        UNROLLED for (int tap = 0; tap < TAPS; tap++)
            rows[tap] = ring + (uint)(uses[0] + tap) % RING_ROWS * RING_PITCH, weights[tap] = uses[1 + tap];
        __global T *out = ROW(T, dst, image, y) + left;
        int x = 0;
        _Pragma("unroll 2") for (; x + LANES <= width; x += LANES) {
            PREFETCH((__global uchar *)(out + x) + dst_step);
            LOOSE(elements, out + x) = sum_down(rows, x, weights, plan);
        }
        if (x < width) {
            const elements last = sum_down(rows, x, weights, plan);
            STORE_SOME(T, last, out + x, width - x);
        }
    }
}
