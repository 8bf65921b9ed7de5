// Finds each pixel's nearest zero among those that are nearest in each column.
//
// Going right along a row, the column of the nearest zero never moves left. So the search starts with a few pixels far
// apart, and each further launch takes FAN_OUT times as many, which look only between the findings on either side.
// The pixels between two findings all try the same columns, in the lanes of a vector or in neighbouring work-items.
// A launch so costs FAN_OUT trials for each pixel of the row, whatever the image shows.

#include "core/primitives/lanes.cl"

#define FAR 0xffff
#define NO_ZERO 0xffffffffu

// The first launch has few work-items, so a GPU must ask for many columns before it waits.
#if CPU_SHAPED
#define LONG_LOOP
#else
#define LONG_LOOP _Pragma("unroll 16")
#endif

// What orders the distances: the square of a precise one, or else the length of the shortest path in steps of
// STRAIGHT, DIAGONAL and, if that is not 0, KNIGHT.
INLINE Uints cost_of(Ints across, uint down)
{
#if STRAIGHT == 0
    return BITS_AS(uint, across * across) + down * down;
#else
    const Uints wide = BITS_AS(uint, MAX(across, -across)), longer = MAX(wide, (Uints)down), shorter = MIN(wide, (Uints)down);
#if KNIGHT
    const Uints flat = longer * STRAIGHT + shorter * (KNIGHT - 2 * STRAIGHT);
    return MAX(flat, longer * (KNIGHT - DIAGONAL) + shorter * (2 * DIAGONAL - KNIGHT));
#else
    return longer * STRAIGHT + shorter * (DIAGONAL - STRAIGHT);
#endif
#endif
}

// The columns in which the pixels of a `stretch` of a row may find their zeros. Without `findings`, that is all.
INLINE int2 columns_to_try(__global const ushort *findings, int pitch, index_t row, int stretch, int length, int cols)
{
    if (!findings)
        return (int2)(0, cols - 1);
    __global const ushort *own = findings + row * pitch + stretch;
    return (int2)(own[0], (stretch + 1) * length < cols ? own[1] : cols - 1);
}

// Notes the column of the nearest zero for every `spacing`th pixel. An item takes LANES of them.
__kernel OWN_VECTORS void find_nearest_columns(
    __global const ushort *restrict distances, int pitch, int cols, int rows, __global const ushort *restrict coarser,
    int coarser_pitch, int spacing, __global ushort *restrict findings, int findings_pitch)
{
    const int first = get_global_id(0) * LANES;
    if (first * spacing >= cols || get_global_id(1) >= rows)
        return;
    const index_t row = (index_t)get_global_id(2) * rows + get_global_id(1);
    const int2 tried = columns_to_try(coarser, coarser_pitch, row, first / FAN_OUT, spacing * FAN_OUT, cols);
    const Ints x = MIN((first + LANE_NUMBERS) * spacing, (Ints)(cols - 1));
    Uints least = NO_ZERO;
    Ints nearest = tried.y;
    LONG_LOOP for (int column = tried.x; column <= tried.y; column++) {
        const uint down = distances[row * pitch + column];
        const Uints cost = cost_of(x - column, down) | (down == FAR ? NO_ZERO : 0);
        nearest = cost < least ? (Ints)column : nearest;
        least = MIN(cost, least);
    }
    AT(__global, ushort, findings + row * findings_pitch + first) = CONVERTED(ushort, nearest);
}

ROW_WRITER(write_pixels, D)

// An item takes LANES pixels. `unit` is the length of a cost of 1, and `endless` the distance in an image without zeros.
__kernel OWN_VECTORS void write_distances(
    __global const ushort *restrict distances, int pitch, int cols, int rows, __global const ushort *restrict coarser,
    int coarser_pitch, float unit, float endless, OUTPUT(dst))
{
    const int first = get_global_id(0) * LANES, y = get_global_id(1), image = get_global_id(2);
    if (first >= cols || y >= rows)
        return;
    const index_t row = (index_t)image * rows + y;
    const int2 tried = columns_to_try(coarser, coarser_pitch, row, first / FAN_OUT, FAN_OUT, cols);
    Uints least = NO_ZERO;
    for (int column = tried.x; column <= tried.y; column++) {
        const uint down = distances[row * pitch + column];
        const Uints cost = cost_of(first + LANE_NUMBERS - column, down) | (down == FAR ? NO_ZERO : 0);
        least = MIN(cost, least);
    }
    const Floats cost = CONVERTED(float, least), length = STRAIGHT ? cost * unit : sqrt(cost);
    const Floats distance = least == NO_ZERO ? (Floats)endless : MIN(length, (Floats)endless);
    write_pixels(CONVERTED(D, distance), ROW(D, dst, image, y) + first, cols - first);
}
