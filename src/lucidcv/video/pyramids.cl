// How kernels find their way in the array of pyramids (pyramids.py), and the kernel that fills their margins.

#include "core/border.cl"

// A level starts in the row `top`. The array's offset points at the column where every level starts.
typedef struct {
    int top, rows, cols;
} Level;

INLINE void reflect_pixel(__global uchar *row, __global const uchar *source, int x, int cols, int border)
{
    const int from = border_index(x, cols, border);
    for (int channel = 0; channel < CN; channel++)
        row[x * CN + channel] = source[from * CN + channel];
}

// Reflects every level into the `margin` around it. Items stride over a row: (pixel, row, level of an image).
__kernel OWN_VECTORS void reflect_levels(OUTPUT(pyramids), __global const Level *levels, int depth, int2 margin,
                                         int border)
{
    const Level level = levels[get_global_id(2) % depth];
    const int image = get_global_id(2) / depth, y = (int)get_global_id(1) - margin.y;
    if (y >= level.rows + margin.y)
        return;
    const int first = get_global_id(0), stride = CPU_SHAPED ? 1 : get_global_size(0);
    const int from = border_index(y, level.rows, border);
    __global uchar *row = ROW(uchar, pyramids, image, level.top + y);
    __global const uchar *source = ROW(uchar, pyramids, image, level.top + from);
    for (int x = first; x < margin.x; x += stride) {
        reflect_pixel(row, source, -1 - x, level.cols, border);
        reflect_pixel(row, source, level.cols + x, level.cols, border);
    }
    for (int x = first; from != y && x < level.cols * CN; x += stride)
        row[x] = source[x];
}
