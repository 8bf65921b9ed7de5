// find_nearest for a small k on NVIDIA GPUs, through the inline asm of warp.cl: a warp to a query.
//
// Nothing is kept in memory. Work-item i holds the i-th nearest row so far, the warp looks at 32
// buckets at a time, and its 8 teams of TEAM work-items each measure a row.

#define TEAMS_MEASURE 1
#include "keys.cl"
#include "warp.cl"
#include "bound.cl"

#define TEAMS (WARP / TEAM)
#define EVERYONE UINT_MAX

INLINE Neighbour neighbour_at(Neighbour own, int source)
{
    return NEIGHBOUR(warp_read(CODE_OF(own), source, EVERYONE), warp_read(ROW_OF(own), source, EVERYONE));
}

INLINE int highest_bit(uint bits)
{
    return 31 - clz(bits);
}

// A key that at least k rows are below, and few more: the k-th lowest of the work-items' lowest.
INLINE uint guess_key(const Search *search, int k)
{
    uint own = NO_KEY - 1, guess = 0;
#pragma unroll 4
    for (int bucket = get_local_id(0) % WARP; bucket < buckets_of(search); bucket += WARP)
        own = min(own, search->keys[bucket].x);
#pragma unroll 1
    for (int i = 0; i < k; i++) {
        guess = warp_min(own);
        own = own == guess ? NO_KEY - 1 : own;
    }
    return (guess | POSITION_MASK) + 1;
}

// Measures the rows that the keys from `low` up to `high` call for, and returns the list with them in it.
INLINE Neighbour take_in(const Search *search, Neighbour own, int k, uint low, uint high)
{
    const int lane = get_local_id(0) % WARP, team = lane / TEAM, depth = 1 << search->dealing.depth_bits;
    // A bit for each of the 32 buckets from `first` whose best row, or whose other rows, are still to measure.
    uint singles = 0, wholes = 0, best = NO_KEY;
    int first = -WARP, position = 0;
    for (;;) {
        // Each team takes a single row for as long as there are any, and failing that a row of a whole bucket.
        int taken = 0, bucket = -1, place = 0;
        while (taken < TEAMS && (singles || (!wholes && first + WARP < buckets_of(search)))) {
            if (singles) {
                const int source = highest_bit(singles);
                const uint key = warp_read(best, source, EVERYONE);
                singles ^= 1u << source;
                if (team == taken++)
                    bucket = first + source, place = key & POSITION_MASK;
            } else {
                first += WARP;
                const uint2 key = first + lane < buckets_of(search) ? search->keys[first + lane] : NO_KEY;
                best = key.x;
                singles = warp_vote(key.x >= low && key.x < high);
                wholes = warp_vote(key.y >= low && key.y < high);
            }
        }
        if (!taken) {
            if (!wholes)
                return own;
            const int source = highest_bit(wholes);
            place = position + team;
            if (place != (warp_read(best, source, EVERYONE) & POSITION_MASK) && place < depth)
                bucket = first + source;
            position += TEAMS;
            if (position >= depth)
                position = 0, wholes ^= 1u << source;
        }

        const Neighbour candidate = bucket < 0 ? NOBODY : measure_row(search, row_at(search, bucket, place));
        const Neighbour last = neighbour_at(own, k - 1);
        for (uint nearer = warp_vote(lane % TEAM == 0 && candidate < last); nearer;) {
            const int source = highest_bit(nearer);
            const Neighbour next = neighbour_at(candidate, source), before = neighbour_at(own, max(lane - 1, 0));
            own = min(own, lane ? max(next, before) : next);
            nearer ^= 1u << source;
        }
    }
}

__kernel void find_nearest_in_warps(
    INPUT(queries), int query_count, INPUT(train), int train_count, int pieces, int form,
    __global const int4 *jobs, INPUT(mask), int transposed,
    __global const uint2 *keys, int buckets, int4 dealing,
    __global const float *biases, int scale_index, float4 bound, int first_row,
    OUTPUT(results), int k, int resume)
{
    Job job = this_job(jobs, query_count, train_count);
    const int query = get_global_id(0) / WARP, lane = get_local_id(0) % WARP;
    if (query >= query_count)
        return;
    if (query >= job.query_count)
        job = (Job){-query, 0, 0, 0};
    const Search search = SEARCH_OF(job, query);
    __global Neighbour *nearest = ROW(Neighbour, results, 0, slot_of(query, query_count));
    Neighbour own = resume && lane < k ? nearest[lane] : NOBODY;

    // The two rounds of nearest.cl.
    uint low = 0, high = guess_key(&search, k);
#pragma unroll 1
    for (int round = 0; round < 2; round++) {
        if (round || resume)
            high = min(high, key_beyond(&search, distance_of(warp_read(CODE_OF(own), k - 1, EVERYONE), form)));
        if (high <= low)
            break;
        own = take_in(&search, own, k, low, high);
        low = high;
        high = NO_KEY;
    }
    if (lane < k)
        nearest[lane] = own;
}
