// Gives each pixel the label of its run.

#include "runs.cl"

ROW_WRITER(write_labels, LABEL)

// An item paints LANES columns of a strip. The first of each image notes how many labels that has.
__kernel OWN_VECTORS void paint_labels(
    __global const Word *restrict bitmap, __global const uint *restrict parents, __global const int *restrict regions_above,
    int strips, int words, uint most_runs, OUTPUT(dst), int cols, int rows, __global int *label_counts)
{
    const int x = get_global_id(0) * LANES, down = get_global_id(1), image = get_global_id(2), y = down * STRIP_ROWS;
    if (x >= cols || down >= strips)
        return;
    const int earlier = regions_above[image * strips], shift = x % WORD_BITS;
    if (x == 0 && y == 0)
        label_counts[image] = regions_above[(image + 1) * strips] - earlier + 1;

    const Word word = bitmap[((index_t)image * strips + down) * words + x / WORD_BITS];
    // A run may also come in from the left.
    uint entries = (word.starts >> shift | ((word.top | word.bottom) >> shift & 1)) & ((1 << LANES) - 1);
    Ints labels = 0;
    for (uint run = run_at(word, shift) + !(entries & 1); entries; entries &= entries - 1, run++) {
        const int label = region_of(run, parents, regions_above, most_runs) - earlier;
        labels = LANE_NUMBERS >= lowest_bit(entries) ? (Ints)label : labels;
    }
    UNROLLED for (int row = 0; row < STRIP_ROWS; row++) {
        const Ints is_set = (Ints)((row ? word.bottom : word.top) >> shift) >> LANE_NUMBERS & 1;
        if (y + row < rows)
            write_labels(CONVERTED(LABEL, labels & -is_set), ROW(LABEL, dst, image, y + row) + x, cols - x);
    }
}
