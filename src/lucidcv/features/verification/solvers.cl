// Models through the fewest matches that fix them. A match is (x, y) in the first picture and (z, w) in the second.
// A degenerate sample gives NaN, which no match agrees with.

#include "matrix.cl"

// An equation of which less than this squared length is left repeats the earlier ones.
#define DEPENDENT 1e-11f

INLINE float3 first_of(float4 match) { return (float3)(match.xy, 1); }
INLINE float3 second_of(float4 match) { return (float3)(match.zw, 1); }

// The real roots of x^3 + a x^2 + b x + c. Where there is only one, the others are NaN.
INLINE float3 cubic_roots(float a, float b, float c)
{
    const float q = (a * a - 3 * b) / 9, r = (a * (2 * a * a - 9 * b) + 27 * c) / 54, excess = r * r - q * q * q;
    float3 x;
    if (excess < 0) {
        const float angle = acos(clamp(r * rsqrt(q * q * q), -1.f, 1.f));
        x = -2 * sqrt(q) * cos((angle + (float3)(0, 2, -2) * M_PI_F) / 3);
    } else {
        const float part = -copysign(cbrt(fabs(r) + sqrt(excess)), r);
        x = (float3)(part == 0 ? 0 : part + q / part, NAN, NAN);
    }
    x -= a / 3;
    return x - (((x + a) * x + b) * x + c) / ((3 * x + 2 * a) * x + b);  // Newton's step mends what cancelled
}

// The fundamental matrices through seven matches are base + x slope, for each x that this returns.
// Gram-Schmidt finds the null space without pivots, so that all stays in registers.
INLINE float3 seven_point(const float4 *sample, Matrix *base, Matrix *slope)
{
    // Any two will do that no usual motion is orthogonal to.
    Matrix a = of_rows((float3)(.31f, -.72f, .55f), (float3)(.93f, .17f, -.41f), (float3)(-.23f, .67f, .37f));
    Matrix b = of_rows((float3)(-.59f, .13f, .83f), (float3)(.29f, -.47f, .71f), (float3)(-.61f, -.89f, .19f));
    Matrix equations[7];
    UNROLLED for (int i = 0; i < 7; i++) {
        Matrix equation = outer(second_of(sample[i]), first_of(sample[i]));
        UNROLLED for (int j = 0; j < 6; j++)
            if (j < i)
                equation = without(equation, equations[j]);
        const float squared = inner(equation, equation);
        equations[i] = equation * (squared < DEPENDENT ? 0 : rsqrt(squared));
        a = without(a, equations[i]);
        b = without(b, equations[i]);
    }
    a = unit(a);
    b = unit(without(b, a));
    const bool swaps = fabs(determinant(a)) > fabs(determinant(b));
    *base = swaps ? b : a;
    *slope = swaps ? a : b;
    const float3 terms = (float3)(inner(cofactors(*slope), *base), inner(cofactors(*base), *slope), determinant(*base));
    const float3 monic = terms / determinant(*slope);
    return cubic_roots(monic.x, monic.y, monic.z);
}

// The homography through four matches: three are a basis in each picture, and the fourth weighs them.
INLINE Matrix four_point(const float4 *sample)
{
    const Matrix from = cofactors(of_rows(first_of(sample[0]), first_of(sample[1]), first_of(sample[2])));
    const Matrix to = of_rows(second_of(sample[0]), second_of(sample[1]), second_of(sample[2]));
    const float3 weights = applied(cofactors(to), second_of(sample[3])) / applied(from, first_of(sample[3]));
    if (!(weights.x * weights.y > 0 && weights.x * weights.z > 0))  // a point would lie behind a camera
        return (Matrix)NAN;
    return product(transposed(to), of_rows(weights.x * from.s012, weights.y * from.s345, weights.z * from.s678));
}
