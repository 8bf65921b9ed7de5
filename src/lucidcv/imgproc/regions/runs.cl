// A mask as runs, which are the nodes that get joined into regions.
//
// The image is cut into strips of STRIP_ROWS rows, and a run is a stretch of columns in which the strip has pixels.
// With eight neighbours, such a stretch of two rows is connected too. Runs are counted in reading order, so a region's
// root is its first run. That is cv2's order: by pixels with strips of one row, and by 2x2 blocks with two.

#include "core/primitives/lanes.cl"

#define WORD_BITS 32

// 32 columns of a strip, with the leftmost in the lowest bit.
typedef struct __attribute__((aligned(16))) {
    // The pixels of the first and of the last row, and the columns at which a run starts.
    uint top, bottom, starts;
    // The node of the first run that starts here or further right.
    uint next_run;
} Word;

// Strips are counted on through a batch. An image has `strips` of `words` each, with room for `most_runs` nodes.

// A root's entry among the parents is this, plus the number of roots before it in its strip.
#define ROOT_MARK 0x80000000u

// The last run that starts at or before a column of the word.
INLINE uint run_at(Word word, int column) { return word.next_run + popcount(word.starts << (WORD_BITS - 1 - column)) - 1; }

// A run's region, counted from 1 through the whole batch. `regions_above` has the number of roots before each strip.
INLINE int region_of(uint run, __global const uint *parents, __global const int *regions_above, uint most_runs)
{
    uint parent;
    while ((parent = parents[run]) < ROOT_MARK)
        run = parent;
    return regions_above[run / most_runs] + (int)(parent - ROOT_MARK) + 1;
}
