// A cost volume holds a 16-bit cost for each row, column and disparity, in that order, with `pitch` pixels to a row.
//
// A team of TEAM work-items shares a pixel's DISPARITIES. Each member keeps VECTORS vectors of LANES costs in
// registers, and lanes beyond the last disparity are padding. The first axis of a launch is the member and the second
// the team's task; a work-group has TEAMS teams. On a CPU a team is one item, which needs no barriers.

#include "runtime/vectors.cl"

typedef VECTOR(ushort) Costs;
// Sums over a block, which may need more than 16 bits.
typedef VECTOR(SCORE) Scores;

// cv2's costs are signed, so they end here. The sum of two then fits a ushort.
#define MOST_COST 32767

#define TASK ((int)get_global_id(1))
#if TEAM == 1
#define MEMBER 0
#define OWN_TEAM 0
#define SHARED
#define SYNC_TEAM()
#else
#define MEMBER ((int)get_local_id(0))
#define OWN_TEAM ((int)get_local_id(1))
#define SHARED __local
#define SYNC_TEAM() barrier(CLK_LOCAL_MEM_FENCE)
#endif

#if VECTORS <= 16
#define EACH_VECTOR(v) UNROLLED for (int v = 0; v < VECTORS; v++)
#else
#define EACH_VECTOR(v) AS_WRITTEN for (int v = 0; v < VECTORS; v++)
#endif

#if LANES == 16
#define COUNTING 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#define IN_EIGHT_LANES(combine, vector) combine((vector).lo, (vector).hi)
#else
#define COUNTING 0, 1, 2, 3, 4, 5, 6, 7
#define IN_EIGHT_LANES(combine, vector) (vector)
#endif

// Where this member's first vector of a pixel lies.
INLINE index_t place_of(int x, int y, int pitch) { return (((index_t)y * pitch + x) * TEAM + MEMBER) * VECTORS; }

// Which of the disparities each lane of this member's vector `v` stands for.
INLINE Scores indices_of(int v) { return (Scores)(COUNTING) + (SCORE)((MEMBER * VECTORS + v) * LANES); }

// All bits in the lanes where a comparison holds.
#define WHERE(comparison) BITS_AS(SCORE, comparison)

INLINE Scores padding_of(int v)
{
    return DISPARITIES == TEAM * VECTORS * LANES ? (Scores)0 : WHERE(indices_of(v) >= (Scores)DISPARITIES);
}

INLINE SCORE least_lane(Scores scores)
{
    const JOIN(SCORE, 8) eight = IN_EIGHT_LANES(MIN, scores);
    const JOIN(SCORE, 4) four = MIN(eight.lo, eight.hi);
    const JOIN(SCORE, 2) two = MIN(four.lo, four.hi);
    return MIN(two.x, two.y);
}

// The least of the members' `own` values. `posts` has a place for each, and is in use until the next barrier.
INLINE uint least_in_team(SHARED uint *posts, uint own)
{
#if TEAM > 1
    posts[MEMBER] = own;
    SYNC_TEAM();
    UNROLLED for (int member = 0; member < TEAM; member++)
        own = min(own, posts[member]);
#endif
    return own;
}

// A block slides along a row of column sums, in which the block of the pixel x begins at the column x.

// The block of the pixel x, but for its last column.
INLINE void begin_block(Scores *block, __global const Costs *columns, int x, int y, int pitch, int radius)
{
    EACH_VECTOR(v) block[v] = 0;
    AS_WRITTEN for (int column = x; column < x + 2 * radius; column++) {
        __global const Costs *entering = columns + place_of(column, y, pitch);
        EACH_VECTOR(v) block[v] += CONVERTED(SCORE, entering[v]);
    }
}

// The sum over the block of the pixel x, for one vector. `block` is then ready for the next pixel.
INLINE Scores slide_block(Scores *block, __global const Costs *columns, int x, int y, int pitch, int radius, int v)
{
    const Scores whole = block[v] + CONVERTED(SCORE, columns[place_of(x + 2 * radius, y, pitch) + v]);
    block[v] = whole - CONVERTED(SCORE, columns[place_of(x, y, pitch) + v]);
    return whole;
}
