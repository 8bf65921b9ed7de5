// Keeps the weak pixels that a path of weak pixels connects to a strong one. However long the paths are,
// that takes two launches: one joins touching pieces into trees, and one looks up each piece's root.

#include "canny_cells.cl"
#include "core/border.cl"
#include "spans.cl"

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

#ifdef VENDOR_NVIDIA
#define parent_of(labels, node) (((volatile __global uint *)(labels))[node])
#else
#define parent_of(labels, node) atomic_cmpxchg(labels + (node), EDGE, EDGE)
#endif

// The pixels of a cell's TOGETHER pieces from `first` on that are edges. A GPU waits for their labels at the same time.
// Each node on the way is hung under its grandparent, so that long paths shrink as they are walked.
#define EACH_PATH UNROLLED for (int i = 0; i < TOGETHER; i++)
INLINE ulong edges_among(Cell cell, uint index, uint first, __global uint *labels, uint cell_count)
{
    uint nodes[TOGETHER], parents[TOGETHER];
    EACH_PATH {
        nodes[i] = node_of(index, first + i, cell_count);
        parents[i] = first + i < (uint)cell.pieces ? parent_of(labels, nodes[i]) : nodes[i];
    }
    for (bool any_moved = true; any_moved;) {
        uint grandparents[TOGETHER];
        EACH_PATH grandparents[i] = parents[i] != EDGE && parents[i] != nodes[i] ? parent_of(labels, parents[i]) : parents[i];
        any_moved = false;
        EACH_PATH {
            if (grandparents[i] != parents[i]) {
                atomic_min(labels + nodes[i], grandparents[i]);
                any_moved = true;
            }
            nodes[i] = parents[i];
            parents[i] = grandparents[i];
        }
    }
    ulong edges = 0;
    EACH_PATH edges |= parents[i] == EDGE ? piece_of(cell, first + i) : 0;
    return edges;
}

// The pixels of the cell that lies `right` and `below` of theirs which `pixels` touch.
INLINE ulong touched(ulong pixels, int right, int below)
{
    pixels = right > 0 ? pixels >> (SIDE - 1) & LEFT_COLUMN : right < 0 ? pixels << (SIDE - 1) & RIGHT_COLUMN : widened(pixels);
    return below > 0 ? pixels >> SIDE * (SIDE - 1) : below < 0 ? pixels << SIDE * (SIDE - 1) : heightened(pixels);
}

// Two cells are joined by the later one. The first four of the 3 by 3 around it come before it.
#define EARLIER 4
#define RIGHT(neighbour) ((neighbour) % 3 - 1)
#define BELOW(neighbour) ((neighbour) / 3 - 1)

// TOGETHER work-items share out the pieces of a cell.
__kernel OWN_VECTORS void join_pieces(__global const Cell *restrict cells, __global uint *labels, int2 grid, uint cell_count)
{
    const int across = get_global_id(0) / TOGETHER, first = get_global_id(0) % TOGETHER, down = get_global_id(1);
    if (across >= grid.x || down >= grid.y)
        return;
    const uint index = cell_at(across, down, grid);
    const Cell cell = cells[index];
    if (first >= (int)cell.pieces)
        return;
    Cell around[9];
    ulong near_strong = 0;
    UNROLLED for (int n = 0; n < 9; n++) {
        const bool exists = n != EARLIER && is_inside(across + RIGHT(n), grid.x) && is_inside(down + BELOW(n), grid.y);
        around[n] = cells[exists ? index + BELOW(n) * grid.x + RIGHT(n) : index];
        around[n].weak = exists ? around[n].weak : 0;
        near_strong |= touched(exists ? around[n].strong : 0, -RIGHT(n), -BELOW(n));
    }
    for (uint nth = first; nth < (uint)cell.pieces; nth += TOGETHER) {
        const ulong piece = piece_of(cell, nth);
        uint node = node_of(index, nth, cell_count);
        if (piece & near_strong) {
            join(labels, node, EDGE);
            node = EDGE;
        }
        UNROLLED for (int n = 0; n < EARLIER; n++)
            for (ulong others = touched(piece, RIGHT(n), BELOW(n)) & around[n].weak; others;) {
                const uint other = a_piece_among(around[n], others);
                others &= ~piece_of(around[n], other);
                join(labels, node, node_of(index + BELOW(n) * grid.x + RIGHT(n), other, cell_count));
            }
    }
}

// A work-item draws one cell.
__kernel OWN_VECTORS void draw_edges(
    __global const Cell *restrict cells, __global uint *labels, int2 grid, uint cell_count, OUTPUT(dst), int cols, int rows)
{
    const int across = get_global_id(0), down = get_global_id(1);
    if (across >= grid.x || down >= grid.y)
        return;
    const uint index = cell_at(across, down, grid);
    const Cell cell = cells[index];
    ulong edges = cell.strong;
    for (uint first = 0; first < (uint)cell.pieces; first += TOGETHER)
        edges |= edges_among(cell, index, first, labels, cell_count);
    UNROLLED for (int row = 0; row < SIDE; row++) {
        // The product moves each of four bits into a byte of its own.
        union { uint words[2]; VECTOR(uchar) values[STEPS]; } pixels;
        UNROLLED for (int i = 0; i < 2; i++) pixels.words[i] = (((uint)(edges >> (SIDE * row + 4 * i)) & 15) * 0x00204081 & 0x01010101) * 255;
        if (down * SIDE + row < rows)
            store_span(ROW(uchar, dst, get_global_id(2), down * SIDE + row) + across * SIDE, pixels.values, cols - across * SIDE);
    }
}
