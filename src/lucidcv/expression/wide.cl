// Clang's vectors of 32 and 64 lanes, under the names that OpenCL's own would have. So float64 is 64 floats here.

#define DECLARE_WIDTHS(type)                                    \
    typedef type type##32 __attribute__((ext_vector_type(32))); \
    typedef type type##64 __attribute__((ext_vector_type(64)));
DECLARE_WIDTHS(uchar) DECLARE_WIDTHS(char) DECLARE_WIDTHS(ushort) DECLARE_WIDTHS(short)
DECLARE_WIDTHS(uint) DECLARE_WIDTHS(int) DECLARE_WIDTHS(ulong) DECLARE_WIDTHS(long) DECLARE_WIDTHS(float)
#ifdef HAS_FP64
DECLARE_WIDTHS(double)
#endif

#define HOLDS32 HOLDS4
#define HOLDS64 HOLDS4
#define CONVERT32 CONVERT4
#define CONVERT64 CONVERT4

#define FMA_OF(part, a, b, c) fma(a.part, b.part, c.part)
#define FMA32(type, a, b, c) (type)(FMA_OF(lo, a, b, c), FMA_OF(hi, a, b, c))
#define FMA64(type, a, b, c) \
    (type)(FMA_OF(lo.lo, a, b, c), FMA_OF(lo.hi, a, b, c), FMA_OF(hi.lo, a, b, c), FMA_OF(hi.hi, a, b, c))
