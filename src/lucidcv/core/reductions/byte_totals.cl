// totals.cl for a CPU, on unsigned bytes without a mask. Lanes stay as narrow as they can, and none changes its place.
//
// Two neighbouring lanes are added up as one of twice the size, and the upper one also alone. The lower one's sum is
// then the difference of the two, however the pair's sum has overflowed.

#include "runs.cl"
#include "sums.cl"
#include "terms.cl"

// LANES is 32.
typedef VECTOR(uchar) Bytes;
typedef ushort16 Pairs;
typedef uint8 Quads;

#define SUMS_VALUES (FOLD == SUM && TERM != SQUARE)
#define SUMS_SQUARES (TERM == SQUARE || WITH_SQUARES)
// 16 bits hold so many bytes, and 32 bits the squares in so many chunks.
#define MOST_CHUNKS 256

// For each of a chunk's vectors. The squares of its even and its odd bytes are apart.
typedef struct {
    Pairs pairs, uppers;
    Quads square_pairs[2], square_uppers[2];
    Bytes extreme;
} Sums;

BIT_COUNTER(bits_in, Bytes)

INLINE Bytes term(Bytes a, Bytes b, Bytes ones) {
    if (TERM == BITS || TERM == BIT_PAIRS) return bits_in(a ^ b);
    const Bytes value = DIFFERENCE ? LARGER(a, b) - SMALLER(a, b) : a;
    return TERM == NONZERO ? SMALLER(value, ones) : value;
}

// The sums of neighbours' squares, which is one instruction of x86. Intel's compiler finds that by itself.
INLINE Quads paired_squares(Pairs values) {
#if defined(__AVX2__)
    return AS_TYPE(Quads, __builtin_ia32_pmaddwd256(AS_TYPE(short16, values), AS_TYPE(short16, values)));
#else
    const uint16 wide = __builtin_convertvector(values, uint16), squares = wide * wide;
    return squares.even + squares.odd;
#endif
}

#define EXTREME(a, b) (FOLD == LARGEST ? LARGER(a, b) : SMALLER(a, b))

INLINE void take(Sums *sums, Bytes terms) {
    const Pairs pairs = AS_TYPE(Pairs, terms), apart[2] = {pairs & (ushort)0xff, pairs >> 8};
    if (FOLD != SUM) sums->extreme = EXTREME(sums->extreme, terms);
    if (SUMS_VALUES) sums->pairs += pairs, sums->uppers += apart[1];
    if (SUMS_SQUARES)
        UNROLLED for (int odd = 0; odd < 2; odd++) {
#if CN == 1  // all lanes end in one total
            sums->square_pairs[odd] += paired_squares(apart[odd]);
#else
            const Quads squares = AS_TYPE(Quads, apart[odd] * apart[odd]);
            sums->square_pairs[odd] += squares, sums->square_uppers[odd] += squares >> 16;
#endif
        }
}

// Adds to each channel's total. Lane `i` of `by_place[c][place]` belongs to byte `4 * i + place` of vector `c`.
INLINE void add_to_channels(ulong *totals, const Quads by_place[CN][4]) {
    Quads by_phase[CN] = {0};  // of the channel that lane 0 belongs to
    UNROLLED for (int c = 0; c < CN; c++)
        UNROLLED for (int place = 0; place < 4; place++) by_phase[(c * LANES + place) % CN] += by_place[c][place];
    UNROLLED for (int channel = 0; channel < CN; channel++) {
        Quads own;
        UNROLLED for (int i = 0; i < LANES / 4; i++) own[i] = by_phase[(channel + (CN - 1) * 4 * i) % CN][i];
        const uint4 four = own.lo + own.hi;
        const uint2 two = four.lo + four.hi;
        totals[channel] += two.x + two.y;
    }
}

// Moves the sums into `totals`, which has a record's slots, and starts them again.
INLINE void empty_into(ulong *totals, Sums *sums) {
    Quads values[CN][4], squares[CN][4];
    UNROLLED for (int c = 0; c < CN; c++) {
        Sums *own = sums + c;
        const Quads apart[2] = {AS_TYPE(Quads, own->pairs - (own->uppers << 8)), AS_TYPE(Quads, own->uppers)};
        own->pairs = own->uppers = 0;
        UNROLLED for (int odd = 0; odd < 2; odd++) {
            values[c][odd] = apart[odd] & 0xffff, values[c][2 + odd] = apart[odd] >> 16;
            squares[c][odd] = own->square_pairs[odd] - (own->square_uppers[odd] << 16);
            squares[c][2 + odd] = own->square_uppers[odd];
            own->square_pairs[odd] = own->square_uppers[odd] = 0;
        }
    }
    if (SUMS_VALUES) add_to_channels(totals, values);
    if (SUMS_SQUARES) add_to_channels(totals + (WITH_SQUARES ? CN : 0), squares);
}

// A row's last pixels keep their channels but not their places: its last whole chunk is read, less what was `seen`.
INLINE Bytes unseen(Bytes terms, int seen) {
    Bytes places;
    UNROLLED for (int i = 0; i < LANES; i++) places[i] = i;
    return places >= (Bytes)(uchar)max(seen, 0) ? terms : (Bytes)NEUTRAL;
}

#define TERMS(at) term(LOOSE(Bytes, own + (at)), DIFFERENCE ? LOOSE(Bytes, subtracted + (at)) : (Bytes)0, ones)

// Rows have at least a chunk of pixels.
__kernel OWN_VECTORS void byte_totals(INPUT(src), INPUT(other), __global Record *records, int8 plan)
{
    ulong totals[SLOTS] = {0};
    Sums sums[CN] = {0};
    UNROLLED for (int c = 0; c < CN; c++) sums[c].extreme = NEUTRAL;
    Walk walk = start_walk(plan);
    // Given a literal 1, the compiler widens a vector of bits, which Oclgrind gets wrong.
    const Bytes ones = (uchar)min(walk.cols, 1);
    FOR_EACH_RUN(walk, pixels, MOST_CHUNKS - walk.done % MOST_CHUNKS) {
        if (walk.done && walk.done % MOST_CHUNKS == 0) empty_into(totals, sums);
        __global const uchar *own = CHUNK_OF(src, uchar, CN, walk), *subtracted = CHUNK_OF(other, uchar, CN, walk);
        const long last = (pixels - LANES) * CN;
        long at = 0;
        AS_WRITTEN for (; at <= last; at += LANES * CN)
            UNROLLED for (int c = 0; c < CN; c++) take(sums + c, TERMS(at + c * LANES));
        if (at < pixels * CN)
            UNROLLED for (int c = 0; c < CN; c++) take(sums + c, unseen(TERMS(last + c * LANES), at - last - c * LANES));
    }
    empty_into(totals, sums);
    if (FOLD != SUM) {
        uchar extremes[CN];
        UNROLLED for (int c = 0; c < CN; c++) extremes[c] = NEUTRAL;
        UNROLLED for (int i = 0; i < CN * LANES; i++) {
            const uchar lane = sums[i / LANES].extreme[i % LANES];
            totals[i % CN] = extremes[i % CN] = EXTREME(extremes[i % CN], lane);
        }
    }
    UNROLLED for (int i = 0; i < SLOTS; i++) records[GROUP_INDEX].slots[i] = f64_from((long)totals[i]);
}
