// Resamples an image with taps from tables, first across and then down. tables.py lays them out.
//
// A sampler serves one run of LANES elements and walks down the rows of the result, keeping the sums of the
// source rows that the next row needs again. Channels and borders are in the tables, so they cost nothing here.
// TAPS is the number of taps each way, or 0 where it is an argument.

#include "sums.cl"

// A tap of a run is LANES offsets and LANES weights. On a CPU, the starts of two windows follow: each is a stretch of
// WINDOW_ELEMENTS in the row that holds the tap for half the lanes. Then the offsets count from there.
#define TAP_WORDS (LANES == 1 ? 2 : 2 * LANES + 2)
#define WINDOW_ELEMENTS 32
#define NO_WINDOW (-1)

#if CPU_SHAPED
#define UNROLLED_ON_GPU
#else
#define UNROLLED_ON_GPU _Pragma("unroll 4")
#endif

typedef struct {
    ints offsets;
    sums weights;
    int2 windows;
    __global const int *words;
} Tap;

typedef struct {
    __global const uchar *image;
    index_t step;
    __global const int *across, *down;
    int8 plan;
    bool has_windows;
    Tap taps[TAPS + !TAPS];
    sums recent[TAPS + !TAPS];
} Sampler;

// Fills `tap` through a pointer: Mesa 25.0 miscompiles a struct that a function returns into an array's element.
INLINE void read_tap(const Sampler *s, int number, Tap *tap)
{
    __global const int *words = s->across + number * TAP_WORDS;
#if LANES == 1
    const int2 pair = *(__global const int2 *)words;
    tap->offsets = pair.x;
    tap->weights = WEIGHTS(pair.y);
#else
    tap->offsets = LOOSE(ints, words);
    tap->weights = WEIGHTS(LOOSE(ints, words + LANES));
    tap->windows = LOOSE(int2, words + 2 * LANES);
    tap->words = words;
#endif
}

INLINE void start_sampler(Sampler *s, __global const uchar *image, index_t step, __global const int *across,
                          __global const int *down, int8 plan, int run)
{
    s->image = image;
    s->step = step;
    s->down = down;
    s->plan = plan;
    s->across = across + (index_t)run * TAPS_ACROSS(plan) * TAP_WORDS;
    s->has_windows = LANES > 1 && sizeof(T) <= 4 && s->across[2 * LANES] != NO_WINDOW;
    UNROLLED for (int tap = 0; tap < TAPS; tap++) {
        read_tap(s, tap, s->taps + tap);
        s->recent[tap] = 0;
    }
}

#if LANES > 1
// A shuffle of eight words is one instruction, and many times faster than a gather. PoCL must be told which.
INLINE uint8 permuted_half(uint8 words, uint8 index)
{
#if defined(__clang__) && defined(__AVX2__)
    return as_uint8(__builtin_ia32_permvarsi256(as_int8(words), as_int8(index)));
#else
    return shuffle(words, index);
#endif
}

INLINE sums from_windows(__global const T *row, Tap tap)
{
    const uints bytes = as_uint16(tap.offsets) * (uint)sizeof(T), index = bytes >> 2;
    uints words = 0;
    PREFETCH((__global const uchar *)(row + tap.windows.x) + PREFETCH_BYTES * sizeof(T));
    UNROLLED for (int part = 0; part < sizeof(T); part++) {
        __global const T *start = row + part * WINDOW_ELEMENTS / sizeof(T);
        const uints candidates = (uints)(permuted_half(LOOSE(uint8, start + tap.windows.x), index.lo),
                                         permuted_half(LOOSE(uint8, start + tap.windows.y), index.hi));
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
    const int first = listed[0], last = listed[LANES - 1];
    UNROLLED for (int part = 0; part < 4; part++)
        PREFETCH(row + last + (last - first) * (4 + part) / 4);
    return CONVERTED(SUM, (elements)(EACH_LANE(LISTED_ELEMENT, LANE_NUMBERS, row)));
#endif
}

#if TAPS == 1

INLINE elements sample_row(Sampler *s, int y, bool is_first)
{
    return CONVERTED(T, fetch(s, s->down[2 * y], s->taps[0]));
}

#elif TAPS

// The run's results in row `y`. Unless `is_first`, the call before was for row y - 1.
INLINE elements sample_row(Sampler *s, int y, bool is_first)
{
    __global const int2 *down = (__global const int2 *)s->down + (index_t)y * TAPS;
    // With two taps, a GPU gains more from loads that no branch holds up than from keeping sums.
    const int fresh = is_first || (!CPU_SHAPED && TAPS == 2) ? TAPS : s->down[SPLIT(s->plan) + y];
    for (int next = TAPS - fresh; next < TAPS; next++) {
        sums sum = weighted(fetch(s, down[next].x, s->taps[0]), s->taps[0].weights);
        UNROLLED for (int tap = 1; tap < TAPS; tap++) {
            sum += weighted(fetch(s, down[next].x, s->taps[tap]), s->taps[tap].weights);
            s->recent[tap - 1] = s->recent[tap];
        }
        s->recent[TAPS - 1] = before_down(sum);
    }
    sums total = 0;
    UNROLLED for (int tap = 0; tap < TAPS; tap++)
        total += weighted_down(s->recent[tap], down[tap].y);
    return finish(total, s->plan);
}

#else

INLINE __global const int2 *taps_down(const Sampler *s, int y)
{
    return (__global const int2 *)s->down + (index_t)y * TAPS_DOWN(s->plan);
}

// The sums across the source row `y`, and in `count` the sums of their weights.
// Spare taps come last and weigh nothing.
INLINE sums sum_across(const Sampler *s, int y, sums *count)
{
    sums sum = *count = 0;
    UNROLLED_ON_GPU for (int number = 0; number < TAPS_ACROSS(s->plan); number++) {
        Tap tap;
        read_tap(s, number, &tap);
        sum += weighted(fetch(s, y, tap), tap.weights);
        *count += tap.weights;
    }
    return sum;
}

INLINE elements finish_area(sums total, sums count, int8 plan)
{
#if ROUNDING == AVERAGED
    return CONVERTED(T, averaged(total, count, plan));
#else
    return finish(total, plan);
#endif
}

INLINE elements sample_row(Sampler *s, int y, bool is_first)
{
    __global const int2 *down = taps_down(s, y);
    sums total = 0, count = 0;
    int next = 0;
    for (; next < TAPS_DOWN(s->plan) && down[next].y; next++)
        total += sum_across(s, down[next].x, &count) * WEIGHT(down[next].y);
    return finish_area(total, count * (SUM)next, s->plan);
}

#endif
