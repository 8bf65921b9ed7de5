// Bouguet's pyramidal Lucas-Kanade tracker, in cv2's fixed point.
//
// A work-group follows one point: (GROUP_X, point, image). The window's rows are cut into runs of LANES elements,
// and each item keeps up to RUNS of them, with their gradients, in private memory. On a CPU the group is one item.

#include "pyramids.cl"
#include "runtime/vectors.cl"

typedef VECTOR(int) Ints;
typedef VECTOR(short) Shorts;
typedef VECTOR(float) Floats;
#define INTS_AT(pixels) CONVERTED(int, LOAD_LANES(pixels))

#if LANES == 16
#define FOLD_TO_FOUR(v) ((v.lo + v.hi).lo + (v.lo + v.hi).hi)
#else
#define FOLD_TO_FOUR(v) v
#endif
#define SUM_OF_FOUR(v) (((v).x + (v).z) + ((v).y + (v).w))
#define SUM_OF_LANES(v) SUM_OF_FOUR(FOLD_TO_FOUR(v))

#define WEIGHT_BITS 14
// Interpolated pixels keep this many bits of fraction, which is also the gain of Scharr's gradient.
#define FRACTION_BITS 5
#define PRODUCT_SCALE 0x1p-20f
// Two steps that cancel to within this are an oscillation.
#define OSCILLATION 0.01f

// The bilinear weights of a position's four pixels, in reading order.
INLINE int4 weights_at(float2 position)
{
    const float2 after = position - floor(position), before = 1 - after;
    const float4 exact = (float4)(before.x * before.y, after.x * before.y, before.x * after.y, 0);
    int4 weights = convert_int4_rte(exact * (1 << WEIGHT_BITS));
    weights.w = (1 << WEIGHT_BITS) - weights.x - weights.y - weights.z;
    return weights;
}

#define ROUNDED_SHIFT(value, bits) (((value) + (1 << ((bits) - 1))) >> (bits))
#define BLEND(weights, a, b, c, d) ((a) * weights.x + (b) * weights.y + (c) * weights.z + (d) * weights.w)
#define INTERPOLATED(pixels, step, weights)                                   \
    ROUNDED_SHIFT(BLEND(weights, INTS_AT(pixels), INTS_AT(pixels + CN),       \
                        INTS_AT(pixels + step), INTS_AT(pixels + step + CN)), \
                  WEIGHT_BITS - FRACTION_BITS)

// Whether a window with this top left corner touches the image. Not so for NaN.
INLINE bool touches(float2 corner, int2 window, int2 size)
{
    return corner.x >= -window.x && corner.x < size.x && corner.y >= -window.y && corner.y < size.y;
}

// The sum over the group, which every item gets: a few items add up a share each, and then all add up the shares.
#define SHARES (GROUP_X < 8 ? GROUP_X : 8)

INLINE float4 group_sum(float4 value, __local float4 *partial)
{
#if GROUP_X > 1
    const int item = get_local_id(0);
    __local float4 *shares = partial + GROUP_X;
    partial[item] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < SHARES) {
#pragma unroll
        for (int other = SHARES; other < GROUP_X; other += SHARES)
            value += partial[item + other];
        shares[item] = value;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    value = shares[0];
#pragma unroll
    for (int share = 1; share < SHARES; share++)
        value += shares[share];
#endif
    return value;
}

// Sets `slopes` to Scharr's gradients of a run, interpolated. `x` counts elements. Outside the image they are 0.
INLINE void gradients(__global const uchar *pixels, index_t step, int x, int y, int2 size, int4 weights, Ints *slopes)
{
    Ints across = 0, down = 0;
#pragma unroll
    for (int corner = 0; corner < 4; corner++) {
        const int right = corner % 2 * CN, below = corner / 2;
        __global const uchar *p = pixels + below * step + right;
#define NEAR(column, row) INTS_AT(p + (row) * step + (column) * CN)
        const Ints falling = NEAR(1, 1) - NEAR(-1, -1), rising = NEAR(1, -1) - NEAR(-1, 1);
        const Ints column = x + right + LANE_NUMBERS;
        const int weight = corner == 0 ? weights.x : corner == 1 ? weights.y : corner == 2 ? weights.z : weights.w;
        const Ints share = (column >= 0) & (column < size.x * CN) & ((uint)(y + below) < size.y ? weight : 0);
        across += (3 * (falling + rising) + 10 * (NEAR(1, 0) - NEAR(-1, 0))) * share;
        down += (3 * (falling - rising) + 10 * (NEAR(0, 1) - NEAR(0, -1))) * share;
    }
    slopes[0] = ROUNDED_SHIFT(across, WEIGHT_BITS);
    slopes[1] = ROUNDED_SHIFT(down, WEIGHT_BITS);
}

// Goes through this item's runs, each of which starts at (x, y) in the window.
#define FOR_OWN_RUNS                                                                                               \
    for (int run = 0, x = first_x, y = first_y; run < RUNS && y < window.y;                                        \
         run++, x += stride_x, y += stride_y + (x >= padded_width), x -= x >= padded_width ? padded_width : 0)

typedef struct {
    float2 position;
    float error;
    bool tracked;
} Outcome;

// Follows `point` from `before` into `after`, starting at `guess`. Unless `wants_error`, the error is the least
// eigenvalue. `limits` holds the least one to accept, and the square of a step that is small enough.
INLINE Outcome track_in_level(__global const uchar *before, __global const uchar *after, index_t row_step, int2 size,
                              int2 window, float2 point, float2 guess, int most_steps, float2 limits,
                              bool wants_error, __local float4 *partial)
{
    const int item = get_local_id(0), width = window.x * CN;
    const int runs_across = (width + LANES - 1) / LANES, padded_width = runs_across * LANES;
    const int first_x = item % runs_across * LANES, first_y = item / runs_across;
    const int stride_x = GROUP_X % runs_across * LANES, stride_y = GROUP_X / runs_across;
    const float2 to_middle = convert_float2(window - 1) * 0.5f, origin = point - to_middle;

    Shorts values[RUNS], slopes_x[RUNS], slopes_y[RUNS];
    Floats xx = 0, xy = 0, yy = 0;
    bool tracked = touches(origin, window, size);
    if (tracked) {
        const int2 corner = convert_int2(floor(origin));
        const int4 weights = weights_at(origin);
        FOR_OWN_RUNS {
            const int column = corner.x * CN + x;
            __global const uchar *pixels = before + (corner.y + y) * row_step + column;
            Ints slopes[2];
            gradients(pixels, row_step, column, corner.y + y, size, weights, slopes);
            const Ints in_window = x + LANE_NUMBERS < width, dx = slopes[0] & in_window, dy = slopes[1] & in_window;
            values[run] = CONVERTED(short, INTERPOLATED(pixels, row_step, weights));
            slopes_x[run] = CONVERTED(short, dx);
            slopes_y[run] = CONVERTED(short, dy);
            xx += CONVERTED(float, dx * dx);
            xy += CONVERTED(float, dx * dy);
            yy += CONVERTED(float, dy * dy);
        }
    }
    const float4 tensor = group_sum((float4)(SUM_OF_LANES(xx), SUM_OF_LANES(xy), SUM_OF_LANES(yy), 0), partial);
    const float a = tensor.x * PRODUCT_SCALE, b = tensor.y * PRODUCT_SCALE, c = tensor.z * PRODUCT_SCALE;
    const float determinant = a * c - b * b;
    const float eigenvalue = (c + a - sqrt((a - c) * (a - c) + 4 * b * b)) / (2 * window.x * window.y);
    tracked = tracked && !(eigenvalue < limits.x) && determinant >= FLT_EPSILON;

    // Each turn compares the windows. It then takes a step, or, once settled, measures the error and ends.
    float2 position = guess, moving = position - to_middle, last_step = 0;
    float error = 0;
    int steps = 0;
    bool settled = !most_steps, running = tracked && (!settled || wants_error);
    do {  // tested at its end, where PoCL 3.1 compiles its barriers correctly
        if (running && !touches(moving, window, size))
            running = tracked = false;
        Floats along_x = 0, along_y = 0;
        Ints distance = 0;
        if (running) {
            const int2 corner = convert_int2(floor(moving));
            const int4 weights = weights_at(moving);
            FOR_OWN_RUNS {
                __global const uchar *pixels = after + (corner.y + y) * row_step + corner.x * CN + x;
                const Ints change = INTERPOLATED(pixels, row_step, weights) - CONVERTED(int, values[run]);
                if (settled)
                    distance += CONVERTED(int, abs(change)) & (x + LANE_NUMBERS < width);
                along_x += CONVERTED(float, change * CONVERTED(int, slopes_x[run]));
                along_y += CONVERTED(float, change * CONVERTED(int, slopes_y[run]));
            }
        }
        const float4 sums =
            group_sum((float4)(SUM_OF_LANES(along_x), SUM_OF_LANES(along_y), SUM_OF_LANES(distance), 0), partial);
        if (running && settled) {
            error = sums.z / ((1 << FRACTION_BITS) * width * window.y);
            running = false;
        } else if (running) {
            const float2 pull = sums.xy * PRODUCT_SCALE;
            const float2 step = (float2)(b * pull.y - c * pull.x, b * pull.x - a * pull.y) * (1 / determinant);
            const float2 swing = fabs(step + last_step);
            const bool small = step.x * step.x + step.y * step.y <= limits.y;
            const bool oscillates = !small && steps && swing.x < OSCILLATION && swing.y < OSCILLATION;
            moving += step;
            position = moving + to_middle - (oscillates ? 0.5f : 0) * step;
            last_step = step;
            settled = ++steps == most_steps || small || oscillates;
            if (settled)
                moving = position - to_middle;
            running = !settled || wants_error;
        }
    } while (running);

    const Outcome outcome = {position, wants_error ? error : eigenvalue, tracked};
    return outcome;
}

// From the smallest level to the frames themselves, each level's result is the next one's guess.
__kernel OWN_VECTORS void track(INPUT(pyramids), __global const Level *levels, int depth, int images, int2 window,
                                __global const float2 *points, int count, __global const float2 *guesses,
                                int most_steps, float2 limits, int eigenvalue_as_error, __global float2 *found,
                                __global uchar *status, __global float *errors)
{
    __local float4 partial[GROUP_X + SHARES];
    const int image = get_global_id(2);
    const index_t number = (index_t)image * count + get_global_id(1);
    float2 guess = guesses[number] * (1.0f / (1 << (depth - 1)));
    Outcome outcome;
    do {
        const Level level = levels[--depth];
        outcome = track_in_level(ROW(const uchar, pyramids, image, level.top),
                                 ROW(const uchar, pyramids, images + image, level.top), pyramids_step,
                                 (int2)(level.cols, level.rows), window, points[number] * (1.0f / (1 << depth)), guess,
                                 most_steps, limits, !depth && !eigenvalue_as_error, partial);
        guess = 2 * outcome.position;
    } while (depth);
    if (get_local_id(0) == 0) {
        found[number] = outcome.position;
        status[number] = outcome.tracked;
        errors[number] = outcome.error;
    }
}
