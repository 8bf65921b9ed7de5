// Uses what all of the library's kernels count on. A device that does not build this is passed over.

INLINE ulong product_of(uint a, uint b) { return (ulong)a * b; }

__kernel void essentials(__global uint *words, __global uchar *bytes)
{
    const uint before = atomic_add(words, 1) + atomic_min(words + 1, 1);
    bytes[get_global_id(0)] = popcount(product_of(before, words[2]));
}
