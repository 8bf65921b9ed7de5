// What the 32 work-items of an NVIDIA warp do together, from Ampere on. All the inline PTX is here.

#define WARP 32

// A bit for each work-item whose `condition` holds.
INLINE uint warp_vote(bool condition)
{
    uint votes;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }"
                     : "=r"(votes) : "r"((uint)condition));
    return votes;
}

INLINE uint warp_min(uint value)
{
    __asm__ volatile("redux.sync.min.u32 %0, %0, -1;" : "+r"(value));
    return value;
}

// The `value` of work-item `source`. `members` has a bit for each work-item that makes the call.
INLINE uint warp_read(uint value, int source, uint members)
{
    __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, %2;" : "+r"(value) : "r"(source), "r"(members));
    return value;
}

// Adds the dot products of 16 rows with 8 others, each of 32 bytes: 16 halves, or 256 bits.
// Work-item i of quad g gives 8 bytes of rows g (`upper`) and g + 8 (`lower`) and of the other row g.
// It gets the products of its upper row, and then its lower, with the other rows 2i and 2i + 1.
#define MULTIPLY(name, type, letter, instruction)                                                            \
    INLINE type##4 name(uint2 upper, uint2 lower, uint2 other, type##4 sums)                                 \
    {                                                                                                        \
        type a = sums.x, b = sums.y, c = sums.z, d = sums.w;                                                 \
        __asm__ volatile(instruction " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"      \
                         : letter(a), letter(b), letter(c), letter(d)                                        \
                         : "r"(upper.x), "r"(lower.x), "r"(upper.y), "r"(lower.y), "r"(other.x), "r"(other.y)); \
        return (type##4)(a, b, c, d);                                                                        \
    }

#if BINARY
MULTIPLY(multiply_bits, int, "+r", "mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc")
#else
MULTIPLY(multiply_halves, float, "+f", "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32")
#endif
