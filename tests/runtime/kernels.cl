// Kernels that show what the launcher did.

__kernel void count_visits(__global int *out, int width, int height)
{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) out[y * width + x] += 1;
}

// Needs WORDS_PER_ITEM words of local memory for each work-item.
__kernel void reverse_groups(__global int *out, int count)
{
    __local int tile[GROUP_X * WORDS_PER_ITEM];
    for (int i = 0; i < WORDS_PER_ITEM; i++) tile[get_local_id(0) + i * GROUP_X] = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < count) out[get_global_id(0)] = tile[GROUP_X * (out[get_global_id(0)] + 1) - 1 - get_local_id(0)];
}

__kernel void echo(__global float *out, const uchar small, T given, float2 pair, index_t offset)
{
    out[0] = small, out[1] = given, out[2] = pair.x, out[3] = pair.y, out[4] = sizeof offset;
}

__kernel void spin(__global uint *out, int turns)
{
    uint state = get_global_id(0);
    for (int i = 0; i < turns; i++) state = (state ^ state >> 7) * 747796405u + 1;
    out[get_global_id(0) % 16] = state;
}
