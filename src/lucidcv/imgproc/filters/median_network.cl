// Medians of small windows. A work-item computes SPAN elements of DEPTH rows with NETWORK, the
// minima and maxima that median.py writes for one column of results.

#include "patch.cl"

#if PAIRED
#include "pairs.cl"
#define VALUES PAIRS
typedef uint Value;
// A row's last column is sorted in last, so two neighbouring results of a gray image share the order of the others.
#define IN(row, column) pair_at(&patch[row], FIRST_OF(step) + (column + 1 - step % 2) % SIZE_X * CN)
#define store_values store_pairs
#else
#define VALUES STEPS
typedef VECTOR(T) Value;
// Intel's compiler takes minutes to recognise a deep network of selections as minima and maxima.
#if LANES > 1 && defined(NATIVE_CPU) && __clang_major__ >= 14 && SIZE_X > 5
#define lower __builtin_elementwise_min
#define upper __builtin_elementwise_max
#else
#define lower MIN
#define upper MAX
#endif
#if LANES > 1
#define IN(row, column) windows[row][column]
#else
#define IN(row, column) PATCH_AT(patch[row], step * LANES + column * CN)
#endif
#define store_values store_span
#endif

// The larger of two values whose smaller one is known.
#if PAIRED && NVIDIA_GENERATION >= 8
// Minima and maxima leave the float units idle, and as halves these small integers add exactly.
INLINE Value other(Value a, Value b, Value smaller)
{
    __asm__("add.f16x2 %0, %1, %2;" : "=r"(a) : "r"(a), "r"(b));
    __asm__("sub.f16x2 %0, %1, %2;" : "=r"(a) : "r"(a), "r"(smaller));
    return a;
}
#else
#define other(a, b, smaller) upper(a, b)
#endif
#define OUT(row, value) results[row][step] = value

#if LANES > 1
#define EACH_ROW UNROLLED for (int row = 0; row < PATCH_ROWS; row++)
#define EACH_COLUMN UNROLLED for (int column = 0; column < SIZE_X; column++)

// A CPU stalls where it loads across two vectors that it has just stored, so only the ends of a row go through a patch.
INLINE void load_windows(Value windows[][SIZE_X], PASSED(src), int x, int y, int cols, int rows)
{
    if (span_is_inside(x - MARGIN, PATCH_LENGTH, cols * CN)) {
        EACH_ROW {
            const int source_y = MIN(MAX(y - ANCHOR_Y + row, 0), rows - 1);
            __global const T *source = ROW(const T, src, get_global_id(2), source_y) + (x - MARGIN);
            PREFETCH((__global const uchar *)source + DEPTH * (long)src_step);
            EACH_COLUMN windows[row][column] = AT(__global const, T, source + column * CN);
        }
        return;
    }
    PatchRow patch[PATCH_ROWS];
    load_patch(patch, PASS(src), x, y, cols, rows, BORDER_REPLICATE, 0);
    EACH_ROW EACH_COLUMN windows[row][column] = PATCH_AT(patch[row], column * CN);
}
#endif

__kernel OWN_VECTORS void median_by_network(INPUT(src), OUTPUT(dst), int cols, int rows)
{
    const int x = get_global_id(0) * SPAN, y = get_global_id(1) * DEPTH, room = cols * CN - x;
    if (room <= 0 || y >= rows)
        return;
#if LANES > 1
    Value windows[PATCH_ROWS][SIZE_X];
    load_windows(windows, PASS(src), x, y, cols, rows);
#else
    PatchRow patch[PATCH_ROWS];
    load_patch(patch, PASS(src), x, y, cols, rows, BORDER_REPLICATE, 0);
#endif
    Value results[DEPTH][VALUES];
    UNROLLED for (int step = 0; step < VALUES; step++) {
        NETWORK
    }
    UNROLLED for (int row = 0; row < DEPTH; row++)
        if (y + row < rows)
            store_values(ROW(T, dst, get_global_id(2), y + row) + x, results[row], room);
}
