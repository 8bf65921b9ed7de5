// Between a camera's pixels and space. A calibration is float64, and so is the arithmetic here, as in cv2.
// A work-item takes one pixel, or in a CPU's maps LANES of them.
// Small matrices come as the bits of their elements, row by row.

#include "core/reductions/float64.cl"
#include "runtime/vectors.cl"

#define ADD f64_add
#define MUL f64_mul
#define OF f64_of_bits

// The first two of three weights times x and y, plus the third.
#define LINEAR(weights, x, y) ADD(ADD(MUL(OF((weights).s0), x), MUL(OF((weights).s1), y)), OF((weights).s2))

typedef VECTOR(f64) reals;
typedef VECTOR(int) ints;

#if LANES == 1
#define LESS f64_less
#define TO_FLOATS f64_to_float
#else
#define LESS(a, b) ((a) < (b))
#define TO_FLOATS(value) CONVERTED(float, value)
#endif

// 1 + k1 r + k2 r^2 + k3 r^3
INLINE reals series(ulong k1, ulong k2, ulong k3, reals r)
{
    return ADD(f64_from(1), MUL(ADD(MUL(ADD(MUL(OF(k3), r), OF(k2)), r), OF(k1)), r));
}

#define FLOAT_PLANES 0
#define FLOAT_PAIRS 1
#define FIXED_PAIRS 2
#define FRACTION_BITS 5

// Adding the rounder leaves the nearest integer in the low bits. f64_round would take a CPU twice as long.
INLINE ints fixed_point(reals position)
{
    const reals scaled = MUL(position, f64_from(1 << FRACTION_BITS)), least = f64_from(INT_MIN), most = f64_from(INT_MAX);
    const reals raised = LESS(least, scaled) ? scaled : least, held = LESS(raised, most) ? raised : most;
    return CONVERTED(int, BITS_AS(long, ADD(held, f64_from(0x1.8p52f))));
}

INLINE ints whole_pixels(ints fixed) { return MIN(MAX(fixed >> FRACTION_BITS, (ints)SHRT_MIN), (ints)SHRT_MAX) & 0xFFFF; }

// For each pixel of the ideal image, where the lens puts it. `rays` turns a pixel into a direction, `lens` has cv2's
// COEFFICIENTS, `tilt` projects onto the sensor, and `camera` is fx, fy, cx and cy.
__kernel OWN_VECTORS void lens_maps(OUTPUT(map1), OUTPUT(map2), int cols, int rows, ulong16 rays, ulong16 lens,
                                    ulong16 tilt, ulong4 camera)
{
    const int column = get_global_id(0) * LANES, row = get_global_id(1), room = cols - column;
    if (column >= cols || row >= rows)
        return;
#if LANES == 1
    const reals across = f64_from(column);
#else
    const reals across = CONVERTED(double, column + LANE_NUMBERS);
#endif
    const f64 down = f64_from(row);
    const reals one = f64_from(1);
    const reals shrink = f64_div(one, LINEAR(rays.s6789, across, down));
    const reals x = MUL(LINEAR(rays.s0123, across, down), shrink), y = MUL(LINEAR(rays.s3456, across, down), shrink);

    const reals xx = MUL(x, x), yy = MUL(y, y), rr = ADD(xx, yy), twice_xy = MUL(ADD(x, x), y);
    reals radial = series(lens.s0, lens.s1, lens.s4, rr);
#if COEFFICIENTS >= 8
    radial = f64_div(radial, series(lens.s5, lens.s6, lens.s7, rr));
#endif
    const f64 p1 = OF(lens.s2), p2 = OF(lens.s3);
    const reals tangential_x = ADD(MUL(p1, twice_xy), MUL(p2, ADD(rr, ADD(xx, xx))));
    const reals tangential_y = ADD(MUL(p2, twice_xy), MUL(p1, ADD(rr, ADD(yy, yy))));
    reals bent_x = ADD(MUL(x, radial), tangential_x), bent_y = ADD(MUL(y, radial), tangential_y);
#if COEFFICIENTS >= 12
    bent_x = ADD(bent_x, MUL(ADD(MUL(OF(lens.s9), rr), OF(lens.s8)), rr));
    bent_y = ADD(bent_y, MUL(ADD(MUL(OF(lens.sb), rr), OF(lens.sa)), rr));
#endif
#if COEFFICIENTS >= 14
    const reals depth = LINEAR(tilt.s6789, bent_x, bent_y), tilted_x = LINEAR(tilt.s0123, bent_x, bent_y);
    const reals scale = LESS(0, f64_abs(depth)) ? f64_div(one, depth) : one;
    bent_y = MUL(LINEAR(tilt.s3456, bent_x, bent_y), scale);
    bent_x = MUL(tilted_x, scale);
#endif
    const reals u = ADD(MUL(OF(camera.s0), bent_x), OF(camera.s2)), v = ADD(MUL(OF(camera.s1), bent_y), OF(camera.s3));

#if FORM == FIXED_PAIRS
    const ints fixed_u = fixed_point(u), fixed_v = fixed_point(v), fraction = (1 << FRACTION_BITS) - 1;
    const ints pairs = whole_pixels(fixed_v) << 16 | whole_pixels(fixed_u);
    const VECTOR(ushort) fractions = CONVERTED(ushort, (fixed_v & fraction) << FRACTION_BITS | (fixed_u & fraction));
    STORE_SOME(int, pairs, ROW(int, map1, 0, row) + column, room);
    STORE_SOME(ushort, fractions, ROW(ushort, map2, 0, row) + column, room);
#elif FORM == FLOAT_PAIRS
    const VECTOR(ulong) us = CONVERTED(ulong, BITS_AS(uint, TO_FLOATS(u))), vs = CONVERTED(ulong, BITS_AS(uint, TO_FLOATS(v)));
    STORE_SOME(ulong, vs << 32 | us, ROW(ulong, map1, 0, row) + column, room);
#else
    STORE_SOME(float, TO_FLOATS(u), ROW(float, map1, 0, row) + column, room);
    STORE_SOME(float, TO_FLOATS(v), ROW(float, map2, 0, row) + column, room);
#endif
}

#define FAR_AWAY 10000.0f

// One row of Q times (x, y, disparity, 1).
INLINE f64 projected(ulong4 weights, f64 x, f64 y, f64 disparity)
{
    const f64 in_plane = ADD(MUL(OF(weights.s0), x), MUL(OF(weights.s1), y));
    return ADD(ADD(in_plane, MUL(OF(weights.s2), disparity)), OF(weights.s3));
}

// With MARKS_MISSING, `lowest` has each image's least disparity, whose pixels are put far away.
__kernel void reproject(INPUT(src), OUTPUT(points), int cols, int rows, ulong16 q, INPUT(lowest))
{
    const int column = get_global_id(0), row = get_global_id(1), image = get_global_id(2);
    if (column >= cols || row >= rows)
        return;
    const float disparity = ROW(const T, src, image, row)[column];
    const f64 x = f64_from(column), y = f64_from(row), d = f64_from(disparity);
    const f64 scale = f64_div(f64_from(1), projected(q.scdef, x, y, d));
    // cv2 rounds each coordinate to float32 before it divides.
#define COORDINATE(weights) f64_to_float(MUL(f64_from(f64_to_float(projected(weights, x, y, d))), scale))
    __global float *point = ROW(float, points, image, row) + 3 * column;
    point[0] = COORDINATE(q.s0123);
    point[1] = COORDINATE(q.s4567);
    float depth = COORDINATE(q.s89ab);
#if MARKS_MISSING
    if (fabs(disparity - (float)*ROW(const T, lowest, image, 0)) <= FLT_EPSILON)
        depth = FAR_AWAY;
#endif
    point[2] = depth;
}
