// Lets one kernel serve both shapes. A work-item owns SPAN neighbouring elements of a row, held as
// STEPS values of LANES elements each: one wide vector on a CPU, and SPAN scalars on a GPU.

#define WIDE_LANES SPAN
#include "runtime/vectors.cl"

#define STEPS (SPAN / LANES)
#define EACH_STEP UNROLLED for (int step = 0; step < STEPS; step++)

#define WORDS_FOR(bytes) (((bytes) + 3) / 4)

// Fills `words` with the `bytes` at an address of any alignment, from the aligned words that hold them.
#define LOAD_WORDS(words, bytes, address)                                                                 \
    {                                                                                                     \
        const uint skip = sizeof(*(address)) < 4 ? (uint)(size_t)(address) % 4 : 0;                       \
        __global const uint *aligned = (__global const uint *)((__global const uchar *)(address) - skip); \
        uint low = aligned[0];                                                                            \
        UNROLLED for (int w = 0; w < WORDS_FOR(bytes); w++) {                                             \
            const uint high = 4 * (w + 1) < (bytes) + skip ? aligned[w + 1] : 0;                          \
            (words)[w] = SHIFTED_WORD(low, high, skip);                                                   \
            low = high;                                                                                   \
        }                                                                                                 \
    }

// Fills `values` with the span at `address`.
#if CPU_SHAPED
#define LOAD_SPAN(values, type, address) EACH_STEP (values)[step] = AT(__global const, type, (address) + step * LANES)
#else
#define LOAD_SPAN(values, type, address)                                     \
    {                                                                        \
        union { uint words[SPAN * sizeof(type) / 4]; type elements[SPAN]; } raw; \
        LOAD_WORDS(raw.words, SPAN * sizeof(type), address);                 \
        EACH_STEP (values)[step] = raw.elements[step];                       \
    }
#endif

// Writes a span of results of the type D, or its first `room` elements where the row ends.
#if LANES > 1

INLINE void store_span(__global D *target, const VECTOR(D) *values, int room)
{
    if (room >= SPAN) {
        AT(__global, D, target) = values[0];
        return;
    }
    D elements[SPAN];
    AT(__private, D, elements) = values[0];
    UNROLLED for (int piece = SPAN / 2; piece; piece /= 2)
        if (room & piece) {
            const int first = room & -2 * piece;
            __builtin_memcpy(target + first, elements + first, piece * sizeof(D));
        }
}

#else

#define SPAN_WORDS (SPAN * (int)sizeof(D) / 4)

// The same for a span that is packed into words. A GPU pays for each store, so these are as wide as the address allows.
INLINE void store_words(__global D *target, const uint *words, int room)
{
    const uint address = (uint)(size_t)target;
    if (room < SPAN) {
        uint rest[SPAN_WORDS];
        UNROLLED for (int w = 0; w < SPAN_WORDS; w++) rest[w] = words[w];
        ROLLED for (int i = 0; i < room * (int)sizeof(D); i++) {
            ((__global uchar *)target)[i] = rest[0];
            UNROLLED for (int w = 0; w < SPAN_WORDS; w++)
                rest[w] = SHIFTED_WORD(rest[w], rest[(w + 1) % SPAN_WORDS], 1);
        }
    } else if (SPAN_WORDS % 4 == 0 && address % 16 == 0) {
        UNROLLED for (int i = 0; i + 3 < SPAN_WORDS; i += 4)
            ((__global uint4 *)target)[i / 4] = (uint4)(words[i], words[i + 1], words[i + 2], words[i + 3]);
    } else if (SPAN_WORDS % 2 == 0 && address % 8 == 0) {
        UNROLLED for (int i = 0; i + 1 < SPAN_WORDS; i += 2)
            ((__global uint2 *)target)[i / 2] = (uint2)(words[i], words[i + 1]);
    } else if (sizeof(D) >= 4 || address % 4 == 0) {
        UNROLLED for (int i = 0; i < SPAN_WORDS; i++) ((__global uint *)target)[i] = words[i];
    } else {
        const uint lead = -address % 4, rest = words[SPAN_WORDS - 1] >> lead * 8;
        __global uchar *bytes = (__global uchar *)target;
        if (lead & 1) {
            bytes[0] = words[0];
            bytes[4 * SPAN_WORDS - 1] = words[SPAN_WORDS - 1] >> 24;
        }
        if (lead >= 2)
            *(__global ushort *)(bytes + lead - 2) = words[0] >> (lead - 2) * 8;
        UNROLLED for (int i = 0; i + 1 < SPAN_WORDS; i++)
            ((__global uint *)(bytes + lead))[i] = SHIFTED_WORD(words[i], words[i + 1], lead);
        if (lead <= 2)
            *(__global ushort *)(bytes + lead + 4 * (SPAN_WORDS - 1)) = rest;
    }
}

INLINE void store_span(__global D *target, const D *values, int room)
{
    union { D elements[SPAN]; uint words[SPAN_WORDS]; } packed;
    UNROLLED for (int i = 0; i < SPAN; i++) packed.elements[i] = values[i];
    store_words(target, packed.words, room);
}

#endif
