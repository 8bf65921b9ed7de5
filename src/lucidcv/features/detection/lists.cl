// Chooses among corners by their responses. A plane's list has counts[plane] corners from starts[plane] on, and
// one work-group to go through it: (GROUP_X, plane).

#include "core/primitives/compaction.cl"
#include "atlas.cl"
#include "strongest.cl"

// Keeps as many of the strongest as the level's quota, and any that tie with the last, in their order.
__kernel OWN_VECTORS void keep_strongest(__global const Corner *corners, __global const int *starts,
                                         __global const int *counts, __global const Plane *planes,
                                         __global const int *quotas, int key_bits, __global Corner *kept,
                                         __global int *kept_counts)
{
    __local uint histogram[257];
    __local int sums[GROUP_X];
    const int plane = get_global_id(1), quota = quotas[planes[plane].level], count = quota ? counts[plane] : 0;
    corners += starts[plane];
    kept += starts[plane];

    const uint least = WEAKEST_KEY(corners, count, min(quota, count), key_bits, histogram);
#define IS_STRONG(corner) (key_of((corner).response, key_bits) >= least)
    int kept_count;
    COMPACT(corners, count, IS_STRONG, kept, kept_count, sums)
    if (is_last_item())
        kept_counts[plane] = kept_count;
}
