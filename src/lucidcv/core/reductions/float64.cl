// `f64`: float64 on any device. It is `double` where there is one, and otherwise the same bits computed
// with integers. Kernels take such a number as a ulong of its bits.

#define IS_FLOATING(value) ((1 ? 1 : (value)) / 2 != 0)

#ifdef HAS_FP64

#define f64 double
#define f64_of_bits(bits) as_double((ulong)(bits))
#define f64_from(value) ((double)(value))
#define f64_to_float(a) ((float)(a))
#define f64_neg(a) (-(a))
#define f64_abs fabs
#define f64_add(a, b) ((a) + (b))
#define f64_mul(a, b) ((a) * (b))
#define f64_div(a, b) ((a) / (b))
#define f64_sqrt sqrt
#define f64_less(a, b) ((a) < (b))

#else

#include "expression/soft_double.cl"

#define f64 ulong
#define f64_of_bits(bits) ((ulong)(bits))
#define f64_from(value) (IS_FLOATING(value) ? soft_from_float(value) : soft_from_signed(value))
#define f64_to_float soft_to_float
#define f64_neg(a) ((a) ^ SOFT_SIGN)
#define f64_abs(a) ((a) & ~SOFT_SIGN)
#define f64_add soft_add
#define f64_mul(a, b) soft_fma(a, b, SOFT_SIGN)
#define f64_div soft_divide
#define f64_sqrt soft_sqrt
INLINE bool f64_less(f64 a, f64 b) { return soft_ordered(a, b) && soft_rank(a) < soft_rank(b); }

#endif

#define f64_sub(a, b) f64_add(a, f64_neg(b))
// Each gives `a` if `b` is NaN.
INLINE f64 f64_min(f64 a, f64 b) { return f64_less(b, a) ? b : a; }
INLINE f64 f64_max(f64 a, f64 b) { return f64_less(a, b) ? b : a; }

// To the nearest integer, half to even, within 2^40 of 0. NaN gives 0.
INLINE long f64_round(f64 a) {
    const f64 rounder = f64_from(0x1.8p52f), most = f64_from(0x1p40f);
    const f64 held = f64_less(f64_abs(a), most) ? a : f64_less(0, a) ? most : f64_less(a, 0) ? f64_neg(most) : 0;
    return as_long(f64_add(held, rounder)) - as_long(rounder);
}
