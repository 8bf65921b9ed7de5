// Vectors of LANES elements, in forms that also hold for a single element, so that one text serves a CPU and a GPU.
//
// Before it includes this, a kernel defines LANES as 2, 4, 8 or 16, or leaves it at 1. It may also define
// WIDE_LANES, which takes the place of LANES in a CPU's kernel. Those vectors are Clang's own, and a device is CPU_SHAPED
// only if they pass probes.cl. They may be as long as the CPU's registers and lie at any address, but no built-in
// function takes them.

#if defined(WIDE_LANES) && CPU_SHAPED
#define WIDE_VECTORS 1
#undef LANES
#define LANES WIDE_LANES
#else
#define WIDE_VECTORS 0
#ifndef LANES
#define LANES 1
#endif
#endif

// Types and conversions. CONVERTED keeps each lane's value as a cast does, and BITS_AS keeps the bits.

// CPU runtimes call their built-ins, where these become one instruction or none, and take vectors of any length.
#if CPU_SHAPED
#define CONVERT_VECTOR(vector_type, value) __builtin_convertvector(value, vector_type)
#define AS_TYPE(vector_type, value) __builtin_astype(value, vector_type)
#else
#define AS_TYPE(vector_type, value) JOIN(as_, vector_type)(value)
#define CONVERT_VECTOR(vector_type, value) JOIN(convert_, vector_type)(value)
#endif

#if LANES == 1
#define VECTOR(type) type
#elif WIDE_VECTORS
#define VECTOR(type) JOIN(type, _lanes)
#else
#define VECTOR(type) JOIN(type, LANES)
#endif

#if LANES == 1
#define CONVERTED(type, value) ((type)(value))
#else
#define CONVERTED(type, value) CONVERT_VECTOR(VECTOR(type), value)
#endif

#if WIDE_VECTORS
#define DECLARE_WIDE(type) typedef type VECTOR(type) __attribute__((ext_vector_type(LANES), aligned(1)));
DECLARE_WIDE(uchar) DECLARE_WIDE(char) DECLARE_WIDE(ushort) DECLARE_WIDE(short)
DECLARE_WIDE(uint) DECLARE_WIDE(int) DECLARE_WIDE(ulong) DECLARE_WIDE(long) DECLARE_WIDE(float)
#ifdef HAS_FP64
DECLARE_WIDE(double)
#endif
#endif

#define BITS_AS(type, value) AS_TYPE(VECTOR(type), value)

// Arithmetic.

// SMALLER and LARGER give `b` if either is NaN. MIN and MAX are the device's fastest, and promise nothing then.
#define SMALLER(a, b) ((a) < (b) ? (a) : (b))
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#if defined(NATIVE_CPU) || WIDE_VECTORS
#define MIN SMALLER
#define MAX LARGER
#else
#define MIN min
#define MAX max
#endif

// Adding this rounds a float below 2^22 half to even, and leaves the integer in the low bits.
#define FLOAT_ROUNDER 0x1.8p23f
#define FLOAT_ROUNDER_BITS 0x4B400000

// Defines a correctly rounded division of float##N, for a device whose own is not: one step of Newton's
// method on the exact remainder. Zeros and infinities need none.
#define EXACT_QUOTIENT(N)                                                          \
    INLINE float##N exact_quotient##N(float##N a, float##N b)                      \
    {                                                                              \
        const float##N rough = a / b, better = rough + fma(-rough, b, a) / b;      \
        return ((better - better == 0.0f) & (rough != 0.0f)) ? better : rough;     \
    }

// Loops. AS_WRITTEN keeps a CPU's compiler from unrolling or vectorising one, which would only slow the build.

#define ROLLED _Pragma("unroll 1")
#ifdef __clang__
#define AS_WRITTEN _Pragma("clang loop unroll(disable) vectorize(disable) interleave(disable)")
#else
#define AS_WRITTEN
#endif

// Lanes. EACH_LANE lists `of(source, lane)` for each lane of a vector; with ELEMENT, that is a gather.

#define ELEMENT(source, index) (source)[index]
#define FOUR_LANES(of, four, source) of(source, four.s0), of(source, four.s1), of(source, four.s2), of(source, four.s3)
#define EIGHT_LANES(of, eight, source) FOUR_LANES(of, eight.lo, source), FOUR_LANES(of, eight.hi, source)
#if LANES == 1
#define LANE_NUMBERS 0
#define EACH_LANE(of, vector, source) of(source, vector)
#elif LANES == 4
#define LANE_NUMBERS ((int4)(0, 1, 2, 3))
#elif LANES == 8
#define LANE_NUMBERS ((int8)(0, 1, 2, 3, 4, 5, 6, 7))
#elif LANES == 16
#define LANE_NUMBERS ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#define EACH_LANE(of, vector, source) EIGHT_LANES(of, vector.lo, source), EIGHT_LANES(of, vector.hi, source)
#endif

// Picks lanes of two vectors. From a list of single elements, a CPU's compiler makes far longer code.
#ifdef __clang__
#define SHUFFLE(mask_type, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(mask_type, a, b, ...) shuffle2(a, b, (mask_type)(__VA_ARGS__))
#endif

// The word that starts that many `bytes` into `low` and goes on in `high`.
#define SHIFTED_WORD(low, high, bytes) ((uint)(upsample((uint)(high), (uint)(low)) >> (bytes) * 8))

// Memory.

// The vector at an address that is aligned for it, to read or to assign.
#define AT(space, type, address) (*(space VECTOR(type) *)(address))

// The value of any type at a global address of any alignment, which only a CPU reads or writes in one piece.
#define LOOSE(type, address) (((__global struct __attribute__((packed)) { type held; } *)(address))->held)

// OpenCL's own loads and stores, in any address space. A device may split them into elements.
#if LANES == 1
#define LOAD_LANES(address) (*(address))
#define STORE_LANES(value, address) (*(address) = (value))
#else
#define LOAD_LANES(address) JOIN(vload, LANES)(0, address)
#define STORE_LANES(value, address) JOIN(vstore, LANES)(value, 0, address)
#endif

// Stores the first `count` lanes. PoCL's vstore writes byte by byte.
// Without `volatile` the loop becomes a call, for which all registers are saved.
#define STORE_SOME(type, value, address, count)    \
    if (LANES == 1) {                              \
        STORE_LANES(value, address);               \
    } else if ((count) >= LANES) {                 \
        LOOSE(VECTOR(type), address) = value;      \
    } else {                                       \
        volatile type each[LANES];                 \
        STORE_LANES(value, (type *)each);          \
        for (int lane = 0; lane < (count); lane++) \
            (address)[lane] = each[lane];          \
    }

// The fast way through global memory. LOAD_LOOSE declares `name.vectors` and fills it from a byte's address of any
// alignment. STORE_LOOSE writes the vector `index` from such an address on. STORE_ALIGNED does so faster, where
// CAN_STORE_ALIGNED.
#define IS_ALIGNED(type, address) ((uint)(size_t)(address) % (uint)sizeof(VECTOR(type)) == 0)
#define NTH_VECTOR(type, address, index) ((__global VECTOR(type) *)(address) + (index))
#if CPU_SHAPED

// A CPU's own prefetcher stops at the end of a page.
#define NEXT_PAGE 4096
#define CACHE_LINE 64
#define LOAD_LOOSE(name, type, count, unit_words, address)                                          \
    struct { VECTOR(type) vectors[count]; } name;                                                   \
    UNROLLED for (int i = 0; i < sizeof(name); i += CACHE_LINE) PREFETCH(address + NEXT_PAGE + i); \
    UNROLLED for (int i = 0; i < count; i++) name.vectors[i] = LOOSE(VECTOR(type), NTH_VECTOR(type, address, i))
// PoCL's vstore writes element by element.
#define STORE_LOOSE(value, type, address, index) LOOSE(VECTOR(type), NTH_VECTOR(type, address, index)) = value

// Where the kernel `streams`, a store goes past the caches, which spares reading the line that it replaces.
#define CAN_STORE_ALIGNED(type, address) (streams && IS_ALIGNED(type, address))
#if __clang_major__ >= 4
#define STORE_ALIGNED(value, type, address, index) __builtin_nontemporal_store(value, NTH_VECTOR(type, address, index))
#else
#define STORE_ALIGNED STORE_LOOSE
#endif

#else

#define CAN_STORE_ALIGNED IS_ALIGNED
#define STORE_LOOSE(value, type, address, index) JOIN(vstore, LANES)(value, index, (__global type *)(address))

#ifdef VENDOR_NVIDIA
// NVIDIA's compiler stores a vector of small elements four at a time, however it is cast.
#define STORE_ALIGNED(value, type, address, index)                                                                \
    do {                                                                                                          \
        union { VECTOR(type) vector; uint4 words; } held = {value};                                               \
        const ulong place = (ulong)NTH_VECTOR(type, address, index);                                              \
        if (sizeof(type) >= 4 || LANES < 8)                                                                       \
            *NTH_VECTOR(type, address, index) = value;                                                            \
        else if (sizeof(value) == 8)                                                                              \
            asm volatile("st.global.v2.u32 [%0], {%1, %2};" :: "l"(place), "r"(held.words.x), "r"(held.words.y)); \
        else                                                                                                      \
            asm volatile("st.global.v4.u32 [%0], {%1, %2, %3, %4};"                                               \
                         :: "l"(place), "r"(held.words.x), "r"(held.words.y), "r"(held.words.z), "r"(held.words.w)); \
    } while (0)
#else
#define STORE_ALIGNED(value, type, address, index) *NTH_VECTOR(type, address, index) = value
#endif

// A GPU would split an unaligned vector into bytes. So read the aligned units around it, and slide
// them into place in registers: by two words, by one word, then by the remaining bytes.
#define uint1 uint
#define SLIDE(words, count, distance, wanted)                   \
    UNROLLED for (int i = 0; i + distance < count; i++)         \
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
        UNROLLED for (int i = 0; i < name##_units; i++) name.units[i] = first[i];                      \
        name.units[name##_units] = first[name##_units - !skip];                                        \
        if (unit_words == 4) SLIDE(name.words, name##_words + unit_words, 2, skip & 8);                \
        if (unit_words >= 2) SLIDE(name.words, name##_words + 2, 1, skip & 4);                         \
        if (sizeof(type) < 4)                                                                          \
            UNROLLED for (int i = 0; i < name##_words; i++)                                            \
                name.words[i] = SHIFTED_WORD(name.words[i], name.words[i + 1], skip % 4);              \
    }

#endif
