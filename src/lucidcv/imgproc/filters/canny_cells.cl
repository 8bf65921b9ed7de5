// What Canny's kernels share. Each row is cut into cells of SPAN pixels, and each cell has two words of bits:
// its strong edge pixels, and its weak ones. Every run of weak bits in a cell is a node in a forest of labels,
// where each node holds the number of its parent, which is never higher than its own.

#define STRONG(cell) ((uint)(cell).x)
#define WEAK(cell) ((uint)(cell).y)
typedef JOIN(WORD, 2) Cell;

// The root of all runs that are edges. It has no label of its own.
#define EDGE 0

INLINE uint run_starts(uint bits) { return bits & ~(bits << 1); }

// First runs come first, so that the labels in use lie close together.
INLINE uint node_of(uint cell, uint nth_run, uint cell_count) { return 1 + nth_run * cell_count + cell; }

INLINE uint cell_at(int across, int y, int cells_across, int rows)
{
    return ((uint)get_global_id(2) * rows + y) * cells_across + across;
}
