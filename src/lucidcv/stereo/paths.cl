// Semi-global matching (Hirschmuller, 2008): the cheapest way to each pixel and disparity along a straight path, where
// a change of one disparity costs the first penalty, and any other change the second.
//
// A team follows one path. A slanted path that leaves at one side comes in afresh at the other, so that all paths of
// a launch are equally long, and each pixel lies on one of them.

#include "volume.cl"

#if LANES == 16
#define ONE_LOWER 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30
#define ONE_HIGHER 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16
#define LAST_LANE sf
#else
#define ONE_LOWER 7, 8, 9, 10, 11, 12, 13, 14
#define ONE_HIGHER 1, 2, 3, 4, 5, 6, 7, 8
#define LAST_LANE s7
#endif

INLINE int2 moved(int2 pixel, int2 direction, int cols)
{
    const int x = pixel.x + direction.x;
    return (int2)(x < 0 ? cols - 1 : x < cols ? x : 0, pixel.y + direction.y);
}

// Extends the `ways` by a pixel with these `costs`. `posts` has two places for each member.
INLINE void extend(Costs *ways, const Costs *costs, SHARED uint *posts, ushort small_penalty, ushort large_penalty)
{
    Costs lowest = MOST_COST, below = MOST_COST, beyond = MOST_COST;
    EACH_VECTOR(v) {
        ways[v] |= padding_of(v) & (ushort)MOST_COST;
        lowest = MIN(lowest, ways[v]);
    }
#if TEAM > 1
    SHARED uint *ends = posts + TEAM;
    ends[MEMBER] = upsample(ways[VECTORS - 1].LAST_LANE, ways[0].s0);
#endif
    const ushort least = least_in_team(posts, least_lane(lowest));
#if TEAM > 1
    if (MEMBER > 0)
        below = (ushort)(ends[MEMBER - 1] >> 16);
    if (MEMBER < TEAM - 1)
        beyond = (ushort)ends[MEMBER + 1];
#endif
    const Costs jump = (ushort)(least + large_penalty);
    EACH_VECTOR(v) {
        const Costs own = ways[v], above = v + 1 < VECTORS ? ways[v + 1 < VECTORS ? v + 1 : v] : beyond;
        const Costs lower = SHUFFLE(Costs, below, own, ONE_LOWER), higher = SHUFFLE(Costs, own, above, ONE_HIGHER);
        const Costs nudge = MIN(lower, higher) + small_penalty, smooth = MIN(own, nudge);
        ways[v] = costs[v] + MIN(smooth, jump) - least;
        below = own;
    }
}

// A GPU has too few paths to hide its memory's latency, so it reads this many pixels ahead. The number is even, as
// the steps take turns at two sets of posts.
#define AHEAD (TEAM > 1 ? 4 : 1)

#if TEAM > 1
// Words stay packed until they are used. Unpacking them at once would wait for the load.
typedef uint4 Fetched;
#define UNPACKED as_ushort8
#else
typedef Costs Fetched;
#define UNPACKED
#endif

INLINE void fetch(Fetched *held, __global const Costs *volume, int2 pixel, int pitch)
{
    EACH_VECTOR(v) held[v] = ((__global const Fetched *)volume)[place_of(pixel.x, pixel.y, pitch) + v];
}

// Follows `paths` paths for `steps` pixels. The first begins at `start`, and the others beside or below it.
//
// `entries` has the ways that led there, and `exits` gets those at the end, so that another launch can go on.
// The ways are stored in `sums`, or if `adds` added to them. Each of the three may be null.
__kernel OWN_VECTORS void follow_paths(__global const Costs *restrict costs, __global Costs *restrict sums, int adds,
                                       __global const Costs *entries, __global Costs *exits, int cols, int pitch,
                                       int paths, int steps, int2 start, int2 direction, int2 penalties)
{
    SHARED uint posts[TEAMS][2][2 * TEAM];
    const int path = TASK, own_steps = path < paths ? steps : 0;
    if (TEAM == 1 && !own_steps)
        return;
    const int side = direction.x > 0 ? 0 : direction.x < 0 ? cols - 1 : -1;
    int2 pixel = direction.y ? (int2)((start.x + path) % cols, start.y) : (int2)(start.x, start.y + path);

    Costs ways[VECTORS];
    EACH_VECTOR(v) ways[v] = entries && own_steps ? entries[place_of(path, 0, 0) + v] : (Costs)0;

    Fetched next_costs[AHEAD][VECTORS], next_sums[AHEAD][VECTORS];
#if TEAM > 1
    int2 ahead = pixel;
    UNROLLED for (int turn = 0; turn < AHEAD; turn++, ahead = moved(ahead, direction, cols)) {
        EACH_VECTOR(v) next_costs[turn][v] = next_sums[turn][v] = 0;
        if (turn < own_steps)
            fetch(next_costs[turn], costs, ahead, pitch);
        if (turn < own_steps && adds)
            fetch(next_sums[turn], sums, ahead, pitch);
    }
#endif

    AS_WRITTEN for (int round = 0; round < steps; round += AHEAD) {
        UNROLLED for (int turn = 0; turn < AHEAD; turn++, pixel = moved(pixel, direction, cols)) {
            const int step = round + turn;
            const index_t place = place_of(pixel.x, pixel.y, pitch);
            Costs here[VECTORS];
#if TEAM > 1
            EACH_VECTOR(v) here[v] = UNPACKED(next_costs[turn][v]);
#define EARLIER_SUMS(v) UNPACKED(next_sums[turn][v])
#else
            EACH_VECTOR(v) here[v] = costs[place + v];
#define EARLIER_SUMS(v) sums[place + v]
#endif
            // Where a jump is free, the way so far does not count.
            extend(ways, here, posts[OWN_TEAM][turn % 2], penalties.x, pixel.x == side ? 0 : penalties.y);
            if (step < own_steps && adds) {
                EACH_VECTOR(v) {
                    const Costs total = EARLIER_SUMS(v) + ways[v];
                    sums[place + v] = MIN(total, (Costs)MOST_COST);
                }
            } else if (step < own_steps && sums) {
                EACH_VECTOR(v) sums[place + v] = ways[v];
            }
            if (step == own_steps - 1 && exits)
                EACH_VECTOR(v) exits[place_of(path, 0, 0) + v] = ways[v];
#if TEAM > 1
            if (step + AHEAD < own_steps)
                fetch(next_costs[turn], costs, ahead, pitch);
            if (step + AHEAD < own_steps && adds)
                fetch(next_sums[turn], sums, ahead, pitch);
            ahead = moved(ahead, direction, cols);
#endif
        }
    }
}
