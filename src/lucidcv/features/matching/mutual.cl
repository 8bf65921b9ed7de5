// The cross-check of one search: a work-item to a query.

#include "distance.cl"

// Drops the matches, among `train_count` rows from `first_row`, whose row has a nearer query.
__kernel OWN_VECTORS void keep_mutual(__global Neighbour *forward, int query_count, __global const Neighbour *backward,
                                      int first_row, int train_count)
{
    const int query = get_global_id(0);
    if (query >= query_count)
        return;
    const int row = ROW_OF(forward[query]) - first_row;
    if (row >= 0 && row < train_count && ROW_OF(backward[row]) != query)
        forward[query] = NOBODY;
}
