// Disjoint sets that any number of work-items join at once. What is a node, and which nodes belong together, is up to
// the caller. It takes three launches, however long the paths are:
//
//     1. parents[node] = node
//     2. join_sets(parents, one, other) for each pair that belongs together
//     3. root_of(parents, node), which is the lowest node of the set
//
// A parent is lower than its child. So once all is joined, a root's own entry may hold any value above the nodes.

// A stale parent is still an ancestor, so plain accesses will do where a word is known to be written in one piece.
#if defined(VENDOR_NVIDIA) || defined(NATIVE_CPU)
#define parent_of(parents, node) (((volatile __global uint *)(parents))[node])
#define set_parent(parents, node, parent) (parent_of(parents, node) = (parent))
#else
#define parent_of(parents, node) atomic_or((parents) + (node), 0u)
#define set_parent(parents, node, parent) atomic_xchg((parents) + (node), parent)
#endif

// Gives a node's parent, and makes `lower` the parent of a root. A kernel defines OWN_NODES as 1 if no two of its
// work-items meet the same node, and so spares a CPU the atomic.
INLINE uint hang_if_root(__global uint *parents, uint node, uint lower)
{
#if OWN_NODES
    const uint parent = parents[node];
    parents[node] = parent == node ? lower : parent;
    return parent;
#else
    return atomic_cmpxchg(parents + node, node, lower);
#endif
}

// Each node on the way is hung under its grandparent, so that long paths shrink as they are walked.
INLINE uint root_of(__global uint *parents, uint node)
{
    for (uint parent = parent_of(parents, node); parent < node;) {
        const uint grandparent = parent_of(parents, parent);
        if (grandparent < parent)
            set_parent(parents, node, grandparent);
        node = parent;
        parent = grandparent;
    }
    return node;
}

// Hangs the higher node under the lower one if it is a root, which it often is. Otherwise both roots are tried next.
INLINE void join_sets(__global uint *parents, uint one, uint other)
{
    while (one != other) {
        const uint higher = max(one, other), lower = min(one, other), parent = hang_if_root(parents, higher, lower);
        if (parent == higher || parent == lower)
            return;
        one = root_of(parents, parent);
        other = root_of(parents, lower);
    }
}

// The same within a work-group, with barriers between the steps. On a GPU, long paths and crowded roots are slow in
// global memory. So join a tile's nodes here first, and then each of them to its root there.

INLINE void join_in_group(__local uint *parents, uint one, uint other)
{
    while (one != other) {
        const uint higher = max(one, other);
        other = min(one, other);
        one = atomic_min(parents + higher, other);  // if it had a parent already, that one is joined next
        if (one == higher)
            return;
    }
}

INLINE uint root_in_group(__local const uint *parents, uint node)
{
    while (parents[node] != node)
        node = parents[node];
    return node;
}
