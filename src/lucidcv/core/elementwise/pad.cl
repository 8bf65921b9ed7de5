// Fills the frame around an image that has been copied into a larger one. A work-item takes one pixel of
// the frame: first those of the full rows above and below, then those to the left and right.

#include "core/border.cl"

__kernel void fill_frame(INPUT(src), OUTPUT(dst), int cols, int rows, int channels, int4 margins, int mode, T4 colour)
{
    const int top = margins.x, bottom = margins.y, left = margins.z, right = margins.w, width = left + cols + right;
    const index_t item = get_global_id(0), beside = item - (index_t)(top + bottom) * width;
    if (beside >= (index_t)rows * (left + right))
        return;
    int x, y;
    if (beside < 0) {
        x = item % width;
        y = item / width;
        y += y < top ? 0 : rows;
    } else {
        x = beside % (left + right);
        x += x < left ? 0 : cols;
        y = top + beside / (left + right);
    }

    const int image = get_global_id(1);
    const int from_x = border_index(x - left, cols, mode), from_y = border_index(y - top, rows, mode);
    __global T *pixel = ROW(T, dst, image, y) + x * channels;
    for (int c = 0; c < channels; c++) {
        if (mode == BORDER_CONSTANT)
            pixel[c] = c == 1 ? colour.y : c == 2 ? colour.z : c == 3 ? colour.w : colour.x;
        else
            pixel[c] = ROW(T, src, image, from_y)[from_x * channels + c];
    }
}
