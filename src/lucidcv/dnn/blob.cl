// Resizes, pads, normalises and lays out network input. The tables hold the crop and the order of the channels.
// A work-item makes one run of LANES elements in each of STRIP_ROWS rows of a plane. NHWC has one plane to an image.

#include "imgproc/geometry/separable.cl"

INLINE floats for_channel(float4 values, ints channel)
{
    return channel < 2 ? (channel == 0 ? (floats)values.s0 : (floats)values.s1)
                       : (channel == 2 ? (floats)values.s2 : (floats)values.s3);
}

// `picture` is the first element and row of a plane that the image covers, and then the first past it.
__kernel OWN_VECTORS void blob(INPUT(src), OUTPUT(dst), __global const int *restrict across,
                               __global const int *restrict down, int8 plan, int row_elements, int rows, int planes,
                               int interleaved, int4 picture, float4 colour, float4 mean, float4 scale)
{
    const int run = get_global_id(0), x = run * LANES, top = get_global_id(1) * STRIP_ROWS;
    const int image = (int)get_global_id(2) / planes, plane = (int)get_global_id(2) % planes;
    if (x >= row_elements || top >= rows)
        return;
    const ints columns = x + LANE_NUMBERS, channel = interleaved == 3 ? columns % 3 : plane + (columns & interleaved - 1);
    const ints is_covered = columns >= picture.s0 && columns < picture.s2;
    const floats padding = for_channel(colour, channel), centre = for_channel(mean, channel);
    const floats factor = for_channel(scale, channel);
    const int runs = (row_elements + LANES - 1) / LANES;
    Sampler sampler;
    start_sampler(&sampler, src + ROW_OFFSET(src, image, 0), src_step, across, down, plan, plane * runs + run);
    for (int y = top; y < top + STRIP_ROWS && y < rows; y++) {
        floats value = padding;
        if (y >= picture.s1 && y < picture.s3)
            value = is_covered ? CONVERTED(float, sample_row(&sampler, y, y == top || y == picture.s1)) : padding;
#if FLOAT_BLOB
        const floats results = (value - centre) * factor;
#else
        const VECTOR(uchar) results = CONVERTED(uchar, rounded(fmin(fmax(value, 0.0f), 255.0f)));
#endif
        STORE_SOME(BLOB, results, ROW(BLOB, dst, get_global_id(2), y) + x, row_elements - x);
    }
}
