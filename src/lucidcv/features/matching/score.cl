// What the screens share. A score is the two rows' biases plus a STEP for each packed word.

#include "keys.cl"

#ifndef __has_builtin
#define __has_builtin(name) 0
#endif

// A CPU runtime's popcount() goes lane by lane, or ignores the processor's vector instruction.
#if !defined(VECTOR_WIDTH)
#define POPCOUNT popcount
#elif __has_builtin(__builtin_elementwise_popcount)
#define POPCOUNT __builtin_elementwise_popcount
#else
// Compilers know this sequence, and put their best in its place.
INLINE JOIN(uint, VECTOR_WIDTH) POPCOUNT(JOIN(uint, VECTOR_WIDTH) bits)
{
    bits -= (bits >> 1) & 0x55555555u;
    bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u);
    return (((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24;
}
#endif

#if BINARY
#define WORD uint
#define STEP(sum, query, train) ((sum) + POPCOUNT((query) ^ (train)))
#elif METRIC == L1
#define WORD float
#define STEP(sum, query, train) ((sum) + fabs((query) - (train)))
#else
#define WORD float
#define STEP(sum, query, train) ((sum) - (query) * (train))
#endif

typedef WORD Word;

// What a CPU adds up for a vector of train rows.
#if COUNTS_IN_BYTES && defined(NATIVE_CPU)
// AVX2 counts bits a byte at a time, so the four counts of a word are best added up at the end.
typedef uchar Sums __attribute__((ext_vector_type(32)));
Sums bits_in(Sums bytes) __asm("llvm.ctpop.v32i8");
#define NEXT_SUM(sum, query, train) ((sum) + bits_in(__builtin_astype((query) ^ (train), Sums)))

INLINE int8 total_of(Sums sums)
{
    const uint8 counts = __builtin_astype(sums, uint8), pairs = (counts & 0x00FF00FF) + (counts >> 8 & 0x00FF00FF);
    return as_int8(pairs % 65536 + pairs / 65536);
}
#elif defined(VECTOR_WIDTH)
typedef JOIN(WORD, VECTOR_WIDTH) Sums;
#define NEXT_SUM STEP
#define total_of(sums) (sums)
#endif

#ifdef PANEL
// Where a row's first word lies, in panels that interleave single words.
INLINE size_t packed_index(int row, int words)
{
    return (size_t)(row / PANEL) * PANEL * words + row % PANEL;
}
#endif
