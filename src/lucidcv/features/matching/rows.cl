// Copies rows of any strides into whole 16-byte pieces, padded with zeros: a work-item to a 32-bit word.

__kernel OWN_VECTORS void align_rows(INPUT(rows), long column_step, int count, int width, OUTPUT(aligned), int words)
{
    const size_t item = get_global_id(0);
    const int row = item / words, word = item % words;
    if (row >= count)
        return;
    __global const uchar *source = ROW(const uchar, rows, 0, row);
    uint bits = 0;
#if FLOATS
    if (word < width)
        bits = *(__global const uint *)(source + word * column_step);
#else
    for (int byte = 0; byte < min(4, width - 4 * word); byte++)
        bits |= (uint)source[(4 * word + byte) * column_step] << (8 * byte);
#endif
    ROW(uint, aligned, 0, row)[word] = bits;
}
