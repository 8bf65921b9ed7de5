// Sums of products of a template and each window of an image, on padded planes of floats.

#include "core/reductions/float64.cl"
#include "runtime/vectors.cl"

// An item for each element of `planes`, which get one channel each of `src`, with zeros around it.
// A template is transposed, so that its columns are dense.
__kernel void to_planes(
    INPUT(src), __global float *planes, int cols, int rows, int channels, int width, int height, int transposed, int margin)
{
    const int i = get_global_id(0), j = get_global_id(1), plane = get_global_id(2);
    if (i >= width || j >= height) return;
    const int x = transposed ? j : i, y = (transposed ? i : j) - margin;
    const bool inside = x < cols && y >= 0 && y < rows;
    planes[((index_t)plane * height + j) * width + i] =
        inside ? ROW(const T, src, plane / channels, y)[x * channels + plane % channels] : 0;
}

typedef VECTOR(float) Floats;
#if LANES == 1
typedef f64 Sums;
#define ADD_WIDE(sum, floats) f64_add(sum, f64_from(floats))
#else
typedef VECTOR(double) Sums;
#define ADD_WIDE(sum, floats) ((sum) + CONVERTED(double, floats))
#endif
// float32 adds this many products of two bytes exactly.
#define EXACT_TAPS 256

// An item finds BLOCK rows of LANES results, summed over `depth` planes. It walks down each column of the
// template, so that every pixel that it reads serves all of its rows. `size` is (width, height) of a plane.
__kernel OWN_VECTORS void correlate(
    __global const float *restrict images, __global const float *restrict templates, __global f64 *restrict results,
    int2 image_size, int2 template_size, int2 result_size, int depth, int template_count)
{
    const int x = get_global_id(0) * LANES, top = get_global_id(1) * BLOCK, layer = get_global_id(2);
    if (x >= result_size.x || top >= result_size.y) return;
    Floats recent[BLOCK];
    Sums sums[BLOCK];
    UNROLLED for (int k = 0; k < BLOCK; k++) recent[k] = 0, sums[k] = 0;
    int taps = 0;
    for (int plane = layer * depth; plane < (layer + 1) * depth; plane++)
        for (int column = 0; column < template_size.y; column++) {
            __global const float *pixels = images + ((index_t)plane * image_size.y + top) * image_size.x + x + column;
            __global const float *weights = templates + ((index_t)(plane % template_count) * template_size.y + column) * template_size.x;
            for (int row = BLOCK; row < template_size.x; row += BLOCK) {
                UNROLLED for (int i = 0; i < BLOCK; i++, pixels += image_size.x) {
                    const Floats pixel = LOAD_LANES(pixels);
                    UNROLLED for (int k = 0; k < BLOCK; k++) recent[k] = fma(pixel, (Floats)weights[row + i - k], recent[k]);
                }
                if ((taps += BLOCK) == EXACT_TAPS) {
                    UNROLLED for (int k = 0; k < BLOCK; k++) sums[k] = ADD_WIDE(sums[k], recent[k]), recent[k] = 0;
                    taps = 0;
                }
            }
        }
    results += ((index_t)layer * result_size.y + top) * result_size.x + x;
    UNROLLED for (int k = 0; k < BLOCK; k++)
        STORE_LANES(ADD_WIDE(sums[k], recent[k]), results + (index_t)k * result_size.x);
}
