// Copies images into larger ones and fills the frame around them. A row of the result is cut into aligned vectors of
// 16 bytes, most of which are one load from the image, or are all of the frame's colour.
// GPU: a work-item takes one vector. CPU: a work-item takes a row.

#include "border.cl"
#include "runtime/vectors.cl"

// A vector of the frame's colour, from element `place` of a row on. `colours` has one from each of four channels on.
INLINE VECTOR(T) colour_at(uint16 colours, uint place, int channels)
{
    const uint channel = channels == 3 ? place % 3 : place % 4;
    const uint8 two = channel & 2 ? colours.hi : colours.lo;
    return BITS_AS(T, channel & 1 ? two.hi : two.lo);
}

// The image's first pixel goes to `corner`. `size` is that of the result, and counts a row in elements.
__kernel OWN_VECTORS void pad(
    INPUT(src), OUTPUT(dst), int cols, int rows, int channels, int2 corner, int2 size, int mode, uint16 colours,
    int streams)
{
    const int y = get_global_id(1), image = get_global_id(2), left = corner.x, length = size.x;
    if (y >= size.y)
        return;
    const int from_y = border_index(y - corner.y, rows, mode);
    __global const T *source = ROW(T, src, image, max(from_y, 0));
    __global T *row = ROW(T, dst, image, y);

    // Places count a row's elements. A row of the constant frame has no inner part.
    const int inner = left * channels, inner_end = from_y == NO_PIXEL ? inner : inner + cols * channels;
    const int first = (int)get_global_id(0) * LANES - (int)((uint)(size_t)row / sizeof(T) % LANES);
    const int end = CPU_SHAPED ? length : min(first + 1, length);

    AS_WRITTEN for (int at = first; at < end; at += LANES) {
        const bool is_inner = at >= inner && at + LANES <= inner_end, is_whole = at >= 0 && at + LANES <= length;
        if (is_inner || (mode == BORDER_CONSTANT && is_whole && (at + LANES <= inner || at >= inner_end))) {
            VECTOR(T) vector;
            if (is_inner) {
                __global const uchar *from = (__global const uchar *)(source + (at - inner));
                LOAD_LOOSE(run, T, 1, 4, from);
                vector = run.vectors[0];
            } else {
                vector = colour_at(colours, at, channels);
            }
            if (CAN_STORE_ALIGNED(T, row + at)) {
                STORE_ALIGNED(vector, T, row + at, 0);
            } else {
                STORE_LOOSE(vector, T, row + at, 0);
            }
            continue;
        }
        const int start = max(at, 0), stop = min(at + LANES, length);
        int x = start / channels, channel = start - x * channels, from_x = border_index(x - left, cols, mode);
        for (int place = start; place < stop; place++) {
            const bool is_coloured = from_x == NO_PIXEL || from_y == NO_PIXEL;
            row[place] = is_coloured ? colour_at(colours, channel, 4).s0 : source[from_x * channels + channel];
            if (++channel == channels)
                channel = 0, from_x = border_index(++x - left, cols, mode);
        }
    }
}
