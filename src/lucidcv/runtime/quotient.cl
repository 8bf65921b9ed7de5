// QUOTIENT is a correctly rounded division of floats. OpenCL's own may be 2.5 units in the last place off.

#include "runtime/vectors.cl"

#if EXACT_DIVISION
#define QUOTIENT(a, b) ((a) / (b))
#else
EXACT_QUOTIENT()
#define QUOTIENT exact_quotient
#endif
