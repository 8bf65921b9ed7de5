// A work-item's own copy of the source around its SPAN by DEPTH results, for a window of SIZE_X by SIZE_Y pixels
// that is anchored at ANCHOR_X and ANCHOR_Y. Pixels have CN channels of the type T.

#include "bordered.cl"
#include "spans.cl"

#define PATCH_ROWS (DEPTH + SIZE_Y - 1)
#define MARGIN (ANCHOR_X * CN)
#define HALO ((SIZE_X - 1) * CN)
#define PATCH_LENGTH (SPAN + HALO)
#define PER_WORD (4 / (int)sizeof(T))

// Unused elements before the patch. A CPU's wide load starts there where a row ends; on a GPU they align the span.
#define SLACK (LANES > 1 ? LANES : -MARGIN & (PER_WORD - 1))
#define PATCH_WORDS WORDS_FOR((SLACK + PATCH_LENGTH + (LANES > 1 ? LANES : 0)) * (int)sizeof(T))
typedef struct { uint words[PATCH_WORDS]; } PatchRow;

// Visits the places `i` in the patch that lie outside the row, and that a result needs.
#define EACH_OUTSIDE(i, first, length)                                                    \
    ROLLED for (int end = min(PATCH_LENGTH, length - first - MARGIN + HALO), i = first < 0 ? 0 : length - first; i < end; \
         i = i + 1 == -first ? length - first : i + 1)

#if LANES > 1

// The LANES elements from the `i`th on.
#define PATCH_AT(row, i) AT(__private, T, (T *)(row).words + SLACK + (i))

// Loads the patch for the results from element `x` of row `y` on.
INLINE void load_patch(PatchRow *patch, PASSED(src), int x, int y, int cols, int rows, int border, T4 fill)
{
    const int first = x - MARGIN, length = cols * CN;
    for (int row = 0; row < PATCH_ROWS; row++) {
        const int source_y = border_index(y - ANCHOR_Y + row, rows, border);
        __global const T *source = ROW(const T, src, get_global_id(2), max(source_y, 0));
        T *elements = (T *)patch[row].words + SLACK;
        if (length < LANES || source_y == NO_PIXEL) {
            for (int i = 0; i < PATCH_LENGTH; i++)
                elements[i] = bordered(source, first + i, source_y, cols, CN, border, fill);
            continue;
        }
        UNROLLED for (int i = 0; i < PATCH_LENGTH; i += LANES) {
            const int at = clamp(first + i, 0, length - LANES);
            AT(__private, T, elements + at - first) = AT(__global const, T, source + at);
        }
        EACH_OUTSIDE(i, first, length) elements[i] = bordered(source, first + i, source_y, cols, CN, border, fill);
    }
}

#else

#define EACH_PATCH_ROW UNROLLED for (int row = 0; row < PATCH_ROWS; row++)
#define EACH_WORD UNROLLED for (int w = 0; w < PATCH_WORDS; w++)
#define LEAD_WORDS ((SLACK + MARGIN) / PER_WORD)
#define BODY_WORDS (SPAN / PER_WORD)
#define ELEMENT_BITS (32 / PER_WORD)
#define ELEMENT_MASK (~0u >> (32 - ELEMENT_BITS))

INLINE T element_of(uint word, int nth)
{
    union { uint word; T elements[PER_WORD]; } parts = {word >> nth * ELEMENT_BITS};
    return parts.elements[0];
}

INLINE uint bits_of_element(T element)
{
    union { uint word; T elements[PER_WORD]; } parts = {0};
    parts.elements[0] = element;
    return parts.word;
}

#define PATCH_AT(row, i) element_of((row).words[(SLACK + (i)) / PER_WORD], (SLACK + (i)) % PER_WORD)

// Each row's span is one vector, and the words beside it come from the cache. `start` and `end` count bytes of a row.
INLINE void load_aligned(PatchRow *patch, __global const uchar *src, const index_t *offsets, int start, int end)
{
    EACH_PATCH_ROW {
        __global const uint *source = (__global const uint *)(src + (offsets[row] + start));
        union { uint4 four; uint2 two; uint words[4]; } body;
        if (BODY_WORDS == 4)
            body.four = *(__global const uint4 *)(source + LEAD_WORDS);
        else if (BODY_WORDS == 2)
            body.two = *(__global const uint2 *)(source + LEAD_WORDS);
        else
            body.words[0] = source[LEAD_WORDS];
        EACH_WORD {
            if (is_inside(w - LEAD_WORDS, BODY_WORDS))
                patch[row].words[w] = body.words[w - LEAD_WORDS & 3];
            else
                patch[row].words[w] = is_inside(start + 4 * w, end) ? source[w] : 0;
        }
    }
}

INLINE void load_unaligned(PatchRow *patch, __global const uchar *src, const index_t *offsets, int start, int end)
{
    EACH_PATCH_ROW {
        const int skip = PER_WORD > 1 ? offsets[row] & 3 : 0;
        __global const uint *source = (__global const uint *)(src + (offsets[row] - skip + start));
        uint words[PATCH_WORDS + 1];
        UNROLLED for (int w = 0; w <= PATCH_WORDS; w++) words[w] = is_inside(start + 4 * w, end + skip) ? source[w] : 0;
        EACH_WORD patch[row].words[w] = SHIFTED_WORD(words[w], words[w + 1], skip);
    }
}

// Loads the patch for the results from element `x` of row `y` on. No index varies, so that it stays in registers.
INLINE void load_patch(PatchRow *patch, PASSED(src), int x, int y, int cols, int rows, int border, T4 fill)
{
    const int first = x - MARGIN, top = y - ANCHOR_Y, length = cols * CN;
    const bool has_outside_rows = !span_is_inside(top, PATCH_ROWS, rows);
    int ys[PATCH_ROWS];
    EACH_PATCH_ROW ys[row] = top + row;
    if (has_outside_rows)
        map_rows(ys, PATCH_ROWS, rows, border);
    index_t offsets[PATCH_ROWS];
    EACH_PATCH_ROW offsets[row] = ROW_OFFSET(src, get_global_id(2), max(ys[row], 0));

    const int start = (first - SLACK) * (int)sizeof(T), end = length * (int)sizeof(T);
    if (BODY_WORDS <= 4 && ((src_offset | src_step | src_slice) & 4 * BODY_WORDS - 1) == 0)
        load_aligned(patch, src, offsets, start, end);
    else
        load_unaligned(patch, src, offsets, start, end);

    EACH_OUTSIDE(i, first, length) {
        const int column = bordered_index(first + i, cols, CN, border), shift = (uint)(SLACK + i) % PER_WORD * ELEMENT_BITS;
        const T filler = fill_of(fill, (uint)(x + i) % CN);
        EACH_PATCH_ROW {
            const uint bits = bits_of_element(column == NO_PIXEL ? filler : ((__global const T *)(src + offsets[row]))[column]) << shift;
            EACH_WORD {
                const uint mask = w == (uint)(SLACK + i) / PER_WORD ? ELEMENT_MASK << shift : 0;
                patch[row].words[w] = patch[row].words[w] & ~mask | bits & mask;
            }
        }
    }
    if (has_outside_rows && border == BORDER_CONSTANT) {
        PatchRow filled = {0};
        UNROLLED for (int i = 0; i < PATCH_LENGTH; i++)
            filled.words[(SLACK + i) / PER_WORD] |= bits_of_element(fill_of(fill, (uint)(x + i) % CN)) << (SLACK + i) % PER_WORD * ELEMENT_BITS;
        EACH_PATCH_ROW EACH_WORD patch[row].words[w] = is_inside(top + row, rows) ? patch[row].words[w] : filled.words[w];
    }
}

#endif
