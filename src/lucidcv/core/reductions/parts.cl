// Arithmetic on PART, the type that an item accumulates in: an exact integer, or f64 if WIDE_PARTS.
// Where f64 is computed with integers there are no vectors of it, and LANES is 1.

#include "float64.cl"

#if WIDE_PARTS && !defined(HAS_FP64)
#define WIDEN(values) f64_from(values)
#define PLUS f64_add
#define MINUS f64_sub
#define TIMES f64_mul
#define LESS f64_less
#else
#define WIDEN(values) CONVERTED(PART, values)
#define PLUS(a, b) ((a) + (b))
#define MINUS(a, b) ((a) - (b))
#define TIMES(a, b) ((a) * (b))
#define LESS(a, b) ((a) < (b))
#endif

#if WIDE_PARTS
#define PART_OF(scalar) f64_from(scalar)
#define PART_TO_F64(part) (part)
#else
#define PART_OF(scalar) ((PART)(scalar))
#define PART_TO_F64(part) f64_from(part)
#endif

typedef VECTOR(PART) Parts;
