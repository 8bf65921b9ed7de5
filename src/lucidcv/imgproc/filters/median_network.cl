// Medians of small windows. A work-item computes SPAN elements of DEPTH rows with NETWORK, the
// minima and maxima that median.py writes for one column of results.

#include "patch.cl"

#if PAIRED
// Many GPUs compare two 16-bit numbers at once, so each value holds the 8-bit elements of two results.
#define RESULTS_PER_VALUE 2
typedef uint Value;
INLINE Value lower(Value a, Value b) { return as_uint(min(as_ushort2(a), as_ushort2(b))); }
INLINE Value upper(Value a, Value b) { return as_uint(max(as_ushort2(a), as_ushort2(b))); }
// Step 0 serves the results 0 and 2, and step 1 the results 1 and 3.
INLINE Value value_at(const PatchRow *row, int i)
{
    return (i % 4 < 2 ? row->words[i / 4] >> i % 4 * 8 : SHIFTED(row->words[i / 4], row->words[i / 4 + 1], i % 4)) & 0x00ff00ff;
}
#define IN(row, column) value_at(&patch[row], step + column * CN)
#define OUT(row, value) results[row][step] = value, results[row][step + 2] = value >> 16
#else
#define RESULTS_PER_VALUE 1
typedef V(T) Value;
#define lower MIN
#define upper MAX
#define IN(row, column) PATCH_AT(patch[row], step * LANES + column * CN)
#define OUT(row, value) results[row][step] = value
#endif

__kernel OWN_VECTORS void median_by_network(INPUT(src), OUTPUT(dst), int length, int rows)
{
    const int x = get_global_id(0) * SPAN, y = get_global_id(1) * DEPTH;
    if (x >= length || y >= rows)
        return;
    PatchRow patch[PATCH_ROWS];
    load_patch(patch, PASS(src), x, y, length, rows);
    V(T) results[DEPTH][STEPS];
    UNROLLED for (int step = 0; step < STEPS / RESULTS_PER_VALUE; step++) {
        NETWORK
    }
    UNROLLED for (int row = 0; row < DEPTH; row++)
        if (y + row < rows)
            store_span(ROW(T, dst, get_global_id(2), y + row) + x, results[row], length - x);
}
