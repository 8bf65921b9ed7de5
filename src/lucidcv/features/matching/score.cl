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

#ifdef PANEL
// Where a row's first word lies, in panels that interleave single words.
INLINE size_t packed_index(int row, int words)
{
    return (size_t)(row / PANEL) * PANEL * words + row % PANEL;
}
#endif
