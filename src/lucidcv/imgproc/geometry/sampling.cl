// Interpolates an image at arbitrary places, for a run of LANES pixels of CHANNELS channels, with TAPS taps each way.
//
// A run whose taps all lie inside reads each row of taps as a few whole words. Others map each tap through the border.
// CN channels are made at a time: all of up to four, and more than that one by one.

#include "core/border.cl"
#include "blending.cl"

#define TAPS_BEFORE ((TAPS - 1) / 2)
#define ELEMENT_AT(bytes, offset) *(__global const T *)((bytes) + (offset))
#define GATHERED(bytes, at) REALS((elements)(EACH_LANE(ELEMENT_AT, at, bytes)))

#if IN_WORDS
#include "words.cl"
#else
#define PIXEL_BYTES (CHANNELS * (int)sizeof(T))
#define SPARE_PIXELS 0
#define PLANTED_IN 0
#endif

// Unrolled, the rare path would take a CPU's compiler longer than all the rest, and Lanczos any compiler.
#if TAPS == 8
#define INNER_ROW_LOOP ROLLED
#else
#define INNER_ROW_LOOP UNROLLED
#endif
#if CPU_SHAPED || TAPS == 8
#define BORDER_ROW_LOOP ROLLED
#else
#define BORDER_ROW_LOOP UNROLLED
#endif

typedef struct {
    __global const uchar *memory;
    index_t start, step;
    int2 size;
    int border;
    __global const float *lanczos;
} Canvas;

INLINE ints is_between(ints value, int count) { return BITS_AS(uint, value) < (uint)max(count, 0); }

// `yes` in the lanes where a comparison of ints holds.
INLINE reals chosen(ints holds, reals yes, reals no)
{
#if IS_DOUBLE
    return CONVERTED(long, holds) ? yes : no;
#else
    return holds ? yes : no;
#endif
}

// Whether the taps of these places, and the pixels read with them, all lie `margin` pixels or more inside.
INLINE ints is_well_inside(Canvas src, Place x, Place y, int margin)
{
    return is_between(x.pixel - TAPS_BEFORE - margin, src.size.x + 1 - TAPS - SPARE_PIXELS - 2 * margin) &
           is_between(y.pixel - TAPS_BEFORE - margin, src.size.y + 1 - TAPS - 2 * margin);
}

// The TAPS pixels from the byte `at` on, each value too large by PLANTED_IN.
INLINE void read_row(__global const uchar *memory, offsets at, reals *taps)
{
#if IN_WORDS
    Neighbours read;
    read_neighbours(memory, at, &read);
    UNROLLED for (int index = 0; index < TAPS * CN; index++)
        taps[index] = planted_element(&read, index);
#else
    UNROLLED for (int index = 0; index < TAPS * CN; index++)
        taps[index] = GATHERED(memory + (index / CN * CHANNELS + index % CN) * sizeof(T), at);
#endif
}

// Where the first tap of each place lies, in bytes.
INLINE offsets first_taps(Canvas src, Place x, Place y)
{
    const index_t corner = src.start - TAPS_BEFORE * (src.step + PIXEL_BYTES);
    const offsets at = corner + CONVERTED(index_t, y.pixel) * src.step + CONVERTED(index_t, x.pixel) * PIXEL_BYTES;
#if CPU_SHAPED
    // The runs to come most likely go on in the direction of this one.
    const index_t ahead = (at.sf - at.s0) * 3;
    PREFETCH(src.memory + at.s0 + ahead);
    PREFETCH(src.memory + at.s8 + ahead);
#endif
    return at;
}

INLINE void sample_inside(Canvas src, Place x, Place y, reals *values)
{
    const offsets at = first_taps(src, x, y);
    Blend blend;
    start_blend(&blend, x, y, src.lanczos);
    INNER_ROW_LOOP for (int row = 0; row < TAPS; row++) {
        reals taps[TAPS * CN];
        read_row(src.memory, at + row * src.step, taps);
        add_row(&blend, row, taps, PLANTED_IN);
    }
    UNROLLED for (int c = 0; c < CN; c++)
        values[c] = blended(&blend, c);
}

// The pixels to read in place of `pixels`. Where the border has a colour of its own, any will do.
INLINE ints bordered(ints pixels, int size, int border)
{
    if (TAPS == 8 && border == BORDER_TRANSPARENT)
        border = BORDER_REFLECT_101;
    if (border < BORDER_REFLECT || border == BORDER_TRANSPARENT)
        return clamped(pixels, 0, size - 1);
    int each[LANES];
    STORE_LANES(pixels, each);
    _Pragma("nounroll") for (int lane = 0; lane < LANES; lane++)
        each[lane] = border_index(each[lane], size, border);
    return LOAD_LANES(each);
}

// cv2's older code keeps a pixel's place in a short, which shows far out in a border that repeats the image.
INLINE ints as_cv2_keeps(ints pixels, int size) { return QUANTISED && size < SHRT_MAX ? clamped(pixels, SHRT_MIN, SHRT_MAX) : pixels; }

// `values` holds the border's colour, and receives the result.
INLINE void sample_at_border(Canvas src, Place x, Place y, reals *values)
{
    x.pixel = as_cv2_keeps(x.pixel, src.size.x) - TAPS_BEFORE;
    y.pixel = as_cv2_keeps(y.pixel, src.size.y) - TAPS_BEFORE;
    const bool has_colour = src.border == BORDER_CONSTANT || src.border == BORDER_TRANSPARENT;
    // cv2's older code blends nothing into a transparent border: the place's own pixel decides for all the taps.
    const bool blends = has_colour && !(QUANTISED && TAPS > 1 && src.border == BORDER_TRANSPARENT);
    const int reach = blends ? TAPS - 1 : 0, deciding = blends ? reach : TAPS_BEFORE;
    const ints misses = (is_between(x.pixel + deciding, src.size.x + reach) & is_between(y.pixel + deciding, src.size.y + reach)) == 0;
    if (has_colour && every(misses))
        return;
    ints columns[TAPS];
    UNROLLED for (int tap = 0; tap < TAPS; tap++)
        columns[tap] = bordered(x.pixel + tap, src.size.x, src.border) * CHANNELS;
    Blend blend;
    start_blend(&blend, x, y, src.lanczos);
    BORDER_ROW_LOOP for (int row = 0; row < TAPS; row++) {
        const offsets start = src.start + CONVERTED(index_t, bordered(y.pixel + row, src.size.y, src.border)) * src.step;
        reals taps[TAPS * CN];
        UNROLLED for (int tap = 0; tap < TAPS; tap++) {
            const offsets at = start + CONVERTED(index_t, columns[tap]) * (int)sizeof(T);
            const ints inside = is_between(x.pixel + tap, src.size.x) & is_between(y.pixel + row, src.size.y);
            UNROLLED for (int c = 0; c < CN; c++) {
                const reals read = GATHERED(src.memory + c * sizeof(T), at);
                taps[tap * CN + c] = !blends ? read : chosen(inside, read, values[c]);
            }
        }
        add_row(&blend, row, taps, 0);
    }
    UNROLLED for (int c = 0; c < CN; c++)
        values[c] = !has_colour ? blended(&blend, c) : chosen(misses, values[c], blended(&blend, c));
}

// Quantised 8-bit results are multiples of 2^-15, which cv2 rounds half up.
#define TIE_BREAKER (QUANTISED && TAPS > 1 && sizeof(T) == 1 ? 0x1p-16f : 0.0f)

#if !IS_DOUBLE
// The bits of a result, of which the conversion to T keeps those that matter.
INLINE uints result_bits(floats value)
{
    if (IS_FLOAT)
        return BITS_AS(uint, value);
    if (TIE_BREAKER > 0)
        value += TIE_BREAKER;
    return TAPS > 2 ? BITS_AS(uint, clamped(rounded(value), LOWEST, HIGHEST)) : BITS_AS(uint, value + FLOAT_ROUNDER);
}

INLINE elements from_bits(uints bits) { return IS_FLOAT ? CONVERTED(T, BITS_AS(float, bits)) : CONVERTED(T, BITS_AS(int, bits)); }
#endif

// Stores CN channels of the first `count` pixels.
INLINE void store_pixels(const reals *values, __global T *out, int count)
{
    UNROLLED for (int part = 0; part < CN; part++) {
#if IN_WORDS && LANES > 1
        const ints index = LANE_NUMBERS + part * LANES;
        uints bits = 0;
        UNROLLED for (int c = 0; c < CN; c++)
            bits = index % CN == c ? permuted(result_bits(values[c]), index / CN) : bits;
        const elements results = from_bits(bits);
        STORE_SOME(T, results, out + part * LANES, count * CN - part * LANES);
#else
#if IS_DOUBLE
        const union { elements all; T each[LANES]; } results = {values[part]};
#else
        const union { elements all; T each[LANES]; } results = {from_bits(result_bits(values[part]))};
#endif
        UNROLLED for (int lane = 0; lane < LANES; lane++)
            out[min(lane, count - 1) * CHANNELS + part] = results.each[min(lane, count - 1)];
#endif
    }
}

// `colour` holds the bits of four reals, which go round for more channels.
INLINE REAL channel_of(COLOUR colour, int c)
{
    c &= 3;
    return JOIN(as_, REAL)(c == 0 ? colour.s0 : c == 1 ? colour.s1 : c == 2 ? colour.s2 : colour.s3);
}

#define ALONG_CHANNELS (CPU_SHAPED && !IN_WORDS && CHANNELS > 1 && TAPS <= 2)
#if ALONG_CHANNELS
#include "along_channels.cl"
#endif

// Writes `count` pixels, or LANES if that is less, to `out`.
INLINE void sample(Canvas src, Place x, Place y, COLOUR colour, __global T *out, int count)
{
    reals values[CN];
    PREFETCH((__global uchar *)out + PREFETCH_BYTES);
    if (every(is_well_inside(src, x, y, 0))) {
#if ALONG_CHANNELS
        sample_along_channels(src, x, y, out, count);
#else
        ROLLED for (int first = 0; first < CHANNELS; first += CN, src.memory += CN * sizeof(T)) {
            sample_inside(src, x, y, values);
            store_pixels(values, out + first, count);
        }
#endif
        return;
    }
    const ints own = clamped((ints)LANE_NUMBERS, 0, count - 1) * CHANNELS;
    ROLLED for (int first = 0; first < CHANNELS; first += CN, src.memory += CN * sizeof(T)) {
        UNROLLED for (int c = 0; c < CN; c++) {
            values[c] = channel_of(colour, first + c);
            if (src.border == BORDER_TRANSPARENT)
                values[c] = REALS((elements)(EACH_LANE(ELEMENT, own, out + first + c)));
        }
        sample_at_border(src, x, y, values);
        store_pixels(values, out + first, count);
    }
}
