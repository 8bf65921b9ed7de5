// Blends the TAPS by TAPS pixels around each place of a run, a row of them at a time.
// `start_blend` comes first, then `add_row` for each row, and `blended` gives a channel of the result.

#include "positions.cl"

// The pixels' values: float, or double for an image of those.
typedef VECTOR(REAL) reals;
#define REALS(value) CONVERTED(REAL, value)

#if TAPS < 8

typedef struct {
    floats across, down;
    reals rows[TAPS * CN];
} Blend;

// Interpolates between TAPS values that stand `stride` apart. Four taps use Keys' kernel with a slope of -0.75.
// Each value is too large by `bias`.
INLINE reals interpolated(const reals *values, int stride, floats fraction, REAL bias)
{
#if TAPS == 1
    return IS_FLOAT ? values[0] : values[0] - bias; // labels pass as floats, and arithmetic could change them
#elif TAPS == 2
    return fma(REALS(fraction), values[stride] - values[0], values[0] - bias);
#else
    const floats rest = 1 - fraction, bend = -0.75f * fraction * rest;
    const floats first = bend * rest, last = bend * fraction;
    const floats second = fma(fma((floats)1.25f, fraction, (floats)-2.25f), fraction * fraction, (floats)1);
    const floats third = 1 - first - second - last;
    const reals inner = fma(values[2 * stride] - bias, REALS(third), (values[stride] - bias) * REALS(second));
    return fma(values[3 * stride] - bias, REALS(last), fma(values[0] - bias, REALS(first), inner));
#endif
}

INLINE void start_blend(Blend *blend, Place x, Place y, __global const float *lanczos)
{
    blend->across = x.fraction;
    blend->down = y.fraction;
}

// `taps` holds the row's pixels, each value too large by `bias`.
INLINE void add_row(Blend *blend, int row, const reals *taps, REAL bias)
{
    UNROLLED for (int c = 0; c < CN; c++)
        blend->rows[row * CN + c] = interpolated(taps + c, CN, blend->across, bias);
}

INLINE reals blended(const Blend *blend, int c) { return interpolated(blend->rows + c, CN, blend->down, 0); }

#else

// Lanczos. For bytes, cv2 rounds each of the 64 weights to 15 bits, and adds what their sum then lacks to one of the
// taps from SPARE_TAP on. Floats hold such sums exactly. warp_weights.py lays out the table `lanczos`.
#define IS_ROUNDED (sizeof(T) == 1)
#define WEIGHT_ROUNDER 0x1.8p8f
#define SPARE_TAP 4
#define LOOKED_UP(table, index) (floats)(EACH_LANE(ELEMENT, index, (table)))

typedef struct {
    __global const float *lanczos;
    floats across[TAPS], lack, lacking_tap;
    ints down;
    reals sums[CN];
} Blend;

INLINE void start_blend(Blend *blend, Place x, Place y, __global const float *lanczos)
{
    const ints across = CONVERTED(int, x.fraction * FRACTIONS), down = CONVERTED(int, y.fraction * FRACTIONS);
    const ints both = (TAPS + 2 * down) * FRACTIONS + 2 * across;
    blend->lanczos = lanczos;
    blend->down = down;
    UNROLLED for (int tap = 0; tap < TAPS; tap++)
        blend->across[tap] = LOOKED_UP(lanczos + tap * FRACTIONS, across);
    if (IS_ROUNDED) {
        blend->lack = LOOKED_UP(lanczos, both);
        blend->lacking_tap = LOOKED_UP(lanczos + 1, both);
    }
    UNROLLED for (int c = 0; c < CN; c++)
        blend->sums[c] = 0;
}

INLINE void add_row(Blend *blend, int row, const reals *taps, REAL bias)
{
    const floats down = LOOKED_UP(blend->lanczos + row * FRACTIONS, blend->down);
    UNROLLED for (int tap = 0; tap < TAPS; tap++) {
        floats weight = down * blend->across[tap];
        if (IS_ROUNDED)
            weight = weight + WEIGHT_ROUNDER - WEIGHT_ROUNDER;
        if (IS_ROUNDED && (tap == SPARE_TAP || tap == SPARE_TAP + 1))
            weight += blend->lacking_tap == (float)(row * TAPS + tap) ? blend->lack : (floats)0;
        UNROLLED for (int c = 0; c < CN; c++)
            blend->sums[c] = fma(taps[tap * CN + c] - bias, REALS(weight), blend->sums[c]);
    }
}

INLINE reals blended(const Blend *blend, int c) { return blend->sums[c]; }

#endif
