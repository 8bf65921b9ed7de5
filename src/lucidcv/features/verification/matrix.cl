// 3x3 matrices, row by row in the first nine lanes of a vector. Nothing reads the other lanes, so a GPU drops them.

typedef float16 Matrix;

INLINE Matrix of_rows(float3 a, float3 b, float3 c) { return (Matrix)(a, b, c, (float3)0, (float4)0); }
INLINE Matrix outer(float3 column, float3 row) { return of_rows(column.x * row, column.y * row, column.z * row); }
INLINE Matrix transposed(Matrix m) { return of_rows(m.s036, m.s147, m.s258); }
INLINE float sum_of(float8 v) { return ((v.s0 + v.s4) + (v.s2 + v.s6)) + ((v.s1 + v.s5) + (v.s3 + v.s7)); }
INLINE float inner(Matrix a, Matrix b) { return fma(a.s8, b.s8, sum_of(a.lo * b.lo)); }

INLINE float lane(Matrix m, int index)
{
    float lanes[16];
    vstore16(m, 0, lanes);
    return lanes[index];
}

// The row vector v times m.
INLINE float3 combined(float3 v, Matrix m) { return v.x * m.s012 + v.y * m.s345 + v.z * m.s678; }
INLINE float3 applied(Matrix m, float3 v) { return combined(v, transposed(m)); }

INLINE Matrix product(Matrix a, Matrix b)
{
    return of_rows(combined(a.s012, b), combined(a.s345, b), combined(a.s678, b));
}

// left' m right
INLINE Matrix between(Matrix left, Matrix m, Matrix right) { return product(transposed(left), product(m, right)); }

// Also the gradient of the determinant, and up to scale the transposed inverse.
INLINE Matrix cofactors(Matrix m)
{
    return of_rows(cross(m.s345, m.s678), cross(m.s678, m.s012), cross(m.s012, m.s345));
}

INLINE float determinant(Matrix m) { return dot(m.s012, cross(m.s345, m.s678)); }
INLINE Matrix unit(Matrix m) { return m * rsqrt(inner(m, m)); }

// `direction` has the length 1 or 0.
INLINE Matrix without(Matrix m, Matrix direction) { return fma(direction, (Matrix)(-inner(m, direction)), m); }

INLINE float3 longest_row(Matrix m)
{
    const float3 row = dot(m.s012, m.s012) > dot(m.s345, m.s345) ? m.s012 : m.s345;
    return normalize(dot(row, row) > dot(m.s678, m.s678) ? row : m.s678);
}

// A step of Newton's method towards the nearest singular matrix.
INLINE Matrix more_singular(Matrix m)
{
    const Matrix gradient = cofactors(m);
    return m - gradient * (determinant(m) / fmax(inner(gradient, gradient), FLT_MIN));
}
