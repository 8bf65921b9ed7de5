// The cross-check and the ratio test: a work-item to a query.

#include "distance.cl"

// Drops the matches, among `train_count` rows from `first_row`, whose row has a nearer query.
__kernel void keep_mutual(__global Neighbour *forward, int query_count, __global const Neighbour *backward,
                          int first_row, int train_count)
{
    const int query = get_global_id(0);
    if (query >= query_count)
        return;
    const int row = ROW_OF(forward[query]) - first_row;
    if (row >= 0 && row < train_count && ROW_OF(backward[row]) != query)
        forward[query] = NOBODY;
}

// A positive float as a fraction of 2^64, at least a half, and its power of two.
INLINE ulong fraction_of(float value, int *exponent)
{
    return (ulong)(uint)(frexp(value, exponent) * 0x1p24f) << 40;
}

// `nearest < ratio * next` exactly as Python has it, with the product rounded to float64: it is
// above `nearest` when the exact product exceeds it by more than half of float64's last place.
INLINE bool passes_ratio(float nearest, float next, ulong ratio_fraction, int ratio_exponent)
{
    if (nearest == 0.0f || isinf(next))
        return nearest < next;
    int nearest_exponent, exponent;
    const ulong threshold = fraction_of(nearest, &nearest_exponent) | 1 << 10;
    const ulong fraction = fraction_of(next, &exponent);
    const ulong product = mul_hi(fraction, ratio_fraction), inexact = fraction * ratio_fraction != 0;
    const int shift = product >> 63 ? 0 : 1;
    exponent += ratio_exponent - shift;
    return exponent == nearest_exponent ? (product << shift | inexact) > threshold : exponent > nearest_exponent;
}

// Dimension 1 is the pair. `nearest` holds k neighbours for each of `slots` queries of each job: the
// pairs, and after them, with `cross_check`, the pairs reversed. A ratio of 0 means no test.
__kernel void filter_pairs(__global const Neighbour *nearest, int slots, int k, int pairs,
                           ulong ratio_fraction, int ratio_exponent, int cross_check, __global Neighbour *kept)
{
    const int query = get_global_id(0), pair = get_global_id(1);
    if (query >= slots)
        return;
    const size_t slot = slot_of(query, slots);
    const Neighbour best = nearest[slot * k];
    bool keep = best != NOBODY;
    if (keep && ratio_fraction) {
        const float next = as_float(CODE_OF(nearest[slot * k + 1]));
        keep = passes_ratio(as_float(CODE_OF(best)), next, ratio_fraction, ratio_exponent);
    }
    if (keep && cross_check)
        keep = ROW_OF(nearest[((size_t)(pairs + pair) * slots + ROW_OF(best)) * k]) == query;
    kept[slot] = keep ? best : NOBODY;
}
