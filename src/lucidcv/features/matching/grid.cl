// A CPU's L2 search for a few neighbours, on rows that are rounded to 7 bits.
//
// `grid` is what grid_fitting.py found: the steps to a unit, and from `grid[1]` on where level 0 of each column lies. Values
// beyond the grid are clamped, which can only shorten a distance. Rounded rows form panels as in pack.cl, with four
// levels in a word. Sums have two halves of 16 bits: one for the first two levels of each word, and one for the others.
// A row's last word holds half its squared norm in that way, rounded up.

#include "runtime/vectors.cl"
#include "distance.cl"

#define TOP_LEVEL 127.0f
#define WORD_OF(row, word) ((size_t)((uint)(row) / PANEL) * PANEL * words + (uint)(row) % PANEL + (size_t)(word) * PANEL)

// A work-item to a row. It notes the steps that rounding has `moved` the row by, or NaN if that is not finite.
__kernel OWN_VECTORS void round_rows(
    INPUT(queries), int query_count, INPUT(train), int train_count, __global const float4 *grid,
    __global uint *restrict packed, __global float *restrict moved, int train_origin, int words, int count)
{
    const int index = get_global_id(0);
    if (index >= count)
        return;
    // Padding repeats the last row.
    __global const JOIN(T, 4) *row = index < train_origin
        ? ROW(const JOIN(T, 4), queries, 0, min(index, query_count - 1))
        : ROW(const JOIN(T, 4), train, 0, min(index - train_origin, train_count - 1));
    int4 squares = 0;
    float4 errors = 0.0f;
    for (int word = 0; word < words - 1; word++) {
        const float4 values = CONVERT_VECTOR(float4, row[word]), steps = (values - grid[1 + word]) * grid->x;
        const float4 positive = LARGER(steps, (float4)0.0f), clamped = SMALLER(positive, (float4)TOP_LEVEL);
        const int4 levels = CONVERT_VECTOR(int4, clamped + 0.5f);
        const float4 error = clamped - CONVERT_VECTOR(float4, levels) + values * 0.0f;
        packed[WORD_OF(index, word)] = as_uint(CONVERT_VECTOR(uchar4, levels));
        squares += levels * levels;
        errors += error * error;
    }
    packed[WORD_OF(index, words - 1)] = as_uint(CONVERT_VECTOR(ushort2, (squares.even + squares.odd + 1) / 2));
    moved[index] = sqrt((errors.x + errors.y) + (errors.z + errors.w));
}

typedef VECTOR(uint) Words;
typedef uchar Bytes __attribute__((ext_vector_type(4 * LANES)));
typedef char SignedBytes __attribute__((ext_vector_type(4 * LANES)));
typedef ushort Halves __attribute__((ext_vector_type(2 * LANES)));
typedef int Products __attribute__((ext_vector_type(2 * LANES)));

#define EIGHT_FROM(n) n, n + 2, n + 4, n + 6, n + 8, n + 10, n + 12, n + 14
#if LANES == 8
#define EVERY_OTHER(n) EIGHT_FROM(n), EIGHT_FROM(n + 16)
#define FENCE "llvm.arithmetic.fence.v4f64"
#else
#define EVERY_OTHER(n) EIGHT_FROM(n), EIGHT_FROM(n + 16), EIGHT_FROM(n + 32), EIGHT_FROM(n + 48)
#define FENCE "llvm.arithmetic.fence.v8f64"
#endif
#define WIDENED(bytes, n) __builtin_convertvector(__builtin_shufflevector(bytes, bytes, EVERY_OTHER(n)), Products)

// This spells out x86's pmaddubsw, clamps and all, so that compilers put that one instruction in its place.
INLINE Halves paired_products(Bytes a, SignedBytes b)
{
    const Products sums = WIDENED(a, 0) * WIDENED(b, 0) + WIDENED(a, 1) * WIDENED(b, 1);
    const Products capped = SMALLER(sums, (Products)SHRT_MAX);
    return __builtin_convertvector(LARGER(capped, (Products)SHRT_MIN), Halves);
}

// A compiler that sees one word repeated in a vector takes it apart, and then misses that instruction. This fence costs
// nothing. It takes doubles, as a fence on floats would be moved to the single word.
#if defined(NATIVE_CPU) && defined(HAS_FP64) && __clang_major__ >= 13
typedef double Doubles __attribute__((ext_vector_type(LANES / 2)));
Doubles fenced(Doubles bits) __asm(FENCE);
#define hidden(bits) fenced(AS_TYPE(Doubles, bits))
#else
#define hidden(bits) (bits)
#endif

// A key is a pair's score above the train row's place in its block. A score is half the squared distance on the grid,
// and at most 2 more. Where a half of the sum overflows, it is less.
#define BLOCK_BITS 8
#define BLOCK (1 << BLOCK_BITS)
#define PIECES_IN_LINE 4
#define BEYOND_SCORES (1 << 17)
typedef union { Words vectors[BLOCK / LANES]; uint each[BLOCK]; } Keys;

// The keys of QUERIES queries against `rows` rows of a block, which begins a panel. All the sums stay in registers.
INLINE void score_block(Keys *keys, __global const uint *queries, __global const uint *block, int rows, int words)
{
    Words places = CONVERTED(uint, LANE_NUMBERS);
    for (uint row = 0; row < rows; row += RUNS * LANES) {
#define QUERY(word, q) hidden((Words)queries[(size_t)(word) * PANEL + q])
#define TRAIN(word, v) AT(__global const, uint, block + WORD_OF(row, word) + v * LANES)
        Halves sums[QUERIES][RUNS];
        EACH(q, QUERIES) EACH(v, RUNS) sums[q][v] = AS_TYPE(Halves, QUERY(words - 1, q)) + AS_TYPE(Halves, TRAIN(words - 1, v));
        AS_WRITTEN for (int word = 0; word < words - 1; word++)
            EACH(q, QUERIES) EACH(v, RUNS)
                sums[q][v] -= paired_products(AS_TYPE(Bytes, QUERY(word, q)), AS_TYPE(SignedBytes, TRAIN(word, v)));
        EACH(v, RUNS) {
            EACH(q, QUERIES) {
                const Words halves = AS_TYPE(Words, sums[q][v]);
                keys[q].vectors[row / LANES + v] = (halves % 65536 + halves / 65536) << BLOCK_BITS | places;
            }
            places += LANES;
        }
    }
    if (rows < BLOCK)
        for (int q = 0; q < QUERIES; q++)
            for (int row = rows; row < BLOCK; row++)
                keys[q].each[row] = UINT_MAX;
}

INLINE uint lowest_key(const Keys *keys)
{
    Words lowest = UINT_MAX;
    EACH(i, BLOCK / LANES) lowest = SMALLER(keys->vectors[i], lowest);
#if LANES == 16
    const uint8 eight = SMALLER(lowest.lo, lowest.hi);
#else
    const uint8 eight = lowest;
#endif
    const uint4 four = SMALLER(eight.lo, eight.hi);
    const uint2 two = SMALLER(four.lo, four.hi);
    return SMALLER(two.x, two.y);
}

// One query's search.
typedef struct {
    Row row;
    __global Neighbour *list;
    // The most steps that rounding has moved this row and a train row by, and the first key that is too far to matter.
    float slack;
    uint beyond;
} Query;

// The margins cover float32's rounding, and the 2 that a score may be too high.
INLINE uint key_beyond(const Query *query, int k, int form, float scale)
{
    const float distance = distance_of(CODE_OF(query->list[k - 1]), form);
    const float length = form == FORM_ROOT ? distance : sqrt(distance);
    const float reach = (length * scale + query->slack) * (1.0f + 0x1p-14f) + 0x1p-10f;
    return (int)SMALLER(0.5f * reach * reach + 3.0f, (float)BEYOND_SCORES) << BLOCK_BITS;
}

INLINE void insert(__global Neighbour *list, int k, Neighbour entry)
{
    int place = k - 1;
    AS_WRITTEN for (; place > 0 && entry < list[place - 1]; place--)
        list[place] = list[place - 1];
    list[place] = entry;
}

// Skips NaN. Positive floats order as their bits do, and compilers vectorise a maximum of integers.
INLINE float longest_of(__global const float *lengths, int count)
{
    int most = 0;
    for (int i = 0; i < count; i++)
        most = LARGER(lengths[i] > 0.0f ? as_int(lengths[i]) : 0, most);
    return as_float(most);
}

// A work-item takes `share` queries through the train rows, a block at a time, which stays in the cache for them all.
// A query measures a block's rows exactly, the lowest key first, until the next key proves that the rest are too far.
// With `resume`, `results` holds the neighbours found among earlier rows.
__kernel OWN_VECTORS void scan_grid(
    INPUT(queries), int query_count, INPUT(train), int train_count, int pieces, int form, __global const int4 *jobs,
    __global const float *scale, __global const uint *restrict packed, __global const float *restrict moved,
    int train_origin, int words, int share, int first_row, OUTPUT(results), int k, int resume)
{
    const Job job = this_job(jobs, query_count, train_count);
    const int first = get_global_id(0) * share, count = min(share, job.query_count - first);
    const int query_start = job.query_start + first, train_start = train_origin + job.train_start;
    const float train_moved = longest_of(moved + train_start, job.train_count);
    Query own[MOST_SHARE];
    AS_WRITTEN for (int q = 0; q < min(share, query_count - first); q++) {
        Query *query = own + q;
        query->list = ROW(Neighbour, results, 0, slot_of(first + q, query_count));
        AS_WRITTEN for (int i = 0; !resume && i < k; i++)
            query->list[i] = NOBODY;
        if (q < count) {
            query->row = DESCRIPTOR(queries, query_start + q);
            query->slack = moved[query_start + q] + train_moved;
            query->beyond = query->slack >= 0.0f ? key_beyond(query, k, form, *scale) : 0;
        }
    }

#define TRAIN_ROW(key) DESCRIPTOR(train, job.train_start + start + key % BLOCK)
    for (int start = 0; start < job.train_count; start += BLOCK) {
        __global const uint *block = packed + WORD_OF(train_start + start, 0);
        for (int tile = 0; tile < count; tile += QUERIES) {
            Keys keys[QUERIES];
            score_block(keys, packed + WORD_OF(query_start + tile, 0), block, min(BLOCK, job.train_count - start), words);
            // The first row of every query is on its way from memory before any is measured.
            uint lowest[QUERIES];
            EACH(q, QUERIES) {
                lowest[q] = lowest_key(keys + q);
                if (tile + q < count && lowest[q] < own[tile + q].beyond)
                    AS_WRITTEN for (int piece = 0; piece < pieces; piece += PIECES_IN_LINE)
                        PREFETCH(TRAIN_ROW(lowest[q]) + piece);
            }
            AS_WRITTEN for (int q = 0; q < min(QUERIES, count - tile); q++) {
                Query *query = own + tile + q;
                for (uint key = lowest[q]; key < query->beyond; key = lowest_key(keys + q)) {
                    keys[q].each[key % BLOCK] = UINT_MAX;
                    const uint code = distance_code(query->row, TRAIN_ROW(key), pieces, form);
                    const Neighbour found = NEIGHBOUR(code, first_row + start + key % BLOCK);
                    if (code < NO_DISTANCE && found < query->list[k - 1]) {
                        insert(query->list, k, found);
                        query->beyond = key_beyond(query, k, form, *scale);
                    }
                }
            }
        }
    }
}
