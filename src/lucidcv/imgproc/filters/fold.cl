// The arithmetic of a filter, as fold.py describes it: source elements of the type T are folded into
// a total of the type W, which becomes a result of the type D. Separable filters fold rows in the type R.

#include "spans.cl"

#define WEIGHTED 0
#define SUM 1
#define SUM_OF_SQUARES 2
#define MINIMUM 3
#define MAXIMUM 4

// cv2 rounds a product and a sum of floats once. fma() has no wide form, so probes.cl makes sure that those contract.
#define IN_INTEGERS(a, b, c) ((a) * (b) + (c))
#if WIDE_VECTORS
#define IN_FLOATS IN_INTEGERS
#else
#define IN_FLOATS fma
#endif

#define DECLARE_FOLD(name, type, multiply_add)                                       \
    INLINE VECTOR(type) name(VECTOR(type) total, VECTOR(type) value, type weight)    \
    {                                                                                \
        _Pragma("OPENCL FP_CONTRACT ON")                                             \
        return FOLD == WEIGHTED  ? multiply_add(value, (VECTOR(type))weight, total)  \
               : FOLD == MINIMUM ? MIN(total, value)                                 \
               : FOLD == MAXIMUM ? MAX(total, value)                                 \
                                 : total + value;                                    \
    }
DECLARE_FOLD(fold_row, R, R_ARITHMETIC)
DECLARE_FOLD(fold, W, W_ARITHMETIC)

INLINE VECTOR(R) term_of(VECTOR(T) element)
{
    const VECTOR(R) term = CONVERTED(R, element);
    return FOLD == SUM_OF_SQUARES ? term * term : term;
}

// As in cv2, a NaN under a derivative's weight of 0 does not reach the total. A MIRRORED column begins with it.
#if SKIPS_IN_ROW
#define fold_row(total, value, weight) ((weight) == 0 ? (total) : fold_row(total, value, weight))
#endif

INLINE VECTOR(R) begin_row(VECTOR(R) value, R weight) { return FOLD == WEIGHTED ? value * (VECTOR(R))weight : value; }

INLINE VECTOR(W) begin(VECTOR(W) value, W weight, W delta)
{
#if SKIPS_IN_COLUMN && MIRRORED
    if (weight == 0)
        return (VECTOR(W))delta;
#endif
    return FOLD >= MINIMUM ? value : fold((VECTOR(W))delta, value, weight);
}

#define UNSCALED 0
#define SCALED 1
#define FIXED_POINT 2
#define SHIFTED_DOWN 3

// `scale` has the type S: a float for SCALED, and an unsigned integer with SHIFT fractional bits for FIXED_POINT.
INLINE VECTOR(D) finish(VECTOR(W) total, S scale)
{
#if FINISH == FIXED_POINT
    return CONVERTED(D, CONVERTED(S, total) * (VECTOR(S))scale >> SHIFT);
#elif FINISH == SHIFTED_DOWN
    return CONVERTED(D, CONVERTED(S, total) >> (VECTOR(S))SHIFT);
#else
    VECTOR(S) value = CONVERTED(S, total);
#if FINISH == SCALED
    value *= (VECTOR(S))scale;
#endif
#if SATURATES && FLOAT_SOURCE  // NaN becomes the highest value, as in cv2
    value = MAX(SMALLER(value, (VECTOR(S))(S)HIGHEST), (VECTOR(S))(S)LOWEST);
#elif SATURATES
    value = MIN(MAX(value, (VECTOR(S))(S)LOWEST), (VECTOR(S))(S)HIGHEST);
#endif
#ifdef ROUNDER
    // The sum has no bits left for a fraction, so it is rounded, half to even.
    return CONVERTED(D, CONVERTED(int, value + (VECTOR(S))(S)ROUNDER - (VECTOR(S))(S)ROUNDER));
#else
    return CONVERTED(D, value);
#endif
#endif
}
