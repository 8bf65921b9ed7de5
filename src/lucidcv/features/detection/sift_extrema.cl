// Finds the extrema of the differences of Gaussians, and places them between pixels and layers. The differences are
// never stored. Items stride along a row of one band, LANES pixels at a time: (x, y).

#include "sift.cl"

#define MOST_MOVES 5
#define FURTHEST_MOVE 1e8f

// A pixel of a layer, and the floats from it to the next row and the next layer.
typedef struct {
    __global const float *pixel;
    index_t down, up;
} Place;

INLINE float difference(Place at, int x, int y, int layer)
{
    __global const float *pixel = at.pixel + x + y * at.down + layer * at.up;
    return pixel[at.up] - pixel[0];
}

INLINE floats differences(Place at, int x, int y)
{
    __global const float *pixel = at.pixel + x + y * at.down;
    return LOAD_LANES(pixel + at.up) - LOAD_LANES(pixel);
}

// Whether `value` is at least as far from 0 as `other`, on its own side.
#define OUTDOES(value, other) (((value) - (other)) * (value) >= 0)

INLINE bool outdoes_other_layers(Place at)
{
    const float value = difference(at, 0, 0, 0);
    if (!OUTDOES(value, difference(at, 0, 0, -1)) || !OUTDOES(value, difference(at, 0, 0, 1)))
        return false;
    bool outdoes = true;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            outdoes &= OUTDOES(value, difference(at, x, y, -1)) & OUTDOES(value, difference(at, x, y, 1));
    return outdoes;
}

// The peak of the parabola through a place and its neighbours.
typedef struct {
    float3 offset;
    float contrast, trace, determinant;
} Peak;

INLINE Peak peak_near(Place at)
{
#define D(x, y, layer) difference(at, x, y, layer)
    const float unit = 1.0f / 255, value = D(0, 0, 0);
    const float3 after = (float3)(D(1, 0, 0), D(0, 1, 0), D(0, 0, 1));
    const float3 before = (float3)(D(-1, 0, 0), D(0, -1, 0), D(0, 0, -1));
    const float3 slope = (after - before) * (unit / 2), bend = (after + before - 2 * value) * unit;
    const float xy = (D(1, 1, 0) - D(-1, 1, 0) - D(1, -1, 0) + D(-1, -1, 0)) * (unit / 4);
    const float xs = (D(1, 0, 1) - D(-1, 0, 1) - D(1, 0, -1) + D(-1, 0, -1)) * (unit / 4);
    const float ys = (D(0, 1, 1) - D(0, -1, 1) - D(0, 1, -1) + D(0, -1, -1)) * (unit / 4);

    // The Hessian's inverse is the cross products of its rows, over its determinant.
    const float3 a = (float3)(bend.x, xy, xs), b = (float3)(xy, bend.y, ys), c = (float3)(xs, ys, bend.z);
    const float3 solved = cross(b, c) * slope.x + cross(c, a) * slope.y + cross(a, b) * slope.z;
    const float volume = dot(a, cross(b, c));
    Peak peak;
    peak.offset = volume == 0 ? (float3)0 : -solved / volume;
    peak.contrast = fabs(value * unit + dot(slope, peak.offset) / 2);
    peak.trace = bend.x + bend.y;
    peak.determinant = bend.x * bend.y - xy * xy;
    return peak;
}

typedef struct {
    int layers;
    float contrast, edge, sigma;
} Settings;

// Follows an extremum to the pixel that is nearest to its peak, and lists it if it is strong and not on an edge.
static void refine(__global const float *pyramid, __global const Band *own, int x, int y, int layer,
                   const Settings *settings, __global Extremum *extrema, __global int *count, int capacity)
{
    const Band band = *own;
    const int highest = max(BORDER, band.first - LONGEST_DRIFT) - band.top;
    const int lowest = min(band.octave_rows - BORDER, band.end + LONGEST_DRIFT) - band.top - 1;
    Peak peak;
    for (int moves = 1;; moves++) {
        const Place at = {
            layer_in(pyramid, band, layer) + (index_t)y * band.step + x, band.step, (index_t)band.rows * band.step};
        peak = peak_near(at);
        if (all(fabs(peak.offset) < 0.5f))
            break;
        if (moves == MOST_MOVES || !all(fabs(peak.offset) < FURTHEST_MOVE))
            return;
        x += (int)rint(peak.offset.x);
        y += (int)rint(peak.offset.y);
        layer += (int)rint(peak.offset.z);
        if (layer < 1 || layer > settings->layers || x < BORDER || x >= band.cols - BORDER || y < highest || y > lowest)
            return;
    }
    const float edge = settings->edge;
    if (peak.contrast * settings->layers < settings->contrast || peak.determinant <= 0 ||
        peak.trace * peak.trace * edge >= (edge + 1) * (edge + 1) * peak.determinant)
        return;

    const int place = TAKE_PLACE(count);
    if (place >= capacity)
        return;
    const float scale = ldexp(1.0f, band.octave);
    __global Extremum *found = extrema + place;
    found->keypoint.x = (x + peak.offset.x) * scale;
    found->keypoint.y = (band.top + y + peak.offset.y) * scale;
    found->keypoint.size = settings->sigma * exp2((layer + peak.offset.z) / settings->layers) * 2 * scale;
    found->keypoint.angle = 0;
    found->keypoint.response = peak.contrast;
    found->keypoint.octave = (band.octave & 255) | layer << 8 | (int)rint((peak.offset.z + 0.5f) * 255) << 16;
    found->keypoint.note = 0;
    found->x = x;
    found->y = y;
}

__kernel OWN_VECTORS void find_extrema(__global const float *pyramid, __global const Band *bands, int which, int layers,
                                       float faintest, float contrast, float edge, float sigma,
                                       __global Extremum *extrema, __global int *count, int capacity)
{
    const Band band = bands[which];
    const Settings settings = {layers, contrast, edge, sigma};
    const int y = max(band.first, BORDER) + get_global_id(1) - band.top;
    if (band.top + y >= min(band.end, band.octave_rows - BORDER))
        return;
    for (int x = BORDER + get_global_id(0) * LANES; x < band.cols - BORDER; x += get_global_size(0) * LANES) {
        for (int layer = 1; layer <= layers; layer++) {
            const Place at = {
                layer_in(pyramid, band, layer) + (index_t)y * band.step + x, band.step, (index_t)band.rows * band.step};
            const floats value = differences(at, 0, 0);
#define OUTDOES_BOTH(x, y) (OUTDOES(value, differences(at, x, y)) & OUTDOES(value, differences(at, -(x), -(y))))
            ints stands_out = (fabs(value) > faintest) & OUTDOES_BOTH(1, 0) & OUTDOES_BOTH(0, 1);
            if (!ANY_LANE(stands_out))
                continue;
            stands_out &= OUTDOES_BOTH(1, 1) & OUTDOES_BOTH(1, -1);
            int lanes[LANES];
            STORE_LANES(stands_out, lanes);
            ROLLED for (int lane = 0; lane < min(LANES, band.cols - BORDER - x); lane++) {
                const Place own = {at.pixel + lane, at.down, at.up};
                if (lanes[lane] && outdoes_other_layers(own))
                    refine(pyramid, bands + which, x + lane, y, layer, &settings, extrema, count, capacity);
            }
        }
    }
}
