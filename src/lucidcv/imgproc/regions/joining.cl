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

// An item joins the runs of a word to those above, once for each stretch along which they touch.
__kernel OWN_VECTORS void join_runs(__global const Word *restrict bitmap, __global uint *parents, int strips, int words)
{
    const int across = get_global_id(0), down = get_global_id(1) + 1;
    if (across >= words || down >= strips)
        return;
    __global const Word *place = bitmap + ((index_t)get_global_id(2) * strips + down) * words + across;
    const Word own = place[0], above = place[-words];
    // Whether the pixel to the left of each is set.
    const uint own_left = own.top << 1 | (across ? place[-1].top >> (WORD_BITS - 1) : 0);
    const uint above_left = above.bottom << 1 | (across ? place[-words - 1].bottom >> (WORD_BITS - 1) : 0);
    const uint touching = DIAGONALS ? (own.top | own_left) & (above.bottom | above_left) : own.top & above.bottom;
    for (uint rest = touching & ~(own_left & above_left); rest; rest &= rest - 1)
        join_sets(parents, run_at(own, lowest_bit(rest)), run_at(above, lowest_bit(rest)));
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
