// The box, area and centroid of each label, from the runs. A batch's images have their rows in one table.
//
// A large region would have every work-item wait for its row. So a work-group adds up a tile in local memory first,
// where each of SLOTS places serves the first label that asks for it.

#include "core/primitives/group.cl"
#include "runs.cl"
#ifndef HAS_FP64
#include "expression/soft_double.cl"
#endif

#define SLOTS 128

// The left and the top are kept as their complements, so that each field starts at 0 and only grows.
typedef struct {
    uint not_left, not_top, right, bottom, area;
} Extent;

// Of some pixels of a tile. The sums count from its corner.
typedef struct {
    Extent extent;
    uint x_sum, y_sum;
} Part;

// Of a whole region. OpenCL 1.2 has no atomics of 64 bits, so each sum is a low and a high half.
typedef struct {
    Extent extent;
    uint x_sum[2], y_sum[2];
} Totals;

#if IS_ALONE
#define LOCAL_MAX(place, value) (*(place) = max(*(place), value))
#define LOCAL_ADD(place, value) (*(place) += (value))
#else
#define LOCAL_MAX atomic_max
#define LOCAL_ADD atomic_add
#endif

#define MERGE_EXTENT(raise, add, whole, part)    \
    raise(&(whole).not_left, (part).not_left);   \
    raise(&(whole).not_top, (part).not_top);     \
    raise(&(whole).right, (part).right);         \
    raise(&(whole).bottom, (part).bottom);       \
    add(&(whole).area, (part).area)

INLINE uint sum_of_places(uint bits)
{
    return popcount(bits & 0xaaaaaaaau) + 2 * popcount(bits & 0xccccccccu) + 4 * popcount(bits & 0xf0f0f0f0u)
        + 8 * popcount(bits & 0xff00ff00u) + 16 * popcount(bits & 0xffff0000u);
}

INLINE void add_wide(__global uint *halves, ulong value)
{
    const uint low = (uint)value, carry = atomic_add(halves, low) + low < low, high = (uint)(value >> 32) + carry;
    if (high)
        atomic_add(halves + 1, high);
}

INLINE void add_to_totals(__global Totals *totals, Part part, int2 corner)
{
    MERGE_EXTENT(atomic_max, atomic_add, totals->extent, part.extent);
    add_wide(totals->x_sum, part.x_sum + (ulong)corner.x * part.extent.area);
    add_wide(totals->y_sum, part.y_sum + (ulong)corner.y * part.extent.area);
}

// Counts the pixels `top` of the word at `at`, and `bottom` in the row below, towards a row of the table.
INLINE void add_pixels(
    uint top, uint bottom, int2 at, int2 corner, int row, __local int *owners, __local Part *parts, __global Totals *table)
{
    if (!(top | bottom))
        return;
    const uint area = popcount(top) + popcount(bottom);
    const Part part = {
        {~(at.x + lowest_bit(top | bottom)), ~(at.y + !top), at.x + highest_bit(top | bottom), at.y + (bottom != 0), area},
        (at.x - corner.x) * area + sum_of_places(top) + sum_of_places(bottom),
        (at.y - corner.y) * area + popcount(bottom),
    };
    const int slot = row % SLOTS;
#if IS_ALONE
    const int owner = owners[slot] = owners[slot] < 0 ? row : owners[slot];
#else
    const int owner = atomic_cmpxchg(owners + slot, -1, row);
#endif
    if (owner >= 0 && owner != row) {
        add_to_totals(table + row, part, corner);
        return;
    }
    MERGE_EXTENT(LOCAL_MAX, LOCAL_ADD, parts[slot].extent, part.extent);
    LOCAL_ADD(&parts[slot].x_sum, part.x_sum);
    LOCAL_ADD(&parts[slot].y_sum, part.y_sum);
}

// A work-group to a tile of TILE_WORDS by TILE_STRIPS, and an item to a word. The table starts as zeros.
__kernel OWN_VECTORS void add_up_regions(
    __global const Word *restrict bitmap, __global const uint *restrict parents, __global const int *restrict regions_above,
    int strips, int words, uint most_runs, int cols, int rows, __global Totals *table)
{
    __local int owners[SLOTS];
    __local Part parts[SLOTS];
    const Part nothing = {{0, 0, 0, 0, 0}, 0, 0};
    for (int slot = ITEM; slot < SLOTS; slot += GROUP_SIZE) {
        owners[slot] = -1;
        parts[slot] = nothing;
    }
    SYNC(CLK_LOCAL_MEM_FENCE);

    const int tiles_across = (words + TILE_WORDS - 1) / TILE_WORDS, tile = get_global_id(1), image = get_global_id(2);
    const int2 first = (int2)(tile % tiles_across * TILE_WORDS, tile / tiles_across * TILE_STRIPS);
    const int2 word_size = (int2)(WORD_BITS, STRIP_ROWS), corner = first * word_size;
    for (int i = ITEM; i < TILE_WORDS * TILE_STRIPS; i += GROUP_SIZE) {
        const int2 place = first + (int2)(i % TILE_WORDS, i / TILE_WORDS), at = place * word_size;
        if (place.x >= words || place.y >= strips)
            continue;
        const Word word = bitmap[((index_t)image * strips + place.y) * words + place.x];
        const uint top_row = ~0u >> max(at.x + WORD_BITS - cols, 0), bottom_row = STRIP_ROWS == 2 && at.y + 1 < rows ? top_row : 0;
        const int background = regions_above[image * strips] + image;
        add_pixels(~word.top & top_row, ~word.bottom & bottom_row, at, corner, background, owners, parts, table);

        // Neighbouring runs of one region are counted together.
        uint columns = 0;
        int row = 0;
        for (uint rest = word.top | word.bottom; rest;) {
            const int next_row = region_of(run_at(word, lowest_bit(rest)), parents, regions_above, most_runs) + image;
            if (next_row != row) {
                add_pixels(word.top & columns, word.bottom & bottom_row & columns, at, corner, row, owners, parts, table);
                row = next_row;
                columns = 0;
            }
            const uint run = rest & ~(rest + (rest & -rest));
            columns |= run;
            rest ^= run;
        }
        add_pixels(word.top & columns, word.bottom & bottom_row & columns, at, corner, row, owners, parts, table);
    }

    SYNC(CLK_LOCAL_MEM_FENCE);
    for (int slot = ITEM; slot < SLOTS; slot += GROUP_SIZE)
        if (owners[slot] >= 0)
            add_to_totals(table + owners[slot], parts[slot], corner);
}

// The bits of a float64.
INLINE ulong mean_of(__global const uint *sum, uint area)
{
#ifdef HAS_FP64
    return as_ulong((double)upsample(sum[1], sum[0]) / (double)area);
#else
    return soft_divide(soft_from_unsigned(upsample(sum[1], sum[0])), soft_from_unsigned(area));
#endif
}

// An item to a row. A background without pixels has cv2's odd box, and NaN for its centroid.
__kernel void write_statistics(__global const Totals *table, int count, __global int *stats, __global ulong *centroids)
{
    const index_t row = get_global_id(0);
    if (row >= count)
        return;
    const Extent extent = table[row].extent;
    const int left = ~extent.not_left, top = ~extent.not_top;
    const int4 box = (int4)(left, top, extent.right - left + 1, extent.bottom - top + 1);
    vstore4(extent.area ? box : (int4)(-1, INT_MAX, 0, 0), 0, stats + 5 * row);
    stats[5 * row + 4] = extent.area;
    centroids[2 * row] = mean_of(table[row].x_sum, extent.area);
    centroids[2 * row + 1] = mean_of(table[row].y_sum, extent.area);
}
