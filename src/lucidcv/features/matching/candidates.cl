// From a query's keys to the rows that need measuring: GROUP_X work-items to a query.
//
// The kernels on this keep to the rule about barriers in sort_in_group.cl.

#include "bound.cl"

// A work-item loads so many buckets' keys before it looks at any.
#define AT_ONCE 4
#define BUCKETS_PER_SWEEP (GROUP_X > 64 ? AT_ONCE * GROUP_X : 256)

typedef struct {
    int listed, single_count, whole_count;
    int single_rows[BUCKETS_PER_SWEEP], whole_buckets[BUCKETS_PER_SWEEP];
} Shared;

// Notes which of a sweep's buckets have keys from `low` up to `high`, and returns how many rows
// that calls for: one for a best key, and all the bucket's others for a second key.
INLINE int sweep(const Search *search, __local Shared *shared, int first, uint low, uint high)
{
    SYNC(ALL_MEMORY);
    if (ITEM == 0)
        shared->single_count = shared->whole_count = 0;
    SYNC(ALL_MEMORY);
    const int end = min(first + BUCKETS_PER_SWEEP, buckets_of(search));
    for (int start = first + ITEM; start < end; start += AT_ONCE * GROUP_X) {
        uint2 keys[AT_ONCE];
        EACH(i, AT_ONCE) keys[i] = start + i * GROUP_X < end ? search->keys[start + i * GROUP_X] : NO_KEY;
        EACH(i, AT_ONCE) {
            const int bucket = start + i * GROUP_X;
            if (keys[i].x >= high)
                continue;
            if (keys[i].x >= low)
                shared->single_rows[COUNT_ONE(&shared->single_count)] =
                    row_at(search, bucket, keys[i].x & POSITION_MASK);
            if (keys[i].y >= low && keys[i].y < high)
                shared->whole_buckets[COUNT_ONE(&shared->whole_count)] = bucket;
        }
    }
    SYNC(ALL_MEMORY);
    return shared->single_count + (shared->whole_count << search->dealing.depth_bits);
}

// Measures one of the rows that the last sweep called for.
INLINE Neighbour measure(const Search *search, __local const Shared *shared, int task)
{
    int row;
    if (task < shared->single_count) {
        row = shared->single_rows[task];
    } else {
        task -= shared->single_count;
        const int bucket = shared->whole_buckets[task >> search->dealing.depth_bits];
        const int position = task & ((1 << search->dealing.depth_bits) - 1);
        if (position == (search->keys[bucket].x & POSITION_MASK))
            return NOBODY;
        row = row_at(search, bucket, position);
    }
    return measure_row(search, row);
}
