// One pass of a sum, an extreme or an extreme's place along the middle axis of (outer, length, inner).
//
// Each of the `outer` slabs is read as a matrix of `width` columns, a multiple of `inner`, and a work-item folds LANES
// of them. Neighbouring items so read neighbouring elements, and leave (outer, width / inner, inner) for the next pass.
// A CPU would rather read on, so it may cut a slab into pieces of `piece_size`, each a matrix of `piece_width` columns.
// T is the elements' type, and FOLDED the result's. With SLABS_FIRST, neighbouring items take neighbouring slabs.

#include "runtime/vectors.cl"

#define SUM 0
#define LARGEST 1
#define SMALLEST 2

#if FOLD == LARGEST
#define BEYOND(a, b) ((a) > (b))
#else
#define BEYOND(a, b) ((a) < (b))
#endif

#if CPU_SHAPED
#define LOAD(type, address) LOOSE(VECTOR(type), address)
#define STORE(type, address, value) LOOSE(VECTOR(type), address) = (value)
#else
#define LOAD(type, address) LOAD_LANES(address)
#define STORE(type, address, value) STORE_LANES(value, address)
#endif

INLINE void take(VECTOR(T) value, VECTOR(PLACE) place, VECTOR(FOLDED) *result, VECTOR(PLACE) *best_place)
{
#if FOLD == SUM
    *result += CONVERTED(FOLDED, value);
#elif !FINDS_PLACES
    *result = BEYOND(value, *result) | (value != value) ? value : *result;
#else
    // CONDITION is the signed integer of T's size. NumPy takes the first NaN, and cv2 only one that leads the axis.
    const VECTOR(T) best = *result;
    const VECTOR(CONDITION) is_nan = value != value, best_is_nan = best != best;
    const VECTOR(CONDITION) wins_tie = CONVERTED(CONDITION, LAST_OF_TIES ? place > *best_place : place < *best_place);
    VECTOR(CONDITION) wins = BEYOND(value, best) | ((value == best) & wins_tie);
    if (NAN_WINS)
        wins |= is_nan & ((best == best) | wins_tie);
    else
        wins |= (is_nan & CONVERTED(CONDITION, place == 0)) | (best_is_nan & CONVERTED(CONDITION, *best_place != 0));
    *result = wins ? value : best;
    *best_place = CONVERTED(PLACE, wins) ? place : *best_place;
#endif
}

// The first pass counts the places, and later ones carry them along.
#define HAS_PLACES (FINDS_PLACES && !IS_FIRST_PASS)

__kernel OWN_VECTORS void fold_axis(VIEW(src), index_t slab_step, __global const PLACE *places, __global FOLDED *folded,
                        __global PLACE *folded_places, index_t slab_size, index_t width, index_t inner, index_t outer,
                        index_t piece_size, index_t piece_width)
{
    const index_t wanted = get_global_id(SLABS_FIRST) * LANES, slab = get_global_id(!SLABS_FIRST);
    if (wanted >= width || slab >= outer)
        return;
    // The last item moves back to stay inside, and so repeats some of its neighbour's work.
    const index_t column = min(wanted, width - LANES);
#if IN_PIECES
    // The last piece also takes the rest of the slab.
    const index_t step = piece_width, start = column / step * piece_size + column % step;
    const index_t size = column < width - step ? piece_size - column % step : slab_size - start;
#else
    const index_t step = width, start = column, size = slab_size - start;
#endif
    __global const T *values = (__global const T *)(src + src_offset) + slab * slab_step + start;
    if (HAS_PLACES)
        places += slab * slab_size + start;

    PLACE first_places[LANES];
    index_t run = start / inner, within = start % inner;
    for (int lane = 0; lane < LANES; lane++) {
        first_places[lane] = HAS_PLACES ? places[lane] : run;
        if (++within == inner)
            within = 0, run++;
    }
    const PLACE runs = step / inner;
    VECTOR(PLACE) best_place = LOAD_LANES(first_places), counted = best_place + runs;
    VECTOR(FOLDED) result = CONVERTED(FOLDED, LOAD(T, values));
    index_t at = step;
    for (; at <= size - LANES; at += step, counted += runs) {
#if IN_PIECES
        PREFETCH((__global const uchar *)(values + at) + NEXT_PAGE);
#endif
        take(LOAD(T, values + at), HAS_PLACES ? LOAD(PLACE, places + at) : counted, &result, &best_place);
    }
    if (LANES > 1 && at < size) {
        // The last row ends among the lanes. The others get their first element again, or 0 in a sum.
        T last[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            const bool is_inside = at + lane < size;
            last[lane] = is_inside ? values[at + lane] : FOLD == SUM ? 0 : values[lane];
            if (is_inside)
                first_places[lane] = HAS_PLACES ? places[at + lane] : first_places[lane] + at / inner;
        }
        take(LOAD_LANES(last), LOAD_LANES(first_places), &result, &best_place);
    }
    STORE(FOLDED, folded + slab * width + column, result);
    if (FINDS_PLACES)
        STORE(PLACE, folded_places + slab * width + column, best_place);
}
