// Interpolates an image at arbitrary places, for a run of LANES pixels of CN channels, with TAPS taps each way.
//
// A run whose taps all lie inside reads each row of taps as a few whole words. Others map each tap through the border.

#include "core/border.cl"
#include "positions.cl"
#include "words.cl"

#define TAPS_BEFORE (TAPS == 4)

// Unrolled, the rare path would take a CPU's compiler longer than all the rest.
#if CPU_SHAPED
#define ROW_LOOP _Pragma("nounroll")
#else
#define ROW_LOOP UNROLLED
#endif

typedef struct {
    __global const uchar *memory;
    index_t start, step;
    int2 size;
    int border;
} Canvas;

// Interpolates between TAPS values that stand `stride` apart. Four taps use Keys' kernel with a slope of -0.75.
// Each value is too large by `bias`.
INLINE floats blend(const floats *values, int stride, floats fraction, float bias)
{
#if TAPS == 1
    return IS_FLOAT ? values[0] : values[0] - bias; // labels pass as floats, and arithmetic could change them
#elif TAPS == 2
    return fma(fraction, values[stride] - values[0], values[0] - bias);
#else
    const floats rest = 1 - fraction, bend = -0.75f * fraction * rest;
    const floats first = bend * rest, last = bend * fraction;
    const floats second = fma(fma((floats)1.25f, fraction, (floats)-2.25f), fraction * fraction, (floats)1);
    const floats inner = fma(values[2 * stride] - bias, 1 - first - second - last, (values[stride] - bias) * second);
    return fma(values[3 * stride] - bias, last, fma(values[0] - bias, first, inner));
#endif
}

INLINE ints is_between(ints value, int count) { return BITS_AS(uint, value) < (uint)max(count, 0); }

// Whether the taps of these places, and the pixels read with them, all lie `margin` pixels or more inside.
INLINE ints is_well_inside(Canvas src, Place x, Place y, int margin)
{
    return is_between(x.pixel - TAPS_BEFORE - margin, src.size.x + 1 - TAPS - SPARE_PIXELS - 2 * margin) &
           is_between(y.pixel - TAPS_BEFORE - margin, src.size.y + 1 - TAPS - 2 * margin);
}

INLINE void sample_inside(Canvas src, Place x, Place y, floats *values)
{
    const index_t corner = src.start - TAPS_BEFORE * (src.step + PIXEL_BYTES);
    const offsets at = corner + CONVERTED(index_t, y.pixel) * src.step + CONVERTED(index_t, x.pixel) * PIXEL_BYTES;
#if CPU_SHAPED
    // The runs to come most likely go on in the direction of this one.
    const index_t ahead = (at.sf - at.s0) * 3;
    PREFETCH(src.memory + at.s0 + ahead);
    PREFETCH(src.memory + at.s8 + ahead);
#endif
    floats rows[TAPS * CN];
    UNROLLED for (int row = 0; row < TAPS; row++) {
        Neighbours read;
        read_neighbours(src.memory, at + row * src.step, &read);
        floats taps[TAPS * CN];
        UNROLLED for (int index = 0; index < TAPS * CN; index++)
            taps[index] = planted_element(&read, index);
        UNROLLED for (int c = 0; c < CN; c++)
            rows[row * CN + c] = blend(taps + c, CN, x.fraction, PLANTED_IN);
    }
    UNROLLED for (int c = 0; c < CN; c++)
        values[c] = blend(rows + c, CN, y.fraction, 0);
}

// The pixels to read in place of `pixels`. Where the border has a colour of its own, any will do.
INLINE ints bordered(ints pixels, int size, int border)
{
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

#define ELEMENT_AT(bytes, offset) *(__global const T *)((bytes) + (offset))

// `values` holds the border's colour, and receives the result.
INLINE void sample_at_border(Canvas src, Place x, Place y, floats *values)
{
    x.pixel = as_cv2_keeps(x.pixel, src.size.x) - TAPS_BEFORE;
    y.pixel = as_cv2_keeps(y.pixel, src.size.y) - TAPS_BEFORE;
    const bool has_colour = src.border == BORDER_CONSTANT || src.border == BORDER_TRANSPARENT;
    // cv2's older code blends nothing into a transparent border: it takes a pixel's first tap for the whole.
    const bool blends = has_colour && !(QUANTISED && TAPS == 2 && src.border == BORDER_TRANSPARENT);
    const int reach = blends ? TAPS - 1 : 0;
    const ints misses = (is_between(x.pixel + reach, src.size.x + reach) & is_between(y.pixel + reach, src.size.y + reach)) == 0;
    if (has_colour && every(misses))
        return;
    ints columns[TAPS];
    floats rows[TAPS * CN];
    UNROLLED for (int tap = 0; tap < TAPS; tap++)
        columns[tap] = bordered(x.pixel + tap, src.size.x, src.border) * CN;
    ROW_LOOP for (int row = 0; row < TAPS; row++) {
        const offsets start = src.start + CONVERTED(index_t, bordered(y.pixel + row, src.size.y, src.border)) * src.step;
        floats taps[TAPS * CN];
        UNROLLED for (int tap = 0; tap < TAPS; tap++) {
            const offsets at = start + CONVERTED(index_t, columns[tap]) * (int)sizeof(T);
            const ints inside = is_between(x.pixel + tap, src.size.x) & is_between(y.pixel + row, src.size.y);
            UNROLLED for (int c = 0; c < CN; c++) {
                const floats read = CONVERTED(float, (elements)(EACH_LANE(ELEMENT_AT, at, src.memory + c * sizeof(T))));
                taps[tap * CN + c] = !blends ? read : inside ? read : values[c];
            }
        }
        UNROLLED for (int c = 0; c < CN; c++)
            rows[row * CN + c] = blend(taps + c, CN, x.fraction, 0);
    }
    UNROLLED for (int c = 0; c < CN; c++) {
        const floats blended = blend(rows + c, CN, y.fraction, 0);
        values[c] = !has_colour ? blended : misses ? values[c] : blended;
    }
}

// The bits of a result, of which the conversion to T keeps those that matter.
INLINE uints result_bits(floats value)
{
    if (IS_FLOAT)
        return BITS_AS(uint, value);
    // Quantised 8-bit results are multiples of 1 / FRACTIONS^2, which cv2 rounds half up.
    if (QUANTISED && TAPS == 2 && sizeof(T) == 1)
        value += 0.5f / (FRACTIONS * FRACTIONS);
    return TAPS == 4 ? BITS_AS(uint, clamped(rounded(value), LOWEST, HIGHEST)) : BITS_AS(uint, value + FLOAT_ROUNDER);
}

// Interleaves the channels, and stores the first `count` pixels.
INLINE void store_pixels(const floats *values, __global T *out, int count)
{
    UNROLLED for (int part = 0; part < CN; part++) {
#if LANES == 1
        const uint bits = result_bits(values[part]);
#else
        const ints index = LANE_NUMBERS + part * LANES;
        uints bits = 0;
        UNROLLED for (int c = 0; c < CN; c++)
            bits = index % CN == c ? permuted(result_bits(values[c]), index / CN) : bits;
#endif
        const elements results = IS_FLOAT ? CONVERTED(T, BITS_AS(float, bits)) : CONVERTED(T, BITS_AS(int, bits));
        STORE_SOME(T, results, out + part * LANES, count * CN - part * LANES);
    }
}

// `colour` holds the bits of four floats.
INLINE float channel_of(int4 colour, int c) { return as_float(c == 0 ? colour.s0 : c == 1 ? colour.s1 : c == 2 ? colour.s2 : colour.s3); }

// Writes `count` pixels, or LANES if that is less, to `out`.
INLINE void sample(Canvas src, Place x, Place y, int4 colour, __global T *out, int count)
{
    floats values[CN];
    PREFETCH((__global uchar *)out + PREFETCH_BYTES);
    if (every(is_well_inside(src, x, y, 0))) {
        sample_inside(src, x, y, values);
    } else {
        const ints own = clamped((ints)LANE_NUMBERS, 0, count - 1) * CN;
        UNROLLED for (int c = 0; c < CN; c++) {
            values[c] = channel_of(colour, c);
            if (src.border == BORDER_TRANSPARENT)
                values[c] = CONVERTED(float, (elements)(EACH_LANE(ELEMENT, own, out + c)));
        }
        sample_at_border(src, x, y, values);
    }
    store_pixels(values, out, count);
}
