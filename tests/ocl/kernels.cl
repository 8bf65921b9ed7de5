// Kernels as they would be written for OpenCV's C++ API.

__kernel void add_number(__global const uchar *src, int src_step, int src_offset,
                         __global uchar *dst, int dst_step, int dst_offset, int rows, int cols, int number)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x < cols && y < rows) dst[mad24(y, dst_step, dst_offset + x)] = src[mad24(y, src_step, src_offset + x)] + number;
}

__kernel void report_2d(__global const uchar *src, int step, int offset, int rows, int cols, __global int *out)
{
    vstore4((int4)(step, offset, rows, cols), 0, out);
    out[4] = src == 0;
}

__kernel void report_3d(__global const uchar *src, int slicestep, int step, int offset, int slices, int rows, int cols,
                        __global int *out)
{
    vstore8((int8)(slicestep, step, offset, slices, rows, cols, 0, 0), 0, out);
}

__kernel void report_long(__global const uchar *src, long step, long offset, __global int *out)
{
    vstore2((int2)(step >> 20, offset >> 20), 0, out);
}

__kernel void report_sizes(__global int *out)
{
    if (get_global_id(0) + get_global_id(1) + get_global_id(2) == 0)
        for (int axis = 0; axis < 3; axis++) out[axis] = get_global_size(axis), out[3 + axis] = get_local_size(axis);
}

__kernel void numbers(__global float *out, uchar a, short b, long c, float d, float3 e)
{
    vstore8((float8)(a, b, c >> 32, d, e, 0), 0, out);
}

typedef float real;
typedef struct { int count; float weight; } Pair;

__kernel void opaque(__global float *out, real a, Pair b, float4 c, __constant float *table)
{
    vstore4((float4)(a, b.count * b.weight, c.w, table[2]), 0, out);
}

__kernel void reverse_groups(__global int *data, __local int *tile)
{
    tile[get_local_id(0)] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
}

__kernel __attribute__((reqd_work_group_size(4, 2, 1))) void fixed_group(__global int *out)
{
    if (get_global_id(0) + get_global_id(1) == 0) vstore2((int2)(get_local_size(0), get_local_size(1)), 0, out);
}
