// Medians of 8-bit windows of any size, from a source that already has its border. A work-item slides
// a window down `run` rows of one element's column, and keeps its histogram and its median up to date.

#define LEVELS 256
#define BIN(level) histograms[(level) * GROUP_X + get_local_id(0)]

// Adds one row of the window to the histogram `change` times, and gives the change in the count below `median`.
INLINE int count_row(__local COUNT *histograms, __global const uchar *row, int size, int channels, int median, int change)
{
    int below = 0;
    for (int i = 0; i < size; i++) {
        const int level = row[i * channels];
        BIN(level) += change;
        below += level < median;
    }
    return below * change;
}

__kernel void median_by_histogram(INPUT(src), OUTPUT(dst), int length, int rows, int channels, int size, int run)
{
    __local COUNT histograms[LEVELS * GROUP_X];
    const int x = get_global_id(0), top = get_global_id(1) * run, image = get_global_id(2), rank = size * size / 2;
    if (x >= length)
        return;
    for (int level = 0; level < LEVELS; level++)
        BIN(level) = 0;
    int median = 0, below = 0;
    for (int y = top + 1 - size; y < min(top + run, rows); y++) {
        below += count_row(histograms, ROW(const uchar, src, image, y + size - 1) + x, size, channels, median, 1);
        if (y < top)
            continue;
        while (below > rank)
            below -= BIN(--median);
        while (below + (int)BIN(median) <= rank)
            below += BIN(median++);
        ROW(uchar, dst, image, y)[x] = median;
        below += count_row(histograms, ROW(const uchar, src, image, y) + x, size, channels, median, -1);
    }
}
