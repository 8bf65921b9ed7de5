// warpAffine and warpPerspective. A work-item makes one run of LANES pixels in each of STRIP_ROWS rows.

#include "sampling.cl"

// How a warp computes positions; warping.py says where cv2 uses which.
#define FUSED 0   // float32, with the product in x fused
#define MIXED 1   // float32 terms, and a perspective's quotient wide
#define WIDE 2    // wide throughout
#define HALF_UP 3 // wide, and the nearest pixel with ties up
#define FIXED 4   // the terms in x and in y each rounded to FIXED_BITS

#define FIXED_BITS 10

#if CPU_SHAPED
#define STRIP_LOOP ROLLED
#else
#define STRIP_LOOP _Pragma("unroll 2")
#endif

// A row of the matrix, as the sum of two rows of floats.
typedef struct { float4 high, low; } Terms;

INLINE float narrow_start(Terms terms, int y) { return terms.high.y * y + terms.high.z; }

INLINE Wide wide_start(Terms terms, int y)
{
    if (POSITIONS == MIXED)
        return wide(narrow_start(terms, y), 0);
    return wide_sum(wide_product(terms.high.y, terms.low.y, y), wide(terms.high.z, terms.low.z));
}

INLINE Wide wide_step(Terms terms, ints x) { return wide_product(terms.high.x, POSITIONS == MIXED ? 0 : terms.low.x, x); }

// Where pixel (x, y) lies along the axis of the source that has `size` pixels and the matrix row `terms`.
// `is_inner` promises that this is inside the image.
INLINE Place locate(Terms terms, Terms depth, ints x, int y, int size, bool is_inner)
{
    const floats across = CONVERTED(float, x);
    if (POSITIONS == FUSED) {
        floats position = fma((floats)terms.high.x, across, (floats)narrow_start(terms, y));
        if (PERSPECTIVE)
            position = quotient(position, fma((floats)depth.high.x, across, (floats)narrow_start(depth, y)), is_inner);
        return is_inner && TAPS > 1 ? inner_place_of(position) : sampled_place(position);
    }
    if (POSITIONS == MIXED && !PERSPECTIVE) {
        const floats position = terms.high.x * across + narrow_start(terms, y);
        return is_inner ? inner_place_of(position) : sampled_place(position);
    }
    if (POSITIONS == FIXED) {
        const int dropped = TAPS == 1 ? FIXED_BITS : FIXED_BITS - FRACTION_BITS;
        const ints sum = nearest_to(wide_step(terms, x), 1 << FIXED_BITS) + nearest_to(wide_start(terms, y), 1 << FIXED_BITS);
        const ints kept = (sum + (1 << (dropped - 1))) >> dropped;
        return TAPS == 1 ? on_pixel(kept) : fixed_place(kept);
    }
    Wide position = wide_sum(wide_step(terms, x), wide_start(terms, y));
    if (PERSPECTIVE)
        position = wide_quotient(position, wide_sum(wide_step(depth, x), wide_start(depth, y)));
    if (POSITIONS == MIXED)
        return sampled_place(position.high + position.low);
    if (POSITIONS == HALF_UP) {
        // The image's far edge still belongs to it.
        const Place place = wide_place_of(position);
        return on_pixel(nearest_pixel(place, (BITS_AS(uint, place.pixel) - (uint)(size - 1)) >> 31));
    }
    return wide_sampled_place(position);
}

// Whether no tap of any place from `one` to `other` touches the `size` pixels of this axis, with a pixel to spare.
INLINE bool stays_outside(Place one, Place other, int size)
{
    return every((MAX(one.pixel, other.pixel) < TAPS_BEFORE - TAPS) | (MIN(one.pixel, other.pixel) > size + TAPS_BEFORE));
}

#define PLACE_X(row, is_inner) locate(across, depth, columns, row, sizes.x, is_inner)
#define PLACE_Y(row, is_inner) locate(down, depth, columns, row, sizes.y, is_inner)
#define PLACES(row, is_inner) PLACE_X(row, is_inner), PLACE_Y(row, is_inner)

// `high` + `low` is the matrix from the result to the source, a row in each four.
// `is_steady` says that the places of a column lie between those of its ends, give or take a pixel.
INLINE void warp_strip(Canvas canvas, __global uchar *dst, index_t dst_step, int4 sizes, COLOUR colour, float16 high,
                       float16 low, int is_steady)
{
    const int x = get_global_id(0) * LANES, top = get_global_id(1) * STRIP_ROWS;
    if (x >= sizes.z)
        return;
    const Terms across = {high.s0123, low.s0123}, down = {high.s4567, low.s4567}, depth = {high.s89ab, low.s89ab};
    const ints columns = x + LANE_NUMBERS;
#if CN == CHANNELS && TAPS < 8 && !ALONG_CHANNELS
    // The count of instructions sets the pace here, so most strips are judged once, by their ends.
    if (is_steady && top + STRIP_ROWS <= sizes.w && x + LANES <= sizes.z) {
        const int bottom = top + STRIP_ROWS - 1;
        const Place first_x = PLACE_X(top, false), first_y = PLACE_Y(top, false);
        const Place last_x = PLACE_X(bottom, false), last_y = PLACE_Y(bottom, false);
        __global uchar *out = dst + (top * dst_step + (index_t)x * PIXEL_BYTES);
        reals values[CN];
        if (every(is_well_inside(canvas, first_x, first_y, 1) & is_well_inside(canvas, last_x, last_y, 1))) {
            STRIP_LOOP for (int row = 0; row < STRIP_ROWS; row++, out += dst_step) {
                sample_inside(canvas, PLACES(top + row, true), values);
                store_pixels(values, (__global T *)out, LANES);
            }
            return;
        }
        const bool misses = stays_outside(first_x, last_x, sizes.x) || stays_outside(first_y, last_y, sizes.y);
        if (misses && canvas.border == BORDER_CONSTANT) {
            UNROLLED for (int c = 0; c < CN; c++)
                values[c] = channel_of(colour, c);
            UNROLLED for (int row = 0; row < STRIP_ROWS; row++, out += dst_step)
                store_pixels(values, (__global T *)out, LANES);
            return;
        }
    }
#endif
    _Pragma("nounroll") for (int y = top; y < top + STRIP_ROWS && y < sizes.w; y++)
        sample(canvas, PLACES(y, false), colour, (__global T *)(dst + y * dst_step) + x * CHANNELS, sizes.z - x);
}

__kernel OWN_VECTORS void warp(INPUT(src), OUTPUT(dst), int4 sizes, int border, COLOUR colour,
                               __global const float *lanczos, float16 high, float16 low, int is_steady)
{
    const int image = get_global_id(2);
    const Canvas canvas = {src, ROW_OFFSET(src, image, 0), src_step, sizes.xy, border, lanczos};
    warp_strip(canvas, ROW(uchar, dst, image, 0), dst_step, sizes, colour, high, low, is_steady);
}

// `matrices` holds a `high` and a `low` for each image that is to be warped. The last two words of `high` are the
// bits of `is_steady`, and of the image's number in the batch.
__kernel OWN_VECTORS void warp_each(INPUT(src), OUTPUT(dst), int4 sizes, int border, COLOUR colour,
                                    __global const float *lanczos, __global const int16 *restrict matrices)
{
    const int16 high = matrices[2 * get_global_id(2)], low = matrices[2 * get_global_id(2) + 1];
    const Canvas canvas = {src, ROW_OFFSET(src, high.sf, 0), src_step, sizes.xy, border, lanczos};
    warp_strip(canvas, ROW(uchar, dst, high.sf, 0), dst_step, sizes, colour, as_float16(high), as_float16(low), high.se);
}
