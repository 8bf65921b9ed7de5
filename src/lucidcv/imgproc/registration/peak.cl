// The surroundings of each image's highest value, so that one download has all that the host needs.

#include "core/reductions/float64.cl"

// An item for each element of `patches`, which are SIDE x SIDE around the peak and zero outside the image, followed by
// the peak's x and y. `records` are those of extremes.cl, `parts` to an image.
__kernel void around_peak(INPUT(src), __global const f64 *records, __global f64 *patches, int cols, int rows, int parts)
{
    const int i = get_global_id(0), image = get_global_id(1);
    if (i >= SIDE * SIDE + 2) return;
    records += (index_t)image * parts * 4;
    f64 highest = records[1], position = records[3];
    for (int part = 1; part < parts; part++) {
        const f64 value = records[4 * part + 1], place = records[4 * part + 3];
        if (f64_less(highest, value)) highest = value, position = place;
    }
    const long peak = max(f64_round(position), 0L);
    const int peak_x = peak % cols, peak_y = peak / cols, x = peak_x + i % SIDE - SIDE / 2, y = peak_y + i / SIDE - SIDE / 2;
    const T value = x >= 0 && x < cols && y >= 0 && y < rows ? ROW(const T, src, image, y)[x] : 0;
    patches[(index_t)image * (SIDE * SIDE + 2) + i] = i < SIDE * SIDE ? f64_from(value) : f64_from(i == SIDE * SIDE ? peak_x : peak_y);
}
