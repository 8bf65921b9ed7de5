// SIFT's angles and descriptors, which are both histograms of the gradients around a keypoint.
//
// A work-group has one keypoint: (GROUP_X, keypoint). A GPU's items take a pixel each, and a CPU's one item takes 8.
// Each lane of each item adds to a copy of the histogram of its own. That needs no atomics, so the sums never vary.

#include "arctangent.cl"
#include "core/primitives/group.cl"
#include "runtime/quotient.cl"
#include "sift.cl"

#if LANES == 1
#define LANE 0
#define LANE_QUOTIENT QUOTIENT
#else
#define LANE ((int8)(0, 1, 2, 3, 4, 5, 6, 7))
EXACT_QUOTIENT(8)
#define LANE_QUOTIENT exact_quotient8
#endif

#define COPIES (GROUP_X * LANES)
// The items lie over the pixels as a rectangle.
#define ITEMS_ACROSS (GROUP_X < 8 ? GROUP_X : 8)
#define FOR_OWN_ROWS(y, first, last) \
    for (int y = (first) + ITEM / ITEMS_ACROSS; y <= (last); y += GROUP_X / ITEMS_ACROSS)
#define FOR_OWN_COLUMNS(x, first, last) \
    for (int x = (first) + ITEM % ITEMS_ACROSS * LANES; x <= (last); x += ITEMS_ACROSS * LANES)

typedef struct {
    floats length, degrees;
} Gradients;

// The gradients from `pixel` on. Those after the first `count` have no length.
INLINE Gradients gradients_at(__global const float *pixel, int step, int count)
{
    const ints wanted = LANE < count;
    const floats x = wanted ? LOAD_LANES(pixel + 1) - LOAD_LANES(pixel - 1) : 0.0f;
    const floats y = wanted ? LOAD_LANES(pixel - step) - LOAD_LANES(pixel + step) : 0.0f;
    const ints is_flat = fabs(x) >= fabs(y);
    const floats shorter = fabs(is_flat ? y : x), longer = fabs(is_flat ? x : y);
    const floats ratio = LANE_QUOTIENT(shorter, longer + 0x1p-52f), square = ratio * ratio;
    const float4 terms = ARCTANGENT_TERMS * DEGREES_PER_RADIAN;
    floats angle = fma(square, (floats)terms.w, (floats)terms.z);
    angle = fma(fma(angle, square, (floats)terms.y), square, (floats)terms.x) * ratio;
    angle = is_flat ? angle : 90 - angle;
    angle = x < 0 ? 180 - angle : angle;
    const Gradients gradients = {sqrt(x * x + y * y), y < 0 ? 360 - angle : angle};
    return gradients;
}

INLINE void clear_copies(__local float *copies, int bins)
{
    for (int bin = 0; bin < bins; bin++)
        STORE_LANES((floats)0, copies + bin * COPIES + ITEM * LANES);
}

INLINE void add_to_copies(__local float *copies, ints bins, floats weights)
{
    int places[LANES];
    float added[LANES];
    STORE_LANES(bins * COPIES + ITEM * LANES + LANE, places);
    STORE_LANES(weights, added);
    UNROLLED for (int lane = 0; lane < LANES; lane++)
        copies[places[lane]] += added[lane];
}

INLINE void merge_copies(__local const float *copies, int bins, __local float *histogram)
{
    SYNC(CLK_LOCAL_MEM_FENCE);
    for (int bin = ITEM; bin < bins; bin += GROUP_X) {
        float sum = 0;
        for (int copy = 0; copy < COPIES; copy++)  // each item starts at another bank of the memory
            sum += copies[bin * COPIES + (copy + ITEM) % COPIES];
        histogram[bin] = sum;
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
}

#define ANGLE_BINS 36
// The Gaussian window's sigma and its reach, in the keypoint's scale.
#define ANGLE_SIGMA 1.5f
#define ANGLE_REACH 4.5f
#define WEAKEST_PEAK 0.8f

INLINE float smoothed(__local const float *histogram, int bin)
{
#define BESIDE(by) histogram[(bin + (by) + ANGLE_BINS) % ANGLE_BINS]
    return (BESIDE(-2) + BESIDE(2)) * (1.0f / 16) + ((BESIDE(-1) + BESIDE(1)) * (4.0f / 16) + BESIDE(0) * (6.0f / 16));
}

// Lists a keypoint for each strong direction at an extremum. Its note says whether the mask allows it.
// Its size is negated, as cv2 sorts the larger first.
__kernel OWN_VECTORS void orient_extrema(__global const float *pyramid, __global const Band *bands,
                                         __global const Extremum *extrema, INPUT(mask), int is_masked,
                                         __global KeyPoint *keypoints, __global int *count, int capacity)
{
    __local float copies[ANGLE_BINS * COPIES], histogram[ANGLE_BINS], smooth[ANGLE_BINS];
    const Extremum at = extrema[get_global_id(1)];
    KeyPoint keypoint = at.keypoint;
    const Band band = bands[octave_of(keypoint) - bands->octave];
    __global const float *layer = layer_in(pyramid, band, layer_of(keypoint));
    const float scale = ldexp(keypoint.size, -1 - band.octave), sigma = ANGLE_SIGMA * scale;
    const float falloff = -1 / (2 * sigma * sigma);
    const int reach = (int)rint(ANGLE_REACH * scale), right = min(at.x + reach, band.cols - 2);

    clear_copies(copies, ANGLE_BINS);
    FOR_OWN_ROWS(y, max(at.y - reach, 1), min(at.y + reach, band.rows - 2)) {
        FOR_OWN_COLUMNS(x, max(at.x - reach, 1), right) {
            const Gradients gradients = gradients_at(layer + (index_t)y * band.step + x, band.step, right + 1 - x);
            const floats across = CONVERTED(float, x - at.x + LANE), down = y - at.y;
            const ints bin = CONVERTED(int, rint(gradients.degrees * (ANGLE_BINS / 360.0f)));
            const floats weight = gradients.length * exp((across * across + down * down) * falloff);
            add_to_copies(copies, bin < ANGLE_BINS ? bin : 0, weight);
        }
    }
    merge_copies(copies, ANGLE_BINS, histogram);
    for (int bin = ITEM; bin < ANGLE_BINS; bin += GROUP_X)
        smooth[bin] = smoothed(histogram, bin);
    SYNC(CLK_LOCAL_MEM_FENCE);

    float strongest = 0;
    for (int bin = 0; bin < ANGLE_BINS; bin++)
        strongest = fmax(strongest, smooth[bin]);
    keypoint.size = -keypoint.size;
    keypoint.note = !is_masked || ROW(const uchar, mask, 0, (int)(keypoint.y + 0.5f))[(int)(keypoint.x + 0.5f)];
    for (int bin = ITEM; bin < ANGLE_BINS; bin += GROUP_X) {
        const float before = smooth[(bin + ANGLE_BINS - 1) % ANGLE_BINS], after = smooth[(bin + 1) % ANGLE_BINS];
        const float own = smooth[bin];
        if (own <= before || own <= after || own < WEAKEST_PEAK * strongest)
            continue;
        const float peak = bin + (before - after) / 2 / (before - 2 * own + after);
        const float angle = fma(peak < 0 ? peak + ANGLE_BINS : peak, -360.0f / ANGLE_BINS, 360.0f);
        keypoint.angle = angle < 360 ? angle : 0;
        const int place = TAKE_PLACE(count);
        if (place < capacity)
            keypoints[place] = keypoint;
    }
}

// A descriptor is a square of CELLS by CELLS histograms of DIRECTIONS, turned by the keypoint's angle.
#define CELLS 4
#define DIRECTIONS 8
#define BINS (CELLS * CELLS * DIRECTIONS)
// A cell's width in the keypoint's scale, and how many cells from the middle a gradient still counts.
#define CELL_WIDTH 3.0f
#define CELLS_REACHED ((CELLS + 1) / 2.0f)
#define LARGEST_SHARE 0.2f
#define DESCRIPTOR_LENGTH 512
#define FURTHEST_PIXEL 5e8f

// add_to_cells shares gradients at (u, v) cells from the middle among the nearest cells. `first_part` goes to the
// direction `first`, and `second_part` to the next.
#if LANES > 1

// On a CPU, a vector holds one direction of every cell, which is faster than picking out the four that have a share.
#define DECLARE_CELLS(cells) float16 cells[DIRECTIONS] = {0}
#define MERGE_CELLS(cells, histogram)    \
    for (int bin = 0; bin < BINS; bin++) \
        histogram[bin] = ((const float *)cells)[bin % DIRECTIONS * CELLS * CELLS + bin / DIRECTIONS]

INLINE void add_to_cells(float16 *cells, floats u, floats v, ints first, floats first_part, floats second_part)
{
    const float8 middles = (float8)(-1.5f, -0.5f, 0.5f, 1.5f, -1.5f, -0.5f, 0.5f, 1.5f);
    float values[4][LANES];
    int firsts[LANES];
    STORE_LANES(u, values[0]);
    STORE_LANES(v, values[1]);
    STORE_LANES(first_part, values[2]);
    STORE_LANES(second_part, values[3]);
    STORE_LANES(first, firsts);
    AS_WRITTEN for (int lane = 0; lane < LANES; lane++) {
        const float8 near_u = 1 - fabs(values[0][lane] - middles), across = MAX(near_u, 0.0f);
        const float16 near_v = 1 - fabs(values[1][lane] - middles.s0000111122223333);
        const float16 shares = MAX(near_v, 0.0f) * (float16)(across, across);
        float16 *one = cells + (firsts[lane] & (DIRECTIONS - 1));
        float16 *next = cells + ((firsts[lane] + 1) & (DIRECTIONS - 1));
        *one = fma(shares, (float16)values[2][lane], *one);
        *next = fma(shares, (float16)values[3][lane], *next);
    }
}

#else

#define DECLARE_CELLS(cells)            \
    __local float cells[BINS * COPIES]; \
    clear_copies(cells, BINS)
#define MERGE_CELLS(cells, histogram) merge_copies(cells, BINS, histogram)

INLINE void add_to_cells(__local float *cells, float u, float v, int first, float first_part, float second_part)
{
    const float2 position = (float2)(u, v) + (CELLS - 1) / 2.0f, corner = floor(position), beyond = position - corner;
    UNROLLED for (int i = 0; i < 4; i++) {
        const int column = (int)corner.x + i % 2, row = (int)corner.y + i / 2;
        const int cell = (row * CELLS + column) * DIRECTIONS;
        const float share = (i % 2 ? beyond.x : 1 - beyond.x) * (i / 2 ? beyond.y : 1 - beyond.y);
        if ((uint)column < CELLS && (uint)row < CELLS) {
            add_to_copies(cells, cell + (first & (DIRECTIONS - 1)), share * first_part);
            add_to_copies(cells, cell + ((first + 1) & (DIRECTIONS - 1)), share * second_part);
        }
    }
}

#endif

// The lowest and the highest x for which `x * slope + offset` is within CELLS_REACHED of 0.
INLINE float2 span_within_reach(float slope, float offset)
{
    const float run = 1 / copysign(fmax(fabs(slope), 1e-20f), slope);
    return -offset * run + (float2)(-CELLS_REACHED, CELLS_REACHED) * fabs(run);
}

// The Euclidean length of the histogram, with each bin cut off at `most`.
INLINE float length_of(__local const float *histogram, float most)
{
    float4 sum = 0;
    for (int quad = 0; quad < BINS / 4; quad++) {
        const float4 bins = fmin(vload4(quad, histogram), most);
        sum += bins * bins;
    }
    return sqrt(sum.x + sum.y + sum.z + sum.w);
}

// Whether a keypoint is in one of a part's octaves, and among that band's own rows or beyond the image on its side.
INLINE bool lies_in(__global const Band *bands, int band_count, KeyPoint keypoint)
{
    const int which = octave_of(keypoint) - bands->octave;
    if (which < 0 || which >= band_count)
        return false;
    const Band band = bands[which];
    const float row = clamp(ldexp(keypoint.y, -band.octave), 0.0f, band.octave_rows - 1.0f);
    return band.first <= row && row < band.end;
}

// Describes those of the keypoints that lie in the part.
__kernel OWN_VECTORS void describe_keypoints(__global const float *pyramid, __global const Band *bands, int band_count,
                                             __global const KeyPoint *keypoints, __global T *descriptors)
{
    __local float histogram[BINS];
    const KeyPoint keypoint = keypoints[get_global_id(1)];
    if (!lies_in(bands, band_count, keypoint))
        return;
    DECLARE_CELLS(cells);
    const Band band = bands[octave_of(keypoint) - bands->octave];
    __global const float *layer = layer_in(pyramid, band, layer_of(keypoint));
    const float2 point = (float2)(keypoint.x, keypoint.y) * ldexp(1.0f, -band.octave);
    const int2 at = convert_int2(rint(clamp(point, -FURTHEST_PIXEL, FURTHEST_PIXEL))) - (int2)(0, band.top);
    const float width = CELL_WIDTH * ldexp(keypoint.size, -1 - band.octave);
    const float diagonal = floor(hypot((float)band.cols, (float)band.octave_rows));
    const float reach = width > 0 ? fmin(rint(width * M_SQRT2_F * CELLS_REACHED), diagonal) : -1;
    const float degrees = fmod(360 - keypoint.angle, 360.0f);
    const float cosine = cospi(degrees / 180) / width, sine = sinpi(degrees / 180) / width;

    FOR_OWN_ROWS(y, max(at.y - (int)reach, 1), min(at.y + (int)reach, band.rows - 2)) {
        const float down = y - at.y;
        const float2 one = span_within_reach(cosine, -down * sine), other = span_within_reach(sine, down * cosine);
        const int left = max(at.x + (int)ceil(fmin(fmax(fmax(one.x, other.x), -reach), reach + 1)), 1);
        const int right = min(at.x + (int)floor(fmax(fmin(fmin(one.y, other.y), reach), -reach - 1)), band.cols - 2);
        FOR_OWN_COLUMNS(x, left, right) {
            const Gradients gradients = gradients_at(layer + (index_t)y * band.step + x, band.step, right + 1 - x);
            const floats across = CONVERTED(float, x - at.x + LANE);
            const floats u = across * cosine - down * sine, v = across * sine + down * cosine;
            const floats weight = gradients.length * exp((u * u + v * v) * (-2.0f / (CELLS * CELLS)));
            const floats direction = (gradients.degrees - degrees) * (DIRECTIONS / 360.0f);
            const floats second_part = weight * (direction - floor(direction));
            add_to_cells(cells, u, v, CONVERTED(int, floor(direction)), weight - second_part, second_part);
        }
    }
    MERGE_CELLS(cells, histogram);

    const float most = LARGEST_SHARE * length_of(histogram, INFINITY);
    const float gain = DESCRIPTOR_LENGTH / fmax(length_of(histogram, most), FLT_EPSILON);
    for (int bin = ITEM; bin < BINS; bin += GROUP_X)
        descriptors[(index_t)get_global_id(1) * BINS + bin] = fmin(rint(fmin(histogram[bin], most) * gain), 255.0f);
}
