// How a CPU's screens share out their work and keep their keys. Each of a vector's LANES lanes is a bucket.

#define VECTOR_WIDTH LANES
#include "runtime/vectors.cl"
#include "score.cl"

typedef VECTOR(uint) Keys;
typedef VECTOR(float) Scores;

// A work-item's share of a job: some queries, against the segment of train rows from `first_row` to `end`.
typedef struct {
    int first_query, queries, segment, first_row, end;
} Tile;

INLINE Tile this_tile(Job job, int query_count, int depth)
{
    const int query_tiles = (query_count + QUERIES - 1) / QUERIES;
    const int first_query = get_global_id(0) % query_tiles * QUERIES;
    const int segment = get_global_id(0) / query_tiles, first_row = segment * LANES * depth;
    const Tile tile = {first_query, min(QUERIES, job.query_count - first_query), segment, first_row,
                       min(first_row + LANES * depth, job.train_count)};
    return tile;
}

// A launch covers the longest of its jobs.
INLINE bool is_empty(Tile tile) { return tile.queries <= 0 || tile.first_row >= tile.end; }

// Excludes those of the train rows from `start` on that the kernel's mask denies to `query`. Rows stop at `end`.
#if MASKED
#define APPLY_MASK(scores, query, start, end)                            \
    uchar flags[LANES];                                                  \
    if (!transposed && (start) + LANES <= (end))                         \
        STORE_LANES(LOAD_LANES(&MASK_AT(query, start)), flags);          \
    else                                                                 \
        for (int lane = 0; lane < LANES; lane++)                         \
            flags[lane] = MASK_AT(query, (start) + lane);                \
    scores = CONVERTED(int, LOAD_LANES(flags)) != 0 ? scores : EXCLUDED
#else
#define APPLY_MASK(scores, query, start, end)
#endif

INLINE void keep_scores(Keys *best, Keys *second, Scores scores, uint position)
{
    const Keys key = (BITS_AS(uint, scores) & SCORE_MASK) | position;
    KEEP_TWO(*best, *second, key);
}

INLINE void store_keys(__global uint2 *buckets, Tile tile, const Keys *best, const Keys *second)
{
    for (int lane = 0; lane < LANES; lane++)
        buckets[tile.segment * LANES + lane] = (uint2)(((const uint *)best)[lane], ((const uint *)second)[lane]);
}
