// A CPU's filter as a chain of stages, which stages.py plans. A work-item walks down a strip of `strip.x` elements by
// `strip.y` rows. At each step the first stage loads a source row, and each other stage folds taps into the rows that
// earlier ones have made. A stage keeps its last rows in a ring, and the last one writes the result.

#include "strips.cl"

typedef struct {
    // Its first step, the elements that its rows have beyond the strip, and the end of its taps.
    int start, extra, taps_end;
    // Its first row in the memory of all rings, and its number of rows.
    int ring, depth;
} Stage;

// The element `x` places to the right, in the row that a stage made `lag` steps ago.
typedef struct { int stage, lag, x; } Tap;

// Enough totals at once to hide the latency of a fold.
#define BLOCK (sizeof(W) < 4 ? 4 / (int)sizeof(W) : 1)
#define EACH_OF_BLOCK UNROLLED for (int i = 0; i < BLOCK; i++)

INLINE void fold_block(VECTOR(W) *totals, const W *const *taps, int count, long x, __global const W *weights, W delta)
{
    EACH_OF_BLOCK totals[i] = begin(AT(const __private, W, taps[0] + x + i * LANES), weights[0], delta);
    AS_WRITTEN for (int tap = 1; tap < count; tap++)
        EACH_OF_BLOCK totals[i] = fold(totals[i], AT(const __private, W, taps[tap] + x + i * LANES), weights[tap]);
}

// Only a chain of two stages has `weights`. The rings' rows lie `pitch` elements apart.
__kernel OWN_VECTORS void fold_stages(
    INPUT(src), OUTPUT(dst), int cols, int rows, int2 anchor, int border, T4 fill, __global const W *restrict weights,
    W delta, S scale, int channels, int2 strip, int pitch, __global const Stage *restrict stages, int last)
{
    W memory[MEMORY_BYTES / sizeof(W)] __attribute__((aligned(CACHE_LINE)));
    __global const Tap *taps = (__global const Tap *)(stages + last + 1);
    const int left = get_global_id(0) * strip.x, top = get_global_id(1) * strip.y, lead = stages[last].start;
    const int width = min(strip.x, cols * channels - left), height = min(strip.y, rows - top);
    // A block reads beyond what was loaded, where it could otherwise meet slow denormals.
    if (FOLD < MINIMUM)
        AS_WRITTEN for (int x = 0; x < stages[last].ring * pitch; x += LANES) AT(__private, W, memory + x) = 0;
    Lines lines;
    plan_lines(&lines, left - anchor.x * channels, width + stages[0].extra, cols, channels, border, fill);
    int newest[MOST_STAGES] = {0};
#define ROW_OF(stage, slot) (memory + (stages[stage].ring + (slot)) * pitch)

    for (int step = 0; step < lead + height; step++)
        for (int stage = 0; stage <= last && stages[stage].start <= step; stage++) {
            newest[stage] = newest[stage] + 1 < stages[stage].depth ? newest[stage] + 1 : 0;
            W *made = ROW_OF(stage, newest[stage]);
            if (stage == 0) {
                load_line(made, &lines, PASS(src), top + step - anchor.y, rows, border, NO_GAP);
                continue;
            }
            const W *places[MOST_TAPS];
            int count = 0;
            AS_WRITTEN for (int number = stages[stage - 1].taps_end; number < stages[stage].taps_end; number++) {
                const Tap tap = taps[number];
                const int slot = newest[tap.stage] - tap.lag;
                places[count++] = ROW_OF(tap.stage, slot < 0 ? slot + stages[tap.stage].depth : slot) + tap.x;
            }
            VECTOR(W) totals[BLOCK];
            if (FOLD != WEIGHTED && stage < last) {
                AS_WRITTEN for (long x = 0; x < width + stages[stage].extra; x += BLOCK * LANES) {
                    fold_block(totals, places, count, x, weights, delta);
                    EACH_OF_BLOCK AT(__private, W, made + x + i * LANES) = totals[i];
                }
                continue;
            }
            __global D *target = ROW(D, dst, get_global_id(2), top + step - lead) + left;
            AS_WRITTEN for (long x = 0; x < width; x += BLOCK * LANES) {
                fold_block(totals, places, count, x, weights, delta);
                EACH_OF_BLOCK {
                    const VECTOR(D) results = finish(totals[i], scale);
                    if (x + i * LANES < width)
                        store_span(target + x + i * LANES, &results, width - x - i * LANES);
                }
            }
        }
}
