// The three models: how far a match is from one, and the Gauss-Newton step that brings matches nearer.

#include "solvers.cl"

// An essential matrix is held as the fundamental matrix that it amounts to.
enum { FUNDAMENTAL, HOMOGRAPHY, ESSENTIAL, MODELS };

#define PROJECTION_STEPS 8
// As a share of the normal equations' trace: just above float's rounding. It also holds the directions that are fixed.
#define DAMPING 1e-6f

// The camera matrices of the two pictures.
typedef struct {
    Matrix first, second;
} Cameras;

// The squared error of one match or of several: the distance in the second picture for a homography, else Sampson's.
#define DEFINE_SQUARED_ERROR(name, T, divide)                                                                          \
    INLINE T name(int model, Matrix m, T x, T y, T z, T w)                                                             \
    {                                                                                                                  \
        const T a = fma(x, (T)m.s0, fma(y, (T)m.s1, (T)m.s2)), b = fma(x, (T)m.s3, fma(y, (T)m.s4, (T)m.s5));          \
        const T c = fma(x, (T)m.s6, fma(y, (T)m.s7, (T)m.s8));                                                         \
        if (model == HOMOGRAPHY) {                                                                                     \
            const T dx = fma(-z, c, a), dy = fma(-w, c, b);                                                            \
            return divide(fma(dx, dx, dy * dy), c * c);                                                                \
        }                                                                                                              \
        const T d = fma(z, (T)m.s0, fma(w, (T)m.s3, (T)m.s6)), e = fma(z, (T)m.s1, fma(w, (T)m.s4, (T)m.s7));          \
        const T residual = fma(z, a, fma(w, b, c));                                                                    \
        return divide(residual * residual, fma(a, a, fma(b, b, fma(d, d, e * e))));                                    \
    }
// Rough errors only rank the samples' models, and save a GPU a third of its time.
DEFINE_SQUARED_ERROR(rough_squared_errors, float8, native_divide)
#define DIVIDE(a, b) ((a) / (b))
DEFINE_SQUARED_ERROR(squared_error_at, float, DIVIDE)

INLINE float squared_error(int model, Matrix m, float4 match)
{
    return squared_error_at(model, m, match.x, match.y, match.z, match.w);
}

// The nearest matrix that is such a model: of rank 2, and if essential, with two equal singular values.
INLINE Matrix projected(int model, Matrix m, const Cameras *cameras)
{
    if (model == ESSENTIAL) {
        Matrix e = unit(between(cameras->second, m, cameras->first)) * M_SQRT2_F;
        for (int step = 0; step < PROJECTION_STEPS; step++) {  // Newton-Schulz draws the singular values to 1
            e = more_singular(e);
            e = 1.5f * e - 0.5f * product(e, product(transposed(e), e));
        }
        m = product(cofactors(cameras->second), product(e, transposed(cofactors(cameras->first))));
    }
    m = unit(m);
    return model == HOMOGRAPHY ? m : more_singular(more_singular(more_singular(m)));
}

// Three directions, orthonormal or zero, in which m would stop being such a model.
INLINE void find_fixed_directions(int model, Matrix m, const Cameras *cameras, Matrix *fixed)
{
    fixed[0] = model == HOMOGRAPHY ? (Matrix)0 : unit(cofactors(m));
    fixed[1] = fixed[2] = 0;
    if (model != ESSENTIAL)
        return;
    const Matrix e = unit(between(cameras->second, m, cameras->first));
    const float3 v0 = longest_row(e), u0 = applied(e, v0), v1 = longest_row(e - outer(u0, v0)), u1 = applied(e, v1);
    const Matrix left = transposed(cameras->second), right = transposed(cameras->first);
    fixed[1] = unit(without(between(left, outer(u0, v0) - outer(u1, v1), right), fixed[0]));
    fixed[2] = unit(without(without(between(left, outer(u0, v1) + outer(u1, v0), right), fixed[0]), fixed[1]));
}

// The normal equations are nine rows, each with its right-hand side in the lane s9.
INLINE void add_residual(Matrix *equations, Matrix gradient, float residual)
{
    gradient.s9 = residual;
    UNROLLED for (int i = 0; i < 9; i++)
        equations[i] = fma(gradient, (Matrix)lane(gradient, i), equations[i]);
}

INLINE void add_match(Matrix *equations, int model, Matrix m, const Matrix *fixed, float4 match, float weight)
{
    const float3 p = first_of(match), q = second_of(match), image = applied(m, p);
    if (model == HOMOGRAPHY) {
        const float depth = 1 / image.z;
        const float2 place = image.xy * depth;
        add_residual(equations, outer((float3)(1, 0, -place.x), p * depth * weight), (place.x - q.x) * weight);
        add_residual(equations, outer((float3)(0, 1, -place.y), p * depth * weight), (place.y - q.y) * weight);
        return;
    }
    const float3 in_second = (float3)(image.xy, 0), in_first = (float3)(combined(q, m).xy, 0);
    const float scale = rsqrt(dot(in_second, in_second) + dot(in_first, in_first)), residual = dot(q, image) * scale;
    const float pull = residual * scale;
    Matrix gradient = without(outer(q - pull * in_second, p) - outer(q, pull * in_first), fixed[0]);
    if (model == ESSENTIAL)
        gradient = without(without(gradient, fixed[1]), fixed[2]);
    add_residual(equations, gradient * (scale * weight), residual * weight);
}

// Gauss-Jordan elimination, which needs no pivots for a positive definite matrix.
INLINE Matrix solved(Matrix *equations)
{
    float damping = 0;
    UNROLLED for (int i = 0; i < 9; i++)
        damping += DAMPING * lane(equations[i], i);
    UNROLLED for (int i = 0; i < 9; i++) {
        const float pivot = fmax(lane(equations[i], i), 0.f) + damping;
        equations[i] *= 1 / pivot;
        UNROLLED for (int j = 0; j < 9; j++)
            if (j != i)
                equations[j] = fma(equations[i], (Matrix)(-lane(equations[j], i)), equations[j]);
    }
    return of_rows((float3)(equations[0].s9, equations[1].s9, equations[2].s9),
                   (float3)(equations[3].s9, equations[4].s9, equations[5].s9),
                   (float3)(equations[6].s9, equations[7].s9, equations[8].s9));
}
