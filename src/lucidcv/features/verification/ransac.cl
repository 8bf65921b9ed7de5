// RANSAC with local optimisation: a work-group to a pair of pictures.
//
// In a round, each work-item makes models from samples of its own and scores them. All items read the same matches at
// the same time, so a GPU fetches each once. When a round's best model beats those of the earlier rounds, the group
// shares out the matches and refits it. The samples depend on the seed alone, so a pair's place in a batch is of no
// account. Coordinates are centred and scaled first, which is what makes float enough.

#include "core/primitives/group.cl"
#include "models.cl"

#define ROUND 128
// A sample's model is scored on at most so many blocks of eight matches, evenly spread. A refit takes all.
#define SCORED_BLOCKS 64
// They are scored in so many passes, each evenly spread too. A model is given up once its score so far is this many
// standard deviations short of what a winner's would be.
#define PASSES 8
#define HOPELESS 3
// Noise spoils many a sample that holds only inliers, so this many times the textbook's number are drawn.
#define OVERSAMPLING 3
// The first steps of a refit take the matches within twice the threshold of where it began, to leave a local optimum.
#define LOOSE_STEPS 2
#define MOST_STEPS 10
#define LEAST_GAIN 1.001f

// A pair's matches, in blocks that hold eight of each coordinate in turn. NaN fills the last block.
typedef struct {
    __global float *blocks;
    int count;
    // The squared threshold.
    float limit;
} Matches;

typedef struct {
    Matrix matrix;
    // By Tukey's biweight: an exact match adds 1, and one at the threshold nothing.
    float score;
    float inliers;
} Fit;

INLINE __global float *place_of(const Matches *matches, int i) { return matches->blocks + i / 8 * 32 + i % 8; }

INLINE float4 match_at(const Matches *matches, int i)
{
    const __global float *place = place_of(matches, i);
    return (float4)(place[0], place[8], place[16], place[24]);
}

// The sum of the first ten lanes over the group, for each of its items.
INLINE float16 group_sum(float16 own, __local float *shared)
{
#if IS_ALONE
    return own;
#else
    __local float *totals = shared + 10 * GROUP_SIZE;
    UNROLLED for (int i = 0; i < 10; i++)
        shared[ITEM * 10 + i] = lane(own, i);
    SYNC(CLK_LOCAL_MEM_FENCE);
    for (int i = ITEM; i < 10; i += GROUP_SIZE) {
        float total = 0;
        for (int item = 0; item < GROUP_SIZE; item++)
            total += shared[item * 10 + i];
        totals[i] = total;
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
    return (float16)(vload8(0, totals), vload2(4, totals), (float2)0, (float4)0);
#endif
}

// The matrix with the highest score in the group, for each of its items. The score is in the lane s9.
INLINE float16 group_best(float16 own, __local float *shared)
{
#if IS_ALONE
    return own;
#else
    shared[ITEM] = own.s9;
    SYNC(CLK_LOCAL_MEM_FENCE);
    int winner = 0;
    for (int item = 1; item < GROUP_SIZE; item++)
        winner = shared[item] > shared[winner] ? item : winner;
    SYNC(CLK_LOCAL_MEM_FENCE);
    return group_sum(ITEM == winner ? own : (float16)0, shared);
#endif
}

INLINE uint scrambled(uint bits)
{
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

// Up to seven different matches, by Floyd's method.
INLINE void draw(const Matches *matches, int size, uint state, float4 *sample)
{
    int drawn[7];
    UNROLLED for (int i = 0; i < 7; i++) {
        if (i < size) {
            const int last = matches->count - size + i, pick = mul_hi(scrambled(state + i), (uint)last + 1);
            bool is_taken = false;
            UNROLLED for (int j = 0; j < 6; j++)
                is_taken |= j < i && drawn[j] == pick;
            drawn[i] = is_taken ? last : pick;
            sample[i] = match_at(matches, drawn[i]);
        }
    }
}

// `best`, or else m with its score in the lane s9. Only a score above `record` is of any use.
INLINE float16 better_of(float16 best, int model, Matrix m, const Matches *matches, float record)
{
    if (isnan(m.s8))
        return best;
    const int blocks = (matches->count + 7) / 8, stride = (blocks + SCORED_BLOCKS - 1) / SCORED_BLOCKS;
    const float needed_per_block = record / ((blocks + stride - 1) / stride);
    float8 gains = 0;
    float needed = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        for (int block = pass * stride; block < blocks; block += PASSES * stride, needed += needed_per_block) {
            const __global float8 *at = (const __global float8 *)matches->blocks + 4 * block;
            const float8 gain = matches->limit - rough_squared_errors(model, m, at[0], at[1], at[2], at[3]);
            gains += select((float8)0, gain, gain > 0);
        }
        m.s9 = sum_of(gains);
        // A match gains from 0 to the limit, so a sum's variance is at most its mean times the limit.
        const float lack = needed - m.s9;
        if (lack > 0 && lack * lack > HOPELESS * HOPELESS * needed * matches->limit)
            return best;
    }
    return m.s9 > best.s9 ? m : best;
}

INLINE float16 best_of_trials(int model, const Matches *matches, uint seed, int first, int end, float record)
{
    float16 best = 0;
    for (int trial = first + ITEM; trial < end; trial += GROUP_SIZE) {
        float4 sample[7];
        const uint state = scrambled(seed) + 8u * trial;
        if (model == HOMOGRAPHY) {
            draw(matches, 4, state, sample);
            best = better_of(best, HOMOGRAPHY, four_point(sample), matches, record);
        } else {
            Matrix base, slope;
            draw(matches, 7, state, sample);
            float3 roots = seven_point(sample, &base, &slope);
            for (int root = 0; root < 3; root++, roots = roots.yzx)
                best = better_of(best, FUNDAMENTAL, base + roots.x * slope, matches, record);
        }
    }
    return best;
}

// Gauss-Newton on the inliers, which are chosen and weighted anew at each step. Any step that beats `best` replaces it.
INLINE void refit(Fit *best, int model, Matrix start, const Matches *matches, const Cameras *cameras,
                  __local float *shared)
{
    Matrix m = start;
    float before = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
        Matrix fixed[3], equations[9];
        m = projected(model, m, cameras);
        find_fixed_directions(model, m, cameras, fixed);
        UNROLLED for (int i = 0; i < 9; i++)
            equations[i] = 0;
        float16 totals = 0;
        for (int i = ITEM; i < matches->count; i += GROUP_SIZE) {
            const float4 match = match_at(matches, i);
            float slack = 1 - squared_error(model, m, match) / matches->limit;
            if (slack > 0)
                totals.s01 += (float2)(slack * slack * slack, 1);
            if (step < LOOSE_STEPS)
                slack = 1 - squared_error(model, start, match) / (4 * matches->limit);
            if (slack > 0)
                add_match(equations, model, m, fixed, match, slack);
        }
        totals = group_sum(totals, shared);
        if (totals.s0 > best->score)
            best->matrix = m, best->score = totals.s0, best->inliers = totals.s1;
        if (step > LOOSE_STEPS && totals.s0 <= before * LEAST_GAIN)
            break;
        before = totals.s0;
        UNROLLED for (int i = 0; i < 9; i++)
            equations[i] = group_sum(equations[i], shared);
        m -= solved(equations);
    }
}

INLINE float trials_needed(int model, float inlier_share, float log_of_risk)
{
    const float clean = pown(inlier_share, model == HOMOGRAPHY ? 4 : 7);
    return OVERSAMPLING * log_of_risk / log1p(-clamp(clean, 1e-12f, 0.999f));
}

// The ends of a match, or NaN if they are not numbers that a picture could have.
INLINE float4 ends_of(int2 rows, const __global float2 *points, int2 starts)
{
    const float4 ends = (float4)(points[starts.x + rows.x], points[starts.y + rows.y]);
    return all(fabs(ends) <= FARTHEST) ? ends : (float4)NAN;
}

// Fills `matches` with centred and scaled coordinates. Gives the centres, and the scale in the lane s4.
INLINE float8 gather(const Matches *matches, const __global int2 *rows, const __global float2 *points, int2 starts,
                     __local float *shared)
{
    float8 frame = 0;
    for (int pass = 0; pass < 2; pass++) {  // for the mean, and then for the spread about it
        float16 sums = 0;
        for (int i = ITEM; i < matches->count; i += GROUP_SIZE) {
            const float4 offset = ends_of(rows[i], points, starts) - frame.lo;
            if (!isnan(offset.x))
                sums.lo += (float8)(offset, dot(offset, offset), 1, 0, 0);
        }
        sums = group_sum(sums, shared);
        sums /= fmax(sums.s5, 1.f);
        frame = (float8)(frame.lo + sums.s0123, rsqrt(fmax(sums.s4 / 4, FLT_MIN)), 0, 0, 0);
    }
    for (int i = ITEM; i < (matches->count + 7) / 8 * 8; i += GROUP_SIZE) {
        const float4 match = i < matches->count ? (ends_of(rows[i], points, starts) - frame.lo) * frame.s4 : (float4)NAN;
        __global float *place = place_of(matches, i);
        place[0] = match.x, place[8] = match.y, place[16] = match.z, place[24] = match.w;
    }
    SYNC(ALL_MEMORY);
    return frame;
}

// Sets the model's bit of each inlier. Gives their number, and how many there are if matches swap their partners.
INLINE float2 mark_inliers(__global uchar *flags, int model, Matrix m, const Matches *matches, __local float *shared)
{
    float16 counts = 0;
    for (int i = ITEM; i < matches->count; i += GROUP_SIZE) {
        const float4 match = match_at(matches, i), other = match_at(matches, (i + matches->count / 2) % matches->count);
        const bool is_inlier = squared_error(model, m, match) <= matches->limit;
        flags[i] = (model ? flags[i] : 0) | is_inlier << model;
        counts.s0 += is_inlier;
        counts.s1 += squared_error(model, m, (float4)(match.xy, other.zw)) <= matches->limit;
    }
    return group_sum(counts, shared).s01;
}

// From fx, fy, cx and cy in pixels.
INLINE Matrix camera_matrix(float4 lens, float2 centre, float scale)
{
    const float4 k = (lens - (float4)(0, 0, centre)) * scale;
    return of_rows((float3)(k.x, 0, k.z), (float3)(0, k.y, k.w), (float3)(0, 0, 1));
}

// A pair's row of `jobs` has its first match, their count, its first block, and where each picture's points start.
// Its `lenses` are zero unless both are known. For each model, `fits` gets the matrix, the two counts of inliers,
// the centres and the scale; and `flags` gets a bit for each inlier.
__kernel OWN_VECTORS void fit_models(const __global int *jobs, const __global float4 *lenses,
                                     const __global int2 *rows, const __global float2 *points, __global float *blocks,
                                     float threshold, float log_of_risk, int most_trials, uint seed,
                                     __global float *fits, __global uchar *flags)
{
    __local float shared[10 * (GROUP_SIZE + 1)];
    const int pair = get_global_id(1);
    const __global int *job = jobs + 5 * pair;
    Matches matches = {blocks + 32 * (index_t)job[2], job[1], 0};
    const float8 frame = gather(&matches, rows + job[0], points, vload2(0, job + 3), shared);
    matches.limit = threshold * frame.s4 * (threshold * frame.s4);
    const Cameras cameras = {camera_matrix(lenses[2 * pair], frame.s01, frame.s4),
                             camera_matrix(lenses[2 * pair + 1], frame.s23, frame.s4)};

    Fit fundamental = {(Matrix)0, 0, 0};
    for (int model = 0; model < MODELS; model++) {
        Fit best = {(Matrix)0, 0, 0};
        // The essential matrix has one candidate, the fundamental one.
        float needed = model != ESSENTIAL ? most_trials : lenses[2 * pair].x > 0, record = 0;
        for (int trial = 0; trial < needed; trial += ROUND) {
            float16 candidate = fundamental.matrix;
            candidate.s9 = fundamental.score;
            if (model != ESSENTIAL)
                candidate = best_of_trials(model, &matches, seed, trial, min(trial + ROUND, most_trials), record);
            candidate = group_best(candidate, shared);
            if (candidate.s9 > record) {
                record = candidate.s9;
                refit(&best, model, candidate, &matches, &cameras, shared);
            }
            // A plane with less than half of the scene's matches is not worth a longer search.
            const float inliers = fmax(best.inliers, fundamental.inliers / 2);
            needed = fmin(needed, trials_needed(model, inliers / matches.count, log_of_risk));
        }
        if (model == FUNDAMENTAL)
            fundamental = best;
        const float2 counts = mark_inliers(flags + job[0], model, best.matrix, &matches, shared);
        if (ITEM == 0)
            vstore16((float16)(best.matrix.lo, best.matrix.s8, counts, frame.lo, frame.s4),
                     MODELS * pair + model, fits);
    }
}
