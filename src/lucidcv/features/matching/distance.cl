// The exact distance between two descriptors, computed by one work-item or, in a warp, by a team.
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

#if TEAMS_MEASURE
#define TEAM 4
#define MEMBER ((int)get_local_id(0) % TEAM)
// The `value` of the team's member whose number differs in `bit`.
#define PARTNERS(value, bit) warp_read(value, get_local_id(0) % WARP ^ (bit), 0xFu << (get_local_id(0) % WARP - MEMBER))
#endif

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

#define DIFFERENCE(a, b, i) ((as_float4(a[i]) - as_float4(b[i])) * scale)

#if CPU_SHAPED
#define FOUR_PIECES(row) vload16(0, (__global const float *)(row))
#else
#define FOUR_PIECES(row) as_float16((uint16)((row)[0], (row)[1], (row)[2], (row)[3]))
#endif

// Every fourth piece goes to the same sum, so one work-item and a team agree to the last bit.
INLINE float block_sum(Row a, Row b, int start, int end, float scale)
{
#if TEAMS_MEASURE
    float4 own = 0.0f;
#pragma unroll 4
    for (int i = start + MEMBER; i < end; i += TEAM)
        own += TERM(DIFFERENCE(a, b, i));
    float sum = (own.x + own.z) + (own.y + own.w);
    sum += as_float(PARTNERS(as_uint(sum), 2));
    return sum + as_float(PARTNERS(as_uint(sum), 1));
#else
    float16 own = 0.0f;
    int i = start;
    for (; i + 4 <= end; i += 4)
        own += TERM((FOUR_PIECES(a + i) - FOUR_PIECES(b + i)) * scale);
    if (i < end)
        own.s0123 += TERM(DIFFERENCE(a, b, i));
    if (i + 1 < end)
        own.s4567 += TERM(DIFFERENCE(a, b, i + 1));
    if (i + 2 < end)
        own.s89ab += TERM(DIFFERENCE(a, b, i + 2));
    const float4 sums = (own.s048c + own.s26ae) + (own.s159d + own.s37bf);
    return (sums.x + sums.z) + (sums.y + sums.w);
#endif
}

INLINE float sum_of_terms(Row a, Row b, int pieces, float scale)
{
    float total = 0.0f, lost = 0.0f;
    for (int start = 0; start < pieces; start += PIECES_PER_BLOCK) {
        const float block = block_sum(a, b, start, min(start + PIECES_PER_BLOCK, pieces), scale) - lost;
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

INLINE uint block_sum(Row a, Row b, int start, int end)
{
    uint4 own = 0;
#if TEAMS_MEASURE
#pragma unroll 2
    for (int i = start + MEMBER; i < end; i += TEAM)
        own += terms_of(a[i], b[i]);
    uint sum = own.x + own.y + own.z + own.w;
    sum += PARTNERS(sum, 2);
    return sum + PARTNERS(sum, 1);
#else
    for (int i = start; i < end; i++)
        own += terms_of(a[i], b[i]);
    return own.x + own.y + own.z + own.w;
#endif
}

INLINE uint distance_code(Row a, Row b, int pieces, int form)
{
    ulong sum = 0;
    for (int start = 0; start < pieces; start += PIECES_PER_BLOCK)
        sum += block_sum(a, b, start, min(start + PIECES_PER_BLOCK, pieces));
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
