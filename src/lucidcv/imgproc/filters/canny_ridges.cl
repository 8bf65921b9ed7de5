// Finds the pixels whose gradient is steeper than that of their two neighbours along it, and marks them as
// strong or weak. A work-item does the cells of SPAN columns. With GIVEN_GRADIENT the sources are the
// derivatives; else `src` is the image, and Sobel's 3x3 filter is applied here. Gradients have the type G.
//
// Every comparison is a difference, whose sign bit is the answer: GPUs subtract faster than they compare and select.

#define DEPTH SIDE
#include "canny_cells.cl"
#include "patch.cl"

// No sign below depends on rounding.
#pragma OPENCL FP_CONTRACT ON

// tan(22.5 degrees) in 15 fractional bits.
#define ONE 32768
#define TANGENT 13573

// Index i stands for the LANES pixels from one left of the cell's i-th on.
#define WIDTH (SPAN - LANES + 3)
#define EACH_INDEX UNROLLED for (int i = 0; i < WIDTH; i++)
#define SIGN(value) BITS_AS(int, value)

#if LANES > 1
// Spelled so that the compiler makes no llvm.abs of it, which Oclgrind lacks.
#define ABS(value) (MAX(value, ~(value)) - ((value) < (char)0))
// Shifts the sign of each lane into `bits`.
INLINE uint with_signs(uint bits, VECTOR(int) signs)
{
    union { VECTOR(uchar) lanes; ulong eights[LANES / 8]; } flags;
    flags.lanes = CONVERTED(uchar, signs < 0) & (VECTOR(uchar))1;
    UNROLLED for (int i = 0; i < LANES / 8; i++) bits |= (uint)(flags.eights[i] * 0x0102040810204080 >> 56) << 8 * i;
    return bits;
}
INLINE VECTOR(int) positions_from(int first)
{
    VECTOR(int) lanes;
    UNROLLED for (int i = 0; i < LANES; i++) lanes[i] = i;
    return lanes + first;
}
#else
#define ABS(value) (G_IS_FLOAT ? (M)fabs((float)(value)) : (M)abs((int)(value)))
#define with_signs(bits, signs) ((uint)(upsample(bits, (uint)(signs)) >> 31))
#define positions_from(first) (first)
#endif

#if G_IS_FLOAT
// The pixel plus 2^23, which needs no conversion. Only differences of these are used.
#define PIXEL(down, right) as_float(0x4b000000u | PATCH_AT(patch[row + down], i + right))
#else
#define PIXEL(down, right) CONVERTED(G, PATCH_AT(patch[row + down], i + right))
#endif

typedef struct { VECTOR(G) dx[WIDTH], dy[WIDTH]; VECTOR(M) magnitude[WIDTH]; } Gradients;

INLINE VECTOR(int) either(VECTOR(int) condition, VECTOR(int) then, VECTOR(int) otherwise)
{
    return condition & then | ~condition & otherwise;
}

INLINE VECTOR(int) is_ridge(const Gradients *above, const Gradients *row, const Gradients *below, int i)
{
    const VECTOR(M) dx = CONVERTED(M, row->dx[i]), dy = CONVERTED(M, row->dy[i]), here = row->magnitude[i];
    const VECTOR(M) over_level = ABS(dy) * ONE - ABS(dx) * TANGENT;
    const VECTOR(int) is_upright = SIGN(ABS(dx) * (2 * ONE) - over_level), rises = SIGN(dx) ^ SIGN(dy);
    // Along an axis, a tie with the second neighbour still wins.
    const VECTOR(int) level = SIGN(row->magnitude[i - 1] - here) & ~SIGN(here - row->magnitude[i + 1]);
    const VECTOR(int) upright = SIGN(above->magnitude[i] - here) & ~SIGN(here - below->magnitude[i]);
    const VECTOR(int) falling = SIGN(above->magnitude[i - 1] - here) & SIGN(below->magnitude[i + 1] - here);
    const VECTOR(int) rising = SIGN(above->magnitude[i + 1] - here) & SIGN(below->magnitude[i - 1] - here);
    return either(SIGN(over_level), level, either(is_upright, upright, either(rises, rising, falling)));
}

// The cell that starts at the bit `first` of each row.
INLINE ulong in_cell(const uint *rows, int first)
{
    ulong pixels = 0;
    UNROLLED for (int row = 0; row < SIDE; row++) pixels |= (ulong)(uchar)(rows[row] >> first) << SIDE * row;
    return pixels;
}

__kernel OWN_VECTORS void find_ridges(
    INPUT(src), INPUT(src_dy), __global Cell *restrict cells, __global uint *restrict labels,
    int2 grid, uint cell_count, int cols, int rows, M low, M high)
{
    const int x = get_global_id(0) * SPAN, top = get_global_id(1) * DEPTH;
    if (x >= cols || top >= rows)
        return;
    PatchRow patch[PATCH_ROWS], patch_dy[PATCH_ROWS];
    load_patch(patch, PASS(src), x, top, cols, rows, BORDER_REPLICATE, 0);
    if (GIVEN_GRADIENT)
        load_patch(patch_dy, PASS(src_dy), x, top, cols, rows, BORDER_REPLICATE, 0);
    const bool at_edge = x == 0 || x + SPAN >= cols || top == 0 || top + DEPTH >= rows;

    Gradients gradients[DEPTH + 2];
    uint ridges[DEPTH], strong[DEPTH];
    UNROLLED for (int row = 0; row < DEPTH + 2; row++) {
        Gradients *here = &gradients[row];
        EACH_INDEX {
#define CHANGE_RIGHT(down) (PIXEL(down, 2) - PIXEL(down, 0))
#define CHANGE_DOWN(right) (PIXEL(2, right) - PIXEL(0, right))
#if GIVEN_GRADIENT
            here->dx[i] = PIXEL(0, 0);
            here->dy[i] = CONVERTED(G, PATCH_AT(patch_dy[row], i));
#else
            here->dx[i] = CHANGE_RIGHT(0) + CHANGE_RIGHT(1) + (CHANGE_RIGHT(1) + CHANGE_RIGHT(2));
            here->dy[i] = CHANGE_DOWN(0) + CHANGE_DOWN(1) + (CHANGE_DOWN(1) + CHANGE_DOWN(2));
#endif
            const VECTOR(M) dx = CONVERTED(M, here->dx[i]), dy = CONVERTED(M, here->dy[i]);
            here->magnitude[i] = L2 ? dx * dx + dy * dy : CONVERTED(M, ABS(here->dx[i]) + ABS(here->dy[i]));
        }
        if (at_edge) {
            const int end = is_inside(top + row - 1, rows) ? cols : 0;
            EACH_INDEX
                here->magnitude[i] = CONVERTED(uint, positions_from(x + i - 1)) < (uint)end ? here->magnitude[i] : 0;
        }
        if (row < 2)
            continue;
        ridges[row - 2] = strong[row - 2] = 0;
        UNROLLED for (int i = STEPS; i > 0; i--) {
            const VECTOR(M) magnitude = here[-1].magnitude[i];
            ridges[row - 2] = with_signs(ridges[row - 2], is_ridge(here - 2, here - 1, here, i) & SIGN(low - magnitude));
            strong[row - 2] = with_signs(strong[row - 2], SIGN(high - magnitude));
        }
    }
    for (int first = 0; first < SPAN && x + first < cols; first += SIDE)
        plant(cells, labels, cell_at((x + first) / SIDE, top / SIDE, grid), cell_count, in_cell(ridges, first), in_cell(strong, first));
}
