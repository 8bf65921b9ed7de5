// What the screens share. A score is the two rows' biases plus a STEP for each packed word.

#include "keys.cl"

// A CPU runtime's popcount() is a bit trick even where the processor has the vector instruction.
#define POPCOUNT popcount
#if defined(__has_builtin) && CPU_SHAPED
#if __has_builtin(__builtin_elementwise_popcount)
#undef POPCOUNT
#define POPCOUNT __builtin_elementwise_popcount
#endif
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

// Where a row's first word lies, in panels that interleave single words.
INLINE size_t packed_index(int row, int words)
{
    return (size_t)(row / PANEL) * PANEL * words + row % PANEL;
}
