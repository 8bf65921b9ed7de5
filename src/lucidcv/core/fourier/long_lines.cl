// What a CPU adds to the two passes of a folded line (long_lines.py).

#include "complex.cl"

// A kind of step, beside those of steps.cl.
#define TWIDDLE (-1)
// The phases in which a launch untangles a spectrum, or tangles it, and transforms nothing.
#define UNTANGLE 1
#define TANGLE 2

#define REVERSED(z) (z).s76543210fedcba98

// Multiplies the points of the bundle `number` by their twiddles. Each is the product of a factor for its lane and one
// for its bundle, which keeps the table small.
INLINE void twiddle(__global Complex *points, int length, int number, __global const Factor *factors) {
    __global const Factor *of_bundle = factors + (LANES + number) * length;
    for (int i = 0; i < length; i++)
        points[i] = product(points[i], times(LOAD_INTERLEAVED(factors + LANES * i), of_bundle[i]));
}

// From the spectrum of a real signal that was read as `points` complex numbers to its packed spectrum, or back. Either
// way, the frequencies k and points - k depend only on each other. A work-item takes `share` such pairs.
INLINE void untangle(
    __global const T *src, __global T *dst, int points, int share, bool back, __global const Factor *factors)
{
    const int first = 1 + get_global_id(0) * share, end = points / 2 + 1;
    if (first == 1) {  // the two real frequencies are the ends of a packed spectrum
        const T a = src[0], b = src[back ? 2 * points - 1 : 1];
        dst[0] = a + b, dst[back ? 1 : 2 * points - 1] = a - b;
    }
    const int src_shift = back, dst_shift = !back;  // a packed spectrum lacks Im 0
    const T gain = back ? 1 : 0.5f;
    for (int next = first; next < min(first + share, end); next += LANES) {
        const int k = min(next, end - LANES), mirrored = points - k - (LANES - 1);
        const Complex a = gain * LOAD_INTERLEAVED(src + 2 * k - src_shift);
        const Complex b = gain * conjugate(REVERSED(LOAD_INTERLEAVED(src + 2 * mirrored - src_shift)));
        const Complex even = a + b, odd = product(a - b, LOAD_INTERLEAVED(factors + k));
        STORE_INTERLEAVED(even + odd, dst + 2 * k - dst_shift);
        STORE_INTERLEAVED(REVERSED(conjugate(even - odd)), dst + 2 * mirrored - dst_shift);
    }
}
