// The scores of matchTemplate, from sums over each window.

#include "core/reductions/float64.cl"

#define SQUARED_DIFFERENCE 0
#define CORRELATION 1
#define CENTRED_CORRELATION 2

// What the sum of a * b gains when their means are taken off. `a_sum`, `b_sum` and `weight` are the sums of a, b and 1.
INLINE f64 centring(f64 a_mean, f64 a_sum, f64 b_mean, f64 b_sum, f64 weight) {
    return f64_sub(f64_mul(a_mean, f64_sub(f64_mul(b_mean, weight), b_sum)), f64_mul(b_mean, a_sum));
}

// A window's sum from a summed-area table, given its top left corner.
INLINE f64 area_sum(__global const f64 *corner, int right, index_t down) {
    return f64_add(f64_sub(corner[0], corner[right]), f64_sub(corner[down + right], corner[down]));
}

INLINE float normalised(f64 score, f64 window_energy, f64 template_energy, f64 window_squares, int kind, bool masked) {
    // Less energy than this is rounding error.
    const bool flat = !f64_less(f64_min(f64_from(0.5f), f64_mul(f64_from(10 * FLT_EPSILON), window_squares)), window_energy);
    const float bound = flat ? 0 : f64_to_float(f64_sqrt(f64_mul(window_energy, template_energy)));
    const float ratio = f64_to_float(score) / bound;
    if (masked && kind == SQUARED_DIFFERENCE && bound > 0) return ratio;
    return fabs(ratio) < 1.125f ? clamp(ratio, -1.0f, 1.0f) : kind == SQUARED_DIFFERENCE;
}

// An item for each result. With I the window, T the template and M the mask, `products` holds the sums of
// I*T*M*M. With MASKED, `squares` holds those of I*I*M*M, and `sums` and `weighted` each channel's of I*M
// and I*M*M, all in planes of `padded` size. Otherwise `squares` and `sums` are summed-area tables.
// `template_totals`, `mask_totals` and `weighted_totals` are sums and sums of squares of T*M, M and T*M*M.
__kernel void scores(
    __global const f64 *products, __global const f64 *squares, __global const f64 *sums, __global const f64 *weighted,
    __global const f64 *template_totals, __global const f64 *mask_totals, __global const f64 *weighted_totals,
    OUTPUT(dst), int2 size, int2 padded, int2 template_size, int template_count, int kind, int normed)
{
    const int x = get_global_id(0), y = get_global_id(1), image = get_global_id(2);
    if (x >= size.x || y >= size.y) return;
    const index_t plane = (index_t)padded.x * padded.y, place = (index_t)y * padded.x + x;
    const index_t table_row = (index_t)(size.x + template_size.x) * CN;
    const index_t corner = ((index_t)image * (size.y + template_size.y) + y) * table_row + x * CN;
#define AREA_SUM(table) area_sum(table + corner + c, template_size.x * CN, template_size.y * table_row)
#define TOTAL(totals, squared) totals[((index_t)(image % template_count) * 2 + squared) * CN + c]

    const bool needs_squares = normed || kind == SQUARED_DIFFERENCE;
    f64 score = products[image * plane + place], template_squares = 0, window_centring = 0, template_centring = 0;
    f64 window_squares = MASKED && needs_squares ? squares[image * plane + place] : 0;
    _Pragma("unroll") for (int c = 0; c < CN; c++) {
        template_squares = f64_add(template_squares, TOTAL(template_totals, 1));
        if (!MASKED && needs_squares) window_squares = f64_add(window_squares, AREA_SUM(squares));
        const f64 area = MASKED ? TOTAL(mask_totals, 0) : f64_from((long)template_size.x * template_size.y);
        if (kind != CENTRED_CORRELATION || !f64_less(0, f64_abs(area))) continue;
        const index_t at = ((index_t)image * CN + c) * plane + place;
        const f64 window_sum = MASKED ? sums[at] : AREA_SUM(sums), window_weighted = MASKED ? weighted[at] : window_sum;
        const f64 window_mean = f64_div(window_sum, area), template_mean = f64_div(TOTAL(template_totals, 0), area);
        const f64 template_weighted = TOTAL(weighted_totals, 0), weight = MASKED ? TOTAL(mask_totals, 1) : area;
        score = f64_add(score, centring(window_mean, window_weighted, template_mean, template_weighted, weight));
        window_centring = f64_add(window_centring, centring(window_mean, window_weighted, window_mean, window_weighted, weight));
        template_centring = f64_add(template_centring, centring(template_mean, template_weighted, template_mean, template_weighted, weight));
    }
    if (kind == SQUARED_DIFFERENCE) score = f64_max(0, f64_sub(f64_add(window_squares, template_squares), f64_add(score, score)));

    const f64 template_energy = f64_add(template_squares, template_centring);
    const bool flat_template = !f64_less(f64_mul(template_squares, f64_from(1e-13f)), template_energy);
    ROW(float, dst, image, y)[x] =
        !normed ? f64_to_float(score)
        : kind == CENTRED_CORRELATION && flat_template ? 1
        : normalised(score, f64_add(window_squares, window_centring), template_energy, window_squares, kind, MASKED);
}
