// Interpolates an image at arbitrary places, for a run of LANES pixels of CN channels, with TAPS taps each way.
//
// A run whose taps all lie inside reads each row of taps as a few whole words. Others map each tap through the border.

#include "core/border.cl"
#include "positions.cl"

#define TAPS_BEFORE (TAPS == 4)
#define PIXEL_BYTES (CN * (int)sizeof(T))
#define IS_FLOAT (sizeof(T) == 4)
#define ROW_WORDS ((TAPS * PIXEL_BYTES + 3) / 4)
// Whole words reach past the last tap, so this many more pixels must follow in the row.
#define SPARE_PIXELS ((ROW_WORDS * 4 - 1) / PIXEL_BYTES + 1 - TAPS)

// Unrolled, the rare path would take a CPU's compiler longer than all the rest.
#if CPU_SHAPED
#define ROW_LOOP _Pragma("nounroll")
#else
#define ROW_LOOP UNROLLED
#endif

typedef LANED(index_t) offsets;

typedef struct {
    __global const uchar *pixels;
    index_t step;
    int2 size;
    int border;
} Canvas;

#if CPU_SHAPED

#define WORD_AT(bytes, offset) LOOSE(uint, (bytes) + (offset))
#define WORD_PAIR_AT(bytes, offset) LOOSE(ulong, (bytes) + (offset))

INLINE void read_words(__global const uchar *bytes, offsets at, uints *words)
{
    UNROLLED for (int word = 0; word + 1 < ROW_WORDS; word += 2) {
        const LANED(ulong) pairs = (LANED(ulong))(EACH_LANE(WORD_PAIR_AT, at, bytes + 4 * word));
        words[word] = (uints)(as_uint16(pairs.lo).even, as_uint16(pairs.hi).even);
        words[word + 1] = (uints)(as_uint16(pairs.lo).odd, as_uint16(pairs.hi).odd);
    }
    if (ROW_WORDS % 2)
        words[ROW_WORDS - 1] = (uints)(EACH_LANE(WORD_AT, at, bytes + 4 * (ROW_WORDS - 1)));
}

#else

// A GPU would split an unaligned word into bytes, so join the aligned words around it.
INLINE uint word_at(__global const uchar *bytes, int word)
{
    const uint skip = IS_FLOAT ? 0 : (uint)(size_t)bytes % 4;
    __global const uint *aligned = (__global const uint *)(bytes - skip) + word;
    const bool needs_next = !IS_FLOAT && (word + 1 < ROW_WORDS || skip + TAPS * PIXEL_BYTES > 4 * ROW_WORDS);
    return (uint)(upsample(needs_next ? aligned[1] : 0, aligned[0]) >> 8 * skip);
}

#define WORD_AT(bytes, offset) word_at((bytes) + (offset), word)

INLINE void read_words(__global const uchar *bytes, offsets at, uints *words)
{
    UNROLLED for (int word = 0; word < ROW_WORDS; word++)
        words[word] = (uints)(EACH_LANE(WORD_AT, at, bytes));
}

#endif

// Element number `index` of a row of taps.
INLINE floats unpacked(const uints *words, int index)
{
    const int byte = index * sizeof(T);
    const uints word = words[byte / 4];
    if (IS_FLOAT)
        return BITS_AS(float, word);
#if defined(VENDOR_NVIDIA) && LANES == 1
    // Converting is slow there, so plant the byte in a float's low bits.
    if (sizeof(T) == 1) {
        uint planted;
        asm("prmt.b32 %0, %1, %2, %3;" : "=r"(planted) : "r"(word), "r"(ROUNDER_BITS), "r"(0x7650 + byte % 4));
        return as_float(planted) - ROUNDER;
    }
#endif
    if (LOWEST)
        return CONVERTED(float, BITS_AS(int, word << 16 - byte % 4 * 8) >> 16);
    const ints value = BITS_AS(int, word >> byte % 4 * 8) & HIGHEST;
    return CPU_SHAPED ? CONVERTED(float, value) : BITS_AS(float, value | ROUNDER_BITS) - ROUNDER;
}

// Interpolates between TAPS values that stand `stride` apart. Four taps use Keys' kernel with a slope of -0.75.
INLINE floats blend(const floats *values, int stride, floats fraction)
{
#if TAPS == 1
    return values[0];
#elif TAPS == 2
    return fma(fraction, values[stride] - values[0], values[0]);
#else
    const floats rest = 1 - fraction, bend = -0.75f * fraction * rest;
    const floats first = bend * rest, last = bend * fraction;
    const floats second = fma(fma((floats)1.25f, fraction, (floats)-2.25f), fraction * fraction, (floats)1);
    const floats inner = fma(values[2 * stride], 1 - first - second - last, values[stride] * second);
    return fma(values[3 * stride], last, fma(values[0], first, inner));
#endif
}

INLINE ints is_between(ints value, int count) { return BITS_AS(uint, value) < (uint)max(count, 0); }

// From here on, a place's pixel is that of its first tap.
INLINE void sample_inside(Canvas src, Place x, Place y, floats *values)
{
    const offsets at = CONVERTED(index_t, y.pixel) * src.step + CONVERTED(index_t, x.pixel * CN) * (int)sizeof(T);
#if CPU_SHAPED
    // The runs to come most likely go on in the direction of this one.
    const index_t ahead = (at.sf - at.s0) * 3;
    PREFETCH(src.pixels + at.s0 + ahead);
    PREFETCH(src.pixels + at.s8 + ahead);
#endif
    floats rows[TAPS * CN];
    UNROLLED for (int row = 0; row < TAPS; row++) {
        uints words[ROW_WORDS];
        floats taps[TAPS * CN];
        read_words(src.pixels + row * src.step, at, words);
        UNROLLED for (int index = 0; index < TAPS * CN; index++)
            taps[index] = unpacked(words, index);
        UNROLLED for (int c = 0; c < CN; c++)
            rows[row * CN + c] = blend(taps + c, CN, x.fraction);
    }
    UNROLLED for (int c = 0; c < CN; c++)
        values[c] = blend(rows + c, CN, y.fraction);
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

#define ELEMENT_AT(bytes, offset) *(__global const T *)((bytes) + (offset))

// `values` holds the border's colour, and receives the result.
INLINE void sample_at_border(Canvas src, Place x, Place y, floats *values)
{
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
        const offsets start = CONVERTED(index_t, bordered(y.pixel + row, src.size.y, src.border)) * src.step;
        floats taps[TAPS * CN];
        UNROLLED for (int tap = 0; tap < TAPS; tap++) {
            const offsets at = start + CONVERTED(index_t, columns[tap]) * (int)sizeof(T);
            const ints inside = is_between(x.pixel + tap, src.size.x) & is_between(y.pixel + row, src.size.y);
            UNROLLED for (int c = 0; c < CN; c++) {
                const floats read = CONVERTED(float, (elements)(EACH_LANE(ELEMENT_AT, at, src.pixels + c * sizeof(T))));
                taps[tap * CN + c] = !blends ? read : inside ? read : values[c];
            }
        }
        UNROLLED for (int c = 0; c < CN; c++)
            rows[row * CN + c] = blend(taps + c, CN, x.fraction);
    }
    UNROLLED for (int c = 0; c < CN; c++) {
        const floats blended = blend(rows + c, CN, y.fraction);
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
    return TAPS == 4 ? BITS_AS(uint, clamped(rounded(value), LOWEST, HIGHEST)) : BITS_AS(uint, value + ROUNDER);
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
#if LANES == 4
        if (count >= LANES && (uint)(size_t)out % sizeof(elements) == 0) {
            ((__global elements *)out)[part] = results;
            continue;
        }
#endif
        STORE_SOME(T, results, out + part * LANES, count * CN - part * LANES);
    }
}

// Writes `count` pixels, or LANES if that is less, to `out`.
INLINE void sample(Canvas src, Place x, Place y, float4 colour, __global T *out, int count)
{
    floats values[CN];
    PREFETCH((__global uchar *)out + PREFETCH_BYTES);
    x.pixel -= TAPS_BEFORE;
    y.pixel -= TAPS_BEFORE;
    if (every(is_between(x.pixel, src.size.x + 1 - TAPS - SPARE_PIXELS) & is_between(y.pixel, src.size.y + 1 - TAPS))) {
        sample_inside(src, x, y, values);
    } else {
        const ints own = clamped((ints)LANE_NUMBERS, 0, count - 1) * CN;
        UNROLLED for (int c = 0; c < CN; c++) {
            values[c] = c == 0 ? colour.s0 : c == 1 ? colour.s1 : c == 2 ? colour.s2 : colour.s3;
            if (src.border == BORDER_TRANSPARENT)
                values[c] = CONVERTED(float, (elements)(EACH_LANE(ELEMENT, own, out + c)));
        }
        sample_at_border(src, x, y, values);
    }
    store_pixels(values, out, count);
}
