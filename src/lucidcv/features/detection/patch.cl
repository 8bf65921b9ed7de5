// Reads the pixels around a corner, in runs of eight. The pyramid has no border, so its edges reflect.

#include "atlas.cl"
#include "core/border.cl"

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
