// The cost of matching each block at each disparity, as running sums: first down columns, then along rows.
// With SEMI_GLOBAL the planes are those of `ranges` in prefilter.cl, and otherwise there is one.

#include "volume.cl"

// A CPU's register has room for the bytes of two vectors of costs.
#if defined(NATIVE_CPU) && VECTORS % 2 == 0
#define TOGETHER 2
typedef uchar Bytes __attribute__((ext_vector_type(2 * LANES), aligned(1)));
#define PART(bytes, part) ((part) ? (bytes).hi : (bytes).lo)
#else
#define TOGETHER 1
typedef VECTOR(uchar) Bytes;
#define PART(bytes, part) (bytes)
#endif

#define PLANES (SEMI_GLOBAL ? 6 * CN : 1)

INLINE Bytes read_bytes(__global const uchar *address)
{
#if CPU_SHAPED
    return LOOSE(Bytes, address);
#else
    LOAD_LOOSE(read, uchar, 1, 1, address);
    return read.vectors[0];
#endif
}

#define DISTANCE_TO_RANGE(value, least, most) (MAX(value, least) - MIN(value, most))

// Adds to `sums`, or takes from them, how unlike one left value is to this member's right ones, less `shift` bits.
INLINE void count_plane(Costs *sums, bool adds, __global const uchar *left, __global const uchar *right, int pitch,
                        ushort shift)
{
    const Bytes own = left[0], own_least = left[SEMI_GLOBAL * pitch], own_most = left[SEMI_GLOBAL * 2 * pitch];
    EACH_VECTOR(v) {
        if (v % TOGETHER)
            continue;
        const Bytes other = read_bytes(right + v * LANES);
        Bytes distances = DISTANCE_TO_RANGE(other, own_least, own_most);
#if SEMI_GLOBAL
        // Birchfield and Tomasi's measure: how far each value lies from the other's range, whichever is less.
        const Bytes least = read_bytes(right + v * LANES + pitch), most = read_bytes(right + v * LANES + 2 * pitch);
        const Bytes back = DISTANCE_TO_RANGE(own, least, most);
        distances = MIN(distances, back);
#endif
        UNROLLED for (int part = 0; part < TOGETHER; part++) {
            const Costs costs = CONVERTED(ushort, PART(distances, part)) >> shift;
            sums[v + part] = adds ? sums[v + part] + costs : sums[v + part] - costs;
        }
    }
}

INLINE void count_pixel(Costs *sums, bool adds, __global const uchar *left, __global const uchar *right, int pitch)
{
    AS_WRITTEN for (int plane = 0; plane < PLANES; plane += 6) {
        count_plane(sums, adds, left + plane * pitch, right + plane * pitch, pitch, 0);
#if SEMI_GLOBAL
        // Brightness counts a quarter as much as slope.
        count_plane(sums, adds, left + (plane + 3) * pitch, right + (plane + 3) * pitch, pitch, 2);
#endif
    }
}

// A line is a start, a step for each column, and the two ends that it stays between.
INLINE int along(int4 line, int column) { return MIN(MAX(line.x + line.y * column, line.z), line.w); }

// A team goes down `strip` rows of one column, within the `band` of rows that the volume holds. The lines give the
// column's left pixel and its first right pixel. Rows beyond the `edges` repeat those.
__kernel OWN_VECTORS void column_sums(__global const uchar *restrict left, __global const uchar *restrict right,
                                      int plane_pitch, __global Costs *restrict columns, int cols, int pitch, int2 band,
                                      int strip, int radius, int4 left_line, int4 right_line, int2 edges)
{
    const int column = TASK, first = band.x + get_global_id(2) * strip, end = MIN(first + strip, band.y);
    if (column >= cols)
        return;
    left += along(left_line, column);
    right += along(right_line, column) + MEMBER * VECTORS * LANES;
    Costs sums[VECTORS];
    EACH_VECTOR(v) sums[v] = 0;
    AS_WRITTEN for (int y = first - 2 * radius; y < end; y++) {
        const index_t entering = (index_t)MIN(MAX(y + radius, edges.x), edges.y) * PLANES * plane_pitch;
        count_pixel(sums, true, left + entering, right + entering, plane_pitch);
        if (y < first)
            continue;
        EACH_VECTOR(v) columns[place_of(column, y - band.x, pitch) + v] = sums[v];
        const index_t leaving = (index_t)MAX(y - radius, edges.x) * PLANES * plane_pitch;
        count_pixel(sums, false, left + leaving, right + leaving, plane_pitch);
    }
}

// A team goes along `span` pixels of a row. Costs end at `most`, and are 0 from the row `costless` on.
__kernel OWN_VECTORS void block_sums(__global const Costs *restrict columns, __global Costs *restrict costs, int cols,
                                     int rows, int pitch, int span, int radius, int most, int costless)
{
    const int spans = (cols + span - 1) / span, y = TASK / spans, first = TASK % spans * span;
    if (y >= rows)
        return;
    const Scores limit = (SCORE)(y < costless ? most : 0);
    Scores block[VECTORS];
    begin_block(block, columns, first, y, pitch, radius);
    AS_WRITTEN for (int x = first; x < MIN(first + span, cols); x++) {
        EACH_VECTOR(v) {
            const Scores sums = slide_block(block, columns, x, y, pitch, radius, v);
            costs[place_of(x, y, pitch) + v] = CONVERTED(ushort, MIN(sums, limit));
        }
    }
}
