// Reads rows of the type T as if their border were there. `fill` is the pixel of BORDER_CONSTANT.

#include "core/border.cl"
#include "spans.cl"

// Maps `count` rows into the image. They take turns in the first place, so the code is short and no index varies.
INLINE void map_rows(int *ys, int count, int rows, int border)
{
    ROLLED for (int turn = 0; turn < count; turn++) {
        const int mapped = border_index(ys[0], rows, border);
        UNROLLED for (int i = 1; i < count; i++) ys[i - 1] = ys[i];
        ys[count - 1] = mapped;
    }
}

INLINE T fill_of(T4 fill, int channel)
{
    const T low = channel & 1 ? fill.y : fill.x, high = channel & 1 ? fill.w : fill.z;
    return channel & 2 ? high : low;
}

// The index of the element to read for element `x` of a row, or NO_PIXEL.
INLINE int bordered_index(int x, int cols, int channels, int border)
{
    const int pixel = (x < 0 ? x - channels + 1 : x) / channels, column = border_index(pixel, cols, border);
    return column == NO_PIXEL ? NO_PIXEL : x + (column - pixel) * channels;
}

// Element `x` of row `y`, where `x` may lie outside the row, and `y` may be NO_PIXEL.
INLINE T bordered(__global const T *row, int x, int y, int cols, int channels, int border, T4 fill)
{
    const int index = bordered_index(x, cols, channels, border);
    return y == NO_PIXEL || index == NO_PIXEL ? fill_of(fill, (x % channels + channels) % channels) : row[index];
}
