// All the rows within a radius: a work-group of GROUP_X work-items to a query.

#include "candidates.cl"

// Adds each query's matches to its count, which starts from 0 unless this is to `resume`. A first
// pass without `found` only counts; the second stores the matches from the query's offset on.
__kernel OWN_VECTORS void find_within(
    INPUT(queries), int query_count, INPUT(train), int train_count, int pieces, int form,
    __global const int4 *jobs, INPUT(mask), int transposed,
    __global const uint2 *keys, int buckets, int4 dealing,
    __global const float *biases, int scale_index, float4 bound, int first_row,
    float radius, __global int *counts, int resume,
    __global const int *offsets, __global Neighbour *found)
{
    __local Shared shared;
    const Job job = this_job(jobs, query_count, train_count);
    const int query = get_global_id(0) / GROUP_X;
    const Search search = SEARCH_OF(job, query);
    const uint beyond = key_beyond(&search, radius);
    if (ITEM == 0)
        shared.listed = resume ? counts[query] : 0;

    int first = 0;
    do {
        const int tasks = sweep(&search, &shared, first, 0, beyond);
        for (int task = ITEM; task < tasks; task += GROUP_X) {
            const Neighbour candidate = measure(&search, &shared, task);
            if (candidate != NOBODY && as_float(CODE_OF(candidate)) <= radius) {
                const int place = COUNT_ONE(&shared.listed);
                if (found)
                    found[offsets[query] + place] = candidate;
            }
        }
        first += BUCKETS_PER_SWEEP;
    } while (first < buckets_of(&search));

    SYNC(ALL_MEMORY);
    if (ITEM == 0)
        counts[query] = shared.listed;
}
