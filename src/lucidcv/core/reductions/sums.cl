// A record of SLOTS numbers in float64, merged by adding them, or as FOLD says.

#include "float64.cl"

#define SUM 0
#define LARGEST 1
#define SMALLEST 2

typedef struct { f64 slots[SLOTS]; } Record;

INLINE f64 folded(f64 a, f64 b) { return FOLD == SUM ? f64_add(a, b) : FOLD == LARGEST ? f64_max(a, b) : f64_min(a, b); }

// What changes nothing when it is folded in.
#define NEUTRAL_SLOT f64_from(FOLD == SUM ? 0.0f : FOLD == LARGEST ? -INFINITY : INFINITY)

INLINE void merge_into(Record *a, Record b) {
    for (int i = 0; i < SLOTS; i++) a->slots[i] = folded(a->slots[i], b.slots[i]);
}

#include "merge_group.cl"
