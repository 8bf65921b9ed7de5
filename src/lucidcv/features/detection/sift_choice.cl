// Chooses among SIFT's sorted keypoints, in one work-group.

#include "core/primitives/compaction.cl"
#include "sift.cl"
#include "strongest.cl"

#define NO_CLASS (-1)

INLINE bool is_same(__global const KeyPoint *one, __global const KeyPoint *other)
{
    return one->x == other->x && one->y == other->y && one->size == other->size && one->angle == other->angle;
}

// `found` holds what `orient` listed, sorted, and is overwritten with the chosen ones. Extrema that were refined to one
// place count once. As in cv2, any that tie with the last of the `most` strongest stay, and the mask applies after that.
__kernel void choose(__global KeyPoint *found, __global const int *found_count, int most, __global KeyPoint *distinct,
                     __global int *chosen_count)
{
    __local uint histogram[257];
    __local int sums[GROUP_X];
    const int length = *found_count;
    int count, kept;
#define IS_NEW(keypoint) (&(keypoint) == found || !is_same(&(keypoint), &(keypoint) - 1))
    COMPACT(found, length, IS_NEW, distinct, count, sums)
    SYNC(ALL_MEMORY);

    const uint least = WEAKEST_KEY(distinct, count, most > 0 ? min(most, count) : count, 32, histogram);
#define IS_CHOSEN(keypoint) ((keypoint).note && key_of((keypoint).response, 32) >= least)
    COMPACT(distinct, count, IS_CHOSEN, found, kept, sums)
    SYNC(ALL_MEMORY);

    for (int i = ITEM; i < kept; i += GROUP_X) {
        found[i].size = -found[i].size;
        found[i].note = NO_CLASS;
    }
    if (is_last_item())
        *chosen_count = kept;
}
