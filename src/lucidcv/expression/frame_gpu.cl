// The frame of a generated kernel on a GPU. The arrays are `rows` of `width` pixels, and a row takes
// `row_items` work-items. An item takes one vector. The last items of a row take one pixel each from
// its two ends, which leaves the output's vectors aligned wherever the row starts.

#define LANES $lanes
#define RESERVE $reserve
#include "expression/vectors.cl"

$headers

__kernel OWN_VECTORS void $name(
    $parameters
    index_t width, index_t rows, index_t row_items)
{
    index_t item = get_global_id(0), row = 0;
    if (!$single_row) {
        row = item / row_items;
        item -= row * row_items;
        if (row >= rows)
            return;
    }
    $row_starts

    const index_t head = min((index_t)$head, width), vectors = max(width - RESERVE - head, (index_t)0) / LANES;
    const index_t spare = item - vectors;
    if (spare < 0) {
        const index_t x = head + item * LANES;
        $fetches
        $vector
    } else if (spare < width - vectors * LANES) {
        const index_t x = spare < head ? spare : vectors * LANES + spare;
        $single
    }
}
