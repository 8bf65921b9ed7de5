// Gathers the chosen elements of a list or an image, in their order. Prefix sums give the places, not atomics,
// so the order never varies. Where it does not matter, group.cl's COUNT_ONE hands out places for less.

#include "prefix_sum.cl"

// A work-group copies each element of `list` for which `is_chosen(element)` holds to `chosen`, which lies apart from
// it, and sets `chosen_count` in every item. Every item must come here. `sums` is that of group_prefix_sum.
#define COMPACT(list, count, is_chosen, chosen, chosen_count, sums)     \
    {                                                                   \
        const Stretch own = own_stretch(count);                         \
        int own_count = 0;                                              \
        for (int i = own.first; i < own.end; i++)                       \
            own_count += is_chosen((list)[i]);                          \
        const PrefixSum places = group_prefix_sum(own_count, sums);     \
        for (int i = own.first, next = places.before; i < own.end; i++) \
            if (is_chosen((list)[i]))                                   \
                (chosen)[next++] = (list)[i];                           \
        chosen_count = places.total;                                    \
    }

// An image is too long for one work-group. So a kernel marks the chosen pixels in a bitmap, with a row's first in the
// lowest bit of its first word, and compaction.py finds where each row's marks start in the list. A mark's place
// is that start plus the marks before it in its row.

#define MARKS_PER_WORD 64

INLINE int lowest_mark(ulong word) { return MARKS_PER_WORD - 1 - (int)clz(word & -word); }

// `rest` is the word without the marks that came before, so lowest_mark(rest) is the one whose turn it is.
#define FOR_EACH_MARK(rest, word) for (ulong rest = (word); rest; rest &= rest - 1)

// The marks in the first `words` of a row.
INLINE int marks_in(__global const ulong *row, int words)
{
    int count = 0;
    for (int word = 0; word < words; word++)
        count += popcount(row[word]);
    return count;
}

// An item to a row.
__kernel OWN_VECTORS void count_marks(__global const ulong *bitmap, int words, int rows, __global int *counts)
{
    const int row = get_global_id(0);
    if (row < rows)
        counts[row] = marks_in(bitmap + (index_t)row * words, words);
}
