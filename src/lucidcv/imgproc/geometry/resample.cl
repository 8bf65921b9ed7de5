// resize, resize_batch, pyrDown and pyrUp. A work-item makes one run of LANES elements in each of STRIP_ROWS rows.

#include "separable.cl"

INLINE void resample_strip(__global const uchar *source, index_t step, __global uchar *result, index_t result_step,
                           __global const int *across, __global const int *down, int8 plan, int row_elements, int rows)
{
    const int run = get_global_id(0), x = run * LANES, top = get_global_id(1) * STRIP_ROWS;
    if (x >= row_elements || top >= rows)
        return;
    Sampler sampler;
    start_sampler(&sampler, source, step, across, down, plan, run);
    for (int y = top; y < top + STRIP_ROWS && y < rows; y++) {
        const elements results = sample_row(&sampler, y, y == top);
        __global T *out = (__global T *)(result + y * result_step) + x;
        PREFETCH((__global uchar *)out + PREFETCH_BYTES);
        STORE_SOME(T, results, out, row_elements - x);
    }
}

__kernel OWN_VECTORS void resample(INPUT(src), OUTPUT(dst), __global const int *restrict across,
                                   __global const int *restrict down, int8 plan, int row_elements, int rows)
{
    const int image = get_global_id(2);
    resample_strip(src + ROW_OFFSET(src, image, 0), src_step, ROW(uchar, dst, image, 0), dst_step, across, down, plan,
                   row_elements, rows);
}

// One image of a list: which of the kernel's buffers holds it and where, its number in the result, and where in the
// table its taps start. batching.py lays these out.
typedef struct {
    int8 plan;
    int source, image, across, down;
    long offset, step;
} Job;

#define BYTES __global const uchar
#define FOUR_SOURCES(a, b, c, d) case a: source = s##a; break; case b: source = s##b; break; \
                                 case c: source = s##c; break; case d: source = s##d; break;

// OpenCL C 1.2 has no arrays of buffers, so each is a parameter. `table` starts with a Job for each image.
__kernel OWN_VECTORS void resample_each(
    OUTPUT(dst), __global const int *restrict table, int row_elements, int rows,
    BYTES *s0, BYTES *s1, BYTES *s2, BYTES *s3, BYTES *s4, BYTES *s5, BYTES *s6, BYTES *s7,
    BYTES *s8, BYTES *s9, BYTES *s10, BYTES *s11, BYTES *s12, BYTES *s13, BYTES *s14, BYTES *s15,
    BYTES *s16, BYTES *s17, BYTES *s18, BYTES *s19, BYTES *s20, BYTES *s21, BYTES *s22, BYTES *s23,
    BYTES *s24, BYTES *s25, BYTES *s26, BYTES *s27, BYTES *s28, BYTES *s29, BYTES *s30, BYTES *s31)
{
    __global const Job *job = (__global const Job *)table + get_global_id(2);
    BYTES *source = s0;
    switch (job->source) {
        FOUR_SOURCES(0, 1, 2, 3) FOUR_SOURCES(4, 5, 6, 7) FOUR_SOURCES(8, 9, 10, 11) FOUR_SOURCES(12, 13, 14, 15)
        FOUR_SOURCES(16, 17, 18, 19) FOUR_SOURCES(20, 21, 22, 23) FOUR_SOURCES(24, 25, 26, 27) FOUR_SOURCES(28, 29, 30, 31)
    }
    resample_strip(source + (index_t)job->offset, job->step, ROW(uchar, dst, job->image, 0), dst_step,
                   table + job->across, table + job->down, job->plan, row_elements, rows);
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
