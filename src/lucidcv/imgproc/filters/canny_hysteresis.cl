// Keeps the weak pixels that a path of weak pixels connects to a strong one. However long the paths are,
// that takes two launches: one joins touching runs into trees, and one looks up each run's root.
// A work-item does one cell.

#include "canny_cells.cl"
#include "lanes.cl"

#define LAST_BIT (SPAN - 1)

INLINE uint lowest_run(uint bits) { return bits & ~(bits + (bits & -bits)); }
INLINE uint widened(uint bits) { return bits | bits << 1 | bits >> 1; }

// Hangs the higher node under the lower one. If it had a parent already, that one is joined next.
INLINE void join(__global uint *labels, uint one, uint other)
{
    while (one != other) {
        const uint higher = max(one, other);
        other = min(one, other);
        one = atomic_min(labels + higher, other);
        if (one == higher)
            return;
    }
}

INLINE uint parent_of(__global uint *labels, uint node) { return atomic_cmpxchg(labels + node, EDGE, EDGE); }

// Each node on the way is hung under its grandparent, so that long paths shrink as they are walked.
INLINE bool is_edge(__global uint *labels, uint node)
{
    uint parent = parent_of(labels, node);
    while (parent != EDGE && parent != node) {
        const uint grandparent = parent_of(labels, parent);
        if (grandparent != parent)
            atomic_min(labels + node, grandparent);
        node = parent;
        parent = grandparent;
    }
    return parent == EDGE;
}

__kernel OWN_VECTORS void join_runs(
    __global const Cell *restrict cells, __global uint *labels, int rows, int cells_across, uint cell_count)
{
    const int across = get_global_id(0), y = get_global_id(1);
    if (across >= cells_across || y >= rows)
        return;
    const uint cell = cell_at(across, y, cells_across, rows);
    uint weak = WEAK(cells[cell]);
    if (!weak)
        return;
    Cell around[3][3];
    uint near_strong = 0;
    UNROLLED for (int row = 0; row < 3; row++) {
        UNROLLED for (int column = 0; column < 3; column++) {
            const bool exists = (uint)(y + row - 1) < (uint)rows && (uint)(across + column - 1) < (uint)cells_across;
            around[row][column] = exists ? cells[cell + (row - 1) * cells_across + column - 1] : (Cell)0;
        }
        near_strong |= STRONG(around[row][0]) >> LAST_BIT | widened(STRONG(around[row][1])) | STRONG(around[row][2]) << LAST_BIT;
    }
    // Each pair of touching runs is joined once: by the lower one, or within a row by the one on the right.
#define JOIN_RUN_AT(row, column, bit)                                                            \
    if (WEAK(around[row][column]) & (bit))                                                       \
        join(labels, node, node_of(cell + (row - 1) * cells_across + column - 1,                 \
                                   popcount(run_starts(WEAK(around[row][column])) & (2 * (bit) - 1)) - 1, cell_count))
    for (uint nth = 0; weak; nth++) {
        const uint run = lowest_run(weak), node = node_of(cell, nth, cell_count);
        weak ^= run;
        if (run & near_strong)
            join(labels, node, EDGE);
        for (uint above = widened(run) & WEAK(around[0][1]); above; above ^= lowest_run(above))
            JOIN_RUN_AT(0, 1, above & -above);
        JOIN_RUN_AT(0, 0, (run & 1) << LAST_BIT);
        JOIN_RUN_AT(1, 0, (run & 1) << LAST_BIT);
        JOIN_RUN_AT(0, 2, run >> LAST_BIT);
    }
}

__kernel OWN_VECTORS void draw_edges(
    __global const Cell *restrict cells, __global uint *labels, OUTPUT(dst), int cols, int rows, int cells_across, uint cell_count)
{
    const int across = get_global_id(0), y = get_global_id(1);
    if (across >= cells_across || y >= rows)
        return;
    const uint cell = cell_at(across, y, cells_across, rows);
    uint edges = STRONG(cells[cell]);
    for (uint weak = WEAK(cells[cell]), nth = 0; weak; weak ^= lowest_run(weak), nth++)
        if (is_edge(labels, node_of(cell, nth, cell_count)))
            edges |= lowest_run(weak);
    // The product moves each of four bits into a byte of its own.
    union { uint words[SPAN / 4]; V(uchar) values[STEPS]; } pixels;
    UNROLLED for (int i = 0; i < SPAN / 4; i++) pixels.words[i] = ((edges >> 4 * i & 15) * 0x00204081 & 0x01010101) * 255;
    store_span(ROW(uchar, dst, get_global_id(2), y) + across * SPAN, pixels.values, cols - across * SPAN);
}
