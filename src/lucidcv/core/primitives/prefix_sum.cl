// Prefix sums of counts. They stop at the largest value of their type, so that an overflow can be seen.
// A kernel may define that type as SUMMED before it includes this.

#include "group.cl"

#ifndef SUMMED
#define SUMMED int
#endif

typedef struct {
    SUMMED before, total;
} PrefixSum;

// The sum of the values of the items before this one, and of the whole group's. Every item must make the call.
// `sums` has room for a value of each, and is free again afterwards.
INLINE PrefixSum group_prefix_sum(SUMMED value, __local SUMMED *sums)
{
    sums[ITEM] = value;
    for (int reach = 1; reach < GROUP_SIZE; reach *= 2) {
        SYNC(CLK_LOCAL_MEM_FENCE);
        value = add_sat(value, ITEM >= reach ? sums[ITEM - reach] : (SUMMED)0);
        SYNC(CLK_LOCAL_MEM_FENCE);
        sums[ITEM] = value;
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
    const PrefixSum sum = {ITEM ? sums[ITEM - 1] : 0, sums[GROUP_SIZE - 1]};
    SYNC(CLK_LOCAL_MEM_FENCE);
    return sum;
}

// The sum of the counts before each, and then of them all. One work-group, whose items each take a stretch.
__kernel OWN_VECTORS void prefix_sums(__global const int *counts, int length, __global int *totals)
{
    __local int sums[GROUP_X];
    const Stretch own = own_stretch(length);
    int sum = 0;
    for (int i = own.first; i < own.end; i++)
        sum = add_sat(sum, counts[i]);
    int total = group_prefix_sum(sum, sums).before;
    for (int i = own.first; i < own.end; i++) {
        totals[i] = total;
        total = add_sat(total, counts[i]);
    }
    if (is_last_item())
        totals[length] = total;
}
