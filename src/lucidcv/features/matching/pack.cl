// Rewrites both sets of descriptors as the screens read them, the queries first.
//
// For L2 the rows move into a frame centred on the train set and scaled to its spread, so that the
// screens' rounding errors follow the data's size and not its place. Values are then clamped, which
// can only shorten a distance: a score stays a lower bound however badly the frame fits.
//
// Packed rows form panels of PANEL rows, which take turns to store CHUNK 32-bit words each.
// A work-group packs TURNS * GROUP_X / TEAM rows, with TEAM work-items to a row. Each group works out
// the same frame from a few rows, which costs less than a launch of its own.

#include "runtime/vectors.cl"
#include "distance.cl"

#define HALVES (CHUNK > 1 && !BINARY)

// The frame is the median of three samples' answers, so that one wild row does not spoil it.
#define SAMPLES 3
// A typical row's largest value lands near 2^4, far from both ends of half precision.
#define SPREAD_EXPONENT 4
#define MAX_SCALE_EXPONENT 100

#if METRIC == L1
#define LARGEST 0x1p90f
#elif HALVES
#define LARGEST 65504.0f
#else
#define LARGEST 0x1p40f
#endif

#define MEDIAN(a, b, c) LARGER(SMALLER(a, b), SMALLER(LARGER(a, b), c))

typedef struct {
    // Each sample is a pair of train rows.
    Row first[SAMPLES], second[SAMPLES];
    float scale;
} Frame;

// Elements 4 * index to 4 * index + 3 of a row.
INLINE float4 four_values(Row row, int index)
{
#if FLOATS
    return as_float4(row[index]);
#else
    return convert_float4(((__global const uchar4 *)row)[index]);
#endif
}

INLINE int fours_in(int pieces)
{
    return FLOATS ? pieces : 4 * pieces;
}

// A power of two, from the largest difference within each sample.
INLINE float scale_of(const Frame *frame, int pieces, __local uint *spreads)
{
    if (ITEM == 0)
        spreads[0] = spreads[1] = spreads[2] = 0;
    SYNC(ALL_MEMORY);
    float4 widest[SAMPLES] = {0.0f, 0.0f, 0.0f};
    for (int i = ITEM; i < fours_in(pieces); i += GROUP_X) {
        EACH(s, SAMPLES) {
            const float4 difference = four_values(frame->first[s], i) - four_values(frame->second[s], i);
            widest[s] = LARGER(difference, LARGER(-difference, widest[s]));
        }
    }
    if (ITEM < fours_in(pieces)) {
        EACH(s, SAMPLES) {
            const uint2 wider = max(as_uint2(widest[s].lo), as_uint2(widest[s].hi));
            atomic_max(spreads + s, max(wider.x, wider.y));
        }
    }
    SYNC(ALL_MEMORY);
    const uint median = MEDIAN(spreads[0], spreads[1], spreads[2]);
    const uint spread = median ? median : max(spreads[0], max(spreads[1], spreads[2]));
    const int exponent = spread ? SPREAD_EXPONENT - ((int)(spread >> 23) - 127) : 0;
    return as_float((127 + clamp(exponent, -MAX_SCALE_EXPONENT, MAX_SCALE_EXPONENT)) << 23);
}

#if BINARY

// Sixteen bits become eight nibbles with one bit set, so that pairs that differ count two bits.
INLINE uint4 one_hot(uint4 pairs)
{
    uint4 word = 0;
    EACH(i, 8) word |= (uint4)(1u << (4 * i)) << ((pairs >> (2 * i)) & 3u);
    return word;
}

// Packed words 4 * index to 4 * index + 3 of a row; `norm` gathers their squares.
INLINE uint4 four_words(Row row, int index, int pieces, const Frame *frame, float4 *norm)
{
    const int piece = METRIC == HAMMING2 ? index / 2 : index;
    uint4 words = 0;
    if (piece < pieces)
        words = METRIC == HAMMING2 ? one_hot(row[piece] >> (index % 2 * 16)) : row[piece];
    if (CHUNK > 1)
        *norm += convert_float4(popcount(words));
    return words;
}

#else

// A value that is not finite turns the norm into NaN.
INLINE float4 framed(Row row, int index, int pieces, const Frame *frame, float4 *norm)
{
    const bool padding = index >= fours_in(pieces);
    index = padding ? 0 : index;
    float4 values = four_values(row, index);
    *norm += values * 0.0f;
#if METRIC == L2
    const float4 a = four_values(frame->first[0], index), b = four_values(frame->first[1], index);
    const float4 median = MEDIAN(a, b, four_values(frame->first[2], index));
    const float4 centre = median * 0.0f == 0.0f ? median : 0.0f;
    // Halved first, so that the difference cannot overflow.
    values = (0.5f * values - 0.5f * centre) * (2.0f * frame->scale);
#endif
    values = LARGER(values, (float4)-LARGEST);
    return padding ? (float4)0.0f : SMALLER(values, (float4)LARGEST);
}

INLINE uint4 four_words(Row row, int index, int pieces, const Frame *frame, float4 *norm)
{
#if HALVES
    const float4 low = framed(row, 2 * index, pieces, frame, norm);
    const float4 high = framed(row, 2 * index + 1, pieces, frame, norm);
    uint4 words;
    vstore_half8_rte((float8)(low, high), 0, (half *)&words);
    const float8 rounded = vload_half8(0, (const half *)&words);
    *norm += rounded.lo * rounded.lo + rounded.hi * rounded.hi;
    return words;
#else
    const float4 values = framed(row, index, pieces, frame, norm);
    if (METRIC == L2)
        *norm += values * values;
    return as_uint4(values);
#endif
}

#endif

// The train rows are packed from row `train_origin` on, and the frame fits their first `sampled`.
// If they are many sets, `set_ends` has the end of the set in each stretch of ROW_ALIGNMENT rows.
// A row's bias is what each of its scores starts from: half its squared norm where the screen
// subtracts dot products, and otherwise 0. The frame's scale follows the biases.
__kernel OWN_VECTORS void pack(
    INPUT(queries), int query_count, INPUT(train), int train_count, int pieces, int sampled,
    __global const int *set_ends, __global uint *restrict packed, __global float *restrict biases,
    int train_origin, int words, int scale_index)
{
    __local uint spreads[SAMPLES];
    __local float norms[TURNS][GROUP_X];
    Frame frame;
#if METRIC == L2
    EACH(s, SAMPLES) {
        frame.first[s] = DESCRIPTOR(train, (int)((ulong)sampled * (2 * s) / (2 * SAMPLES)));
        frame.second[s] = DESCRIPTOR(train, (int)((ulong)sampled * (2 * s + 1) / (2 * SAMPLES)));
    }
    frame.scale = scale_of(&frame, pieces, spreads);
    if (get_global_id(0) == 0)
        biases[scale_index] = frame.scale;
#endif

    const int first = get_global_id(0) / GROUP_X * (TURNS * GROUP_X / TEAM);
    for (int turn = 0; turn < TURNS; turn++) {
        const int index = first + turn * (GROUP_X / TEAM) + ITEM / TEAM;
        // Padding repeats the last row.
        const Row row = index < train_origin ? DESCRIPTOR(queries, min(index, query_count - 1))
                                             : DESCRIPTOR(train, min(index - train_origin, train_count - 1));
        __global uint *start = packed + (size_t)(index / PANEL) * PANEL * words + index % PANEL * CHUNK;
        float4 norm = 0.0f;
        for (int word = ITEM % TEAM * 4; word < words; word += TEAM * 4) {
            const uint4 four = four_words(row, word / 4, pieces, &frame, &norm);
            __global uint *place = start + (size_t)(word / CHUNK) * (PANEL * CHUNK) + word % CHUNK;
#if CHUNK > 1
            *(__global uint4 *)place = four;
#else
            place[0] = four.x;
            place[PANEL] = four.y;
            place[2 * PANEL] = four.z;
            place[3 * PANEL] = four.w;
#endif
        }
        norms[turn][ITEM] = (norm.x + norm.y) + (norm.z + norm.w);
    }
    SYNC(ALL_MEMORY);

    for (int i = ITEM; i < TURNS * GROUP_X / TEAM; i += GROUP_X) {
        float norm = 0.0f;
        EACH(part, TEAM) norm += norms[i * TEAM / GROUP_X][i * TEAM % GROUP_X + part];
        const int index = first + i;
        const bool present = index < (set_ends ? set_ends[index / ROW_ALIGNMENT] : train_origin + train_count);
#if BINARY && CHUNK > 1
        biases[index] = as_float(present ? (int)norm << POSITION_BITS : EXCLUDED_BITS);
#else
        biases[index] = present ? SMALLER(0.5f * norm, EXCLUDED) : EXCLUDED;
#endif
    }
}
