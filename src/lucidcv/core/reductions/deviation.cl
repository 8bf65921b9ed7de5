// Means and standard deviations from rows of totals.cl with their squares. An item for each channel of each image.

#include "float64.cl"

// A `masked` row ends with its number of pixels.
__kernel void mean_and_deviation(
    __global const f64 *totals, __global f64 *means, __global f64 *deviations, int count, int channels, int masked, long pixels)
{
    const int i = get_global_id(0), channel = i % channels;
    if (i >= count * channels) return;
    totals += (index_t)(i / channels) * (2 * channels + masked);
    const f64 selected = masked ? totals[2 * channels] : f64_from(pixels);
    const f64 share = f64_less(0, selected) ? f64_div(f64_from(1), selected) : 0, mean = f64_mul(totals[channel], share);
    means[i] = mean;
    deviations[i] = f64_sqrt(f64_max(f64_sub(f64_mul(totals[channels + channel], share), f64_mul(mean, mean)), 0));
}
