// The ratio test and the cross-check for a batch of pairs. Dimension 1 is the pair, and dimension 0
// the query, of which each pair has room for `slots`.

#include "distance.cl"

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

// Keeps the first of each query's k neighbours if it passes. A ratio of 0 means no test.
__kernel OWN_VECTORS void apply_ratio(__global const Neighbour *nearest, int slots, int k, ulong ratio_fraction,
                                      int ratio_exponent, __global Neighbour *kept)
{
    const int query = get_global_id(0);
    if (query >= slots)
        return;
    const size_t slot = slot_of(query, slots);
    const Neighbour best = nearest[slot * k];
    bool keep = best != NOBODY;
    if (keep && ratio_fraction) {
        const float next = as_float(CODE_OF(nearest[slot * k + 1]));
        keep = passes_ratio(as_float(CODE_OF(best)), next, ratio_fraction, ratio_exponent);
    }
    kept[slot] = keep ? best : NOBODY;
}

// Makes each train row that a match names a query of the pair's `backward` job, once. `picks` lists those
// rows, and `places`, all -1 before, says where in that list each is.
__kernel OWN_VECTORS void pick_rows(__global const Neighbour *kept, int slots, __global int *places, int train_count,
                                    int most_picks, __global int *picks, __global int *backward)
{
    const int query = get_global_id(0);
    const int row = query < slots ? ROW_OF(kept[slot_of(query, slots)]) : -1;
    if (row < 0 || atomic_cmpxchg(places + slot_of(row, train_count), -1, 0) != -1)
        return;
    const int place = atomic_inc(backward + 4 * get_global_id(1) + 1); // the job's query count
    atomic_xchg(places + slot_of(row, train_count), place);
    picks[slot_of(place, most_picks)] = row;
}

// Copies the picked rows, as they are and as packed, to where the backward jobs expect them: TEAM work-items to a row.
__kernel OWN_VECTORS void copy_picks(
    __global const int *picks, int most_picks, __global const int4 *forward, __global const int4 *backward,
    OUTPUT(rows), int pieces, __global uint *packed, int words, __global float *biases, int panel, int chunk)
{
    const int place = get_global_id(0) / TEAM, member = get_global_id(0) % TEAM;
    const Job job = this_job(backward, 0, 0);
    if (place >= job.query_count)
        return;
    const int from = this_job(forward, 0, 0).train_start + picks[slot_of(place, most_picks)];
    const int to = job.query_start + place;
    for (int piece = member; piece < pieces; piece += TEAM)
        ROW(uint4, rows, 0, to)[piece] = DESCRIPTOR(rows, from)[piece];
    // Panels and chunks, which pack.cl describes, are powers of two.
    __global const uint *source = packed + (size_t)(from & -panel) * words + (from & (panel - 1)) * chunk;
    __global uint *target = packed + (size_t)(to & -panel) * words + (to & (panel - 1)) * chunk;
    for (int word = member; word < words; word += TEAM) {
        const size_t index = (size_t)(word & -chunk) * panel + (word & (chunk - 1));
        target[index] = source[index];
    }
    if (member == 0)
        biases[to] = biases[from];
}

// Drops the matches whose train row has a nearer query.
__kernel OWN_VECTORS void keep_mutual_pairs(__global Neighbour *kept, int slots, __global const int *places,
                                            int train_count, int most_picks, __global const Neighbour *backward)
{
    const int query = get_global_id(0);
    const int row = query < slots ? ROW_OF(kept[slot_of(query, slots)]) : -1;
    if (row >= 0 && ROW_OF(backward[slot_of(places[slot_of(row, train_count)], most_picks)]) != query)
        kept[slot_of(query, slots)] = NOBODY;
}
