// Corner strengths from 3x3 Sobel gradients, in one pass. The sums of dx*dx, dx*dy and dy*dy have the type SUM, and are
// exact for an 8-bit image.

#if CPU_SHAPED
#define LANES 16
#endif
#include "core/border.cl"
#include "runtime/vectors.cl"

#define PRODUCTS 3

typedef VECTOR(int) Ints;
typedef VECTOR(SUM) Sums;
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

INLINE Floats strength(const Sums *sums, float scale, int harris, float k)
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

// For 8 bits and any block. A work-group walks down a tile: (GROUP_X for each tile across, tile down, image). It keeps
// each column's sums over the last `block` rows in local memory, and adds those up sideways. On a CPU the group is one
// item, with vectors. A row's last vector overlaps the one before, so new sums go beside the old ones.
//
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

#define TILE_COLS (GROUP_X + BLOCK - 1)
#define TILE_ROWS (GROUP_Y * DEPTH + BLOCK - 1)

// For a GPU and a small BLOCK. A work-group keeps the products of its tile in local memory, and a work-item makes DEPTH
// pixels of a column from them. `border` is not BORDER_CONSTANT.
__kernel NOT_ACROSS_ITEMS void corner_tiles(INPUT(src), OUTPUT(dst), int cols, int rows, int border, float scale,
                                            int harris, float k)
{
    __local SUM products[PRODUCTS][TILE_ROWS][TILE_COLS];
    const int left = get_group_id(0) * GROUP_X, top = get_group_id(1) * GROUP_Y * DEPTH, image = get_global_id(2);
    const int own_x = get_local_id(0), own_y = get_local_id(1) * DEPTH, first_x = left - BLOCK / 2, first_y = top - BLOCK / 2;
    const bool is_inner = span_is_inside(first_x - 1, TILE_COLS + 2, cols) && span_is_inside(first_y - 1, TILE_ROWS + 2, rows);
    for (uint i = get_local_id(1) * GROUP_X + own_x; i < TILE_ROWS * TILE_COLS; i += GROUP_X * GROUP_Y) {
        const int x = first_x + (int)(i % TILE_COLS), y = first_y + (int)(i / TILE_COLS);
        SUM own[PRODUCTS] = {0, 0, 0};
        if (is_inner) {
#define NEAR(right, below) (SUM)(ROW(const T, src, image, y + (below)) + x)[right]
            ADD_PRODUCTS(SUM, own, 1, NEAR)
        } else {
            const Triple across = triple_at(x, cols, border), down = triple_at(y, rows, border);
#define MAPPED(right, below) (SUM)ROW(const T, src, image, down.around[1 + (below)])[across.around[1 + (right)]]
            ADD_PRODUCTS(SUM, own, 1, MAPPED)
        }
        EACH_PRODUCT products[product][i / TILE_COLS][i % TILE_COLS] = own[product];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    SUM sums[DEPTH][PRODUCTS] = {0};
    UNROLLED for (int row = 0; row < DEPTH + BLOCK - 1; row++)
        EACH_PRODUCT {
            SUM along_row = 0;
            UNROLLED for (int i = 0; i < BLOCK; i++) along_row += products[product][own_y + row][own_x + i];
            UNROLLED for (int result = 0; result < DEPTH; result++)
                if (is_inside(row - result, BLOCK)) sums[result][product] += along_row;
        }
    UNROLLED for (int result = 0; result < DEPTH; result++)
        if (left + own_x < cols && top + own_y + result < rows)
            ROW(float, dst, image, top + own_y + result)[left + own_x] = strength(sums[result], scale, harris, k);
}
