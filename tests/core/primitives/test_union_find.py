import numpy as np
import pytest

from lucidcv import UMat
from lucidcv.runtime import Source, launch

SOURCE = """
#include "core/primitives/union_find.cl"
__kernel void join_pairs(__global uint *parents, __global const uint *pairs, int count)
{
    const int i = get_global_id(0);
    if (i < count)
        join_sets(parents, pairs[2 * i], pairs[2 * i + 1]);
}
__kernel void find_roots(__global uint *parents, __global uint *roots, int count)
{
    const int i = get_global_id(0);
    if (i < count)
        roots[i] = root_of(parents, i);
}
"""
KERNELS = Source(__file__, "pairs.cl", SOURCE)
NODES = 20_000


@pytest.mark.parametrize("sets", [1, 7, NODES // 3])
def test_paths_joined_in_any_order_have_their_lowest_node_for_a_root(sets, rng):
    paths = np.array_split(rng.permutation(NODES).astype(np.uint32), sets)
    pairs = np.concatenate([np.column_stack([path[:-1], path[1:]]) for path in paths])
    pairs = rng.permutation(np.concatenate([pairs, pairs[::3, ::-1]]))
    expected = np.empty(NODES, np.uint32)
    for path in paths:
        expected[path] = path.min()

    parents, roots = UMat(np.arange(NODES, dtype=np.uint32)), UMat(np.zeros(NODES, np.uint32))
    launch(KERNELS.kernel("join_pairs"), (len(pairs),), parents, UMat(pairs), len(pairs))
    launch(KERNELS.kernel("find_roots"), (NODES,), parents, roots, NODES)
    assert np.array_equal(roots.get(), expected)
