// Merges partial results, laid out as [region][part][slot], into a row of `dst` for each region.
// A work-group takes `across` neighbouring results, and its items share out their parts.

#define SLOTS 1
#include "sums.cl"

// As cv2 scales and stores: in float32, unless that cannot hold every value of the result's type.
INLINE OUT stored(f64 total, f64 scale) {
    if (ROOT) total = f64_sqrt(total);
#if OUT_BYTES == 8
    return f64_mul(total, scale);
#elif OUT_IS_FLOAT
    return WIDE_SCALE ? f64_to_float(f64_mul(total, scale)) : f64_to_float(total) * f64_to_float(scale);
#else
    const f64 scaled = OUT_BYTES == 4 ? f64_mul(total, scale) : f64_from(f64_to_float(total) * f64_to_float(scale));
    return JOIN(JOIN(convert_, OUT), _sat)(f64_round(scaled));
#endif
}

__kernel void fold(
    __global const IN *partials, OUTPUT(dst), int parts, int slots, index_t results, int dst_rows, int across, ulong scale)
{
    const int item = get_local_id(0), depth = get_local_size(0) / across;
    const index_t result = (index_t)get_group_id(0) * across + item % across, region = result / slots;
    const int slot = result % slots;
    Record record = {{NEUTRAL_SLOT}};
    if (result < results)
        for (int part = item / across; part < parts; part += depth) {
            const IN partial = partials[(region * parts + part) * slots + slot];
            record.slots[0] = folded(record.slots[0], sizeof(IN) == 8 ? partial : f64_from(partial));
        }
    __local Record shared[GROUP];
    merge_group(shared, &record, across);
    if (item < across && result < results)
        ROW(OUT, dst, region / dst_rows, region % dst_rows)[slot] = stored(record.slots[0], f64_of_bits(scale));
}
