// Chooses among SIFT's sorted keypoints, in one work-group.

#include "core/primitives/compaction.cl"
#include "sift.cl"
#include "strongest.cl"

#define NO_CLASS (-1)

INLINE bool is_same(__global const KeyPoint *one, __global const KeyPoint *other)
{
    return one->x == other->x && one->y == other->y && one->size == other->size && one->angle == other->angle;
}

// `found` holds what `orient_extrema` listed, sorted. Extrema that were refined to one place count once. As in cv2, any
// that tie with the last of the `most` strongest stay, and the mask applies after that.
__kernel OWN_VECTORS void choose_keypoints(__global KeyPoint *found, __global const int *found_count, int most,
                                           __global KeyPoint *chosen, __global int *chosen_count)
{
    __local uint histogram[257];
    __local int sums[GROUP_X];
    const int count = *found_count;
    for (int i = 1 + ITEM; i < count; i += GROUP_X)
        if (is_same(found + i, found + i - 1))  // a repeat becomes the weakest, and is masked out
            found[i].response = -1, found[i].note = false;
    SYNC(ALL_MEMORY);

    const uint least = WEAKEST_KEY(found, count, most > 0 ? min(most, count) : count, 32, histogram);
#define IS_CHOSEN(keypoint) ((keypoint).note && key_of((keypoint).response, 32) >= least)
    int kept;
    COMPACT(found, count, IS_CHOSEN, chosen, kept, sums)
    SYNC(ALL_MEMORY);

    for (int i = ITEM; i < kept; i += GROUP_X) {
        chosen[i].size = -chosen[i].size;
        chosen[i].note = NO_CLASS;
    }
    if (is_last_item())
        *chosen_count = kept;
}
