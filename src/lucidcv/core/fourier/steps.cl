// The steps of a recipe (recipes.py), each of which changes a line in place.

#include "butterflies.cl"

// The kinds of step. A larger number is the radix of a pass of butterflies.
#define MULTIPLY 0
#define MIX 1

#if LOCAL_POINTS
#define SCRATCH __local
// Gaps spread the points that are a power of two apart over the banks of local memory.
#define SPREAD(place) ((place) + ((place) >> 4) + ((place) >> 8))
#else
#define SCRATCH __global
#define SPREAD(place) (place)
#endif

// A line in scratch memory, and which of the work-items that share it this is.
#define LINE SCRATCH Complex *points, int worker, int workers
#define THIS_LINE points, worker, workers
#define POINT(place) points[SPREAD(place)]

// A pass has `blocks` of `radix` times `span` points. A butterfly takes the points `span` apart from `first` on, and
// `turn` is its number within the block. `twiddles` has a row of `span` for each of its points but the first.
#define FOR_EACH_BUTTERFLY(radix)                                                                                  \
    for (int turn = worker % span, block = worker / span, first; first = block * radix * span + turn, block < blocks; \
         turn += workers % span, block += workers / span + (turn >= span), turn -= turn >= span ? span : 0)
#define TWIDDLED(z, r) times(z, twiddles[(r - 1) * span + turn])

// The passes take a line from its natural order to a scrambled one. Going `backwards`, they start from that.
#define DEFINE_PASS(radix)                                                                              \
    INLINE void pass##radix(LINE, int blocks, int span, __global const Factor *twiddles, bool backwards) { \
        FOR_EACH_BUTTERFLY(radix) {                                                                     \
            Complex v[radix];                                                                           \
            UNROLLED for (int r = 0; r < radix; r++) v[r] = POINT(first + r * span);                    \
            if (span > 1 && backwards) UNROLLED for (int r = 1; r < radix; r++) v[r] = TWIDDLED(v[r], r); \
            butterfly##radix(v);                                                                        \
            if (span > 1 && !backwards) UNROLLED for (int r = 1; r < radix; r++) v[r] = TWIDDLED(v[r], r); \
            UNROLLED for (int r = 0; r < radix; r++) POINT(first + r * span) = v[r];                    \
        }                                                                                               \
    }
DEFINE_PASS(2) DEFINE_PASS(3) DEFINE_PASS(4) DEFINE_PASS(5) DEFINE_PASS(6) DEFINE_PASS(8)

// Any odd radix, forwards only, by the definition of the transform. Its roots of unity follow the twiddles.
INLINE void odd_pass(LINE, int radix, int blocks, int span, __global const Factor *twiddles) {
    __global const Factor *roots = twiddles + (radix - 1) * span;
    FOR_EACH_BUTTERFLY(radix) {
        Complex sums[LARGEST_RADIX / 2], differences[LARGEST_RADIX / 2];
        const Complex start = POINT(first);
        Complex total = start;
        ROLLED for (int r = 0; r < radix / 2; r++) {
            const Complex a = POINT(first + (r + 1) * span), b = POINT(first + (radix - 1 - r) * span);
            sums[r] = a + b, differences[r] = a - b, total += a + b;
        }
        POINT(first) = total;
        ROLLED for (int k = 1; k <= radix / 2; k++) {
            Complex even = start, odd = 0;
            ROLLED for (int r = 0, root = k; r < radix / 2; r++, root += root + k < radix ? k : k - radix)
                even = weighted(roots[root].x, sums[r], even), odd = weighted(roots[root].y, differences[r], odd);
            POINT(first + k * span) = TWIDDLED(plus_i(even, odd), k);
            POINT(first + (radix - k) * span) = TWIDDLED(minus_i(even, odd), radix - k);
        }
    }
}

INLINE void multiply(LINE, int count, __global const Factor *factors) {
    for (int i = worker; i < count; i += workers) POINT(i) = times(POINT(i), factors[i]);
}

// Multiplies `count` pairs of points by a 2x2 matrix each.
INLINE void mix_pairs(LINE, int count, __global const int *places, __global const Factor *matrices) {
    for (int i = worker; i < count; i += workers) {
        const int one = places[i], other = places[count + i];
        const Complex u = POINT(one), v = POINT(other);
        POINT(one) = times(u, matrices[i]) + times(v, matrices[count + i]);
        POINT(other) = times(u, matrices[2 * count + i]) + times(v, matrices[3 * count + i]);
    }
}

// `step` holds the fields of recipes.py's Step.
INLINE void take_step(LINE, __global const int *step, __global const int *integers, __global const Factor *factors) {
    const int kind = step[0], count = step[1], span = step[2];
    const bool backwards = step[3];
    factors += step[4];
    switch (kind) {
        case MULTIPLY: multiply(THIS_LINE, count, factors); break;
        case MIX: mix_pairs(THIS_LINE, count, integers + step[5], factors); break;
        case 2: pass2(THIS_LINE, count, span, factors, backwards); break;
        case 3: pass3(THIS_LINE, count, span, factors, backwards); break;
        case 4: pass4(THIS_LINE, count, span, factors, backwards); break;
        case 5: pass5(THIS_LINE, count, span, factors, backwards); break;
        case 6: pass6(THIS_LINE, count, span, factors, backwards); break;
        case 8: pass8(THIS_LINE, count, span, factors, backwards); break;
        default: odd_pass(THIS_LINE, kind, count, span, factors);
    }
}
