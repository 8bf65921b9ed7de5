// What the models share. A work-item takes LANES pixels of a row, with a vector for each of their CN channels.
//
// A model keeps, for each row of the image, a row of `pitch` values for each of its fields. That is a multiple of LANES.

#include "core/primitives/lanes.cl"
#include "runtime/quotient.cl"

#define EACH_CHANNEL UNROLLED for (int c = 0; c < CN; c++)
#define FOREGROUND 255

ROW_READER(read_elements, T)
ROW_READER(read_mask, uchar)
ROW_WRITER(write_mask, uchar)

typedef struct {
    Floats channels[CN];
} Colour;

// `left` pixels remain in the row.
INLINE void read_colour(Colour *colour, __global const T *pixels, int left)
{
    Floats mixed[CN];
    EACH_CHANNEL mixed[c] = CONVERTED(float, read_elements(pixels + c * LANES, left * CN - c * LANES));
#if LANES == 1 || CN == 1
    EACH_CHANNEL colour->channels[c] = mixed[c];
#else
    const float *elements = (const float *)mixed;
    EACH_CHANNEL colour->channels[c] = (Floats)(EACH_LANE(ELEMENT, (LANE_NUMBERS * CN + c), elements));
#endif
}

INLINE void write_colour(const Colour *colour, __global T *pixels, int left)
{
    float lanes[CN][LANES];
    EACH_CHANNEL STORE_LANES(colour->channels[c], lanes[c]);
    for (int lane = 0; lane < min(left, LANES); lane++)
        EACH_CHANNEL pixels[lane * CN + c] = ROUNDED(lanes[c][lane]);
}

// The squared distance of `pixel` from `colour` times `gain`.
INLINE Floats squared_distance(const Colour *pixel, const Colour *colour, Floats gain)
{
    Floats sum = 0;
    EACH_CHANNEL {
        const Floats difference = gain * colour->channels[c] - pixel->channels[c];
        sum += difference * difference;
    }
    return sum;
}

INLINE Floats dot_product(const Colour *one, const Colour *other)
{
    Floats sum = 0;
    EACH_CHANNEL sum += one->channels[c] * other->channels[c];
    return sum;
}

// Whether `pixel` is `colour` dimmed to a gain from `darkest` to 1, within a squared distance that shrinks alike.
INLINE Condition is_dimmed(const Colour *pixel, const Colour *colour, float darkest, Floats limit)
{
    const Floats along = dot_product(pixel, colour), whole = dot_product(colour, colour), gain = LANE_QUOTIENT(along, whole);
    return (along <= whole) & (along >= darkest * whole) & (squared_distance(pixel, colour, gain) < limit * gain * gain);
}
