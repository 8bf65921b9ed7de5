// IEEE 754 float64 arithmetic on the bits in a ulong, for devices without it. It rounds half to even.

#define SOFT_SIGN 0x8000000000000000ul
#define SOFT_INFINITY 0x7ff0000000000000ul
#define SOFT_NAN 0x7ff8000000000000ul
#define SOFT_DIGITS 52
#define SOFT_BIAS 1023
#define SINGLE_DIGITS 23
#define SINGLE_BIAS 127
// So low that a zero never decides where a sum is aligned.
#define ZERO_EXPONENT (-8192)
// One copy of each long routine serves all lanes.
#define ROUTINE static __attribute__((noinline))

// A magnitude: digits * 2^exponent.
typedef struct { ulong digits; int exponent; } Unpacked;
typedef struct { ulong high, low; } Wide;

INLINE bool soft_is_zero(ulong x) { return (x & ~SOFT_SIGN) == 0; }
INLINE bool soft_is_finite(ulong x) { return (x & ~SOFT_SIGN) < SOFT_INFINITY; }
INLINE bool soft_is_nan(ulong x) { return (x & ~SOFT_SIGN) > SOFT_INFINITY; }
INLINE bool soft_ordered(ulong x, ulong y) { return !soft_is_nan(x) && !soft_is_nan(y); }
// Integers that compare as the numbers do.
INLINE long soft_rank(ulong x) { return x & SOFT_SIGN ? -(long)(x & ~SOFT_SIGN) : (long)x; }

// A finite number without its sign, in either format. The digits' top bit is set unless it is zero.
INLINE Unpacked unpack(ulong magnitude, int places, int bias)
{
    const int biased = (int)(magnitude >> places);
    const ulong digits = (magnitude & ((1ul << places) - 1)) | (ulong)(biased != 0) << places;
    const int shift = (int)clz(digits);
    const Unpacked number = {digits << shift, digits ? max(biased, 1) - bias - places - shift : ZERO_EXPONENT};
    return number;
}
INLINE Unpacked soft_unpack(ulong x) { return unpack(x & ~SOFT_SIGN, SOFT_DIGITS, SOFT_BIAS); }

// digits * 2^exponent, rounded to either format. Any digits lost before must have set the lowest bit.
INLINE ulong pack(ulong digits, int exponent, int places, int bias)
{
    const int shift = (int)clz(digits), biased = exponent - shift + 63 + bias;
    const int dropped = 63 - places + max(1 - biased, 0);
    if (digits == 0 || dropped > 64)
        return 0;
    if (biased > 2 * bias)
        return (ulong)(2 * bias + 1) << places;
    const ulong kept = digits << shift >> 1 >> (dropped - 1), rest = digits << shift << (64 - dropped);
    // The leading digit, and a carry from rounding, run on into the exponent.
    return ((ulong)max(biased - 1, 0) << places) + kept + (rest > SOFT_SIGN - (kept & 1));
}
INLINE ulong soft_pack(ulong digits, int exponent) { return pack(digits, exponent, SOFT_DIGITS, SOFT_BIAS); }

// Shifts right. The lowest bit is set if anything was lost.
INLINE Wide shifted_down(Wide x, int distance)
{
    if (distance >= 64) {
        x.low = x.high | (x.low != 0);
        x.high = 0;
        distance = min(distance - 64, 63);
    }
    if (distance > 0) {
        x.low = x.high << (64 - distance) | x.low >> distance | (x.low << (64 - distance) != 0);
        x.high >>= distance;
    }
    return x;
}

// Far cheaper than an fma with 1, which matters to a sum over an image.
ROUTINE ulong soft_add(ulong x, ulong y)
{
    const ulong larger = (x & ~SOFT_SIGN) < (y & ~SOFT_SIGN) ? y : x, smaller = x ^ y ^ larger;
    if (!soft_is_finite(larger))
        return (x ^ y) == SOFT_SIGN ? SOFT_NAN : larger;
    const Unpacked a = soft_unpack(larger), b = soft_unpack(smaller);
    const int distance = min(a.exponent - b.exponent + 1, 63);  // one more leaves room for a carry
    const ulong aligned = b.digits >> distance | (b.digits << (64 - distance) != 0);
    const ulong sum = (a.digits >> 1) + ((x ^ y) & SOFT_SIGN ? -aligned : aligned);
    return ((sum ? larger : x & y) & SOFT_SIGN) | soft_pack(sum, a.exponent + 1);
}

ROUTINE ulong soft_fma(ulong x, ulong y, ulong z)
{
    ulong sign = (x ^ y) & SOFT_SIGN;
    const bool subtracts = sign != (z & SOFT_SIGN);
    if (!soft_ordered(x, y) || soft_is_nan(z))
        return SOFT_NAN;
    if (!soft_is_finite(x) || !soft_is_finite(y))
        return soft_is_zero(x) || soft_is_zero(y) || (subtracts && !soft_is_finite(z)) ? SOFT_NAN : sign | SOFT_INFINITY;
    if (!soft_is_finite(z))
        return z;

    // Both terms get 126 bits, which leaves room for a carry and a sign.
    const Unpacked a = soft_unpack(x), b = soft_unpack(y), c = soft_unpack(z);
    const int product_exponent = a.exponent + b.exponent + 2, addend_exponent = c.exponent - 62;
    const int exponent = max(product_exponent, addend_exponent);
    Wide sum = {mul_hi(a.digits >> 1, b.digits >> 1), (a.digits >> 1) * (b.digits >> 1)}, addend = {c.digits >> 2, 0};
    sum = shifted_down(sum, exponent - product_exponent);
    addend = shifted_down(addend, exponent - addend_exponent);
    if (subtracts) {
        sum.high -= addend.high + (sum.low < addend.low);
        sum.low -= addend.low;
        if ((sum.high | sum.low) == 0)
            return 0;
        if (sum.high & SOFT_SIGN) {
            sum.high = -sum.high - (sum.low != 0);
            sum.low = -sum.low;
            sign ^= SOFT_SIGN;
        }
    } else {
        sum.low += addend.low;
        sum.high += addend.high + (sum.low < addend.low);
    }
    const int excess = 64 - (int)clz(sum.high);
    return sign | soft_pack(shifted_down(sum, excess).low, exponent + excess);
}

ROUTINE ulong soft_divide(ulong x, ulong y)
{
    const ulong sign = (x ^ y) & SOFT_SIGN;
    if (!soft_ordered(x, y) || (soft_is_zero(x) && soft_is_zero(y)) || (!soft_is_finite(x) && !soft_is_finite(y)))
        return SOFT_NAN;
    if (!soft_is_finite(x) || soft_is_zero(y))
        return sign | SOFT_INFINITY;
    if (!soft_is_finite(y))
        return sign;
    const Unpacked a = soft_unpack(x), b = soft_unpack(y);
    const ulong divisor = b.digits >> 1;
    const int places = SOFT_DIGITS + 4;
    ulong rest = a.digits >> 1, quotient = 0;
    for (int place = 0; place <= places; place++) {
        const bool fits = rest >= divisor;
        quotient = quotient << 1 | fits;
        rest = (fits ? rest - divisor : rest) << 1;
    }
    return sign | soft_pack(quotient | (rest != 0), a.exponent - b.exponent - places);
}

// Finds a digit of the root from each pair of digits, as on paper.
ROUTINE ulong soft_sqrt(ulong x)
{
    if (soft_is_zero(x) || x == SOFT_INFINITY)
        return x;
    if (x > SOFT_INFINITY)
        return SOFT_NAN;
    const Unpacked number = soft_unpack(x);
    const int odd = number.exponent & 1, places = SOFT_DIGITS + 4;
    ulong pairs = number.digits >> odd, rest = 0, root = 0;
    for (int place = 0; place < places; place++, pairs <<= 2) {
        const ulong trial = 4 * root + 1;
        rest = 4 * rest + (pairs >> 62);
        root = 2 * root + (rest >= trial);
        rest -= rest >= trial ? trial : 0;
    }
    return soft_pack(root | (rest != 0), (number.exponent + odd + 64) / 2 - places);
}

ROUTINE ulong soft_from_unsigned(ulong value) { return soft_pack(value, 0); }
INLINE ulong soft_from_signed(long value) { return ((ulong)value & SOFT_SIGN) | soft_from_unsigned(abs(value)); }

ROUTINE ulong soft_from_float(float value)
{
    const ulong sign = (ulong)as_uint(value) << 32 & SOFT_SIGN;
    if (!isfinite(value))
        return isnan(value) ? SOFT_NAN : sign | SOFT_INFINITY;
    const Unpacked number = unpack(as_uint(fabs(value)), SINGLE_DIGITS, SINGLE_BIAS);
    return sign | soft_pack(number.digits, number.exponent);
}

ROUTINE float soft_to_float(ulong x)
{
    const Unpacked number = soft_unpack(x);
    const ulong magnitude = pack(number.digits, number.exponent, SINGLE_DIGITS, SINGLE_BIAS);
    return soft_is_nan(x) ? NAN : as_float((uint)((x & SOFT_SIGN) >> 32 | magnitude));
}

// Drops the fraction, as a cast does.
ROUTINE ulong soft_to_integer(ulong x)
{
    const Unpacked number = soft_unpack(x);
    const ulong magnitude = number.exponent > -64 ? number.digits >> max(-number.exponent, 0) : 0;
    return x & SOFT_SIGN ? -magnitude : magnitude;
}
