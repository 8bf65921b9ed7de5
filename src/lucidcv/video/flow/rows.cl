// Runs of LANES neighbouring floats at any address: 8 on a CPU, and 1 on a GPU.

#include "runtime/vectors.cl"

typedef VECTOR(float) Floats;
typedef VECTOR(int) Ints;

#if CPU_SHAPED
#define READ(address) LOOSE(Floats, address)
#define WRITE(value, address) (LOOSE(Floats, address) = (value))
#else
#define READ LOAD_LANES
#define WRITE STORE_LANES
#endif

// NaN becomes `low`.
#define BOUNDED(value, low, high) SMALLER(LARGER(value, low), high)

// The first pixel `x` of each run that rows.py gives a work-item. The last run steps back to end with the row.
#if LANES == 1
#define EACH_RUN(x, cols) for (int x = get_global_id(0); x < cols; x = cols)
#else
#define EACH_RUN(x, cols) for (int start = 0, x = 0; start < cols; start += LANES, x = min(start, cols - LANES))
#endif

// The vectors of a run, from a row of float2 and to one.
#if LANES == 1
#define READ_VECTORS(across, down, address) const float across = (address)->x, down = (address)->y
#define WRITE_VECTORS(across, down, address) (*(address) = (float2)(across, down))
#else
#define READ_VECTORS(across, down, address) \
    const Floats across = LOOSE(float16, address).even, down = LOOSE(float16, address).odd
#define WRITE_VECTORS(across, down, address) \
    (LOOSE(float16, address) = SHUFFLE(uint16, across, down, 0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15))
#endif

// Places between the pixels of a plane: the index of each one's upper left pixel, and its fractions across and down.
typedef struct {
    Ints index;
    Floats across, down;
    int pitch, first;
    // Whether they follow each other, as they mostly do in a smooth flow. Then four loads serve all lanes.
    bool in_a_row;
} Places;

// For positions that are not negative.
INLINE void find_places(Places *places, Floats x, Floats y, int pitch)
{
    const Ints left = CONVERTED(int, x), top = CONVERTED(int, y);
    places->index = top * pitch + left;
    places->across = x - CONVERTED(float, left);
    places->down = y - CONVERTED(float, top);
    places->pitch = pitch;
#if LANES == 1
    places->first = places->index;
#else
    places->first = places->index.s0;
    const long4 strays = as_long4(places->index - LANE_NUMBERS - places->first);
    places->in_a_row = !(strays.x | strays.y | strays.z | strays.w);
#endif
}

INLINE Floats interpolated(__global const float *plane, const Places *places)
{
    Floats lefts[2], rights[2];
    UNROLLED for (int row = 0; row < 2; row++, plane += places->pitch) {
#if LANES > 1
        if (!places->in_a_row) {
#define PAIR_AT(plane, index) LOOSE(float2, plane + index)
            const float16 pairs = (float16)(EIGHT_LANES(PAIR_AT, places->index, plane));
            lefts[row] = pairs.even, rights[row] = pairs.odd;
            continue;
        }
#endif
        lefts[row] = READ(plane + places->first), rights[row] = READ(plane + places->first + 1);
    }
    const Floats above = fma(places->across, rights[0] - lefts[0], lefts[0]);
    const Floats below = fma(places->across, rights[1] - lefts[1], lefts[1]);
    return fma(places->down, below - above, above);
}
