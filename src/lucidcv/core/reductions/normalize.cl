// The scale and shift of `normalize`, from the parts of an image's norm or extremes. A work-group for each
// image. They are computed as cv2 does, in float64, and stored as COEFFICIENT.

#include "float64.cl"

#define MINMAX 0
#define SUM_OF_SLOTS 1
#define ROOT_OF_SLOTS 2
#define LARGEST_SLOT 3
#define SMALLEST_DIVISOR f64_from(0x1p-52f)

typedef struct { f64 lowest, highest, sum; } Record;

INLINE void merge_into(Record *a, Record b) {
    a->lowest = f64_min(a->lowest, b.lowest);
    a->highest = f64_max(a->highest, b.highest);
    a->sum = f64_add(a->sum, b.sum);
}

#include "merge_group.cl"

// Each of an image's `parts` has `stride` numbers: a record of extremes.cl, or `slots` totals.
// MINMAX maps to the range from `low` to `low + size`; otherwise the norm becomes `size`.
__kernel void coefficients(
    __global const f64 *partials, __global COEFFICIENT *scales, __global COEFFICIENT *shifts,
    int parts, int stride, int slots, int method, int float_result, ulong low, ulong size)
{
    const index_t image = get_group_id(0);
    Record all = {f64_from(INFINITY), f64_from(-INFINITY), 0};
    for (int part = get_local_id(0); part < parts; part += get_local_size(0))
        for (int slot = 0; slot < slots; slot++) {
            __global const f64 *own = partials + (image * parts + part) * stride + slot;
            const Record record = {own[0], own[method == MINMAX], own[0]};
            merge_into(&all, record);
        }
    __local Record shared[GROUP];
    merge_group(shared, &all, 1);
    if (get_local_id(0) != 0) return;

    f64 scale = 0, shift = 0;
    if (method == MINMAX) {
        const bool found = !f64_less(all.highest, all.lowest);
        const f64 lowest = found ? all.lowest : 0, spread = found ? f64_sub(all.highest, lowest) : 0;
        if (f64_less(SMALLEST_DIVISOR, spread)) scale = f64_mul(f64_of_bits(size), f64_div(f64_from(1), spread));
        if (float_result) {
            scale = f64_from(f64_to_float(scale));
            shift = f64_from(f64_to_float(f64_of_bits(low)) - f64_to_float(f64_mul(lowest, scale)));
        } else {
            shift = f64_sub(f64_of_bits(low), f64_mul(lowest, scale));
        }
    } else {
        const f64 norm = method == LARGEST_SLOT ? all.highest : method == ROOT_OF_SLOTS ? f64_sqrt(all.sum) : all.sum;
        if (f64_less(SMALLEST_DIVISOR, norm)) scale = f64_div(f64_of_bits(size), norm);
    }
    scales[image] = sizeof(COEFFICIENT) == 8 ? scale : f64_to_float(scale);
    shifts[image] = sizeof(COEFFICIENT) == 8 ? shift : f64_to_float(shift);
}
