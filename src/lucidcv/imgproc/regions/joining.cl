// Finds the runs of a mask, joins those that touch, and numbers the roots.

#define LANES 16

#include "core/primitives/prefix_sum.cl"
#include "core/primitives/union_find.cl"
#include "runs.cl"

// A bit for each of a row's next 32 pixels that is not 0, where `left` remain.
INLINE uint nonzero_bits(__global const uchar *pixels, int left)
{
    uint bits = 0;
    if (left < WORD_BITS) {
        for (int i = 0; i < left; i++)
            bits |= (uint)(pixels[i] != 0) << i;
        return bits;
    }
    // The sum carries into the top bit of each byte that is not 0, and the product gathers those bits.
#if CPU_SHAPED
    UNROLLED for (int i = 0; i < WORD_BITS; i += 8) {
        const ulong eight = LOOSE(ulong, pixels + i), low = 0x7f7f7f7f7f7f7f7ful;
        bits |= (uint)(((((eight & low) + low) | eight) & ~low) * 0x0002040810204081ul >> 56) << i;
    }
#else
    LOAD_LOOSE(loaded, uchar, WORD_BITS / LANES, 4, pixels);
    UNROLLED for (int i = 0; i < WORD_BITS; i += 4) {
        const uint four = loaded.words[i / 4], low = 0x7f7f7f7fu;
        bits |= ((((four & low) + low) | four) & ~low) * 0x00204081u >> 28 << i;
    }
#endif
    return bits;
}

// A work-group to a strip, and an item to a word.
__kernel OWN_VECTORS void find_runs(
    INPUT(src), int cols, int rows, __global Word *bitmap, __global uint *parents, __global int *run_counts, int strips, int words, uint most_runs)
{
    __local int sums[GROUP_X];
    const int strip = get_global_id(1), y = strip % strips * STRIP_ROWS;
    const bool has_bottom = STRIP_ROWS == 2 && y + 1 < rows;
    __global const uchar *top = ROW(uchar, src, strip / strips, y), *bottom = top + (has_bottom ? src_step : 0);
    const uint first_run = strip * most_runs;
    int runs = 0;
    for (int across = ITEM; across - ITEM < words; across += GROUP_SIZE) {
        const int x = across * WORD_BITS;
        Word word = {0, 0, 0, 0};
        if (across < words) {
            word.top = nonzero_bits(top + x, cols - x);
            word.bottom = STRIP_ROWS == 1 ? word.top : has_bottom ? nonzero_bits(bottom + x, cols - x) : 0;
            const uint columns = word.top | word.bottom, goes_on = x && (top[x - 1] | bottom[x - 1]);
            word.starts = columns & ~(columns << 1 | goes_on);
        }
        const PrefixSum started = group_prefix_sum(popcount(word.starts), sums);
        word.next_run = first_run + runs + started.before;
        runs += started.total;
        if (across < words)
            bitmap[(index_t)strip * words + across] = word;
    }
    for (uint run = first_run + ITEM; run < first_run + runs; run += GROUP_SIZE)
        parents[run] = run;
    if (ITEM == 0)
        run_counts[strip] = runs;
}

// The columns at which a word's runs begin to touch those of the strip above.
INLINE uint contacts_of(__global const Word *word, int across, int words)
{
    const uint own = word[0].top, above = word[-words].bottom;
    // Whether the pixel to the left of each is set.
    const uint own_left = own << 1 | (across ? word[-1].top >> (WORD_BITS - 1) : 0);
    const uint above_left = above << 1 | (across ? word[-words - 1].bottom >> (WORD_BITS - 1) : 0);
    return (DIAGONALS ? (own | own_left) & (above | above_left) : own & above) & ~(own_left & above_left);
}

// On a CPU, an item joins the runs within a band of strips, which are its OWN_NODES. In a second launch, it joins the
// band to the one above.
__kernel OWN_VECTORS void join_bands(__global const Word *restrict bitmap, __global uint *parents, int strips, int words)
{
    const int top = get_global_id(0) * BAND_STRIPS, end = min(top + (OWN_NODES ? BAND_STRIPS : 1), strips);
    for (int down = max(top + OWN_NODES, 1); down < end; down++) {
        __global const Word *word = bitmap + ((index_t)get_global_id(1) * strips + down) * words;
        for (int across = 0; across < words; across++, word++)
            for (uint rest = contacts_of(word, across, words); rest; rest &= rest - 1)
                join_sets(parents, run_at(word[0], lowest_bit(rest)), run_at(word[-words], lowest_bit(rest)));
    }
}

// The runs that may start in a strip of a tile, and one that comes in from the left.
#define TILE_RUNS (TILE_WORDS * WORD_BITS / 2 + 1)

// On a GPU, a work-group joins the runs of a tile in local memory. Its first strip is the last of the tile above.
__kernel void join_tiles(__global const Word *restrict bitmap, __global uint *parents, int strips, int words)
{
    __local uint tile_parents[TILE_STRIPS * TILE_RUNS], first_runs[TILE_STRIPS];
    const int tiles_across = (words + TILE_WORDS - 1) / TILE_WORDS, tile = get_global_id(1);
    const int left = tile % tiles_across * TILE_WORDS, top = tile / tiles_across * (TILE_STRIPS - 1);
    const int height = min(TILE_STRIPS, strips - top);
    bitmap += ((index_t)get_global_id(2) * strips + top) * words + left;
    for (int node = ITEM; node < height * TILE_RUNS; node += GROUP_SIZE)
        tile_parents[node] = node;
    for (int down = ITEM; down < height; down += GROUP_SIZE)
        first_runs[down] = bitmap[(index_t)down * words].next_run - 1;
    SYNC(CLK_LOCAL_MEM_FENCE);

    for (int i = TILE_WORDS + ITEM; i < height * TILE_WORDS; i += GROUP_SIZE) {
        const int across = i % TILE_WORDS, down = i / TILE_WORDS;
        if (left + across >= words)
            continue;
        __global const Word *word = bitmap + (index_t)down * words + across;
        Word own = word[0], above = word[-words];
        own.next_run += down * TILE_RUNS - first_runs[down];
        above.next_run += (down - 1) * TILE_RUNS - first_runs[down - 1];
        for (uint rest = contacts_of(word, left + across, words); rest; rest &= rest - 1)
            join_in_group(tile_parents, run_at(own, lowest_bit(rest)), run_at(above, lowest_bit(rest)));
    }
    SYNC(CLK_LOCAL_MEM_FENCE);

    for (uint node = ITEM; node < height * TILE_RUNS; node += GROUP_SIZE) {
        const uint root = root_in_group(tile_parents, node);
        join_sets(parents, first_runs[node / TILE_RUNS] + node % TILE_RUNS, first_runs[root / TILE_RUNS] + root % TILE_RUNS);
    }
}

// A work-group hangs the runs of a strip right under their roots, and numbers the roots among them.
__kernel OWN_VECTORS void number_roots(__global uint *parents, __global const int *run_counts, __global int *root_counts, uint most_runs)
{
    __local int sums[GROUP_X];
    const int strip = get_global_id(1);
    const uint first_run = strip * most_runs, end = first_run + run_counts[strip];
    int roots = 0;
    for (uint run = first_run + ITEM; run - ITEM < end; run += GROUP_SIZE) {
        const uint root = run < end ? root_of(parents, run) : 0;
        const bool is_root = run < end && root == run;
        const PrefixSum found = group_prefix_sum(is_root, sums);
        if (run < end)
            set_parent(parents, run, is_root ? ROOT_MARK + roots + found.before : root);
        roots += found.total;
    }
    if (ITEM == 0)
        root_counts[strip] = roots;
}
