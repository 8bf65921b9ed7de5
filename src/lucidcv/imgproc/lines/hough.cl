// The standard Hough transform, in the order of its kernels. Each image has an accumulator with a row for each angle.
// A row has a cell for each distance, and a spare one at either end: as in cv2, those may get votes but are no peaks.

#include "core/primitives/compaction.cl"
#include "core/primitives/group.cl"
#include "runtime/vectors.cl"

#define CELLS (distances + 2)

typedef struct {
    // INT_MAX less the votes, so that an ascending sort puts the strongest first.
    int weakness;
    int angle, distance;
} Peak;

// An item appends the edge pixels among MARKS_PER_WORD of a row to their image's list. The order changes no vote.
__kernel OWN_VECTORS void list_points(INPUT(src), int2 size, __global ushort2 *points, __global int *counts)
{
    const int left = get_global_id(0) * MARKS_PER_WORD, y = get_global_id(1), image = get_global_id(2);
    if (left >= size.x || y >= size.y)
        return;
    __global const uchar *pixels = ROW(const uchar, src, image, y) + left;
    ulong marks = 0;
    if (size.x - left >= MARKS_PER_WORD) {
        UNROLLED for (int i = 0; i < MARKS_PER_WORD; i++) marks |= (ulong)(pixels[i] != 0) << i;
    } else {
        for (int i = 0; i < size.x - left; i++)
            marks |= (ulong)(pixels[i] != 0) << i;
    }
    if (!marks)
        return;
    points += (index_t)image * size.x * size.y + atomic_add(counts + image, (int)popcount(marks));
    FOR_EACH_MARK(rest, marks) *points++ = (ushort2)(left + lowest_mark(rest), y);
}

// The distance from the origin of a line through a point, in whole steps.
INLINE int steps_to(float x, float y, float2 normal)
{
    return as_int(x * normal.x + y * normal.y + FLOAT_ROUNDER) - FLOAT_ROUNDER_BITS;
}

// A work-group fills one row of an accumulator. It counts in local memory, COUNTERS cells at a time, and only those
// between the image's corners.
__kernel OWN_VECTORS void vote(INPUT(src), int2 size, __global const ushort2 *restrict points, __global const int *counts,
                               __global const float2 *normals, int angles, int distances, __global int *restrict votes)
{
    __local int counters[COUNTERS];
    const int angle = get_global_id(1), image = get_global_id(2), count = counts[image];
    const float2 normal = normals[angle];
    const int origin = (distances - 1) / 2 + 1, right = size.x - 1, bottom = size.y - 1;
    const int nearest = max(origin + steps_to(normal.x < 0 ? right : 0, normal.y < 0 ? bottom : 0, normal), 0);
    const int end = min(origin + steps_to(normal.x < 0 ? 0 : right, normal.y < 0 ? 0 : bottom, normal) + 1, CELLS);
    points += (index_t)image * size.x * size.y;
    votes += ((index_t)image * angles + angle) * CELLS;

    for (int cell = ITEM; cell < nearest; cell += GROUP_SIZE)
        votes[cell] = 0;
    for (int cell = end + ITEM; cell < CELLS; cell += GROUP_SIZE)
        votes[cell] = 0;
    for (int first = nearest; first < end; first += COUNTERS) {
        const int length = min(end - first, COUNTERS);
        for (int i = ITEM; i < length; i += GROUP_SIZE)
            counters[i] = 0;
        SYNC(CLK_LOCAL_MEM_FENCE);
        for (uint i = ITEM; i < count; i += GROUP_SIZE) {
            const ushort2 point = points[i];
            const uint counter = steps_to(point.x, point.y, normal) + origin - first;
            if (counter >= length)
                continue;
#if !WEIGHTED
            COUNT_ONE(counters + counter);
#elif IS_ALONE
            counters[counter] += ROW(const uchar, src, image, point.y)[point.x];
#else
            atomic_add(counters + counter, ROW(const uchar, src, image, point.y)[point.x]);
#endif
        }
        SYNC(CLK_LOCAL_MEM_FENCE);
        // An item reads the counters that it clears next, so no barrier is needed between the two.
        for (int i = ITEM; i < length; i += GROUP_SIZE)
            votes[first + i] = counters[i];
    }
}

// An item fills one word of the bitmap, which is `extent.x` words by `extent.y` rows. Of equal neighbours, the one at
// the smaller distance or angle is the peak.
__kernel OWN_VECTORS void mark_lines(__global const int *votes, int angles, int distances, int threshold,
                                     __global ulong *peaks, int2 extent)
{
    const int word = get_global_id(0), row = get_global_id(1), angle = row % angles, first = word * MARKS_PER_WORD;
    if (word >= extent.x || row >= extent.y)
        return;
    ulong marks = 0;
    for (int i = 0; i < MARKS_PER_WORD && first + i < distances; i++) {
        __global const int *cell = votes + (index_t)row * CELLS + first + i + 1;
        const int own = *cell;
        if (own > threshold && own > cell[-1] && own >= cell[1] && (angle == 0 || own > cell[-CELLS])
            && (angle == angles - 1 || own >= cell[CELLS]))
            marks |= 1UL << i;
    }
    peaks[(index_t)row * extent.x + word] = marks;
}

// An item lists the peaks of one row. That of an image's first row also notes where the image's list lies.
__kernel OWN_VECTORS void list_peaks(__global const int *votes, int angles, int distances, __global const ulong *peaks,
                                     int2 extent, __global const int *row_starts, __global Peak *listed,
                                     __global int *starts, __global int *counts)
{
    const int row = get_global_id(0), angle = row % angles;
    if (row >= extent.y)
        return;
    if (angle == 0) {
        starts[row / angles] = row_starts[row];
        counts[row / angles] = row_starts[row + angles] - row_starts[row];
    }
    for (int word = 0, place = row_starts[row], end = row_starts[row + 1]; place < end; word++)
        FOR_EACH_MARK(rest, peaks[(index_t)row * extent.x + word]) {
            __global Peak *peak = listed + place++;
            peak->angle = angle;
            peak->distance = word * MARKS_PER_WORD + lowest_mark(rest);
            peak->weakness = INT_MAX - votes[(index_t)row * CELLS + peak->distance + 1];
        }
}

// An item writes one line as `fields` floats: its distance, its angle, and perhaps its votes.
__kernel void write_lines(__global const Peak *peaks, int count, int distances, float rho, float theta, float min_theta,
                          __global float *lines, int fields)
{
    const int i = get_global_id(0);
    if (i >= count)
        return;
    lines += (index_t)i * fields;
    lines[0] = (peaks[i].distance - (distances - 1) / 2) * rho;
    lines[1] = min_theta + peaks[i].angle * theta;
    if (fields > 2)
        lines[2] = INT_MAX - peaks[i].weakness;
}
