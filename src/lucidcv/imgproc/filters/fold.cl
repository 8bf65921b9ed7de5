// The arithmetic of a filter, as fold.py describes it: source elements of the type T are folded into
// a total of the type W, which becomes a result of the type D. Separable filters fold rows in the type R.

#include "lanes.cl"

#define WEIGHTED 0
#define SUM 1
#define SUM_OF_SQUARES 2
#define MINIMUM 3
#define MAXIMUM 4

// fma() has no wide form, and is very slow on a device without the instruction.
#define DECLARE_FOLD(name, type)                                                 \
    INLINE V(type) name(V(type) total, V(type) value, type weight)               \
    {                                                                            \
        _Pragma("OPENCL FP_CONTRACT ON")                                         \
        return FOLD == WEIGHTED  ? value * (V(type))weight + total               \
               : FOLD == MINIMUM ? MIN(total, value)                             \
               : FOLD == MAXIMUM ? MAX(total, value)                             \
                                 : total + value;                                \
    }
DECLARE_FOLD(fold_row, R)
DECLARE_FOLD(fold, W)

INLINE V(R) term_of(V(T) element)
{
    const V(R) term = CONVERT(R, element);
    return FOLD == SUM_OF_SQUARES ? term * term : term;
}

INLINE V(R) begin_row(V(R) value, R weight) { return FOLD == WEIGHTED ? value * (V(R))weight : value; }

INLINE V(W) begin(V(W) value, W weight, W delta) { return FOLD >= MINIMUM ? value : fold((V(W))delta, value, weight); }

#define UNSCALED 0
#define SCALED 1
#define FIXED_POINT 2
#define SHIFTED_DOWN 3

// `scale` has the type S: a float for SCALED, and an unsigned integer with SHIFT fractional bits for FIXED_POINT.
INLINE V(D) finish(V(W) total, S scale)
{
#if FINISH == FIXED_POINT
    return CONVERT(D, CONVERT(S, total) * (V(S))scale >> SHIFT);
#elif FINISH == SHIFTED_DOWN
    return CONVERT(D, CONVERT(S, total) >> (V(S))SHIFT);
#else
    V(S) value = CONVERT(S, total);
#if FINISH == SCALED
    value *= (V(S))scale;
#endif
#if SATURATES
    value = MIN(MAX(value, (V(S))(S)LOWEST), (V(S))(S)HIGHEST);
#endif
#ifdef ROUNDER
    // The sum has no bits left for a fraction, so it is rounded, half to even.
    return CONVERT(D, CONVERT(int, value + (V(S))(S)ROUNDER - (V(S))(S)ROUNDER));
#else
    return CONVERT(D, value);
#endif
#endif
}
