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
    const int plane = get_global_id(1), quota = quotas[planes[plane].level], count = quota ? counts[plane] : 0;
    const Stretch own = own_stretch(count);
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
        for (int i = get_local_id(0); i < count; i += GROUP_X) {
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

#define DIGITS 256

// For a CPU: one item sorts a list by each byte of the keys in turn. The last pass ends in `corners`.
__kernel OWN_VECTORS void sort_by_response(__global Corner *corners, __global const int *starts,
                                           __global const int *counts, __global Corner *spare)
{
    const int plane = get_global_id(1), count = counts[plane];
    __global Corner *from = corners + starts[plane], *to = spare + starts[plane];
    for (int shift = 0; shift < 32; shift += 8) {
        int places[DIGITS];
        for (int digit = 0; digit < DIGITS; digit++)
            places[digit] = 0;
        for (int i = 0; i < count; i++)
            places[key_of(from[i].response, 32) >> shift & (DIGITS - 1)]++;
        for (int digit = 0, next = 0; digit < DIGITS; digit++) {
            next += places[digit];
            places[digit] = next - places[digit];
        }
        for (int i = 0; i < count; i++) {
            const Corner corner = from[i];
            to[places[key_of(corner.response, 32) >> shift & (DIGITS - 1)]++] = corner;
        }
        __global Corner *sorted = to;
        to = from;
        from = sorted;
    }
}

// For a GPU: merges every WAYS sorted runs of `length`, a power of two, into one. Items stride over a list:
// (corner, plane). Each counts the corners that go before its own, by binary searches that step together.
__kernel void merge_runs(__global const Corner *corners, __global const int *starts, __global const int *counts,
                         int length, __global Corner *merged)
{
    const int plane = get_global_id(1), count = counts[plane];
    corners += starts[plane];
    for (long i = get_global_id(0); i < count; i += get_global_size(0)) {
        const Corner corner = corners[i];
        const uint key = key_of(corner.response, 32);
        const int first = i & -((long)length * WAYS), own_run = (int)(i - first) / length;
        int before[WAYS];
#pragma unroll
        for (int run = 0; run < WAYS; run++)
            before[run] = 0;
        for (int stride = length; stride; stride /= 2) {
#pragma unroll
            for (int run = 0; run < WAYS; run++) {
                const long last = first + (long)run * length + before[run] + stride - 1;
                const bool in_run = run != own_run && before[run] <= length - stride && last < count;
                const uint other = key_of(corners[in_run ? last : i].response, 32);
                before[run] += in_run && (other < key || (other == key && run < own_run)) ? stride : 0;
            }
        }
        int place = first + (i & (length - 1));
#pragma unroll
        for (int run = 0; run < WAYS; run++)
            place += before[run];
        merged[starts[plane] + place] = corner;
    }
}
