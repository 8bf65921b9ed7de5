// The values of a run: the LANES neighbouring results that a work-item makes at once. On a GPU that is one.

#include "runtime/quotient.cl"

// Conditions here often join compile-time constants, and Oclgrind prints warnings even when told not to.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wconstant-logical-operand"
#endif

#define PREFETCH_BYTES 128

typedef VECTOR(int) ints;
typedef VECTOR(uint) uints;
typedef VECTOR(float) floats;
typedef VECTOR(T) elements;
typedef VECTOR(index_t) offsets;

INLINE ints rounded(floats value) { return BITS_AS(int, value + FLOAT_ROUNDER) - FLOAT_ROUNDER_BITS; }

INLINE ints clamped(ints value, int low, int high)
{
    value = value < low ? (ints)low : value;
    return value > high ? (ints)high : value;
}

#if LANES > 1
// Compilers turn this into one permutation, which is many times faster than a gather.
INLINE uints permuted(uints words, ints index)
{
#ifdef __clang__
    return (uints)(EACH_LANE(ELEMENT, index, words));
#else
    return shuffle(words, BITS_AS(uint, index));
#endif
}
#endif

// Whether a comparison holds in every lane.
INLINE bool every(ints holds)
{
#if LANES == 1
    return holds;
#elif defined(__clang__)
    const ulong2 bytes = as_ulong2(CONVERTED(char, holds));
    return (bytes.x & bytes.y) == ULONG_MAX;
#else
    return all(holds);
#endif
}

#define IS_FLOAT (sizeof(T) >= 4)

// The range of the integer type T.
#define LOWEST ((T)-1 < 0 ? -32768 : 0)
#define HIGHEST (LOWEST + (sizeof(T) == 1 ? 255 : 65535))
