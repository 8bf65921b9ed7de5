// What only generated expressions are written in. One kernel holds both scalars and vectors of LANES, so
// these forms take the width as a suffix.

#include "runtime/vectors.cl"

// A vector comparison gives -1, and a scalar one 1.
#define HOLDS(condition) (-(condition))
#define HOLDS4(condition) (condition)
#define HOLDS8 HOLDS4
#define HOLDS16 HOLDS4

#define CONVERT(type, value) ((type)(value))
#define CONVERT4 CONVERT_VECTOR
#define CONVERT8 CONVERT4
#define CONVERT16 CONVERT4

// CPU runtimes call their built-ins, where plain operators become single instructions.
#ifdef NATIVE_CPU
#define FLOAT_MIN MIN
#define FLOAT_MAX MAX
#define FLOAT_ABS(N, value) AS_TYPE(float##N, AS_TYPE(int##N, value) & INT_MAX)
#else
#define FLOAT_MIN fmin
#define FLOAT_MAX fmax
#define FLOAT_ABS(N, value) fabs(value)
#endif

#define FMA(type, a, b, c) fma(a, b, c)
#define FMA4 FMA
#define FMA8 FMA
#define FMA16 FMA

// A lane of a uchar16. A CPU shifts it out of a word faster than it takes it out of a vector. A cast to uchar
// would let the compiler undo that.
#define BYTE_OF(bytes, lane) (as_ulong2(bytes)[lane / 8] >> lane % 8 * 8 & 255)

// Declares `outer` and moves into it what `inner` holds beyond `length`. Most arrays never divide.
#define CARRY(inner, length, outer)                                  \
    index_t outer = 0;                                               \
    if (inner >= length) outer = inner / length, inner -= outer * length

// Defines a function for scalars and for vectors, from a macro that takes the width as a suffix.
#if LANES > 1
#define WITH_WIDTH(definition, width) definition(width)
#define BOTH_WIDTHS(definition) definition() WITH_WIDTH(definition, LANES)
#else
#define BOTH_WIDTHS(definition) definition()
#endif

#define FROM_HALF(N) \
    INLINE float##N from_half##N(ushort##N bits) { return vload_half##N(0, (const half *)&bits); }
#define HALF_FROM(type, store, N)                              \
    INLINE ushort##N half_from_##type(type value)              \
    {                                                          \
        ushort##N bits;                                        \
        store(value, 0, (half *)&bits);                        \
        return bits;                                           \
    }
#define HALF_FROM_FLOAT(N) HALF_FROM(float##N, vstore_half##N##_rte, N)
#define HALF_FROM_DOUBLE(N) HALF_FROM(double##N, vstore_half##N##_rte, N)
