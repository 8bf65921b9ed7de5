// The spatial moments up to the third order. An item finds a chunk's moments about the chunk's first
// pixel, exactly for integers, and moves them to the image's origin in float64.

#include "core/reductions/walk.cl"
#include "core/reductions/parts.cl"

#define SLOTS 10
#define FOLD SUM
#include "core/reductions/sums.cl"

#define PLUS_PRODUCT(sum, a, b) f64_add(sum, f64_mul(a, b))

INLINE PART lane_sum(Parts parts) {
#if LANES == 16
    const JOIN(PART, 4) quarter = (parts.lo + parts.hi).lo + (parts.lo + parts.hi).hi;
#elif LANES == 8
    const JOIN(PART, 4) quarter = parts.lo + parts.hi;
#else
    const JOIN(PART, 4) quarter = parts;
#endif
    return LANES == 1 ? quarter.x : (quarter.lo + quarter.hi).x + (quarter.lo + quarter.hi).y;
}

// A record is m00, m10, m01, m20, m11, m02, m30, m21, m12, m03.
__kernel OWN_VECTORS void spatial_moments(INPUT(src), __global Record *records, int8 plan)
{
    Record record = {{0}};
    Walk walk = start_walk(plan);
    FOR_EACH_CHUNK(walk) {
        READ(chunk, src, walk, 0);
        CHUNK_TYPE(PART, 1) places;
        UNROLLED for (int i = 0; i < CHUNK_PIXELS; i++) places.elements[i] = PART_OF(i);
        Parts near[4] = {0};
        UNROLLED for (int i = 0; i < REPEATS; i++) {
            Parts power = PART_OF(1);
            UNROLLED for (int order = 0; order < 4; order++, power = TIMES(power, places.vectors[i]))
                near[order] = PLUS(near[order], TIMES(WIDEN(chunk.vectors[i]), power));
        }

        // Three rounds of this make the binomial expansion of (x + lane)^order.
        const f64 x = f64_from(walk.chunk * CHUNK_PIXELS), y = f64_from(walk.y);
        f64 along[4];
        UNROLLED for (int order = 0; order < 4; order++) along[order] = PART_TO_F64(lane_sum(near[order]));
        UNROLLED for (int lowest = 1; lowest < 4; lowest++)
            UNROLLED for (int order = 3; order >= lowest; order--) along[order] = PLUS_PRODUCT(along[order], x, along[order - 1]);

        UNROLLED for (int x_order = 0; x_order < 4; x_order++) {
            f64 moment = along[x_order];
            UNROLLED for (int order = x_order; order < 4; order++, moment = f64_mul(moment, y)) {
                const int slot = order * (order + 1) / 2 + order - x_order;
                record.slots[slot] = f64_add(record.slots[slot], moment);
            }
        }
    }
    __local Record shared[GROUP];
    merge_group(shared, &record, 1);
    if (ITEM == 0) records[GROUP_INDEX] = record;
}
