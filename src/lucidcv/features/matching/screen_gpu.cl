// The screen for any GPU: a work-item scores QUERIES queries against one bucket.
//
// A step meets one word of the queries with that word of RUNS runs of four train rows, all read as
// 16-byte vectors. LANES neighbouring work-items share their queries and read adjacent runs, and the
// work-items after them share the runs. The cache does that sharing, so there is no barrier and a
// work-group may have any size. With STAGE_WORDS, a group of GROUP_X shares through local memory instead.

#include "score.cl"

typedef JOIN(WORD, 4) Words;

#define PANEL_VECTORS (PANEL / 4)
// The rows, and below the queries, that work-items take together.
#define TILE_ROWS (LANES * RUNS * RUN)

INLINE __global const Words *vectors_at(__global const Word *packed, int row, int words)
{
    return (__global const Words *)(packed + packed_index(row, words));
}

INLINE void meet(Words sums[QUERIES][RUNS], int q, int r, Words four, Words run)
{
    sums[4 * q][r] = STEP(sums[4 * q][r], four.x, run);
    sums[4 * q + 1][r] = STEP(sums[4 * q + 1][r], four.y, run);
    sums[4 * q + 2][r] = STEP(sums[4 * q + 2][r], four.z, run);
    sums[4 * q + 3][r] = STEP(sums[4 * q + 3][r], four.w, run);
}

#if STAGE_WORDS

#define GROUP_SHAPE __attribute__((reqd_work_group_size(GROUP_X, 1, 1)))
#define TILE_QUERIES (GROUP_X / LANES * QUERIES)
// The vectors that each work-item carries into a stage of so many rows.
#define CARRIED(rows) (STAGE_WORDS * (rows) / 4 / GROUP_X)

INLINE __global const Words *first_carried(__global const Word *packed, int first_row, int rows, int words)
{
    const uint vector = (uint)ITEM % (rows / 4), word = (uint)ITEM / (rows / 4);
    return vectors_at(packed, first_row + 4 * vector, words) + word * PANEL_VECTORS;
}

INLINE void pick_up(Words *carried, __global const Words *first, int rows)
{
    EACH(i, CARRIED(rows)) carried[i] = first[i * (STAGE_WORDS / CARRIED(rows)) * PANEL_VECTORS];
}

#else

#define GROUP_SHAPE
#define TILE_QUERIES QUERIES
// Words taken to a pass of the loop: more would cost a large tile its registers.
#define UNROLL (QUERIES * RUNS > 4 ? 2 : 4)

#endif

__kernel GROUP_SHAPE void screen_gpu(
    __global const Word *restrict packed, __global const float *restrict biases, int train_origin, int words,
    int query_count, int train_count, __global const int4 *jobs, INPUT(mask), int transposed,
    __global uint2 *restrict keys, int buckets, int depth)
{
    const Job job = this_job(jobs, query_count, train_count);
    const uint item = get_global_id(0);
    const uint query_tiles = (query_count + TILE_QUERIES - 1) / TILE_QUERIES * (TILE_QUERIES / QUERIES);
    const int lane = item % LANES;
    const int first_query = item / LANES % query_tiles * QUERIES, within_tile = (uint)first_query % TILE_QUERIES;
    const int segment = item / LANES / query_tiles;
    const int first_row = segment * LANES * depth;
    if (first_query - within_tile >= job.query_count || first_row >= job.train_count)
        return;

    const int query_start = job.query_start + first_query, train_start = train_origin + job.train_start;
    uint best[QUERIES], second[QUERIES];
    EACH(q, QUERIES) best[q] = second[q] = NO_KEY;

#if STAGE_WORDS
    // Two stages take turns: the work-items fetch the words for one while they read the other.
    __local Words query_stages[2][STAGE_WORDS * TILE_QUERIES / 4], row_stages[2][STAGE_WORDS * TILE_ROWS / 4];
    __global const Words *left = first_carried(packed, query_start - within_tile, TILE_QUERIES, words);
    __global const Words *right = first_carried(packed, train_start + first_row, TILE_ROWS, words);
    Words carried_queries[CARRIED(TILE_QUERIES)], carried_rows[CARRIED(TILE_ROWS)];
    pick_up(carried_queries, left, TILE_QUERIES);
    pick_up(carried_rows, right, TILE_ROWS);
    int turn = 0;
#endif

    const int end = min(depth, (job.train_count - first_row + TILE_ROWS - 1) / TILE_ROWS * RUNS * RUN);
    int position = 0;
    do {
        const int row = first_row + position * LANES + lane * RUN;
        Words sums[QUERIES][RUNS];
        EACH(q, QUERIES) EACH(r, RUNS) sums[q][r] = 0;

#if STAGE_WORDS
        int word = 0;
        do {
            EACH(i, CARRIED(TILE_QUERIES)) query_stages[turn][i * GROUP_X + ITEM] = carried_queries[i];
            EACH(i, CARRIED(TILE_ROWS)) row_stages[turn][i * GROUP_X + ITEM] = carried_rows[i];
            barrier(CLK_LOCAL_MEM_FENCE);
            word += STAGE_WORDS;
            if (word == words && position + RUNS * RUN < end)
                right += TILE_ROWS / 4 * words;
            const int next = word == words ? 0 : word * PANEL_VECTORS;
            pick_up(carried_queries, left + next, TILE_QUERIES);
            pick_up(carried_rows, right + next, TILE_ROWS);
            EACH(w, STAGE_WORDS) EACH(r, RUNS) EACH(q, QUERIES / 4)
                meet(sums, q, r, query_stages[turn][w * TILE_QUERIES / 4 + within_tile / 4 + q],
                     row_stages[turn][w * TILE_ROWS / 4 + r * LANES + lane]);
            turn ^= 1;
        } while (word < words);
#else
        __global const Words *left = vectors_at(packed, query_start, words), *right[RUNS];
        EACH(r, RUNS) right[r] = vectors_at(packed, train_start + row + r * LANES * RUN, words);
        for (int word = 0; word < words; word += UNROLL) {
            EACH(w, UNROLL) EACH(r, RUNS) EACH(q, QUERIES / 4)
                meet(sums, q, r, left[w * PANEL_VECTORS + q], right[r][w * PANEL_VECTORS]);
            left += UNROLL * PANEL_VECTORS;
            EACH(r, RUNS) right[r] += UNROLL * PANEL_VECTORS;
        }
#endif

        EACH(r, RUNS) {
            const int start = row + r * LANES * RUN;
            const float4 row_biases = *(__global const float4 *)(biases + train_start + start);
            EACH(q, QUERIES) {
                const float4 four = convert_float4(sums[q][r]) + (row_biases + biases[query_start + q]);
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
        position += RUNS * RUN;
    } while (position < end);

    keys += slot_of(first_query, query_count) * buckets + segment * LANES + lane;
    EACH(q, QUERIES) {
        if (first_query + q < job.query_count)
            keys[(size_t)q * buckets] = (uint2)(best[q], second[q]);
    }
}
