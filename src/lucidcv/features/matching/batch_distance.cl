// batchDistance's outputs. Distances are stored as their codes, which are their bits in either type.

#include "distance.cl"

#define ABSENT(form) (form == FORM_INTEGER ? (uint)INT_MAX : as_uint(FLT_MAX))

// A work-item to a pair: dimension 0 is the train row, and dimension 1 the query.
__kernel OWN_VECTORS void all_distances(INPUT(queries), int query_count, INPUT(train), int train_count,
                                        int pieces, int form, INPUT(mask), OUTPUT(distances))
{
    const int row = get_global_id(0), query = get_global_id(1);
    if (row >= train_count || query >= query_count)
        return;
    ROW(uint, distances, 0, query)[row] = !mask || ROW(const uchar, mask, 0, query)[row]
        ? distance_code(DESCRIPTOR(queries, query), DESCRIPTOR(train, row), pieces, form) : ABSENT(form);
}

// A work-item to a query: splits its neighbours into distances and rows, the rows raised by
// `update`. Where there are earlier results, the two sorted lists merge, and the earlier win ties.
__kernel void split_neighbours(__global const Neighbour *nearest, int query_count, int k, int form, int update,
                               INPUT(old_distances), INPUT(old_rows), OUTPUT(distances), OUTPUT(rows))
{
    const int query = get_global_id(0);
    if (query >= query_count)
        return;
    nearest += (size_t)query * k;
    for (int place = 0, old = 0; place < k; place++) {
        const Neighbour next = nearest[place - old];
        int code = next == NOBODY ? ABSENT(form) : CODE_OF(next);
        int row = next == NOBODY ? -1 : (int)((uint)ROW_OF(next) + update);
        if (old_distances && ROW(const int, old_distances, 0, query)[old] <= code) {
            code = ROW(const int, old_distances, 0, query)[old];
            row = ROW(const int, old_rows, 0, query)[old++];
        }
        ROW(int, distances, 0, query)[place] = code;
        ROW(int, rows, 0, query)[place] = row;
    }
}
