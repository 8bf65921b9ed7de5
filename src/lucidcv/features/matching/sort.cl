// A work-group of GROUP work-items sorts a list of neighbours.
//
// Loops that hold a barrier run at least once, here and in the callers, and nothing returns early:
// PoCL copies all the code after each barrier that can be skipped, and then takes minutes to build.

#include "distance.cl"

#if LOCAL_LIST
typedef __local Neighbour *List;
#else
typedef __global Neighbour *List;
#endif

// A bitonic network whose comparisons all point one way, so any length can do without padding.
INLINE void sort(List list, int length)
{
    int merged = 1, gap = 1;
    do {
        const int flip = gap == merged ? 2 * gap - 1 : gap;
        for (int i = ITEM; i + (i & -gap) < length; i += GROUP) {
            const int low = i + (i & -gap), high = low ^ flip;
            if (high < length) {
                const Neighbour a = list[low], b = list[high];
                list[low] = min(a, b);
                list[high] = max(a, b);
            }
        }
        SYNC();
        merged *= gap == 1 ? 2 : 1;
        gap = gap == 1 ? merged : gap / 2;
    } while (merged < length);
}
