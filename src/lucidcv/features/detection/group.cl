// For kernels in which one work-group goes through a list. Each item takes a stretch of it, so order is kept.
// On a CPU the group is one item, and they become plain loops.

#if GROUP_X == 1
#define SYNC(memory)
#define COUNT_ONE(counter) ++*(counter)
#else
#define SYNC(memory) barrier(memory)
#define COUNT_ONE(counter) atomic_inc(counter)
#endif

typedef struct {
    int first, end;
} Stretch;

INLINE Stretch own_stretch(int count)
{
    const long length = ((long)count + GROUP_X - 1) / GROUP_X, first = length * get_local_id(0);
    const Stretch stretch = {(int)min(first, (long)count), (int)min(first + length, (long)count)};
    return stretch;
}

// The sum of the values of the items before this one, saturated. `sums` holds GROUP_X.
INLINE int sum_before(int value, __local int *sums)
{
    const int item = get_local_id(0);
    sums[item] = value;
    for (int reach = 1; reach < GROUP_X; reach *= 2) {
        SYNC(CLK_LOCAL_MEM_FENCE);
        value = add_sat(value, item >= reach ? sums[item - reach] : 0);
        SYNC(CLK_LOCAL_MEM_FENCE);
        sums[item] = value;
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
    const int before = item ? sums[item - 1] : 0;
    SYNC(CLK_LOCAL_MEM_FENCE);
    return before;
}

INLINE bool is_last_item(void) { return get_local_id(0) == GROUP_X - 1; }
