// What generated expressions are written in: forms that hold for scalars and for vectors of LANES.

#define VECTOR(type) JOIN(type, LANES)

// A vector comparison gives -1, and a scalar one 1.
#define HOLDS(condition) (-(condition))
#define HOLDS4(condition) (condition)
#define HOLDS8 HOLDS4
#define HOLDS16 HOLDS4

// CPU runtimes call their built-ins, where plain operators become single instructions.
#define CONVERT(type, value) ((type)(value))
#if CPU_SHAPED && defined(__clang__)
#define CONVERT4(type, value) __builtin_convertvector(value, type)
#else
#define CONVERT4(type, value) convert_##type(value)
#endif
#define CONVERT8 CONVERT4
#define CONVERT16 CONVERT4

// Picks lanes of two vectors. From a list of single elements, a CPU's compiler makes far longer code.
#ifdef __clang__
#define SHUFFLE(mask_type, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(mask_type, a, b, ...) shuffle2(a, b, (mask_type)(__VA_ARGS__))
#endif

#ifdef NATIVE_CPU
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define FLOAT_MIN MIN
#define FLOAT_MAX MAX
#define FLOAT_ABS(N, value) as_float##N(as_int##N(value) & INT_MAX)
#else
#define MIN min
#define MAX max
#define FLOAT_MIN fmin
#define FLOAT_MAX fmax
#define FLOAT_ABS(N, value) fabs(value)
#endif

#define FMA(type, a, b, c) fma(a, b, c)
#define FLOAT_ROUNDER 0x1.8p23f

// Keeps a CPU's compiler from unrolling or vectorising a loop, which would only slow the build.
#ifdef __clang__
#define AS_WRITTEN _Pragma("clang loop unroll(disable) vectorize(disable) interleave(disable)")
#else
#define AS_WRITTEN
#endif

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

// One step of Newton's method on the exact remainder. Zeros and infinities need none.
#define EXACT_QUOTIENT(N)                                                          \
    INLINE float##N exact_quotient##N(float##N a, float##N b)                      \
    {                                                                              \
        const float##N rough = a / b, better = rough + fma(-rough, b, a) / b;      \
        return ((better - better == 0.0f) & (rough != 0.0f)) ? better : rough;     \
    }

// LOAD_LOOSE declares `name.vectors` and fills it from an address of any alignment. STORE_LOOSE writes the vector
// `index` from such an address on. STORE_ALIGNED does so faster, where CAN_STORE_ALIGNED.
#define IS_ALIGNED(type, address) ((uint)(size_t)(address) % (uint)sizeof(VECTOR(type)) == 0)
#if CPU_SHAPED

// A CPU's own prefetcher stops at the end of a page.
#define NEXT_PAGE 4096
// PoCL's vstore writes element by element.
#define LOOSE(type, address, index) ((__global struct __attribute__((packed)) { VECTOR(type) whole; } *)(address))[index].whole
#define LOAD_LOOSE(name, type, count, unit_words, address) \
    struct { VECTOR(type) vectors[count]; } name;          \
    PREFETCH(address + NEXT_PAGE);                         \
    _Pragma("unroll") for (int i = 0; i < count; i++) name.vectors[i] = LOOSE(type, address, i)
#define STORE_LOOSE(value, type, address, index) LOOSE(type, address, index) = value

// Where the kernel `streams`, a store goes past the caches, which spares reading the line that it replaces.
#define CAN_STORE_ALIGNED(type, address) (streams && IS_ALIGNED(type, address))
#if __clang_major__ >= 4
#define STORE_ALIGNED(value, type, address, index) __builtin_nontemporal_store(value, (__global VECTOR(type) *)(address) + index)
#else
#define STORE_ALIGNED STORE_LOOSE
#endif

#else

#define CAN_STORE_ALIGNED IS_ALIGNED
#define STORE_LOOSE(value, type, address, index) VECTOR(vstore)(value, index, (__global type *)(address))
#define ALIGNED(type, address, index) ((__global VECTOR(type) *)(address))[index]

#ifdef VENDOR_NVIDIA
// NVIDIA's compiler stores a vector of small elements four at a time, however it is cast.
#define STORE_ALIGNED(value, type, address, index)                                                                \
    do {                                                                                                          \
        union { VECTOR(type) vector; uint4 words; } held = {value};                                               \
        const ulong place = (ulong)&ALIGNED(type, address, index);                                                \
        if (sizeof(type) >= 4 || LANES < 8)                                                                        \
            ALIGNED(type, address, index) = value;                                                                \
        else if (sizeof(value) == 8)                                                                              \
            asm volatile("st.global.v2.u32 [%0], {%1, %2};" :: "l"(place), "r"(held.words.x), "r"(held.words.y)); \
        else                                                                                                      \
            asm volatile("st.global.v4.u32 [%0], {%1, %2, %3, %4};"                                               \
                         :: "l"(place), "r"(held.words.x), "r"(held.words.y), "r"(held.words.z), "r"(held.words.w)); \
    } while (0)
#else
#define STORE_ALIGNED(value, type, address, index) ALIGNED(type, address, index) = value
#endif

// A GPU would split an unaligned vector into bytes. So read the aligned units around it, and slide
// them into place in registers: by two words, by one word, then by the remaining bytes.
#define uint1 uint
#define SLIDE(words, count, distance, wanted)                            \
    _Pragma("unroll") for (int i = 0; i + distance < count; i++)         \
        words[i] = (wanted) ? words[i + distance] : words[i]
#define LOAD_LOOSE(name, type, count, unit_words, address)                                             \
    enum { name##_words = count * LANES * sizeof(type) / 4, name##_units = name##_words / unit_words }; \
    union {                                                                                            \
        VECTOR(type) vectors[count];                                                                   \
        JOIN(uint, unit_words) units[name##_units + 1];                                                \
        uint words[name##_words + unit_words];                                                         \
    } name;                                                                                            \
    {                                                                                                  \
        const uint skip = (uint)(size_t)address % (4 * unit_words);                                    \
        __global const JOIN(uint, unit_words) *first = (__global const JOIN(uint, unit_words) *)(address - skip); \
        _Pragma("unroll") for (int i = 0; i < name##_units; i++) name.units[i] = first[i];             \
        name.units[name##_units] = first[name##_units - !skip];                                        \
        if (unit_words == 4) SLIDE(name.words, name##_words + unit_words, 2, skip & 8);                \
        if (unit_words >= 2) SLIDE(name.words, name##_words + 2, 1, skip & 4);                         \
        if (sizeof(type) < 4)                                                                          \
            _Pragma("unroll") for (int i = 0; i < name##_words; i++)                                   \
                name.words[i] = (uint)(upsample(name.words[i + 1], name.words[i]) >> (skip % 4 * 8));  \
    }

#endif
