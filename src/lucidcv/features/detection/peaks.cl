// From a map of responses to a list of its peaks in reading order: mark them in a bitmap, count each row's,
// and list each row's from where the rows above end. No atomics, so the order never varies.

#include "atlas.cl"

#define T16 JOIN(T, 16)
#define LARGER(a, b) ((a) > (b) ? (a) : (b))

// Bitmaps leave out column 0, which has no neighbour to read on its left.
#define FIRST_COLUMN 1

// The rules of peaks.py.
#define ANY 0
#define ABOVE_NEIGHBOURS 1
#define NOT_BELOW_NEIGHBOURS 2

// A bit for each lane of a comparison.
INLINE ulong bits_of(char16 passed)
{
    const ulong2 weighted = as_ulong2(passed) & 0x8040201008040201UL;
    const ulong add_bytes = 0x0101010101010101UL;
    return (weighted.x * add_bytes >> 56) | (weighted.y * add_bytes >> 56 << 8);
}

INLINE ulong first_bits(int count) { return count <= 0 ? 0 : count >= WORD ? ~0UL : (1UL << count) - 1; }

INLINE int lowest_bit(ulong word) { return WORD - 1 - (int)clz(word & -word); }

INLINE T16 largest_of_three(__global const T *middle)
{
    const T16 left = vload16(0, middle - 1), centre = vload16(0, middle), right = vload16(0, middle + 1);
    const T16 sides = LARGER(left, right);
    return LARGER(sides, centre);
}

INLINE ulong peaks_of_sixteen(__global const T *first, int step, T floor, int rule)
{
    const T16 value = vload16(0, first);
    if (rule == ANY)
        return bits_of(convert_char16(value > (T16)floor));
    const T16 above = largest_of_three(first - step), below = largest_of_three(first + step);
    const T16 left = vload16(0, first - 1), right = vload16(0, first + 1);
    const T16 rows = LARGER(above, below), sides = LARGER(left, right), rival = LARGER(rows, sides);
    return bits_of(convert_char16((value > (T16)floor) & (rule == ABOVE_NEIGHBOURS ? value > rival : value >= rival)));
}

// Items stride over the words of a row: (word, row, plane). `margin` is at least 1.
// `floors` has one for each plane; it and `mask` may be null.
__kernel OWN_VECTORS void mark_peaks(__global const T *responses, __global const uchar *mask, int step,
                                     __global const Plane *planes, __global const T *floors, int margin, int rule,
                                     __global ulong *bitmap, int words)
{
    const Plane plane = planes[get_global_id(2)];
    const int y = get_global_id(1);
    if (y >= plane.rows)
        return;
    const T floor = floors ? floors[get_global_id(2)] : 0;
    const int end = y >= margin && y < plane.rows - margin ? plane.cols - margin : 0;
    for (int word = get_global_id(0); word < words; word += get_global_size(0)) {
        const int x = word * WORD + FIRST_COLUMN;
        const index_t first = place(plane, step, x, y);
        ulong marks = 0;
        if (x < end) {
#pragma unroll
            for (int lane = 0; lane < WORD; lane += 16)
                marks |= peaks_of_sixteen(responses + first + lane, step, floor, rule) << lane;
            marks &= first_bits(end - x) & ~first_bits(margin - x);
        }
        for (ulong rest = mask ? marks : 0; rest; rest &= rest - 1)
            if (!mask[first + lowest_bit(rest)])
                marks ^= rest & -rest;
        bitmap[place(plane, words, word, y)] = marks;
    }
}

// An item to a row of the atlas.
__kernel OWN_VECTORS void count_marks(__global const ulong *bitmap, int words, int rows, __global int *counts)
{
    const int row = get_global_id(0);
    if (row >= rows)
        return;
    int count = 0;
    for (int word = 0; word < words; word++)
        count += popcount(bitmap[(index_t)row * words + word]);
    counts[row] = count;
}

// An item to a row of a plane.
__kernel OWN_VECTORS void list_marks(__global const T *responses, int step, __global const Plane *planes,
                                     __global const ulong *bitmap, int words, __global const int *row_starts,
                                     __global Corner *corners, __global int *starts, __global int *counts)
{
    const Plane plane = planes[get_global_id(1)];
    const int y = get_global_id(0);
    if (y >= plane.rows)
        return;
    int next = row_starts[plane.top + y];
    if (y == 0) {
        starts[get_global_id(1)] = next;
        counts[get_global_id(1)] = row_starts[plane.top + plane.rows] - next;
    }
    for (int word = 0; word < words; word++) {
        for (ulong rest = bitmap[place(plane, words, word, y)]; rest; rest &= rest - 1) {
            const int x = word * WORD + FIRST_COLUMN + lowest_bit(rest);
            const Corner corner = {x, y, responses[place(plane, step, x, y)]};
            corners[next++] = corner;
        }
    }
}
