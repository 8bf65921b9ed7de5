// The screen for a few queries, where packing the train rows would cost more than it saves.
//
// A work-group measures QUERIES queries against one bucket of adjacent rows, read where they lie, and
// the scores are the distances. The queries are a vector's lanes, and a work-item meets them with
// each word of RUNS rows, broadcast. The next groups read those rows from the cache, for other queries.

#if CPU_SHAPED
#define VECTOR_WIDTH QUERIES
#endif
#include "score.cl"
#include "distance.cl"

// A sum that overflows counts as this, which is still a lower bound.
#define LARGEST_SCORE 0x1p120f
#define LINE_PIECES 4
#define PIECE_WORDS (BINARY || FLOATS ? 4 : 16)


typedef JOIN(WORD, QUERIES) Column;
typedef JOIN(float, QUERIES) Scores;
typedef JOIN(uint, QUERIES) Keys;

INLINE void split_piece(uint4 piece, Word *words)
{
#if BINARY
    vstore4(piece, 0, words);
#elif FLOATS
    vstore4(as_float4(piece), 0, words);
#else
    vstore16(convert_float16(as_uchar16(piece)), 0, words);
#endif
}

INLINE Column add_term(Column sums, Column queries, Word word)
{
#if METRIC == HAMMING
    return sums + POPCOUNT(queries ^ word);
#elif METRIC == HAMMING2
    return sums + POPCOUNT(((queries ^ word) | ((queries ^ word) >> 1)) & 0x55555555u);
#elif METRIC == L1
    return sums + fabs(queries - word);
#else
    return sums + (queries - word) * (queries - word);
#endif
}

// A GPU's work-group carries so many pieces of its rows at a time into local memory, with coalesced reads.
#define STAGE_PIECES 8

typedef union {
    struct {
        // The spare piece puts neighbouring rows in different banks.
        uint4 rows[RUNS * GROUP_X][STAGE_PIECES + 1];
        Column columns[STAGE_PIECES * PIECE_WORDS];
    } input;
    uint2 found[QUERIES][GROUP_X];
} Stage;

// A work-item's share of the stage that begins at piece `start`.
INLINE void pick_up(uint4 *carried, __global const uchar *first, index_t step, int count, int start, int pieces)
{
    EACH(i, RUNS * STAGE_PIECES) {
        const uint place = i * GROUP_X + ITEM;
        const int row = min((int)(place / STAGE_PIECES), count - 1), piece = start + place % STAGE_PIECES;
        carried[i] = piece < pieces ? ((Row)(first + row * step))[piece] : 0;
    }
}

// Sums the terms of rows ITEM, ITEM + GROUP_X and so on from `first`. Those past `count` repeat the last.
INLINE void add_terms(Column *sums, __global const Column *columns, __global const uchar *first, index_t step,
                      int count, int pieces, __local Stage *stage)
{
#if CPU_SHAPED
    Row rows[RUNS];
    EACH(r, RUNS) rows[r] = (Row)(first + min(r * GROUP_X + ITEM, count - 1) * step);
    for (int piece = 0; piece < pieces; piece++) {
        // A processor does not foresee reads that hop between rows.
        EACH(line, RUNS / LINE_PIECES)
            PREFETCH((Row)(first + 2 * RUNS * (size_t)step) + piece * RUNS + line * LINE_PIECES);
        Word words[RUNS][PIECE_WORDS];
        EACH(r, RUNS) {
            // Word by word where they need no conversion, as a broadcast from memory is free.
            if (PIECE_WORDS == 4)
                EACH(i, 4) words[r][i] = ((__global const Word *)(rows[r] + piece))[i];
            else
                split_piece(rows[r][piece], words[r]);
        }
        EACH(i, PIECE_WORDS) EACH(r, RUNS) sums[r] = add_term(sums[r], columns[piece * PIECE_WORDS + i], words[r][i]);
    }
#else
    uint4 carried[RUNS * STAGE_PIECES];
    pick_up(carried, first, step, count, 0, pieces);
    int start = 0;
    do {
        const int staged = min(pieces - start, STAGE_PIECES);
        SYNC(ALL_MEMORY);
        for (int i = ITEM; i < staged * PIECE_WORDS; i += GROUP_X)
            stage->input.columns[i] = columns[start * PIECE_WORDS + i];
        EACH(i, RUNS * STAGE_PIECES) {
            const uint place = i * GROUP_X + ITEM;
            stage->input.rows[place / STAGE_PIECES][place % STAGE_PIECES] = carried[i];
        }
        SYNC(ALL_MEMORY);
        // The next loads are under way during the arithmetic.
        if (start + STAGE_PIECES < pieces)
            pick_up(carried, first, step, count, start + STAGE_PIECES, pieces);
        for (int piece = 0; piece < staged; piece++) {
            Word words[RUNS][PIECE_WORDS];
            EACH(r, RUNS) split_piece(stage->input.rows[r * GROUP_X + ITEM][piece], words[r]);
            EACH(i, PIECE_WORDS) EACH(r, RUNS)
                sums[r] = add_term(sums[r], stage->input.columns[piece * PIECE_WORDS + i], words[r][i]);
        }
        start += STAGE_PIECES;
    } while (start < pieces);
#endif
}

// Interleaves the words of each QUERIES queries: a work-item to a piece. Padding repeats the last query.
__kernel void interleave_queries(INPUT(queries), int query_count, int pieces, __global Word *restrict columns)
{
    const int query = get_global_id(0) / pieces, piece = get_global_id(0) % pieces, tile = query / QUERIES;
    if (tile * QUERIES >= query_count)
        return;
    Word words[PIECE_WORDS];
    split_piece(DESCRIPTOR(queries, min(query, query_count - 1))[piece], words);
    columns += ((size_t)tile * pieces + piece) * PIECE_WORDS * QUERIES + query % QUERIES;
    EACH(i, PIECE_WORDS) columns[i * QUERIES] = words[i];
}

__kernel OWN_VECTORS void screen_direct(
    __global const Column *restrict columns, int query_count, INPUT(train), int train_count, int pieces, int form,
    __global const int4 *jobs, INPUT(mask), int transposed, __global uint2 *restrict keys, int buckets, int depth)
{
    const uint group = get_global_id(0) / GROUP_X, query_tiles = (query_count + QUERIES - 1) / QUERIES;
    const int tile = group % query_tiles, bucket = group / query_tiles;
    const int first_row = bucket * depth, end = min(depth, train_count - first_row);
    columns += (size_t)tile * pieces * PIECE_WORDS;

    __local Stage stage;
    Keys best = NO_KEY, second = NO_KEY;
    int position = 0;
    do {
        Column sums[RUNS];
        EACH(r, RUNS) sums[r] = 0;
        __global const uchar *first = ROW(const uchar, train, 0, first_row + position);
        add_terms(sums, columns, first, train_step, end - position, pieces, &stage);

        EACH(r, RUNS) {
            const int place = position + r * GROUP_X + ITEM;
            const Scores sum = JOIN(convert_float, QUERIES)(sums[r]);
            Scores scores = sum < LARGEST_SCORE ? sum : LARGEST_SCORE;
            if (METRIC == L2 && form == FORM_ROOT)
                scores = sqrt(scores);
            Keys key = sum == sum ? (JOIN(as_uint, QUERIES)(scores) & SCORE_MASK) | (uint)place : NO_KEY;
            if (mask) {
                int flags[QUERIES];
                for (int q = 0; q < QUERIES; q++)
                    flags[q] = MASK_AT(tile * QUERIES + q, first_row + place);
                key = JOIN(vload, QUERIES)(0, flags) != 0 ? key : NO_KEY;
            }
            if (place < end)
                KEEP_TWO(best, second, key);
        }
        position += RUNS * GROUP_X;
    } while (position < end);

    uint bests[QUERIES], seconds[QUERIES];
    JOIN(vstore, QUERIES)(best, 0, bests);
    JOIN(vstore, QUERIES)(second, 0, seconds);
    SYNC(ALL_MEMORY);
    EACH(q, QUERIES) stage.found[q][ITEM] = (uint2)(bests[q], seconds[q]);
    SYNC(ALL_MEMORY);
    for (int q = ITEM; q < min(QUERIES, query_count - tile * QUERIES); q += GROUP_X) {
        uint2 two = NO_KEY;
        for (int item = 0; item < GROUP_X; item++) {
            const uint2 other = stage.found[q][(item + q) % GROUP_X];
            two = (uint2)(min(two.x, other.x), min(min(two.y, other.y), max(two.x, other.x)));
        }
        keys[(size_t)(tile * QUERIES + q) * buckets + bucket] = two;
    }
}
