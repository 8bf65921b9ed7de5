// Copies images into larger ones and fills the frame around them. The image's first pixel goes to `corner`. `size` is
// that of the result, and counts a row in elements. A vector has 16 bytes.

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

#if CPU_SHAPED


// Where the kernel `streams`, the whole cache lines of the target go past the caches.
INLINE void copy_bytes(__global uchar *target, __global const uchar *source, long count, int streams)
{
    if (count < CACHE_LINE) {
        AS_WRITTEN for (long i = 0; i < count; i++) target[i] = source[i];
        return;
    }
    LOOSE(uint16, target) = LOOSE(uint16, source);
    AS_WRITTEN for (long at = -(size_t)target % CACHE_LINE; at + CACHE_LINE <= count; at += CACHE_LINE) {
        if (streams) {
            LOAD_LOOSE(line, T, 4, 4, source + at);
            UNROLLED for (int part = 0; part < 4; part++) STORE_ALIGNED(line.vectors[part], T, target + at, part);
        } else {
            PREFETCH(source + at + NEXT_PAGE);
            LOOSE(uint16, target + at) = LOOSE(uint16, source + at);
        }
    }
    LOOSE(uint16, target + count - CACHE_LINE) = LOOSE(uint16, source + count - CACHE_LINE);
}

// Colours the elements from `at`, which starts a pixel, to before `end`.
INLINE void colour_elements(__global T *row, int at, int end, const Colours *colours, int channels)
{
    const int first = at;
#define COLOUR_AT(place) colour_from(colours, channels == 3 ? (uint)(place - first) % 3 : place - first)
    AS_WRITTEN for (; at + LANES <= end; at += LANES) STORE_LOOSE(COLOUR_AT(at), T, row + at, 0);
    AS_WRITTEN for (; at < end; at++) row[at] = COLOUR_AT(at).s0;
}

#else

INLINE void store_vector(VECTOR(T) vector, __global T *target)
{
    if (IS_ALIGNED(T, target)) {
        STORE_ALIGNED(vector, T, target, 0);
    } else {
        STORE_LOOSE(vector, T, target, 0);
    }
}

#endif

// CPU: a work-item takes ROWS rows. It finds the source of each column of the frame once for all of them.
__kernel OWN_VECTORS void pad_rows(
    INPUT(src), OUTPUT(dst), int cols, int rows, int channels, int2 corner, int2 size, int mode, uint16 colour_words,
    int streams)
{
    const int top = get_global_id(1) * ROWS, height = min(ROWS, size.y - top), image = get_global_id(2);
    const int left = corner.x, length = size.x, inner = left * channels, inner_end = inner + cols * channels;
    const Colours colours = {colour_words};
    __global const T *sources[ROWS];
    AS_WRITTEN for (int y = 0; y < height; y++) {
        const int from_y = border_index(top + y - corner.y, rows, mode);
        __global T *row = ROW(T, dst, image, top + y);
        sources[y] = ROW(const T, src, image, max(from_y, 0));
        if (from_y != NO_PIXEL)
            copy_bytes((__global uchar *)(row + inner), (__global const uchar *)sources[y], (long)cols * channels * sizeof(T), streams);
        if (mode == BORDER_CONSTANT) {
            colour_elements(row, 0, inner, &colours, channels);
            colour_elements(row, from_y == NO_PIXEL ? inner : inner_end, length, &colours, channels);
        }
    }
    if (mode == BORDER_CONSTANT)
        return;
    for (int x = left ? 0 : cols; x < (length - 1) / channels + 1; x = x + 1 == left ? left + cols : x + 1) {
        const int shift = (border_index(x - left, cols, mode) - x) * channels, first = x * channels;
        AS_WRITTEN for (int place = first; place < first + min(channels, length - first); place++)
            _Pragma("unroll 4") for (int y = 0; y < height; y++) ROW(T, dst, image, top + y)[place] = sources[y][place + shift];
    }
}

// GPU: a row of the result is cut into aligned vectors, most of which are one load from the image, or are all of the
// frame's colour. A work-item takes one.
__kernel void pad(
    INPUT(src), OUTPUT(dst), int cols, int rows, int channels, int2 corner, int2 size, int mode, uint16 colour_words)
{
    const int y = get_global_id(1), image = get_global_id(2), left = corner.x, length = size.x;
    if (y >= size.y)
        return;
    const int from_y = border_index(y - corner.y, rows, mode);
    __global const T *source = ROW(T, src, image, max(from_y, 0));
    __global T *row = ROW(T, dst, image, y);

    // Places count a row's elements. A row of the constant frame has no inner part.
    const int inner = left * channels, inner_end = from_y == NO_PIXEL ? inner : inner + cols * channels;
    const int at = (int)get_global_id(0) * LANES - (int)((uint)(size_t)row / sizeof(T) % LANES);
    if (at >= length)
        return;
    const Colours colours = {colour_words};

    const int colour_end = at < inner && from_y != NO_PIXEL ? inner : length;
    if (at >= inner && at + LANES <= inner_end) {
        __global const uchar *from = (__global const uchar *)(source + (at - inner));
        LOAD_LOOSE(run, T, 1, 4, from);
        store_vector(run.vectors[0], row + at);
    } else if (mode == BORDER_CONSTANT && at >= 0 && (at < inner || at >= inner_end) && at + LANES <= colour_end) {
        store_vector(colour_from(&colours, channels == 3 ? (uint)at % 3 : at), row + at);
    } else {
        const int start = max(at, 0), stop = min(at + LANES, length);
        int x = start / channels, channel = start - x * channels, from_x = border_index(x - left, cols, mode);
        for (int place = start; place < stop; place++) {
            const bool is_coloured = from_x == NO_PIXEL || from_y == NO_PIXEL;
            row[place] = is_coloured ? colour_from(&colours, channel).s0 : source[from_x * channels + channel];
            if (++channel == channels)
                channel = 0, from_x = border_index(++x - left, cols, mode);
        }
    }
}
