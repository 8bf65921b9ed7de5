// Corner strengths of an 8-bit image from its 3x3 Sobel gradients, in one pass and with exact sums.
//
// A work-group walks down a tile: (GROUP_X for each tile across, tile down, image). It keeps each column's sums of
// dx*dx, dx*dy and dy*dy over the last `block` rows in local memory, and adds those up sideways. On a CPU the group
// is one item, with vectors. A row's last vector overlaps the one before, so new sums go beside the old ones.

#if CPU_SHAPED
#define LANES 16
#endif
#include "core/border.cl"
#include "runtime/vectors.cl"

#define PRODUCTS 3

typedef VECTOR(int) Ints;
typedef VECTOR(float) Floats;

// Adds `sign` times the products to `sums`. `at(x, y)` gives a neighbour, for x and y from -1 to 1.
#define ADD_PRODUCTS(Type, sums, sign, at)                                       \
    {                                                                            \
        const Type falling = at(1, 1) - at(-1, -1);                              \
        const Type rising = at(1, -1) - at(-1, 1);                               \
        const Type dx = falling + rising + 2 * (at(1, 0) - at(-1, 0));           \
        const Type dy = falling - rising + 2 * (at(0, 1) - at(0, -1));           \
        sums[0] += sign * (dx * dx);                                             \
        sums[1] += sign * (dx * dy);                                             \
        sums[2] += sign * (dy * dy);                                             \
    }

// Along one axis: the pixel to read for a position, between those to read for its two neighbours.
typedef struct {
    int around[3];
} Triple;

INLINE Triple triple_at(int position, int size, int border)
{
    const int middle = border_index(position, size, border);
    const Triple triple = {{border_index(middle - 1, size, border), middle, border_index(middle + 1, size, border)}};
    return triple;
}

#define PIXEL(x, y) (image + (index_t)down.around[1 + (y)] * step + (x))

INLINE void add_inner(Ints *sums, int sign, __global const uchar *image, index_t step, int first, Triple down)
{
#define INNER(x, y) CONVERTED(int, LOAD_LANES(PIXEL(first + (x), y)))
    ADD_PRODUCTS(Ints, sums, sign, INNER)
}

INLINE void add_outer(int *sums, int sign, __global const uchar *image, index_t step, Triple across, Triple down)
{
#define OUTER(x, y) (int)*PIXEL(across.around[1 + (x)], y)
    ADD_PRODUCTS(int, sums, sign, OUTER)
}

INLINE Floats strength(const Ints *sums, float scale, int harris, float k)
{
    const Floats xx = CONVERTED(float, sums[0]) * scale, xy = CONVERTED(float, sums[1]) * scale;
    const Floats yy = CONVERTED(float, sums[2]) * scale;
    if (harris)
        return xx * yy - xy * xy - k * ((xx + yy) * (xx + yy));
    const Floats a = xx * 0.5f, c = yy * 0.5f;
    return a + c - sqrt((a - c) * (a - c) + xy * xy);
}

// In either shape: Intel's CPU compiler crashes when it vectorises this kernel.
#define NOT_ACROSS_ITEMS __attribute__((vec_type_hint(float16)))
#define EACH_PRODUCT _Pragma("unroll") for (int product = 0; product < PRODUCTS; product++)

// Tiles share the columns evenly. With its blocks, each spans at most TILE_COLUMNS, and has at least LANES of its own
// that are not the image's first or last. `border` is not BORDER_CONSTANT.
__kernel NOT_ACROSS_ITEMS void corner_strips(INPUT(src), OUTPUT(dst), int cols, int rows, int tiles, int tile_rows,
                                             int block, int border, float scale, int harris, float k)
{
    __local int column_sums[2][PRODUCTS][TILE_COLUMNS];
    const int item = get_local_id(0), tile = get_global_id(0) / GROUP_X, top = get_global_id(1) * tile_rows;
    const int left = (long)cols * tile / tiles, width = (long)cols * (tile + 1) / tiles - left;
    const int origin = left - block / 2, columns = width + block - 1;
    const int inner_first = max(1 - origin, 0), inner_end = min(cols - 1 - origin, columns);
    __global const uchar *image = ROW(const uchar, src, get_global_id(2), 0);

    const int steps = min(tile_rows, rows - top) + block - 1;
    int step = 0;
    do {  // tested at its end, where PoCL 3.1 compiles its barrier correctly
        const int now = step & 1, y = top - block / 2 + step;
        const Triple entering = triple_at(y, rows, border), leaving = triple_at(y - block, rows, border);
        for (int next = inner_first + item * LANES; next < inner_end; next += GROUP_X * LANES) {
            const int column = min(next, inner_end - LANES);
            Ints sums[PRODUCTS];
            EACH_PRODUCT sums[product] = step ? LOAD_LANES(column_sums[!now][product] + column) : 0;
            add_inner(sums, 1, image, src_step, origin + column, entering);
            if (step >= block)
                add_inner(sums, -1, image, src_step, origin + column, leaving);
            EACH_PRODUCT STORE_LANES(sums[product], column_sums[now][product] + column);
        }
        for (int next = item; next < inner_first + columns - inner_end; next += GROUP_X) {
            const int column = next < inner_first ? next : next - inner_first + inner_end;
            const Triple across = triple_at(origin + column, cols, border);
            int sums[PRODUCTS];
            EACH_PRODUCT sums[product] = step ? column_sums[!now][product][column] : 0;
            add_outer(sums, 1, image, src_step, across, entering);
            if (step >= block)
                add_outer(sums, -1, image, src_step, across, leaving);
            EACH_PRODUCT column_sums[now][product][column] = sums[product];
        }
#if GROUP_X > 1
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
        for (int next = item * LANES; step >= block - 1 && next < width; next += GROUP_X * LANES) {
            const int column = min(next, width - LANES);
            Ints sums[PRODUCTS] = {0, 0, 0};
            for (int i = 0; i < block; i++)
                EACH_PRODUCT sums[product] += LOAD_LANES(column_sums[now][product] + column + i);
            __global float *row = ROW(float, dst, get_global_id(2), top + step - block + 1);
            STORE_LANES(strength(sums, scale, harris, k), row + left + column);
        }
    } while (++step < steps);
}
