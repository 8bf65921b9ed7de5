// Forms that hold for one value and for a vector of LANES, so that one text serves a GPU and a CPU.

// Conditions here often join compile-time constants, and Oclgrind prints warnings even when told not to.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wconstant-logical-operand"
#endif

#if LANES == 1
#define LANED(type) type
#define CONVERTED(type, value) ((type)(value))
#define LOAD_LANES(address) (*(address))
#define STORE_LANES(value, address) (*(address) = (value))
#define LANE_NUMBERS 0
#define EACH_LANE(of, vector, source) of(source, vector)
#else
#define LANED(type) JOIN(type, LANES)
// CPU runtimes call their built-ins, where this becomes one instruction.
#if CPU_SHAPED && defined(__clang__)
#define CONVERTED(type, value) __builtin_convertvector(value, LANED(type))
#else
#define CONVERTED(type, value) JOIN(convert_, LANED(type))(value)
#endif
#define LOAD_LANES(address) LANED(vload)(0, address)
#define STORE_LANES(value, address) LANED(vstore)(value, 0, address)
#endif

// EACH_LANE lists `of(source, lane)` for each lane of a vector.
#define FOUR_LANES(of, four, source) of(source, four.s0), of(source, four.s1), of(source, four.s2), of(source, four.s3)
#define EIGHT_LANES(of, eight, source) FOUR_LANES(of, eight.lo, source), FOUR_LANES(of, eight.hi, source)
#if LANES == 16
#define LANE_NUMBERS ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#define EACH_LANE(of, vector, source) EIGHT_LANES(of, vector.lo, source), EIGHT_LANES(of, vector.hi, source)
#endif
#define ELEMENT(source, index) (source)[index]

#define BITS_AS(type, value) JOIN(as_, LANED(type))(value)
// The value of `type` at a global address of any alignment, which only a CPU reads in one piece.
#define LOOSE(type, address) (((__global struct __attribute__((packed)) { type held; } *)(address))->held)
#define PREFETCH_BYTES 128

typedef LANED(int) ints;
typedef LANED(uint) uints;
typedef LANED(float) floats;
typedef LANED(T) elements;

// Adding this rounds a float below 2^22 half to even, and leaves the integer in the low bits.
#define ROUNDER 12582912.0f
#define ROUNDER_BITS 0x4B400000

INLINE ints rounded(floats value) { return BITS_AS(int, value + ROUNDER) - ROUNDER_BITS; }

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

// The range of the integer type T.
#define LOWEST ((T)-1 < 0 ? -32768 : 0)
#define HIGHEST (LOWEST + (sizeof(T) == 1 ? 255 : 65535))

// Stores the first `count` lanes. PoCL's vstore writes byte by byte.
// Without `volatile` the loop becomes a call, for which all registers are saved.
#define STORE_SOME(type, value, address, count)    \
    if (LANES == 1) {                              \
        STORE_LANES(value, address);               \
    } else if ((count) >= LANES) {                 \
        LOOSE(LANED(type), address) = value;       \
    } else {                                       \
        volatile type each[LANES];                 \
        STORE_LANES(value, (type *)each);          \
        for (int lane = 0; lane < (count); lane++) \
            (address)[lane] = each[lane];          \
    }
