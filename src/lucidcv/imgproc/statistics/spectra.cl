// The correlation with a large template, for CPUs. A Fourier transform down the columns leaves only a sum
// along the template's width for each frequency, and needs no transposition: a vector is sixteen columns.
// The image is cut into blocks of `length` rows that start `advance` apart. Two of them are transformed at
// once, as the real and the imaginary part. A spectrum has a row of each part for each frequency, `pitch`
// apart. The frequencies stay in bit-reversed order.

#define LANES 16

typedef struct { double16 re, im; } Complex;

INLINE Complex load(__global const double *spectrum, int row, index_t pitch) {
    const Complex value = {vload16(0, spectrum + 2 * row * pitch), vload16(0, spectrum + (2 * row + 1) * pitch)};
    return value;
}

INLINE void store(__global double *spectrum, int row, index_t pitch, double16 re, double16 im) {
    vstore16(re, 0, spectrum + 2 * row * pitch);
    vstore16(im, 0, spectrum + (2 * row + 1) * pitch);
}

// `roots` holds the cosine and sine of each of the first length / 2 multiples of 2 pi / length.
// An item takes a vector of columns of a pair of blocks. The planes are `size` (width, height).
__kernel OWN_VECTORS void transform_columns(
    __global const float *planes, __global const double2 *roots, __global double *spectra,
    int2 size, int length, int advance, int pairs, index_t pitch)
{
    const int x = get_global_id(0) * LANES, pair = get_global_id(1), plane = get_global_id(2);
    if (x >= size.x) return;
    planes += ((index_t)plane * size.y + 2 * pair * advance) * size.x + x;
    spectra += ((index_t)plane * pairs + pair) * 2 * length * pitch + x;
    for (index_t row = 0; row < length; row++) {
        const float16 re = vload16(0, planes + row * size.x), im = vload16(0, planes + (row + advance) * size.x);
        store(spectra, row, pitch, convert_double16(re), convert_double16(im));
    }
    for (int span = length / 2, turn = 1; span > 0; span /= 2, turn *= 2)
        for (int i = 0; i < length / 2; i++) {
            const int within = i & (span - 1), row = 2 * i - within;
            const Complex a = load(spectra, row, pitch), b = load(spectra, row + span, pitch);
            const double16 re = a.re - b.re, im = a.im - b.im;
            const double2 root = roots[within * turn];
            store(spectra, row, pitch, a.re + b.re, a.im + b.im);
            store(spectra, row + span, pitch, re * root.x + im * root.y, im * root.x - re * root.y);
        }
}

// An item finds VECTORS vectors of one frequency, summed over `depth` planes.
__kernel OWN_VECTORS void correlate_spectra(
    __global const double *restrict images, __global const double *restrict templates, __global double *restrict products,
    int width, int template_width, int length, int pairs, int depth, int template_count, index_t pitch, index_t template_pitch)
{
    const int x = get_global_id(0) * VECTORS * LANES, layer = get_global_id(2);
    const int row = get_global_id(1), frequency = row % length;
    if (x >= width) return;
    Complex sums[VECTORS] = {{0}};
    for (int plane = layer * depth; plane < (layer + 1) * depth; plane++) {
        __global const double *pixels = images + ((index_t)plane * pairs * length + row) * 2 * pitch + x;
        __global const double *weights = templates + ((index_t)(plane % template_count) * length + frequency) * 2 * template_pitch;
        for (int column = 0; column < template_width; column++) {
            const double16 re = weights[column], im = weights[template_pitch + column];
            UNROLLED for (int i = 0; i < VECTORS; i++) {
                const Complex pixel = load(pixels + column + i * LANES, 0, pitch);
                sums[i].re = fma(pixel.re, re, fma(pixel.im, im, sums[i].re));
                sums[i].im = fma(pixel.im, re, fma(pixel.re, -im, sums[i].im));
            }
        }
    }
    products += ((index_t)layer * pairs * length + row) * 2 * pitch + x;
    UNROLLED for (int i = 0; i < VECTORS; i++) store(products + i * LANES, 0, pitch, sums[i].re, sums[i].im);
}

// Undoes `transform_columns`, and keeps the rows that did not wrap around. Adding and taking off `rounder`
// makes sums exact that are known to be whole.
__kernel OWN_VECTORS void restore_columns(
    __global double *spectra, __global const double2 *roots, __global double *results,
    int2 size, int length, int advance, int pairs, index_t pitch, double rounder)
{
    const int x = get_global_id(0) * LANES, pair = get_global_id(1), layer = get_global_id(2);
    if (x >= size.x) return;
    spectra += ((index_t)layer * pairs + pair) * 2 * length * pitch + x;
    for (int span = 1, turn = length / 2; span < length; span *= 2, turn /= 2)
        for (int i = 0; i < length / 2; i++) {
            const int within = i & (span - 1), row = 2 * i - within;
            const Complex a = load(spectra, row, pitch), b = load(spectra, row + span, pitch);
            const double2 root = roots[within * turn];
            const double16 re = b.re * root.x - b.im * root.y, im = b.im * root.x + b.re * root.y;
            store(spectra, row, pitch, a.re + re, a.im + im);
            store(spectra, row + span, pitch, a.re - re, a.im - im);
        }
    const int top = 2 * pair * advance;
    for (int row = 0; row < min(2 * advance, size.y - top); row++) {
        const double16 sums = vload16(0, spectra + (row < advance ? 2 * row : 2 * (row - advance) + 1) * pitch);
        vstore16(sums * (1.0 / length) + rounder - rounder, 0, results + ((index_t)layer * size.y + top + row) * size.x + x);
    }
}
