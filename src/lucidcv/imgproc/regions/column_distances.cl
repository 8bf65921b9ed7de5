// For each pixel, how far away the nearest zero of its own column is.
//
// The image is cut into bands of rows, and a work-item takes LANES columns of a band. The bands tell each other where
// their first and last zeros are. Rows of the tables are `pitch` apart, which is a multiple of LANES.

#include "core/primitives/lanes.cl"

// Beyond any distance within an image. Sums stay far from overflowing.
#define FAR 0xffff

ROW_READER(read_pixels, uchar)

#define IS_ZERO(y) (CONVERTED(int, read_pixels(ROW(uchar, src, image, y) + x, cols - x)) == 0)

// The rows of each band's first and last zero, or rows more than FAR below and above the image.
__kernel OWN_VECTORS void find_band_ends(
    INPUT(src), int cols, int rows, int band_rows, int bands, int pitch, __global int *firsts, __global int *lasts)
{
    const int x = get_global_id(0) * LANES, band = get_global_id(1), image = get_global_id(2);
    if (x >= cols || band >= bands)
        return;
    Ints first = 2 * FAR, last = -FAR;
    for (int y = band * band_rows; y < min(rows, (band + 1) * band_rows); y++) {
        const Condition is_zero = IS_ZERO(y);
        first = is_zero ? MIN(first, (Ints)y) : first;
        last = is_zero ? (Ints)y : last;
    }
    const index_t place = ((index_t)image * bands + band) * pitch + x;
    AT(__global, int, firsts + place) = first;
    AT(__global, int, lasts + place) = last;
}

// A column without a zero gets FAR.
__kernel OWN_VECTORS void column_distances(
    INPUT(src), int cols, int rows, int band_rows, int bands, int pitch, __global const int *firsts,
    __global const int *lasts, __global ushort *restrict distances)
{
    const int x = get_global_id(0) * LANES, band = get_global_id(1), image = get_global_id(2);
    if (x >= cols || band >= bands)
        return;
    const index_t column = (index_t)image * bands * pitch + x;
    Ints above = -FAR, below = 2 * FAR;
    for (int other = band - 1; other >= 0 && ANY(above < 0); other--)
        above = MAX(above, AT(__global, int, lasts + column + (index_t)other * pitch));
    for (int other = band + 1; other < bands && ANY(below > FAR); other++)
        below = MIN(below, AT(__global, int, firsts + column + (index_t)other * pitch));

    const int top = band * band_rows, end = min(rows, top + band_rows);
    __global ushort *own = distances + (index_t)image * rows * pitch + x;
    for (int y = top; y < end; y++) {
        above = IS_ZERO(y) ? (Ints)y : above;
        AT(__global, ushort, own + (index_t)y * pitch) = CONVERTED(ushort, MIN(y - above, (Ints)FAR));
    }
    for (int y = end - 1; y >= top; y--) {
        const Ints upwards = CONVERTED(int, AT(__global, ushort, own + (index_t)y * pitch));
        below = upwards == 0 ? (Ints)y : below;
        AT(__global, ushort, own + (index_t)y * pitch) = CONVERTED(ushort, MIN(upwards, below - y));
    }
}
