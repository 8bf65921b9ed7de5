// The screen for a few queries, where packing the train rows would cost more than it saves.
//
// A work-item measures one query against one bucket, from the rows as they are, and the scores are
// the distances. LANES neighbouring work-items read adjacent rows; the next ones read them again,
// from the cache, for the next query.

#include "distance.cl"

#define LARGEST_SCORE 0x1p120f

__kernel OWN_VECTORS void screen_direct(
    INPUT(queries), int query_count, INPUT(train), int train_count, int pieces, int form,
    __global const int4 *jobs, INPUT(mask), int transposed, __global uint2 *keys, int buckets, int depth)
{
    const Job job = this_job(jobs, query_count, train_count);
    const uint item = get_global_id(0);
    const int lane = item % LANES, query = item / LANES % query_count, segment = item / LANES / query_count;
    const int first_row = segment * LANES * depth;
    if (query >= job.query_count || first_row >= job.train_count)
        return;

    uint best = NO_KEY, second = NO_KEY;
    const int end = min(first_row + LANES * depth, job.train_count);
    for (int row = first_row + lane, position = 0; row < end; row += LANES, position++) {
        if (mask && !MASK_AT(query, row))
            continue;
        const uint code = distance_code(DESCRIPTOR(queries, job.query_start + query),
                                        DESCRIPTOR(train, job.train_start + row), pieces, form);
        if (code < NO_DISTANCE) {
            const uint key = KEY(min(distance_of(code, form), LARGEST_SCORE), position);
            KEEP_TWO(best, second, key);
        }
    }
    keys[slot_of(query, query_count) * buckets + segment * LANES + lane] = (uint2)(best, second);
}
