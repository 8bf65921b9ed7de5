// The bilateral filter. Weights are powers of two, so that the exponent for a tap's distance and that for its
// difference in colour simply add.

#include "core/border.cl"
#include "fold.cl"

#define EACH_CHANNEL UNROLLED for (int channel = 0; channel < CN; channel++)

typedef VECTOR(float) Floats;

#if LANES > 1
#define ABS(value) BITS_AS(float, BITS_AS(int, value) & INT_MAX)
// Smaller weights change no sum of bytes, and their products could be slow denormals.
#define LOWEST_EXPONENT -64.0f
// exp2 has no wide form: a polynomial gives the power of the fraction, and the whole part goes into its exponent.
// It errs by 1e-7 for floats, and by 3e-6 for bytes.
INLINE Floats power_of_two(Floats exponent)
{
#pragma OPENCL FP_CONTRACT ON
    const Floats bounded = MAX(exponent, (Floats)LOWEST_EXPONENT), rounded = bounded + FLOAT_ROUNDER;
    const Floats f = bounded - (rounded - FLOAT_ROUNDER);
    const Floats power = FLOAT_SOURCE
        ? 1 + f * (0.69314718f + f * (0.24022651f + f * (0.05550327f + f * (0.00961805f + f * (0.00134004f + f * 0.00015461f)))))
        : 1 + f * (0.69312420f + f * (0.24024099f + f * (0.05590643f + f * 0.00958285f)));
    const Floats scaled = BITS_AS(float, BITS_AS(uint, power) + (BITS_AS(uint, rounded) << 23));
    return !FLOAT_SOURCE ? scaled : exponent > LOWEST_EXPONENT ? scaled : 0;
}
#elif defined(VENDOR_NVIDIA)
#define ABS fabs
// One instruction, where exp2 takes three more for the sake of denormal results.
INLINE float power_of_two(float exponent)
{
    __asm__("ex2.approx.ftz.f32 %0, %0;" : "+f"(exponent));
    return exponent;
}
#else
#define ABS fabs
#define power_of_two exp2
#endif

// A CPU takes the differences of bytes as they are, four times as many to an instruction. A GPU is faster in floats.
#if LANES > 1 && !FLOAT_SOURCE
#define VALUE uchar
#define DISTANCE short
#define APART(a, b) CONVERTED(short, (VECTOR(uchar))(LARGER(a, b) - SMALLER(a, b)))
#else
#define VALUE float
#define DISTANCE float
#define APART(a, b) ABS((a) - (b))
#endif

typedef struct { VECTOR(VALUE) channels[CN]; } Pixel;
typedef struct { Floats sums[CN], weight; } Mean;

INLINE void add_tap(Mean *mean, const Pixel *tap, const Pixel *centre, float per_colour, float exponent)
{
#pragma OPENCL FP_CONTRACT ON
    VECTOR(DISTANCE) apart = APART(tap->channels[0], centre->channels[0]);
    Floats values[CN];
    EACH_CHANNEL values[channel] = CONVERTED(float, tap->channels[channel]);
    Floats total = values[0];
    UNROLLED for (int channel = 1; channel < CN; channel++) {
        apart += APART(tap->channels[channel], centre->channels[channel]);
        total += values[channel];
    }
    Floats distance = CONVERTED(float, apart);
    // As in cv2, a NaN adds nothing to its neighbours, and takes their mean by distance alone.
    if (FLOAT_SOURCE)
        distance = distance == distance ? distance : 0;
    Floats weight = power_of_two(distance * distance * per_colour + exponent);
    if (FLOAT_SOURCE) {
        weight = total == total ? weight : 0;
        EACH_CHANNEL values[channel] = total == total ? values[channel] : 0;
    }
    mean->weight += weight;
    EACH_CHANNEL mean->sums[channel] += values[channel] * weight;
}

#define RESULT(mean, channel) finish((mean).sums[channel] / (mean).weight, 1)

INLINE void load_pixels(Pixel pixels[STEPS], PASSED(src), int x, int y)
{
    EACH_CHANNEL {
        __global const T *source = ROW(const T, src, get_global_id(2) * CN + channel, y) + x;
        VECTOR(T) elements[STEPS];
        LOAD_SPAN(elements, T, source);
        EACH_STEP pixels[step].channels[channel] = CONVERTED(VALUE, elements[step]);
    }
}

// For any radius. The source has its border already, and each of its CN channels is an image of its own. A work-item
// sums all taps for SPAN pixels of a row. Each tap is its x and y, and the exponent for its distance from the centre.
__kernel OWN_VECTORS void bilateral(
    INPUT(src), OUTPUT(dst), int cols, int rows, int radius, __global const float4 *restrict taps, int count, float per_colour)
{
    const int x = get_global_id(0) * SPAN, y = get_global_id(1);
    if (x >= cols || y >= rows)
        return;
    Pixel centres[STEPS], pixels[STEPS];
    Mean means[STEPS] = {0};
    load_pixels(centres, PASS(src), x + radius, y + radius);
    for (int tap = 0; tap < count; tap++) {
        load_pixels(pixels, PASS(src), x + (int)taps[tap].x, y + (int)taps[tap].y);
        EACH_STEP add_tap(&means[step], &pixels[step], &centres[step], per_colour, taps[tap].z);
    }
    D planar[CN][SPAN], interleaved[CN * SPAN];
    EACH_CHANNEL EACH_STEP AT(__private, D, planar[channel] + step * LANES) = RESULT(means[step], channel);
    UNROLLED for (int i = 0; i < CN * SPAN; i++) interleaved[i] = planar[i % CN][i / CN];
    __global D *target = ROW(D, dst, get_global_id(2), y) + x * CN;
    UNROLLED for (int first = 0; first < CN * SPAN; first += SPAN)
        if (first < (cols - x) * CN)
            store_span(target + first, (const VECTOR(D) *)(interleaved + first), (cols - x) * CN - first);
}

#define TILE_COLS (GROUP_X + 2 * RADIUS)
#define TILE_ROWS (GROUP_Y * DEPTH + 2 * RADIUS)
#define EACH_RESULT UNROLLED for (int result = 0; result < DEPTH; result++)

// For a GPU and a small RADIUS. A work-group keeps its tile of the image in local memory, as floats. A work-item makes
// DEPTH pixels of a column, and reads each pixel around them once for all.
__kernel void bilateral_tiles(INPUT(src), OUTPUT(dst), int cols, int rows, int border, float per_colour, float per_distance)
{
    __local float tile[CN][TILE_ROWS][TILE_COLS];
    const int left = get_group_id(0) * GROUP_X, top = get_group_id(1) * GROUP_Y * DEPTH, image = get_global_id(2);
    const int own_x = get_local_id(0), own_y = get_local_id(1) * DEPTH;
    const bool is_inner = span_is_inside(left - RADIUS, TILE_COLS, cols) && span_is_inside(top - RADIUS, TILE_ROWS, rows);
    for (uint i = get_local_id(1) * GROUP_X + own_x; i < TILE_ROWS * TILE_COLS; i += GROUP_X * GROUP_Y) {
        int x = left - RADIUS + (int)(i % TILE_COLS), y = top - RADIUS + (int)(i / TILE_COLS);
        if (!is_inner)
            x = border_index(x, cols, border), y = border_index(y, rows, border);
        EACH_CHANNEL tile[channel][i / TILE_COLS][i % TILE_COLS] = x < 0 || y < 0 ? 0 : ROW(const T, src, image, y)[x * CN + channel];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (left + own_x >= cols || top + own_y >= rows)
        return;

    Pixel centres[DEPTH], pixel;
    Mean means[DEPTH] = {0};
    EACH_RESULT EACH_CHANNEL centres[result].channels[channel] = tile[channel][own_y + RADIUS + result][own_x + RADIUS];
    UNROLLED for (int down = -RADIUS; down < RADIUS + DEPTH; down++)
        UNROLLED for (int right = -RADIUS; right <= RADIUS; right++) {
            EACH_CHANNEL pixel.channels[channel] = tile[channel][own_y + RADIUS + down][own_x + RADIUS + right];
            EACH_RESULT {
                const int squared = right * right + (down - result) * (down - result);
                if (squared <= RADIUS * RADIUS)
                    add_tap(&means[result], &pixel, &centres[result], per_colour, squared * per_distance);
            }
        }
    EACH_RESULT
        if (top + own_y + result < rows)
            EACH_CHANNEL ROW(D, dst, image, top + own_y + result)[(left + own_x) * CN + channel] = RESULT(means[result], channel);
}
