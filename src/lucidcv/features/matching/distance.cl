// The exact distance between two descriptors, computed by one work-item.
//
// Rows start on 16-byte boundaries and are whole numbers of 16-byte pieces, padded with zeros.
// A distance travels as a code that orders as it does: the bits of its float32 value or, where the
// caller wants integers, the sum itself.

#include "keys.cl"

#define FORM_SUM 0
#define FORM_ROOT 1
#define FORM_INTEGER 2

// Infinity. It and the codes of NaN, which are greater, match nothing.
#define NO_DISTANCE 0x7F800000u

typedef __global const uint4 *Row;

#define DESCRIPTOR(rows, index) ROW(const uint4, rows, 0, index)

// sqrt() may be 3 ulp off, which would put a distance of exactly 5 outside a radius of 5.
INLINE float rounded_root(float square)
{
    const float root = sqrt(square);
    return square > 0.0f ? fma(fma(-root, root, square), 0.5f / root, root) : square;
}

#if FLOATS

// Pieces summed plainly before they join a compensated total, so that no width loses accuracy.
#define PIECES_PER_BLOCK 64

// Squares outside this range may have lost terms, and are summed again at another scale.
#define LEAST_SAFE_SQUARE 0x1p-80f
#define RESCALE 0x1p90f

#if METRIC == L2
#define TERM(difference) ((difference) * (difference))
#else
#define TERM(difference) fabs(difference)
#endif

#if CPU_SHAPED
#define FOUR_PIECES(row) vload16(0, (__global const float *)(row))
#else
#define FOUR_PIECES(row) as_float16((uint16)((row)[0], (row)[1], (row)[2], (row)[3]))
#endif

INLINE float sum_of_terms(Row a, Row b, int pieces, float scale)
{
    float total = 0.0f, lost = 0.0f;
    for (int i = 0; i < pieces;) {
        const int end = min(i + PIECES_PER_BLOCK, pieces);
        float16 wide = 0.0f;
        for (; i + 4 <= end; i += 4) {
            const float16 difference = (FOUR_PIECES(a + i) - FOUR_PIECES(b + i)) * scale;
            wide += TERM(difference);
        }
        const float8 halves = wide.lo + wide.hi;
        float4 narrow = halves.lo + halves.hi;
        for (; i < end; i++) {
            const float4 difference = (as_float4(a[i]) - as_float4(b[i])) * scale;
            narrow += TERM(difference);
        }
        const float block = (narrow.x + narrow.z) + (narrow.y + narrow.w) - lost;
        const float sum = total + block;
        lost = (sum - total) - block;
        total = sum;
    }
    return total;
}

INLINE uint distance_code(Row a, Row b, int pieces, int form)
{
    float sum = sum_of_terms(a, b, pieces, 1.0f);
#if METRIC == L2
    if (form == FORM_ROOT) {
        float unscale = 1.0f;
        if (!(sum >= LEAST_SAFE_SQUARE && sum <= FLT_MAX)) {
            const bool tiny = sum < LEAST_SAFE_SQUARE;
            unscale = tiny ? 1.0f / RESCALE : RESCALE;
            sum = sum_of_terms(a, b, pieces, tiny ? RESCALE : 1.0f / RESCALE);
        }
        sum = rounded_root(sum) * unscale;
    }
#endif
    return as_uint(sum);
}

#else

// So many pieces of squared byte differences fit a 32-bit sum.
#define PIECES_PER_BLOCK 4096

INLINE uint4 terms_of(uint4 a, uint4 b)
{
#if METRIC == HAMMING
    return popcount(a ^ b);
#elif METRIC == HAMMING2
    return popcount(((a ^ b) | ((a ^ b) >> 1)) & 0x55555555u);
#else
    uint4 terms = 0;
#pragma unroll
    for (int shift = 0; shift < 32; shift += 8) {
        const int4 difference = as_int4((a >> shift) & 255u) - as_int4((b >> shift) & 255u);
        terms += METRIC == L2 ? as_uint4(difference * difference)
                              : as_uint4(max(difference, -difference));
    }
    return terms;
#endif
}

INLINE uint distance_code(Row a, Row b, int pieces, int form)
{
    ulong sum = 0;
    for (int i = 0; i < pieces;) {
        uint4 block = 0;
        for (const int end = min(i + PIECES_PER_BLOCK, pieces); i < end; i++)
            block += terms_of(a[i], b[i]);
        sum += block.x + block.y + block.z + block.w;
    }
    if (form == FORM_INTEGER)
        return (uint)min(sum, (ulong)NO_DISTANCE - 1);
    return as_uint(form == FORM_ROOT ? rounded_root((float)sum) : (float)sum);
}

#endif

INLINE float distance_of(uint code, int form)
{
    return form == FORM_INTEGER ? (float)code : as_float(code);
}

// A neighbour is its distance's code above its row, so that ties sort by row.
typedef ulong Neighbour;
#define NEIGHBOUR(code, row) upsample((uint)(code), (uint)(row))
#define CODE_OF(neighbour) ((uint)((neighbour) >> 32))
#define ROW_OF(neighbour) ((int)(uint)(neighbour))
#define NOBODY NEIGHBOUR(NO_DISTANCE, UINT_MAX)
