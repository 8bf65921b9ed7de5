// Histogram equalisation. Each work-group makes the table of new levels from the parts of its image's
// histogram, which is quicker than a launch for that, and then applies it to its run of chunks.

#include "core/reductions/walk.cl"

#define LEVELS 256
#define BLOCK 16
#define SLICES (GROUP > LEVELS ? GROUP / LEVELS : 1)
#if CPU_SHAPED
#define SHARED
#define WAIT_FOR_GROUP
#else
#define SHARED __local
#define WAIT_FOR_GROUP barrier(CLK_LOCAL_MEM_FENCE)
#endif

#if EXACT_DIVISION
#define QUOTIENT(a, b) ((a) / (b))
#else
EXACT_QUOTIENT()
#define QUOTIENT exact_quotient
#endif

typedef union { uchar levels[LEVELS]; uint16 words[LEVELS / 64]; } Table;

#if CPU_SHAPED
#define PICK(v, at) (uint16)(v[at.s0], v[at.s1], v[at.s2], v[at.s3], v[at.s4], v[at.s5], v[at.s6], v[at.s7], \
                             v[at.s8], v[at.s9], v[at.sa], v[at.sb], v[at.sc], v[at.sd], v[at.se], v[at.sf])
#endif

INLINE uchar16 looked_up(SHARED const Table *table, Chunk chunk) {
#if CPU_SHAPED && defined(__clang__) && defined(__ENDIAN_LITTLE__)
    // The table stays in four vectors, and picking from one is a single permutation.
    const uint16 levels = TO_VECTOR(uint, chunk.vectors[0]), at = levels >> 2 & 15;
    const uint16 a = table->words[0], b = table->words[1], c = table->words[2], d = table->words[3];
    const uint16 low = (levels & 64) != 0 ? PICK(b, at) : PICK(a, at), high = (levels & 64) != 0 ? PICK(d, at) : PICK(c, at);
    return TO_VECTOR(uchar, (levels > 127 ? high : low) >> (levels & 3) * 8);
#else
    UNROLLED for (int lane = 0; lane < LANES; lane++) chunk.elements[lane] = table->levels[chunk.elements[lane]];
    return chunk.vectors[0];
#endif
}

// The walk is over `cols` and some more, as the chunks of a row start where `dst` is aligned.
__kernel OWN_VECTORS void equalize(INPUT(src), __global const uint *restrict partials, OUTPUT(dst), int parts, int cols, int8 plan)
{
    SHARED index_t counts[SLICES * LEVELS], blocks[LEVELS / BLOCK];
    SHARED Table table;
    Walk walk = start_walk(plan);
    partials += (index_t)walk.image * parts * LEVELS;
    for (int i = ITEM; i < SLICES * LEVELS; i += GROUP_SIZE) {
        index_t count = 0;
        _Pragma("unroll 16") for (int part = i / LEVELS; part < parts; part += SLICES) count += partials[part * LEVELS + i % LEVELS];
        counts[i] = count;
    }
    WAIT_FOR_GROUP;
    for (int level = ITEM; level < LEVELS; level += GROUP_SIZE)
        for (int slice = 1; slice < SLICES; slice++) counts[level] += counts[slice * LEVELS + level];
    WAIT_FOR_GROUP;
    for (int block = ITEM; block < LEVELS / BLOCK; block += GROUP_SIZE) {
        index_t sum = 0;
        for (int level = block * BLOCK; level < (block + 1) * BLOCK; level++) counts[level] = sum += counts[level];
        blocks[block] = sum;
    }
    WAIT_FOR_GROUP;

    // The darkest level that occurs becomes 0, and an image of one level stays.
    index_t total = 0, darkest = 0;
    int first = 0;
    for (int block = LEVELS / BLOCK - 1; block >= 0; block--) total += blocks[block], first = blocks[block] ? block : first;
    for (int i = BLOCK - 1; i >= 0; i--) darkest = counts[first * BLOCK + i] ? counts[first * BLOCK + i] : darkest;
    const float scale = QUOTIENT(LEVELS - 1.0f, (float)(total - darkest));
    for (int level = ITEM; level < LEVELS; level += GROUP_SIZE) {
        index_t sum = counts[level] - darkest;
        for (int block = 0; block < level / BLOCK; block++) sum += blocks[block];
        table.levels[level] = total == darkest ? level : convert_uchar_sat_rte(sum * scale);
    }
    WAIT_FOR_GROUP;

    FOR_EACH_CHUNK(walk) {
        __global const uchar *levels = ROW(const uchar, src, walk.image, walk.y);
        __global uchar *results = ROW(uchar, dst, walk.image, walk.y);
        const int x = walk.chunk * LANES - (int)((uint)ROW_OFFSET(dst, walk.image, walk.y) % LANES);
        if (x >= 0 && x + LANES <= cols) {
            READ_AT(chunk, levels + x, LANES, 0);
            *(__global uchar16 *)(results + x) = looked_up(&table, chunk);
        } else {
            for (int i = max(x, 0); i < min(x + LANES, cols); i++) results[i] = table.levels[levels[i]];
        }
    }
}
