// resize, pyrDown and pyrUp. A work-item makes one run of LANES elements in each of STRIP_ROWS rows.

#include "separable.cl"

__kernel OWN_VECTORS void resample(INPUT(src), OUTPUT(dst), __global const int *restrict table, int8 plan,
                                   int row_elements, int rows)
{
    const int run = get_global_id(0), x = run * LANES, top = get_global_id(1) * STRIP_ROWS, image = get_global_id(2);
    if (x >= row_elements || top >= rows)
        return;
    Sampler sampler;
    start_sampler(&sampler, src + ROW_OFFSET(src, image, 0), src_step, table, plan, run);
#if !CPU_SHAPED && TAPS && TAPS <= 2
    // All loads come before the first store, so that they are in flight together.
    elements results[STRIP_ROWS];
    UNROLLED for (int row = 0; row < STRIP_ROWS; row++)
        results[row] = sample_row(&sampler, min(top + row, rows - 1), true);
    UNROLLED for (int row = 0; row < STRIP_ROWS; row++)
        if (top + row < rows)
            ROW(T, dst, image, top + row)[x] = results[row];
#else
    for (int y = top; y < top + STRIP_ROWS && y < rows; y++) {
        const elements results = sample_row(&sampler, y, y == top);
        PREFETCH(ROW(uchar, dst, image, y) + x * sizeof(T) + PREFETCH_BYTES);
        STORE_SOME(T, results, ROW(T, dst, image, y) + x, row_elements - x);
    }
#endif
}
