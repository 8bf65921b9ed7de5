// The screen for NVIDIA's tensor cores: a warp scores QUERIES queries against one segment.
//
// One mma.sync takes the dot products of 16 queries with 8 train rows, over 16 halves or 256 bits.
// The warp's work-items form 8 quads. Quad g supplies row g of each panel of 8 and receives the
// products of that panel's query g, two train rows to a work-item, so each of a quad's lanes is a
// bucket. The order of a dot product's terms is free, so a work-item's share of a row is one vector,
// and a panel's chunk is one coalesced load for the warp. Warps share train rows through the cache.

#include "score.cl"

#define WARP 32
#define QUERY_PANELS (QUERIES / PANEL)

#if BINARY
typedef uint2 Share;
typedef int4 Products;

INLINE Products multiply(Share upper, Share lower, Share train, Products sums)
{
    int a = sums.x, b = sums.y, c = sums.z, d = sums.w;
    __asm__ volatile(
        "mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+r"(a), "+r"(b), "+r"(c), "+r"(d)
        : "r"(upper.x), "r"(lower.x), "r"(upper.y), "r"(lower.y), "r"(train.x), "r"(train.y));
    return (int4)(a, b, c, d);
}

#define START(start) 0
#define FINISH(sums, start) (convert_float4(sums) + (start))
#else
typedef uint4 Share;
typedef float4 Products;

INLINE Products multiply_halves(uint2 upper, uint2 lower, uint2 train, Products sums)
{
    float a = sums.x, b = sums.y, c = sums.z, d = sums.w;
    __asm__ volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(a), "+f"(b), "+f"(c), "+f"(d)
        : "r"(upper.x), "r"(lower.x), "r"(upper.y), "r"(lower.y), "r"(train.x), "r"(train.y));
    return (float4)(a, b, c, d);
}

INLINE Products multiply(Share upper, Share lower, Share train, Products sums)
{
    sums = multiply_halves(upper.lo, lower.lo, train.lo, sums);
    return multiply_halves(upper.hi, lower.hi, train.hi, sums);
}

#define START(start) (start)
#define FINISH(sums, start) (sums)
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
    const int query_start = job.query_start + first_query, train_start = train_origin + job.train_start;
    __global const Share *queries = packed + (size_t)(query_start / PANEL) * chunks * WARP + item % WARP;
    __global const Share *train = packed + (size_t)((train_start + first_row) / PANEL) * chunks * WARP + item % WARP;
    __global const float *train_biases = biases + train_start;

    uint best[QUERY_PANELS], second[QUERY_PANELS];
    // The products are added, so sums start from minus the biases. A key drops the sign.
    float own_biases[QUERY_PANELS];
    EACH(q, QUERY_PANELS) {
        best[q] = second[q] = NO_KEY;
        own_biases[q] = -biases[query_start + q * PANEL + quad];
    }
#if HELD
    Share held[QUERY_PANELS][HELD];
    EACH(q, QUERY_PANELS) EACH(c, HELD) held[q][c] = queries[(q * HELD + c) * WARP];
#endif

    const int end = min(depth, (job.train_count - first_row + LANES - 1) / LANES);
    for (int position = 0; position < end; position += RUNS * RUN) {
        const int row = first_row + position * LANES + lane * RUN;
        float4 starts[QUERY_PANELS / 2][RUNS];
        Products sums[QUERY_PANELS / 2][RUNS];
        EACH(t, RUNS) {
            float2 pair = *(__global const float2 *)(train_biases + row + t * PANEL);
            pair = (int2)(0, 1) + t * PANEL < job.train_count - row ? pair : EXCLUDED;
            EACH(q, QUERY_PANELS / 2) {
                starts[q][t] = (float4)(own_biases[2 * q] - pair, own_biases[2 * q + 1] - pair);
                sums[q][t] = START(starts[q][t]);
            }
        }

#if HELD
#pragma unroll
#endif
        for (int c = 0; c < chunks; c++) {
            EACH(t, RUNS) {
                const Share share = train[(t * chunks + c) * WARP];
                EACH(q, QUERY_PANELS / 2)
                    sums[q][t] = multiply(QUERY(2 * q, c), QUERY(2 * q + 1, c), share, sums[q][t]);
            }
        }
        train += RUNS * chunks * WARP;

        EACH(t, RUNS) EACH(q, QUERY_PANELS) {
            const float4 four = FINISH(sums[q / 2][t], starts[q / 2][t]);
            const float2 scores = q % 2 ? four.hi : four.lo;
            uint left = KEY(scores.x, position + t * RUN), right = KEY(scores.y, position + t * RUN + 1);
#if MASKED
            left = MASK_AT(first_query + q * PANEL + quad, row + t * PANEL) ? left : NO_KEY;
            right = MASK_AT(first_query + q * PANEL + quad, row + t * PANEL + 1) ? right : NO_KEY;
#endif
            // Two keys at once, in the shape of the hardware's three-way minimum.
            const uint lower = min(left, right);
            second[q] = min(min(second[q], max(left, right)), max(best[q], lower));
            best[q] = min(best[q], lower);
        }
    }

    keys += slot_of(first_query + quad, query_count) * buckets + segment * LANES + lane;
    EACH(q, QUERY_PANELS) {
        if (first_query + q * PANEL + quad < job.query_count)
            keys[(size_t)q * PANEL * buckets] = (uint2)(best[q], second[q]);
    }
}
