// What SIFT's kernels share: the pyramid's layout, and the lists that they fill.

#include "runtime/vectors.cl"

// Band in sift_pyramid.py.
typedef struct {
    int octave, start, step, cols, rows, top, first, end, octave_rows;
} Band;

// RECORD in keypoints.py. The place of class_id is `note`, which each kernel explains.
typedef struct {
    float x, y, size, angle, response;
    int octave, note;
} KeyPoint;

// A keypoint without an angle, and its pixel in the band.
typedef struct {
    KeyPoint keypoint;
    int x, y;
} Extremum;

// Places in a list come in any order. Its count goes on when it is full, so the host can see how much room it needs.
#define TAKE_PLACE(count) atomic_inc((volatile __global int *)(count))

// cv2 packs the octave into the lowest byte of a keypoint's `octave`, and the layer into the next.
INLINE int octave_of(KeyPoint keypoint) { return (char)keypoint.octave; }
INLINE int layer_of(KeyPoint keypoint) { return keypoint.octave >> 8 & 255; }

INLINE __global const float *layer_in(__global const float *pyramid, Band band, int layer)
{
    return pyramid + band.start + (index_t)layer * band.rows * band.step;
}

typedef VECTOR(float) floats;
typedef VECTOR(int) ints;

#if LANES == 1
#define ANY_LANE(condition) (condition)
#else
#define ANY_LANE(condition) any(condition)
#endif
