// Non-local means for a GPU, with a small tile in registers and no barriers. Two prefix sums give the distances of the
// tile's patches: one along each row that they cover, and one down those rows. TILE_ROWS is at most TEMPLATE.

#define SPAN TILE_COLUMNS
#include "means.cl"

#define EACH_ROW UNROLLED for (int y = 0; y < TILE_ROWS; y++)
#define EACH_COLUMN UNROLLED for (int x = 0; x < TILE_COLUMNS; x++)

// The columns that the tile's patches cover.
#define COVERED (TILE_COLUMNS + TEMPLATE - 1)

// Declares `name.elements`, and fills it with `count` of them from `address`.
#define LOAD_ELEMENTS(name, count, address)                                      \
    union { uint words[WORDS_FOR(count * sizeof(T))]; T elements[count]; } name; \
    LOAD_WORDS(name.words, count * sizeof(T), address)

// Adds row `y` of the covered pixels to the distances of the patches in each column.
INLINE void add_row(int *distances, __global const uchar *own, __global const uchar *other, int y, index_t src_step,
                    index_t src_slice)
{
    EACH_CHANNEL {
        LOAD_ELEMENTS(own_row, COVERED, BELOW(own, channel, y));
        LOAD_ELEMENTS(other_row, COVERED, BELOW(other, channel, y));
        int before[COVERED + 1];
        before[0] = 0;
        UNROLLED for (int x = 0; x < COVERED; x++)
            before[x + 1] = before[x] + distance_of(own_row.elements[x], other_row.elements[x]);
        EACH_COLUMN distances[x] += before[x + TEMPLATE] - before[x];
    }
}

__kernel void non_local_means(INPUT(src), OUTPUT(dst), int cols, int rows, int channels, int first_channel, int search,
                              __global const uint *restrict table, int last_row)
{
    const int left = get_global_id(0) * TILE_COLUMNS, top = get_global_id(1) * TILE_ROWS, image = get_global_id(2);
    if (left >= cols || top >= rows)
        return;
    __global const uchar *corner = src + ROW_OFFSET(src, image * channels + first_channel, top) + left * sizeof(T);
    __global const uchar *own = corner + search / 2 * (src_step + sizeof(T));
    TOTAL sums[TILE_ROWS][TILE_COLUMNS][CN] = {0}, weights[TILE_ROWS][TILE_COLUMNS][STRENGTHS] = {0};

    ROLLED for (int down = 0; down < search; down++)
        ROLLED for (int across = 0; across < search; across++) {
            __global const uchar *other = corner + down * src_step + across * sizeof(T);
            int so_far[TILE_COLUMNS] = {0}, above[TILE_ROWS][TILE_COLUMNS];
            EACH_ROW {
                EACH_COLUMN above[y][x] = so_far[x];
                if (y < TILE_ROWS - 1)
                    add_row(so_far, own, other, y, src_step, src_slice);
            }
            ROLLED for (int y = TILE_ROWS - 1; y < TEMPLATE - 1; y++)
                add_row(so_far, own, other, y, src_step, src_slice);
            EACH_ROW {
                add_row(so_far, own, other, y + TEMPLATE - 1, src_step, src_slice);
                uint weight[TILE_COLUMNS][STRENGTHS];
                EACH_COLUMN EACH_STRENGTH {
                    weight[x][strength] = table[table_row(so_far[x] - above[y][x], last_row) + strength];
                    weights[y][x][strength] += weight[x][strength];
                }
                EACH_CHANNEL {
                    LOAD_ELEMENTS(centres, TILE_COLUMNS, BELOW(other, channel, y + CENTRE) + CENTRE);
                    EACH_COLUMN sums[y][x][channel] += (TOTAL)weight[x][STRENGTH_OF(channel)] * centres.elements[x];
                }
            }
        }

    EACH_ROW EACH_COLUMN
        if (top + y < rows && left + x < cols) {
            __global T *pixel = ROW(T, dst, image, top + y) + (left + x) * channels + first_channel;
            EACH_CHANNEL pixel[channel] = rounded_mean(sums[y][x][channel], weights[y][x][STRENGTH_OF(channel)]);
        }
}
