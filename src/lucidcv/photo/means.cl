// What both kernels for non-local means share. A work-item owns a tile of TILE_COLUMNS x TILE_ROWS pixels, and adds
// one offset of the search window after another to their totals.
//
// The source has its border already, and a plane for each of the image's `channels`. A launch works on CN of them, from
// `first_channel` on. The table of weights has a column for each of the STRENGTHS, which are 1 or CN.

#define D T
#include "imgproc/filters/spans.cl"

#define EACH_CHANNEL UNROLLED for (int channel = 0; channel < CN; channel++)
#define EACH_STRENGTH UNROLLED for (int strength = 0; strength < STRENGTHS; strength++)
#define STRENGTH_OF(channel) (STRENGTHS > 1 ? (channel) : 0)

// A patch's centre, along either axis.
#define CENTRE (TEMPLATE / 2)

// The element that lies `y` rows below `corner`, in the plane of `channel`.
#define BELOW(corner, channel, y) ((__global const T *)((corner) + (channel) * src_slice + (y) * src_step))

INLINE VECTOR(int) distance_of(VECTOR(int) own, VECTOR(int) other)
{
    const VECTOR(int) gap = own - other;
    return SQUARED ? gap * gap : MAX(gap, -gap);
}

// Where the weights for a patch's distance start in the table.
INLINE VECTOR(int) table_row(VECTOR(int) distance, int last_row)
{
    return MIN(distance >> SHIFT, (VECTOR(int))last_row) * STRENGTHS;
}

// A pixel's own patch has the full weight, so `weight` is never 0.
INLINE T rounded_mean(TOTAL sum, TOTAL weight) { return (sum + weight / 2) / weight; }
