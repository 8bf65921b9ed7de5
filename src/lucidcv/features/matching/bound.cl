// What a query's keys prove, for the ranking kernels.
//
// Scores only decide which rows are looked at. A row is passed over when its bucket's key proves
// it too far, and every other row gets its exact distance. Where scores say little (clusters far
// apart, thousands of equal rows) more rows are measured, and the answer is the same.

#include "distance.cl"

// Covers the rounding of an exact distance and of the bound's own arithmetic.
#define MARGIN (1.0f + 0x1p-16f)

// How rows were dealt into buckets, each as a power of two.
typedef struct {
    int lane_bits, run_bits, depth_bits;
} Dealing;

// How scores relate to distances; see key_beyond.
typedef struct {
    float gain, rounding, summing, underflow;
} Bound;

// One query's view of a screened search.
typedef struct {
    Row query;
    __global const uchar *train, *mask;
    index_t train_step, mask_step;
    __global const uint2 *keys;
    int train_count, first_row, pieces, form;
    Dealing dealing;
    Bound bound;
    // The frame's scale, or 0 if scores are plain distances, and the query's norm in it.
    float scale, norm;
} Search;

// Gathers a Search from the parameters that the ranking kernels have in common.
#define SEARCH_OF(job, query) {                                                                              \
    DESCRIPTOR(queries, job.query_start + query), ROW(const uchar, train, 0, job.train_start),               \
    mask ? &MASK_AT(query, 0) : mask, train_step, MASK_TRAIN_STEP,                                           \
    keys + slot_of(query, query_count) * buckets, job.train_count, first_row, pieces, form,                  \
    {dealing.x, dealing.y, dealing.z}, {bound.x, bound.y, bound.z, bound.w},                                 \
    scale_index ? biases[scale_index] : 0.0f, scale_index ? sqrt(2.0f * biases[job.query_start + query]) : 0.0f}

INLINE int buckets_of(const Search *search)
{
    const int segment_bits = search->dealing.lane_bits + search->dealing.depth_bits;
    return (search->train_count + (1 << segment_bits) - 1) >> segment_bits << search->dealing.lane_bits;
}

// The first key that proves a row farther from the query than `distance`.
//
// A plain score is `gain` times the distance, with a relative error of `summing`.
//
// In a frame, a row within `reach` of a query of norm n has a norm of at most n + reach, so the
// two norms add up to at most `span`. Packing moves the rows by `rounding` times their norms and by
// `underflow`, and the score, half the squared distance, errs by `summing` times half of span^2.
INLINE uint key_beyond(const Search *search, float distance)
{
    const Bound bound = search->bound;
    float score;
    if (search->scale == 0.0f) {
        score = distance * bound.gain * (MARGIN + bound.summing) + bound.underflow;
    } else {
        const float length = search->form == FORM_ROOT ? distance : sqrt(distance + FLT_MIN);
        const float reach = length * search->scale * MARGIN + bound.underflow;
        const float span = 2.0f * search->norm + reach;
        const float moved = reach + bound.rounding * span;
        score = 0.5f * (moved * moved + bound.summing * span * span);
    }
    return min(as_uint(score) | POSITION_MASK, NO_KEY - 1) + 1;
}

INLINE int row_at(const Search *search, int bucket, int position)
{
    const Dealing dealing = search->dealing;
    const int lane = bucket & ((1 << dealing.lane_bits) - 1);
    const int within_run = position & ((1 << dealing.run_bits) - 1);
    return ((bucket - lane) << dealing.depth_bits) + ((position - within_run) << dealing.lane_bits)
           + (lane << dealing.run_bits) + within_run;
}

INLINE Neighbour measure_row(const Search *search, int row)
{
    if (row >= search->train_count || (search->mask && !search->mask[row * search->mask_step]))
        return NOBODY;
    const Row other = (Row)(search->train + row * search->train_step);
    const uint code = distance_code(search->query, other, search->pieces, search->form);
    return code < NO_DISTANCE ? NEIGHBOUR(code, search->first_row + row) : NOBODY;
}
