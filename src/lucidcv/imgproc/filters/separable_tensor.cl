// A separable filter on NVIDIA's tensor cores, for 8-bit sources, weights and results. Both passes are exact products with banded
// matrices of weights, which tensor.py lays out. A work-group stages a tile, and each warp walks down STRIP elements of it.
//
// The products along rows come out as the products along columns take them in, so they stay in registers. They have
// 16 bits, and go in as a high and a low byte. Each work-item of the warp's quad g gets RUN results of the rows g and g + 8.

#define WARP 32
#define STRIP 32
#define BAND 16
#define RUN 8
#define TILE_X (GROUP_X / WARP * STRIP)
#define STAGED_ROWS (TILE_Y + SIZE_Y - 1)
#define STAGED_CHUNKS ((TILE_X + (ROW_STEPS - 1) * STRIP) / 16)
// Four rows of a strip then cover all banks.
#define STAGED_PITCH (STAGED_CHUNKS | 2)
#define BANDS (TILE_Y / BAND + COLUMN_STEPS - 1)
#include "fold.cl"
#include "staging.cl"

INLINE int4 multiply_32(uint4 weights, uint2 bytes, int4 sums)
{
    int a = sums.x, b = sums.y, c = sums.z, d = sums.w;
    __asm__ volatile(
        "mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+r"(a), "+r"(b), "+r"(c), "+r"(d)
        : "r"(weights.x), "r"(weights.y), "r"(weights.z), "r"(weights.w), "r"(bytes.x), "r"(bytes.y));
    return (int4)(a, b, c, d);
}

INLINE int4 multiply_16(uint2 weights, uint bytes, int4 sums)
{
    int a = sums.x, b = sums.y, c = sums.z, d = sums.w;
    __asm__ volatile(
        "mma.sync.aligned.m16n8k16.row.col.s32.u8.u8.s32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+r"(a), "+r"(b), "+r"(c), "+r"(d)
        : "r"(weights.x), "r"(weights.y), "r"(bytes));
    return (int4)(a, b, c, d);
}

// Each hexadecimal digit of `choice` picks one of the eight bytes.
INLINE uint pick_bytes(uint low, uint high, uint choice)
{
    __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(low) : "r"(low), "r"(high), "r"(choice));
    return low;
}

// The low bytes of four totals, and their high bytes.
INLINE uint2 split_bytes(int2 above, int2 below)
{
    const uint first = above.y * 65536 + above.x, second = below.y * 65536 + below.x;
    return (uint2)(pick_bytes(first, second, 0x6420), pick_bytes(first, second, 0x7531));
}

INLINE uint finish_four(const int *totals, S scale)
{
    if (FINISH == SHIFTED_DOWN && SHIFT == 16)
        return pick_bytes(pick_bytes(totals[0], totals[1], 0x62), pick_bytes(totals[2], totals[3], 0x62), 0x5410);
    return as_uint((uchar4)(finish(totals[0], scale), finish(totals[1], scale), finish(totals[2], scale), finish(totals[3], scale)));
}

__kernel void separable_tensor(
    INPUT(src), OUTPUT(dst), int cols, int rows, int2 lead, int reach, int border, T4 fill,
    __global const uint4 *restrict matrices, W delta, S scale)
{
    __local uint4 staged[BANDS * BAND * STAGED_PITCH];
    const int lane = get_local_id(0) % WARP, strip = get_local_id(0) / WARP, quad = lane / 4, member = lane % 4;
    const int left = get_group_id(0) * TILE_X, top = get_group_id(1) * TILE_Y, length = cols * CN;
    __global const uint2 *column_matrix = (__global const uint2 *)(matrices + 2 * ROW_STEPS * WARP);
    uint4 across[2][ROW_STEPS];
    uint2 down[COLUMN_STEPS];
    UNROLLED for (int i = 0; i < 2 * ROW_STEPS; i++) across[i / ROW_STEPS][i % ROW_STEPS] = matrices[i * WARP + lane];
    UNROLLED for (int i = 0; i < COLUMN_STEPS; i++) down[i] = column_matrix[i * WARP + lane];
    stage(staged, PASS(src), left - lead.x, top - lead.y, min(TILE_X, length - left) + reach, cols, rows, border, fill);
    barrier(CLK_LOCAL_MEM_FENCE);

    __local uint2 *source = (__local uint2 *)(staged + quad * STAGED_PITCH) + 4 * strip + member;
    uint2 folded[BANDS][RUN / 2], results[TILE_Y / 8];
    UNROLLED for (int band = 0; band < BANDS; band++) {
        int4 sums[2][2] = {0};
        UNROLLED for (int eight = 0; eight < 2; eight++)
            UNROLLED for (int step = 0; step < ROW_STEPS; step++)
                if (band * BAND + 8 * eight < STAGED_ROWS) {
                    const uint2 bytes = source[(band * BAND + 8 * eight) * 2 * STAGED_PITCH + 4 * step];
                    UNROLLED for (int i = 0; i < 2; i++) sums[eight][i] = multiply_32(across[i][step], bytes, sums[eight][i]);
                }
        UNROLLED for (int i = 0; i < 2; i++) {
            folded[band][2 * i] = split_bytes(sums[0][i].lo, sums[1][i].lo);
            folded[band][2 * i + 1] = split_bytes(sums[0][i].hi, sums[1][i].hi);
        }
        const int first = band - (COLUMN_STEPS - 1);
        if (first < 0)
            continue;

        int totals[2][RUN];
        UNROLLED for (int i = 0; i < RUN / 2; i++) {
            int4 total = 0;
            UNROLLED for (int step = 0; step < COLUMN_STEPS; step++) total = multiply_16(down[step], folded[first + step][i].y, total);
            total = total * 256 + delta;
            UNROLLED for (int step = 0; step < COLUMN_STEPS; step++) total = multiply_16(down[step], folded[first + step][i].x, total);
            totals[0][2 * i] = total.x, totals[0][2 * i + 1] = total.y;
            totals[1][2 * i] = total.z, totals[1][2 * i + 1] = total.w;
        }
        UNROLLED for (int eight = 0; eight < 2; eight++)
            results[2 * first + eight] = (uint2)(finish_four(totals[eight], scale), finish_four(totals[eight] + 4, scale));
    }

    // The results pass through local memory, so that a warp writes long pieces of rows.
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED for (int i = 0; i < TILE_Y / 8; i++) source[8 * i * 2 * STAGED_PITCH] = results[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    const int chunk = get_local_id(0) % (TILE_X / SPAN), x = left + chunk * SPAN;
    for (int row = get_local_id(0) / (TILE_X / SPAN); row < min(TILE_Y, rows - top) && x < length; row += GROUP_X / (TILE_X / SPAN)) {
        const union { uint4 whole; uint words[4]; } span = {staged[row * STAGED_PITCH + chunk]};
        store_words(ROW(D, dst, get_global_id(2), top + row) + x, span.words, length - x);
    }
}
