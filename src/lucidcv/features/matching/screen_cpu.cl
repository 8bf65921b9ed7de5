// The screen for CPUs: a work-item scores QUERIES queries against one segment of the train rows.
//
// A step loads one word of RUNS * LANES train rows and meets it with that word of every query,
// broadcast, so all the sums stay in registers.
// Neighbouring work-items share a segment, which stays in the cache.

#include "cpu_keys.cl"

__kernel OWN_VECTORS void screen_cpu(
    __global const Word *restrict packed, __global const float *restrict biases, int train_origin, int words,
    int query_count, int train_count, __global const int4 *jobs, INPUT(mask), int transposed,
    __global uint2 *restrict keys, int buckets, int depth)
{
    const Job job = this_job(jobs, query_count, train_count);
    const Tile tile = this_tile(job, query_count, depth);
    if (is_empty(tile))
        return;

    const int train_start = train_origin + job.train_start;
    __global const Word *queries = packed + packed_index(job.query_start + tile.first_query, words);
    __global const float *query_biases = biases + job.query_start + tile.first_query, *train_biases = biases + train_start;

    Keys best[QUERIES], second[QUERIES];
    EACH(q, QUERIES) best[q] = second[q] = NO_KEY;

    for (int row = tile.first_row; row < tile.end; row += RUNS * LANES) {
        __global const Word *panel = packed + packed_index(train_start + row, words);
        VECTOR(WORD) sums[QUERIES][RUNS];
        EACH(q, QUERIES) EACH(v, RUNS) sums[q][v] = 0;

        for (int word = 0; word < words; word++) {
            EACH(v, RUNS) {
                const VECTOR(WORD) column = LOAD_LANES(panel + (size_t)word * PANEL + v * LANES);
                EACH(q, QUERIES) sums[q][v] = STEP(sums[q][v], queries[(size_t)word * PANEL + q], column);
            }
        }

        EACH(v, RUNS) {
            const int start = row + v * LANES;
            const Scores row_biases = LOAD_LANES(train_biases + start);
            const uint position = (start - tile.first_row) / LANES;
            EACH(q, QUERIES) {
                Scores scores = CONVERTED(float, sums[q][v]) + (row_biases + query_biases[q]);
                APPLY_MASK(scores, tile.first_query + q, start, tile.end);
                keep_scores(best + q, second + q, scores, position);
            }
        }
    }

    for (int q = 0; q < tile.queries; q++)
        store_keys(keys + slot_of(tile.first_query + q, query_count) * buckets, tile, best + q, second + q);
}
