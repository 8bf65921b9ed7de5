// How kernels find their way in an atlas (atlas.py), and what they list there.

// The pixels of one word of a bitmap. An atlas's rows are whole words long.
#define WORD 64

// One pyramid level of one image. It starts in column 0 of the atlas's row `top`.
typedef struct {
    int top, rows, cols, level;
} Plane;

typedef struct {
    int x, y;
    float response;
} Corner;

// Where the pixel (x, y) of a plane lies in an atlas with rows of `step` elements.
INLINE index_t place(Plane plane, int step, int x, int y) { return (index_t)(plane.top + y) * step + x; }
