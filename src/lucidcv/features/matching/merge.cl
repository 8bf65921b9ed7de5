// The one or two nearest rows where scores are the exact bit counts: a work-item to a query.
//
// A bucket's two keys are then its two nearest rows, so nothing needs measuring.

#include "bound.cl"

INLINE Neighbour neighbour_of(const Search *search, int bucket, uint key)
{
    const float count = as_float(key & SCORE_MASK) * (search->bound.gain == 1.0f ? 1.0f : 0.5f);
    const uint code = search->form == FORM_INTEGER ? (uint)count : as_uint(count);
    return key < NO_KEY ? NEIGHBOUR(code, search->first_row + row_at(search, bucket, key & POSITION_MASK)) : NOBODY;
}

__kernel void merge_keys(
    INPUT(queries), int query_count, INPUT(train), int train_count, int pieces, int form,
    __global const int4 *jobs, INPUT(mask), int transposed,
    __global const uint2 *keys, int buckets, int4 dealing,
    __global const float *biases, int scale_index, float4 bound, int first_row,
    OUTPUT(results), int k, int resume)
{
    Job job = this_job(jobs, query_count, train_count);
    const int query = get_global_id(0);
    if (query >= query_count)
        return;
    if (query >= job.query_count)
        job = (Job){-query, 0, 0, 0};
    const Search search = SEARCH_OF(job, query);
    __global Neighbour *nearest = ROW(Neighbour, results, 0, slot_of(query, query_count));
    Neighbour best = resume ? nearest[0] : NOBODY, second = resume && k > 1 ? nearest[1] : NOBODY;

#pragma unroll 8
    for (int bucket = 0; bucket < buckets_of(&search); bucket++) {
        const uint2 two = search.keys[bucket];
        const Neighbour first = neighbour_of(&search, bucket, two.x);
        KEEP_TWO(best, second, first);
        second = min(second, neighbour_of(&search, bucket, two.y));
    }
    nearest[0] = best;
    if (k > 1)
        nearest[1] = second;
}
