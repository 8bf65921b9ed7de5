// Work on lists of corners. A plane's list has counts[plane] corners from starts[plane] on, and one work-group
// to go through it: (GROUP_X, plane).

#include "atlas.cl"
#include "group.cl"

// The sum of the counts before each, and then of them all. One work-group.
__kernel void running_totals(__global const int *counts, int length, __global int *totals)
{
    __local int sums[GROUP_X];
    const Stretch own = own_stretch(length);
    int sum = 0;
    for (int i = own.first; i < own.end; i++)
        sum = add_sat(sum, counts[i]);
    int total = sum_before(sum, sums);
    for (int i = own.first; i < own.end; i++) {
        totals[i] = total;
        total = add_sat(total, counts[i]);
    }
    if (is_last_item())
        totals[length] = total;
}

// An integer of `key_bits` bits that is ordered as the responses are. With 8, they are whole numbers to 255.
INLINE uint key_of(float response, int key_bits)
{
    const uint bits = as_uint(response);
    return key_bits == 8 ? (uint)response : bits >> 31 ? ~bits : bits | 0x80000000u;
}

// Keeps as many of the strongest as the level's quota, and any that tie with the last, in their order.
// The last one's key is found a byte at a time, from histograms.
__kernel void keep_strongest(__global const Corner *corners, __global const int *starts, __global const int *counts,
                             __global const Plane *planes, __global const int *quotas, int key_bits,
                             __global Corner *kept, __global int *kept_counts)
{
    __local int histogram[256], sums[GROUP_X];
    __local uint found;
    const int plane = get_global_id(1), count = counts[plane], quota = quotas[planes[plane].level];
    const Stretch own = own_stretch(quota ? count : 0);
    corners += starts[plane];
    kept += starts[plane];

    uint least = 0;
    int wanted = min(quota, count);
    int shift = key_bits;
    do {  // PoCL 3.1 miscompiles barriers in a loop that might not be entered
        shift -= 8;
        for (int bin = get_local_id(0); bin < 256; bin += GROUP_X)
            histogram[bin] = 0;
        SYNC(CLK_LOCAL_MEM_FENCE);
        for (int i = own.first; i < own.end; i++) {
            const uint bin = (key_of(corners[i].response, key_bits) ^ least) >> shift;
            if (bin < 256)  // the bytes above are those found so far
                COUNT_ONE(histogram + bin);
        }
        SYNC(CLK_LOCAL_MEM_FENCE);
        if (is_last_item()) {
            uint bin = 255;
            for (; histogram[bin] < wanted; bin--)
                wanted -= histogram[bin];
            found = least | bin << shift;
        }
        SYNC(CLK_LOCAL_MEM_FENCE);
        least = found;
    } while (shift);

    int strong = 0;
    for (int i = own.first; i < own.end; i++)
        strong += key_of(corners[i].response, key_bits) >= least;
    int next = sum_before(strong, sums);
    for (int i = own.first; i < own.end; i++)
        if (key_of(corners[i].response, key_bits) >= least)
            kept[next++] = corners[i];
    if (is_last_item())
        kept_counts[plane] = next;
}

// Every item has a counter for each digit, so a lone item can afford longer digits.
#define DIGIT_BITS (GROUP_X == 1 ? 8 : 4)
#define DIGITS (1 << DIGIT_BITS)

INLINE int digit_of(float response, int shift) { return key_of(response, 32) >> shift & (DIGITS - 1); }

// A stable radix sort, weakest first. An even number of passes between the two arrays ends in `corners`.
__kernel void sort_by_response(__global Corner *corners, __global const int *starts, __global const int *counts,
                               __global Corner *spare)
{
    __local int places[DIGITS * GROUP_X], sums[GROUP_X];
    const int plane = get_global_id(1), item = get_local_id(0);
    const Stretch own = own_stretch(counts[plane]);
    __global Corner *from = corners + starts[plane], *to = spare + starts[plane];
    for (int shift = 0; shift < 32; shift += DIGIT_BITS) {
        for (int digit = 0; digit < DIGITS; digit++)
            places[digit * GROUP_X + item] = 0;
        for (int i = own.first; i < own.end; i++)
            places[digit_of(from[i].response, shift) * GROUP_X + item]++;
        SYNC(CLK_LOCAL_MEM_FENCE);

        // Counts become places: by digit, and by item within a digit.
        __local int *run = places + item * DIGITS;
        int sum = 0;
        for (int i = 0; i < DIGITS; i++)
            sum += run[i];
        int next = sum_before(sum, sums);
        for (int i = 0; i < DIGITS; i++) {
            const int count = run[i];
            run[i] = next;
            next += count;
        }
        SYNC(CLK_LOCAL_MEM_FENCE);

        for (int i = own.first; i < own.end; i++) {
            const Corner corner = from[i];
            to[places[digit_of(corner.response, shift) * GROUP_X + item]++] = corner;
        }
        SYNC(CLK_GLOBAL_MEM_FENCE);
        __global Corner *sorted = to;
        to = from;
        from = sorted;
    }
}
