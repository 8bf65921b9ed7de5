// The last step of goodFeaturesToTrack. Lists come sorted with the weakest first, and leave with the strongest
// first, as points and qualities from the same start on. One work-group goes through a list: (GROUP_X, plane).

#include "atlas.cl"
#include "group.cl"

__kernel void take_strongest(__global const Corner *corners, __global const int *starts, __global const int *counts,
                             int most, __global float2 *points, __global float *qualities, __global int *taken)
{
    const int plane = get_global_id(1), start = starts[plane], count = counts[plane];
    for (int i = get_global_id(0); i < min(count, most); i += get_global_size(0)) {
        const Corner corner = corners[start + count - 1 - i];
        points[start + i] = (float2)(corner.x, corner.y);
        qualities[start + i] = corner.response;
    }
    if (get_global_id(0) == 0)
        taken[plane] = min(count, most);
}

INLINE bool too_near(int2 one, int2 other, long least_square)
{
    const long2 apart = convert_long2(one - other);
    return apart.x * apart.x + apart.y * apart.y < least_square;
}

// Takes each corner in turn unless it is too near one already taken. A grid, whose square cells are too small to
// hold two, has the positions of those; x is 0 in an empty cell. `reach` is the farthest too near along an axis.
//
// GROUP_X corners are tested against the grid at once, and only the survivors go one by one. The loops test at
// their end, where PoCL 3.1 compiles their barriers correctly.
__kernel void take_spaced(__global const Corner *corners, __global const int *starts, __global const int *counts,
                          int most, __global float2 *points, __global float *qualities, __global int *taken,
                          long least_square, int reach, int cell, __global int2 *grid, int2 grid_size)
{
    __local int sums[GROUP_X], survivors, alive[GROUP_X];
    __local int2 positions[GROUP_X];
    __local float responses[GROUP_X];
    const int plane = get_global_id(1), item = get_local_id(0), start = starts[plane];
    __global int2 *cells = grid + (index_t)plane * grid_size.y * grid_size.x;
    int left = counts[plane], kept = 0;
    do {
        bool survives = item < left;
        int2 position = 0;
        if (survives) {
            const Corner corner = corners[start + left - 1 - item];
            position = (int2)(corner.x, corner.y);
            const int2 first = max(position - reach, (int2)0) / cell;
            const int2 last = min((position + reach) / cell, grid_size - 1);
            for (int y = first.y; y <= last.y; y++)
                for (int x = first.x; x <= last.x; x++) {
                    const int2 other = cells[(index_t)y * grid_size.x + x];
                    survives &= !other.x | !too_near(position, other, least_square);
                }
        }
        const int slot = sum_before(survives, sums);
        alive[item] = true;
        if (survives) {
            positions[slot] = position;
            responses[slot] = corners[start + left - 1 - item].response;
        }
        if (is_last_item())
            survivors = slot + survives;
        SYNC(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

        const int count = survivors;
        int next = 0;
        do {
            if (item < count && item == next) {
                points[start + kept] = convert_float2(positions[item]);
                qualities[start + kept] = responses[item];
                cells[(index_t)(positions[item].y / cell) * grid_size.x + positions[item].x / cell] = positions[item];
            }
            if (item < count && item > next && too_near(positions[item], positions[next], least_square))
                alive[item] = false;
            kept += next < count;
            SYNC(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            do
                next++;
            while (next < count && !alive[next]);
        } while (next < count && kept < most);
        left -= GROUP_X;
    } while (left > 0 && kept < most);
    if (is_last_item())
        taken[plane] = kept;
}
