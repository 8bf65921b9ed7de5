// Turns positions in the source into pixels and fractions, with the roundings that cv2 has.

#include "runs.cl"

// Beyond every image, and still an int after a few steps more.
#define FAR 1610612736.0f
// cv2's older code keeps five bits of a fraction.
#define FRACTION_BITS 5
#define FRACTIONS (1 << FRACTION_BITS)

// A position along one axis: the pixel at or before it (the nearest, with one tap), and the fraction past that.
typedef struct { ints pixel; floats fraction; } Place;

// A number as the sum of two floats, for a precision near a double's.
typedef struct { floats high, low; } Wide;

INLINE Wide wide(floats high, floats low)
{
    const Wide number = {high, low};
    return number;
}

INLINE Wide wide_sum(Wide a, Wide b)
{
    const floats high = a.high + b.high, taken = high - a.high;
    return wide(high, (a.high - (high - taken)) + (b.high - taken) + (a.low + b.low));
}

INLINE Wide wide_product(float high, float low, ints position)
{
    const floats most = CONVERTED(float, position), rest = CONVERTED(float, position - CONVERTED(int, most));
    const floats product = high * most;
    return wide(product, fma((floats)high, most, -product) + (low * most + high * rest));
}

INLINE Wide wide_quotient(Wide a, Wide b)
{
    const floats inverse = 1 / (b.high + b.low), high = (a.high + a.low) * inverse;
    return wide(high, (fma(-high, b.high, a.high) + fma(-high, b.low, a.low)) * inverse);
}

// `is_inner` promises that the quotient is a position in the image.
INLINE floats quotient(floats dividend, floats divisor, bool is_inner)
{
#if defined(VENDOR_NVIDIA) && !CPU_SHAPED
    // The steps of a correctly rounded division, less those for extreme values. Both axes share the reciprocal.
    if (is_inner) {
        float rough;
        __asm__("rcp.approx.ftz.f32 %0, %1;" : "=f"(rough) : "f"(divisor));
        const float inverse = fma(fma(-divisor, rough, 1.0f), rough, rough), first = dividend * inverse;
        return fma(fma(-divisor, first, dividend), inverse, first);
    }
#endif
    return LANE_QUOTIENT(dividend, divisor);
}

// NaN ends up before the image.
INLINE floats within_reach(floats position)
{
#if CPU_SHAPED
    position = position > -FAR ? position : (floats)-FAR;
    return position < FAR ? position : (floats)FAR;
#else
    return fmin(fmax(position, -FAR), FAR);
#endif
}

INLINE Place place_of(floats position)
{
    position = within_reach(position);
    const floats before = floor(position);
    const Place place = {CONVERTED(int, before), position - before};
    return place;
}

// The same for a position that is known to lie in the image.
INLINE Place inner_place_of(floats position)
{
    const ints pixel = CONVERTED(int, position);
    const Place place = {pixel, position - CONVERTED(float, pixel)};
    return place;
}

INLINE Place wide_place_of(Wide position)
{
    const Place coarse = place_of(position.high);
    Place place = place_of(coarse.fraction + (fabs(position.low) < 256 ? position.low : (floats)0));
    place.pixel += coarse.pixel;
    return place;
}

// A place's nearest pixel. `tie_goes_up` is 0 or 1. Fractions are in the order of their bits.
INLINE ints nearest_pixel(Place place, uints tie_goes_up)
{
    return place.pixel + BITS_AS(int, (as_uint(0.5f) - tie_goes_up - BITS_AS(uint, place.fraction)) >> 31);
}

INLINE ints nearest_to(Wide position, float scale)
{
    const Place place = wide_place_of(wide(position.high * scale, position.low * scale));
    return nearest_pixel(place, BITS_AS(uint, place.pixel) & 1);
}

// From a count of 1 / FRACTIONS pixels.
INLINE Place fixed_place(ints steps)
{
    const Place place = {steps >> FRACTION_BITS, CONVERTED(float, steps & FRACTIONS - 1) * (1.0f / FRACTIONS)};
    return place;
}

INLINE Place on_pixel(ints pixel)
{
    const Place place = {pixel, (floats)0};
    return place;
}

// The place that is sampled for a position: the nearest pixel, a quantised fraction or the exact one.
INLINE Place sampled_place(floats position)
{
    if (TAPS == 1)
        return on_pixel(CONVERTED(int, rint(within_reach(position))));
    if (QUANTISED)
        return fixed_place(CONVERTED(int, rint(within_reach(position * FRACTIONS))));
    Place place = place_of(position);
    // As in cv2, floats that are blended at no finite position are NaN, unless the border has a colour for them.
    if (IS_FLOAT && TAPS == 2)
        place.fraction += position - position;
    return place;
}

INLINE Place wide_sampled_place(Wide position)
{
    if (TAPS == 1)
        return on_pixel(nearest_to(position, 1));
    return QUANTISED ? fixed_place(nearest_to(position, FRACTIONS)) : wide_place_of(position);
}
