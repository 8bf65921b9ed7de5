// The last step of goodFeaturesToTrack. Lists come sorted with the weakest first, and leave with the strongest
// first, as points and qualities, whose start and count go to `spans`. One work-group goes through a list:
// (GROUP_X, plane).

#include "core/primitives/prefix_sum.cl"
#include "atlas.cl"

__kernel OWN_VECTORS void take_strongest(__global const Corner *corners, __global const int *starts,
                                         __global const int *counts, int most, __global float2 *points,
                                         __global float *qualities, __global int2 *spans)
{
    const int plane = get_global_id(1), start = starts[plane], count = counts[plane];
    for (int i = get_global_id(0); i < min(count, most); i += get_global_size(0)) {
        const Corner corner = corners[start + count - 1 - i];
        points[start + i] = (float2)(corner.x, corner.y);
        qualities[start + i] = corner.response;
    }
    if (get_global_id(0) == 0)
        spans[plane] = (int2)(start, min(count, most));
}

INLINE bool too_near(int2 one, int2 other, long least_square)
{
    const int across = one.x - other.x, down = one.y - other.y;
    return (long)across * across + (long)down * down < least_square;
}

// Loops of a fixed length let a GPU have all their loads in flight together.
#define RIVALS_AT_ONCE 8
// A cell's diagonal is longer than `reach`, so twice that touches at most this many cells along an axis.
#define NEAR_CELLS 4

INLINE bool any_too_near(int2 one, __local const int2 *others, long least_square)
{
    bool near = false;
    UNROLLED for (int i = 0; i < RIVALS_AT_ONCE; i++)
        near |= too_near(one, others[i], least_square);
    return near;
}

enum { UNDECIDED, TAKEN, DROPPED };

// Takes each corner in turn unless it is too near one already taken. A grid, whose square cells are too small to
// hold two, has the positions of those; x is 0 in an empty cell. `reach` is the farthest too near along an axis.
//
// GROUP_X corners are tested against the grid at once, and the survivors then against one another, in rounds: each
// waits only for the stronger ones near it. The loops test at their end, where PoCL 3.1 compiles their barriers
// correctly.
__kernel OWN_VECTORS void take_spaced(__global const Corner *corners, __global const int *starts,
                                      __global const int *counts, int most, __global float2 *points,
                                      __global float *qualities, __global int2 *spans, long least_square, int reach,
                                      int cell, __global int2 *grid, int2 grid_size)
{
    __local int sums[GROUP_X], waiting, fates[GROUP_X];
    __local int2 positions[GROUP_X];
    const int plane = get_global_id(1), item = get_local_id(0), start = starts[plane];
    __global int2 *cells = grid + (index_t)plane * grid_size.y * grid_size.x;
    int left = counts[plane], kept = 0;
    do {
        bool survives = item < left;
        const Corner corner = corners[survives ? start + left - 1 - item : 0];
        const int2 position = (int2)(corner.x, corner.y);
        if (survives) {
            const int2 first = max(position - reach, (int2)0) / cell;
            const int2 last = min((position + reach) / cell, grid_size - 1);
            UNROLLED for (int i = 0; i < NEAR_CELLS * NEAR_CELLS; i++) {
                const int x = min(first.x + i % NEAR_CELLS, last.x), y = min(first.y + i / NEAR_CELLS, last.y);
                const int2 other = cells[(index_t)y * grid_size.x + x];
                survives &= !other.x | !too_near(position, other, least_square);
            }
        }
        const int slot = group_prefix_sum(survives, sums).before;
        int fate = survives ? UNDECIDED : DROPPED, rival = 0;
        if (survives) {
            positions[slot] = position;
            fates[slot] = UNDECIDED;
        }
        bool goes_on;
        do {
            SYNC(ALL_MEMORY);
            if (item == 0)
                waiting = false;
            if (fate == UNDECIDED) {
                while (rival < slot) {
                    const bool starts_run = rival % RIVALS_AT_ONCE == 0 && rival + RIVALS_AT_ONCE <= slot;
                    if (starts_run && !any_too_near(position, positions + rival, least_square))
                        rival += RIVALS_AT_ONCE;
                    else if (!too_near(position, positions[rival], least_square) || fates[rival] == DROPPED)
                        rival++;
                    else
                        break;
                }
                fate = rival == slot ? TAKEN : fates[rival] == TAKEN ? DROPPED : UNDECIDED;
            }
            SYNC(CLK_LOCAL_MEM_FENCE);
            if (survives)
                fates[slot] = fate;
            if (fate == UNDECIDED)
                waiting = true;
            SYNC(CLK_LOCAL_MEM_FENCE);
            goes_on = waiting;
        } while (goes_on);

        const PrefixSum taken = group_prefix_sum(fate == TAKEN, sums);
        const int number = kept + taken.before;
        if (fate == TAKEN && number < most) {
            points[start + number] = convert_float2(position);
            qualities[start + number] = corner.response;
            cells[(index_t)(position.y / cell) * grid_size.x + position.x / cell] = position;
        }
        SYNC(ALL_MEMORY);
        kept += taken.total;
        left -= GROUP_X;
    } while (left > 0 && kept < most);
    if (is_last_item())
        spans[plane] = (int2)(start, min(kept, most));
}
