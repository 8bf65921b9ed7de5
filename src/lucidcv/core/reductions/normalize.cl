// The scale and shift of `normalize`, from an image's norm or extremes. An item for each image.
// They are computed as cv2 does, in float64, and stored as COEFFICIENT.

#include "float64.cl"

#define MINMAX 0
#define SUM_OF_SLOTS 1
#define ROOT_OF_SLOTS 2
#define LARGEST_SLOT 3
#define SMALLEST_DIVISOR f64_from(0x1p-52f)

// `statistics` has `stride` numbers for each image: a record of extremes.cl, or `slots` totals.
// MINMAX maps to the range from `low` to `low + size`; otherwise the norm becomes `size`.
__kernel void coefficients(
    __global const f64 *statistics, __global COEFFICIENT *scales, __global COEFFICIENT *shifts,
    int count, int stride, int slots, int method, int float_result, ulong low, ulong size)
{
    const int image = get_global_id(0);
    if (image >= count) return;
    statistics += (index_t)image * stride;
    f64 scale = 0, shift = 0;
    if (method == MINMAX) {
        const bool found = as_long(statistics[2]) >= 0;
        const f64 lowest = found ? statistics[0] : 0, spread = found ? f64_sub(f64_neg(statistics[1]), lowest) : 0;
        if (f64_less(SMALLEST_DIVISOR, spread)) scale = f64_mul(f64_of_bits(size), f64_div(f64_from(1), spread));
        if (float_result) {
            scale = f64_from(f64_to_float(scale));
            shift = f64_from(f64_to_float(f64_of_bits(low)) - f64_to_float(f64_mul(lowest, scale)));
        } else {
            shift = f64_sub(f64_of_bits(low), f64_mul(lowest, scale));
        }
    } else {
        f64 norm = 0;
        for (int i = 0; i < slots; i++)
            norm = method == LARGEST_SLOT ? f64_max(norm, statistics[i]) : f64_add(norm, statistics[i]);
        if (method == ROOT_OF_SLOTS) norm = f64_sqrt(norm);
        if (f64_less(SMALLEST_DIVISOR, norm)) scale = f64_div(f64_of_bits(size), norm);
    }
    scales[image] = sizeof(COEFFICIENT) == 8 ? scale : f64_to_float(scale);
    shifts[image] = sizeof(COEFFICIENT) == 8 ? shift : f64_to_float(shift);
}
