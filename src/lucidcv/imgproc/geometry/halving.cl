// The means of 2x2 pixels on a CPU. A work-item makes one row, in runs of as many whole pixels as 16 lanes hold.
// For integers, SUM is twice as wide as T.

#define WIDE_LANES 16
#include "runtime/vectors.cl"

#define RUN (LANES / CN * CN)
typedef T Pairs __attribute__((ext_vector_type(2 * LANES), aligned(1)));

// The lanes of Pairs that hold the left (0) or the right (1) pixel of each result.
#define LANE_OF(side, lane) (lane < RUN ? lane + (lane) / CN * CN + side * CN : 0)
#define FOUR_OF(side, n) LANE_OF(side, n), LANE_OF(side, n + 1), LANE_OF(side, n + 2), LANE_OF(side, n + 3)
#define SIDE(pairs, side) \
    __builtin_shufflevector(pairs, pairs, FOUR_OF(side, 0), FOUR_OF(side, 4), FOUR_OF(side, 8), FOUR_OF(side, 12))

INLINE VECTOR(SUM) across(Pairs pairs)
{
#if FLOAT_SUM
    return SIDE(pairs, 0) * 0.5f + SIDE(pairs, 1) * 0.5f;
#elif CN == 1
    const SUM bits = 8 * sizeof(T);
    return (BITS_AS(SUM, pairs) << bits >> bits) + (BITS_AS(SUM, pairs) >> bits);
#else
    return CONVERTED(SUM, SIDE(pairs, 0)) + CONVERTED(SUM, SIDE(pairs, 1));
#endif
}

INLINE VECTOR(T) means(Pairs above, Pairs below)
{
#if FLOAT_SUM
    return across(above) * 0.5f + across(below) * 0.5f;
#else
    const VECTOR(SUM) total = across(above) + across(below);
    return CONVERTED(T, (total + (SUM)1 + (HALF_TO_EVEN ? total >> (SUM)2 & (SUM)1 : (VECTOR(SUM))1)) >> (SUM)2);
#endif
}

// `length` counts the elements of a row of the result, and is at least LANES.
__kernel OWN_VECTORS void halve(INPUT(src), OUTPUT(dst), int length, int rows)
{
    const int y = get_global_id(1), image = get_global_id(2);
    if (y >= rows)
        return;
    __global const T *above = ROW(const T, src, image, 2 * y), *below = ROW(const T, src, image, 2 * y + 1);
    __global T *out = ROW(T, dst, image, y);
    long x = 0;
    _Pragma("unroll 2") for (; x + LANES <= length; x += RUN) {
        UNROLLED for (int byte = 0; byte < sizeof(Pairs); byte += 64) {
            PREFETCH((__global const uchar *)(above + 2 * x) + 2 * (long)src_step + byte);
            PREFETCH((__global const uchar *)(below + 2 * x) + 2 * (long)src_step + byte);
        }
        AT(__global, T, out + x) = means(*(__global const Pairs *)(above + 2 * x), *(__global const Pairs *)(below + 2 * x));
    }
    if (x < length) {
        Pairs ends[2] = {0};
        x = length - RUN;
        __builtin_memcpy(ends, above + 2 * x, 2 * RUN * sizeof(T));
        __builtin_memcpy(ends + 1, below + 2 * x, 2 * RUN * sizeof(T));
        const VECTOR(T) last = means(ends[0], ends[1]);
        __builtin_memcpy(out + x, &last, RUN * sizeof(T));
    }
}
