// Means and standard deviations from the records of totals.cl with their squares. An item for each channel of each image.

#include "float64.cl"

INLINE f64 total_of(__global const f64 *slot, int parts, int slots) {
    f64 total = *slot;
    for (int part = 1; part < parts; part++) total = f64_add(total, slot[part * slots]);
    return total;
}

// An image has a record for each of its `parts`. A `masked` one ends with its number of pixels.
__kernel OWN_VECTORS void mean_and_deviation(
    __global const f64 *records, __global f64 *means, __global f64 *deviations, int count, int parts, int channels,
    int masked, long pixels)
{
    const int i = get_global_id(0), channel = i % channels, slots = 2 * channels + masked;
    if (i >= count * channels) return;
    records += (index_t)(i / channels) * parts * slots;
    const f64 sum = total_of(records + channel, parts, slots), squares = total_of(records + channels + channel, parts, slots);
    const f64 selected = masked ? total_of(records + 2 * channels, parts, slots) : f64_from(pixels);
    const f64 share = f64_less(0, selected) ? f64_div(f64_from(1), selected) : 0, mean = f64_mul(sum, share);
    means[i] = mean;
    deviations[i] = f64_sqrt(f64_max(f64_sub(f64_mul(squares, share), f64_mul(mean, mean)), 0));
}
