// A work-group sorts a list of integers in place. Before it includes this, a kernel defines their type as SORTED,
// and where they lie as SORTED_IN: __local or __global.
//
// Loops that hold a barrier run at least once, here and in the callers, and nothing returns early:
// PoCL copies all the code after each barrier that can be skipped, and then takes minutes to build.

#include "group.cl"

// A bitonic network whose comparisons all point one way, so any length can do without padding.
// Every item must make the call, with the same length.
INLINE void group_sort(SORTED_IN SORTED *list, int length)
{
    int merged = 1, gap = 1;
    do {
        const int flip = gap == merged ? 2 * gap - 1 : gap;
        for (int i = ITEM; i + (i & -gap) < length; i += GROUP_SIZE) {
            const int low = i + (i & -gap), high = low ^ flip;
            if (high < length) {
                const SORTED a = list[low], b = list[high];
                list[low] = min(a, b);
                list[high] = max(a, b);
            }
        }
        SYNC(ALL_MEMORY);
        merged *= gap == 1 ? 2 : 1;
        gap = gap == 1 ? merged : gap / 2;
    } while (merged < length);
}

// A work-group to a list, which ends where the next one starts.
__kernel OWN_VECTORS void sort_integers(__global SORTED *values, __global const int *bounds)
{
    const int list = get_global_id(0) / GROUP_X;
    group_sort(values + bounds[list], bounds[list + 1] - bounds[list]);
}
