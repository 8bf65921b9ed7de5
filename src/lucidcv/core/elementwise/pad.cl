// Copies images into larger ones and fills the frame around them. A row of the result is cut into aligned vectors,
// most of which are one load from the image or from `colours`, a run of the frame's colour that repeats after PERIOD.
// GPU: a work-item takes one vector. CPU: a work-item takes a row.

#include "core/border.cl"
#include "runtime/vectors.cl"

__kernel OWN_VECTORS void pad(
    INPUT(src), OUTPUT(dst), __global const T *restrict colours,
    int cols, int rows, int channels, int4 margins, int mode, int streams)
{
    const int top = margins.x, bottom = margins.y, left = margins.z, right = margins.w;
    const int y = get_global_id(1), image = get_global_id(2);
    if (y >= top + rows + bottom)
        return;
    const int from_y = border_index(y - top, rows, mode);
    __global const T *source = ROW(T, src, image, max(from_y, 0));
    __global T *row = ROW(T, dst, image, y);

    // Places count a row's elements. A row of the constant frame has no inner part.
    const int length = (left + cols + right) * channels;
    const int inner = left * channels, inner_end = from_y == NO_PIXEL ? inner : inner + cols * channels;
    const int first = (int)get_global_id(0) * LANES - (int)((uint)(size_t)row / sizeof(T) % LANES);
    const int end = CPU_SHAPED ? length : min(first + 1, length);

    AS_WRITTEN for (int at = first; at < end; at += LANES) {
        const bool is_inner = at >= inner && at + LANES <= inner_end, is_whole = at >= 0 && at + LANES <= length;
        if (is_inner || (mode == BORDER_CONSTANT && is_whole && (at + LANES <= inner || at >= inner_end))) {
            __global const uchar *from = (__global const uchar *)(is_inner ? source + (at - inner) : colours + (uint)at % PERIOD);
            LOAD_LOOSE(run, T, 1, 4, from);
            if (CAN_STORE_ALIGNED(T, row + at)) {
                STORE_ALIGNED(run.vectors[0], T, row + at, 0);
            } else {
                STORE_LOOSE(run.vectors[0], T, row + at, 0);
            }
            continue;
        }
        const int start = max(at, 0), stop = min(at + LANES, length);
        int x = start / channels, channel = start - x * channels, from_x = border_index(x - left, cols, mode);
        for (int place = start; place < stop; place++) {
            const bool is_coloured = from_x == NO_PIXEL || from_y == NO_PIXEL;
            row[place] = is_coloured ? colours[(uint)place % PERIOD] : source[from_x * channels + channel];
            if (++channel == channels)
                channel = 0, from_x = border_index(++x - left, cols, mode);
        }
    }
}
