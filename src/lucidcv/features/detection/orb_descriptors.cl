// ORB's descriptors: comparisons of blurred pixels at the points of a pattern, turned by the keypoint's angle.
// The pyramid is never blurred as a whole, only a square around each keypoint. On a CPU one item does that in vectors.
// On a GPU a work-group blurs the square's columns into local memory, and its items then blur just their samples
// sideways. Where there is no room for the square, each sample is blurred alone. All add in the same order.

#include "patch.cl"
#include "runtime/vectors.cl"

#define DESCRIPTOR_BYTES 32
#define MOST_SAMPLES_PER_BYTE 16
#define RADIANS_PER_DEGREE 0.01745329252f

// A Gaussian of 7 taps and sigma 2. `at(k)` gives the value k places from the middle.
#define BLUR_REACH 3
#define BLUR(at)                                                 \
    (at(0) * 0.21610594f + (at(-1) + at(1)) * 0.19071282f +      \
     ((at(-2) + at(2)) * 0.13107488f + (at(-3) + at(3)) * 0.07015932f))

// Adding this rounds a float to a whole number, halves to even, and leaves that in its low bits.
#define NEAREST(type, value) (JOIN(as_, type)((value) + FLOAT_ROUNDER) - FLOAT_ROUNDER_BITS)

INLINE int blurred(Patch patch, int x, int y)
{
#define RUN(k) convert_float8(run_at(patch, x - BLUR_REACH, y + (k)))
#define COLUMN(k) columns[BLUR_REACH + (k)]
    float columns[8];
    vstore8(BLUR(RUN), 0, columns);
    return NEAREST(int, BLUR(COLUMN));
}

// Outside its plane, cv2 samples the reflection as it was before the blur.
static int sample_near_edge(__global const uchar *origin, int step, int rows, int cols, int x, int y)
{
    const Patch patch = {origin, step, rows, cols, false};
    if (is_inside(x, cols) && is_inside(y, rows))
        return blurred(patch, x, y);
    return reflected_pixel(origin, step, rows, cols, x, y);
}

INLINE int sample(__global const uchar *pixels, int step, Plane plane, int x, int y)
{
    const Patch patch = patch_at(pixels, step, plane, x, y, BLUR_REACH);
    return patch.inside ? blurred(patch, x, y) : sample_near_edge(patch.origin, step, plane.rows, plane.cols, x, y);
}

// The square's rows are three vectors wide, which holds the learned pattern at any angle.
#define SQUARE_STEP 48
#define SQUARE_REACH (SQUARE_STEP / 2 - 1 - BLUR_REACH)

#if CPU_SHAPED

#define DECLARE_SQUARE float16 square[(2 * SQUARE_REACH + 1) * SQUARE_STEP / 16 + 1]
#define IN_SQUARE(place) as_int(((const float *)square)[place])

// Fills `square` with the blurred pixels within `reach` of (x, y), in rows of SQUARE_STEP.
INLINE void blur_square(Patch patch, int x, int y, int reach, float16 *square)
{
    const int vectors = SQUARE_STEP / 16, rows = 2 * reach + 1;
    for (int across = 0; across < vectors; across++) {
        __global const uchar *top = patch.origin + (index_t)(y - reach - BLUR_REACH) * patch.step;
        top += x - reach - BLUR_REACH + across * 16;
#define PIXELS(row) convert_float16(convert_int16(vload16(0, top + (index_t)(row) * patch.step)))
#define ROW_AT(k) window[BLUR_REACH + (k)]
        float16 window[2 * BLUR_REACH + 1];
#pragma unroll
        for (int k = 0; k < 2 * BLUR_REACH; k++)
            window[k + 1] = PIXELS(k);
        for (int row = 0; row < rows; row++) {
#pragma unroll
            for (int k = 0; k < 2 * BLUR_REACH; k++)
                window[k] = window[k + 1];
            window[2 * BLUR_REACH] = PIXELS(row + 2 * BLUR_REACH);
            square[row * vectors + across] = BLUR(ROW_AT);
        }
    }
    square[rows * vectors] = 0;
#define SHIFTED(k) vload16(i, (const float *)square + BLUR_REACH + (k))
    for (int i = 0; i < rows * vectors; i++)
        square[i] = BLUR(SHIFTED) + FLOAT_ROUNDER;  // ordered as the whole numbers are
}

#else

#define DECLARE_SQUARE __local float square[(2 * SQUARE_REACH + 1) * SQUARE_STEP]
#define IN_SQUARE(place) blurred_sideways(square + (place))

// As above, but blurred only downwards, and with the BLUR_REACH more columns on either side that the rest needs.
INLINE void blur_square(Patch patch, int x, int y, int reach, __local float *square)
{
    const int span = reach + BLUR_REACH;
    for (int column = get_local_id(0); column <= 2 * span; column += get_local_size(0)) {
        __global const uchar *pixel = patch.origin + (index_t)(y - span) * patch.step + x - span + column;
#define ROW_AT(k) window[BLUR_REACH + (k)]
        float window[2 * BLUR_REACH + 1];
#pragma unroll
        for (int k = 0; k < 2 * BLUR_REACH; k++, pixel += patch.step)
            window[k + 1] = *pixel;
#pragma unroll 7
        for (int row = 0; row <= 2 * reach; row++, pixel += patch.step) {
#pragma unroll
            for (int k = 0; k < 2 * BLUR_REACH; k++)
                window[k] = window[k + 1];
            window[2 * BLUR_REACH] = *pixel;
            square[row * SQUARE_STEP + column] = BLUR(ROW_AT);
        }
    }
}

INLINE int blurred_sideways(__local const float *columns) { return NEAREST(int, BLUR(COLUMN)); }

#endif

// The bit that compares two values, or the two bits that name the largest of three or four.
INLINE int winner(const int *values, int compared)
{
    const int first = values[1] > values[0];
    if (compared == 2)
        return first;
    if (compared == 3)
        return values[2] > values[1] ? (values[2] > values[0] ? 2 : 0) : first;
    const int second = values[3] > values[2] ? 3 : 2;
    return max(values[0], values[1]) > max(values[2], values[3]) ? first : second;
}

// A byte of the descriptor, from its samples.
INLINE uchar winners(const int *values, int compared)
{
    int packed = 0;
    if (compared == 2) {
#pragma unroll
        for (int test = 0; test < 8; test++)
            packed |= winner(values + 2 * test, 2) << test;
    } else {
        for (int test = 0; test < 4; test++)
            packed |= winner(values + test * compared, compared) << 2 * test;
    }
    return packed;
}

// Items stride over the bytes of a descriptor: (byte, keypoint), of which there are `firsts[lists]`. For each byte,
// `pattern` has the x of its samples and then their y, none of which is farther than `reach` when rounded.
__kernel OWN_VECTORS void describe(__global const uchar *pixels, int step, __global const Plane *planes,
                                   __global const float *inverse_scales, __global const KeyPoint *keypoints,
                                   __global const int *firsts, int lists, __global const float *pattern, int reach,
                                   int compared, __global uchar *descriptors)
{
    DECLARE_SQUARE;
    const int number = get_global_id(1);
    if (number >= firsts[lists])
        return;
    const KeyPoint keypoint = keypoints[number];
    const Plane plane = planes[keypoint.plane];
    const float2 centre = (float2)(keypoint.x, keypoint.y) * inverse_scales[plane.level];
    const int2 pixel = convert_int2_rte(clamp(centre, (float2)-0x1p30f, (float2)0x1p30f));
    const float radians = keypoint.angle * RADIANS_PER_DEGREE, cosine = cos(radians), sine = sin(radians);

    const Patch whole = patch_at(pixels, step, plane, pixel.x, pixel.y, reach + BLUR_REACH);
    const bool in_square = reach <= SQUARE_REACH && whole.inside;
    if (in_square)
        blur_square(whole, pixel.x, pixel.y, reach, square);
#if !CPU_SHAPED
    barrier(CLK_LOCAL_MEM_FENCE);
#endif

    for (int byte = get_global_id(0); byte < DESCRIPTOR_BYTES; byte += get_global_size(0)) {
        const float16 x = vload16(2 * byte, pattern), y = vload16(2 * byte + 1, pattern);
        const int16 right = NEAREST(int16, x * cosine - y * sine), down = NEAREST(int16, x * sine + y * cosine);
        int values[MOST_SAMPLES_PER_BYTE];
        if (in_square) {
            vstore16((down + reach) * SQUARE_STEP + right + reach, 0, values);
#pragma unroll
            for (int i = 0; i < MOST_SAMPLES_PER_BYTE; i++)
                values[i] = IN_SQUARE(values[i]);
        } else {
            int rows[MOST_SAMPLES_PER_BYTE];
            vstore16(pixel.x + right, 0, values);
            vstore16(pixel.y + down, 0, rows);
#pragma nounroll
            for (int i = 0; i < MOST_SAMPLES_PER_BYTE; i++)
                values[i] = sample(pixels, step, plane, values[i], rows[i]);
        }
        descriptors[(index_t)number * DESCRIPTOR_BYTES + byte] = winners(values, compared);
    }
}
