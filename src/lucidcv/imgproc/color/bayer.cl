// Bilinear demosaicing of elements of the type D into CN channels, where one channel is gray.
// A work-item takes SPAN pixels of a row at a time: once on a GPU, and along the whole row on a CPU.
// The outermost rows and columns repeat their inner neighbours. Sums of four elements have the type SUM.

#include "imgproc/filters/spans.cl"

// INTERLEAVE gives `values` the span of elements from `first` on that the planes have as pixels.
#if LANES == 32
#define IN_SPAN(values, index) (values)[0][index]
#define FOUR(of, at) of(at), of(at + 1), of(at + 2), of(at + 3)
#define SIXTEEN(of, at) FOUR(of, at), FOUR(of, at + 4), FOUR(of, at + 8), FOUR(of, at + 12)
#define PICKED(a, b, of, first) SHUFFLE(VECTOR(D), a, b, SIXTEEN(of, first), SIXTEEN(of, first + 16))
#define IN_PAIR(at) (at) % CN % 2 * LANES + (at) / CN % LANES
#define AMONG_PAIRS(at) (at) % CN / 2 * LANES + (at) % LANES
#define INTERLEAVE(values, planes, first)                                       \
    values[0] = PICKED(PICKED(planes[0][0], planes[1 % CN][0], IN_PAIR, first), \
                       PICKED(planes[2 % CN][0], planes[3 % CN][0], IN_PAIR, first), AMONG_PAIRS, first)
#else
#define IN_SPAN(values, index) (values)[index]
#define INTERLEAVE(values, planes, first) EACH_STEP values[step] = planes[(first + step) % CN][(first + step) / CN]
#endif

#define STORE_PART(part, planes, target, room)                               \
    if (part < CN && (room) > part * SPAN) {                                 \
        VECTOR(D) interleaved[STEPS];                                        \
        INTERLEAVE(interleaved, planes, part % CN * SPAN);                   \
        store_span(target + part * SPAN, interleaved, (room) - part * SPAN); \
    }

enum { BLUE_IN_GRAY = 1868, GREEN_IN_GRAY = 9617, RED_IN_GRAY = 4899, GRAY_BITS = 14, WINDOW = SPAN + 2 };

// The span at x of a row, and its neighbours on both sides.
INLINE void load_row(VECTOR(D) *window, __global const D *row, int x, int cols)
{
    if (x > 0 && x + SPAN < cols) {
        window[0] = AT(__global const, D, row + x - 1);
        LOAD_SPAN(window + 1, D, row + x);
        window[STEPS + 1] = AT(__global const, D, row + x + SPAN - LANES + 1);
        return;
    }
    D staged[WINDOW];
    UNROLLED for (int i = 0; i < WINDOW; i++) staged[i] = row[MIN(MAX(x - 1 + i, 0), cols - 1)];
    UNROLLED for (int i = 0; i < STEPS + 2; i++) window[i] = AT(__private, D, staged + i);
}

INLINE void repeat_pixel(__global D *row, int from, int to)
{
    UNROLLED for (int c = 0; c < CN; c++) row[to * CN + c] = row[from * CN + c];
}

// The pixels of an output row before the first that a GPU can store in aligned pieces of 16 bytes.
INLINE int head_of(__global D *row)
{
    enum { UNIT = sizeof(D) * (CN == 3 ? 1 : CN), INVERSE_OF_THREE = 11 };  // modulo 16
    return CPU_SHAPED ? 0 : -(uint)(size_t)row / UNIT * (CN == 3 ? INVERSE_OF_THREE : 1) % (16 / UNIT);
}

// `first_x` and `first_y` place, in each 2x2 cell, the colour that goes to the first channel.
__kernel OWN_VECTORS void demosaic(INPUT(src), OUTPUT(dst), int cols, int rows, int count, int first_x, int first_y)
{
    const int y = get_global_id(1), image = get_global_id(2);
    if (y >= rows || image >= count)
        return;
    const int centre_y = MIN(MAX(y, 1), rows - 2), in_first_row = centre_y % 2 == first_y;
    __global D *out = ROW(D, dst, image, y);
    const int head = head_of(out);

    for (int end = head + get_global_id(0) * SPAN; end - SPAN < cols - 1; end += get_global_size(0) * SPAN) {
        const int x = MAX(end - SPAN, 0), room = (MIN(end, cols - 1) - x) * CN;
        if (end < 2)
            continue;
        VECTOR(SUM) is_green[STEPS];
        const int phase = (CPU_SHAPED ? 0 : x) + first_x + !in_first_row;  // a CPU's spans all start at an even x
        UNROLLED for (int i = 0; i < SPAN; i++) IN_SPAN(is_green, i) = -((i + phase) & 1);
        VECTOR(D) window[3][STEPS + 2], planes[CN][STEPS];
        UNROLLED for (int r = 0; r < 3; r++) load_row(window[r], ROW(const D, src, image, centre_y - 1 + r), x, cols);

        UNROLLED for (int i = 0; i < STEPS; i++) {
#define NEAR(dy, dx) CONVERTED(SUM, window[1 + dy][i + 1 + dx])
            const VECTOR(SUM) centre = NEAR(0, 0), across = NEAR(0, -1) + NEAR(0, 1), down = NEAR(-1, 0) + NEAR(1, 0);
            const VECTOR(SUM) corners = (NEAR(-1, -1) + NEAR(1, -1)) + (NEAR(-1, 1) + NEAR(1, 1));
            // Four times each colour: green, the other one of this row, and that of the rows above and below.
            const VECTOR(SUM) green = is_green[i] ? centre << 2 : across + down;
            const VECTOR(SUM) own = is_green[i] ? across << 1 : centre << 2;
            const VECTOR(SUM) other = is_green[i] ? down << 1 : corners;
            const VECTOR(SUM) colours[3] = {in_first_row ? own : other, green, in_first_row ? other : own};
#if CN == 1
            const VECTOR(uint) gray = CONVERTED(uint, colours[0]) * BLUE_IN_GRAY
                                      + CONVERTED(uint, colours[1]) * GREEN_IN_GRAY
                               + CONVERTED(uint, colours[2]) * RED_IN_GRAY;
            planes[0][i] = CONVERTED(D, (gray + (2 << GRAY_BITS)) >> (GRAY_BITS + 2));
#else
            UNROLLED for (int c = 0; c < CN; c++)
                planes[c][i] = c < 3 ? CONVERTED(D, (colours[c] + (SUM)2) >> 2) : (VECTOR(D))((D)-1);
#endif
        }

        STORE_PART(0, planes, out + x * CN, room)
        STORE_PART(1, planes, out + x * CN, room)
        STORE_PART(2, planes, out + x * CN, room)
        STORE_PART(3, planes, out + x * CN, room)
        if (x < 2)
            repeat_pixel(out, 1, 0);
        if (end >= cols - 1)
            repeat_pixel(out, cols - 2, cols - 1);
    }
}
