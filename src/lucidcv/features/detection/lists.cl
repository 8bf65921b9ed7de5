// Chooses among corners by their responses. A plane's list has counts[plane] corners from starts[plane] on, and
// one work-group to go through it: (GROUP_X, plane).

#include "core/primitives/compaction.cl"
#include "core/primitives/float_order.cl"
#include "atlas.cl"

// An integer of `key_bits` bits that is ordered as the responses are. With 8, they are whole numbers to 255.
INLINE uint key_of(float response, int key_bits)
{
    return key_bits == 8 ? (uint)response : ordered_bits(response);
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
    corners += starts[plane];
    kept += starts[plane];

    uint least = 0;
    int wanted = min(quota, count);
    int shift = key_bits;
    do {  // PoCL 3.1 miscompiles barriers in a loop that might not be entered
        shift -= 8;
        for (int bin = ITEM; bin < 256; bin += GROUP_X)
            histogram[bin] = 0;
        SYNC(CLK_LOCAL_MEM_FENCE);
        for (int i = ITEM; i < count; i += GROUP_X) {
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

#define IS_STRONG(corner) (key_of((corner).response, key_bits) >= least)
    int kept_count;
    COMPACT(corners, count, IS_STRONG, kept, kept_count, sums)
    if (is_last_item())
        kept_counts[plane] = kept_count;
}
