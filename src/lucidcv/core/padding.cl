// Copies images into larger ones and fills the frame around them. A row of the result is cut into aligned vectors of
// 16 bytes, most of which are one load from the image, or are all of the frame's colour.
// GPU: a work-item takes one vector. CPU: a work-item takes a row.

#include "border.cl"
#include "runtime/vectors.cl"

// For each of four channels, a vector of the frame's colour that starts with it.
typedef union { uint16 words; uint4 from_channel[4]; } Colours;

INLINE VECTOR(T) colour_from(const Colours *colours, uint channel)
{
#if CPU_SHAPED
    return BITS_AS(T, colours->from_channel[channel % 4]);
#else
    // An index that varies would move them from a GPU's registers into memory.
    const uint8 two = channel & 2 ? colours->words.hi : colours->words.lo;
    return BITS_AS(T, channel & 1 ? two.hi : two.lo);
#endif
}

INLINE void store_vector(VECTOR(T) vector, __global T *target, int streams)
{
    if (CAN_STORE_ALIGNED(T, target)) {
        STORE_ALIGNED(vector, T, target, 0);
    } else {
        STORE_LOOSE(vector, T, target, 0);
    }
}

// The image's first pixel goes to `corner`. `size` is that of the result, and counts a row in elements.
__kernel OWN_VECTORS void pad(
    INPUT(src), OUTPUT(dst), int cols, int rows, int channels, int2 corner, int2 size, int mode, uint16 colour_words,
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
    int at = (int)get_global_id(0) * LANES - (int)((uint)(size_t)row / sizeof(T) % LANES);
    const int end = CPU_SHAPED ? length : min(at + 1, length);
    const Colours colours = {colour_words};

    while (at < end) {
        const int colour_end = at < inner && from_y != NO_PIXEL ? inner : length;
        if (at >= inner && at + LANES <= inner_end) {
            AS_WRITTEN do {
                __global const uchar *from = (__global const uchar *)(source + (at - inner));
                LOAD_LOOSE(run, T, 1, 4, from);
                store_vector(run.vectors[0], row + at, streams);
                at += LANES;
            } while (CPU_SHAPED && at + LANES <= inner_end);
        } else if (mode == BORDER_CONSTANT && at >= 0 && (at < inner || at >= inner_end) && at + LANES <= colour_end) {
            AS_WRITTEN do {
                store_vector(colour_from(&colours, channels == 3 ? (uint)at % 3 : at), row + at, streams);
                at += LANES;
            } while (CPU_SHAPED && at + LANES <= colour_end);
        } else {
            const int start = max(at, 0), stop = min(at + LANES, length);
            int x = start / channels, channel = start - x * channels, from_x = border_index(x - left, cols, mode);
            for (int place = start; place < stop; place++) {
                const bool is_coloured = from_x == NO_PIXEL || from_y == NO_PIXEL;
                row[place] = is_coloured ? colour_from(&colours, channel).s0 : source[from_x * channels + channel];
                if (++channel == channels)
                    channel = 0, from_x = border_index(++x - left, cols, mode);
            }
            at += LANES;
        }
    }
}
