// Non-local means for a CPU. For each offset, the distances down each column of a patch slide from row to row of the
// tile, and a patch's distance is the sum of TEMPLATE neighbouring columns.

#define SPAN 16
#include "means.cl"

#define LANES_AT(address) CONVERTED(int, AT(__global const, T, address))

// The distances of single pixels, in the row `y` below two corners.
INLINE VECTOR(int) distances_at(__global const uchar *own, __global const uchar *other, int x, int y, index_t src_step,
                                index_t src_slice)
{
    VECTOR(int) distances = 0;
    EACH_CHANNEL distances += distance_of(LANES_AT(BELOW(own, channel, y) + x), LANES_AT(BELOW(other, channel, y) + x));
    return distances;
}

__kernel OWN_VECTORS void non_local_means(INPUT(src), OUTPUT(dst), int cols, int rows, int channels, int first_channel,
                                          int search, __global const uint *restrict table, int last_row)
{
    const int left = get_global_id(0) * TILE_COLUMNS, top = get_global_id(1) * TILE_ROWS, image = get_global_id(2);
    const int width = MIN(cols - left, TILE_COLUMNS), height = MIN(rows - top, TILE_ROWS);
    const int covered = (width + LANES - 1) / LANES * LANES + TEMPLATE - 1;
    __global const uchar *corner = src + ROW_OFFSET(src, image * channels + first_channel, top) + left * sizeof(T);
    __global const uchar *own = corner + search / 2 * (src_step + sizeof(T));
    TOTAL sums[TILE_ROWS][CN][TILE_COLUMNS] __attribute__((aligned(64))) = {0};
    TOTAL weights[TILE_ROWS][STRENGTHS][TILE_COLUMNS] __attribute__((aligned(64))) = {0};
    int columns[TILE_COLUMNS + TEMPLATE + LANES] __attribute__((aligned(64)));

    AS_WRITTEN for (int offset = 0; offset < search * search; offset++) {
        __global const uchar *other = corner + offset / search * src_step + offset % search * sizeof(T);
        AS_WRITTEN for (int x = 0; x < covered; x += LANES) {
            VECTOR(int) column = 0;
            AS_WRITTEN for (int y = 0; y < TEMPLATE; y++)
                column += distances_at(own, other, x, y, src_step, src_slice);
            AT(__private, int, columns + x) = column;
        }
        AS_WRITTEN for (int y = 0; y < height; y++) {
            AS_WRITTEN for (int x = 0; y && x < covered; x += LANES)
                AT(__private, int, columns + x) += distances_at(own, other, x, y + TEMPLATE - 1, src_step, src_slice)
                                                   - distances_at(own, other, x, y - 1, src_step, src_slice);
            AS_WRITTEN for (int x = 0; x < width; x += LANES) {
                VECTOR(int) distance = 0;
                UNROLLED for (int i = 0; i < TEMPLATE; i++) distance += AT(__private, int, columns + x + i);
                const VECTOR(int) places = table_row(distance, last_row);
                VECTOR(TOTAL) weight[STRENGTHS];
                EACH_STRENGTH {
                    weight[strength] = CONVERTED(TOTAL, (VECTOR(uint))(EACH_LANE(ELEMENT, places, table + strength)));
                    AT(__private, TOTAL, weights[y][strength] + x) += weight[strength];
                }
                EACH_CHANNEL {
                    const VECTOR(T) centres = AT(__global const, T, BELOW(other, channel, y + CENTRE) + x + CENTRE);
                    AT(__private, TOTAL, sums[y][channel] + x) += weight[STRENGTH_OF(channel)] * CONVERTED(TOTAL, centres);
                }
            }
        }
    }

    AS_WRITTEN for (int y = 0; y < height; y++)
        AS_WRITTEN for (int x = 0; x < width; x++) {
            __global T *pixel = ROW(T, dst, image, top + y) + (left + x) * channels + first_channel;
            EACH_CHANNEL pixel[channel] = rounded_mean(sums[y][channel][x], weights[y][STRENGTH_OF(channel)][x]);
        }
}
