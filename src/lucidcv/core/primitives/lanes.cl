// For kernels whose work-item takes LANES pixels of a row, each of which may go its own way.
//
// A comparison gives 1 for a single lane and -1 in a vector, so conditions are only combined by &, | and !, and used
// in ?: and ANY.

#include "runtime/vectors.cl"

typedef VECTOR(int) Ints;
typedef VECTOR(uint) Uints;
typedef VECTOR(float) Floats;
typedef Ints Condition;

INLINE int lowest_bit(uint bits) { return popcount(~bits & (bits - 1)); }
INLINE int highest_bit(uint bits) { return 31 - (int)clz(bits); }

// A bit for each lane in which the condition holds.
INLINE uint lanes_where(Condition condition)
{
#if LANES == 1
    return condition;
#elif LANES == 16
    const int16 bits = condition & (int16)1 << LANE_NUMBERS;
    const int8 eight = bits.lo | bits.hi;
    const int4 four = eight.lo | eight.hi;
    return four.x | four.y | four.z | four.w;
#else
    const int4 four = condition & (int4)1 << LANE_NUMBERS;
    return four.x | four.y | four.z | four.w;
#endif
}

#if LANES == 1
#define ANY(condition) (condition)
#else
#define ANY(condition) any(condition)
#endif

#if LANES == 1
#define READ_LANES(type, address) (*(address))
#define WRITE_LANES(type, value, address) (*(address) = (value))
#elif CPU_SHAPED
#define READ_LANES(type, address) LOOSE(VECTOR(type), address)
#define WRITE_LANES(type, value, address) (LOOSE(VECTOR(type), address) = (value))
#else
#define READ_LANES(type, address) LOAD_LANES(address)
#define WRITE_LANES(type, value, address) \
    if (IS_ALIGNED(type, address))        \
        AT(__global, type, address) = value; \
    else                                  \
        STORE_LANES(value, address)
#endif

// Defines `name(address, left)`, which reads a vector where only `left` elements remain in the row. The rest are 0.
#define ROW_READER(name, type)                                         \
    INLINE VECTOR(type) name(__global const type *address, int left)   \
    {                                                                  \
        if (LANES == 1 || left >= LANES)                               \
            return READ_LANES(type, address);                          \
        type elements[LANES] = {0};                                    \
        AS_WRITTEN for (int lane = 0; lane < left; lane++)             \
            elements[lane] = address[lane];                            \
        return LOAD_LANES(elements);                                   \
    }

// Defines `name(value, address, left)`, which writes no more than the `left` elements that remain in the row.
#define ROW_WRITER(name, type)                                             \
    INLINE void name(VECTOR(type) value, __global type *address, int left) \
    {                                                                      \
        if (LANES == 1 || left >= LANES) {                                 \
            WRITE_LANES(type, value, address);                             \
            return;                                                        \
        }                                                                  \
        type elements[LANES];                                              \
        STORE_LANES(value, elements);                                      \
        AS_WRITTEN for (int lane = 0; lane < left; lane++)                 \
            address[lane] = elements[lane];                                \
    }
