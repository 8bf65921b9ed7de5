// Finds the small regions of alike neighbours, and paints them over.
//
// A work-item takes a span of 32 pixels of a row, and keeps a bit for each. The nodes of the union-find are the runs of
// linked pixels within a span, each under the number of its first pixel.

#include "core/primitives/lanes.cl"
#include "core/primitives/union_find.cl"

#define SPAN 32

// The words of a span: the pixels that begin a run, and those that are linked to the left and upwards.
#define STARTS x
#define LEFTWARDS y
#define UPWARDS z

// Declares the work-item's place, and moves the pointers to its image.
#define TAKE_SPAN()                                                                              \
    const int x = get_global_id(0) * SPAN, y = get_global_id(1), image = get_global_id(2);       \
    if (x >= cols || y >= rows)                                                                  \
        return;                                                                                  \
    const int across = (cols + SPAN - 1) / SPAN;                                                 \
    const uint first = (uint)y * cols + x;                                                       \
    spans += ((index_t)image * rows + y) * across + x / SPAN;                                    \
    parents += (index_t)image * rows * cols;                                                     \
    sizes += (index_t)image * rows * cols

#define EACH_BIT(bit, word) for (uint rest = (word), bit; bit = lowest_bit(rest), rest; rest &= rest - 1)

INLINE int run_length(uint4 span, int start) { return 1 + lowest_bit(~(span.LEFTWARDS >> start >> 1)); }
INLINE int run_start(uint4 span, int bit) { return highest_bit(span.STARTS & (UINT_MAX >> (SPAN - 1 - bit))); }

ROW_READER(read_pixels, T)

INLINE uint links(Ints own, Ints others, int blank, int most_step)
{
    return lanes_where((others != blank) & (own - others <= most_step) & (others - own <= most_step));
}

__kernel OWN_VECTORS void find_spans(__global uint4 *spans, __global uint *parents, __global uint *sizes, int cols,
                                    int rows, INPUT(src), int blank, int most_step)
{
    TAKE_SPAN();
    __global const T *row = ROW(const T, src, image, y), *above = ROW(const T, src, image, MAX(y - 1, 0));
    uint present = 0, leftwards = 0, upwards = 0;
    for (int bit = 0; bit < SPAN && x + bit < cols; bit += LANES) {
        const int at = x + bit, left = cols - at;
        const Ints own = CONVERTED(int, read_pixels(row + at, left));
        present |= lanes_where((own != blank) & (LANE_NUMBERS < left)) << bit;
        upwards |= links(own, CONVERTED(int, read_pixels(above + at, left)), blank, most_step) << bit;
        if (at > 0) {
            leftwards |= links(own, CONVERTED(int, read_pixels(row + at - 1, left)), blank, most_step) << bit;
        } else if (LANES > 1) {
            // Nothing lies before the row, so each pixel is compared with the next one instead.
            const Ints next = CONVERTED(int, read_pixels(row + 1, left - 1));
            leftwards |= (links(next, own, blank, most_step) << 1) & ((1u << LANES) - 1);
        }
    }
    uint4 span = 0;
    span.LEFTWARDS = leftwards & present;
    span.UPWARDS = y > 0 ? upwards & present : 0;
    span.STARTS = present & (~span.LEFTWARDS | 1);
    *spans = span;
    EACH_BIT(start, span.STARTS) {
        parents[first + start] = first + start;
        sizes[first + start] = run_length(span, start);
    }
}

__kernel OWN_VECTORS void join_runs(__global uint4 *spans, __global uint *parents, __global uint *sizes, int cols,
                                    int rows)
{
    TAKE_SPAN();
    const uint4 span = *spans;
    if (span.LEFTWARDS & 1)
        join_sets(parents, first, first - SPAN + highest_bit(spans[-1].STARTS));
    if (!span.UPWARDS)
        return;
    // A link adds nothing if the other three sides of the square to its left are links too.
    const uint4 above = spans[-across];
    const uint implied = span.LEFTWARDS & above.LEFTWARDS & span.UPWARDS << 1;
    EACH_BIT(bit, span.UPWARDS & ~implied)
        join_sets(parents, first + run_start(span, bit), first - cols + run_start(above, bit));
}

// Adds the runs to their roots. The count stops once it is too large for a speckle, so few items meet at one counter.
__kernel OWN_VECTORS void count_regions(__global uint4 *spans, __global uint *parents, __global uint *sizes, int cols,
                                        int rows, uint most_pixels)
{
    TAKE_SPAN();
    const uint4 span = *spans;
    EACH_BIT(start, span.STARTS) {
        const uint root = root_of(parents, first + start);
        if (root != first + start && parent_of(sizes, root) <= most_pixels)
            atomic_add(sizes + root, run_length(span, start));
    }
}

__kernel OWN_VECTORS void paint_speckles(__global uint4 *spans, __global uint *parents, __global uint *sizes, int cols,
                                         int rows, uint most_pixels, OUTPUT(dst), int blank)
{
    TAKE_SPAN();
    const uint4 span = *spans;
    EACH_BIT(start, span.STARTS) {
        if (sizes[root_of(parents, first + start)] > most_pixels)
            continue;
        AS_WRITTEN for (int i = run_length(span, start); i-- > 0;)
            ROW(T, dst, image, y)[x + start + i] = blank;
    }
}
