// Zivkovic and van der Heijden's nearest neighbours. A pixel is background if enough of its past samples lie near it.
//
// Each pixel has three rings of `ring_length` samples. The short one takes the pixel, and each slower one takes the
// oldest sample of the ring before it. That happens once in each of the ring's periods, at a random frame.

#include "frames.cl"

#define RINGS 3
// A SAMPLE has a byte for each channel, and then one that says whether it counts as background.
#define BACKGROUND_BIT ((SAMPLE)((SAMPLE)1 << 8 * CN))
// A row's fields are, for each ring, the place of its oldest sample, and then all the samples.
#define OLDEST(ring) (model + (index_t)(ring) * pitch)
#define SAMPLES(nth) (model + (index_t)(RINGS + (nth)) * pitch)
#define OWN_FIELDS(x, y) ((index_t)(y) * RINGS * (1 + ring_length) * pitch + (x))
// cv2 keeps a pixel's turn in a byte.
#define LAST_TURN 255

// Gives whether the samples count as background.
INLINE Condition read_sample(Colour *colour, __global const SAMPLE *samples)
{
    const VECTOR(SAMPLE) bytes = AT(__global, SAMPLE, samples);
    EACH_CHANNEL colour->channels[c] = CONVERTED(float, CONVERTED(int, bytes >> (SAMPLE)(8 * c)) & 255);
    return CONVERTED(int, bytes >> (SAMPLE)(8 * CN)) != 0;
}

// The frame of a period in which each pixel takes its sample. `draw` is new for each ring and period.
INLINE Ints turn_of(Uints pixel, uint draw, float period)
{
    Uints bits = pixel + draw * 0x9e3779b9u;
    bits = (bits ^ bits >> 16) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return CONVERTED(int, MIN(CONVERTED(float, BITS_AS(int, bits >> 9)) * (period * 0x1p-23f), (Floats)LAST_TURN));
}

// Which of the `open` lanes show `wanted` of the background's samples, dimmed.
INLINE Condition in_shadow(
    const Colour *pixel, __global const SAMPLE *model, int pitch, int ring_length, Condition open, float threshold,
    int wanted, float darkest)
{
    Ints found = 0;
    for (int nth = 0; nth < RINGS * ring_length && ANY(open); nth++) {
        Colour sample;
        const Condition counts = open & read_sample(&sample, SAMPLES(nth));
        if (ANY(counts)) {
            const Condition is_black = counts & (dot_product(&sample, &sample) == 0);
            found = counts & !is_black & is_dimmed(pixel, &sample, darkest, threshold) ? found + 1 : found;
            open &= !is_black & (found < wanted);
        }
    }
    return found >= wanted;
}

// Classifies the frame `image` of a batch, and learns from it. Pixels of the `known` foreground are only marked as such.
// For each ring, `frames` says how far its period has come. A `shadow` of FOREGROUND spares the search for shadows.
__kernel OWN_VECTORS void apply_neighbours(
    INPUT(src), INPUT(known), OUTPUT(dst), int image, int cols, int rows, __global SAMPLE *model, int pitch,
    int ring_length, int4 frames, float4 periods, uint4 draws, float threshold, int neighbours, float darkest, int shadow)
{
    const int x = get_global_id(0) * LANES, y = get_global_id(1);
    if (x >= cols || y >= rows)
        return;
    model += OWN_FIELDS(x, y);
    Colour pixel;
    read_colour(&pixel, ROW(uchar, src, image, y) + x * CN, cols - x);

    const int wanted = max(neighbours, 1);
    Ints near = 0, near_background = 0;
    for (int nth = 0; nth < RINGS * ring_length && ANY(near_background < wanted); nth++) {
        Colour sample;
        const Condition counts = read_sample(&sample, SAMPLES(nth)), is_near = squared_distance(&pixel, &sample, 1) < threshold;
        near = is_near ? near + 1 : near;
        near_background = is_near & counts ? near_background + 1 : near_background;
    }
    const Condition moves = near_background < wanted;
    Ints mask = moves ? (Ints)FOREGROUND : (Ints)0;
    if (shadow != FOREGROUND)
        mask = in_shadow(&pixel, model, pitch, ring_length, moves, threshold, wanted, darkest) ? (Ints)shadow : mask;
    if (known)
        mask = CONVERTED(int, read_mask(ROW(uchar, known, image, y) + x, cols - x)) != 0 ? (Ints)FOREGROUND : mask;
    write_mask(CONVERTED(uchar, mask), ROW(uchar, dst, image, y) + x, cols - x);

    VECTOR(SAMPLE) packed = CONVERTED(SAMPLE, near >= neighbours ? (Ints)1 : (Ints)0) * BACKGROUND_BIT;
    EACH_CHANNEL packed |= CONVERTED(SAMPLE, CONVERTED(int, pixel.channels[c])) << (SAMPLE)(8 * c);
    SAMPLE fresh[LANES];
    STORE_LANES(packed, fresh);
    const Uints number = BITS_AS(uint, x + LANE_NUMBERS) + (uint)y * cols;
    UNROLLED for (int ring = RINGS - 1; ring >= 0; ring--) {
#define OF_RING(values) (ring == 0 ? values.s0 : ring == 1 ? values.s1 : values.s2)
        const Condition is_due = turn_of(number, OF_RING(draws), OF_RING(periods)) == OF_RING(frames);
        for (uint due = lanes_where(is_due); due; due &= due - 1) {
            const int lane = LANES == 1 ? 0 : lowest_bit(due), place = OLDEST(ring)[lane];
            SAMPLES(ring * ring_length + place)[lane]
                = ring ? SAMPLES((ring - 1) * ring_length + (int)OLDEST(ring - 1)[lane])[lane] : fresh[lane];
            OLDEST(ring)[lane] = place + 1 < ring_length ? place + 1 : 0;
        }
    }
}

// Each pixel's first sample that counts as background, or black.
__kernel OWN_VECTORS void draw_samples(OUTPUT(dst), int cols, int rows, __global const SAMPLE *model, int pitch, int ring_length)
{
    const int x = get_global_id(0) * LANES, y = get_global_id(1);
    if (x >= cols || y >= rows)
        return;
    model += OWN_FIELDS(x, y);
    Colour first, sample;
    EACH_CHANNEL first.channels[c] = 0;
    Condition open = x + LANE_NUMBERS < cols;
    for (int nth = 0; nth < RINGS * ring_length && ANY(open); nth++) {
        const Condition found = open & read_sample(&sample, SAMPLES(nth));
        EACH_CHANNEL first.channels[c] = found ? sample.channels[c] : first.channels[c];
        open &= !found;
    }
    write_colour(&first, ROW(uchar, dst, 0, y) + x * CN, cols - x);
}
