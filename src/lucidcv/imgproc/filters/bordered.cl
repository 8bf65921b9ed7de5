// Reads rows of the type T as if their border were there. `fill` is the pixel of BORDER_CONSTANT.

#include "core/border.cl"

INLINE T fill_of(T4 fill, int channel) { return channel == 0 ? fill.x : channel == 1 ? fill.y : channel == 2 ? fill.z : fill.w; }

// Element `x` of row `y`, where `x` may lie outside the row, and `y` may be NO_PIXEL.
INLINE T bordered(__global const T *row, int x, int y, int cols, int channels, int border, T4 fill)
{
    const int pixel = (x < 0 ? x - channels + 1 : x) / channels, channel = x - pixel * channels;
    const int column = border_index(pixel, cols, border);
    return y == NO_PIXEL || column == NO_PIXEL ? fill_of(fill, channel) : row[column * channels + channel];
}
