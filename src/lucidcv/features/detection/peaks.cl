// From a map of responses to a list of its peaks in reading order: mark them in a bitmap, and then list each
// row's from where the rows above end, as compaction.cl describes.

#include "core/primitives/compaction.cl"
#include "atlas.cl"
#define LANES 16
#define WIDE_LANES WORD
#include "runtime/vectors.cl"

// The rules of peaks.py.
#define ANY 0
#define ABOVE_NEIGHBOURS 1
#define NOT_BELOW_NEIGHBOURS 2

INLINE ulong first_bits(int count) { return count <= 0 ? 0 : count >= WORD ? ~0UL : (1UL << count) - 1; }

typedef VECTOR(T) Values;

#if WIDE_VECTORS

// A whole word at a time, from unaligned loads. Bitmaps leave out column 0, which has nothing to read on its left.
#define FIRST_COLUMN 1
typedef ulong Bits;
#define LEFT_OF(address, x) (*(__global const Values *)((address) - 1))
#define RIGHT_OF(address) (*(__global const Values *)((address) + 1))
#define SET_BITS(bits, passed)                                                                \
    {                                                                                         \
        ulong8 eights = __builtin_astype(CONVERTED(char, passed), ulong8) & BIT_OF_EACH_BYTE; \
        eights |= eights >> 32;                                                               \
        eights |= eights >> 16;                                                               \
        bits = as_ulong(CONVERT_VECTOR(uchar8, eights | eights >> 8));                        \
    }

#else

// Aligned loads, and one more element from either side.
#define FIRST_COLUMN 0
typedef ushort Bits;
#define OWN(address) (*(__global const Values *)(address))
#define LEFT_OF(address, x) (Values)((address)[-((x) > 0)], OWN(address).lo, OWN(address).s89ab, OWN(address).scde)
#define RIGHT_OF(address) (Values)(OWN(address).s123, OWN(address).s4567, OWN(address).hi, (address)[LANES])
#define SET_BITS(bits, passed)                                                                                    \
    {                                                                                                             \
        const uint4 fours = as_uint4(as_ulong2(convert_char16(passed)) & BIT_OF_EACH_BYTE);                       \
        const uint2 eights = (fours.even | fours.odd) * 0x01010101u >> 24;                                        \
        bits = eights.x | eights.y << 8;                                                                          \
    }

#endif

#define BIT_OF_EACH_BYTE 0x8040201008040201UL

// Items stride over a row, LANES pixels at a time: (run, row, plane). `margin` is at least 1.
// `floors` has one for each plane; it and `mask` may be null.
__kernel OWN_VECTORS void mark_peaks(__global const T *responses, __global const uchar *mask, int step,
                                     __global const Plane *planes, __global const T *floors, int margin, int rule,
                                     __global Bits *bitmap, int words)
{
    const Plane plane = planes[get_global_id(2)];
    const int y = get_global_id(1), runs = words * (WORD / LANES);
    if (y >= plane.rows)
        return;
    const Values floor = floors ? floors[get_global_id(2)] : (T)0;
    const int end = y >= margin && y < plane.rows - margin ? plane.cols - margin : 0;
    for (int run = get_global_id(0); run < runs; run += get_global_size(0)) {
        const int x = run * LANES + FIRST_COLUMN;
        const index_t first = place(plane, step, x, y);
        Bits marks = 0;
        if (x < end) {
            const Values value = *(__global const Values *)(responses + first);
            if (rule == ANY) {
                SET_BITS(marks, value > floor)
            } else {
                Values rival = 0;
#pragma unroll
                for (int row = -1; row <= 1; row++) {
                    __global const T *address = responses + first + row * (index_t)step;
                    const Values left = LEFT_OF(address, x), right = RIGHT_OF(address), sides = LARGER(left, right);
                    const Values middle = *(__global const Values *)address;
                    const Values largest = row ? LARGER(sides, middle) : sides;
                    rival = row < 0 ? largest : LARGER(rival, largest);
                }
                SET_BITS(marks, (value > floor) & (rule == ABOVE_NEIGHBOURS ? value > rival : value >= rival))
            }
            marks &= first_bits(end - x) & ~first_bits(margin - x);
        }
        FOR_EACH_MARK(rest, mask ? marks : 0)
            if (!mask[first + lowest_mark(rest)])
                marks ^= rest & -rest;
        bitmap[place(plane, runs, run, y)] = marks;
    }
}

#define COORDINATE(pixel) (IN_FLOATS ? as_int((float)(pixel)) : (pixel))

// The items of a row each take a stretch of its words: (stretch, row, plane).
__kernel OWN_VECTORS void list_marks(__global const T *responses, int step, __global const Plane *planes,
                                     __global const ulong *bitmap, int words, __global const int *row_starts,
                                     __global Corner *corners, __global int *starts, __global int *counts)
{
    const Plane plane = planes[get_global_id(2)];
    const int y = get_global_id(1), length = (plane.cols - 1) / (WORD * (int)get_global_size(0)) + 1;
    const int first = get_global_id(0) * length, end = min(first + length, (plane.cols - 1) / WORD + 1);
    if (y >= plane.rows || first >= end)
        return;
    int next = row_starts[plane.top + y];
    if (y == 0 && first == 0) {
        starts[get_global_id(2)] = next;
        counts[get_global_id(2)] = row_starts[plane.top + plane.rows] - next;
    }
    __global const ulong *row = bitmap + place(plane, words, 0, y);
    next += marks_in(row, first);
    for (int word = first; word < end; word++) {
        FOR_EACH_MARK(rest, row[word]) {
            const int x = word * WORD + FIRST_COLUMN + lowest_mark(rest);
            const Corner corner = {COORDINATE(x), COORDINATE(y), responses[place(plane, step, x, y)]};
            corners[next++] = corner;
        }
    }
}
