// warp.cl in standard sub-group functions, so that Intel's CPU runtime can run the kernels for NVIDIA.

#define WARP 32
#define __kernel kernel __attribute__((intel_reqd_sub_group_size(WARP)))

INLINE uint warp_vote(bool condition) { return sub_group_ballot(condition).x; }
INLINE uint warp_min(uint value) { return sub_group_reduce_min(value); }
INLINE uint warp_read(uint value, int source, uint members) { return sub_group_shuffle(value, source); }

#if BINARY
#define SUM_TYPE int
#define multiply multiply_bits
INLINE int dot_of(uint a, uint b) { return popcount(a & b); }
#else
#define SUM_TYPE float
#define multiply multiply_halves
INLINE float dot_of(uint a, uint b)
{
    const float2 products = vload_half2(0, (const half *)&a) * vload_half2(0, (const half *)&b);
    return products.x + products.y;
}
#endif

__attribute__((noinline)) JOIN(SUM_TYPE, 4) multiply(uint2 upper, uint2 lower, uint2 other, JOIN(SUM_TYPE, 4) sums)
{
    const int lane = get_sub_group_local_id();
    for (int word = 0; word < 8; word++) {
        const int own = lane / 4 * 4 + word / 2, left = lane % 4 * 8 + word / 2;
        const uint a = sub_group_shuffle(word % 2 ? upper.y : upper.x, own);
        const uint b = sub_group_shuffle(word % 2 ? lower.y : lower.x, own);
        const uint c = sub_group_shuffle(word % 2 ? other.y : other.x, left);
        const uint d = sub_group_shuffle(word % 2 ? other.y : other.x, left + 4);
        sums += (JOIN(SUM_TYPE, 4))(dot_of(a, c), dot_of(a, d), dot_of(b, c), dot_of(b, d));
    }
    return sums;
}
