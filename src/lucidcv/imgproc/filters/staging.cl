// Copies a tile of the source, with its border, into local memory. Local memory moves in chunks of 16 bytes: the tile
// has STAGED_ROWS rows of STAGED_CHUNKS, which lie STAGED_PITCH apart.

#include "bordered.cl"
#include "spans.cl"

#define PER_CHUNK(type) (16 / (int)sizeof(type))
#define CHUNKS(type, count) (((count) + PER_CHUNK(type) - 1) / PER_CHUNK(type))
#define SHARED_OUT(index, count) ROLLED for (uint index = get_local_id(0); index < (count); index += GROUP_X)

// A work-item starts this many loads before it waits for the first.
#define SHARE ((STAGED_ROWS * STAGED_CHUNKS + GROUP_X - 1) / GROUP_X)
#define IN_FLIGHT (SHARE <= 10 ? SHARE : 4)
#define EACH_IN_FLIGHT UNROLLED for (int n = 0; n < IN_FLIGHT; n++)

// The chunks from `start` to before `end` of each row, which lie within the image's width.
INLINE void stage_chunks(__local uint4 *staged, PASSED(src), int left, int top, int start, int end, int rows, int border, T4 fill)
{
    const bool has_outside_rows = !span_is_inside(top, STAGED_ROWS, rows);
    const bool is_aligned = ((src_offset + left * (int)sizeof(T) | src_step | src_slice) & 15) == 0;
    for (int first = 0; first < SHARE; first += IN_FLIGHT) {
#define PLACE(n) ((first + n) * GROUP_X + (uint)get_local_id(0))
#define ROW_OF(n) (int)(PLACE(n) / STAGED_CHUNKS)
#define CHUNK_OF(n) (int)(PLACE(n) % STAGED_CHUNKS)
#define SOURCE(n) (ROW(const T, src, get_global_id(2), max(ys[n], 0)) + (left + clamp(CHUNK_OF(n), start, end - 1) * PER_CHUNK(T)))
        int ys[IN_FLIGHT];
        EACH_IN_FLIGHT ys[n] = top + min(ROW_OF(n), STAGED_ROWS - 1);
        if (has_outside_rows)
            map_rows(ys, IN_FLIGHT, rows, border);
        uint4 loaded[IN_FLIGHT];
        if (is_aligned) {
            EACH_IN_FLIGHT loaded[n] = *(__global const uint4 *)SOURCE(n);
        } else {
            EACH_IN_FLIGHT {
                __global const T *source = SOURCE(n);
                uint words[4];
                LOAD_WORDS(words, 16, source);
                loaded[n] = (uint4)(words[0], words[1], words[2], words[3]);
            }
        }
        EACH_IN_FLIGHT if (ROW_OF(n) < STAGED_ROWS && ys[n] != NO_PIXEL && CHUNK_OF(n) >= start && CHUNK_OF(n) < end)
            staged[ROW_OF(n) * STAGED_PITCH + CHUNK_OF(n)] = loaded[n];
    }
    if (has_outside_rows && border == BORDER_CONSTANT)
        for (int row = 0; row < STAGED_ROWS; row++)
            SHARED_OUT(i, is_inside(top + row, rows) ? 0 : (end - start) * PER_CHUNK(T)) {
                const int x = start * PER_CHUNK(T) + i;
                ((__local T *)(staged + row * STAGED_PITCH))[x] = fill_of(fill, (uint)(left + x) % CN);
            }
}

// Stages at least `needed` elements of each row from element `left` of row `top` on.
INLINE void stage(__local uint4 *staged, PASSED(src), int left, int top, int needed, int cols, int rows, int border, T4 fill)
{
    const int start = min(CHUNKS(T, max(-left, 0)), STAGED_CHUNKS);
    const int end = clamp((cols * CN - left) / PER_CHUNK(T), start, STAGED_CHUNKS);
    if (start < end)
        stage_chunks(staged, PASS(src), left, top, start, end, rows, border, fill);
    const int before = min(start * PER_CHUNK(T), needed), rest = before + max(needed - end * PER_CHUNK(T), 0);
    SHARED_OUT(i, rest * ((STAGED_ROWS + IN_FLIGHT - 1) / IN_FLIGHT)) {
        const int first_row = i / rest * IN_FLIGHT, nth = i % rest, x = nth < before ? nth : needed - rest + nth;
        const int column = bordered_index(left + x, cols, CN, border);
        int ys[IN_FLIGHT];
        EACH_IN_FLIGHT ys[n] = top + first_row + n;
        if (!span_is_inside(ys[0], IN_FLIGHT, rows))
            map_rows(ys, IN_FLIGHT, rows, border);
        T loaded[IN_FLIGHT];
        EACH_IN_FLIGHT loaded[n] = ROW(const T, src, get_global_id(2), max(ys[n], 0))[max(column, 0)];
        const T filler = fill_of(fill, ((left + x) % CN + CN) % CN);
        EACH_IN_FLIGHT if (first_row + n < STAGED_ROWS)
            ((__local T *)(staged + (first_row + n) * STAGED_PITCH))[x] = min(column, ys[n]) == NO_PIXEL ? filler : loaded[n];
    }
}
