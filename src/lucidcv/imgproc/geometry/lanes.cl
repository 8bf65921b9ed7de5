// Forms that hold for one value and for a vector of LANES, so that one text serves a GPU and a CPU.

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
#if LANES == 4
#define LANE_NUMBERS ((int4)(0, 1, 2, 3))
#define EACH_LANE FOUR_LANES
#elif LANES == 16
#define LANE_NUMBERS ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#define EACH_LANE(of, vector, source) EIGHT_LANES(of, vector.lo, source), EIGHT_LANES(of, vector.hi, source)
#endif
#define ELEMENT(source, index) (source)[index]

#define BITS_AS(type, value) JOIN(as_, LANED(type))(value)
// The value of `type` at a global address of any alignment, which only a CPU reads in one piece.
#define LOOSE(type, address) (((__global const struct __attribute__((packed)) { type value; } *)(address))->value)
#define UNROLLED _Pragma("unroll")

typedef LANED(int) ints;
typedef LANED(uint) uints;
typedef LANED(float) floats;

// Adding this rounds a float below 2^22 half to even, and leaves the integer in the low bits.
#define ROUNDER 12582912.0f
#define ROUNDER_BITS 0x4B400000

INLINE ints rounded(floats value) { return BITS_AS(int, value + ROUNDER) - ROUNDER_BITS; }

INLINE ints clamped(ints value, int low, int high)
{
    value = value < low ? (ints)low : value;
    return value > high ? (ints)high : value;
}

// The range of the integer type T.
#define LOWEST ((T)-1 < 0 ? -32768 : 0)
#define HIGHEST (LOWEST + (sizeof(T) == 1 ? 255 : 65535))

// Stores the first `count` lanes.
#define STORE_SOME(type, value, address, count)           \
    if (LANES == 1 || (count) >= LANES) {                 \
        STORE_LANES(value, address);                      \
    } else {                                              \
        type each[LANES];                                 \
        STORE_LANES(value, each);                         \
        for (int lane = 0; lane < (count); lane++)        \
            (address)[lane] = each[lane];                 \
    }
