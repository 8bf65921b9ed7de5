// A GPU computes on two 8-bit elements at once, as the halves of a word. A pair holds the elements i and i + 2,
// so the pairs 0 and 1 make up the first four elements of a span, and the pairs 2 and 3 the next four.

#include "patch.cl"

#define PAIRS (SPAN / 2)
#define EACH_PAIR UNROLLED for (int pair = 0; pair < PAIRS; pair++)
#define FIRST_OF(pair) ((pair) / 2 * 4 + (pair) % 2)
#define BOTH_HALVES 0x00010001u

// The pair that starts at the `i`th element of a patch's row.
INLINE uint pair_at(const PatchRow *row, int i)
{
    const int word = (SLACK + i) / 4, byte = (SLACK + i) % 4;
#define SPREAD(w) (row->words[w] >> byte % 2 * 8 & 255 * BOTH_HALVES)
    return byte < 2 ? SPREAD(word) : SHIFTED_WORD(SPREAD(word), SPREAD(word + 1), 2);
}

#if NVIDIA_GENERATION >= 9
#define ORDER_PAIRS(function, a, b) __asm__(#function ".u16x2 %0, %1, %2;" : "=r"(a) : "r"(a), "r"(b))
#elif NVIDIA_GENERATION == 8
// Small integers are ordered like the half-precision floats with the same bits.
#define ORDER_PAIRS(function, a, b) __asm__(#function ".f16x2 %0, %1, %2;" : "=r"(a) : "r"(a), "r"(b))
#else
#define ORDER_PAIRS(function, a, b) a = as_uint(function(as_ushort2(a), as_ushort2(b)))
#endif
INLINE uint lower(uint a, uint b) { ORDER_PAIRS(min, a, b); return a; }
INLINE uint upper(uint a, uint b) { ORDER_PAIRS(max, a, b); return a; }

// Writes a span of pairs whose halves are the results.
INLINE void store_pairs(__global D *target, const uint *pairs, int room)
{
    uint words[SPAN_WORDS];
    UNROLLED for (int i = 0; i < PAIRS; i += 2) {
        if (sizeof(D) == 1) {
            words[i / 2] = pairs[i + 1] * 256 + pairs[i];
        } else {
            words[i] = pairs[i] & 0xffff | pairs[i + 1] << 16;
            words[i + 1] = pairs[i] >> 16 | pairs[i + 1] & 0xffff0000;
        }
    }
    store_words(target, words, room);
}
