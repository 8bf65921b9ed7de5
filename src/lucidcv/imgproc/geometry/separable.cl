// Resamples an image with taps from a table, first across and then down. separable.py lays the table out.
//
// A sampler serves one run of LANES elements and walks down the rows of the result, keeping the sums of the
// source rows that the next row needs again. Channels and borders are in the table, so they cost nothing here.
// TAPS is the number of taps each way, or 0 where it is an argument.

#include "lanes.cl"

// How sums become results.
#define UNROUNDED 0  // floats
#define NEAREST 1    // a float sum, half to even
#define SHIFTED 2    // fixed point, half up
#define TRUNCATING 3 // cv2's 8-bit linear, which drops low bits of each product
#define AVERAGED 4   // an integer sum over the number of pixels

#define WINDOW_ELEMENTS 64
#define NO_WINDOW (-1)

#if FLOAT_SUM
#define WEIGHTS(bits) BITS_AS(float, bits)
#define WEIGHT as_float
#else
#define WEIGHTS(bits) CONVERTED(SUM, bits)
#define WEIGHT(bits) ((SUM)(bits))
#endif

typedef LANED(SUM) sums;
typedef LANED(T) elements;

// The parts of the argument `plan`.
#define TAPS_ACROSS(plan) (TAPS ? TAPS : (plan).s0)
#define TAPS_DOWN(plan) (TAPS ? TAPS : (plan).s1)
#define ROWS_AT(plan) (plan).s2
#define ADVANCES_AT(plan) (plan).s3
#define WINDOWS_AT(plan) (plan).s4
#define SHIFT(plan) (plan).s5
#define BOX_AREA(plan) (plan).s6
#define BOX_SHARE(plan) as_float((plan).s7)

typedef struct {
    __global const uchar *image;
    index_t step;
    __global const int *table, *across;
    int8 plan;
    int window;
    ints offsets[TAPS + !TAPS];
    sums weights[TAPS + !TAPS], recent[TAPS + !TAPS];
} Sampler;

// A tap is an offset and a weight, side by side for each run.
INLINE void read_tap(__global const int *taps, int tap, ints *offsets, sums *weights)
{
#if LANES == 1
    const int2 pair = ((__global const int2 *)taps)[tap];
#else
    const struct { ints lo, hi; } pair = {vload16(2 * tap, taps), vload16(2 * tap + 1, taps)};
#endif
    *offsets = pair.lo;
    *weights = WEIGHTS(pair.hi);
}

INLINE void start_sampler(Sampler *s, __global const uchar *image, index_t step, __global const int *table, int8 plan,
                          int run)
{
    s->image = image;
    s->step = step;
    s->table = table;
    s->plan = plan;
    s->across = table + (index_t)run * TAPS_ACROSS(plan) * 2 * LANES;
    s->window = LANES > 1 ? table[WINDOWS_AT(plan) + run] : NO_WINDOW;
    UNROLLED for (int tap = 0; tap < TAPS; tap++) {
        read_tap(s->across, tap, &s->offsets[tap], &s->weights[tap]);
        s->recent[tap] = 0;
    }
}

#if LANES > 1
// Compilers turn this into one permutation, which is many times faster than a gather.
INLINE uints permuted(uints words, ints index)
{
#ifdef __clang__
    return (uints)(EACH_LANE(ELEMENT, index, words));
#else
    return shuffle(words, as_uint16(index));
#endif
}

// Picks elements out of the WINDOW_ELEMENTS from `window` on.
INLINE sums from_window(__global const T *window, ints offsets)
{
    const ints bytes = offsets * (int)sizeof(T);
    uints words = 0;
    UNROLLED for (int part = 0; part < sizeof(T); part++) {
        const uints candidates = permuted(LOOSE(uint16, (__global const uchar *)window + 64 * part), bytes >> 2 & 15);
        words = part == 0 ? candidates : bytes >= 64 * part ? candidates : words;
    }
    if (sizeof(T) == 4)
        return CONVERTED(SUM, as_float16(words));
    words >>= as_uint16(bytes & 3) * 8;
    return CONVERTED(SUM, LOWEST ? as_int16(words << 16) >> 16 : as_int16(words) & HIGHEST);
}
#endif

INLINE sums fetch(const Sampler *s, int y, ints offsets)
{
    __global const T *row = (__global const T *)(s->image + y * s->step);
#if LANES > 1
    if (s->window != NO_WINDOW)
        return from_window(row + s->window, offsets - s->window);
#endif
    return CONVERTED(SUM, (elements)(EACH_LANE(ELEMENT, offsets, row)));
}

#if ROUNDING == AVERAGED
// cv2 multiplies by the reciprocal of a whole box, but divides where the image ends within the box.
INLINE ints averaged(sums total, sums count, int8 plan)
{
    const floats sum = CONVERTED(float, total);
    const ints halves = rounded(2 * sum / CONVERTED(float, count));
    const ints is_tie = CONVERTED(int, CONVERTED(SUM, halves) * count == 2 * total);
    const ints partial = rounded(is_tie ? CONVERTED(float, halves) * 0.5f : sum / CONVERTED(float, count));
    const ints whole = SHIFT(plan) ? CONVERTED(int, total + 2 >> 2) : rounded(sum * BOX_SHARE(plan));
    return CONVERTED(int, count) == BOX_AREA(plan) ? whole : partial;
}
#endif

INLINE elements finish(sums total, int8 plan)
{
#if ROUNDING == NEAREST
    return CONVERTED(T, clamped(rounded(total), LOWEST, HIGHEST));
#elif ROUNDING == SHIFTED
    return CONVERTED(T, clamped(CONVERTED(int, total + ((SUM)1 << SHIFT(plan) >> 1) >> SHIFT(plan)), LOWEST, HIGHEST));
#elif ROUNDING == TRUNCATING
    return CONVERTED(T, total + 2 >> 2);
#else
    return CONVERTED(T, total);
#endif
}

#if TAPS == 1

INLINE elements sample_row(Sampler *s, int y, bool is_first)
{
    return CONVERTED(T, fetch(s, s->table[ROWS_AT(s->plan) + 2 * y], s->offsets[0]));
}

#elif TAPS

// The run's results in row `y`. Unless `is_first`, the call before was for row y - 1.
INLINE elements sample_row(Sampler *s, int y, bool is_first)
{
    __global const int2 *down = (__global const int2 *)(s->table + ROWS_AT(s->plan)) + (index_t)y * TAPS;
    // With two taps, a GPU gains more from loads that no branch holds up than from keeping sums.
    const int fresh = is_first || (!CPU_SHAPED && TAPS == 2) ? TAPS : s->table[ADVANCES_AT(s->plan) + y];
    for (int next = TAPS - fresh; next < TAPS; next++) {
        sums sum = fetch(s, down[next].x, s->offsets[0]) * s->weights[0];
        UNROLLED for (int tap = 1; tap < TAPS; tap++) {
            sum += fetch(s, down[next].x, s->offsets[tap]) * s->weights[tap];
            s->recent[tap - 1] = s->recent[tap];
        }
        s->recent[TAPS - 1] = sum;
    }
    sums total = 0;
    UNROLLED for (int tap = 0; tap < TAPS; tap++) {
#if ROUNDING == TRUNCATING
        total += (s->recent[tap] >> 4) * down[tap].y >> 16;
#else
        total += s->recent[tap] * WEIGHT(down[tap].y);
#endif
    }
    return finish(total, s->plan);
}

#else

INLINE elements sample_row(Sampler *s, int y, bool is_first)
{
    __global const int2 *down = (__global const int2 *)(s->table + ROWS_AT(s->plan)) + (index_t)y * TAPS_DOWN(s->plan);
    sums total = 0, count = 0;
    // Spare taps come last and weigh nothing. They are left out, as 0 times infinity is NaN.
    for (int next = 0; next < TAPS_DOWN(s->plan) && down[next].y; next++) {
        sums sum = 0;
        for (int tap = 0; tap < TAPS_ACROSS(s->plan); tap++) {
            ints offsets;
            sums weights;
            read_tap(s->across, tap, &offsets, &weights);
            const sums product = fetch(s, down[next].x, offsets) * weights;
            sum += ROUNDING != UNROUNDED ? product : weights != 0 ? product : (sums)0;
            count += weights;
        }
        total += sum * WEIGHT(down[next].y);
    }
#if ROUNDING == AVERAGED
    return CONVERTED(T, averaged(total, count, s->plan));
#else
    return finish(total, s->plan);
#endif
}

#endif
