// The screen for NVIDIA's tensor cores, through the inline asm of warp.cl: a warp scores QUERIES
// queries against one segment.
//
// The warp's work-items form 8 quads. Quad g supplies row g of each panel of 8 and receives the
// products of that panel's query g, two train rows to a work-item, so each of a quad's lanes is a
// bucket. The order of a dot product's terms is free, so a work-item's share of a row is one vector,
// and a panel's chunk is one coalesced load for the warp. Warps share train rows through the cache.

#include "keys.cl"
#include "warp.cl"

#define QUERY_PANELS (QUERIES / PANEL)

#if BINARY
// Keys are made in one instruction: the train row's bias, which is its bit count above room for a
// position, less twice the common bits. The query's count is added only at the end.
typedef uint2 Share;
typedef int Key;
#define SUM int
#define MULTIPLY_SHARES multiply_bits
#define START(query_bias, train_bias) 0
#define RAW_KEY(sum, train_bias, position) (as_int(train_bias) + (position) - (sum) * (2 << POSITION_BITS))
#define NO_RAW_KEY (EXCLUDED_BITS / 2)

INLINE uint finished(int key, float query_bias)
{
    const int count = (key + as_int(query_bias)) >> POSITION_BITS;
    return key < NO_RAW_KEY ? KEY((float)count, key & POSITION_MASK) : NO_KEY;
}
#else
// The products are added, so sums start from minus the biases, and a key drops the sign.
typedef uint4 Share;
typedef uint Key;
#define SUM float
#define MULTIPLY_SHARES(upper, lower, other, sums) \
    multiply_halves((upper).hi, (lower).hi, (other).hi, multiply_halves((upper).lo, (lower).lo, (other).lo, sums))
#define START(query_bias, train_bias) (-(query_bias) - (train_bias))
#define RAW_KEY(sum, train_bias, position) KEY(sum, position)
#define NO_RAW_KEY NO_KEY
#define finished(key, query_bias) (key)
#endif

// Rows of HELD chunks, the usual widths, keep their queries in registers; with 0 they are reread.
#if HELD
#define QUERY(panel, chunk) held[panel][chunk]
#else
#define QUERY(panel, chunk) queries[((panel) * chunks + (chunk)) * WARP]
#endif

__kernel void screen_tensor(
    __global const Share *restrict packed, __global const float *restrict biases, int train_origin, int words,
    int query_count, int train_count, __global const int4 *jobs, INPUT(mask), int transposed,
    __global uint2 *restrict keys, int buckets, int depth)
{
    const Job job = this_job(jobs, query_count, train_count);
    const uint item = get_global_id(0), query_tiles = (query_count + QUERIES - 1) / QUERIES;
    const int lane = item % LANES, quad = item % WARP / LANES;
    const int first_query = item / WARP % query_tiles * QUERIES;
    const int segment = item / WARP / query_tiles;
    const int first_row = segment * LANES * depth;
    if (first_query >= job.query_count || first_row >= job.train_count)
        return;

    const int chunks = HELD ? HELD : words / CHUNK;
    const int query_start = job.query_start + first_query, train_start = train_origin + job.train_start + first_row;
    __global const Share *queries = packed + (size_t)(query_start / PANEL) * chunks * WARP + item % WARP;
    __global const Share *train = packed + (size_t)(train_start / PANEL) * chunks * WARP + item % WARP;
    __global const float2 *train_biases = (__global const float2 *)(biases + train_start) + lane;

    Key best[QUERY_PANELS], second[QUERY_PANELS];
    float query_biases[QUERY_PANELS];
    EACH(q, QUERY_PANELS) {
        best[q] = second[q] = NO_RAW_KEY;
        query_biases[q] = biases[query_start + q * PANEL + quad];
    }
#if HELD
    Share held[QUERY_PANELS][HELD];
    EACH(q, QUERY_PANELS) EACH(c, HELD) held[q][c] = queries[(q * HELD + c) * WARP];
    Share shares[RUNS][HELD];
    EACH(t, RUNS) EACH(c, HELD) shares[t][c] = train[(t * HELD + c) * WARP];
#endif
    float2 next_biases[RUNS];
    EACH(t, RUNS) next_biases[t] = train_biases[t * LANES];

    const int end = min(depth, (job.train_count - first_row + PANEL - 1) / PANEL * RUN);
#pragma unroll 1
    for (int position = 0; position < end; position += RUNS * RUN) {
        float2 pairs[RUNS];
        JOIN(SUM, 4) sums[QUERY_PANELS / 2][RUNS];
        EACH(t, RUNS) {
            pairs[t] = next_biases[t];
            EACH(q, QUERY_PANELS / 2) {
                sums[q][t].lo = START(query_biases[2 * q], pairs[t]);
                sums[q][t].hi = START(query_biases[2 * q + 1], pairs[t]);
            }
        }

#if HELD
#pragma unroll
#else
#pragma unroll 2
#endif
        for (int c = 0; c < chunks; c++) {
            EACH(t, RUNS) {
#if HELD
                const Share share = shares[t][c];
#else
                const Share share = train[(t * chunks + c) * WARP];
#endif
                EACH(q, QUERY_PANELS / 2)
                    sums[q][t] = MULTIPLY_SHARES(QUERY(2 * q, c), QUERY(2 * q + 1, c), share, sums[q][t]);
            }
        }

        // The next loads are under way while the keys are made.
        train += RUNS * chunks * WARP;
        train_biases += RUNS * LANES;
        if (position + RUNS * RUN < end) {
            EACH(t, RUNS) next_biases[t] = train_biases[t * LANES];
#if HELD
            EACH(c, HELD) EACH(t, RUNS) shares[t][c] = train[(t * HELD + c) * WARP];
#endif
        }

        EACH(t, RUNS) EACH(q, QUERY_PANELS) {
            const JOIN(SUM, 2) two = q % 2 ? sums[q / 2][t].hi : sums[q / 2][t].lo;
            Key left = RAW_KEY(two.x, pairs[t].x, position + t * RUN);
            Key right = RAW_KEY(two.y, pairs[t].y, position + t * RUN + 1);
#if MASKED
            const int row = first_row + position * LANES + t * PANEL + lane * RUN;
            left = MASK_AT(first_query + q * PANEL + quad, row) ? left : NO_RAW_KEY;
            right = MASK_AT(first_query + q * PANEL + quad, row + 1) ? right : NO_RAW_KEY;
#endif
            // Two keys at once, in the shape of the hardware's three-way minimum.
            const Key lower = min(left, right);
            second[q] = min(min(second[q], max(left, right)), max(best[q], lower));
            best[q] = min(best[q], lower);
        }
    }

    keys += slot_of(first_query + quad, query_count) * buckets + segment * LANES + lane;
    EACH(q, QUERY_PANELS) {
        if (first_query + q * PANEL + quad < job.query_count)
            keys[(size_t)q * PANEL * buckets] =
                (uint2)(finished(best[q], query_biases[q]), finished(second[q], query_biases[q]));
    }
}
