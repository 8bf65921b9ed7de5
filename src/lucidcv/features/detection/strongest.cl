// Finds how strong a record must be to count among the strongest of a list.

#include "core/primitives/float_order.cl"
#include "core/primitives/group.cl"

// An integer of `key_bits` bits that is ordered as the responses are. With 8, they are whole numbers to 255.
INLINE uint key_of(float response, int key_bits)
{
    return key_bits == 8 ? (uint)response : ordered_bits(response);
}

// The key of the last of the `wanted` strongest, among `count` responses that lie `stride` floats apart.
// It is found a byte at a time, from histograms. Every item must make the call, and `histogram` has 257 words.
INLINE uint weakest_key(__global const float *responses, int stride, int count, int wanted, int key_bits,
                        __local uint *histogram)
{
    __local uint *found = histogram + 256;
    uint least = 0;
    int shift = key_bits;
    do {  // PoCL 3.1 miscompiles barriers in a loop that might not be entered
        shift -= 8;
        for (int bin = ITEM; bin < 256; bin += GROUP_X)
            histogram[bin] = 0;
        SYNC(CLK_LOCAL_MEM_FENCE);
        for (int i = ITEM; i < count; i += GROUP_X) {
            const uint bin = (key_of(responses[(index_t)i * stride], key_bits) ^ least) >> shift;
            if (bin < 256)  // the bytes above are those found so far
                COUNT_ONE(histogram + bin);
        }
        SYNC(CLK_LOCAL_MEM_FENCE);
        if (is_last_item()) {
            uint bin = 255;
            for (; histogram[bin] < wanted; bin--)
                wanted -= histogram[bin];
            *found = least | bin << shift;
        }
        SYNC(CLK_LOCAL_MEM_FENCE);
        least = *found;
    } while (shift);
    return least;
}

// The same for an array of structs that have a `response`.
#define WEAKEST_KEY(list, count, wanted, key_bits, histogram) \
    weakest_key(&(list)->response, sizeof *(list) / sizeof(float), count, wanted, key_bits, histogram)
