// Work on each frequency of spectra that are complex or packed (planes.py). With `each_row`, the rows are separate
// spectra. An item takes SPAN complex numbers of a row, and a row's first item also its real columns.

#include "complex.cl"

#define PRODUCT 0
#define QUOTIENT 1
#define PHASE 2
#define EPSILON JOIN(EPSILON_, T)
#define EPSILON_float FLT_EPSILON
#define EPSILON_double DBL_EPSILON

#define LOAD_ONE(address) in_all_lanes(vload2(0, address))
#if LANES == 1
#define FIRST_LANE(z) (z)
#else
#define FIRST_LANE(z) (z).s08
#endif

// The real columns are the first, and the last of an even width. Their numbers are the frequencies 0 and width / 2.
#define FOR_EACH_REAL_COLUMN(x) for (int x = 0, left = 2 - cols % 2; left; left--, x = cols - 1)

// Whether row `y` of a real column holds a real number, and not one half of a complex one.
INLINE bool is_real(int y, int rows, bool each_row) { return each_row || y == 0 || (y == rows - 1 && y % 2); }

// z / (|z|^2 + EPSILON), with no square that overflows, and |z|.
INLINE Complex damped(Complex z, Reals *magnitude) {
    const Reals one = 1, size = LARGER(LARGER(fabs(z.lo), fabs(z.hi)), one), shrink = one / size;
    const Reals re = z.lo * shrink, im = z.hi * shrink, square = fma(re, re, im * im);
    const Reals gain = shrink / fma(EPSILON * shrink, shrink, square);
    *magnitude = sqrt(square) * size;
    return (Complex)(re * gain, im * gain);
}

INLINE Complex combined(Complex a, Complex b, bool conjugates) {
    Reals magnitude;
    b = conjugates ? conjugate(b) : b;
    if (OPERATION == PRODUCT) return product(a, b);
    if (OPERATION == QUOTIENT) return product(a, conjugate(damped(b, &magnitude)));
    const Complex z = damped(product(a, b), &magnitude);
    return (Complex)(z.lo * magnitude, z.hi * magnitude);
}

INLINE T combined_reals(T a, T b) {
    return OPERATION == PRODUCT ? a * b : OPERATION == QUOTIENT ? a / (b + EPSILON) : a * b / (fabs(a * b) + EPSILON);
}

__kernel OWN_VECTORS void combine(INPUT(a), INPUT(b), OUTPUT(dst), int cols, int rows, int packed, int each_row, int conjugates)
{
    const int first = get_global_id(0) * SPAN, y = get_global_id(1), image = get_global_id(2);
    if (y >= rows) return;
    __global const T *as = ROW(const T, a, image, y), *bs = ROW(const T, b, image, y);
    __global T *out = ROW(T, dst, image, y);
    const int end = 2 * min(first + SPAN, packed ? (cols - 1) / 2 : cols) + packed;
    int x = 2 * first + packed;
    for (; x + 2 * LANES <= end; x += 2 * LANES)
        STORE_INTERLEAVED(combined(LOAD_INTERLEAVED(as + x), LOAD_INTERLEAVED(bs + x), conjugates), out + x);
    for (; LANES > 1 && x < end; x += 2)
        vstore2(FIRST_LANE(combined(LOAD_ONE(as + x), LOAD_ONE(bs + x), conjugates)), 0, out + x);
    if (first || !packed) return;
    FOR_EACH_REAL_COLUMN(x) {
        if (is_real(y, rows, each_row)) {
            out[x] = combined_reals(as[x], bs[x]);
            continue;
        }
        const int top = y - 1 + y % 2;
#define PAIR(array) in_all_lanes((Factor)(ROW(const T, array, image, top)[x], ROW(const T, array, image, top + 1)[x]))
        const Factor z = FIRST_LANE(combined(PAIR(a), PAIR(b), conjugates));
        out[x] = y == top ? z.x : z.y;
    }
}

// From a packed spectrum to all of its complex numbers: the frequency (-x, -y) is the conjugate of (x, y).
__kernel OWN_VECTORS void unpack(INPUT(src), OUTPUT(dst), int cols, int rows, int each_row)
{
    const int first = get_global_id(0) * SPAN, y = get_global_id(1), image = get_global_id(2);
    if (y >= rows) return;
    const int mirrored = each_row || !y ? y : rows - y;
    __global const T *in = ROW(const T, src, image, y);
    __global T *out = ROW(T, dst, image, y), *mirror = ROW(T, dst, image, mirrored);
    const int end = min(first + SPAN, (cols - 1) / 2);
    int k = first;
#if LANES > 1
    for (; k + LANES <= end; k += LANES) {
        const Complex numbers = LOOSE(Complex, in + 2 * k + 1), signs = in_all_lanes((Factor)(1, -1)).s0808080808080808;
        LOOSE(Complex, out + 2 * (k + 1)) = numbers;
        LOOSE(Complex, mirror + 2 * (cols - k - LANES)) = numbers.sefcdab8967452301 * signs;
    }
#endif
    for (; k < end; k++) {
        const Factor z = vload2(k, in + 1);
        vstore2(z, k + 1, out);
        vstore2((Factor)(z.x, -z.y), cols - 1 - k, mirror);
    }
    if (first) return;
    FOR_EACH_REAL_COLUMN(x) {
        const int frequency = min(y, mirrored), top = each_row ? y : max(2 * frequency - 1, 0);
        const T im = y == mirrored ? 0 : ROW(const T, src, image, top + 1)[x];
        vstore2((Factor)(ROW(const T, src, image, top)[x], y > mirrored ? -im : im), (x + 1) / 2, out);
    }
}

// From complex numbers to the packed spectrum of a real image. As in cv2, the right half is taken for granted. So is
// the lower half of a single column; otherwise both halves of a real column count.
__kernel OWN_VECTORS void pack_half(INPUT(src), OUTPUT(dst), int cols, int rows, int each_row)
{
    const int first = get_global_id(0) * SPAN, y = get_global_id(1), image = get_global_id(2);
    if (y >= rows) return;
    __global const T *in = ROW(const T, src, image, y);
    __global T *out = ROW(T, dst, image, y);
    for (int x = 2 * first + 1; x <= 2 * min(first + SPAN, (cols - 1) / 2); x++) out[x] = in[x + 1];
    if (first) return;
    FOR_EACH_REAL_COLUMN(x) {
        const int frequency = each_row ? y : (y + 1) / 2;
        Factor z = vload2((x + 1) / 2, ROW(const T, src, image, frequency));
        if (!is_real(y, rows, each_row) && cols > 1)
            z = (z + vload2((x + 1) / 2, ROW(const T, src, image, rows - frequency)) * (Factor)(1, -1)) / 2;
        out[x] = is_real(y, rows, each_row) || y % 2 ? z.x : z.y;
    }
}
