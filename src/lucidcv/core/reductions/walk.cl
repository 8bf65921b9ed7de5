// How a kernel visits every pixel once, as walk.py planned it.
// A region (an image, a row or a tile) is cut along its rows into chunks of REPEATS * LANES pixels. Each
// work-group takes a run of one region's chunks, and its items take those in turn. On a CPU a group is one item.

#include "core/primitives/group.cl"
#include "runtime/vectors.cl"

#define GROUP_INDEX ((uint)get_global_id(0) / GROUP_SIZE)
#define CHUNK_PIXELS (REPEATS * LANES)

typedef struct {
    int image, left, top, cols, row_chunks;
    int y, chunk;  // in the region
    int done, share;  // of the group's run
} Walk;

INLINE Walk start_walk(int8 plan) {
    const int cols = plan.s0, rows = plan.s1, across = plan.s2, down = plan.s3, groups = plan.s4, share = plan.s5;
    const int region = GROUP_INDEX / groups, row_chunks = (cols + CHUNK_PIXELS - 1) / CHUNK_PIXELS;
    const index_t first = (index_t)(GROUP_INDEX % groups) * share, own = first + ITEM;
    const Walk walk = {
        region / across / down, region % across * cols, region / across % down * rows, cols, row_chunks,
        own / row_chunks, own % row_chunks,
        ITEM, min((index_t)share, (index_t)rows * row_chunks - first),
    };
    return walk;
}

#define FOR_EACH_CHUNK(walk)                                                                                \
    for (; walk.done < walk.share; walk.y += walk.chunk / walk.row_chunks, walk.chunk %= walk.row_chunks)  \
        for (const int end = min(walk.row_chunks, walk.chunk + walk.share - walk.done); walk.chunk < end;  \
             walk.chunk += GROUP_SIZE, walk.done += GROUP_SIZE)

// The pixels from the chunk's start to the end of its row.
#define PIXELS_LEFT(walk) (walk.cols - walk.chunk * CHUNK_PIXELS)
#define CHUNK_OF(name, type, channels, walk) \
    (ROW(const type, name, walk.image, walk.top + walk.y) + ((index_t)walk.left + (index_t)walk.chunk * CHUNK_PIXELS) * channels)

// A chunk's elements, as they lie in memory.
#define CHUNK_TYPE(type, channels) union { VECTOR(type) vectors[channels * REPEATS]; type elements[channels * CHUNK_PIXELS]; }

#if LANES == 1
#define LOAD_WHOLE(chunk, type, count, words, address) for (int c = 0; c < count; c++) chunk.elements[c] = address[c]
#else
#define LOAD_WHOLE(chunk, type, count, words, address)                       \
    LOAD_LOOSE(whole, type, count, words, ((__global const uchar *)address)); \
    UNROLLED for (int c = 0; c < count; c++) chunk.vectors[c] = whole.vectors[c]
#endif

// Defines a function that reads a chunk, with `filler` in place of all but the first `pixels`.
#define CHUNK_READER(name, Result, type, channels, words)                                             \
    INLINE void name(Result *chunk, __global const type *address, int pixels, type filler) {          \
        if (pixels >= CHUNK_PIXELS) {                                                                 \
            LOAD_WHOLE((*chunk), type, channels * REPEATS, words, address);                           \
        } else {                                                                                      \
            Result end;                                                                               \
            for (int c = 0; c < channels * REPEATS; c++) end.vectors[c] = filler;                     \
            for (int i = 0; i < pixels * channels; i++) end.elements[i] = address[i];                 \
            UNROLLED for (int c = 0; c < channels * REPEATS; c++) chunk->vectors[c] = end.vectors[c]; \
        }                                                                                             \
    }

typedef CHUNK_TYPE(T, CN) Chunk;
typedef CHUNK_TYPE(uchar, 1) MaskChunk;
CHUNK_READER(fill_chunk, Chunk, T, CN, CHUNK_WORDS)
CHUNK_READER(fill_mask_chunk, MaskChunk, uchar, 1, MASK_WORDS)

// Each declares `chunk`. Oclgrind cannot run a function that returns such a union.
#define READ_AT(chunk, address, pixels, filler) Chunk chunk; fill_chunk(&chunk, address, pixels, filler)
#define READ(chunk, name, walk, filler) READ_AT(chunk, CHUNK_OF(name, T, CN, walk), PIXELS_LEFT(walk), filler)
#define READ_MASK(chunk, name, walk) \
    MaskChunk chunk; fill_mask_chunk(&chunk, CHUNK_OF(name, uchar, 1, walk), PIXELS_LEFT(walk), 0)
