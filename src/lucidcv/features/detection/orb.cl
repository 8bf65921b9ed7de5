// ORB's work at each corner: its Harris response, its angle and its descriptor. Only the pixels around corners are
// read, in runs of eight, so the pyramid needs no border and is never blurred as a whole.

#include "atlas.cl"
#include "core/border.cl"

#define LANE ((int8)(0, 1, 2, 3, 4, 5, 6, 7))
#define DESCRIPTOR_BYTES 32
#define ARCTANGENT_TERMS ((float4)(0.99978784128f, -0.32580839746f, 0.15557865185f, -0.04432655555f))
#define DEGREES_PER_RADIAN 57.29577951f
#define RADIANS_PER_DEGREE 0.01745329252f

#define HARRIS_REACH 3
#define HARRIS_K 0.04f
#define HARRIS_SCALE (1.0f / (4 * (2 * HARRIS_REACH + 1) * 255.0f))

// A Gaussian of 7 taps and sigma 2, from the middle outwards.
#define BLUR_REACH 3
#define BLUR_0 0.21610594f
#define BLUR_1 0.19071282f
#define BLUR_2 0.13107488f
#define BLUR_3 0.07015932f

// RECORD in keypoints.py. Until it is downloaded, the place of class_id holds the plane.
typedef struct {
    float x, y, size, angle, response;
    int octave, plane;
} KeyPoint;

// A plane's pixels around a point, and whether all that will be read there lies inside it.
typedef struct {
    __global const uchar *origin;
    int step, rows, cols;
    bool inside;
} Patch;

INLINE Patch patch_at(__global const uchar *pixels, int step, Plane plane, int x, int y, int reach)
{
    const int side = 2 * reach + 1;
    const bool inside = span_is_inside(x - reach, side, plane.cols) && span_is_inside(y - reach, side, plane.rows);
    const Patch patch = {pixels + place(plane, step, 0, 0), step, plane.rows, plane.cols, inside};
    return patch;
}

static uchar reflected_pixel(__global const uchar *origin, int step, int rows, int cols, int x, int y)
{
    const uint2 period = convert_uint2(max(2 * ((int2)(cols, rows) - 1), (int2)1)), phase = abs((int2)(x, y)) % period;
    const int2 pixel = convert_int2(min(phase, period - phase));
    return origin[(index_t)pixel.y * step + pixel.x];
}

// Eight pixels from (x, y) on. Lanes beyond the patch's reach may hold anything.
INLINE int8 run_at(Patch patch, int x, int y)
{
    if (patch.inside)
        return convert_int8(vload8(0, patch.origin + (index_t)y * patch.step + x));
    int lanes[8];
#pragma nounroll
    for (int lane = 0; lane < 8; lane++)
        lanes[lane] = reflected_pixel(patch.origin, patch.step, patch.rows, patch.cols, x + lane, y);
    return vload8(0, lanes);
}

#define SUM_OF_FOUR(v) (((v).x + (v).z) + ((v).y + (v).w))
#define SUM_OF_EIGHT(v) SUM_OF_FOUR((v).lo + (v).hi)

INLINE float harris_response(Patch patch, int x, int y)
{
    const int first = x - HARRIS_REACH;
    int8 xx = 0, yy = 0, xy = 0;
    int8 slope_above = 0, slope = 0, sum_above = 0, sum = 0;
    for (int row = -HARRIS_REACH - 1; row <= HARRIS_REACH + 1; row++) {
        const int8 left = run_at(patch, first - 1, y + row), right = run_at(patch, first + 1, y + row);
        const int8 slope_below = right - left, sum_below = left + 2 * run_at(patch, first, y + row) + right;
        if (row > -HARRIS_REACH) {
            const int8 dx = slope_above + 2 * slope + slope_below, dy = sum_below - sum_above;
            xx += dx * dx;
            yy += dy * dy;
            xy += dx * dy;
        }
        slope_above = slope, slope = slope_below;
        sum_above = sum, sum = sum_below;
    }
    xx.s7 = yy.s7 = xy.s7 = 0;
    const float a = SUM_OF_EIGHT(xx), b = SUM_OF_EIGHT(yy), c = SUM_OF_EIGHT(xy);
    return (a * b - c * c - HARRIS_K * (a + b) * (a + b)) * (HARRIS_SCALE * HARRIS_SCALE * HARRIS_SCALE * HARRIS_SCALE);
}

// Items stride over a plane's list: (corner, plane).
__kernel OWN_VECTORS void score_by_harris(__global const uchar *pixels, int step, __global const Plane *planes,
                                          __global Corner *corners, __global const int *starts,
                                          __global const int *counts)
{
    const int plane = get_global_id(1);
    for (int i = get_global_id(0); i < counts[plane]; i += get_global_size(0)) {
        __global Corner *corner = corners + starts[plane] + i;
        const Patch patch = patch_at(pixels, step, planes[plane], corner->x, corner->y, HARRIS_REACH + 1);
        corner->response = harris_response(patch, corner->x, corner->y);
    }
}

// cv2's approximation of atan2, in degrees from 0 to 360. The true angle would rotate patterns differently.
INLINE float degrees_towards(float x, float y)
{
    const float4 terms = ARCTANGENT_TERMS * DEGREES_PER_RADIAN;
    const float longer = fmax(fabs(x), fabs(y)), shorter = fmin(fabs(x), fabs(y));
    const float ratio = longer > 0 ? shorter / longer : 0, square = ratio * ratio;
    float angle = (((terms.w * square + terms.z) * square + terms.y) * square + terms.x) * ratio;
    angle = fabs(x) >= fabs(y) ? angle : 90 - angle;
    angle = x < 0 ? 180 - angle : angle;
    return y < 0 ? 360 - angle : angle;
}

// The direction from (x, y) to the centre of mass of the disc around it.
INLINE float centroid_angle(Patch patch, int x, int y, int radius, __global const int *reaches)
{
    int8 moment_x = 0, moment_y = 0;
    for (int row = -radius; row <= radius; row++) {
        const int reach = reaches[abs(row)];
        for (int first = -reach; first <= reach; first += 8) {
            const int8 column = first + LANE, value = run_at(patch, x + first, y + row) & (column <= reach);
            moment_x += value * column;
            moment_y += value * row;
        }
    }
    return degrees_towards(SUM_OF_EIGHT(moment_x), SUM_OF_EIGHT(moment_y));
}

// Items stride over a plane's list: (corner, plane). Its keypoints go to `keypoints` from firsts[plane] on.
__kernel OWN_VECTORS void orient(__global const uchar *pixels, int step, __global const Plane *planes,
                                 __global const Corner *corners, __global const int *starts,
                                 __global const int *counts, __global const int *firsts,
                                 __global const float *scales, int patch_size, __global const int *reaches,
                                 __global KeyPoint *keypoints)
{
    const int plane = get_global_id(1), level = planes[plane].level, radius = patch_size / 2;
    const float scale = scales[level];
    for (int i = get_global_id(0); i < counts[plane]; i += get_global_size(0)) {
        const Corner corner = corners[starts[plane] + i];
        const Patch patch = patch_at(pixels, step, planes[plane], corner.x, corner.y, radius);
        const float angle = centroid_angle(patch, corner.x, corner.y, radius, reaches);
        const KeyPoint keypoint = {
            corner.x * scale, corner.y * scale, patch_size * scale, angle, corner.response, level, plane};
        keypoints[firsts[plane] + i] = keypoint;
    }
}

// Halves go to the even neighbour.
INLINE int nearest_whole(float value) { return as_int(value + 0x1.8p23f) - as_int(0x1.8p23f); }

INLINE int blurred(Patch patch, int x, int y)
{
#define RUN(row) run_at(patch, x - BLUR_REACH, y + (row))
#define RUNS(row) convert_float8(RUN(-(row)) + RUN(row))
    const float8 columns = convert_float8(RUN(0)) * BLUR_0 + RUNS(1) * BLUR_1 + (RUNS(2) * BLUR_2 + RUNS(3) * BLUR_3);
    const float8 weighted = columns * (float8)(BLUR_3, BLUR_2, BLUR_1, BLUR_0, BLUR_1, BLUR_2, BLUR_3, 0);
    return nearest_whole(SUM_OF_EIGHT(weighted));
}

// Outside its plane, cv2 samples the reflection as it was before the blur.
static int sample_near_edge(__global const uchar *origin, int step, int rows, int cols, int x, int y)
{
    const Patch patch = {origin, step, rows, cols, false};
    if (is_inside(x, cols) && is_inside(y, rows))
        return blurred(patch, x, y);
    return reflected_pixel(origin, step, rows, cols, x, y);
}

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

// Items stride over the bytes of a descriptor: (byte, keypoint).
__kernel OWN_VECTORS void describe(__global const uchar *pixels, int step, __global const Plane *planes,
                                   __global const float *inverse_scales, __global const KeyPoint *keypoints, int count,
                                   __global const float2 *pattern, int compared, __global uchar *descriptors)
{
    const int number = get_global_id(1);
    if (number >= count)
        return;
    const KeyPoint keypoint = keypoints[number];
    const Plane plane = planes[keypoint.plane];
    const float2 centre = (float2)(keypoint.x, keypoint.y) * inverse_scales[plane.level];
    const int2 pixel = convert_int2_rte(clamp(centre, -0x1p30f, 0x1p30f));
    const float radians = keypoint.angle * RADIANS_PER_DEGREE, cosine = cos(radians), sine = sin(radians);
    const int bits = compared == 2 ? 1 : 2;

    for (int byte = get_global_id(0); byte < DESCRIPTOR_BYTES; byte += get_global_size(0)) {
        __global const float2 *points = pattern + byte * (8 / bits) * compared;
        int values[16], packed = 0;
        for (int i = 0; i < 8 / bits * compared; i++) {
            const int x = pixel.x + nearest_whole(points[i].x * cosine - points[i].y * sine);
            const int y = pixel.y + nearest_whole(points[i].x * sine + points[i].y * cosine);
            const Patch patch = patch_at(pixels, step, plane, x, y, BLUR_REACH);
            values[i] = patch.inside ? blurred(patch, x, y)
                                     : sample_near_edge(patch.origin, step, plane.rows, plane.cols, x, y);
        }
        for (int test = 0; test < 8 / bits; test++)
            packed |= winner(values + test * compared, compared) << test * bits;
        descriptors[(index_t)number * DESCRIPTOR_BYTES + byte] = packed;
    }
}
