// The frame of a generated kernel on a CPU. The arrays are `rows` of `width` pixels. A work-item takes a
// strip of one long row, or `item_rows` short ones. It walks small elements in vectors of a whole cache line, then
// in vectors of LANES, and takes the last pixels singly.

#define LANES $lanes
#define RESERVE $reserve
#include "expression/vectors.cl"
#if $wide_lanes && defined(NATIVE_CPU)
#include "expression/wide.cl"
#endif

$headers

__kernel OWN_VECTORS void $name(
    $parameters
    index_t width, index_t rows, index_t row_items, index_t strip, index_t item_rows, int streams)
{
    const index_t item = get_global_id(0);
    const index_t first_row = item / row_items * item_rows, end_row = MIN(first_row + item_rows, rows);
    const index_t start = item % row_items * strip, end = MIN(start + strip, width);
    AS_WRITTEN for (index_t row = first_row; row < end_row; row++) {
        $row_starts

        index_t x = start;
#if $wide_lanes && defined(NATIVE_CPU)
#undef LANES
#define LANES $wide_lanes
        AS_WRITTEN for (; x + LANES <= MIN(end, width - RESERVE); x += LANES) {
            $wide
        }
#undef LANES
#define LANES $lanes
#endif
        AS_WRITTEN for (; x + LANES <= MIN(end, width - RESERVE); x += LANES) {
            $vector
        }
        AS_WRITTEN for (; x < end; x++) {
            $single
        }
    }
}
