#include "core/reductions/float64.cl"

// floor(value * scale + shift) in float64, and at least 0.
static int float_bin(float value, ulong scale, ulong shift) {
    const f64 position = f64_add(f64_mul(f64_from(value), f64_of_bits(scale)), f64_of_bits(shift));
    const int nearest = clamp(f64_round(position), 0l, (long)INT_MAX);
    return nearest - (nearest > 0 && f64_less(position, f64_from(nearest)));
}
