// Histogram equalisation. Each work-group makes the table of new levels from the parts of its image's
// histogram, which is quicker than a launch for that, and then applies it to its run of chunks.

#include "core/reductions/walk.cl"

#define LEVELS 256
#define BLOCK 16
#define READS (CPU_SHAPED ? 1 : 5)  // that are under way at once
#define QUADS (LEVELS / 4)
#define SLICES (GROUP > QUADS ? GROUP / QUADS : 1)
#if CPU_SHAPED
#define SHARED
#define STORE STORE_LOOSE
#else
#define SHARED __local
#define STORE STORE_ALIGNED
#endif

#include "runtime/quotient.cl"

// The walk is over `cols` and some more, as the chunks of a row start where `dst` is aligned.
__kernel OWN_VECTORS void equalize(INPUT(src), __global const uint4 *restrict partials, OUTPUT(dst), int parts, int cols, int8 plan)
{
    SHARED index_t counts[SLICES * LEVELS], blocks[LEVELS / BLOCK], firsts[LEVELS / BLOCK];
    SHARED uchar table[LEVELS];
    Walk walk = start_walk(plan);
    partials += (index_t)walk.image * parts * QUADS;
    for (int i = ITEM; i < SLICES * QUADS; i += GROUP_SIZE) {
        index_t a = 0, b = 0, c = 0, d = 0;
        for (int first = i / QUADS; first < parts; first += READS * SLICES)
            UNROLLED for (int read = 0, part = first; read < READS; read++, part += SLICES) {
                const uint4 more = part < parts ? partials[part * QUADS + i % QUADS] : 0;
                a += more.x, b += more.y, c += more.z, d += more.w;
            }
        counts[4 * i] = a, counts[4 * i + 1] = b, counts[4 * i + 2] = c, counts[4 * i + 3] = d;
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
    for (int level = ITEM; level < LEVELS; level += GROUP_SIZE) {
        index_t sum = 0;
        UNROLLED for (int slice = 0; slice < SLICES; slice++) sum += counts[slice * LEVELS + level];
        counts[level] = sum;
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
    // Every group repeats this, so it is summed by blocks, with one barrier. group_prefix_sum would take twenty.
    for (int block = ITEM; block < LEVELS / BLOCK; block += GROUP_SIZE) {
        index_t sums[BLOCK], sum = 0, first = 0;
        UNROLLED for (int i = 0; i < BLOCK; i++) sums[i] = sum += counts[block * BLOCK + i], first = first ? first : sum;
        UNROLLED for (int i = 0; i < BLOCK; i++) counts[block * BLOCK + i] = sums[i];
        blocks[block] = sum;
        firsts[block] = first;
    }
    SYNC(CLK_LOCAL_MEM_FENCE);

    // The darkest level that occurs becomes 0, and an image of one level stays.
    for (int level = ITEM; level < LEVELS; level += GROUP_SIZE) {
        index_t sum = counts[level], total = 0, darkest = 0;
        UNROLLED for (int block = 0; block < LEVELS / BLOCK; block++) {
            sum += block < level / BLOCK ? blocks[block] : 0;
            total += blocks[block];
            darkest = darkest ? darkest : firsts[block];
        }
        const float scale = QUOTIENT(LEVELS - 1.0f, (float)(total - darkest));
        table[level] = total == darkest ? level : as_int((sum - darkest) * scale + FLOAT_ROUNDER);
    }
    SYNC(CLK_LOCAL_MEM_FENCE);

    FOR_EACH_CHUNK(walk) {
        __global const uchar *levels = ROW(const uchar, src, walk.image, walk.y);
        __global uchar *results = ROW(uchar, dst, walk.image, walk.y);
        const int x = walk.chunk * LANES - (int)((uint)ROW_OFFSET(dst, walk.image, walk.y) % LANES);
        if (x >= 0 && x + LANES <= cols) {
            READ_AT(chunk, levels + x, LANES, 0);
            // A CPU reads a byte from memory faster than it takes one out of a vector.
            volatile __global const uchar *singly = levels + x;
            UNROLLED for (int lane = 0; lane < LANES; lane++) chunk.elements[lane] = table[CPU_SHAPED ? singly[lane] : chunk.elements[lane]];
            STORE(chunk.vectors[0], uchar, results + x, 0);
        } else {
            for (int i = max(x, 0); i < min(x + LANES, cols); i++) results[i] = table[levels[i]];
        }
    }
}
