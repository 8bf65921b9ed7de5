// What the screening kernels hand to the ranking kernels.
//
// The train rows are dealt into buckets. For each query and bucket a screen writes two keys: the
// lowest score in the bucket, and the second lowest, which bounds all its other rows. A key is the
// bits of a non-negative float score, with the row's position in its bucket in place of the lowest
// bits, so that keys compare as integers and one min() keeps both.
//
// A segment of lanes * depth rows holds `lanes` buckets, which take runs of `run` rows in turn.

#include "core/primitives/group.cl"

// Scores have an error bound, and distances a tolerance, so products may fuse with sums.
#pragma OPENCL FP_CONTRACT ON

#define L1 1
#define L2 2
#define HAMMING 3
#define HAMMING2 4
#define BINARY (METRIC == HAMMING || METRIC == HAMMING2)

#define POSITION_BITS 10
#define POSITION_MASK ((1u << POSITION_BITS) - 1)
#define SCORE_MASK (0x7FFFFFFFu & ~POSITION_MASK)

// Added to the scores of a row that is padding or not finite. Two still have a finite sum.
#define EXCLUDED 0x1p125f
// The same for the integer keys within screen_tensor.cl.
#define EXCLUDED_BITS (1 << 30)
// Keys from here up, 2^124 as a float, stand for no row.
#define NO_KEY 0x7D800000u

#define KEY(score, position) ((as_uint(score) & SCORE_MASK) | (position))

#define KEEP_TWO(best, second, key) (second = min(second, max(best, key)), best = min(best, key))

#define EACH(index, count) _Pragma("unroll") for (int index = 0; index < (count); index++)

// A mask's flag for a pair, in a kernel with INPUT(mask). A search from the train rows to the
// queries reads it `transposed`. Tiles overhang the mask, so reads stop at its edges.
#define MASK_QUERY_STEP (transposed ? 1 : mask_step)
#define MASK_TRAIN_STEP (transposed ? mask_step : 1)
#define MASK_AT(query, row)                                                                                  \
    mask[mask_offset + min(query, query_count - 1) * MASK_QUERY_STEP + min(row, train_count - 1) * MASK_TRAIN_STEP]

// One search among many in a launch: a run of the query rows against a run of the train rows.
typedef struct {
    int query_start, query_count, train_start, train_count;
} Job;

// Without a table there is one job, over all the rows.
INLINE Job this_job(__global const int4 *jobs, int query_count, int train_count)
{
    const int4 runs = jobs ? jobs[get_global_id(1)] : (int4)(0, query_count, 0, train_count);
    const Job job = {runs.x, runs.y, runs.z, runs.w};
    return job;
}

// Every job has room for `query_count` queries in the arrays that are kept per query.
INLINE size_t slot_of(int query, int query_count)
{
    return get_global_id(1) * query_count + query;
}
