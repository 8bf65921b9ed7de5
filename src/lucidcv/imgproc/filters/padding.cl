// Copies an image into the middle of a larger one, and fills the rest with its border. A work-item writes one span.

#include "bordered.cl"
#include "spans.cl"

__kernel OWN_VECTORS void pad(
    INPUT(src), OUTPUT(dst), int cols, int rows, int channels, int2 corner, int2 padded_size, int border, T4 fill)
{
    const int x = get_global_id(0) * SPAN, y = get_global_id(1), image = get_global_id(2);
    if (x >= padded_size.x || y >= padded_size.y)
        return;
    const int source_x = x - corner.x * channels, source_y = border_index(y - corner.y, rows, border);
    __global const T *row = ROW(const T, src, image, max(source_y, 0));
    __global T *target = ROW(T, dst, image, y) + x;
    if (source_y != NO_PIXEL && span_is_inside(source_x, SPAN, cols * channels)) {
        VECTOR(T) elements[STEPS];
        LOAD_SPAN(elements, T, row + source_x);
        store_span(target, elements, SPAN);
    } else {
        for (int i = 0; i < SPAN; i++)
            target[i] = bordered(row, source_x + i, source_y, cols, channels, border, fill);
    }
}
