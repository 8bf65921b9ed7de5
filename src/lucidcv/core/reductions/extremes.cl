// The smallest and largest element, and where each first occurs. Each lane keeps its own two, with the
// chunks that they came from. Each work-group writes one record, and `merge_extremes` merges an image's.

#include "float64.cl"

// The largest is kept negated, so that both are minima. A position counts pixels row by row.
typedef struct { f64 values[2]; long positions[2]; } Record;
#define NOWHERE (-1)

INLINE Record merged(Record a, Record b) {
    for (int i = 0; i < 2; i++) {
        const bool earlier = (ulong)b.positions[i] < (ulong)a.positions[i];
        const bool better = f64_less(b.values[i], a.values[i]) || (earlier && !f64_less(a.values[i], b.values[i]));
        a.values[i] = better ? b.values[i] : a.values[i];
        a.positions[i] = better ? b.positions[i] : a.positions[i];
    }
    return a;
}

INLINE Record no_extremes(void) {
    const Record record = {{f64_from(INFINITY), f64_from(INFINITY)}, {NOWHERE, NOWHERE}};
    return record;
}

#include "merge_group.cl"

#ifdef T
#include "walk.cl"

typedef VECTOR(VALUE) Values;
typedef VECTOR(FLAG) Flags;  // what comparing VALUEs gives
#define HIGHEST (IS_FLOATING((VALUE)0) ? (VALUE)INFINITY : (VALUE)INT_MAX)
#define LOWEST (IS_FLOATING((VALUE)0) ? (VALUE)-INFINITY : (VALUE)INT_MIN)
#define NEVER ((FLAG)INT_MAX)

// Writes the best of the lanes into one half of a record. `first` is the group's first chunk in the image.
INLINE void best_lane(Record *record, int largest, Values values, Flags chunks, index_t first, Walk walk) {
    const CHUNK_TYPE(VALUE, 1) value = {{values}};
    const CHUNK_TYPE(FLAG, 1) chunk = {{chunks}};
    VALUE best = 0;
    uint place = UINT_MAX;
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        const VALUE own = value.elements[lane];
        const uint own_place = (uint)chunk.elements[lane] * LANES + lane;
        const bool better = (largest ? own > best : own < best) || (own == best && own_place < place);
        if (chunk.elements[lane] != NEVER && (better || place == UINT_MAX)) best = own, place = own_place;
    }
    if (place == UINT_MAX) return;
    const index_t index = first + place / LANES;
    record->values[largest] = largest ? f64_neg(f64_from(best)) : f64_from(best);
    record->positions[largest] = (long)(index / walk.row_chunks) * walk.cols + index % walk.row_chunks * LANES + place % LANES;
}
#endif

__kernel OWN_VECTORS void extremes(INPUT(src), INPUT(mask), __global Record *records, int8 plan)
{
    Values lowest = HIGHEST, highest = LOWEST;
    Flags lowest_at = NEVER, highest_at = NEVER, first_at = NEVER;
    Walk walk = start_walk(plan);
    const index_t first = (index_t)walk.y * walk.row_chunks + walk.chunk - walk.done;
    FOR_EACH_CHUNK(walk) {
        // Copies of a chunk's first pixel fill it up, and lose every tie to it.
        const Values values = TO_VECTOR(VALUE, READ(src, walk, *CHUNK_OF(src, T, 1, walk)).vectors[0]);
        const Flags chosen = MASKED ? TO_VECTOR(FLAG, READ_MASK(mask, walk).vectors[0]) != 0 : (Flags)-1;
        const Values low = chosen ? values : lowest, high = chosen ? values : highest;
        const Flags here = walk.done;
        lowest_at = low < lowest ? here : lowest_at;
        highest_at = high > highest ? here : highest_at;
        lowest = low < lowest ? low : lowest;
        highest = high > highest ? high : highest;
        const Flags counted_at = (chosen & (values == values)) ? here : (Flags)NEVER;
        first_at = MIN(first_at, counted_at);
    }
    // A lane that saw only the value it started from found that in its first chunk.
    Record record = no_extremes();
    best_lane(&record, 0, lowest, lowest_at == NEVER ? first_at : lowest_at, first, walk);
    best_lane(&record, 1, highest, highest_at == NEVER ? first_at : highest_at, first, walk);
    __local Record shared[GROUP];
    record = merge_group(shared, record, 1);
    if (ITEM == 0) records[GROUP_INDEX] = record;
}

// A work-group for each image.
__kernel void merge_extremes(__global const Record *partials, __global Record *records, int parts)
{
    const index_t image = get_group_id(0);
    Record record = no_extremes();
    for (int part = get_local_id(0); part < parts; part += get_local_size(0))
        record = merged(record, partials[image * parts + part]);
    __local Record shared[GROUP];
    record = merge_group(shared, record, 1);
    if (get_local_id(0) == 0) records[image] = record;
}
