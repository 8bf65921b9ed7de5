// `f64`: float64 on any device. It is `double` where there is one, and otherwise the same bits computed
// with integers, rounded alike. There, magnitudes below 2^-1022 count as 0, which no float32 data reaches.
// Kernels take such a number as a ulong of its bits.

#define IS_FLOATING(value) ((1 ? 1 : (value)) / 2 != 0)

#ifdef HAS_FP64

#define f64 double
#define f64_of_bits(bits) as_double((ulong)(bits))
#define f64_from(value) ((double)(value))
#define f64_to_float(a) ((float)(a))
#define f64_round(a) convert_long_sat_rte(a)
#define f64_neg(a) (-(a))
#define f64_abs fabs
#define f64_add(a, b) ((a) + (b))
#define f64_mul(a, b) ((a) * (b))
#define f64_div(a, b) ((a) / (b))
#define f64_sqrt sqrt
#define f64_less(a, b) ((a) < (b))

#else

#define f64 ulong
#define F64_SIGN (1ul << 63)
#define F64_INFINITY (0x7fful << 52)
#define F64_NAN (0xffful << 51)
#define F64_BIAS 1023
#define F64_FRACTION_BITS 52

#define f64_of_bits(bits) ((ulong)(bits))
#define f64_from(value) (IS_FLOATING(value) ? f64_from_float(value) : f64_from_long(value))
#define f64_neg(a) ((a) ^ F64_SIGN)
#define f64_abs(a) ((a) & ~F64_SIGN)

INLINE bool f64_is_nan(f64 a) { return f64_abs(a) > F64_INFINITY; }
INLINE bool f64_is_finite(f64 a) { return f64_abs(a) < F64_INFINITY; }

// A finite number's magnitude is significand * 2^exponent.
INLINE int f64_exponent(f64 a) { return (int)(f64_abs(a) >> F64_FRACTION_BITS) - F64_BIAS - F64_FRACTION_BITS; }
INLINE ulong f64_significand(f64 a) {
    const ulong leading = 1ul << F64_FRACTION_BITS;
    return a & F64_INFINITY ? (a & (leading - 1)) | leading : 0;
}

// value / 2^count, half to even. `count` is at least 1, and below 64 unless `value` is below 2^62.
INLINE ulong shifted_to_nearest(ulong value, int count) {
    count = min(count, 63);
    const ulong kept = value >> count, rest = value - (kept << count);
    return kept + (rest + (kept & 1) > 1ul << (count - 1));
}

// The number nearest to significand * 2^exponent. Callers set the lowest bit if they dropped any.
INLINE f64 f64_pack(ulong sign, ulong significand, int exponent) {
    const int zeros = clz(significand), biased = exponent + 63 - zeros + F64_BIAS;
    if (!significand || biased <= 0) return sign;
    if (biased > 2 * F64_BIAS) return sign | F64_INFINITY;
    const ulong rounded = shifted_to_nearest(significand << zeros, 63 - F64_FRACTION_BITS);
    return sign | (((ulong)(biased - 1) << F64_FRACTION_BITS) + rounded);
}

INLINE f64 f64_from_long(long value) { return f64_pack((ulong)value & F64_SIGN, abs(value), 0); }

INLINE f64 f64_from_float(float value) {
    const uint bits = as_uint(value), biased = bits >> 23 & 0xff, fraction = bits & 0x7fffff;
    const ulong sign = (ulong)(bits >> 31) << 63;
    if (biased == 0) return f64_pack(sign, fraction, -149);
    return sign | (ulong)(biased == 0xff ? 0x7ff : biased - 127 + F64_BIAS) << F64_FRACTION_BITS | (ulong)fraction << 29;
}

INLINE float f64_to_float(f64 a) {
    const int biased = f64_exponent(a) + F64_FRACTION_BITS + 127;
    const uint rounded = shifted_to_nearest(f64_significand(a), 29 + max(1 - biased, 0));
    const uint magnitude = biased >= 0xff ? 0x7f800000 : (max(biased - 1, 0) << 23) + rounded;
    return f64_is_nan(a) ? NAN : as_float((uint)(a >> 63) << 31 | magnitude);
}

// To the nearest integer. Beyond 2^61, just some large one of the same sign.
INLINE long f64_round(f64 a) {
    const int exponent = f64_exponent(a);
    const ulong significand = f64_significand(a);
    const long magnitude = exponent < 0 ? shifted_to_nearest(significand, -exponent) : significand << min(exponent, 9);
    return f64_is_nan(a) ? 0 : a & F64_SIGN ? -magnitude : magnitude;
}

static f64 f64_add(f64 a, f64 b) {
    const f64 large = f64_abs(a) < f64_abs(b) ? b : a, small = a ^ b ^ large;
    if (!f64_is_finite(large)) return (a ^ b) == F64_SIGN ? F64_NAN : large;
    const int guard = 10, gap = min(f64_exponent(large) - f64_exponent(small), 63);
    const ulong whole = f64_significand(small) << guard, aligned = whole >> gap | (whole >> gap << gap != whole);
    const ulong sum = (f64_significand(large) << guard) + ((a ^ b) & F64_SIGN ? -aligned : aligned);
    return f64_pack((sum ? large : a & b) & F64_SIGN, sum, f64_exponent(large) - guard);
}

static f64 f64_mul(f64 a, f64 b) {
    const int spare = 63 - F64_FRACTION_BITS;
    const ulong sign = (a ^ b) & F64_SIGN, left = f64_significand(a) << spare, right = f64_significand(b) << spare;
    if (!f64_is_finite(a) || !f64_is_finite(b))
        return f64_is_nan(a) || f64_is_nan(b) || !left || !right ? F64_NAN : sign | F64_INFINITY;
    return f64_pack(sign, mul_hi(left, right) | (left * right != 0), f64_exponent(a) + f64_exponent(b) + 64 - 2 * spare);
}

static f64 f64_div(f64 a, f64 b) {
    const int digits = 57;
    const ulong sign = (a ^ b) & F64_SIGN, divisor = f64_significand(b);
    ulong rest = f64_significand(a), quotient = 0;
    if (f64_is_nan(a) || f64_is_nan(b) || !(rest | divisor)) return F64_NAN;
    if (!f64_is_finite(b)) return f64_is_finite(a) ? sign : F64_NAN;
    if (!f64_is_finite(a) || !divisor) return sign | F64_INFINITY;
    for (int i = 0; i <= digits; i++) {
        quotient = 2 * quotient + (rest >= divisor);
        rest = 2 * (rest >= divisor ? rest - divisor : rest);
    }
    return f64_pack(sign, quotient | (rest != 0), f64_exponent(a) - f64_exponent(b) - digits);
}

static f64 f64_sqrt(f64 a) {
    if (!f64_significand(a)) return a & F64_SIGN;
    if (a & F64_SIGN) return F64_NAN;
    if (!f64_is_finite(a)) return a;
    const int odd = f64_exponent(a) & 1, own_digits = 27, further_digits = 30;
    ulong pairs = f64_significand(a) << (64 - 2 * own_digits + odd), rest = 0, root = 0;
    for (int i = 0; i < own_digits + further_digits; i++, pairs <<= 2) {
        const ulong trial = 4 * root + 1;
        rest = 4 * rest + (pairs >> 62);
        root = 2 * root + (rest >= trial);
        rest -= rest >= trial ? trial : 0;
    }
    return f64_pack(0, root | (rest != 0), (f64_exponent(a) - odd) / 2 - further_digits);
}

INLINE long f64_rank(f64 a) { return a & F64_SIGN ? -(long)f64_abs(a) : (long)a; }
INLINE bool f64_less(f64 a, f64 b) { return !f64_is_nan(a) && !f64_is_nan(b) && f64_rank(a) < f64_rank(b); }

#endif

#define f64_sub(a, b) f64_add(a, f64_neg(b))
// Each gives `a` if `b` is NaN.
INLINE f64 f64_min(f64 a, f64 b) { return f64_less(b, a) ? b : a; }
INLINE f64 f64_max(f64 a, f64 b) { return f64_less(a, b) ? b : a; }
