// remap. A work-item makes one run of LANES pixels in each of STRIP_ROWS rows.

#include "sampling.cl"

// What MAPS may be.
#define FLOAT_PLANES 0 // x in map1 and y in map2
#define FLOAT_PAIRS 1  // both in map1
#define WHOLE_PAIRS 2  // both in map1, as shorts
#define FIXED_PAIRS 3  // the same, with both fractions in map2

// cv2's older code rounds a relative position before it adds the origin.
INLINE Place from_float(floats position, ints origin)
{
    Place place = sampled_place(QUANTISED ? position : position + CONVERTED(float, origin));
    place.pixel += QUANTISED ? origin : (ints)0;
    return place;
}

INLINE Place from_fixed(ints pixel, ints fractions)
{
    Place place = fixed_place(fractions & FRACTIONS - 1);
    place.pixel = TAPS > 1 ? pixel : pixel + (fractions >> (FRACTION_BITS - 1) & 1);
    return place;
}

// A run of a map, in which pixels stand `stride` apart. Lanes past the row's end repeat its last pixel.
#define MAP_LANES(type, row, stride) (VECTOR(type))(EACH_LANE(ELEMENT, (columns * stride), (row)))

__kernel OWN_VECTORS void remap(INPUT(src), OUTPUT(dst), int4 sizes, int border, COLOUR colour,
                                __global const float *lanczos, INPUT(map1), INPUT(map2), int is_relative)
{
    const int x = get_global_id(0) * LANES, top = get_global_id(1) * STRIP_ROWS, image = get_global_id(2);
    if (x >= sizes.z)
        return;
    const Canvas canvas = {src, ROW_OFFSET(src, image, 0), src_step, sizes.xy, border, lanczos};
    const ints columns = clamped(x + LANE_NUMBERS, 0, sizes.z - 1), origin = columns * is_relative;
    _Pragma("nounroll") for (int y = top; y < top + STRIP_ROWS && y < sizes.w; y++) {
#if MAPS == FLOAT_PLANES || MAPS == FLOAT_PAIRS
        __global const float *xs = ROW(float, map1, image, y), *ys = MAPS == FLOAT_PAIRS ? xs + 1 : ROW(float, map2, image, y);
        const int stride = MAPS == FLOAT_PAIRS ? 2 : 1;
        const Place across = from_float(MAP_LANES(float, xs, stride), origin);
        const Place down = from_float(MAP_LANES(float, ys, stride), y * is_relative);
#else
        __global const short *pairs = ROW(short, map1, image, y);
        ints fractions = 0;
        if (MAPS == FIXED_PAIRS)
            fractions = CONVERTED(int, MAP_LANES(ushort, ROW(ushort, map2, image, y), 1));
        const Place across = from_fixed(CONVERTED(int, MAP_LANES(short, pairs, 2)) + origin, fractions);
        const Place down = from_fixed(CONVERTED(int, MAP_LANES(short, pairs + 1, 2)) + y * is_relative, fractions >> FRACTION_BITS);
#endif
        sample(canvas, across, down, colour, ROW(T, dst, image, y) + x * CHANNELS, sizes.z - x);
    }
}
