// An integer that is ordered as the float is, so that it can be sorted or selected by its digits. -0 comes before 0.
INLINE uint ordered_bits(float value)
{
    const uint bits = as_uint(value);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}
