// Medians of 8-bit windows on a CPU, in a time that depends neither on their size nor on the picture. A work-item walks
// down a strip of one channel. For each column of the window's height, it keeps how many pixels are at most each
// level. The window's counts slide along the row, and the median is the number of levels whose count is below half.
// COUNT is a signed type for half of a window's pixels, and CHANGE one for a column's.

#define WIDE_LANES 64
#include "runtime/vectors.cl"

#define LEVELS 256
#define PARTS (LEVELS / LANES)
#define EACH_PART UNROLLED for (int part = 0; part < PARTS; part++)

// The sum of the lanes, modulo 256.
INLINE uchar sum_of(VECTOR(COUNT) lanes)
{
    const JOIN(COUNT, 16) sixteen = (lanes.lo + lanes.hi).lo + (lanes.lo + lanes.hi).hi;
    const JOIN(COUNT, 8) eight = sixteen.lo + sixteen.hi;
    const JOIN(COUNT, 4) four = eight.lo + eight.hi;
    const JOIN(COUNT, 2) two = four.lo + four.hi;
    return two.x + two.y;
}

__kernel OWN_VECTORS void median_strips(INPUT(src), OUTPUT(dst), int cols, int rows, int channels, int size, int2 strip)
{
    // The first column stays empty, and stands for all that are left of the strip.
    VECTOR(uchar) columns[1 + MOST_COLUMNS][PARTS] __attribute__((aligned(64)));
    const int channel = (int)get_global_id(0) % channels, image = get_global_id(2), reach = size / 2;
    const int left = (int)get_global_id(0) / channels * strip.x, top = get_global_id(1) * strip.y;
    const int count = min(strip.x, cols - left) + size - 1, height = min(strip.y, rows - top);
    // From `steps + LEVELS - level` on lie the counts of one pixel.
    uchar steps[2 * LEVELS];
    EACH_PART AT(__private, uchar, steps + part * LANES) = 0, AT(__private, uchar, steps + LEVELS + part * LANES) = 1;
    AS_WRITTEN for (int x = 0; x <= count; x++)
        EACH_PART columns[x][part] = 0;

    for (int y = 1 - size; y < height; y++) {
        __global const uchar *entering = ROW(const uchar, src, image, clamp(top + y + reach, 0, rows - 1));
        __global const uchar *leaving = ROW(const uchar, src, image, clamp(top + y - reach - 1, 0, rows - 1));
        AS_WRITTEN for (int x = 0; x < count; x++) {
            const int at = MIN(MAX(left + x - reach, 0), cols - 1) * channels + channel;
            const uchar *added = steps + LEVELS - entering[at], *removed = y > 0 ? steps + LEVELS - leaving[at] : steps;
            EACH_PART columns[1 + x][part] += AT(const __private, uchar, added + part * LANES) - AT(const __private, uchar, removed + part * LANES);
        }
        if (y < 0)
            continue;

        __global uchar *out = ROW(uchar, dst, image, top + y) + left * channels + channel;
        VECTOR(COUNT) excess[PARTS];  // over the count that the median must have
        EACH_PART excess[part] = (COUNT)(-1 - size * size / 2);
        AS_WRITTEN for (int x = 1; x <= count; x++) {
            VECTOR(COUNT) below = 0;
            EACH_PART {
                excess[part] += CONVERTED(COUNT, CONVERTED(CHANGE, columns[x][part]) - CONVERTED(CHANGE, columns[MAX(x - size, 0)][part]));
                below -= excess[part] < (COUNT)0;
            }
            if (x >= size)
                out[(x - size) * channels] = sum_of(below);
        }
    }
}
