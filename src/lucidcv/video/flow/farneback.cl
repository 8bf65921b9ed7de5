// The steps of Farneback's method that are not filters. A work-item takes runs of LANES pixels.
//
// Near a pixel, a frame is about p'Ap + b'p + c. If the later frame is the earlier one moved by d, then
// Ad = (b_earlier - b_later) / 2. A pixel's equations are the normal ones of that, Gd = h.

#include "rows.cl"

// The planes of `polynomials` go by coefficient, then by frame, then by image. Those of equations lack the frame.
enum { OF_X, OF_Y, OF_XX, OF_YY, OF_XY, TERMS };
enum { G_XX, G_XY, G_YY, H_X, H_Y };
#define POLYNOMIAL(term, frame, y) ROW(const float, polynomials, (2 * (term) + (frame)) * count + image, y)
#define EACH_TERM UNROLLED for (int term = 0; term < TERMS; term++)
#define EQUATION(planes, term) (ROW(float, planes, (term) * count + image, y) + x)

// Polynomials within this many pixels of an edge count less.
#define RIM 5
// Keeps the flow of a flat region at 0.
#define LEAST_DETERMINANT 1e-3f

#define TRUST_AT(from_edge) ((from_edge) < 2 ? (Floats)0.14f : (from_edge) < RIM ? (Floats)0.4472f : (Floats)1.0f)

// With a side below 2 * RIM, the test wraps around as cv2's does.
#define IS_IN_RIM(position, size) (BITS_AS(uint, (position) - RIM) >= (uint)((size) - 2 * RIM))

// The equations for pixels that are believed to move by (across, down).
INLINE void set_up(Floats *terms, Floats across, Floats down, INPUT(polynomials), int x, int y, int image,
                   int cols, int rows, int count)
{
    const Ints xs = x + LANE_NUMBERS, ys = y;
    const Floats to_x = CONVERTED(float, xs) + across, to_y = (float)y + down, zero = 0.0f;
    const Ints lands = (to_x >= 0.0f) & (to_x < cols - 1.0f) & (to_y >= 0.0f) & (to_y < rows - 1.0f);
    Places places;
    find_places(&places, lands ? to_x : zero, lands ? to_y : zero, rows > 1 ? cols : 0);

    Floats earlier[TERMS], later[TERMS];
    EACH_TERM {
        earlier[term] = READ(POLYNOMIAL(term, 0, y) + x);
        const Floats there = cols > 1 ? interpolated(POLYNOMIAL(term, 1, 0), &places) : zero;
        later[term] = lands ? there : term <= OF_Y ? zero : earlier[term];
    }

    Floats share = 0.5f;
    if (min(x, y) < RIM || x + LANES > cols - RIM || y >= rows - RIM) {
        const Floats trust = TRUST_AT(xs) * TRUST_AT(cols - 1 - xs) * TRUST_AT(ys) * TRUST_AT(rows - 1 - ys);
        share = (IS_IN_RIM(xs, cols) | IS_IN_RIM(ys, rows)) ? share * trust : share;
    }
    const Floats a_xx = (earlier[OF_XX] + later[OF_XX]) * share, a_yy = (earlier[OF_YY] + later[OF_YY]) * share;
    const Floats a_xy = (earlier[OF_XY] + later[OF_XY]) * share * 0.5f;
    const Floats b_x = (earlier[OF_X] - later[OF_X]) * share + (a_xx * across + a_xy * down);
    const Floats b_y = (earlier[OF_Y] - later[OF_Y]) * share + (a_xy * across + a_yy * down);

    terms[G_XX] = a_xx * a_xx + a_xy * a_xy;
    terms[G_XY] = (a_xx + a_yy) * a_xy;
    terms[G_YY] = a_yy * a_yy + a_xy * a_xy;
    terms[H_X] = a_xx * b_x + a_xy * b_y;
    terms[H_Y] = a_xy * b_x + a_yy * b_y;
}

// ab - cd by Kahan's method, as the two all but cancel along a straight edge.
INLINE Floats cross_difference(Floats a, Floats b, Floats c, Floats d)
{
    const Floats rounded = c * d;
    return fma(a, b, -rounded) - fma(c, d, -rounded);
}

INLINE void solve(Floats *across, Floats *down, const Floats *terms)
{
    const Floats determinant = cross_difference(terms[G_XX], terms[G_YY], terms[G_XY], terms[G_XY]);
    const Floats inverse = 1.0f / (determinant + LEAST_DETERMINANT);
    *across = cross_difference(terms[G_YY], terms[H_X], terms[G_XY], terms[H_Y]) * inverse;
    *down = cross_difference(terms[G_XX], terms[H_Y], terms[G_XY], terms[H_X]) * inverse;
}

__kernel OWN_VECTORS void set_up_equations(INPUT(flow), INPUT(polynomials), OUTPUT(equations), int cols, int rows,
                                           int count)
{
    const int y = get_global_id(1), image = get_global_id(2);
    if (y >= rows)
        return;
    EACH_RUN(x, cols) {
        READ_VECTORS(across, down, ROW(const float2, flow, image, y) + x);
        Floats terms[TERMS];
        set_up(terms, across, down, PASS(polynomials), x, y, image, cols, rows, count);
        EACH_TERM WRITE(terms[term], EQUATION(equations, term));
    }
}

__kernel OWN_VECTORS void solve_equations(INPUT(averaged), OUTPUT(flow), int cols, int rows, int count)
{
    const int y = get_global_id(1), image = get_global_id(2);
    if (y >= rows)
        return;
    EACH_RUN(x, cols) {
        Floats terms[TERMS], across, down;
        EACH_TERM terms[term] = READ(EQUATION(averaged, term));
        solve(&across, &down, terms);
        WRITE_VECTORS(across, down, ROW(float2, flow, image, y) + x);
    }
}
