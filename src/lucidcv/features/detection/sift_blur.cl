// SIFT's Gaussian blur, from one layer of the pyramid to another, in one launch. `from` and `to` count floats.
// The sums are in cv2's order (along a row from the left, then down a column from the middle outwards), so the layers
// have cv2's bits, and the same pixels are their extrema.
//
// `weights` has zeros before it up to a reach that 4 divides, and after it up to a length that 4 divides.

#include "core/border.cl"

INLINE int padded_reach(int reach) { return (reach + 3) & ~3; }

// BORDER_REFLECT_101. Of border_index with that mode the compiler makes an llvm.abs, which Oclgrind lacks.
INLINE int reflected(int position, int size)
{
    const int period = max(2 * size - 2, 1);
    while (!is_inside(position, period))
        position += position < 0 ? period : -period;
    return min(position, period - position);
}

INLINE float4 quad_at(__global const float *row, int x, int cols)
{
    if (span_is_inside(x, 4, cols))
        return *(__global const float4 *)(row + x);
    return (float4)(row[reflected(x, cols)], row[reflected(x + 1, cols)], row[reflected(x + 2, cols)],
                    row[reflected(x + 3, cols)]);
}

// For a GPU. A work-group blurs the rows of a tile and its margin into local memory, and then the columns from there.
// An item has four columns, so that one aligned load serves sixteen products.
__kernel void blur_tiles(__global float *pyramid, index_t from, index_t to, int step, int cols, int rows,
                         __global const float4 *weights, int reach, int tile_rows)
{
    __local float4 tile[HELD_ROWS][GROUP_X];
    const int x = 4 * get_global_id(0), across = get_local_id(0), top = get_group_id(1) * tile_rows;
    const int own_rows = x < cols ? min(tile_rows, rows - top) : -2 * reach, padded = padded_reach(reach);

    for (int y = get_local_id(1); y < own_rows + 2 * reach; y += GROUP_Y) {
        __global const float *row = pyramid + from + (index_t)reflected(top + y - reach, rows) * step;
        float4 sum = 0, left = quad_at(row, x - padded, cols);
        for (int tap = 0; tap <= padded + reach; tap += 4) {
            const float4 right = quad_at(row, x - padded + tap + 4, cols), weight = weights[tap / 4];
            sum = fma(left, (float4)weight.x, sum);
            sum = fma((float4)(left.yzw, right.x), (float4)weight.y, sum);
            sum = fma((float4)(left.zw, right.xy), (float4)weight.z, sum);
            sum = fma((float4)(left.w, right.xyz), (float4)weight.w, sum);
            left = right;
        }
        tile[y][across] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    __global const float *middle = (__global const float *)weights + padded;
    for (int y = get_local_id(1); y < own_rows; y += GROUP_Y) {
        float4 sum = tile[y + reach][across] * middle[0];
        for (int tap = 1; tap <= reach; tap++)
            sum = fma(tile[y + reach - tap][across] + tile[y + reach + tap][across], (float4)middle[tap], sum);
        *(__global float4 *)(pyramid + to + (index_t)(top + y) * step + x) = sum;
    }
}

// Sums that do not wait for each other keep a CPU's multipliers busy.
#define SUMS 4
#define EACH_SUM(i) UNROLLED for (int i = 0; i < SUMS; i++)

// For a CPU. An item goes down a strip of `vectors` times 16 columns, and keeps the last blurred rows in a ring.
__kernel OWN_VECTORS void blur_strips(__global float *pyramid, index_t from, index_t to, int step, int cols, int rows,
                                      __global const float *weights, int reach, int vectors, int strip_rows)
{
    float16 ring[RING_VECTORS];
    float line[WIDEST_STRIP + 2 * LONGEST_REACH];
    const int left = get_global_id(0) * vectors * 16, top = get_global_id(1) * strip_rows, taps = 2 * reach + 1;
    const int own_vectors = min(vectors, (step - left) / 16), length = 16 * own_vectors + 2 * reach;
    const int inside_from = max(reach - left, 0), inside_to = min(length, cols - left + reach);
    weights += padded_reach(reach) - reach;

    for (int y = top - reach, newest = 0; y < min(top + strip_rows, rows) + reach; y++, newest = (newest + 1) % taps) {
        __global const float *row = pyramid + from + (index_t)reflected(y, rows) * step;
        int x = 0;
        for (; x < inside_from; x++)
            line[x] = row[reflected(left - reach + x, cols)];
        for (; x + 16 <= inside_to; x += 16) {
            PREFETCH(row + step + left - reach + x);
            vstore16(vload16(0, row + left - reach + x), 0, line + x);
        }
        for (; x < length; x++)
            line[x] = row[reflected(left - reach + x, cols)];

        for (int vector = 0; vector < own_vectors; vector += SUMS) {
            float16 sums[SUMS];
            EACH_SUM(i) sums[i] = 0;
            for (int tap = 0; tap < taps; tap++)
                EACH_SUM(i) sums[i] = fma(vload16(vector + i, line + tap), (float16)weights[tap], sums[i]);
            EACH_SUM(i) ring[newest * vectors + vector + i] = sums[i];
        }
        if (y < top + reach)
            continue;

        __global float16 *blurred = (__global float16 *)(pyramid + to + (index_t)(y - reach) * step + left);
        const int middle = (newest + reach + 1) % taps;
        for (int vector = 0; vector < own_vectors; vector += SUMS) {
            float16 sums[SUMS];
            EACH_SUM(i) sums[i] = ring[middle * vectors + vector + i] * weights[reach];
            for (int tap = 1, up = middle, down = middle; tap <= reach; tap++) {
                up = (up ? up : taps) - 1;
                down = down == taps - 1 ? 0 : down + 1;
                const float16 *above = ring + up * vectors + vector, *below = ring + down * vectors + vector;
                EACH_SUM(i) sums[i] = fma(above[i] + below[i], (float16)weights[reach + tap], sums[i]);
            }
            EACH_SUM(i) blurred[vector + i] = sums[i];
        }
    }
}
