// Finds the pixels whose gradient is steeper than that of their two neighbours along it, and marks them as
// strong or weak. A work-item does DEPTH cells below each other. With GIVEN_GRADIENT the sources are the
// derivatives; else `src` is the image, and Sobel's 3x3 filter is applied here. Gradients have the type G.

#define CN 1
#define RADIUS (GIVEN_GRADIENT ? 1 : 2)
#include "canny_cells.cl"
#include "patch.cl"

// tan(22.5 degrees) in 15 fractional bits.
#define ONE 32768
#define TANGENT 13573

// Index i stands for the LANES pixels from one left of the cell's i-th on.
#define WIDTH (SPAN - LANES + 3)
#define EACH_INDEX UNROLLED for (int i = 0; i < WIDTH; i++)

#if LANES > 1
#define ABS(value) MAX(value, -(value))
// Bit n says whether the condition holds in lane n.
INLINE uint bits_of(V(int) holds)
{
    union { V(uchar) lanes; ulong eights[LANES / 8]; } flags;
    flags.lanes = CONVERT(uchar, holds) & (V(uchar))1;
    uint bits = 0;
    UNROLLED for (int i = 0; i < LANES / 8; i++) bits |= (uint)(flags.eights[i] * 0x0102040810204080 >> 56) << 8 * i;
    return bits;
}
INLINE V(int) positions_from(int first)
{
    V(int) lanes;
    UNROLLED for (int i = 0; i < LANES; i++) lanes[i] = i;
    return lanes + first;
}
#else
#if G_IS_FLOAT
#define ABS fabs
#else
#define ABS(value) ((G)abs(value))
#endif
#define bits_of(holds) ((uint)(holds))
#define positions_from(first) (first)
#endif

typedef struct { V(G) dx[WIDTH], dy[WIDTH]; V(M) magnitude[WIDTH]; } Gradients;

INLINE V(int) is_ridge(const Gradients *above, const Gradients *row, const Gradients *below, int i)
{
    const V(M) dx = CONVERT(M, row->dx[i]), dy = CONVERT(M, row->dy[i]), magnitude = row->magnitude[i];
    const V(M) limit = ABS(dx) * TANGENT;
    const V(int) is_level = ABS(dy) * ONE < limit, is_upright = (ABS(dy) - 2 * ABS(dx)) * ONE > limit;
    const V(int) falls = dx * dy > 0;
    // Along an axis, a tie with the second neighbour still wins.
    const V(M) level = MAX(row->magnitude[i - 1], row->magnitude[i + 1] - 1);
    const V(M) upright = MAX(above->magnitude[i], below->magnitude[i] - 1);
    const V(M) falling = MAX(above->magnitude[i - 1], below->magnitude[i + 1]);
    const V(M) rising = MAX(above->magnitude[i + 1], below->magnitude[i - 1]);
    return magnitude > (is_level ? level : is_upright ? upright : falls ? falling : rising);
}

__kernel OWN_VECTORS void find_ridges(
    INPUT(src), INPUT(src_dy), __global Cell *restrict cells, __global uint *restrict labels,
    int cols, int rows, int cells_across, uint cell_count, M low, M high)
{
    const int across = get_global_id(0), x = across * SPAN, top = get_global_id(1) * DEPTH;
    if (across >= cells_across || top >= rows)
        return;
    PatchRow patch[PATCH_ROWS], patch_dy[PATCH_ROWS];
    load_patch(patch, PASS(src), x, top, cols, rows);
    if (GIVEN_GRADIENT)
        load_patch(patch_dy, PASS(src_dy), x, top, cols, rows);
    const bool at_edge = x == 0 || x + SPAN >= cols || top == 0 || top + DEPTH >= rows;

    Gradients gradients[DEPTH + 2];
    UNROLLED for (int row = 0; row < DEPTH + 2; row++) {
        Gradients *here = &gradients[row];
        EACH_INDEX {
#define PIXEL(down, right) CONVERT(G, PATCH_AT(patch[row + down], i + right))
#define SMOOTH_DOWN(right) (PIXEL(0, right) + PIXEL(1, right) + (PIXEL(1, right) + PIXEL(2, right)))
#define CHANGE_DOWN(right) (PIXEL(2, right) - PIXEL(0, right))
#if GIVEN_GRADIENT
            here->dx[i] = PIXEL(0, 0);
            here->dy[i] = CONVERT(G, PATCH_AT(patch_dy[row], i));
#else
            here->dx[i] = SMOOTH_DOWN(2) - SMOOTH_DOWN(0);
            here->dy[i] = CHANGE_DOWN(0) + CHANGE_DOWN(1) + (CHANGE_DOWN(1) + CHANGE_DOWN(2));
#endif
            const V(M) dx = CONVERT(M, here->dx[i]), dy = CONVERT(M, here->dy[i]);
            here->magnitude[i] = L2 ? dx * dx + dy * dy : CONVERT(M, ABS(here->dx[i]) + ABS(here->dy[i]));
        }
        if (at_edge) {
            const int end = top + row > 0 && top + row <= rows ? cols : 0;
            EACH_INDEX here->magnitude[i] = CONVERT(uint, positions_from(x + i - 1)) < (uint)end ? here->magnitude[i] : 0;
        }
        const int y = top + row - 2;
        if (row < 2 || y >= rows)
            continue;

        uint ridges = 0, strong = 0;
        EACH_STEP {
            const V(M) magnitude = here[-1].magnitude[step + 1];
            ridges |= bits_of(is_ridge(here - 2, here - 1, here, step + 1) & (magnitude > low)) << step;
            strong |= bits_of(magnitude > high) << step;
        }
        const uint cell = cell_at(across, y, cells_across, rows), weak = ridges & ~strong;
        cells[cell] = (Cell)(ridges & strong, weak);
        for (uint run = 0; run < popcount(run_starts(weak)); run++)
            labels[node_of(cell, run, cell_count)] = node_of(cell, run, cell_count);
    }
}
