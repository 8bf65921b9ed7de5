// Swaps the rows and columns of images whose pixels are PARTS values of type T. Work goes in square tiles,
// so that both the reads and the writes run along rows.
// GPU: a work-group passes one tile through local memory. CPU: a work-item takes one tile.

#define LANES 16
#include "runtime/vectors.cl"

// A GPU reads and writes aligned words of type WORD, which hold several small values. So a row of a tile may
// start some way into its first word, and takes one more. The odd length also spreads a column over the banks.
#define PER_WORD (uint)(sizeof(WORD) / sizeof(T))
#define ROW_WORDS (TILE * PARTS / PER_WORD + 1)
#define SKEW(address) ((uint)(size_t)(address) / (uint)sizeof(T) % PER_WORD)

__kernel void transpose_through_local(INPUT(src), OUTPUT(dst), int cols, int rows)
{
    __local WORD tile[TILE][ROW_WORDS];
    const int left = get_global_id(0) / GROUP * TILE, top = get_global_id(1) * TILE, image = get_global_id(2);
    const uint width = min(TILE, cols - left), height = min(TILE, rows - top), item = get_local_id(0);

    // Reads beyond the edge are clamped rather than skipped, so that no branch keeps them from being in flight together.
    __global const uchar *source = (__global const uchar *)(ROW(T, src, image, top) + left * PARTS);
    _Pragma("unroll 8") for (uint pass = 0; pass < TILE * ROW_WORDS; pass += GROUP) {
        const uint y = (pass + item) / ROW_WORDS, word = (pass + item) % ROW_WORDS;
        __global const T *row = (__global const T *)(source + (int)min(y, height - 1) * src_step);
        const WORD held = ((__global const WORD *)(row - SKEW(row)))[min(word, (SKEW(row) + width * PARTS - 1) / PER_WORD)];
        if (y < TILE)
            tile[y][word] = held;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    __global uchar *target = (__global uchar *)(ROW(T, dst, image, left) + top * PARTS);
    for (uint place = item; place < width * ROW_WORDS; place += GROUP) {
        const uint x = place / ROW_WORDS, length = height * PARTS;
        __global T *row = (__global T *)(target + (int)x * dst_step);
        const int first = place % ROW_WORDS * PER_WORD - SKEW(row);
        WORD held = 0;
        _Pragma("unroll") for (uint i = 0; i < PER_WORD; i++) {
            const uint part = min(first + i, length - 1), y = part / PARTS;
            const T value = ((__local const T *)tile[y])[SKEW(source + (int)y * src_step) + x * PARTS + part % PARTS];
            held |= (WORD)value << (8 * sizeof(T) * i);
        }
        if (first >= 0 && first + PER_WORD <= length)
            *(__global WORD *)(row + first) = held;
        else
            for (uint i = 0; i < PER_WORD; i++)
                if (first + i < length)
                    row[first + i] = held >> (8 * sizeof(T) * i);
    }
}

#define PIXEL (PARTS * (int)sizeof(T))
// A CPU goes through its tile in blocks whose rows stay in the nearest cache, and through a block in squares
// whose rows are a vector of 16 bytes each. Of pixels of three bytes, a vector holds four.
#define BLOCK 16
#define SIDE (PIXEL == 1 ? 16 : PIXEL == 2 ? 8 : PIXEL <= 4 ? 4 : PIXEL <= 8 ? 2 : 1)
#define SQUARE_ROW (SIDE * PIXEL)
#define HAS_SQUARES ((SQUARE_ROW == 12) | (SQUARE_ROW == 16))

// Takes pixels from a and b in turn, from their first halves (0) or their second (1).
#define PICK(at, which) ((at) / PIXEL % 2 * 16 + (which * SQUARE_ROW / 2 + (at) / PIXEL / 2 * PIXEL + (at) % PIXEL) % 16)
#define PICK4(at, which) PICK(at, which), PICK(at + 1, which), PICK(at + 2, which), PICK(at + 3, which)
#define ZIP(a, b, which) SHUFFLE(uchar16, a, b, PICK4(0, which), PICK4(4, which), PICK4(8, which), PICK4(12, which))

typedef struct __attribute__((packed)) { ulong head; uint tail; } TwelveBytes;

#if CPU_SHAPED
// Zipping the upper half of a square's rows with the lower half, once for each bit of SIDE, transposes it.
INLINE void transpose_square(__global const uchar *source, index_t src_step, __global uchar *target, index_t dst_step)
{
    uchar16 square[SIDE], zipped[SIDE];
    _Pragma("unroll") for (int y = 0; y < SIDE; y++) {
        __global const TwelveBytes *row = (__global const TwelveBytes *)(source + y * src_step);
        square[y] = SQUARE_ROW == 12 ? as_uchar16((ulong2)(row->head, row->tail)) : LOOSE(uchar16, row);
    }
    _Pragma("unroll") for (int bit = 1; bit < SIDE; bit *= 2) {
        _Pragma("unroll") for (int y = 0; y < SIDE / 2; y++) {
            zipped[2 * y] = ZIP(square[y], square[y + SIDE / 2], 0);
            zipped[2 * y + 1] = ZIP(square[y], square[y + SIDE / 2], 1);
        }
        _Pragma("unroll") for (int y = 0; y < SIDE; y++)
            square[y] = zipped[y];
    }
    _Pragma("unroll") for (int x = 0; x < SIDE; x++) {
        __global TwelveBytes *row = (__global TwelveBytes *)(target + x * dst_step);
        if (SQUARE_ROW == 12)
            row->head = as_ulong2(square[x]).x, row->tail = as_uint4(square[x]).z;
        else
            LOOSE(uchar16, row) = square[x];
    }
}
#endif

__kernel OWN_VECTORS void transpose_in_registers(INPUT(src), OUTPUT(dst), int cols, int rows)
{
    const int top = get_global_id(0) * TILE, left = get_global_id(1) * TILE, image = get_global_id(2);
    const int right = min(left + TILE, cols), bottom = min(top + TILE, rows);
    if (!HAS_SQUARES || right - left < BLOCK || bottom - top < BLOCK) {
        for (int x = left; x < right; x++)
            for (int y = top; y < bottom; y++)
                for (int part = 0; part < PARTS; part++)
                    ROW(T, dst, image, x)[y * PARTS + part] = ROW(T, src, image, y)[x * PARTS + part];
        return;
    }
    AS_WRITTEN for (int across = left; across < right; across += BLOCK)
        AS_WRITTEN for (int down = top; down < bottom; down += BLOCK) {
            // The last blocks of a cut tile overlap their neighbours.
            const int x = MIN(across, right - BLOCK), y = MIN(down, bottom - BLOCK);
            __global const uchar *source = ROW(uchar, src, image, y) + (index_t)x * PIXEL;
            __global uchar *target = ROW(uchar, dst, image, x) + (index_t)y * PIXEL;
            AS_WRITTEN for (int i = 0; i < BLOCK; i += SIDE)
                _Pragma("unroll") for (int j = 0; j < BLOCK; j += SIDE)
                    transpose_square(source + j * src_step + i * PIXEL, src_step, target + i * dst_step + j * PIXEL, dst_step);
        }
}
