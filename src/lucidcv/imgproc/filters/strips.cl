// Loads the rows of a CPU's strip, with their border, as terms of the type R. A line has at most LINE_LENGTH of them.

#include "bordered.cl"
#include "fold.cl"

#define CACHE_LINE 64
#define MOST_CHANNELS 4
#define NO_GAP ((int2)0)

// Where the elements of a line come from, which is the same in every row.
typedef struct {
    int first, count, channels;
    // The elements from `start` to before `end` lie side by side in the row.
    int start, end;
    // For each of the others, its index in the row, or the complement of its index in `fills`.
    int others[LINE_LENGTH];
    // The colour of BORDER_CONSTANT, from the line's first channel on.
    T fills[LANES + MOST_CHANNELS];
} Lines;

#define EACH_OTHER(i, lines) \
    AS_WRITTEN for (int i = lines->start ? 0 : lines->end; i < lines->count; i = i + 1 == lines->start ? lines->end : i + 1)

// Lines of `count` elements from element `first` of a row on.
INLINE void plan_lines(Lines *lines, int first, int count, int cols, int channels, int border, T4 fill)
{
    lines->first = first, lines->count = count, lines->channels = channels;
    lines->start = clamp(-first, 0, count);
    lines->end = clamp(cols * channels - first, lines->start, count);
    if (lines->end - lines->start < LANES)
        lines->start = lines->end = 0;
    EACH_OTHER(i, lines) {
        const int index = bordered_index(first + i, cols, channels, border);
        lines->others[i] = index == NO_PIXEL ? ~(i % channels) : index;
    }
    AS_WRITTEN for (int i = 0, channel = (first % channels + channels) % channels; i < LANES + MOST_CHANNELS; i++) {
        lines->fills[i] = fill_of(fill, channel);
        channel = channel + 1 == channels ? 0 : channel + 1;
    }
}

// Asks for the vector two rows further down.
INLINE void prefetch_below(__global const T *address, long row_bytes)
{
    UNROLLED for (int byte = 0; byte < LANES * (int)sizeof(T); byte += CACHE_LINE)
        PREFETCH((__global const uchar *)address + 2 * row_bytes + byte);
}

// Fills `line` from the row `y`, which may lie outside the image. It may write up to a vector more.
// It gives the line's start in the image, where the caller must read the elements from `gap.x` to before `gap.y`.
// A row of the border's colour has no gap, and gives null.
INLINE __global const T *load_line(R *line, const Lines *lines, PASSED(src), int y, int rows, int border, int2 gap)
{
    const int source_y = border_index(y, rows, border), end = lines->end;
    if (source_y == NO_PIXEL) {
        AS_WRITTEN for (int i = 0; i < lines->count; i += LANES)
            AT(__private, R, line + i) = term_of(AT(const __private, T, lines->fills + i % lines->channels));
        return 0;
    }
    __global const T *row = ROW(const T, src, get_global_id(2), source_y), *inner = row + lines->first;
    AS_WRITTEN for (int i = lines->start; i < end; i += LANES) {
        if (i >= gap.x && i < gap.y)
            i = gap.y;
        const int at = min(i, end - LANES);
        prefetch_below(inner + at, src_step);
        AT(__private, R, line + at) = term_of(AT(__global const, T, inner + at));
    }
    EACH_OTHER(i, lines) {
        const int index = lines->others[i];
        const R term = index < 0 ? lines->fills[~index] : row[index];
        line[i] = FOLD == SUM_OF_SQUARES ? term * term : term;
    }
    return inner;
}
