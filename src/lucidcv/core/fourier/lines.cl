// The one FFT. A team of work-items copies a bundle of lines to scratch memory, follows a recipe there, and copies them out.
// - On a CPU, the team is one work-item, with a line in each lane of its vectors.
// - On a GPU, it is a work-group with local memory, whose items share out the lines and their butterflies.
// - Lines too long for that get many work-groups and global memory. Each `phase` is then a launch: the way in, each
//   step, and the way out.
// A CPU folds long lines instead, for which long_lines.cl adds a step and two phases.

#include "steps.cl"
#if LANES > 1
#include "long_lines.cl"
#include "wide_copies.cl"
#endif

#define IN_PHASES (!CPU_SHAPED && !LOCAL_POINTS)
#define IS_DUE(number) (!IN_PHASES || phase == (number))
#define TEAM (int)get_group_id(IN_PHASES)
#define TEAMS (int)get_num_groups(IN_PHASES)
#define ITEM (CPU_SHAPED ? 0 : IN_PHASES ? (int)get_global_id(0) : (int)get_local_id(0))
#define ITEMS (CPU_SHAPED ? 1 : IN_PHASES ? (int)get_global_size(0) : (int)get_local_size(0))
#if LOCAL_POINTS
#define WAIT_FOR_TEAM() barrier(CLK_LOCAL_MEM_FENCE)
#else
#define WAIT_FOR_TEAM()
#endif

#define STEP_FIELDS 6
// The loads that a work-item has under way at once.
#define IN_FLIGHT (CPU_SHAPED ? 1 : 32 / (int)sizeof(T))

// The number at a place of a strand of the bundle.
#define NUMBER(strand, place) \
    ((SCRATCH T *)(bundle + strand / 2 / LANES * pitch + SPREAD(place)))[strand % 2 * LANES + strand / 2 % LANES]
#define HAS_STRAND(strand) (first_line + strand / 2 < (strand % 2 ? lines.y : lines.x))
#define START_OF(array, strand) \
    ((__global T *)(array + array##_offset) + array##_start + plane * array##_plane + \
     (first_line + strand / 2) * array##_line + strand % 2 * array##_part)

// The arrays are described as in lines.py's Strands, and may be the same. `lines` counts the lines of a plane, and those
// with a second strand. A bundle has `bundled` lines, `pitch` apart; `abreast` strands are neighbours in the arrays.
// `integers` holds the places of `padded` points, of `length` results, and then the steps. The launch takes the
// range `bundles`.
__kernel OWN_VECTORS void transform_lines(
    VIEW(src), index_t src_start, index_t src_plane, index_t src_line, index_t src_part, index_t src_element,
    VIEW(dst), index_t dst_start, index_t dst_plane, index_t dst_line, index_t dst_part, index_t dst_element,
    int2 lines, int given, T scale,
    __global const int *restrict integers, __global const T *restrict factors, int length, int padded, int steps,
    __global T *scratch, int bundled, int pitch, int abreast, int2 bundles, int phase)
{
#if LANES > 1
    if (phase == UNTANGLE || phase == TANGLE) {
        const int plane = get_global_id(1), first_line = 0;
        untangle(START_OF(src, 0), START_OF(dst, 0), length, bundled, phase == TANGLE, (__global const Factor *)factors);
        return;
    }
#endif
#if LOCAL_POINTS
    __local Complex bundle[LOCAL_POINTS];
#else
    __global Complex *bundle = (__global Complex *)scratch + (index_t)TEAM * (bundled / LANES) * pitch;
#endif
    __global const int *in_places = integers, *out_places = in_places + padded, *recipe = out_places + length;
    const int workers = max(ITEMS / bundled, 1), copiers = max(workers / 2, 1);
    const int first_strand = ITEM % abreast + ITEM / (abreast * copiers) * abreast, copier = ITEM / abreast % copiers;

    const int plane_bundles = (lines.x + bundled - 1) / bundled;
    const int share = (bundles.y - bundles.x + TEAMS - 1) / TEAMS, mine = bundles.x + TEAM * share;
    for (int number = mine; number < min(mine + share, bundles.y); number++) {
        const int plane = number / plane_bundles, first_line = number % plane_bundles * bundled;
        int loaded = 0, stored = 0;
#if LANES > 1
        const bool paired = lines.y > 0, is_full = first_line + LANES <= (paired ? lines.y : lines.x);
        if (is_full) loaded = load_wide(bundle, in_places, START_OF(src, 0), src_line, src_part, src_element, paired, given);
        for (int i = loaded; i < padded; i++) bundle[in_places[i]] = 0;
#endif
        for (int strand = first_strand; IS_DUE(-1) && strand < 2 * bundled; strand += ITEMS / copiers) {
            __global const T *from = START_OF(src, strand);
            const int present = HAS_STRAND(strand) ? given : 0, end = LANES > 1 ? present : padded;
            AS_WRITTEN for (int first = loaded + copier; first < end; first += IN_FLIGHT * copiers) {
                T values[IN_FLIGHT];
                UNROLLED for (int k = 0, i = first; k < IN_FLIGHT; k++, i += copiers) values[k] = i < present ? from[i * src_element] : 0;
                UNROLLED for (int k = 0, i = first; k < IN_FLIGHT; k++, i += copiers)
                    if (i < end) NUMBER(strand, in_places[i]) = values[k];
            }
        }
        WAIT_FOR_TEAM();

        ROLLED for (int step = 0; step < steps; step++) {
#if LANES > 1
            if (recipe[step * STEP_FIELDS] == TWIDDLE) {  // always the first, so its factors are too
                twiddle(bundle, length, first_line / LANES, (__global const Factor *)factors);
                continue;
            }
#endif
            if (IS_DUE(step)) take_step(
                bundle + ITEM / workers * pitch, ITEM % workers, workers, recipe + step * STEP_FIELDS, integers,
                (__global const Factor *)factors);
            WAIT_FOR_TEAM();
        }

#if LANES > 1
        if (is_full) stored = store_wide(bundle, out_places, START_OF(dst, 0), dst_line, dst_part, dst_element, paired, length, scale);
#endif
        for (int strand = first_strand; IS_DUE(steps) && strand < 2 * bundled; strand += ITEMS / copiers) {
            __global T *to = START_OF(dst, strand);
            const int end = HAS_STRAND(strand) ? length : 0;
            for (int i = stored + copier; i < end; i += copiers) to[i * dst_element] = scale * NUMBER(strand, out_places[i]);
        }
        WAIT_FOR_TEAM();
    }
}
