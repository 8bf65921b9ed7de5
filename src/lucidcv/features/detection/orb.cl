// What ORB measures at each corner: its Harris response and its angle.

#include "arctangent.cl"
#include "patch.cl"
#include "runtime/quotient.cl"

#define LANE ((int8)(0, 1, 2, 3, 4, 5, 6, 7))

#define HARRIS_REACH 3
#define HARRIS_K 0.04f
#define HARRIS_SCALE (1.0f / (4 * (2 * HARRIS_REACH + 1) * 255.0f))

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
    const float ratio = longer > 0 ? QUOTIENT(shorter, longer) : 0, square = ratio * ratio;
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
