// A CPU's way through a walk: in runs of neighbouring chunks, with a tight loop over each run.

#include "walk.cl"

// The pixels of the run that starts at the walk's chunk: at most `most` chunks, within the row and the group's share.
INLINE int run_pixels(const Walk *walk, int most) {
    return min(min(most, walk->share - walk->done) * CHUNK_PIXELS, PIXELS_LEFT((*walk)));
}

INLINE void pass_run(Walk *walk, int pixels) {
    const int chunks = (pixels + CHUNK_PIXELS - 1) / CHUNK_PIXELS;
    walk->done += chunks;
    walk->chunk += chunks;
    if (walk->chunk == walk->row_chunks) walk->chunk = 0, walk->y++;
}

#define FOR_EACH_RUN(walk, pixels, most) \
    for (int pixels; walk.done < walk.share && (pixels = run_pixels(&walk, most)); pass_run(&walk, pixels))
