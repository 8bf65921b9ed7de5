// What an element contributes to a total: the values of TERM.

#define VALUE 0
#define MAGNITUDE 1
#define SQUARE 2
#define NONZERO 3
#define BITS 4
#define BIT_PAIRS 5

// Defines a function that gives each lane's BITS or BIT_PAIRS, where no lane is above 255.
#define BIT_COUNTER(name, Lanes)                                                                      \
    INLINE Lanes name(Lanes value) {                                                                  \
        const Lanes fives = 0x55, threes = 0x33;                                                      \
        const Lanes pairs = TERM == BITS ? value - (value >> 1 & fives) : (value | value >> 1) & fives; \
        const Lanes nibbles = (pairs & threes) + (pairs >> 2 & threes);                               \
        return (nibbles + (nibbles >> 4)) & (Lanes)0x0f;                                              \
    }
