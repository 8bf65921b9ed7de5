// Swaps the rows and columns of images whose pixels are PARTS values of type T. Work goes in square tiles,
// so that both the reads and the writes run along rows.
// GPU: a work-group passes one tile through local memory. CPU: a work-item takes one tile.

// Spreads a column of a tile over the banks of local memory.
#define PADDING ((sizeof(T) + 3) / sizeof(T))

__kernel void transpose_through_local(INPUT(src), OUTPUT(dst), int cols, int rows)
{
    __local T tile[TILE][TILE * PARTS + PADDING];
    const int left = get_global_id(0) / GROUP_X * TILE, top = get_global_id(1) / GROUP_Y * TILE, image = get_global_id(2);
    const int width = min(TILE, cols - left), height = min(TILE, rows - top);

    for (int y = get_local_id(1); y < height; y += GROUP_Y) {
        __global const T *row = ROW(T, src, image, top + y) + left * PARTS;
        for (int part = get_local_id(0); part < width * PARTS; part += GROUP_X)
            tile[y][part] = row[part];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int x = get_local_id(1); x < width; x += GROUP_Y) {
        __global T *row = ROW(T, dst, image, left + x) + top * PARTS;
        for (int part = get_local_id(0); part < height * PARTS; part += GROUP_X)
            row[part] = tile[part / PARTS][x * PARTS + part % PARTS];
    }
}

__kernel OWN_VECTORS void transpose_directly(INPUT(src), OUTPUT(dst), int cols, int rows)
{
    const int top = get_global_id(0) * TILE, left = get_global_id(1) * TILE, image = get_global_id(2);
    const int right = min(left + TILE, cols), bottom = min(top + TILE, rows);
    for (int x = left; x < right; x++) {
        __global T *row = ROW(T, dst, image, x);
        for (int y = top; y < bottom; y++)
            for (int part = 0; part < PARTS; part++)
                row[y * PARTS + part] = ROW(T, src, image, y)[x * PARTS + part];
    }
}
