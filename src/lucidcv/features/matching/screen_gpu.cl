// The screen for any GPU: a work-item scores QUERIES queries against one bucket.
//
// A step meets one word of the queries with that word of RUNS runs of four train rows, all read as
// 16-byte vectors. LANES neighbouring work-items share their queries and read adjacent runs, and the
// work-items after them share the runs, so the cache does the work of local memory: there is no
// barrier, and a work-group may have any size.

#include "score.cl"

// Words taken to a pass of the loop: more would cost a large tile its registers.
#define UNROLL (QUERIES * RUNS > 4 ? 2 : 4)

typedef JOIN(WORD, 4) Words;

__kernel void screen_gpu(
    __global const Word *restrict packed, __global const float *restrict biases, int train_origin, int words,
    int query_count, int train_count, __global const int4 *jobs, INPUT(mask), int transposed,
    __global uint2 *restrict keys, int buckets, int depth)
{
    const Job job = this_job(jobs, query_count, train_count);
    const uint item = get_global_id(0), query_tiles = (query_count + QUERIES - 1) / QUERIES;
    const int lane = item % LANES;
    const int first_query = item / LANES % query_tiles * QUERIES;
    const int segment = item / LANES / query_tiles;
    const int first_row = segment * LANES * depth;
    if (first_query >= job.query_count || first_row >= job.train_count)
        return;

    const int train_start = train_origin + job.train_start;
    __global const Word *queries = packed + packed_index(job.query_start + first_query, words);
    __global const float *query_biases = biases + job.query_start + first_query, *train_biases = biases + train_start;

    uint best[QUERIES], second[QUERIES];
    EACH(q, QUERIES) best[q] = second[q] = NO_KEY;

    for (int position = 0; position < depth; position += RUNS * RUN) {
        const int row = first_row + position * LANES + lane * RUN;
        if (row >= job.train_count)
            break;
        __global const Words *left = (__global const Words *)queries, *right[RUNS];
        EACH(r, RUNS) right[r] = (__global const Words *)(
            packed + packed_index(train_start + row + r * LANES * RUN, words));

        Words sums[QUERIES][RUNS];
        EACH(q, QUERIES) EACH(r, RUNS) sums[q][r] = 0;

        for (int word = 0; word < words; word += UNROLL) {
            EACH(w, UNROLL) EACH(r, RUNS) EACH(q, QUERIES / 4) {
                const Words four = left[w * PANEL / 4 + q], run = right[r][w * PANEL / 4];
                sums[4 * q][r] = STEP(sums[4 * q][r], four.x, run);
                sums[4 * q + 1][r] = STEP(sums[4 * q + 1][r], four.y, run);
                sums[4 * q + 2][r] = STEP(sums[4 * q + 2][r], four.z, run);
                sums[4 * q + 3][r] = STEP(sums[4 * q + 3][r], four.w, run);
            }
            left += UNROLL * PANEL / 4;
            EACH(r, RUNS) right[r] += UNROLL * PANEL / 4;
        }

        EACH(r, RUNS) {
            const int start = row + r * LANES * RUN;
            const float4 row_biases = *(__global const float4 *)(train_biases + start);
            EACH(q, QUERIES) {
                const float4 four = convert_float4(sums[q][r]) + (row_biases + query_biases[q]);
                const float scores[RUN] = {four.x, four.y, four.z, four.w};
                EACH(i, RUN) {
                    uint key = KEY(scores[i], position + r * RUN + i);
#if MASKED
                    key = MASK_AT(first_query + q, start + i) ? key : NO_KEY;
#endif
                    KEEP_TWO(best[q], second[q], key);
                }
            }
        }
    }

    keys += slot_of(first_query, query_count) * buckets + segment * LANES + lane;
    EACH(q, QUERIES) {
        if (first_query + q < job.query_count)
            keys[(size_t)q * buckets] = (uint2)(best[q], second[q]);
    }
}
