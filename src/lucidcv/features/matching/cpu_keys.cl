// How a CPU's screens keep their keys. Each of a vector's LANES lanes is a bucket.

#define VECTOR_WIDTH LANES
#include "runtime/vectors.cl"
#include "score.cl"

typedef VECTOR(uint) Keys;
typedef VECTOR(float) Scores;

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

INLINE void store_keys(__global uint2 *out, const Keys *best, const Keys *second)
{
    for (int lane = 0; lane < LANES; lane++)
        out[lane] = (uint2)(((const uint *)best)[lane], ((const uint *)second)[lane]);
}
