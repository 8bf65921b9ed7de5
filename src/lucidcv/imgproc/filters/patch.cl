// A work-item's own copy of the source around its SPAN by DEPTH results, out to RADIUS pixels on each side.
// The image's edge is replicated. Pixels have CN channels of the type T.

#include "lanes.cl"

#define PATCH_ROWS (DEPTH + 2 * RADIUS)
#define MARGIN (RADIUS * CN)
#define PATCH_LENGTH (SPAN + 2 * MARGIN)

// Where a row ends, a wide load starts before the patch, and needs somewhere to put those elements.
#define SLACK (LANES > 1 ? LANES : 0)
typedef union {
    uint words[WORDS_FOR((PATCH_LENGTH + 2 * SLACK) * sizeof(T))];
    T elements[PATCH_LENGTH + 2 * SLACK];
} PatchRow;

// The LANES elements from the `i`th on.
#define PATCH_AT(row, i) AT(__private, T, (row).elements + SLACK + (i))

INLINE int replicated(int x, int length)
{
    return x < 0 ? (x + MARGIN) % CN : x < length ? x : length - CN + (int)((uint)(x - length) % CN);
}

// Loads the patch for the results from element `x` of row `y` on. `length` counts the elements of a row.
INLINE void load_patch(PatchRow *patch, INPUT(src), int x, int y, int length, int rows)
{
    const int first = x - MARGIN;
#define SOURCE_ROW(row) ROW(const T, src, get_global_id(2), clamp(y - RADIUS + row, 0, rows - 1))
#if LANES > 1
    const bool is_wide = length >= LANES;
    const int needed = min(SPAN, length - x) + 2 * MARGIN;
    for (int row = 0; row < PATCH_ROWS; row++) {
        __global const T *source = SOURCE_ROW(row);
        T *elements = patch[row].elements + SLACK;
        if (is_wide) {
            UNROLLED for (int i = 0; i < PATCH_LENGTH; i += LANES) {
                const int at = clamp(first + i, 0, length - LANES);
                AT(__private, T, elements + at - first) = AT(__global const, T, source + at);
            }
        }
        for (int i = 0; i < (is_wide ? -first : needed); i++)
            elements[i] = source[replicated(first + i, length)];
        for (int i = length - first; i < needed; i++)
            elements[i] = source[replicated(first + i, length)];
    }
#else
    if (first >= 0 && first + PATCH_LENGTH <= length) {
        UNROLLED for (int row = 0; row < PATCH_ROWS; row++) {
            __global const T *source = SOURCE_ROW(row) + first;
            LOAD_WORDS(patch[row].words, PATCH_LENGTH * sizeof(T), source);
        }
    } else {
        UNROLLED for (int row = 0; row < PATCH_ROWS; row++)
            UNROLLED for (int i = 0; i < PATCH_LENGTH; i++)
                patch[row].elements[i] = SOURCE_ROW(row)[replicated(first + i, length)];
    }
#endif
}
