// exp and log of floats, within an ulp or two, in a few vector instructions. A CPU's runtime calls a library for its own.
// A vector with an extreme lane takes a longer way, which gives the other lanes the same bits.

// ln 2 in two parts, of which the first has few enough bits to be multiplied exactly.
#define LN2_HIGH 0x1.62e4p-1f
#define LN2_LOW 0x1.7f7d1cp-20f
#define EXPONENT_SHIFT 23
// Polynomials with the least relative error for e^r and for (log(1 + f) - f) / f^2, from the highest power down.
#define EXP_TERMS 0.0013814467f, 0.008368781f, 0.041668393f, 0.1666652f, 0.49999994f, 1.0f, 1.0f
#define LOG_TERMS 0.087348364f, -0.14307518f, 0.14917974f, -0.16570508f, 0.19962072f, -0.25001755f, 0.3333395f, -0.4999999f

#define HORNER(sum, x, ...)                                                                                     \
    const float terms[] = {__VA_ARGS__};                                                                        \
    F sum = terms[0];                                                                                           \
    UNROLLED for (int i = 1; i < sizeof(terms) / sizeof(float); i++) sum = fma(sum, x, (F)terms[i])

// e^x is 2^n e^r, with r within half of ln 2. Near the ends of the range, 2^n comes in two factors, so that the product
// overflows and underflows as it should.
#define QUICK_EXP(N)                                                                                            \
    INLINE float##N quick_exp##N(float##N x)                                                                    \
    {                                                                                                           \
        typedef float##N F;                                                                                     \
        const bool is_extreme = any(~HOLDS##N(FLOAT_ABS(N, x) < 87));                                           \
        if (is_extreme) x = LARGER((F)-104, SMALLER((F)89, x));                                                 \
        const F rounded = fma(x, (F)M_LOG2E_F, (F)FLOAT_ROUNDER), n = rounded - FLOAT_ROUNDER;                  \
        const F r = fma(n, (F)-LN2_LOW, fma(n, (F)-LN2_HIGH, x));                                               \
        HORNER(series, r, EXP_TERMS);                                                                           \
        if (!is_extreme) return as_float##N(as_uint##N(series) + (as_uint##N(rounded) << EXPONENT_SHIFT));      \
        const uint##N biased = as_uint##N(rounded) - FLOAT_ROUNDER_BITS + 2 * 127, part = biased >> 1;          \
        return series * as_float##N(part << EXPONENT_SHIFT) * as_float##N((biased - part) << EXPONENT_SHIFT);   \
    }

// x is 2^n (1 + f), with 1 + f between the roots of 1/2 and 2. A subnormal x is first scaled up, by 2^`added`.
#define ROOT_OF_HALF_BITS 0x3F3504F3
#define QUICK_LOG(N)                                                                                            \
    INLINE float##N normal_log##N(float##N x, int##N added)                                                     \
    {                                                                                                           \
        typedef float##N F;                                                                                     \
        const uint##N bits = as_uint##N(x) - ROOT_OF_HALF_BITS;                                                 \
        const F n = CONVERT##N(F, (as_int##N(bits) >> EXPONENT_SHIFT) - added);                                 \
        const F f = as_float##N(bits % (1 << EXPONENT_SHIFT) + ROOT_OF_HALF_BITS) - 1;                          \
        HORNER(series, f, LOG_TERMS);                                                                           \
        return fma(n, (F)M_LN2_F, fma(series, f * f, f));                                                       \
    }                                                                                                           \
    INLINE float##N quick_log##N(float##N x)                                                                    \
    {                                                                                                           \
        const uint least = as_uint(FLT_MIN), normals = as_uint(INFINITY) - least;                               \
        if (!any(HOLDS##N(as_uint##N(x) - least >= normals))) return normal_log##N(x, 0);                       \
        const int##N is_small = HOLDS##N(x < FLT_MIN);                                                          \
        const float##N finite = normal_log##N(is_small ? x * 0x1p23f : x, is_small & 23);                       \
        return x > 0 ? (x < INFINITY ? finite : x) : x == 0 ? (float##N)-INFINITY : (float##N)NAN;              \
    }
