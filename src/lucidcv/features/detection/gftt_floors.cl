// The strength that a good feature must exceed: a share of its image's largest, multiplied in float64 as by cv2.

#include "core/reductions/float64.cl"

// An item to an image. `extremes` holds four float64 for each, of which the second is its largest strength.
__kernel void quality_floors(__global const ulong4 *extremes, int images, ulong quality, __global float *floors)
{
    const int image = get_global_id(0);
    if (image >= images)
        return;
    const f64 largest = f64_of_bits(extremes[image].y);
    floors[image] = fmax(f64_to_float(f64_mul(largest, f64_of_bits(quality))), 0.0f);
}
