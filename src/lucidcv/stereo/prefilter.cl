// What the matchers compare instead of pixels: planes of bytes, whose rows are padded to whole vectors.
//
// A work-item makes LANES pixels of one channel. `bordered` has each channel as an image of its own, with one row above
// and below it, BORDER columns to its left, and enough to its right for any vector.

#include "core/primitives/lanes.cl"

#define BORDER 2

typedef VECTOR(short) Shorts;

#define PIXELS(right, down) \
    CONVERTED(short, READ_LANES(uchar, ROW(const uchar, bordered, channel, y + 1 + (down)) + x + BORDER + (right)))
#define SMOOTHED(right) (PIXELS(right, -1) + PIXELS(right, 0) + PIXELS(right, 0) + PIXELS(right, 1))
#define SLOPES(right) (SMOOTHED((right) + 1) - SMOOTHED((right) - 1))

// From -cap..cap to 0..2 cap.
INLINE Shorts capped(Shorts values, short cap) { return MIN(MAX(values, (Shorts)(-cap)), (Shorts)cap) + cap; }

// As in cv2, the outermost columns hold `cap`, whatever the plane.
INLINE Shorts inside(Shorts values, int x, int cols, short cap)
{
    const Ints columns = x + LANE_NUMBERS;
    return CONVERTED(short, (columns > 0) & (columns < cols - 1)) ? values : (Shorts)cap;
}

// Writes three planes: the values, and the least and the most that the row takes within half a pixel of each.
INLINE void write_ranges(Shorts before, Shorts values, Shorts after, __global uchar *planes, int pitch)
{
    const Shorts left = (before + values) >> 1, right = (values + after) >> 1;
    const Shorts least = MIN(left, right), most = MAX(left, right);
    WRITE_LANES(uchar, CONVERTED(uchar, values), planes);
    WRITE_LANES(uchar, CONVERTED(uchar, MIN(least, values)), planes + pitch);
    WRITE_LANES(uchar, CONVERTED(uchar, MAX(most, values)), planes + 2 * pitch);
}

// For StereoSGBM, six planes to a channel: the ranges of the slope, and of the brightness. `sense` is -1 in a mirror.
__kernel OWN_VECTORS void ranges(INPUT(bordered), __global uchar *planes, int cols, int rows, int channels, int pitch,
                                 short cap, short sense)
{
    const int x = get_global_id(0) * LANES, y = get_global_id(1), channel = get_global_id(2);
    if (x >= cols || y >= rows)
        return;
    Shorts slopes[3], levels[3];
    UNROLLED for (int i = 0; i < 3; i++) {
        slopes[i] = inside(capped(SLOPES(i - 1) * sense, cap), x + i - 1, cols, cap);
        levels[i] = inside(PIXELS(i - 1, 0), x + i - 1, cols, cap);
    }
    planes += ((index_t)y * channels + channel) * 6 * pitch + x;
    write_ranges(slopes[0], slopes[1], slopes[2], planes, pitch);
    write_ranges(levels[0], levels[1], levels[2], planes + 3 * pitch, pitch);
}

// StereoBM's PREFILTER_XSOBEL. cv2 takes rows in pairs, and leaves a lone last one flat.
__kernel OWN_VECTORS void slopes(INPUT(bordered), __global uchar *plane, int cols, int rows, int pitch, short cap)
{
    const int x = get_global_id(0) * LANES, y = get_global_id(1), channel = 0;
    if (x >= cols || y >= rows)
        return;
    const Shorts values = y < (rows & ~1) ? inside(capped(SLOPES(0), cap), x, cols, cap) : (Shorts)cap;
    WRITE_LANES(uchar, CONVERTED(uchar, values), plane + (index_t)y * pitch + x);
}

ROW_READER(read_sums, int)

// StereoBM's PREFILTER_NORMALIZED_RESPONSE: a pixel and its four neighbours, less the sum of a box around it.
// The weights of the two have 10 binary places.
__kernel OWN_VECTORS void responses(INPUT(bordered), __global uchar *plane, int cols, int rows, int pitch, short cap,
                                    INPUT(boxes), int2 weights)
{
    const int x = get_global_id(0) * LANES, y = get_global_id(1), channel = 0;
    if (x >= cols || y >= rows)
        return;
    const Shorts cross = PIXELS(0, 0) * (short)4 + PIXELS(-1, 0) + PIXELS(1, 0) + PIXELS(0, -1) + PIXELS(0, 1);
    const Ints box = read_sums(ROW(const int, boxes, 0, y) + x, cols - x);
    const Shorts values = CONVERTED(short, (CONVERTED(int, cross) * weights.x - box * weights.y) >> 10);
    WRITE_LANES(uchar, CONVERTED(uchar, capped(values, cap)), plane + (index_t)y * pitch + x);
}
