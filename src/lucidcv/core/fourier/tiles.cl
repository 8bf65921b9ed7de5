// The steps of a correlation around its Fourier transforms; see tiles.py. A unit is a pair of tiles of one image, with
// a complex plane of `size` for each channel. The items of a row take its vectors in turn. Sizes and places are (x, y).

#define ALIGNED_PAIRS
#include "complex.cl"
#include "core/border.cl"

#define UNIT(tiles, unit, channel, y) (tiles + ((((index_t)(unit) * CN + (channel)) * size.y + (y)) * size.x) * 2)
#define FOR_EACH_VECTOR(x, width) for (int x = get_global_id(0) * LANES, end = width; x < end; x += get_global_size(0) * LANES)

// The corner of one of a pair's tiles. An image has a `grid` of them, `advance` apart.
INLINE int2 corner_of(int pair, int strand, int2 grid, int2 advance) {
    return (int2)((2 * pair + strand) % grid.x, (2 * pair + strand) / grid.x) * advance;
}

// LANES pixels of one channel from `x` on. A missing `row` is zero.
INLINE Reals bordered(__global const PIXEL *row, int x, int cols, int border) {
    if (!row) return 0;
#if LANES > 1
    if (span_is_inside(x, LANES, cols)) {
        row += x * CN;
        if (CN == 1) return CONVERTED(T, LOOSE(VECTOR(PIXEL), row));
        return CONVERTED(T, (VECTOR(PIXEL))(row[0], row[CN], row[2 * CN], row[3 * CN], row[4 * CN], row[5 * CN], row[6 * CN], row[7 * CN]));
    }
#endif
    T values[LANES];
    for (int i = 0; i < LANES; i++) {
        const int column = border_index(x + i, cols, border);
        values[i] = column == NO_PIXEL ? 0 : row[column * CN];
    }
    return LOAD_LANES(values);
}

// Fills the first `height` rows of the units from `first_unit` on. The first tile starts `anchor` before the image.
__kernel OWN_VECTORS void cut_tiles(
    INPUT(src), int2 image_size, int2 anchor, int border, __global T *restrict tiles, int height,
    int2 size, int2 grid, int2 advance, int first_unit)
{
    const int y = get_global_id(1), channel = get_global_id(2) % CN, unit = get_global_id(2) / CN;
    if (y >= height) return;
    const int pairs = (grid.x * grid.y + 1) / 2, image = (first_unit + unit) / pairs, pair = (first_unit + unit) % pairs;
    __global const PIXEL *rows[2];
    int lefts[2];
    UNROLLED for (int strand = 0; strand < 2; strand++) {
        const int2 corner = corner_of(pair, strand, grid, advance) - anchor;
        const int row = 2 * pair + strand < grid.x * grid.y ? border_index(corner.y + y, image_size.y, border) : NO_PIXEL;
        rows[strand] = row == NO_PIXEL ? 0 : ROW(const PIXEL, src, image, row) + channel, lefts[strand] = corner.x;
    }
    FOR_EACH_VECTOR(x, size.x) {
        const Reals re = bordered(rows[0], lefts[0] + x, image_size.x, border);
        const Reals im = bordered(rows[1], lefts[1] + x, image_size.x, border);
        STORE_INTERLEAVED((Complex)(re, im), UNIT(tiles, unit, channel, y) + 2 * x);
    }
}

// Multiplies each plane by the conjugate of its template's. If they are `summed`, the first channel gets the sum.
// `templates` is (count, channels): they serve the images in turn, and one channel may serve all.
__kernel OWN_VECTORS void multiply_spectra(
    __global T *restrict tiles, __global const T *restrict spectra, int2 templates, int summed, int2 size, int pairs, int first_unit)
{
    const int y = get_global_id(1), unit = get_global_id(2);
    if (y >= size.y) return;
    const index_t plane = (index_t)size.x * size.y * 2;
    spectra += (first_unit + unit) / pairs % templates.x * templates.y * plane + (index_t)y * size.x * 2;
    FOR_EACH_VECTOR(x, size.x) {
        Complex sum = 0;
        UNROLLED for (int channel = 0; channel < CN; channel++) {
            __global T *numbers = UNIT(tiles, unit, channel, y) + 2 * x;
            const Complex weights = LOAD_INTERLEAVED(spectra + (templates.y > 1 ? channel * plane : 0) + 2 * x);
            const Complex z = product(LOAD_INTERLEAVED(numbers), conjugate(weights));
            sum += z;
            if (!summed) STORE_INTERLEAVED(z, numbers);
        }
        if (summed) STORE_INTERLEAVED(sum, UNIT(tiles, unit, 0, y) + 2 * x);
    }
}

// Adding this and taking it off again rounds to a whole number.
#define ROUNDER JOIN(ROUNDER_, T)
#define ROUNDER_float 0x1.8p23f
#define ROUNDER_double 0x1.8p52

INLINE VECTOR(PIXEL) as_pixels(Reals sums, T rounder, T delta) {
    sums = sums + rounder - rounder + delta;
#if SATURATES
    sums = SMALLER(LARGER(sums, (Reals)LOWEST), (Reals)HIGHEST) + ROUNDER - ROUNDER;
    return CONVERTED(PIXEL, CONVERTED(int, sums));
#else
    return CONVERTED(PIXEL, sums);
#endif
}

// Copies the results that did not wrap around to the image, which has CN channels. The units lie `planes` apart.
// Sums that are known to be `whole` are rounded, which makes them exact.
__kernel OWN_VECTORS void paste_tiles(
    __global const T *restrict tiles, int planes, OUTPUT(dst), int2 image_size, int whole, T delta,
    int2 size, int2 grid, int2 advance, int first_unit)
{
    const int y = get_global_id(1), channel = get_global_id(2) % CN, unit = get_global_id(2) / CN;
    if (y >= advance.y) return;
    const int pairs = (grid.x * grid.y + 1) / 2, image = (first_unit + unit) / pairs, pair = (first_unit + unit) % pairs;
    tiles += (((index_t)unit * planes + channel) * size.y + y) * size.x * 2;
    UNROLLED for (int strand = 0; strand < 2; strand++) {
        const int2 corner = corner_of(pair, strand, grid, advance);
        if (corner.y + y >= image_size.y) return;
        __global PIXEL *row = ROW(PIXEL, dst, image, corner.y + y) + corner.x * CN + channel;
        FOR_EACH_VECTOR(x, min(advance.x, image_size.x - corner.x)) {
            const Complex z = LOAD_INTERLEAVED(tiles + 2 * x);
            const VECTOR(PIXEL) pixels = as_pixels(strand ? z.hi : z.lo, whole ? ROUNDER : 0, delta);
#if LANES == 1
            row[x * CN] = pixels;
#else
            if (CN == 1 && x + LANES <= end) LOOSE(VECTOR(PIXEL), row + x) = pixels;
            else UNROLLED for (int i = 0; i < LANES; i++) if (x + i < end) row[(x + i) * CN] = pixels[i];
#endif
        }
    }
}
