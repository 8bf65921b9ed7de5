// The k nearest rows: a work-group of GROUP_X work-items to a query.
//
// The first round measures the rows with the lowest keys. The k-th distance among them says how
// high a key could still hide a nearer row, and the second round measures those, usually none.

#include "candidates.cl"

#define SORTED Neighbour
#if LOCAL_LIST
#define SORTED_IN __local
#else
#define SORTED_IN __global
#endif
#include "core/primitives/sort_in_group.cl"

typedef SORTED_IN Neighbour *List;

// A key that at least k rows are below, and few more: the buckets are dealt into `piles`, and the
// piles' lowest keys are sorted.
INLINE uint guess_key(const Search *search, List list, int piles, int k)
{
    const int parts = max(piles, GROUP_X);
    for (int part = ITEM; part < parts; part += GROUP_X) {
        uint lowest = NO_KEY - 1;
#pragma unroll 4
        for (int bucket = part; bucket < buckets_of(search); bucket += parts)
            lowest = min(lowest, search->keys[bucket].x);
        list[part] = lowest;
    }
    SYNC(ALL_MEMORY);
    for (int pile = ITEM; pile < piles; pile += GROUP_X)
        for (int part = pile + piles; part < parts; part += piles)
            list[pile] = min(list[pile], list[part]);
    SYNC(ALL_MEMORY);
    group_sort(list, piles);
    const uint guess = ((uint)list[k - 1] | POSITION_MASK) + 1;
    SYNC(ALL_MEMORY);
    return guess;
}

INLINE uint key_beyond_list(const Search *search, List list, int k)
{
    return key_beyond(search, distance_of(CODE_OF(list[k - 1]), search->form));
}

// With `resume`, `results` holds the neighbours found among earlier rows. A list has room for
// `capacity` neighbours, at least 2 * k + GROUP_X.
__kernel OWN_VECTORS void find_nearest(
    INPUT(queries), int query_count, INPUT(train), int train_count, int pieces, int form,
    __global const int4 *jobs, INPUT(mask), int transposed,
    __global const uint2 *keys, int buckets, int4 dealing,
    __global const float *biases, int scale_index, float4 bound, int first_row,
    __global Neighbour *lists, int capacity, OUTPUT(results), int k, int resume)
{
    __local Shared shared;
    Job job = this_job(jobs, query_count, train_count);
    const int query = get_global_id(0) / GROUP_X;
    if (query >= job.query_count)
        job = (Job){-query, 0, 0, 0};
    const Search search = SEARCH_OF(job, query);
    __global Neighbour *nearest = ROW(Neighbour, results, 0, slot_of(query, query_count));
#if LOCAL_LIST
    __local Neighbour list[LOCAL_LIST];
#else
    const List list = lists + slot_of(query, query_count) * capacity;
#endif

    const uint guess = guess_key(&search, list, min(4 * k, capacity), k);
    for (int i = ITEM; i < k; i += GROUP_X)
        list[i] = resume ? nearest[i] : NOBODY;
    if (ITEM == 0)
        shared.listed = k;
    SYNC(ALL_MEMORY);

    uint low = 0, high = guess, beyond = key_beyond_list(&search, list, k);
    int first = 0;
    do {
        const int tasks = sweep(&search, &shared, first, low, min(high, beyond));
        first += BUCKETS_PER_SWEEP;
        const bool round_ends = first >= buckets_of(&search);
        int done = 0;
        do {
            if (done + ITEM < tasks) {
                const Neighbour candidate = measure(&search, &shared, done + ITEM);
                if (candidate < list[k - 1])
                    list[COUNT_ONE(&shared.listed)] = candidate;
            }
            done += GROUP_X;
            SYNC(ALL_MEMORY);
            const int listed = shared.listed;
            const bool prune = listed > k && (listed + GROUP_X > capacity || (round_ends && done >= tasks));
            SYNC(ALL_MEMORY);
            if (prune && ITEM == 0)
                shared.listed = k;
            group_sort(list, prune ? listed : 0);
        } while (done < tasks);

        beyond = key_beyond_list(&search, list, k);
        if (round_ends) {
            first = 0;
            low = high;
            high = NO_KEY;
        }
    } while (first > 0 || low < beyond);

    for (int i = ITEM; i < k; i += GROUP_X)
        nearest[i] = list[i];
}
