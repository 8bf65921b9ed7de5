// A CPU's way to the shortest paths: one sweep down the image and one back up, in which each pixel takes the least of
// what its finished neighbours offer. That is a work-item for each image, but a tenth of the work of row_distances.cl.
//
// The costs have a margin of two rows above and below, and of a vector on either side.

#define LANES 16
#include "core/primitives/lanes.cl"

#define MARGIN_ROWS 2
// Above any path's cost, and with room for a few steps more.
#define NO_ZERO 0xf0000000u

ROW_READER(read_pixels, uchar)
ROW_WRITER(write_pixels, D)

#define EITHER_SIDE(costs, distance) MIN(READ_LANES(uint, (costs) - distance), READ_LANES(uint, (costs) + distance))

// With the steps from the rows that lie `back` and twice as far.
INLINE Uints with_earlier_rows(Uints least, __global const uint *own, index_t back)
{
    Uints offer = READ_LANES(uint, own + back) + STRAIGHT;
    least = MIN(least, offer);
    if (DIAGONAL < 2 * STRAIGHT) {
        offer = EITHER_SIDE(own + back, 1) + DIAGONAL;
        least = MIN(least, offer);
    }
    if (KNIGHT) {
        const Uints wide = EITHER_SIDE(own + back, 2), tall = EITHER_SIDE(own + 2 * back, 1);
        offer = MIN(wide, tall) + KNIGHT;
        least = MIN(least, offer);
    }
    return least;
}

// Sixteen lanes of two vectors laid end to end.
#define FOUR_FROM(lane) lane, lane + 1, lane + 2, lane + 3
#define WINDOW(a, b, lane) SHUFFLE(uint16, a, b, FOUR_FROM(lane), FOUR_FROM(lane + 4), FOUR_FROM(lane + 8), FOUR_FROM(lane + 12))
#define STEP_ALONG(reach)                                                                                  \
    offer = (rightwards ? WINDOW(none, least, LANES - reach) : WINDOW(least, none, reach)) + reach * STRAIGHT; \
    least = MIN(least, offer)

// With the steps along the row, from the other lanes and from the pixel `before` them.
INLINE Uints with_own_row(Uints least, uint before, bool rightwards)
{
    const Uints none = NO_ZERO;
    Uints offer;
    STEP_ALONG(1);
    STEP_ALONG(2);
    STEP_ALONG(4);
    STEP_ALONG(8);
    offer = before + as_uint16(rightwards ? LANE_NUMBERS + 1 : LANES - LANE_NUMBERS) * STRAIGHT;
    return MIN(least, offer);
}

__kernel OWN_VECTORS void sweep_paths(
    INPUT(src), int cols, int rows, __global uint *costs, int pitch, float unit, float endless, OUTPUT(dst))
{
    const int image = get_global_id(0), width = pitch - 2 * LANES;
    const Uints none = NO_ZERO;
    costs += ((index_t)image * (rows + 2 * MARGIN_ROWS) + MARGIN_ROWS) * pitch + LANES;
    for (int y = -MARGIN_ROWS; y < rows + MARGIN_ROWS; y++) {
        const int gap = y < 0 || y >= rows ? LANES : width + LANES;
        for (int x = -LANES; x <= width; x += gap)
            WRITE_LANES(uint, none, costs + (index_t)y * pitch + x);
    }

    for (int y = 0; y < rows; y++) {
        Uints least = none;
        for (int x = 0; x < width; x += LANES) {
            __global uint *own = costs + (index_t)y * pitch + x;
            const Ints pixels = CONVERTED(int, read_pixels(ROW(uchar, src, image, y) + x, cols - x));
            const Uints start = (pixels == 0) & (LANE_NUMBERS < cols - x) ? (Uints)0 : none;
            least = with_own_row(with_earlier_rows(start, own, -pitch), least.sf, true);
            WRITE_LANES(uint, least, own);
        }
    }
    for (int y = rows - 1; y >= 0; y--) {
        Uints least = none;
        for (int x = width - LANES; x >= 0; x -= LANES) {
            __global uint *own = costs + (index_t)y * pitch + x;
            PREFETCH(own - pitch);
            least = with_own_row(with_earlier_rows(READ_LANES(uint, own), own, pitch), least.s0, false);
            WRITE_LANES(uint, least, own);
            const Floats length = CONVERTED(float, least) * unit;
            const Floats distance = least == none ? (Floats)endless : MIN(length, (Floats)endless);
            write_pixels(CONVERTED(D, distance), ROW(D, dst, image, y) + x, cols - x);
        }
    }
}
