// A CPU's fast ways between an array and a full bundle, whose LANES lines are the lanes of each point.
// Each takes the steps of lines.py's Strands in elements, copies the elements that it can, and returns their number.

#include "complex.cl"

typedef JOIN(T, 4) Quad;
#define ROWS_AHEAD 12

// Transposes the lower halves of four vectors, and likewise the upper ones.
INLINE void transpose_halves(Reals *v) {
#define PICK(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l, i + 4, j + 4, k + 4, l + 4)
    const Reals a = PICK(v[0], v[1], 0, 8, 1, 9), b = PICK(v[0], v[1], 2, 10, 3, 11);
    const Reals c = PICK(v[2], v[3], 0, 8, 1, 9), d = PICK(v[2], v[3], 2, 10, 3, 11);
    v[0] = PICK(a, c, 0, 1, 8, 9), v[1] = PICK(a, c, 2, 3, 10, 11);
    v[2] = PICK(b, d, 0, 1, 8, 9), v[3] = PICK(b, d, 2, 3, 10, 11);
}

// Four neighbouring numbers of each of LANES rows, as a vector for each column.
INLINE void load_tile(Reals *v, __global const T *corner, index_t row) {
    UNROLLED for (int i = 0; i < 4; i++) v[i] = (Reals)(LOOSE(Quad, corner + i * row), LOOSE(Quad, corner + (i + 4) * row));
    transpose_halves(v);
}

INLINE void store_tile(Reals *v, __global T *corner, index_t row) {
    transpose_halves(v);
    UNROLLED for (int i = 0; i < 4; i++) LOOSE(Quad, corner + i * row) = v[i].lo, LOOSE(Quad, corner + (i + 4) * row) = v[i].hi;
}

// Real rows go one strand at a time, for a stretch. More rows at once would crowd each other out of the cache.
#define STRETCH 64
#define FOR_EACH_TILE(strand, x)                                                            \
    for (int end; end = min(i + STRETCH, length & ~3), i < end; i = end)                    \
        for (int strand = 0; strand < 2; strand++) for (int x = i; x < end; x += 4)
#define HALF(x, strand) ((__global Reals *)(points + places[x]))[strand]

// A CPU's own prefetcher does not follow a column.
INLINE void prefetch_point(__global const T *first) {
    PREFETCH(first);
    PREFETCH(first + LANES);
    PREFETCH(first + 2 * LANES - 1);
}

INLINE int load_wide(
    __global Complex *points, __global const int *places, __global const T *src, index_t line, index_t part, index_t element,
    bool paired, int length)
{
    int i = 0;
    Reals v[4] = {0, 0, 0, 0};
    if (paired && part == 1 && line == 2)
        for (; i < length; i++, src += element) {
            prefetch_point(src + ROWS_AHEAD * element);
            points[places[i]] = LOAD_INTERLEAVED(src);
        }
    else if (paired && part == 1 && element == 2)
        for (; i + 2 <= length; i += 2) {
            load_tile(v, src + 2 * i, line);
            points[places[i]] = (Complex)(v[0], v[1]), points[places[i + 1]] = (Complex)(v[2], v[3]);
        }
    else if (element == 1)
        FOR_EACH_TILE(strand, x) {
            if (paired || !strand) load_tile(v, src + strand * part + x, line);
            UNROLLED for (int k = 0; k < 4; k++) HALF(x + k, strand) = paired || !strand ? v[k] : 0;
        }
    return i;
}

INLINE int store_wide(
    __global const Complex *points, __global const int *places, __global T *dst, index_t line, index_t part, index_t element,
    bool paired, int length, T scale)
{
    int i = 0;
    Reals v[4];
    if (paired && part == 1 && line == 2)
        for (; i < length; i++, dst += element) {
            prefetch_point(dst + ROWS_AHEAD * element);
            STORE_INTERLEAVED(scale * points[places[i]], dst);
        }
    else if (paired && part == 1 && element == 2)
        for (; i + 2 <= length; i += 2) {
            const Complex a = scale * points[places[i]], b = scale * points[places[i + 1]];
            v[0] = a.lo, v[1] = a.hi, v[2] = b.lo, v[3] = b.hi;
            store_tile(v, dst + 2 * i, line);
        }
    else if (element == 1)
        FOR_EACH_TILE(strand, x) {
            if (strand && !paired) break;
            UNROLLED for (int k = 0; k < 4; k++) v[k] = scale * HALF(x + k, strand);
            store_tile(v, dst + strand * part + x, line);
        }
    return i;
}
