// QUOTIENT is a correctly rounded division of floats. OpenCL's own may be 2.5 units in the last place off.

#include "runtime/vectors.cl"

#if EXACT_DIVISION
#define QUOTIENT(a, b) ((a) / (b))
#else
EXACT_QUOTIENT()
#define QUOTIENT exact_quotient
#endif

// The same for each lane of two vectors, where there are 1 or 16.
#if EXACT_DIVISION || LANES == 1
#define LANE_QUOTIENT QUOTIENT
#elif LANES == 16
EXACT_QUOTIENT(16)
#define LANE_QUOTIENT exact_quotient16
#endif
