// The products of matrices: (rows, depth) by (depth, cols), for each of a stack. The result is dense.
// An operand has any strides, counted in elements, so a transposed one needs no copy.

#define FIRST_OF(name) ((__global const T *)(name + name##_offset) + (index_t)get_global_id(2) * name##_slice)

#ifdef GROUP_X
#define TILE_ROWS (GROUP_Y * OWN)
#define TILE_COLS (GROUP_X * OWN)
#define TILE_DEPTH 8

// Copies a strip of `SIDE` rows of the left matrix, or columns of the right, with zeros beyond its ends.
// Neighbouring items go along whichever axis is dense.
#define STAGE(tile, SIDE, source, first, length, side_step, depth_step)                               \
    for (int i = item; i < SIDE * TILE_DEPTH; i += GROUP_X * GROUP_Y) {                               \
        const int along = depth_step == 1 ? i / TILE_DEPTH : i % SIDE;                                \
        const int k = depth_step == 1 ? i % TILE_DEPTH : i / SIDE;                                    \
        const bool is_inside = first + along < length && start + k < depth;                           \
        tile[k][along] = is_inside ? source[(first + along) * side_step + (start + k) * depth_step] : 0; \
    }
#endif

// For a GPU. A work-group makes a tile of the result, and each item OWN x OWN of its elements, a group's side apart.
__kernel void multiply_tiles(VIEW(a), index_t a_slice, index_t a_down, index_t a_across,
                             VIEW(b), index_t b_slice, index_t b_down, index_t b_across,
                             __global T *product, int rows, int cols, int depth)
{
    __local T left[TILE_DEPTH][TILE_ROWS + 1], right[TILE_DEPTH][TILE_COLS + 1];
    const int x = get_local_id(0), y = get_local_id(1), item = y * GROUP_X + x;
    const int first_col = (get_global_id(0) - x) * OWN, first_row = (get_global_id(1) - y) * OWN;
    T sums[OWN][OWN] = {{0}};
    for (int start = 0; start < depth; start += TILE_DEPTH) {
        STAGE(left, TILE_ROWS, FIRST_OF(a), first_row, rows, a_down, a_across)
        STAGE(right, TILE_COLS, FIRST_OF(b), first_col, cols, b_across, b_down)
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLLED for (int k = 0; k < TILE_DEPTH; k++) {
            UNROLLED for (int i = 0; i < OWN; i++) {
                UNROLLED for (int j = 0; j < OWN; j++)
                    sums[i][j] = fma(left[k][y + i * GROUP_Y], right[k][x + j * GROUP_X], sums[i][j]);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    UNROLLED for (int i = 0; i < OWN; i++) {
        UNROLLED for (int j = 0; j < OWN; j++) {
            const int row = first_row + y + i * GROUP_Y, col = first_col + x + j * GROUP_X;
            if (row < rows && col < cols)
                product[((index_t)get_global_id(2) * rows + row) * cols + col] = sums[i][j];
        }
    }
}

#define PANEL JOIN(T, PANEL_COLS)
#define LOAD_PANEL JOIN(vload, PANEL_COLS)
#define STORE_PANEL JOIN(vstore, PANEL_COLS)
// A packed panel stays in the first cache, and the sums of six rows in the registers of AVX2 or NEON.
#define PANEL_DEPTH 256
#define ROWS_AT_ONCE 6

// For a CPU. A work-item makes PANEL_COLS columns of ITEM_ROWS rows, from a packed copy of those columns of `b`.
__kernel void multiply_panels(VIEW(a), index_t a_slice, index_t a_down, index_t a_across,
                              VIEW(b), index_t b_slice, index_t b_down, index_t b_across,
                              __global T *product, int rows, int cols, int depth)
{
    const int first_col = get_global_id(0) * PANEL_COLS, first_row = get_global_id(1) * ITEM_ROWS;
    const int own_cols = min(cols - first_col, PANEL_COLS), end_row = min(first_row + ITEM_ROWS, rows);
    __global T *out = product + (index_t)get_global_id(2) * rows * cols + first_col;
    PANEL panel[PANEL_DEPTH];
    T lanes[PANEL_COLS] = {0};
    for (int start = 0; start < depth; start += PANEL_DEPTH) {
        const int steps = min(depth - start, PANEL_DEPTH);
        for (int k = 0; k < steps; k++) {
            __global const T *source = FIRST_OF(b) + (start + k) * b_down + first_col * b_across;
            if (own_cols == PANEL_COLS && b_across == 1) {
                panel[k] = LOAD_PANEL(0, source);
                continue;
            }
            for (int j = 0; j < own_cols; j++)
                lanes[j] = source[j * b_across];
            panel[k] = LOAD_PANEL(0, lanes);
        }
        for (int row = first_row; row < end_row; row += ROWS_AT_ONCE) {
            __global const T *left[ROWS_AT_ONCE];
            PANEL sums[ROWS_AT_ONCE];
            UNROLLED for (int i = 0; i < ROWS_AT_ONCE; i++) {
                left[i] = FIRST_OF(a) + min(row + i, end_row - 1) * a_down + start * a_across;
                sums[i] = 0;
            }
            for (int k = 0; k < steps; k++) {
                UNROLLED for (int i = 0; i < ROWS_AT_ONCE; i++)
                    sums[i] = fma((PANEL)left[i][(long)k * a_across], panel[k], sums[i]);
            }
            UNROLLED for (int i = 0; i < ROWS_AT_ONCE; i++) {
                __global T *target = out + (index_t)min(row + i, end_row - 1) * cols;
                if (row + i < end_row && own_cols == PANEL_COLS) {
                    STORE_PANEL(start ? LOAD_PANEL(0, target) + sums[i] : sums[i], 0, target);
                } else if (row + i < end_row) {
                    STORE_PANEL(sums[i], 0, lanes);
                    for (int j = 0; j < own_cols; j++)
                        target[j] = start ? target[j] + lanes[j] : lanes[j];
                }
            }
        }
    }
}
