// LANES (1 or 8) complex numbers of the type T in one vector: the real parts, and then the imaginary ones.

#include "runtime/vectors.cl"

typedef VECTOR(T) Reals;
typedef JOIN(T, 2) Factor;  // one complex number for all lanes
#if LANES == 1
typedef JOIN(T, 2) Complex;
#else
typedef JOIN(T, 16) Complex;
#endif

// In arrays, the two parts of each number lie side by side. A kernel defines ALIGNED_PAIRS if they are aligned as one.
#if LANES == 1 && defined(ALIGNED_PAIRS)
#define LOAD_INTERLEAVED(address) (*(__global const Complex *)(address))
#define STORE_INTERLEAVED(z, address) *(__global Complex *)(address) = (z)
#elif LANES == 1
#define LOAD_INTERLEAVED(address) vload2(0, address)
#define STORE_INTERLEAVED(z, address) vstore2(z, 0, address)
#else
#define LOAD_INTERLEAVED(address) LOOSE(Complex, address).s02468ace13579bdf
#define STORE_INTERLEAVED(z, address) LOOSE(Complex, address) = (z).s08192a3b4c5d6e7f
#endif

INLINE Complex product(Complex a, Complex b) {
    return (Complex)(fma(a.lo, b.lo, -(a.hi * b.hi)), fma(a.lo, b.hi, a.hi * b.lo));
}

INLINE Complex in_all_lanes(Factor z) { return (Complex)((Reals)z.x, (Reals)z.y); }
INLINE Complex times(Complex z, Factor factor) { return product(z, in_all_lanes(factor)); }
INLINE Complex conjugate(Complex z) { return (Complex)(z.lo, -z.hi); }

// a - i b, and a + i b.
INLINE Complex minus_i(Complex a, Complex b) { return (Complex)(a.lo + b.hi, a.hi - b.lo); }
INLINE Complex plus_i(Complex a, Complex b) { return (Complex)(a.lo - b.hi, a.hi + b.lo); }

// weight * z + addend.
INLINE Complex weighted(T weight, Complex z, Complex addend) {
    return (Complex)(fma((Reals)weight, z.lo, addend.lo), fma((Reals)weight, z.hi, addend.hi));
}
