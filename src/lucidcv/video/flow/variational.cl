// Variational refinement: finds the increments that best keep brightness, gradients and a smooth flow.
//
// Each fixed-point iteration linearises that into two equations for each pixel, which involve its four neighbours, and
// relaxes them by red-black SOR. So each plane of `work` is split by the colours of a chessboard: pixel (x, y) is
// element x / 2 of row y in the half (x + y) % 2. Around each half lie a row and MARGIN elements, with increments of 0.

#include "rows.cl"

// The derivatives are those of the two frames' mean, and Z stands for their difference. U and V are the given flow.
// A SMOOTHING weight ties a pixel to those right of it and below it. The increments DU and DV come in two copies.
// The others are a pixel's equations: the inverted diagonal of their matrix, its other entry, and the right sides.
enum {
    X, Y, Z, XX, XY, YY, XZ, YZ, U, V,
    INVERSE_UU, INVERSE_VV, UV, RIGHT_U, RIGHT_V, SMOOTHING,
    DU, DV, PLANES = DU + 4
};

#define HALF_ROW(plane, colour, y) (ROW(float, work, (image * PLANES + (plane)) * 2 + (colour), (y) + 1) + MARGIN)
#define PIXEL(plane, x, y) HALF_ROW(plane, ((x) + (y)) & 1, y)[(x) >> 1]
// The pixels that lie (dx, dy) from those at element i of row y of `colour`.
#define BESIDE(plane, dx, dy) \
    (HALF_ROW(plane, (colour + (dx) + (dy)) & 1, y + (dy)) + ((((colour + y) & 1) + (dx)) >> 1) + i)
#define HERE(plane) READ(BESIDE(plane, 0, 0))

// Added to each squared gradient that divides, and to the equations' diagonal.
#define ZETA_SQUARED (0.1f * 0.1f)

// Gives each pixel the mean of the earlier frame and the later one moved back, and their difference.
__kernel OWN_VECTORS void overlay_frames(INPUT(before), INPUT(after), INPUT(flow), OUTPUT(overlay), int cols, int rows)
{
    const int x = get_global_id(0), y = get_global_id(1), image = get_global_id(2);
    if (x >= cols || y >= rows)
        return;
    __global const float *vector = ROW(const float, flow, image, y) + 2 * x;
    const float to_x = BOUNDED(x + vector[0], 0.0f, cols - 1.0f);
    const float to_y = BOUNDED(y + vector[1], 0.0f, rows - 1.0f);
    const int left = min((int)to_x, cols - 1), right = min(left + 1, cols - 1), top = min((int)to_y, rows - 1);
    __global const T *upper = ROW(const T, after, image, top);
    __global const T *lower = ROW(const T, after, image, min(top + 1, rows - 1));
    const float above = fma(to_x - left, (float)upper[right] - upper[left], (float)upper[left]);
    const float below = fma(to_x - left, (float)lower[right] - lower[left], (float)lower[left]);
    const float later = fma(to_y - top, below - above, above), earlier = ROW(const T, before, image, y)[x];
    ROW(float, overlay, 2 * image, y)[x] = 0.5f * earlier + 0.5f * later;
    ROW(float, overlay, 2 * image + 1, y)[x] = later - earlier;
}

// Fills the planes that stay the same, and clears the others. A work-item takes an element of a half, margins included.
__kernel OWN_VECTORS void differentiate(INPUT(overlay), INPUT(flow), OUTPUT(work), int cols, int rows, int pitch)
{
    const int i = (int)get_global_id(0) - MARGIN, y = (int)get_global_id(1) - 1;
    const int image = get_global_id(2) / 2, colour = get_global_id(2) % 2, x = 2 * i + ((colour + y) & 1);
    if (i >= pitch - MARGIN || y > rows)
        return;
    UNROLLED for (int plane = SMOOTHING; plane < PLANES; plane++)
        *BESIDE(plane, 0, 0) = 0.0f;

    // Every difference repeats the edge of its own input, so a second one does not simply reach two pixels out.
    const int at = clamp(x, 0, cols - 1), left = max(at - 1, 0), right = min(at + 1, cols - 1);
    const int row = clamp(y, 0, rows - 1), up = max(row - 1, 0), down = min(row + 1, rows - 1);
#define MEAN(x, y) ROW(const float, overlay, 2 * image, y)[x]
#define CHANGE(x, y) ROW(const float, overlay, 2 * image + 1, y)[x]
#define ACROSS(x, y) (MEAN(min(x + 1, cols - 1), y) - MEAN(max(x - 1, 0), y))
#define DOWN(x, y) (MEAN(x, min(y + 1, rows - 1)) - MEAN(x, max(y - 1, 0)))
    *BESIDE(X, 0, 0) = ACROSS(at, row);
    *BESIDE(Y, 0, 0) = DOWN(at, row);
    *BESIDE(Z, 0, 0) = CHANGE(at, row);
    *BESIDE(XX, 0, 0) = ACROSS(right, row) - ACROSS(left, row);
    *BESIDE(XY, 0, 0) = ACROSS(at, down) - ACROSS(at, up);
    *BESIDE(YY, 0, 0) = DOWN(at, down) - DOWN(at, up);
    *BESIDE(XZ, 0, 0) = CHANGE(right, row) - CHANGE(left, row);
    *BESIDE(YZ, 0, 0) = CHANGE(at, down) - CHANGE(at, up);
    *BESIDE(U, 0, 0) = ROW(const float, flow, image, row)[2 * at];
    *BESIDE(V, 0, 0) = ROW(const float, flow, image, row)[2 * at + 1];
}

// The equations of LANES pixels of one colour. `terms` holds half of each of alpha, delta and gamma, and epsilon².
__kernel OWN_VECTORS void linearise(OUTPUT(work), int cols, int rows, int copy, float4 terms)
{
    const int y = get_global_id(1) / 2, colour = get_global_id(1) % 2, image = get_global_id(2);
    if (y >= rows)
        return;
    for (int i = get_global_id(0) * LANES; 2 * i < cols; i += get_global_size(0) * LANES) {
        const Ints x = 2 * (i + LANE_NUMBERS) + ((colour + y) & 1);
        const Floats du = HERE(DU + 2 * copy), dv = HERE(DV + 2 * copy), zero = 0.0f;

        // Constant brightness, and constant gradients across and down. Each is divided by its own squared gradient.
        const Floats ix = HERE(X), iy = HERE(Y), iz = HERE(Z);
        const Floats ixx = HERE(XX), ixy = HERE(XY), iyy = HERE(YY), ixz = HERE(XZ), iyz = HERE(YZ);
        const Floats norm = 1.0f / (ix * ix + iy * iy + ZETA_SQUARED);
        const Floats norm_x = 1.0f / (ixx * ixx + ixy * ixy + ZETA_SQUARED);
        const Floats norm_y = 1.0f / (iyy * iyy + ixy * ixy + ZETA_SQUARED);
        const Floats miss = iz + ix * du + iy * dv;
        const Floats miss_x = ixz + ixx * du + ixy * dv, miss_y = iyz + ixy * du + iyy * dv;
        const Floats w = terms.y * rsqrt(miss * miss * norm + terms.w) * norm;
        const Floats of_gradients = terms.z * rsqrt(miss_x * miss_x * norm_x + miss_y * miss_y * norm_y + terms.w);
        const Floats w_x = of_gradients * norm_x, w_y = of_gradients * norm_y;

        // Smoothness. Towards a pixel outside the image, the flow has no slope and the weight is 0.
#define MOVED(axis, dx, dy) (READ(BESIDE(U + axis, dx, dy)) + READ(BESIDE(DU + 2 * copy + axis, dx, dy)))
#define SQUARED(value) ((value) * (value))
#define SLOPE(dx, dy, to_x, to_y) \
    (SQUARED(MOVED(0, to_x, to_y) - MOVED(0, dx, dy)) + SQUARED(MOVED(1, to_x, to_y) - MOVED(1, dx, dy)))
#define WEIGHT(dx, dy)                                                                  \
    (terms.x * rsqrt((x + dx < cols - 1 ? SLOPE(dx, dy, dx + 1, dy) : zero) +           \
                     (y + dy < rows - 1 ? SLOPE(dx, dy, dx, dy + 1) : zero) + terms.w))
        const Floats own = WEIGHT(0, 0), right = x < cols - 1 ? own : zero, below = y < rows - 1 ? own : zero;
        const Floats left = x > 0 ? WEIGHT(-1, 0) : zero, above = y > 0 ? WEIGHT(0, -1) : zero;
        const Floats diagonal = left + right + above + below + ZETA_SQUARED;
#define STEP(plane, dx, dy) (READ(BESIDE(plane, dx, dy)) - HERE(plane))
#define PULL(plane) \
    (left * STEP(plane, -1, 0) + right * STEP(plane, 1, 0) + above * STEP(plane, 0, -1) + below * STEP(plane, 0, 1))
        const Floats pull_u = PULL(U), pull_v = PULL(V);

        WRITE(1.0f / (w * ix * ix + w_x * ixx * ixx + w_y * ixy * ixy + diagonal), BESIDE(INVERSE_UU, 0, 0));
        WRITE(1.0f / (w * iy * iy + w_x * ixy * ixy + w_y * iyy * iyy + diagonal), BESIDE(INVERSE_VV, 0, 0));
        WRITE(w * ix * iy + w_x * ixx * ixy + w_y * ixy * iyy, BESIDE(UV, 0, 0));
        WRITE(pull_u - (w * iz * ix + w_x * ixx * ixz + w_y * ixy * iyz), BESIDE(RIGHT_U, 0, 0));
        WRITE(pull_v - (w * iz * iy + w_x * ixy * ixz + w_y * iyy * iyz), BESIDE(RIGHT_V, 0, 0));
        WRITE(own, BESIDE(SMOOTHING, 0, 0));
    }
}

// One step of SOR for an increment. `right_side` includes the neighbours and the pixel's other increment.
#define RELAXED(increment, right_side, inverse) fma(omega, fma(right_side, inverse, -(increment)), increment)

// Relaxes one colour in place, or several in turn if a single work-item has the whole image.
__kernel OWN_VECTORS void relax_rows(OUTPUT(work), int cols, int rows, int copy, float omega, int strip_rows,
                                     int first_turn, int turns)
{
    const int top = get_global_id(1) * strip_rows, bottom = min(top + strip_rows, rows), image = get_global_id(2);
    // Each turn follows a row behind the one before it, so the rows are still in the cache.
    for (int front = top; front < bottom + turns - 1; front++) {
        for (int turn = max(front - bottom + 1, 0); turn < min(front - top + 1, turns); turn++) {
            const int y = front - turn, colour = (first_turn + turn) & 1;
            for (int i = get_global_id(0) * LANES; 2 * i < cols; i += get_global_size(0) * LANES) {
                const Ints x = 2 * (i + LANE_NUMBERS) + ((colour + y) & 1);
                const Floats own = HERE(SMOOTHING), uv = HERE(UV), zero = 0.0f;
                const Floats left = READ(BESIDE(SMOOTHING, -1, 0)), above = READ(BESIDE(SMOOTHING, 0, -1));
#define AROUND(plane)                                                                  \
    (left * READ(BESIDE(plane, -1, 0)) + above * READ(BESIDE(plane, 0, -1)) +          \
     own * (READ(BESIDE(plane, 1, 0)) + READ(BESIDE(plane, 0, 1))))
                Floats du = HERE(DU + 2 * copy), dv = HERE(DV + 2 * copy);
                du = RELAXED(du, AROUND(DU + 2 * copy) + HERE(RIGHT_U) - dv * uv, HERE(INVERSE_UU));
                dv = RELAXED(dv, AROUND(DV + 2 * copy) + HERE(RIGHT_V) - du * uv, HERE(INVERSE_VV));
                WRITE(x < cols ? du : zero, BESIDE(DU + 2 * copy, 0, 0));
                WRITE(x < cols ? dv : zero, BESIDE(DV + 2 * copy, 0, 0));
            }
        }
    }
}

// Relaxes a tile for an even number of turns, from one copy of the increments into the other. A work-item keeps
// the equations of CELL x CELL pixels. Each turn spoils a pixel more of the tile's rim, so tiles overlap.
__kernel __attribute__((reqd_work_group_size(SIDE, SIDE, 1)))
void relax_tiles(OUTPUT(work), int cols, int rows, int copy, float omega, int turns)
{
    __local float2 tile[CELL][CELL][SIDE][SIDE];
    const int item_x = get_local_id(0), item_y = get_local_id(1), image = get_global_id(2);
    const int rim = turns, kept = CELL * SIDE - 2 * rim, last = CELL - 1;
    const int left = ((int)get_group_id(0) * kept - rim + CELL * item_x) & ~1;
    const int top = ((int)get_group_id(1) * kept - rim + CELL * item_y) & ~1;
#define EACH_PIXEL UNROLLED for (int dy = 0; dy < CELL; dy++) UNROLLED for (int dx = 0; dx < CELL; dx++)
#define IS_PIXEL(x, y) ((uint)(x) < (uint)cols && (uint)(y) < (uint)rows)
#define OR_ZERO(plane, x, y) (IS_PIXEL(x, y) ? PIXEL(plane, x, y) : 0.0f)

    // Outside the image all of these are 0, and so the increments stay 0.
    float2 increments[CELL][CELL], inverses[CELL][CELL], right_sides[CELL][CELL];
    float uv[CELL][CELL], weights[CELL + 1][CELL + 1];
    EACH_PIXEL {
        const int x = left + dx, y = top + dy;
        increments[dy][dx] = (float2)(OR_ZERO(DU + 2 * copy, x, y), OR_ZERO(DV + 2 * copy, x, y));
        inverses[dy][dx] = (float2)(OR_ZERO(INVERSE_UU, x, y), OR_ZERO(INVERSE_VV, x, y));
        right_sides[dy][dx] = (float2)(OR_ZERO(RIGHT_U, x, y), OR_ZERO(RIGHT_V, x, y));
        uv[dy][dx] = OR_ZERO(UV, x, y);
        weights[dy + 1][dx + 1] = OR_ZERO(SMOOTHING, x, y);
        if (dx == 0)
            weights[dy + 1][0] = OR_ZERO(SMOOTHING, x - 1, y);
        if (dy == 0)
            weights[0][dx + 1] = OR_ZERO(SMOOTHING, x, y - 1);
        tile[dy][dx][item_y][item_x] = increments[dy][dx];
    }

    const int west = max(item_x - 1, 0), east = min(item_x + 1, SIDE - 1);
    const int north = max(item_y - 1, 0), south = min(item_y + 1, SIDE - 1);
    for (int sweep = 0; sweep < turns / 2; sweep++) {
        UNROLLED for (int colour = 0; colour < 2; colour++) {
            barrier(CLK_LOCAL_MEM_FENCE);
            EACH_PIXEL if ((dx + dy) % 2 == colour) {
                const float2 to_left = dx > 0 ? increments[dy][(dx + last) % CELL] : tile[dy][last][item_y][west];
                const float2 above = dy > 0 ? increments[(dy + last) % CELL][dx] : tile[last][dx][north][item_x];
                const float2 to_right = dx < last ? increments[dy][(dx + 1) % CELL] : tile[dy][0][item_y][east];
                const float2 below = dy < last ? increments[(dy + 1) % CELL][dx] : tile[0][dx][south][item_x];
                const float2 side = weights[dy + 1][dx] * to_left + weights[dy][dx + 1] * above +
                                    weights[dy + 1][dx + 1] * (to_right + below) + right_sides[dy][dx];
                float2 step = increments[dy][dx];
                step.x = RELAXED(step.x, side.x - step.y * uv[dy][dx], inverses[dy][dx].x);
                step.y = RELAXED(step.y, side.y - step.x * uv[dy][dx], inverses[dy][dx].y);
                tile[dy][dx][item_y][item_x] = increments[dy][dx] = step;
            }
        }
    }

    EACH_PIXEL {
        const bool is_kept = (uint)(CELL * item_x + dx - rim) < (uint)kept &&
                             (uint)(CELL * item_y + dy - rim) < (uint)kept;
        if (is_kept && IS_PIXEL(left + dx, top + dy)) {
            PIXEL(DU + 2 * (1 - copy), left + dx, top + dy) = increments[dy][dx].x;
            PIXEL(DV + 2 * (1 - copy), left + dx, top + dy) = increments[dy][dx].y;
        }
    }
}

__kernel OWN_VECTORS void add_increments(INPUT(work), OUTPUT(refined), int cols, int rows, int copy)
{
    const int x = get_global_id(0), y = get_global_id(1), image = get_global_id(2);
    if (x < cols && y < rows)
        ROW(float2, refined, image, y)[x] =
            (float2)(PIXEL(U, x, y) + PIXEL(DU + 2 * copy, x, y), PIXEL(V, x, y) + PIXEL(DV + 2 * copy, x, y));
}
