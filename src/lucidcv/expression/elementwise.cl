// The frame of every generated kernel. The arrays are `slices` of `rows` of `width` pixels, and each row
// takes `row_items` work-items.
// CPU: an item walks a strip of its row in vectors, then takes the last pixels singly.
// GPU: an item takes one vector. The last items of a row take one pixel each from its two ends, which
// leaves the output's vectors aligned wherever the row starts.

#define LANES $lanes
#include "expression/vectors.cl"

$headers

__kernel OWN_VECTORS void $name(
    $parameters
    index_t width, index_t rows, index_t slices, index_t row_items, index_t strip)
{
    index_t item = get_global_id(0), y = 0, slice = 0;
    if (!$single_row) {
        y = item / row_items;
        item -= y * row_items;
        if (y >= rows) {
            slice = y / rows;
            y -= slice * rows;
            if (slice >= slices) return;
        }
    }
    $rows

#if CPU_SHAPED
    index_t x = item * strip;
    const index_t end = MIN(x + strip, width);
#define VECTORS for (; x + LANES <= end; x += LANES)
#define SINGLES for (; x < end; x++)
#else
    const index_t head = min((index_t)$head, width), vectors = (width - head) / LANES, spare = item - vectors;
    const index_t x = spare < 0 ? head + item * LANES : spare < head ? spare : vectors * LANES + spare;
#define VECTORS if (spare < 0)
#define SINGLES else if (x < width)
#endif

    VECTORS {
        $vector
    }
    SINGLES {
        $single
    }
}
