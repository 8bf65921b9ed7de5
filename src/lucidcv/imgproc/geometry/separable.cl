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

// A tap of a run is LANES offsets and LANES weights. On a CPU, the starts of two windows follow: each is a stretch of
// WINDOW_ELEMENTS in the row that holds the tap for half the lanes. Then the offsets count from there.
#define TAP_WORDS (LANES == 1 ? 2 : 2 * LANES + 2)
#define WINDOW_ELEMENTS 32
#define NO_WINDOW (-1)

#if FLOAT_SUM
#define WEIGHTS(bits) BITS_AS(float, bits)
#define WEIGHT as_float
#else
#define WEIGHTS(bits) CONVERTED(SUM, bits)
#define WEIGHT(bits) ((SUM)(bits))
#endif

typedef LANED(SUM) sums;

// The parts of the argument `plan`.
#define TAPS_ACROSS(plan) (TAPS ? TAPS : (plan).s0)
#define TAPS_DOWN(plan) (TAPS ? TAPS : (plan).s1)
#define ROWS_AT(plan) (plan).s2
#define ADVANCES_AT(plan) (plan).s3
#define SHIFT(plan) (plan).s4
#define BOX_AREA(plan) (plan).s5
#define BOX_SHARE(plan) as_float((plan).s6)

typedef struct {
    ints offsets;
    sums weights;
    int2 windows;
    __global const int *words;
} Tap;

typedef struct {
    __global const uchar *image;
    index_t step;
    __global const int *table, *across;
    int8 plan;
    bool has_windows;
    Tap taps[TAPS + !TAPS];
    sums recent[TAPS + !TAPS];
} Sampler;

INLINE Tap read_tap(const Sampler *s, int number)
{
    __global const int *words = s->across + number * TAP_WORDS;
#if LANES == 1
    const int2 pair = *(__global const int2 *)words;
    const Tap tap = {pair.x, WEIGHTS(pair.y)};
#else
    const Tap tap = {vload16(0, words), WEIGHTS(vload16(1, words)), vload2(LANES, words), words};
#endif
    return tap;
}

INLINE void start_sampler(Sampler *s, __global const uchar *image, index_t step, __global const int *table, int8 plan,
                          int run)
{
    s->image = image;
    s->step = step;
    s->table = table;
    s->plan = plan;
    s->across = table + (index_t)run * TAPS_ACROSS(plan) * TAP_WORDS;
    s->has_windows = LANES > 1 && s->across[2 * LANES] != NO_WINDOW;
    UNROLLED for (int tap = 0; tap < TAPS; tap++) {
        s->taps[tap] = read_tap(s, tap);
        s->recent[tap] = 0;
    }
}

#if LANES > 1
// A shuffle of eight words is one instruction, and many times faster than a gather.
INLINE sums from_windows(__global const T *row, Tap tap)
{
    const uints bytes = as_uint16(tap.offsets) * (uint)sizeof(T), index = bytes >> 2;
    uints words = 0;
    PREFETCH((__global const uchar *)(row + tap.windows.x) + PREFETCH_BYTES * sizeof(T));
    UNROLLED for (int part = 0; part < sizeof(T); part++) {
        __global const T *start = row + part * WINDOW_ELEMENTS / sizeof(T);
        const uints candidates = (uints)(shuffle(LOOSE(uint8, start + tap.windows.x), index.lo),
                                         shuffle(LOOSE(uint8, start + tap.windows.y), index.hi));
        words = index >= 8 * part ? candidates : words;
    }
    if (sizeof(T) == 4)
        return CONVERTED(SUM, as_float16(words));
    words >>= (bytes & 3) * 8;
    return CONVERTED(SUM, LOWEST ? as_int16(words << 16) >> 16 : as_int16(words) & HIGHEST);
}
#endif

#define LISTED_ELEMENT(row, lane) (row)[listed[lane]]

INLINE sums fetch(const Sampler *s, int y, Tap tap)
{
    __global const T *row = (__global const T *)(s->image + y * s->step);
#if LANES == 1
    return row[(uint)tap.offsets];
#else
    if (s->has_windows)
        return from_windows(row, tap);
    // Volatile, or compilers prepare every lane's address ahead, even for runs with windows.
    volatile __global const int *listed = tap.words;
    return CONVERTED(SUM, (elements)(EACH_LANE(LISTED_ELEMENT, LANE_NUMBERS, row)));
#endif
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
    return CONVERTED(T, fetch(s, s->table[ROWS_AT(s->plan) + 2 * y], s->taps[0]));
}

#elif TAPS

// The run's results in row `y`. Unless `is_first`, the call before was for row y - 1.
INLINE elements sample_row(Sampler *s, int y, bool is_first)
{
    __global const int2 *down = (__global const int2 *)(s->table + ROWS_AT(s->plan)) + (index_t)y * TAPS;
    // With two taps, a GPU gains more from loads that no branch holds up than from keeping sums.
    const int fresh = is_first || (!CPU_SHAPED && TAPS == 2) ? TAPS : s->table[ADVANCES_AT(s->plan) + y];
    for (int next = TAPS - fresh; next < TAPS; next++) {
        sums sum = fetch(s, down[next].x, s->taps[0]) * s->taps[0].weights;
        UNROLLED for (int tap = 1; tap < TAPS; tap++) {
            sum += fetch(s, down[next].x, s->taps[tap]) * s->taps[tap].weights;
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
        for (int number = 0; number < TAPS_ACROSS(s->plan); number++) {
            const Tap tap = read_tap(s, number);
            const sums product = fetch(s, down[next].x, tap) * tap.weights;
            sum += ROUNDING != UNROUNDED ? product : tap.weights != 0 ? product : (sums)0;
            count += tap.weights;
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
