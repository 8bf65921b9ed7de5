// Counts how often each value below `bins` occurs; `bins` itself stands for none.
// Each work-group writes a histogram of its own.
// Where COUNTERS is not 0, it counts in that many words of fast memory, which hold several `copies` of
// each bin so that equal neighbours do not wait for each other.

#include "walk.cl"

#if !COUNTERS
#define COUNTER(value, lane) counts[value]
#elif CPU_SHAPED
#define COUNTER(value, lane) (counters + (lane) % CPU_COPIES * (COUNTERS / CPU_COPIES))[value]
#else
#define COUNTER(value, lane) counters[(value) * copies + ((lane) & (copies - 1))]
#endif

#if CPU_SHAPED
// A branch would often be mispredicted. Each copy of the counters has a spare one.
#define COUNT(value, lane) COUNTER(COUNTERS ? value : min((uint)value, bins - 1), lane) += COUNTERS || value < bins
#else
#define COUNT(value, lane) if (ALL_COUNT || (uint)(value) < bins) atomic_inc(&COUNTER(value, ITEM))
#endif
#define COUNTERS_MEMORY (COUNTERS ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE)

__kernel OWN_VECTORS void count_values(INPUT(src), uint bins, int copies, __global uint *restrict counts, int8 plan)
{
    counts += (index_t)GROUP_INDEX * bins;
#if !COUNTERS
    for (uint bin = ITEM; bin < bins; bin += GROUP_SIZE) counts[bin] = 0;
#elif CPU_SHAPED
    uint counters[COUNTERS];
    for (int copy = 0; copy < CPU_COPIES; copy++)
        for (uint bin = 0; bin <= bins; bin++) COUNTER(bin, copy) = 0;
#else
    __local uint counters[COUNTERS];
    for (uint i = ITEM; i < bins * copies; i += GROUP_SIZE) counters[i] = 0;
#endif
    SYNC(COUNTERS_MEMORY);

    Walk walk = start_walk(plan);
    FOR_EACH_CHUNK(walk) {
        __global const T *values = CHUNK_OF(src, T, 1, walk);
        if (PIXELS_LEFT(walk) < LANES) {
            for (int lane = 0; lane < PIXELS_LEFT(walk); lane++) COUNT(values[lane], 0);
        } else if (CPU_SHAPED) {
            UNROLLED for (int lane = 0; lane < LANES; lane++) COUNT(values[lane], lane);
        } else {
            READ_AT(chunk, values, LANES, 0);
            const CHUNK_TYPE(uint, 1) wide = {{CONVERTED(uint, chunk.vectors[0])}};
            UNROLLED for (int lane = 0; lane < LANES; lane++) COUNT(wide.elements[lane], lane);
        }
    }

#if COUNTERS
    SYNC(COUNTERS_MEMORY);
    for (uint bin = ITEM; bin < bins; bin += GROUP_SIZE) {
        uint count = 0;
        // Each item starts at another copy, and so at another bank of local memory.
        for (int copy = 0; copy < (CPU_SHAPED ? CPU_COPIES : copies); copy++) count += COUNTER(bin, copy + ITEM);
        counts[bin] = count;
    }
#endif
}
