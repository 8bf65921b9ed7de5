// The arithmetic of a separable resampling: its sums, their weights, and how they are rounded.

#include "runs.cl"

// How sums become results.
#define UNROUNDED 0  // floats
#define NEAREST 1    // a float sum, half to even
#define HALF_UP 2    // fixed point
#define TRUNCATING 3 // cv2's 8-bit linear, which drops low bits of each product
#define AVERAGED 4   // an integer sum over the number of pixels

#if FLOAT_SUM
#define WEIGHTS(bits) CONVERTED(SUM, BITS_AS(float, bits))
#define WEIGHT(bits) ((SUM)as_float(bits))
#else
#define WEIGHTS(bits) CONVERTED(SUM, bits)
#define WEIGHT(bits) ((SUM)(bits))
#endif

typedef VECTOR(SUM) sums;

// The parts of the argument `plan`. SPLIT is where the second part of the table `down` starts.
#define TAPS_ACROSS(plan) (TAPS ? TAPS : (plan).s0)
#define TAPS_DOWN(plan) (TAPS ? TAPS : (plan).s1)
#define SPLIT(plan) (plan).s2
#define TILE_ROWS(plan) (plan).s3
#define SHIFT(plan) (plan).s4
#define BOX_AREA(plan) (plan).s5
#define BOX_SHARE(plan) as_float((plan).s6)

// 0 times NaN or infinity is NaN, so a tap that is only there to fill up a row of the table must be left out.
INLINE sums weighted(sums value, sums weight) { return !HAS_SPARE_TAPS ? value * weight : weight != 0 ? value * weight : (sums)0; }

INLINE sums before_down(sums across)
{
#if ROUNDING == TRUNCATING
    return across >> 4;
#else
    return across;
#endif
}

// What the sums across one source row add to a result.
INLINE sums weighted_down(sums across, int weight_bits)
{
#if ROUNDING == TRUNCATING
    return across * weight_bits >> 16;
#else
    return weighted(across, WEIGHT(weight_bits));
#endif
}

#if ROUNDING == AVERAGED
// cv2 multiplies by the reciprocal of a whole box, but divides where the image ends within the box.
INLINE ints averaged(sums total, sums count, int8 plan)
{
    const floats sum = CONVERTED(float, total);
    const ints partial = rounded(LANE_QUOTIENT(sum, CONVERTED(float, count)));
    const ints whole = SHIFT(plan) ? CONVERTED(int, (total + 2) >> 2) : rounded(sum * BOX_SHARE(plan));
    return CONVERTED(int, count) == BOX_AREA(plan) ? whole : partial;
}
#endif

INLINE elements finish(sums total, int8 plan)
{
#if ROUNDING == NEAREST
    return CONVERTED(T, clamped(rounded(total), LOWEST, HIGHEST));
#elif ROUNDING == HALF_UP
    return CONVERTED(T, clamped(CONVERTED(int, (total + ((SUM)1 << SHIFT(plan) >> 1)) >> SHIFT(plan)), LOWEST, HIGHEST));
#elif ROUNDING == TRUNCATING
    return CONVERTED(T, (total + 2) >> 2);
#else
    return CONVERTED(T, total);
#endif
}
