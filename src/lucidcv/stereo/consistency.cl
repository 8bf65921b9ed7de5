// The left-right check. Each right pixel goes to the left pixel that matches it best, and a left pixel is dropped if
// the right pixels on both sides of its match went to quite other disparities. A work-group takes a row.

#include "core/primitives/group.cl"
#include "runtime/vectors.cl"

// A claim is a score, and below it what tells the disparity and breaks ties. The least claim wins.
#define INDEX_BITS 12
#define INDEX_MASK ((1 << INDEX_BITS) - 1)
#define NO_CLAIM UINT_MAX

#if SEMI_GLOBAL
#define NEAREST_INDEX(sixteenths) (((sixteenths) + 7) >> 4)
#define IN_ORDER(index) (INDEX_MASK - (index))
#define CAN_CLAIM(score) ((score) < SHRT_MAX)
#else
#define NEAREST_INDEX(sixteenths) (((sixteenths) + 8) >> 4)
#define IN_ORDER(index) (index)
#define CAN_CLAIM(score) true
#endif

// Whether the right pixel that x matches at the disparity `index` went to a disparity too far from x's own.
INLINE bool objects(__global const uint *claims, __global const short *disparities, int x, int index, int least,
                    int tolerance)
{
    const uint claim = claims[x - index];
    const int winner = IN_ORDER(claim & INDEX_MASK);
#if SEMI_GLOBAL
    // cv2 marks an unclaimed pixel in sixteenths and reads the mark as whole pixels, so it may count as a disparity.
    const int held = claim == NO_CLAIM ? (least - 1) * 16 - least : winner;
    return held >= 0 && MAX(held - index, index - held) > tolerance;
#else
    if (claim == NO_CLAIM)
        return false;
    const int apart = disparities[x - index + winner] - disparities[x];
    return MAX(apart, -apart) > tolerance * 16;
#endif
}

// `disparities` and `scores` are those of choice.cl, for `cols` columns from `first` on. A row of `claims` has `count`
// more. `out` gets the final values within the `area` (left, top, right, bottom), and "no match" elsewhere.
// A negative `tolerance` turns the check off.
__kernel void check_rows(__global const short *disparities, __global const uint *scores, __global uint *claims,
                         OUTPUT(out), int image, int out_cols, int first, int cols, int4 area, int least, int count,
                         int tolerance)
{
    const int y = get_global_id(1);
    const bool has_matches = y >= area.y && y < area.w, checks = has_matches && tolerance >= 0;
    disparities += (index_t)y * cols;
    scores += (index_t)y * cols;
    claims += (index_t)y * (cols + count) + count;

    for (int x = ITEM - count; checks && x < cols; x += GROUP_SIZE)
        claims[x] = NO_CLAIM;
    SYNC(CLK_GLOBAL_MEM_FENCE);
    for (int x = ITEM; checks && x < cols; x += GROUP_SIZE) {
        if (disparities[x] < 0 || !CAN_CLAIM(scores[x]))
            continue;
        const int index = NEAREST_INDEX(disparities[x]);
        const uint claim = MIN(scores[x], (NO_CLAIM >> INDEX_BITS) - 1) << INDEX_BITS | IN_ORDER(index);
        if (IS_ALONE)
            claims[x - index] = MIN(claims[x - index], claim);
        else
            atomic_min(claims + x - index, claim);
    }
    SYNC(CLK_GLOBAL_MEM_FENCE);
    for (int column = ITEM; column < out_cols; column += GROUP_SIZE) {
        const int x = column - first;
        int found = has_matches && column >= area.x && column < area.z ? disparities[x] : -1;
        if (checks && found >= 0 && objects(claims, disparities, x, found >> 4, least, tolerance) &&
            objects(claims, disparities, x, (found + 15) >> 4, least, tolerance))
            found = -1;
        ROW(short, out, image, y)[column] = least * 16 + (found < 0 ? -16 : found);
    }
}
