// What Canny's kernels share. The image is cut into cells of 8 by 8 pixels, and a set of a cell's pixels is a word with
// a byte for each row. Each connected piece of a cell's weak pixels is a node in a forest of labels, where each node
// holds the number of its parent, which is never higher than its own.

#define SIDE 8
#define LEFT_COLUMN 0x0101010101010101ul
#define RIGHT_COLUMN 0x8080808080808080ul
#define TOP_ROW 0xfful
#define BOTTOM_ROW 0xff00000000000000ul
// The first pixel of each square of 2 by 2, and what makes it the whole square.
#define CORNERS 0x0055005500550055ul
#define SQUARE 0x0303

// A square's weak pixels are all in one piece, so the square's four bits in `names` can hold that piece's number.
typedef struct __attribute__((aligned(32))) { ulong strong, weak, names, pieces; } Cell;

// The root of all pieces that are edges. It has no label of its own.
#define EDGE 0

INLINE ulong widened(ulong pixels) { return pixels | pixels << 1 & ~LEFT_COLUMN | pixels >> 1 & ~RIGHT_COLUMN; }
INLINE ulong heightened(ulong pixels) { return pixels | pixels << SIDE | pixels >> SIDE; }
INLINE uint name_of(uint nth) { return nth % 4 | nth / 4 << SIDE; }

INLINE ulong piece_of(Cell cell, uint nth)
{
    ulong differs = cell.names ^ name_of(nth) * CORNERS;
    differs |= differs >> 1;
    return cell.weak & (~(differs | differs >> SIDE) & CORNERS) * SQUARE;
}

// The number of the piece that has one of `pixels`.
INLINE uint a_piece_among(Cell cell, ulong pixels)
{
    const uint name = cell.names >> (63 - (uint)clz(pixels) & ~(SIDE + 1));
    return name & 3 | name >> (SIDE - 2) & 12;
}

// First pieces come first, so that the labels in use lie close together.
INLINE uint node_of(uint cell, uint nth, uint cell_count) { return 1 + nth * cell_count + cell; }

INLINE uint cell_at(int across, int down, int2 grid) { return ((uint)get_global_id(2) * grid.y + down) * grid.x + across; }

// The pixels that a path within `pixels` connects to one of `seeds`, which are among them.
INLINE ulong flooded(ulong seeds, ulong pixels)
{
    for (ulong before = 0; seeds != before; seeds = heightened(widened(seeds)) & pixels)
        before = seeds;
    return seeds;
}

// Settles all that a cell can settle alone, and makes each piece that is left a tree of its own.
INLINE void plant(__global Cell *cells, __global uint *labels, uint index, uint cell_count, ulong ridges, ulong strong)
{
    Cell cell = {flooded(ridges & strong, ridges), 0, 0, 0};
    uint pieces = 0;
    for (ulong open = ridges & ~cell.strong & (LEFT_COLUMN | RIGHT_COLUMN | TOP_ROW | BOTTOM_ROW); open; pieces++) {
        const ulong piece = flooded(open & -open, ridges), pairs = piece | piece >> 1;
        open &= ~piece;
        cell.weak |= piece;
        cell.names |= ((pairs | pairs >> SIDE) & CORNERS) * name_of(pieces);
        labels[node_of(index, pieces, cell_count)] = node_of(index, pieces, cell_count);
    }
    cell.pieces = pieces;
    cells[index] = cell;
}
