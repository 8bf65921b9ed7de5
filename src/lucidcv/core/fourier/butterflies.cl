// Fourier transforms of a few points, in registers and in place.

#include "complex.cl"

#if IS_DOUBLE
#define LITERAL(digits) digits
#else
#define LITERAL(digits) digits##f
#endif
#define SIN_18 LITERAL(0.30901699437494742410)
#define SIN_30 LITERAL(0.5)
#define SIN_36 LITERAL(0.58778525229247312917)
#define SIN_45 LITERAL(0.70710678118654752440)
#define SIN_54 LITERAL(0.80901699437494742410)
#define SIN_60 LITERAL(0.86602540378443864676)
#define SIN_72 LITERAL(0.95105651629515357212)

INLINE void butterfly2(Complex *v) {
    const Complex difference = v[0] - v[1];
    v[0] += v[1], v[1] = difference;
}

INLINE void butterfly3(Complex *v) {
    const Complex sum = v[1] + v[2], even = weighted(-SIN_30, sum, v[0]), odd = SIN_60 * (v[1] - v[2]);
    v[0] += sum, v[1] = minus_i(even, odd), v[2] = plus_i(even, odd);
}

INLINE void butterfly4(Complex *v) {
    const Complex sum02 = v[0] + v[2], difference02 = v[0] - v[2], sum13 = v[1] + v[3], difference13 = v[1] - v[3];
    v[0] = sum02 + sum13, v[1] = minus_i(difference02, difference13);
    v[2] = sum02 - sum13, v[3] = plus_i(difference02, difference13);
}

INLINE void butterfly5(Complex *v) {
    const Complex sum14 = v[1] + v[4], difference14 = v[1] - v[4], sum23 = v[2] + v[3], difference23 = v[2] - v[3];
    const Complex even1 = weighted(SIN_18, sum14, weighted(-SIN_54, sum23, v[0]));
    const Complex even2 = weighted(SIN_18, sum23, weighted(-SIN_54, sum14, v[0]));
    const Complex odd1 = weighted(SIN_72, difference14, SIN_36 * difference23);
    const Complex odd2 = weighted(-SIN_72, difference23, SIN_36 * difference14);
    v[0] += sum14 + sum23;
    v[1] = minus_i(even1, odd1), v[4] = plus_i(even1, odd1);
    v[2] = minus_i(even2, odd2), v[3] = plus_i(even2, odd2);
}

// Two and three have no common factor, so this needs no twiddles.
INLINE void butterfly6(Complex *v) {
    Complex even[3] = {v[0] + v[3], v[2] + v[5], v[4] + v[1]}, odd[3] = {v[0] - v[3], v[2] - v[5], v[4] - v[1]};
    butterfly3(even), butterfly3(odd);
    v[0] = even[0], v[4] = even[1], v[2] = even[2], v[3] = odd[0], v[1] = odd[1], v[5] = odd[2];
}

INLINE void butterfly8(Complex *v) {
    Complex even[4] = {v[0], v[2], v[4], v[6]}, odd[4] = {v[1], v[3], v[5], v[7]};
    butterfly4(even), butterfly4(odd);
    const Complex turned1 = minus_i(odd[1], odd[1]), turned3 = plus_i(odd[3], odd[3]);
    v[0] = even[0] + odd[0], v[4] = even[0] - odd[0];
    v[1] = weighted(SIN_45, turned1, even[1]), v[5] = weighted(-SIN_45, turned1, even[1]);
    v[2] = minus_i(even[2], odd[2]), v[6] = plus_i(even[2], odd[2]);
    v[3] = weighted(-SIN_45, turned3, even[3]), v[7] = weighted(SIN_45, turned3, even[3]);
}
