// Makes the first layer of an octave.

#define BETWEEN(a, b, share) ((a) + ((b) - (a)) * (share))

// Pixel x of the layer lies at x * scale + shift in the image. The weights are quarters, so every sum is exact.
// An item makes eight pixels.
__kernel OWN_VECTORS void enlarge(INPUT(image), int image_cols, int image_rows, float scale, float shift,
                                  __global float *pyramid, index_t to, int step, int cols, int rows, int top)
{
    const int first = 8 * get_global_id(0), y = get_global_id(1);
    if (first >= cols || y >= rows)
        return;
    const float down = fmax((top + y) * scale + shift, 0.0f);
    const int above = (int)down;
    __global const uchar *upper = ROW(const uchar, image, 0, above);
    __global const uchar *lower = ROW(const uchar, image, 0, min(above + 1, image_rows - 1));
    __global float *row = pyramid + to + (index_t)y * step;

    if (scale < 1 && first > 0 && first / 2 + 7 <= image_cols) {
        const float8 high = convert_float8(vload8(0, upper + first / 2 - 1));
        const float8 run = BETWEEN(high, convert_float8(vload8(0, lower + first / 2 - 1)), down - above);
        const float8 shares = (float8)(-shift, 0.5f + shift, 0, 0, 0, 0, 0, 0).s01010101;
        *(__global float8 *)(row + first) = BETWEEN(run.s11223344, run.s02132435, shares);
        return;
    }
    for (int x = first; x < min(first + 8, cols); x++) {
        const float across = fmax(x * scale + shift, 0.0f);
        const int left = (int)across, right = min(left + 1, image_cols - 1);
        const float high = BETWEEN(upper[left], upper[right], across - left);
        row[x] = BETWEEN(high, BETWEEN(lower[left], lower[right], across - left), down - above);
    }
}

// Copies every pixel, or with a `stride` of 2 every second one of every second row. An item to a pixel.
__kernel void subsample(__global const float *source, index_t from, int source_step, int stride,
                        __global float *target, index_t to, int step, int cols, int rows)
{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x < cols && y < rows)
        target[to + (index_t)y * step + x] = source[from + ((index_t)y * source_step + x) * stride];
}
