// Maps a position outside an image to the one inside that is read for it, along one axis.
// The mode is a run-time value from border.py's read_border, so one build serves them all.

#define BORDER_CONSTANT 0
#define BORDER_REPLICATE 1
#define BORDER_REFLECT 2
#define BORDER_WRAP 3
#define BORDER_REFLECT_101 4
#define BORDER_TRANSPARENT 5

// What border_index gives outside the image under BORDER_CONSTANT and BORDER_TRANSPARENT.
#define NO_PIXEL (-1)

INLINE bool is_inside(int position, int size) { return (uint)position < (uint)size; }

// Whether all `count` positions from `first` on are inside, so that a whole tile or vector needs no mapping.
INLINE bool span_is_inside(int first, int count, int size) { return first >= 0 && first <= size - count; }

// Positions within one period skip the division.
INLINE uint within_period(uint distance, uint period) { return distance < period ? distance : distance % period; }

// The index from 0 to size - 1 to read for any `position`, however far outside, or NO_PIXEL.
INLINE int border_index(int position, int size, int mode)
{
    if (is_inside(position, size))
        return position;
    if (mode == BORDER_REPLICATE)
        return position < 0 ? 0 : size - 1;
    if (mode == BORDER_CONSTANT || mode == BORDER_TRANSPARENT)
        return NO_PIXEL;
    if (size == 1)
        return 0;
    const bool wraps = mode == BORDER_WRAP;
    const uint edge_once = mode == BORDER_REFLECT_101;
    const uint period = wraps ? (uint)size : 2 * ((uint)size - edge_once);
    const uint distance = position < 0 ? ~(uint)position + edge_once : (uint)position - (wraps ? period : 0);
    const uint phase = within_period(distance, period);
    const bool backwards = wraps ? position < 0 : phase >= (uint)size;
    return backwards ? period - 1 + edge_once - phase : phase;
}
