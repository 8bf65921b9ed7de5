// The bilateral filter. The source has its border already, and each of its CN channels is an image of its own.
// A work-item sums all taps for SPAN pixels of a row. Weights are powers of two, so that the exponent for a
// tap's distance and that for its difference in colour simply add.

#include "fold.cl"

#define EACH_CHANNEL UNROLLED for (int channel = 0; channel < CN; channel++)

#if LANES > 1
#define ABS(value) BITS_AS(float, BITS_AS(int, value) & INT_MAX)
// Smaller weights change no sum, and their products could be slow denormals.
#define LOWEST_EXPONENT -64.0f
// exp2 has no wide form: a polynomial gives the power of the fraction, and the whole part goes into its exponent.
INLINE VECTOR(float) power_of_two(VECTOR(float) exponent)
{
#pragma OPENCL FP_CONTRACT ON
    const VECTOR(float) bounded = MAX(exponent, (VECTOR(float))LOWEST_EXPONENT), rounded = bounded + FLOAT_ROUNDER;
    const VECTOR(float) f = bounded - (rounded - FLOAT_ROUNDER);
    const VECTOR(float) power = 1 + f * (0.69314718f + f * (0.24022651f + f * (0.05550327f + f * (0.00961805f + f * (0.00134004f + f * 0.00015461f)))));
    return exponent > LOWEST_EXPONENT ? BITS_AS(float, BITS_AS(uint, power) + (BITS_AS(uint, rounded) << 23)) : 0;
}
#else
#define ABS fabs
#define power_of_two exp2
#endif

INLINE void load_pixels(VECTOR(float) pixels[CN][STEPS], PASSED(src), int x, int y)
{
    EACH_CHANNEL {
        __global const T *source = ROW(const T, src, get_global_id(2) * CN + channel, y) + x;
        VECTOR(T) elements[STEPS];
        LOAD_SPAN(elements, T, source);
        EACH_STEP pixels[channel][step] = CONVERTED(float, elements[step]);
    }
}

// Each tap is its x and y, and the exponent for its distance from the centre.
__kernel OWN_VECTORS void bilateral(
    INPUT(src), OUTPUT(dst), int cols, int rows, int radius, __global const float4 *restrict taps, int count, float per_colour)
{
#pragma OPENCL FP_CONTRACT ON
    const int x = get_global_id(0) * SPAN, y = get_global_id(1);
    if (x >= cols || y >= rows)
        return;
    VECTOR(float) centre[CN][STEPS], pixels[CN][STEPS], sums[CN][STEPS] = {0}, weights[STEPS] = {0};
    load_pixels(centre, PASS(src), x + radius, y + radius);
    for (int tap = 0; tap < count; tap++) {
        load_pixels(pixels, PASS(src), x + (int)taps[tap].x, y + (int)taps[tap].y);
        EACH_STEP {
            VECTOR(float) distance = ABS(pixels[0][step] - centre[0][step]), total = pixels[0][step];
            UNROLLED for (int channel = 1; channel < CN; channel++) {
                distance += ABS(pixels[channel][step] - centre[channel][step]);
                total += pixels[channel][step];
            }
            // As in cv2, a NaN adds nothing to its neighbours, and takes their mean by distance alone.
            if (HAS_NANS)
                distance = distance == distance ? distance : 0;
            VECTOR(float) weight = power_of_two(distance * distance * per_colour + taps[tap].z);
            if (HAS_NANS) {
                weight = total == total ? weight : 0;
                EACH_CHANNEL pixels[channel][step] = total == total ? pixels[channel][step] : 0;
            }
            weights[step] += weight;
            EACH_CHANNEL sums[channel][step] += pixels[channel][step] * weight;
        }
    }
    D planar[CN][SPAN], interleaved[CN * SPAN];
    EACH_CHANNEL EACH_STEP AT(__private, D, planar[channel] + step * LANES) = finish(sums[channel][step] / weights[step], 1);
    UNROLLED for (int i = 0; i < CN * SPAN; i++) interleaved[i] = planar[i % CN][i / CN];
    __global D *target = ROW(D, dst, get_global_id(2), y) + x * CN;
    UNROLLED for (int first = 0; first < CN * SPAN; first += SPAN)
        if (first < (cols - x) * CN)
            store_span(target + first, (const VECTOR(D) *)(interleaved + first), (cols - x) * CN - first);
}
