// Samples a run's pixels one by one, nearest or linear, in vectors along their channels.
// On a CPU, that beats gathering a long pixel's channels into vectors along the run.

#if CHANNELS >= 8
#define PIECE 8
#elif CHANNELS >= 4
#define PIECE 4
#else
#define PIECE 2
#endif
#define PIECE_OF(type) JOIN(type, PIECE)
typedef PIECE_OF(REAL) piece;

INLINE piece piece_between(__global const uchar *left, float fraction)
{
    const piece first = CONVERT_VECTOR(PIECE_OF(REAL), LOOSE(PIECE_OF(T), left));
    return fma((piece)fraction, CONVERT_VECTOR(PIECE_OF(REAL), LOOSE(PIECE_OF(T), left + PIXEL_BYTES)) - first, first);
}

INLINE PIECE_OF(T) sampled_piece(__global const uchar *corner, index_t step, float across, float down)
{
    if (TAPS == 1)
        return LOOSE(PIECE_OF(T), corner);
    const piece upper = piece_between(corner, across);
    const piece value = fma((piece)down, piece_between(corner + step, across) - upper, upper);
#if !IS_DOUBLE
    if (!IS_FLOAT)
        return CONVERT_VECTOR(PIECE_OF(T), JOIN(as_, PIECE_OF(int))(value + TIE_BREAKER + FLOAT_ROUNDER));
#endif
    return CONVERT_VECTOR(PIECE_OF(T), value);
}

// All taps lie inside the image. A pixel's last piece may overlap the one before.
INLINE void sample_along_channels(Canvas src, Place x, Place y, __global T *out, int count)
{
    const union { offsets all; index_t each[LANES]; } at = {first_taps(src, x, y)};
    const union { floats all; float each[LANES]; } across = {x.fraction}, down = {y.fraction};
    AS_WRITTEN for (int lane = 0; lane < min(count, LANES); lane++) {
        for (int start = 0; start < CHANNELS; start += PIECE) {
            const int first = SMALLER(start, CHANNELS - PIECE);
            __global const uchar *corner = src.memory + at.each[lane] + first * sizeof(T);
            LOOSE(PIECE_OF(T), out + lane * CHANNELS + first) = sampled_piece(corner, src.step, across.each[lane], down.each[lane]);
        }
    }
}
