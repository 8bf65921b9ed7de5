// The FAST segment test (Rosten and Drummond): a corner has an arc of more than half a ring of RING pixels that is
// all brighter, or all darker, than it by more than a threshold. Its score is the largest threshold it would pass.
// Minima and maxima give that without a branch. Items stride over a row of a plane, LANES pixels at a time.

#include "atlas.cl"
// OpenCL's own vectors end at 16 bytes, a quarter of what a CPU's registers hold.
#define WIDE_LANES WORD
#include "runtime/vectors.cl"

#define BORDER 3
#define HALF (RING / 2)

typedef VECTOR(uchar) Pixels;

// Macros, as a function cannot pass wide vectors on every CPU.
// Any two arcs overlap, so at most one of them lies beyond the centre.
#define CONTRAST(bright, dark, centre) (LARGER(bright, centre) - SMALLER(dark, centre))

#if RING == 16
__constant char RING_X[] = {0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
#elif RING == 12
__constant char RING_X[] = {0, 1, 2, 2, 2, 1, 0, -1, -2, -2, -2, -1};
#else
__constant char RING_X[] = {0, 1, 1, 1, 0, -1, -1, -1};
#endif
#define RING_Y(k) RING_X[((k) + RING / 4) % RING]

// Sets `best` to the best, over all arcs, of an arc's worst pixel. Two neighbouring arcs share HALF pixels,
// whose worst comes from those of pairs.
#define BEST_ARC(best, ring, WORSE, BETTER)                                           \
    {                                                                                 \
        Pixels twos[HALF], fours[HALF];                                               \
        UNROLLED for (int k = 0; k < HALF; k++)                                       \
            twos[k] = WORSE(ring[2 * k + 1], ring[(2 * k + 2) % RING]);               \
        UNROLLED for (int k = 0; k < HALF; k++)                                       \
            fours[k] = WORSE(twos[k], twos[(k + 1) % HALF]);                          \
        UNROLLED for (int k = 0; k < HALF; k++) {                                     \
            const Pixels shared = WORSE(fours[k], fours[(k + HALF / 2 - 2) % HALF]);  \
            const Pixels end = BETTER(ring[2 * k], ring[(2 * k + HALF + 1) % RING]);  \
            const Pixels arc = WORSE(shared, end);                                    \
            best = k ? BETTER(best, arc) : arc;                                       \
        }                                                                             \
    }

// cv2 also asks that one of every two pixels 8 apart passes. On the ring of 16 each arc implies that; on the
// shorter ones it rejects some corners, and so must we.
#define LIMIT_BY_PAIRS(best, ring, WORSE, BETTER)                    \
    UNROLLED for (int k = 0; k < 8; k++) {                           \
        const Pixels better = BETTER(ring[k], ring[(k + 8) % RING]); \
        best = WORSE(best, better);                                  \
    }

// Every arc holds one of any two opposite pixels. Two such pairs rule out most of an image, which spares a GPU the rest.
#if LANES == 1
INLINE bool may_be_corner(__global const uchar *middle, int step, int threshold)
{
    const int radius = RING / 4 - 1, centre = *middle, left = middle[-radius], right = middle[radius];
    const int above = middle[-radius * (index_t)step], below = middle[radius * (index_t)step];
    return min(max(left, right), max(above, below)) > centre + threshold ||
           max(min(left, right), min(above, below)) < centre - threshold;
}
#else
#define may_be_corner(middle, step, threshold) true
#endif

// Writes each corner's score, or 1 unless `scored`, and 0 elsewhere, for all that lies `margin` inside a plane.
__kernel OWN_VECTORS void fast_scores(__global const uchar *restrict pixels, int step, __global const Plane *planes,
                                      int margin, uchar threshold, int scored, __global uchar *restrict scores)
{
    const Plane plane = planes[get_global_id(2)];
    const int y = get_global_id(1);
    if (y < margin || y >= plane.rows - margin)
        return;
    const bool has_ring = y >= BORDER && y < plane.rows - BORDER;
    const Pixels none = 0, one = 1, limit = threshold;
    const int first = max(margin, BORDER), end = min(plane.cols - margin, plane.cols - BORDER);
    for (int x = first + get_global_id(0) * LANES; x < end; x += get_global_size(0) * LANES) {
        __global const uchar *middle = pixels + place(plane, step, x, y);
        Pixels score = none;
        if (has_ring && may_be_corner(middle, step, threshold)) {
            const Pixels centre = *(__global const Pixels *)middle;
            Pixels ring[RING], bright, dark;
            UNROLLED for (int k = 0; k < RING; k++)
                ring[k] = *(__global const Pixels *)(middle + RING_Y(k) * (index_t)step + RING_X[k]);
            BEST_ARC(bright, ring, SMALLER, LARGER)
            BEST_ARC(dark, ring, LARGER, SMALLER)
            const Pixels value = scored ? CONTRAST(bright, dark, centre) - one : one;
#if RING < 16
            LIMIT_BY_PAIRS(bright, ring, SMALLER, LARGER)
            LIMIT_BY_PAIRS(dark, ring, LARGER, SMALLER)
#endif
            score = CONTRAST(bright, dark, centre) > limit ? value : none;
        }
        *(__global Pixels *)(scores + place(plane, step, x, y)) = score;
        if (x == first)
            scores[place(plane, step, BORDER - 1, y)] = 0;
        if (x + LANES >= end && end == plane.cols - BORDER)
            scores[place(plane, step, end, y)] = 0;
    }
}
