// Fills a flat array with random numbers from Philox4x32-10 (Salmon et al., SC 2011), which turns a counter and a key
// into four words. A work-item takes LANES counters. Each SPAN counters fill four stretches of SPAN elements, one for
// each word, so that stores are dense and an element's number is the same on every device.

#include "runtime/vectors.cl"

#define SPAN 32
#define ROUNDS 10

// What DISTRIBUTION may be.
#define WHOLE 0    // uniform integers
#define FRACTION 1 // uniform floats
#define NORMAL 2

typedef VECTOR(uint) uints;
typedef VECTOR(ulong) ulongs;
typedef VECTOR(float) floats;
typedef VECTOR(WORK) numbers;

#define CONVERSION(type, mode) JOIN(JOIN(convert_, VECTOR(type)), mode)

INLINE uints upper_half(uints a, uints b)
{
#if CPU_SHAPED
    return CONVERTED(uint, CONVERTED(ulong, a) * CONVERTED(ulong, b) >> 32);
#else
    return mul_hi(a, b);
#endif
}

// `stream` holds the key, and then the upper half of the counters.
INLINE void philox(uint4 stream, ulong first_counter, uints *words)
{
    uints a = (uint)first_counter + BITS_AS(uint, LANE_NUMBERS), b = (uint)(first_counter >> 32), c = stream.z, d = stream.w;
    UNROLLED for (int turn = 0; turn < ROUNDS; turn++) {
        const uints next_a = upper_half(c, 0xCD9E8D57u) ^ b ^ (stream.x + turn * 0x9E3779B9u);
        const uints next_c = upper_half(a, 0xD2511F53u) ^ d ^ (stream.y + turn * 0xBB67AE85u);
        b = c * 0xCD9E8D57u, d = a * 0xD2511F53u;
        a = next_a, c = next_c;
    }
    words[0] = a, words[1] = b, words[2] = c, words[3] = d;
}

// Box and Muller's transform of two words into two normal numbers. The tails reach to 6.6 deviations.
INLINE void two_normals(const uints *words, floats *normals)
{
    const floats length = sqrt(-2 * log(CONVERTED(float, BITS_AS(int, words[0] >> 1)) * 0x1p-31f + 0x1p-32f));
    const floats half_turns = CONVERTED(float, BITS_AS(int, words[1])) * 0x1p-31f;
    normals[0] = length * cospi(half_turns);
    normals[1] = length * sinpi(half_turns);
}

// distributions.py says what the rows of `parameters` are. Each goes round the channels for SPAN entries more.
#define PARAMETER(row) LOAD_LANES(parameters + (row) * (CHANNELS + SPAN) + first % CHANNELS)

__kernel OWN_VECTORS void fill_random(VIEW(dst), index_t count, uint4 stream, __global const WORK *restrict parameters)
{
    const index_t counter = (index_t)get_global_id(0) * LANES;
    index_t first = counter / SPAN * (4 * SPAN) + counter % SPAN;
    if (first >= count)
        return;
    uints words[4];
    philox(stream, counter, words);
#if DISTRIBUTION == NORMAL
    floats normals[4];
    two_normals(words, normals);
    two_normals(words + 2, normals + 2);
#elif IS_WIDE
    uints low_words[4];
    philox(stream + (uint4)(0, 1, 0, 0), counter, low_words);
#define WIDE_WORD (CONVERTED(ulong, words[word]) << 32 | CONVERTED(ulong, low_words[word]))
#endif
    UNROLLED for (int word = 0; word < 4; word++, first += SPAN) {
#if DISTRIBUTION == NORMAL
        const numbers value = fma(CONVERTED(WORK, normals[word]), PARAMETER(1), PARAMETER(0));
#elif DISTRIBUTION == WHOLE && IS_WIDE
        const numbers value = BITS_AS(WORK, BITS_AS(ulong, PARAMETER(0)) + mul_hi(WIDE_WORD, BITS_AS(ulong, PARAMETER(1))));
#elif DISTRIBUTION == WHOLE
        const numbers value = BITS_AS(WORK, BITS_AS(uint, PARAMETER(0)) + upper_half(words[word], BITS_AS(uint, PARAMETER(1))));
#else
#if IS_WIDE
        const numbers around_zero = BITS_AS(WORK, WIDE_WORD >> 12 | as_ulong(2.0)) - 3; // random bits behind a 2 make up to 4
#else
        const numbers around_zero = CONVERTED(WORK, BITS_AS(int, words[word]) >> 8) * 0x1p-23f;
#endif
        const numbers scaled = fma(around_zero, PARAMETER(1), PARAMETER(0)), least = PARAMETER(2), greatest = PARAMETER(3);
        const numbers value = MIN(MAX(scaled, least), greatest);
#endif
#if IS_FLOAT
        const VECTOR(T) result = value;
#elif DISTRIBUTION == NORMAL
        const VECTOR(T) result = CONVERSION(T, _sat_rte)(value);
#else
        const VECTOR(T) result = CONVERSION(T, _sat)(value);
#endif
        __global T *out = (__global T *)(dst + dst_offset) + first;
#if CPU_SHAPED
        if (count - first >= LANES) {
            LOOSE(VECTOR(T), out) = result;
            continue;
        }
#endif
        const union { VECTOR(T) all; T each[LANES]; } last = {result};
        for (int lane = 0; lane < LANES && lane < count - first; lane++)
            out[lane] = last.each[lane];
    }
}
