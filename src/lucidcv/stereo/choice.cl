// Chooses each pixel's disparity: the one of least score, if no other but its two neighbours comes close.
//
// With SEMI_GLOBAL the volume holds the scores. Otherwise it holds column sums, from the largest disparity down.
// STRIPED is MODE_SGBM_3WAY, which has its own rules for ties and for rivals.

#include "volume.cl"

#define NO_SCORE ((SCORE)-1)

typedef struct {
    // The index of least score, that score, and the scores on either side of it.
    int index, score, below, above;
    // The least of all other scores, or NO_SCORE.
    uint rival;
} Best;

INLINE bool is_unique(Best best, int ratio)
{
    if (!ratio || best.rival == NO_SCORE)
        return true;
#if STRIPED
    return (int)best.rival >= (short)(100 * best.score / (100 - ratio) + 1);
#elif SEMI_GLOBAL
    return (int)best.rival * (100 - ratio) >= best.score * 100;
#else
    return (long)(best.rival - best.score) * 100 > (long)best.score * ratio;
#endif
}

// Sixteenths of a pixel above the least disparity.
INLINE int refined(Best best)
{
    const bool is_inner = best.index > 0 && best.index < DISPARITIES - 1;
    const int lean = is_inner ? best.below - best.above : 0, bend = best.below + best.above - 2 * best.score;
#if SEMI_GLOBAL
    // The lowest point of a parabola through the three.
    return best.index * 16 + (lean ? (lean * 16 + bend) / (bend * 2) : 0);
#else
    // The tip of a V through the three.
    return ((DISPARITIES - 1 - best.index) * 256 - (lean ? lean * 256 / (bend + MAX(lean, -lean)) : 0) + 15) >> 4;
#endif
}

// A team goes along `span` pixels of a row. `disparities` gets what `refined` gives, or -1; `best_scores` the score.
// Both begin `top` rows above the volume. `textures` has the volume's columns, and is null if any texture will do.
__kernel OWN_VECTORS void choose(__global const Costs *restrict volume, __global short *restrict disparities,
                                 __global uint *restrict best_scores, int cols, int rows, int pitch, int top, int span,
                                 int radius, int ratio, INPUT(textures), int least_texture)
{
    SHARED uint posts[TEAMS][3][TEAM];
    SHARED union { Scores vectors[TEAM * VECTORS]; SCORE each[TEAM * VECTORS * LANES]; } all[TEAMS];
#if STRIPED && TEAM > 1
    SHARED ushort8 all_lasts[TEAMS][TEAM];
#endif
    // A team without work of its own repeats some, as it must reach the barriers.
    const int spans = (cols + span - 1) / span, y = MIN(TASK / spans, rows - 1), first = TASK % spans * span;
    const bool has_work = TASK / spans < rows;
    if (TEAM == 1 && !has_work)
        return;
#if !SEMI_GLOBAL
    Scores block[VECTORS];
    begin_block(block, volume, first, y, pitch, radius);
#endif
    SHARED Scores *scores = all[OWN_TEAM].vectors + MEMBER * VECTORS;

    AS_WRITTEN for (int step = 0; step < span; step++) {
        const int x = MIN(first + step, cols - 1);
        Scores lowest = NO_SCORE;
        EACH_VECTOR(v) {
#if SEMI_GLOBAL
            const Scores own = volume[place_of(x, y, pitch) + v] | padding_of(v);
#else
            const Scores own = slide_block(block, volume, x, y, pitch, radius, v) | padding_of(v);
#endif
            scores[v] = own;
            lowest = MIN(lowest, own);
        }
        Best best;
        best.score = least_in_team(posts[OWN_TEAM][0], least_lane(lowest));

#if STRIPED
        // cv2 has eight lanes. Each keeps the last of its ties, and the first of those wins. They count from 1 here.
        Scores lasts = 0;
        EACH_VECTOR(v) {
            const Scores ties = WHERE(scores[v] == (SCORE)best.score) & (indices_of(v) + (SCORE)1);
            lasts = MAX(lasts, ties);
        }
        ushort8 eight = IN_EIGHT_LANES(MAX, lasts);
#if TEAM > 1
        all_lasts[OWN_TEAM][MEMBER] = eight;
        SYNC_TEAM();
        for (int member = 0; member < TEAM; member++)
            eight = max(eight, all_lasts[OWN_TEAM][member]);
#endif
#if LANES == 16
        best.index = least_lane((Scores)(eight, eight) - (SCORE)1);
#else
        best.index = least_lane(eight - (SCORE)1);
#endif
#else
        Scores firsts = NO_SCORE;
        EACH_VECTOR(v) {
            const Scores ties = WHERE(scores[v] != (SCORE)best.score) | indices_of(v);
            firsts = MIN(firsts, ties);
        }
        best.index = least_in_team(posts[OWN_TEAM][1], least_lane(firsts));
#endif
        best.below = all[OWN_TEAM].each[MAX(best.index - 1, 0)];
        best.above = all[OWN_TEAM].each[MIN(best.index + 1, DISPARITIES - 1)];

        Scores rivals = NO_SCORE;
        if (TEAM > 1 || ratio) {
            EACH_VECTOR(v) {
                const Scores others = scores[v] | WHERE(indices_of(v) - (SCORE)(best.index - 1) <= (SCORE)2);
                rivals = MIN(rivals, others);
            }
        }
        best.rival = least_in_team(posts[OWN_TEAM][2], least_lane(rivals));

        if (MEMBER == 0 && has_work && first + step < cols) {
#if SEMI_GLOBAL
            const bool is_distinct = STRIPED || best.score < MOST_COST;
#else
            const bool is_distinct = !textures || ROW(const int, textures, 0, top + y)[x] >= least_texture;
#endif
            const index_t place = (index_t)(top + y) * cols + x;
            disparities[place] = is_distinct && is_unique(best, ratio) ? refined(best) : -1;
            best_scores[place] = best.score;
        }
    }
}
