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
#define LINE_BYTES 64
#define PIECE_WORDS (BINARY || FLOATS ? 4 : 16)


#if CPU_SHAPED && __has_builtin(__builtin_prefetch)
// A processor does not foresee reads that hop between rows. A prefetch may look past the array.
INLINE void prefetch_ahead(Row first, index_t step, int piece)
{
    const size_t start = (size_t)(first + piece * RUNS) + 2 * RUNS * (size_t)step;
    EACH(line, RUNS * sizeof(*first) / LINE_BYTES) __builtin_prefetch((const void *)(start + line * LINE_BYTES));
}
#else
#define prefetch_ahead(first, step, piece)
#endif

typedef JOIN(WORD, QUERIES) Column;
typedef JOIN(float, QUERIES) Scores;
typedef JOIN(uint, QUERIES) Keys;

INLINE void read_piece(Row piece, Word *words)
{
#if !BINARY && !FLOATS
    vstore16(convert_float16(as_uchar16(*piece)), 0, words);
#elif CPU_SHAPED
    // Word by word, as a broadcast from memory is free.
    EACH(i, PIECE_WORDS) words[i] = ((__global const Word *)piece)[i];
#else
    vstore4(*(__global const JOIN(WORD, 4) *)piece, 0, words);
#endif
}

INLINE Column terms(Column queries, Word word)
{
#if METRIC == HAMMING
    return POPCOUNT(queries ^ word);
#elif METRIC == HAMMING2
    return POPCOUNT(((queries ^ word) | ((queries ^ word) >> 1)) & 0x55555555u);
#else
    return queries - word;
#endif
}

#if BINARY
#define ADD(sums, term) ((sums) + (term))
#elif METRIC == L1
#define ADD(sums, term) ((sums) + fabs(term))
#else
#define ADD(sums, term) ((sums) + (term) * (term))
#endif

// Interleaves the words of each QUERIES queries: a work-item to a piece. Padding repeats the last query.
__kernel void interleave_queries(INPUT(queries), int query_count, int pieces, __global Word *restrict columns)
{
    const int query = get_global_id(0) / pieces, piece = get_global_id(0) % pieces, tile = query / QUERIES;
    if (tile * QUERIES >= query_count)
        return;
    Word words[PIECE_WORDS];
    read_piece(DESCRIPTOR(queries, min(query, query_count - 1)) + piece, words);
    columns += ((size_t)tile * pieces + piece) * PIECE_WORDS * QUERIES + query % QUERIES;
    EACH(i, PIECE_WORDS) columns[i * QUERIES] = words[i];
}

__kernel OWN_VECTORS void screen_direct(
    __global const Column *restrict columns, int query_count, INPUT(train), int train_count, int pieces, int form,
    __global const int4 *jobs, INPUT(mask), int transposed, __global uint2 *restrict keys, int buckets, int depth)
{
    const uint group = get_global_id(0) / GROUP, query_tiles = (query_count + QUERIES - 1) / QUERIES;
    const int tile = group % query_tiles, bucket = group / query_tiles;
    const int first_row = bucket * depth, end = min(depth, train_count - first_row);
    columns += (size_t)tile * pieces * PIECE_WORDS;

    Keys best = NO_KEY, second = NO_KEY;
    for (int position = ITEM; position < end; position += RUNS * GROUP) {
        Row rows[RUNS];
        Column sums[RUNS];
        EACH(r, RUNS) {
            rows[r] = DESCRIPTOR(train, first_row + min(position + r * GROUP, end - 1));
            sums[r] = 0;
        }
#if !CPU_SHAPED
#pragma unroll 2
#endif
        for (int piece = 0; piece < pieces; piece++) {
            prefetch_ahead(rows[0], train_step, piece);
            Word words[RUNS][PIECE_WORDS];
            EACH(r, RUNS) read_piece(rows[r] + piece, words[r]);
            EACH(i, PIECE_WORDS) {
                const Column column = columns[piece * PIECE_WORDS + i];
                EACH(r, RUNS) {
                    const Column term = terms(column, words[r][i]);
                    sums[r] = ADD(sums[r], term);
                }
            }
        }

        EACH(r, RUNS) {
            const int place = position + r * GROUP;
            const Scores sum = JOIN(convert_float, QUERIES)(sums[r]);
            Scores scores = sum < LARGEST_SCORE ? sum : LARGEST_SCORE;
            if (METRIC == L2 && form == FORM_ROOT)
                scores = sqrt(scores);
            Keys key = sum == sum ? (JOIN(as_uint, QUERIES)(scores) & SCORE_MASK) | (uint)place : NO_KEY;
            if (mask) {
                int flags[QUERIES];
                EACH(q, QUERIES) flags[q] = MASK_AT(tile * QUERIES + q, first_row + place);
                key = JOIN(vload, QUERIES)(0, flags) != 0 ? key : NO_KEY;
            }
            if (place < end)
                KEEP_TWO(best, second, key);
        }
    }

    uint bests[QUERIES], seconds[QUERIES];
    JOIN(vstore, QUERIES)(best, 0, bests);
    JOIN(vstore, QUERIES)(second, 0, seconds);
    __local uint2 found[QUERIES][GROUP];
    EACH(q, QUERIES) found[q][ITEM] = (uint2)(bests[q], seconds[q]);
    SYNC();
    for (int q = ITEM; q < min(QUERIES, query_count - tile * QUERIES); q += GROUP) {
        uint2 two = NO_KEY;
        for (int item = 0; item < GROUP; item++) {
            const uint2 other = found[q][(item + q) % GROUP];
            two = (uint2)(min(two.x, other.x), min(min(two.y, other.y), max(two.x, other.x)));
        }
        keys[(size_t)(tile * QUERIES + q) * buckets + bucket] = two;
    }
}
