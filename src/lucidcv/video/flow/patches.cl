// One scale of dense inverse search, for patches of PATCH x PATCH pixels.
//
// `planes` holds floats with a border of BORDER repeated pixels. A patch is cut into runs of LANES pixels, which
// the TEAM work-items of a team share out. The runs count down the columns, so that a GPU's neighbouring work-items
// read the same rows.

#include "rows.cl"

enum { EARLIER, ACROSS, DOWN, LATER, PLANES };
#define PLANE(plane, x, y) (ROW(float, planes, image * PLANES + (plane), (y) + BORDER) + BORDER + (x))

#define RUNS (PATCH * ((PATCH + LANES - 1) / LANES))
#define OWN_RUNS ((RUNS + TEAM - 1) / TEAM)
#define OWN_RUN(own) ((TEAM > 1 ? (uint)get_local_id(0) : 0) * OWN_RUNS + (own))
#define RUN_X(run) (int)(min((uint)(run), RUNS - 1u) / PATCH * LANES)
#define RUN_Y(run) (int)((uint)(run) % PATCH)
#if OWN_RUNS <= 8
#define EACH_OWN_RUN UNROLLED for (int own = 0; own < OWN_RUNS; own++)
#else
#define EACH_OWN_RUN ROLLED for (int own = 0; own < OWN_RUNS; own++)
#endif

#define NEARLY_NOTHING 0.001f
#define BEYOND_ANY_FRAME 0x1p31f

// A patch's inverted Hessian (xx, xy, yy), the sums of its gradients, and the user's guess at its vector.
#define INVERSE(record) (record).s012
#define GRADIENT_SUMS(record) (record).s45
#define GUESS(record) (record).s67

// A position's neighbours, mirrored at the ends.
INLINE int previous(int position, int size) { return position > 0 ? position - 1 : min(1, size - 1); }
INLINE int following(int position, int size) { return position < size - 1 ? position + 1 : max(size - 2, 0); }

// The earlier frame, its Sobel gradients, and the later frame. A work-item takes a pixel, the border's included.
__kernel OWN_VECTORS void fill_planes(INPUT(frames), OUTPUT(planes), int cols, int rows, int count, int2 padded)
{
    const int x = (int)get_global_id(0) - BORDER, y = (int)get_global_id(1) - BORDER, image = get_global_id(2);
    if (x + BORDER >= padded.x || y + BORDER >= padded.y)
        return;
    const int at = clamp(x, 0, cols - 1), row = clamp(y, 0, rows - 1);
    const int left = previous(at, cols), right = following(at, cols);
    __global const uchar *above = ROW(const uchar, frames, image, previous(row, rows));
    __global const uchar *below = ROW(const uchar, frames, image, following(row, rows));
    __global const uchar *middle = ROW(const uchar, frames, image, row);
    const int falling = below[right] - above[left], rising = above[right] - below[left];
    *PLANE(EARLIER, x, y) = middle[at];
    *PLANE(ACROSS, x, y) = falling + rising + 2 * (middle[right] - middle[left]);
    *PLANE(DOWN, x, y) = falling - rising + 2 * (below[at] - above[at]);
    *PLANE(LATER, x, y) = ROW(const uchar, frames, count + image, row)[at];
}

// `values` with 0 for the lanes of a run that lie outside its patch.
INLINE Floats within_patch(Floats values, int run)
{
    const Floats zero = 0.0f;
    if (RUNS % TEAM && run >= RUNS)
        return zero;
    return PATCH % LANES ? (RUN_X(run) + LANE_NUMBERS < PATCH ? values : zero) : values;
}

// The sum of each vector's lanes.
INLINE float4 lane_sums(Floats a, Floats b, Floats c, Floats d)
{
#if LANES == 1
    return (float4)(a, b, c, d);
#else
    const float8 ab = (float8)(a.lo + a.hi, b.lo + b.hi), cd = (float8)(c.lo + c.hi, d.lo + d.hi);
    const float8 pairs = (float8)(ab.even + ab.odd, cd.even + cd.odd);
    return pairs.even + pairs.odd;
#endif
}

// Each patch's record and first vector. A work-item takes a patch. Where a gain is 0, there is no such field.
__kernel OWN_VECTORS void describe_patches(INPUT(planes), INPUT(coarser), INPUT(guess), float2 gains, OUTPUT(records),
                                           OUTPUT(vectors), int2 grid, int stride)
{
    const int column = get_global_id(0), row = get_global_id(1), image = get_global_id(2);
    if (column >= grid.x || row >= grid.y)
        return;
    const int x = column * stride, y = row * stride;
    Floats xx = 0.0f, xy = 0.0f, yy = 0.0f, sum_x = 0.0f, sum_y = 0.0f;
    for (int run = 0; run < RUNS; run++) {
        const Floats across = within_patch(READ(PLANE(ACROSS, x + RUN_X(run), y + RUN_Y(run))), run);
        const Floats down = within_patch(READ(PLANE(DOWN, x + RUN_X(run), y + RUN_Y(run))), run);
        xx += across * across, xy += across * down, yy += down * down, sum_x += across, sum_y += down;
    }
    const float4 hessian = lane_sums(xx, xy, yy, yy);
    const float determinant = hessian.x * hessian.z - hessian.y * hessian.y;
    float8 record = 0.0f;
    const float divisor = fabs(determinant) < NEARLY_NOTHING ? NEARLY_NOTHING : determinant;
    INVERSE(record) = (float3)(hessian.z, -hessian.y, hessian.x) / divisor;
    GRADIENT_SUMS(record) = lane_sums(sum_x, sum_y, sum_y, sum_y).xy;
#define AT_CENTRE(field) ROW(const float2, field, image, y + PATCH / 2)[x + PATCH / 2]
    GUESS(record) = gains.y != 0 ? gains.y * AT_CENTRE(guess) : (float2)0.0f;
    ROW(float8, records, image, row)[column] = record;
    ROW(float2, vectors, image, row)[column] = gains.x != 0 ? gains.x * AT_CENTRE(coarser) : (float2)0.0f;
}

// What a team's work-items do together. IS_ANY holds for all that must go the same way, if it holds for one of them.
#if TEAM == 1
#define IS_ANY(condition) (condition)
INLINE float4 team_sums(float4 own, __local float4 *parts) { return own; }
#elif IN_WARPS
#include "features/matching/warp.cl"
#define IS_ANY(condition) (warp_vote(condition) != 0)
INLINE float4 team_sums(float4 own, __local float4 *parts)
{
    const int lane = (get_local_id(1) * TEAM + get_local_id(0)) % WARP;
#define OF_PARTNER(value) as_float(warp_read(as_uint(value), lane ^ distance, ~0u))
    UNROLLED for (int distance = 1; distance < TEAM; distance *= 2)
        own += (float4)(OF_PARTNER(own.x), OF_PARTNER(own.y), OF_PARTNER(own.z), OF_PARTNER(own.w));
    return own;
}
#else
#define IS_ANY(condition) true
INLINE float4 team_sums(float4 own, __local float4 *parts)
{
    parts[get_local_id(0)] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    float4 sums = 0.0f;
    for (int member = 0; member < TEAM; member++)
        sums += parts[member];
    // All have also read the patch's vector by now, which the first will replace.
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    return sums;
}
#endif

// A work-item's runs of a patch, and what it needs to lay them on the later frame.
typedef struct {
    Floats pixels[OWN_RUNS], across[OWN_RUNS], down[OWN_RUNS];
    float2 corner, farthest;
    __global const float *later;
    index_t pitch;
    __local float4 *parts;
} Patch;

// Over a patch that is moved by `vector`, the sums of the differences d, of d², and of d times each gradient.
INLINE float4 compare(const Patch *patch, float2 vector)
{
    const float2 wanted = patch->corner + vector + (float)BORDER, nearest = BORDER - PATCH + 1;
    const float2 place = BOUNDED(wanted, nearest, patch->farthest);
    const int left = (int)place.x, top = (int)place.y;
    const Floats s = place.x - left, t = place.y - top;
    const Floats weights[] = {(1 - t) * (1 - s), (1 - t) * s, t * (1 - s), t * s};
    Floats sum = 0.0f, squares = 0.0f, across = 0.0f, down = 0.0f, on_left = 0.0f, on_right = 0.0f;
    __global const float *row = 0;
    EACH_OWN_RUN {
        const int run = OWN_RUN(own);
        // Most runs lie below the last, and share a row with it.
        if (own == 0 || (PATCH % OWN_RUNS && RUN_Y(run) == 0)) {
            row = patch->later + (top + RUN_Y(run)) * patch->pitch + left + RUN_X(run);
            on_left = READ(row), on_right = READ(row + 1);
        }
        // Rounded as in cv2, because the rounding decides between the costs in a flat region.
        const Floats above = weights[0] * on_left + weights[1] * on_right;
        row += patch->pitch;
        on_left = READ(row), on_right = READ(row + 1);
        const Floats moved = above + weights[2] * on_left + weights[3] * on_right;
        const Floats difference = within_patch(moved - patch->pixels[own], run);
        sum += difference;
        squares = fma(difference, difference, squares);
        across = fma(difference, patch->across[own], across);
        down = fma(difference, patch->down[own], down);
    }
    return team_sums(lane_sums(sum, squares, across, down), patch->parts);
}

// `mean_share` is 1 over a patch's area if the patches' means are taken off, else 0.
INLINE float cost_of(float4 sums, float mean_share) { return sums.y - sums.x * sums.x * mean_share; }

// Gradient descent from `start`, whose `sums` are known. It ends a step after the cost has stopped falling.
INLINE float2 descend(const Patch *patch, float8 record, float2 start, float4 sums, int steps, float mean_share,
                      bool moves)
{
    float2 vector = start;
    float last_cost = 1e10f;
    ROLLED for (int step = 1; step <= steps; step++) {
        const float2 slope = sums.zw - sums.x * GRADIENT_SUMS(record) * mean_share;
        if (moves)
            vector -= INVERSE(record).xy * slope.x + INVERSE(record).yz * slope.y;
        moves &= cost_of(sums, mean_share) < last_cost;
        last_cost = cost_of(sums, mean_share);
        if (step == steps || !IS_ANY(moves))
            break;
        sums = compare(patch, vector);
    }
    const float2 way = vector - start;
    return way.x * way.x + way.y * way.y <= PATCH * PATCH ? vector : start;
}

// Improves the vectors of a `region` of patches for each work-group. With two passes, a patch first tries the new
// vectors of the patches before it and above it, and the second pass runs backwards. So each team takes a row, one
// patch behind the team above, which gives what a single loop in reading order would.
__kernel OWN_VECTORS __attribute__((reqd_work_group_size(TEAM, TEAMS, 1)))
void search_patches(INPUT(planes), INPUT(records), OUTPUT(vectors), int2 size, int2 grid, int2 region, int stride,
                    int passes, int steps, float mean_share, int has_guess)
{
    __local float4 parts[TEAMS][TEAM];
    __local float2 latest[2][TEAMS];
    const int member = TEAM > 1 ? get_local_id(0) : 0, team = TEAMS > 1 ? get_local_id(1) : 0, image = get_global_id(2);
    const int2 first = (int2)(get_global_id(0) / TEAM, get_global_id(1) / TEAMS) * region;
    const int2 extent = min(region, grid - first);
    const bool propagates = passes > 1;

    Patch patch;
    patch.farthest = convert_float2(size + BORDER - 1);
    patch.later = PLANE(LATER, -BORDER, -BORDER);
    patch.pitch = planes_step / 4;
    patch.parts = parts[team];
    for (int pass = 0; pass < passes; pass++) {
        const int direction = pass ? -1 : 1;
        const int2 origin = pass ? first + extent - 1 : first;
        for (int band = 0; band < extent.y; band += TEAMS) {
            const int down = band + team, row = origin.y + direction * min(down, extent.y - 1);
            const int turns = extent.x + (propagates ? min(TEAMS, extent.y - band) - 1 : 0);
            float2 found = 0.0f;
            for (int turn = 0; turn < turns; turn++) {
                const int along = propagates ? turn - team : turn;
                const bool has_patch = down < extent.y && along >= 0 && along < extent.x;
                if (IS_ANY(has_patch)) {
                    const int column = origin.x + direction * clamp(along, 0, extent.x - 1);
                    const int x = column * stride, y = row * stride;
                    const float8 record = ROW(const float8, records, image, row)[column];
                    patch.corner = (float2)(x, y);
                    EACH_OWN_RUN {
                        const int run = OWN_RUN(own);
                        patch.pixels[own] = READ(PLANE(EARLIER, x + RUN_X(run), y + RUN_Y(run)));
                        patch.across[own] = READ(PLANE(ACROSS, x + RUN_X(run), y + RUN_Y(run)));
                        patch.down[own] = READ(PLANE(DOWN, x + RUN_X(run), y + RUN_Y(run)));
                    }

#define VECTOR_IN(row) ROW(float2, vectors, image, row)[column]
                    // A neighbour that is missing has the patch's own vector, which cannot win against itself.
                    float2 best = has_patch ? VECTOR_IN(row) : (float2)0.0f;
                    const float2 before = along > 0 ? found : best;
                    float2 above = best;
                    if (propagates && has_patch && down > 0)
                        above = team ? latest[~turn & 1][team - 1] : VECTOR_IN(row - direction);
                    float4 sums = compare(&patch, best);
#define TAKE_IF_BETTER(vector, its_sums) \
    if (cost_of(its_sums, mean_share) < cost_of(sums, mean_share)) best = vector, sums = its_sums
                    if (has_guess) {
                        const bool is_usable = fabs(GUESS(record).x) + fabs(GUESS(record).y) < BEYOND_ANY_FRAME;
                        const float2 guess = is_usable ? GUESS(record) : best;
                        const float4 of_guess = compare(&patch, guess);
                        TAKE_IF_BETTER(guess, of_guess);
                    }
                    if (propagates) {
                        const float4 of_before = compare(&patch, before), of_above = compare(&patch, above);
                        TAKE_IF_BETTER(before, of_before);
                        TAKE_IF_BETTER(above, of_above);
                    }

                    found = descend(&patch, record, best, sums, steps, mean_share, has_patch);
                    if (has_patch && member == 0)
                        latest[turn & 1][team] = VECTOR_IN(row) = found;
                }
                if (TEAM * TEAMS > 1)
                    barrier(CLK_LOCAL_MEM_FENCE);
            }
            if (TEAM * TEAMS > 1)
                barrier(CLK_GLOBAL_MEM_FENCE);
        }
    }
}

// The first and the last patch along an axis that count for a pixel. Past the last patch, that one counts.
INLINE int last_patch(int position, int patches, int stride) { return min(position / stride, patches - 1); }
INLINE int first_patch(int position, int patches, int stride)
{
    const int ended = position < PATCH ? 0 : (position - PATCH) / stride + (stride <= PATCH);
    return min(ended, last_patch(position, patches, stride));
}

// Gives each pixel the mean of its patches' vectors, weighted by how well each suits that pixel.
__kernel OWN_VECTORS void blend_patches(INPUT(planes), INPUT(vectors), OUTPUT(flow), int cols, int rows, int2 grid,
                                        int stride)
{
    const int y = get_global_id(1), image = get_global_id(2);
    if (y >= rows)
        return;
    const int first_row = first_patch(y, grid.y, stride), last_row = last_patch(y, grid.y, stride);
    EACH_RUN(x, cols) {
        const int first_column = first_patch(x, grid.x, stride);
        const int last_column = last_patch(x + LANES - 1, grid.x, stride);
        const Ints xs = x + LANE_NUMBERS;
        const Floats earlier = READ(PLANE(EARLIER, x, y)), zero = 0.0f, one = 1.0f;
        const Floats right = cols - 1.0f - NEARLY_NOTHING, bottom = rows - 1.0f - NEARLY_NOTHING;
        Floats across = 0.0f, down = 0.0f, weights = 0.0f;
        for (int row = first_row; row <= last_row; row++) {
            for (int column = first_column; column <= last_column; column++) {
                const float2 vector = ROW(const float2, vectors, image, row)[column];
                const Floats to_x = CONVERTED(float, xs) + vector.x, to_y = y + vector.y;
                Places places;
                find_places(&places, BOUNDED(to_x, zero, right), BOUNDED(to_y, zero, bottom), planes_step / 4);
                const Floats difference = interpolated(PLANE(LATER, 0, 0), &places) - earlier;
                Floats weight = 1.0f / LARGER(LARGER(difference, -difference), one);
#if LANES > 1
                const int start = column * stride;
                const int end = column < grid.x - 1 ? start + PATCH + (stride > PATCH ? stride : 0) : cols;
                weight = (xs >= start) & (xs < end) ? weight : zero;
#endif
                across += weight * vector.x, down += weight * vector.y, weights += weight;
            }
        }
        WRITE_VECTORS(across / weights, down / weights, ROW(float2, flow, image, y) + x);
    }
}
