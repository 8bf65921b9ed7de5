// The Hamming screen for AVX2, which cannot count the bits of a vector but can look up 32 bytes in a table of 16.
//
// A work-item takes the train rows apart, so that a vector holds the same nibble of a whole panel. Each nibble of a query
// then selects a table: its distance from each of the 16 nibbles. One look-up and one sum serve 32 pairs.

#include "cpu_keys.cl"

// LANES is 8 and PANEL is 32. A panel's row `LANES * k + lane` is in byte `k` of that lane.
typedef uchar Bytes __attribute__((ext_vector_type(PANEL)));
typedef VECTOR(uint) Words;
#define PANELS (RUNS * LANES / PANEL)
#define NIBBLES (8 * WORDS)
// The queries whose sums share the registers.
#define AT_ONCE 4
// A byte holds the distances of so many nibbles. WORDS is a multiple of 4.
#define NIBBLES_IN_A_SUM 32

#define BITS_IN(n) (((n) & 1) + ((n) >> 1 & 1) + ((n) >> 2 & 1) + ((n) >> 3))
#define FOUR_DISTANCES(n) BITS_IN(n), BITS_IN((n) ^ 1), BITS_IN((n) ^ 2), BITS_IN((n) ^ 3)
#define TABLE(n) (uchar16)(FOUR_DISTANCES(n), FOUR_DISTANCES((n) ^ 4), FOUR_DISTANCES((n) ^ 8), FOUR_DISTANCES((n) ^ 12))
#define FOUR_TABLES(n) TABLE(n), TABLE(n + 1), TABLE(n + 2), TABLE(n + 3)
__constant uchar16 TABLES[16] = {FOUR_TABLES(0), FOUR_TABLES(4), FOUR_TABLES(8), FOUR_TABLES(12)};

// Each half of `nibbles` is looked up in that half of `tables`. Intel's compiler does not say what it compiles for.
#if defined(__AVX2__) || (defined(cl_intel_vec_len_hint) && HAS_AVX2)
Bytes shuffled(Bytes tables, Bytes nibbles) __asm("llvm.x86.avx2.pshuf.b");
#else
INLINE Bytes shuffled(Bytes tables, Bytes nibbles)
{
    Bytes found;
    EACH(i, PANEL) found[i] = tables[nibbles[i]];
    return found;
}
#endif

#define SIXTEEN 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#define LOOKED_UP(table, nibbles) shuffled(__builtin_shufflevector(table, table, SIXTEEN, SIXTEEN), nibbles)

INLINE void take_apart(Bytes nibbles[NIBBLES][PANELS], int place, __global const Word *panel)
{
    AS_WRITTEN for (int word = 0; word < WORDS; word++) {
        Words rows[4];
        EACH(k, 4) rows[k] = LOAD_LANES(panel + word * PANEL + k * LANES);
        EACH(side, 2) {
            Words paired[2];
            EACH(k, 2) paired[k] = side ? rows[k] >> 16 | (rows[k + 2] & 0xFFFF0000) : (rows[k] & 0xFFFF) | rows[k + 2] << 16;
            EACH(n, 4) {
                const Words four = (paired[0] >> 4 * n & 0x000F000F) | (paired[1] >> 4 * n & 0x000F000F) << 8;
                nibbles[8 * word + 4 * side + n][place] = AS_TYPE(Bytes, four);
            }
        }
    }
}

__kernel OWN_VECTORS void screen_nibbles(
    __global const Word *restrict packed, __global const float *restrict biases, int train_origin, int words,
    int query_count, int train_count, __global const int4 *jobs, INPUT(mask), int transposed,
    __global uint2 *restrict keys, int buckets, int depth)
{
    const Job job = this_job(jobs, query_count, train_count);
    const Tile tile = this_tile(job, query_count, depth);
    if (is_empty(tile))
        return;

    const int train_start = train_origin + job.train_start;
    // For each nibble of each query, the bytes from the first table to its own.
    uchar choices[QUERIES][NIBBLES];
    Keys best[QUERIES], second[QUERIES];
    AS_WRITTEN for (int q = 0; q < QUERIES; q++) {
        __global const Word *query = packed + packed_index(job.query_start + tile.first_query + q, WORDS);
        AS_WRITTEN for (int word = 0; word < WORDS; word++)
            EACH(n, 8) choices[q][8 * word + n] = (query[word * PANEL] >> 4 * n & 15) * sizeof(uchar16);
        best[q] = second[q] = NO_KEY;
    }

    for (int row = tile.first_row; row < tile.end; row += PANELS * PANEL) {
        Bytes nibbles[NIBBLES][PANELS];
        AS_WRITTEN for (int p = 0; p < PANELS; p++)
            take_apart(nibbles, p, packed + packed_index(train_start + row + p * PANEL, WORDS));

        AS_WRITTEN for (int some = 0; some < tile.queries; some += AT_ONCE) {
            // In 16 bits each, the distances of the rows in the even bytes and in the odd ones.
            Words totals[AT_ONCE][PANELS][2] = {0};
            AS_WRITTEN for (int first = 0; first < NIBBLES; first += NIBBLES_IN_A_SUM) {
                Bytes sums[AT_ONCE][PANELS] = {0};
                AS_WRITTEN for (int n = first; n < first + NIBBLES_IN_A_SUM; n++) {
                    EACH(q, AT_ONCE) {
                        const uchar16 table = *(__constant uchar16 *)((__constant uchar *)TABLES + choices[some + q][n]);
                        EACH(p, PANELS) sums[q][p] += LOOKED_UP(table, nibbles[n][p]);
                    }
                }
                EACH(q, AT_ONCE) EACH(p, PANELS) EACH(odd, 2)
                    totals[q][p][odd] += AS_TYPE(Words, sums[q][p]) >> 8 * odd & 0x00FF00FF;
            }

            AS_WRITTEN for (int q = 0; q < AT_ONCE; q++) {
                EACH(v, RUNS) {
                    const int start = row + v * LANES;
                    const Words distances = totals[q][v / 4][v % 2] >> 16 * (v / 2 % 2) & 0xFFFF;
                    Scores scores = CONVERTED(float, BITS_AS(int, distances)) + LOAD_LANES(biases + train_start + start);
                    APPLY_MASK(scores, tile.first_query + some + q, start, tile.end);
                    keep_scores(best + some + q, second + some + q, scores, (start - tile.first_row) / LANES);
                }
            }
        }
    }

    for (int q = 0; q < tile.queries; q++)
        store_keys(keys + slot_of(tile.first_query + q, query_count) * buckets, tile, best + q, second + q);
}
