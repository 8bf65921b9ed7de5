// Farneback's method in a GPU's local memory, filters included.

#include "farneback.cl"

// A work-group of GROUP_X takes TILE x TILE pixels, and filters of RADIUS read SPAN x SPAN for them. A row of local
// memory has an odd length, which spreads a column over the banks.
#define SPAN (TILE + 2 * RADIUS)
#define TAPS (2 * RADIUS + 1)
#define PITCH (SPAN | 1)
#define SHARED_OUT(index, count) for (int index = get_local_id(0); index < (count); index += GROUP_X)
#define IN_SPAN(offset, axis, size) clamp((int)get_group_id(axis) * TILE - RADIUS + (offset), 0, (size) - 1)
// A work-item filters this many neighbours at once, as they share most of their inputs.
#define BUNCH 4

// Adds an input, which lies `at` that many from the first input of the first of `count` sums, to those that it reaches.
INLINE void add_to_sums(float *sums, int count, float input, int at, __constant float *taps)
{
    UNROLLED for (int sum = 0; sum < count; sum++)
        if (at >= sum && at - sum < TAPS)
            sums[sum] = fma(taps[at - sum], input, sums[sum]);
}

// The polynomials of `frames`. `filters` holds the taps for a constant, for a slope and for a curvature.
__kernel void fit_tiles(INPUT(frames), OUTPUT(polynomials), int cols, int rows, int frame_count,
                        __constant float *filters)
{
    enum { LEVEL, SLOPE, CURVE, FILTERS };
    __local float pixels[SPAN][PITCH], filtered[FILTERS][SPAN][TILE + 1];
    const int frame = get_global_id(2);
    SHARED_OUT(index, SPAN * SPAN) {
        const int x = index % SPAN, y = index / SPAN;
        pixels[y][x] = ROW(const float, frames, frame, IN_SPAN(y, 1, rows))[IN_SPAN(x, 0, cols)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    SHARED_OUT(index, SPAN * TILE / BUNCH) {
        const int x = index / SPAN * BUNCH, y = index % SPAN;
        UNROLLED for (int filter = 0; filter < FILTERS; filter++) {
            float sums[BUNCH] = {0};
            UNROLLED for (int at = 0; at < BUNCH + 2 * RADIUS; at++)
                add_to_sums(sums, BUNCH, pixels[y][x + at], at, filters + filter * TAPS);
            UNROLLED for (int i = 0; i < BUNCH; i++)
                filtered[filter][y][x + i] = sums[i];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    SHARED_OUT(index, TILE * TILE / BUNCH) {
        const int x = index % TILE, y = index / TILE * BUNCH;
        const int column = get_group_id(0) * TILE + x, top = get_group_id(1) * TILE + y;
        const int across[] = {SLOPE, LEVEL, CURVE, LEVEL, SLOPE}, down[] = {LEVEL, SLOPE, LEVEL, CURVE, SLOPE};
        EACH_TERM {
            float sums[BUNCH] = {0};
            UNROLLED for (int at = 0; at < BUNCH + 2 * RADIUS; at++)
                add_to_sums(sums, BUNCH, filtered[across[term]][y + at][x], at, filters + down[term] * TAPS);
            UNROLLED for (int i = 0; i < BUNCH; i++)
                if (column < cols && top + i < rows)
                    ROW(float, polynomials, term * frame_count + frame, top + i)[column] = sums[i];
        }
    }
}

// A whole iteration: sets up the equations around a tile, averages them under `window`, and solves them.
__kernel void iterate_tiles(INPUT(flow), INPUT(polynomials), OUTPUT(improved), int cols, int rows, int count,
                            __constant float *window)
{
    __local float equations[TERMS][SPAN][PITCH];
    const int image = get_global_id(2);
    SHARED_OUT(index, SPAN * SPAN) {
        const int x = IN_SPAN(index % SPAN, 0, cols), y = IN_SPAN(index / SPAN, 1, rows);
        const float2 vector = ROW(const float2, flow, image, y)[x];
        float terms[TERMS];
        set_up(terms, vector.x, vector.y, PASS(polynomials), x, y, image, cols, rows, count);
        EACH_TERM equations[term][index / SPAN][index % SPAN] = terms[term];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    // A work-item has a whole row of one term, and so may filter it in place.
    SHARED_OUT(index, TERMS * SPAN) {
        __local float *row = equations[index / SPAN][index % SPAN];
        float sums[TILE] = {0};
        UNROLLED for (int at = 0; at < SPAN; at++) {
            add_to_sums(sums, TILE, row[at], at, window);
            if (at >= 2 * RADIUS)
                row[at - 2 * RADIUS] = sums[at - 2 * RADIUS];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    SHARED_OUT(index, TILE * TILE / BUNCH) {
        const int x = index % TILE, y = index / TILE * BUNCH;
        const int column = get_group_id(0) * TILE + x, top = get_group_id(1) * TILE + y;
        float sums[TERMS][BUNCH] = {{0}};
        EACH_TERM UNROLLED for (int at = 0; at < BUNCH + 2 * RADIUS; at++)
            add_to_sums(sums[term], BUNCH, equations[term][y + at][x], at, window);
        UNROLLED for (int i = 0; i < BUNCH; i++) {
            float terms[TERMS], across, down;
            EACH_TERM terms[term] = sums[term][i];
            solve(&across, &down, terms);
            if (column < cols && top + i < rows)
                ROW(float2, improved, image, top + i)[column] = (float2)(across, down);
        }
    }
}
