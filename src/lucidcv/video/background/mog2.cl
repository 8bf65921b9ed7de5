// Zivkovic's adaptive mixture of Gaussians. Each pixel has up to `most_modes` modes, the heaviest first.
//
// Sums and products are in cv2's order, so the masks are the same to the last pixel.

#include "frames.cl"

// A row's fields are the number of modes, and then for each mode its weight, its variance and its mean's channels.
#define MODE_FIELDS (2 + CN)
#define FIELD(mode, field) AT(__global, float, model + (index_t)(1 + (mode) * MODE_FIELDS + (field)) * pitch)
#define MODES AT(__global, int, model)
#define WEIGHT(mode) FIELD(mode, 0)
#define VARIANCE(mode) FIELD(mode, 1)
#define MEAN(mode, c) FIELD(mode, 2 + (c))
#define OWN_FIELDS(x, y) ((index_t)(y) * (1 + most_modes * MODE_FIELDS) * pitch + (x))

// Writes a field in the `chosen` lanes.
#if LANES == 1
#define SET(field, chosen, value) if (chosen) field = value
#else
#define SET(field, chosen, value) field = (chosen) ? (Floats)(value) : field
#endif

INLINE void read_mean(Colour *mean, __global const float *model, int pitch, int mode)
{
    EACH_CHANNEL mean->channels[c] = MEAN(mode, c);
}

INLINE Floats inverse_or_zero(Floats total) { return fabs(total) > FLT_EPSILON ? LANE_QUOTIENT((Floats)1, total) : (Floats)0; }

// In the `rising` lanes, moves a mode up past all that are no heavier than `weight`.
INLINE void move_up(__global float *model, int pitch, int mode, Condition rising, Floats weight)
{
    for (; mode > 0; mode--) {
        rising &= !(weight < WEIGHT(mode - 1));
        if (!ANY(rising))
            return;
        UNROLLED for (int field = 0; field < MODE_FIELDS; field++) {
            const Floats lower = FIELD(mode, field), upper = FIELD(mode - 1, field);
            FIELD(mode, field) = rising ? upper : lower;
            FIELD(mode - 1, field) = rising ? lower : upper;
        }
    }
}

// Which of the `open` lanes show one of the background's modes, dimmed.
INLINE Condition in_shadow(
    const Colour *pixel, __global const float *model, int pitch, Ints modes, Condition open, float threshold,
    float background_ratio, float darkest)
{
    Condition found = 0;
    Floats total = 0;
    for (int mode = 0; ANY(open &= mode < modes); mode++) {
        Colour mean;
        read_mean(&mean, model, pitch, mode);
        open &= dot_product(&mean, &mean) != 0;
        found |= open & is_dimmed(pixel, &mean, darkest, threshold * VARIANCE(mode));
        total += WEIGHT(mode);
        open &= !found & !(total > background_ratio);
    }
    return found;
}

// Classifies the frame `image` of a batch, and learns from it. Pixels of the `known` foreground are left out.
// `variances` are the first, the least and the most of a mode. A `shadow` of FOREGROUND spares the search for shadows.
__kernel OWN_VECTORS void apply_mixture(
    INPUT(src), INPUT(known), OUTPUT(dst), int image, int cols, int rows, __global float *model, int pitch, int most_modes,
    float rate, float decay, float threshold, float fit_threshold, float background_ratio, float4 variances,
    float darkest, int shadow)
{
    const int x = get_global_id(0) * LANES, y = get_global_id(1);
    if (x >= cols || y >= rows)
        return;
    model += OWN_FIELDS(x, y);
    Colour pixel;
    read_colour(&pixel, ROW(T, src, image, y) + x * CN, cols - x);
    Condition learns = x + LANE_NUMBERS < cols;
    if (known)
        learns &= CONVERTED(int, read_mask(ROW(uchar, known, image, y) + x, cols - x)) == 0;

    Ints modes = MODES;
    Condition is_background = 0, has_fit = 0;
    Floats total = 0;
    for (int mode = 0; ANY(learns & (mode < modes)); mode++) {
        const Condition exists = learns & (mode < modes);
        Condition fits = 0;
        Floats weight = (1 - rate) * WEIGHT(mode) - decay;
        if (ANY(exists & !has_fit)) {
            Colour mean;
            read_mean(&mean, model, pitch, mode);
            const Floats variance = VARIANCE(mode), distance = squared_distance(&pixel, &mean, 1);
            is_background |= exists & !has_fit & (total < background_ratio) & (distance < threshold * variance);
            fits = exists & !has_fit & (distance < fit_threshold * variance);
            if (ANY(fits)) {
                weight = fits ? weight + rate : weight;
                const Floats step = LANE_QUOTIENT((Floats)rate, weight), moved = variance + step * (distance - variance);
                const Floats raised = moved < variances.s1 ? (Floats)variances.s1 : moved;
                SET(VARIANCE(mode), fits, raised > variances.s2 ? (Floats)variances.s2 : raised);
                EACH_CHANNEL SET(MEAN(mode, c), fits, mean.channels[c] - step * (mean.channels[c] - pixel.channels[c]));
                has_fit |= fits;
            }
        }
        const Condition is_spent = exists & (weight < decay);
        const Floats kept = is_spent ? (Floats)0 : weight;
        modes = is_spent ? modes - 1 : modes;
        total = exists ? total + kept : total;
        SET(WEIGHT(mode), exists, kept);
        if (ANY(fits))
            move_up(model, pitch, mode, fits, weight);
    }
    const Floats scale = inverse_or_zero(total);
    for (int mode = 0; ANY(learns & (mode < modes)); mode++)
        SET(WEIGHT(mode), learns & (mode < modes), WEIGHT(mode) * scale);

    // A pixel that fits no mode starts one, if need be in place of the lightest.
    const Condition is_new = learns & !has_fit & ((Floats)rate > 0);
    modes = is_new & (modes < most_modes) ? modes + 1 : modes;
    for (int mode = 0; ANY(is_new & (mode < modes)); mode++) {
        SET(WEIGHT(mode), is_new & (mode < modes - 1), WEIGHT(mode) * (1 - rate));
        const Condition starts = is_new & (mode == modes - 1);
        if (ANY(starts)) {
            SET(WEIGHT(mode), starts, mode ? rate : 1);
            SET(VARIANCE(mode), starts, variances.s0);
            EACH_CHANNEL SET(MEAN(mode, c), starts, pixel.channels[c]);
            move_up(model, pitch, mode, starts, rate);
        }
    }
    if (ANY(modes != MODES))
        MODES = modes;

    Ints mask = is_background ? (Ints)0 : (Ints)FOREGROUND;
    if (shadow != FOREGROUND)
        mask = in_shadow(&pixel, model, pitch, modes, learns & !is_background, threshold, background_ratio, darkest) ? (Ints)shadow : mask;
    write_mask(CONVERTED(uchar, mask), ROW(uchar, dst, image, y) + x, cols - x);
}

// The weighted mean of the modes that make up the background.
__kernel OWN_VECTORS void draw_means(
    OUTPUT(dst), int cols, int rows, __global const float *model, int pitch, int most_modes, float background_ratio)
{
    const int x = get_global_id(0) * LANES, y = get_global_id(1);
    if (x >= cols || y >= rows)
        return;
    model += OWN_FIELDS(x, y);
    Colour sum;
    EACH_CHANNEL sum.channels[c] = 0;
    Floats total = 0;
    Condition open = MODES > 0;
    for (int mode = 0; ANY(open); mode++) {
        EACH_CHANNEL sum.channels[c] += open ? WEIGHT(mode) * MEAN(mode, c) : (Floats)0;
        total += open ? WEIGHT(mode) : (Floats)0;
        open &= (mode + 1 < MODES) & !(total > background_ratio);
    }
    EACH_CHANNEL sum.channels[c] *= inverse_or_zero(total);
    write_colour(&sum, ROW(T, dst, 0, y) + x * CN, cols - x);
}
