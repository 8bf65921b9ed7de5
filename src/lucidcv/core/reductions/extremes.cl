// The smallest and largest element, and where each first occurs. An item notes only the chunk that holds each,
// or on a CPU the run of chunks. The pixel is found once for the work-group, which writes (lowest, highest, their positions).
// A position counts pixels row by row. It is -1 where nothing lay below HIGHEST, or above LOWEST.

// A CPU runs far ahead in so short a loop by itself. Prefetching cost Zen 4 a tenth or more.
#undef PREFETCH
#define PREFETCH(address)

#include "runs.cl"
#include "float64.cl"

#define NEVER INT_MAX
typedef VECTOR(T) Values;
typedef union { Values vector; T lanes[LANES]; } Lanes;
typedef VECTOR(FLAG) Flags;  // what comparing Ts gives
// The chunks count from the first of the group.
typedef struct { T lowest, highest; int lowest_chunk, highest_chunk; } Record;

INLINE void merge_into(Record *a, Record b) {
    if (b.lowest < a->lowest || (b.lowest == a->lowest && b.lowest_chunk < a->lowest_chunk))
        a->lowest = b.lowest, a->lowest_chunk = b.lowest_chunk;
    if (b.highest > a->highest || (b.highest == a->highest && b.highest_chunk < a->highest_chunk))
        a->highest = b.highest, a->highest_chunk = b.highest_chunk;
}

#include "merge_group.cl"

// Each gives `b` if `a` is NaN.
#define LOWER(a, b) ((a) < (b) ? (a) : (b))
#define HIGHER(a, b) ((a) > (b) ? (a) : (b))

#if CPU_SHAPED
// Enough chunks to hide the look across their lanes, and few enough to search.
#define RUN_CHUNKS 64

INLINE bool in_any_lane(Flags holds) {
    const union { Flags flags; ulong words[sizeof(Flags) / 8]; } held = {holds};
    ulong any = 0;
    UNROLLED for (int i = 0; i < sizeof(Flags) / 8; i++) any |= held.words[i];
    return any;
}
#else
#define in_any_lane(holds) true
#endif

// Moves a walk that has not begun to one of its group's chunks.
INLINE Walk moved_to(Walk walk, int chunk) {
    const index_t index = (index_t)walk.y * walk.row_chunks + walk.chunk - walk.done + chunk;
    walk.y = index / walk.row_chunks;
    walk.chunk = index % walk.row_chunks;
    return walk;
}

INLINE void take_chunk(PASSED(src), PASSED(mask), Walk walk, int pixels, Values *low, Values *high) {
    // Copies of a chunk's first pixel fill it up.
    READ_AT(chunk, CHUNK_OF(src, T, 1, walk), pixels, *CHUNK_OF(src, T, 1, walk));
#if MASKED
    READ_MASK(chosen, mask, walk);
#endif
    UNROLLED for (int i = 0; i < REPEATS; i++) {
#if MASKED
        const Flags counts = CONVERTED(FLAG, chosen.vectors[i]) != (Flags)0;
#else
        const Flags counts = -1;
#endif
        *low = counts ? LOWER(chunk.vectors[i], *low) : *low;
        *high = counts ? HIGHER(chunk.vectors[i], *high) : *high;
    }
}

__kernel OWN_VECTORS void extremes(INPUT(src), INPUT(mask), __global f64 *records, int8 plan)
{
    Record record = {HIGHEST, LOWEST, NEVER, NEVER};
    Walk walk = start_walk(plan);
    const Walk start = walk;
#if CPU_SHAPED
    FOR_EACH_RUN(walk, pixels, RUN_CHUNKS) {
        Lanes low = {(Values)HIGHEST}, high = {(Values)LOWEST};
        Walk within = walk;
        AS_WRITTEN for (int whole = pixels / CHUNK_PIXELS; whole--; within.chunk++)
            take_chunk(PASS(src), PASS(mask), within, CHUNK_PIXELS, &low.vector, &high.vector);
        if (pixels % CHUNK_PIXELS) take_chunk(PASS(src), PASS(mask), within, PIXELS_LEFT(within), &low.vector, &high.vector);
#else
    FOR_EACH_CHUNK(walk) {
        Lanes low = {(Values)HIGHEST}, high = {(Values)LOWEST};
        take_chunk(PASS(src), PASS(mask), walk, PIXELS_LEFT(walk), &low.vector, &high.vector);
#endif
        if (in_any_lane((low.vector < (Values)record.lowest) | (high.vector > (Values)record.highest))) {
            T lowest = low.lanes[0], highest = high.lanes[0];
            UNROLLED for (int lane = 1; lane < LANES; lane++)
                lowest = LOWER(low.lanes[lane], lowest), highest = HIGHER(high.lanes[lane], highest);
            if (lowest < record.lowest) record.lowest = lowest, record.lowest_chunk = walk.done;
            if (highest > record.highest) record.highest = highest, record.highest_chunk = walk.done;
        }
    }
    __local Record shared[GROUP];
    merge_group(shared, &record, 1);
    if (ITEM != 0) return;
    records += (index_t)GROUP_INDEX * 4;
    UNROLLED for (int side = 0; side < 2; side++) {
        const T value = side ? record.highest : record.lowest;
        const int chunk = side ? record.highest_chunk : record.lowest_chunk;
        walk = moved_to(start, chunk == NEVER ? 0 : chunk);
#if CPU_SHAPED
        AS_WRITTEN for (int left = RUN_CHUNKS; chunk != NEVER && --left && PIXELS_LEFT(walk) > CHUNK_PIXELS; walk.chunk++) {
            Values low = HIGHEST, high = LOWEST;
            take_chunk(PASS(src), PASS(mask), walk, CHUNK_PIXELS, &low, &high);
            if (in_any_lane((side ? high : low) == (Values)value)) break;
        }
#endif
        __global const T *values = CHUNK_OF(src, T, 1, walk);
        __global const uchar *chosen = CHUNK_OF(mask, uchar, 1, walk);
        int first = 0;
        // Without an early exit, the reads do not wait for each other.
        for (int i = min(PIXELS_LEFT(walk), CHUNK_PIXELS) - 1; i >= 0; i--)
            first = (!MASKED || chosen[i]) && values[i] == value ? i : first;
        const long position = (long)walk.y * walk.cols + walk.chunk * CHUNK_PIXELS + first;
        records[side] = f64_from(value);
        records[2 + side] = f64_from(chunk == NEVER ? -1 : position);
    }
}
