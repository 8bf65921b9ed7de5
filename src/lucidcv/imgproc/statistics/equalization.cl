// Histogram equalisation, of whole images and by tiles (CLAHE).

// The sum of `own` over the earlier items of the group, and in `total` over all.
#ifdef GROUP_X
INLINE ulong sum_before(__local ulong *sums, ulong own, ulong *total) {
    const int item = get_local_id(0);
    ulong sum = sums[item] = own;
    for (int distance = 1; distance < GROUP_X; distance *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item >= distance) sum += sums[item - distance];
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[item] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    *total = sums[GROUP_X - 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    return sum - own;
}
#endif

#define ROUNDED(value) JOIN(JOIN(convert_, T), _sat_rte)(value)

// Turns the parts of a region's histogram into a table of new levels. A work-group takes a region, and
// each item a run of bins. With CLIPPED, what a bin holds above `limit` is spread over all bins.
__kernel void level_tables(
    __global const uint *partials, __global ulong *counts, __global T *tables, int parts, int bins, ulong limit)
{
    __local ulong sums[GROUP_X], darkest;
    const index_t region = get_group_id(0);
    const int run = (bins + GROUP_X - 1) / GROUP_X, start = get_local_id(0) * run, end = min(start + run, bins);
    partials += region * parts * bins;
    counts += region * bins;
    tables += region * bins;

    ulong own = 0, excess = 0, total;
    for (int bin = start; bin < end; bin++) {
        ulong count = 0;
        _Pragma("unroll 16") for (int part = 0; part < parts; part++) count += partials[(index_t)part * bins + bin];
        own += counts[bin] = CLIPPED ? min(count, limit) : count;
        excess += count - counts[bin];
    }
#if CLIPPED
    sum_before(sums, excess, &excess);
    const int leftover = excess % bins, spacing = bins / max(leftover, 1);
    for (int bin = start; bin < end; bin++) {
        const ulong gain = excess / bins + (bin % spacing == 0 && bin / spacing < leftover);
        counts[bin] += gain;
        own += gain;
    }
#endif
    ulong sum = sum_before(sums, own, &total);

    // Without clipping, the darkest level that occurs becomes 0, and an image of one level stays.
    if (!CLIPPED && sum == 0 && own > 0) {
        int bin = start;
        while (!counts[bin]) bin++;
        darkest = counts[bin];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const long skipped = CLIPPED ? 0 : darkest;
    const float scale = (float)(bins - 1) / (float)(total - skipped);
    for (int bin = start; bin < end; bin++) {
        sum += counts[bin];
        tables[bin] = total == skipped ? bin : ROUNDED((float)((long)sum - skipped) * scale);
    }
}

// The two tiles whose centres lie around a position, and the weight of the second.
INLINE float neighbours(int position, float tiles_per_pixel, int tiles, int *first, int *second) {
    const float place = position * tiles_per_pixel - 0.5f;
    const int before = (int)place - (place < 0);
    *first = clamp(before, 0, tiles - 1);
    *second = min(before + 1, tiles - 1);
    return place - before;
}

// An item for each pixel, which blends its new levels in the four nearest tiles.
__kernel void blend_tiles(
    INPUT(src), __global const T *tables, OUTPUT(dst), int cols, int rows, int2 tiles, float2 tiles_per_pixel,
    int bins, int shift)
{
    const int x = get_global_id(0), y = get_global_id(1), image = get_global_id(2);
    if (x >= cols || y >= rows) return;
    int left, right, top, bottom;
    const float across = neighbours(x, tiles_per_pixel.x, tiles.x, &left, &right);
    const float down = neighbours(y, tiles_per_pixel.y, tiles.y, &top, &bottom);
    const index_t first = (index_t)image * tiles.y * tiles.x * bins + (ROW(const T, src, image, y)[x] >> shift);
#define LEVEL(row, column) tables[first + (index_t)(row * tiles.x + column) * bins]
    const float upper = LEVEL(top, left) * (1 - across) + LEVEL(top, right) * across;
    const float lower = LEVEL(bottom, left) * (1 - across) + LEVEL(bottom, right) * across;
    ROW(T, dst, image, y)[x] = ROUNDED(upper * (1 - down) + lower * down) << shift;
}
