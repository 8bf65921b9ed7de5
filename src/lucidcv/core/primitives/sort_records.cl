// Sorts lists of records of WORDS words by KEYS floats from word KEY on. Records with equal keys keep their order.
// A list has counts[list] records from starts[list] on, and dimension 1 is the list.

#include "float_order.cl"

#define DIGITS 256

typedef struct {
    uint words[WORDS];
} Record;

#define KEY_OF(record, which) ordered_bits(as_float((record).words[KEY + (which)]))

INLINE bool goes_before(__global const Record *one, const Record *other, bool if_equal)
{
    bool is_before = if_equal;
    UNROLLED for (int which = KEYS - 1; which >= 0; which--) {
        const uint own = KEY_OF(*one, which), theirs = KEY_OF(*other, which);
        is_before = own == theirs ? is_before : own < theirs;
    }
    return is_before;
}

// For a CPU: one item sorts a list by each byte of the keys in turn. The last pass ends in `records`.
__kernel OWN_VECTORS void sort_by_digits(__global Record *records, __global const int *starts,
                                         __global const int *counts, __global Record *spare)
{
    const int list = get_global_id(1), count = counts[list];
    __global Record *from = records + starts[list], *to = spare + starts[list];
    for (int pass = 0; pass < 4 * KEYS; pass++) {
        const int which = KEYS - 1 - pass / 4, shift = pass % 4 * 8;
        int places[DIGITS];
        for (int digit = 0; digit < DIGITS; digit++)
            places[digit] = 0;
        for (int i = 0; i < count; i++)
            places[KEY_OF(from[i], which) >> shift & (DIGITS - 1)]++;
        for (int digit = 0, next = 0; digit < DIGITS; digit++) {
            next += places[digit];
            places[digit] = next - places[digit];
        }
        for (int i = 0; i < count; i++) {
            const Record record = from[i];
            to[places[KEY_OF(from[i], which) >> shift & (DIGITS - 1)]++] = record;
        }
        __global Record *sorted = to;
        to = from;
        from = sorted;
    }
}

// For a GPU: merges every WAYS sorted runs of `length`, a power of two, into one. Items stride over a list.
// Each counts the records that go before its own, by binary searches that step together.
__kernel void merge_runs(__global const Record *records, __global const int *starts, __global const int *counts,
                         int length, __global Record *merged)
{
    const int list = get_global_id(1), count = counts[list];
    records += starts[list];
    for (long i = get_global_id(0); i < count; i += get_global_size(0)) {
        const Record record = records[i];
        const int first = i & -((long)length * WAYS), own_run = (int)(i - first) / length;
        int before[WAYS];
        UNROLLED for (int run = 0; run < WAYS; run++)
            before[run] = 0;
        for (int stride = length; stride; stride /= 2) {
            UNROLLED for (int run = 0; run < WAYS; run++) {
                const long last = first + (long)run * length + before[run] + stride - 1;
                const bool in_run = run != own_run && before[run] <= length - stride && last < count;
                const bool is_before = goes_before(records + (in_run ? last : i), &record, run < own_run);
                before[run] += in_run && is_before ? stride : 0;
            }
        }
        int place = first + (i & (length - 1));
        UNROLLED for (int run = 0; run < WAYS; run++)
            place += before[run];
        merged[starts[list] + place] = record;
    }
}
