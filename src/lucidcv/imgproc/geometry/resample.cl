// resize, pyrDown and pyrUp. A work-item makes one run of LANES elements in each of STRIP_ROWS rows.

#include "separable.cl"

__kernel OWN_VECTORS void resample(INPUT(src), OUTPUT(dst), __global const int *restrict across,
                                   __global const int *restrict down, int8 plan, int row_elements, int rows)
{
    const int run = get_global_id(0), x = run * LANES, top = get_global_id(1) * STRIP_ROWS, image = get_global_id(2);
    if (x >= row_elements || top >= rows)
        return;
    Sampler sampler;
    start_sampler(&sampler, src + ROW_OFFSET(src, image, 0), src_step, across, down, plan, run);
    for (int y = top; y < top + STRIP_ROWS && y < rows; y++) {
        const elements results = sample_row(&sampler, y, y == top);
        PREFETCH(ROW(uchar, dst, image, y) + x * sizeof(T) + PREFETCH_BYTES);
        STORE_SOME(T, results, ROW(T, dst, image, y) + x, row_elements - x);
    }
}

// Large areas leave too few results to fill a GPU. So GROUP_Y work-items share one, and sum across a source row each.
// The first of them adds those up in order, as the rounding of floats depends on it.
__kernel void resample_areas(INPUT(src), OUTPUT(dst), __global const int *restrict across,
                             __global const int *restrict down, int8 plan, int row_elements)
{
    __local SUM shares[GROUP_Y][GROUP_X];
    const int x = get_global_id(0), y = (int)get_global_id(1) / GROUP_Y, image = get_global_id(2);
    const int column = get_local_id(0), helper = get_local_id(1);
    Sampler sampler;
    start_sampler(&sampler, src + ROW_OFFSET(src, image, 0), src_step, across, down, plan, min(x, row_elements - 1));
    __global const int2 *taps = taps_down(&sampler, y);
    SUM total = 0, count = 0;
    int first = 0, rows = 0;
    do {
        const int next = first + helper;
        if (next < TAPS_DOWN(plan) && taps[next].y)
            shares[helper][column] = sum_across(&sampler, taps[next].x, &count) * WEIGHT(taps[next].y);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (; !helper && rows < min(first + GROUP_Y, TAPS_DOWN(plan)) && taps[rows].y; rows++)
            total += shares[rows - first][column];
        barrier(CLK_LOCAL_MEM_FENCE);
        first += GROUP_Y;
    } while (first < TAPS_DOWN(plan));
    if (!helper && x < row_elements)
        ROW(T, dst, image, y)[x] = finish_area(total, count * rows, plan);
}
