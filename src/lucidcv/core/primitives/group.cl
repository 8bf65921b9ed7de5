// For kernels whose work-group works together, along its first axis.
//
// Compiled with GROUP_X, the group has that many items. Otherwise it is one item on a CPU, and on a GPU its size is
// read as the kernel runs. A group that is known to be one item needs no barriers and no atomics.

#ifdef GROUP_X
#define GROUP_SIZE GROUP_X
#define IS_ALONE (GROUP_X == 1)
#elif CPU_SHAPED
#define GROUP_SIZE 1
#define IS_ALONE 1
#else
#define GROUP_SIZE ((int)get_local_size(0))
#define IS_ALONE 0
#endif

// COUNT_ONE adds 1 to a counter that the group shares, and gives the count before that.
#if IS_ALONE
#define ITEM 0
#define SYNC(memory)
#define COUNT_ONE(counter) ((*(counter))++)
#else
#define ITEM ((int)get_local_id(0))
#define SYNC(memory) barrier(memory)
#define COUNT_ONE(counter) atomic_inc(counter)
#endif

#define ALL_MEMORY (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

INLINE bool is_last_item(void) { return ITEM == GROUP_SIZE - 1; }

typedef struct {
    int first, end;
} Stretch;

// This item's share of a list. The shares are in the items' order, and the last ones may be empty.
INLINE Stretch own_stretch(int count)
{
    const long length = ((long)count + GROUP_SIZE - 1) / GROUP_SIZE, first = length * ITEM;
    const Stretch stretch = {(int)min(first, (long)count), (int)min(first + length, (long)count)};
    return stretch;
}
