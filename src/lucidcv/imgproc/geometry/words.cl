// Reads a row of TAPS neighbouring pixels of CN channels in few loads, and takes its elements out again.

#include "runs.cl"

#define PIXEL_BYTES (CN * (int)sizeof(T))
// A GPU reads so few elements faster one by one, and then each has a word to itself.
#define MOST_SINGLE 2
#define IS_PACKED (CPU_SHAPED || (!IS_FLOAT && TAPS * CN > MOST_SINGLE))
#define ROW_WORDS (IS_PACKED ? (TAPS * PIXEL_BYTES + 3) / 4 : TAPS * CN)
// Whole words reach past the last tap, so this many more pixels must follow in the row.
#define SPARE_PIXELS (IS_PACKED ? ((ROW_WORDS + !CPU_SHAPED) * 4 - 1) / PIXEL_BYTES + 1 - TAPS : 0)

// Filled through a pointer: Mesa 25.0 miscompiles a struct that a function returns into an array's element.
typedef struct { uints words[ROW_WORDS]; } Neighbours;

#if CPU_SHAPED

#define WORD_AT(bytes, offset) LOOSE(uint, (bytes) + (offset))
#define WORD_PAIR_AT(bytes, offset) LOOSE(ulong, (bytes) + (offset))

INLINE void read_neighbours(__global const uchar *memory, offsets at, Neighbours *read)
{
    UNROLLED for (int word = 0; word + 1 < ROW_WORDS; word += 2) {
        const VECTOR(ulong) pairs = (VECTOR(ulong))(EACH_LANE(WORD_PAIR_AT, at, memory + 4 * word));
        read->words[word] = (uints)(as_uint16(pairs.lo).even, as_uint16(pairs.hi).even);
        read->words[word + 1] = (uints)(as_uint16(pairs.lo).odd, as_uint16(pairs.hi).odd);
    }
    if (ROW_WORDS % 2)
        read->words[ROW_WORDS - 1] = (uints)(EACH_LANE(WORD_AT, at, memory + 4 * (ROW_WORDS - 1)));
}

#else

// The word that starts `at` % 4 bytes into `low`.
INLINE uint joined(uint low, uint high, uint at)
{
#ifdef VENDOR_NVIDIA
    uint word;
    __asm__("prmt.b32.f4e %0, %1, %2, %3;" : "=r"(word) : "r"(low), "r"(high), "r"(at));
    return word;
#else
    return SHIFTED_WORD(low, high, at % 4);
#endif
}

// A GPU would split an unaligned word into bytes, so this joins the aligned words around it.
INLINE void read_neighbours(__global const uchar *memory, index_t at, Neighbours *read)
{
    __global const uint *aligned = (__global const uint *)memory + (at >> 2);
    __global const T *each = (__global const T *)(memory + at);
    UNROLLED for (int word = 0; word < ROW_WORDS; word++)
        read->words[word] = IS_PACKED ? joined(aligned[word], aligned[word + 1], at)
                            : IS_FLOAT ? ((__global const uint *)each)[word] : (uint)(int)each[word];
}

#endif

INLINE ints whole_element(const Neighbours *read, int index)
{
    if (!IS_PACKED)
        return BITS_AS(int, read->words[index]);
    const int byte = index * sizeof(T);
    if (LOWEST)
        return BITS_AS(int, read->words[byte / 4] << (16 - byte % 4 * 8)) >> 16;
    return BITS_AS(int, read->words[byte / 4] >> byte % 4 * 8) & HIGHEST;
}

// A GPU saves a conversion by planting an unsigned element in the low bits of a float.
#define IS_PLANTED (!CPU_SHAPED && IS_PACKED && !LOWEST)
#define PLANTED_IN (IS_PLANTED ? FLOAT_ROUNDER : 0)

// The element plus PLANTED_IN.
INLINE floats planted_element(const Neighbours *read, int index)
{
    if (IS_FLOAT)
        return BITS_AS(float, read->words[index]);
    if (!IS_PLANTED)
        return CONVERTED(float, whole_element(read, index));
#if defined(VENDOR_NVIDIA) && !CPU_SHAPED
    const int byte = index * sizeof(T), selectors = sizeof(T) == 1 ? 0x7650 + byte % 4 : 0x7610 + byte % 4 * 0x11;
    uint planted;
    __asm__("prmt.b32 %0, %1, %2, %3;"
            : "=r"(planted) : "r"(read->words[byte / 4]), "r"(FLOAT_ROUNDER_BITS), "r"(selectors));
    return as_float(planted);
#else
    return BITS_AS(float, whole_element(read, index) | FLOAT_ROUNDER_BITS);
#endif
}
