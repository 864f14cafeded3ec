/* Synthesis works on truth tables of 512 bits. To build a function that matters only on some
 * neighbourhoods, it looks for a signal that already agrees there, then for one gate over known
 * signals, and failing that splits the neighbourhoods on an input and builds each half. The order
 * of the splits decides the size, so several orders are tried and the shortest circuit is kept. */
#include "common/circuit.h"

#include <string.h>

enum {
    NEIGHBOURHOODS = 512,
    MAX_SIGNALS = CIRCUIT_INPUTS + CIRCUIT_MAX_GATES,
    NO_SIGNAL = MAX_SIGNALS,
    /* Comparisons of truth tables to spend on trying orders: a millisecond or two. */
    EFFORT = 400000,
    MAX_ATTEMPTS = 200
};

typedef struct Truth {
    uint64_t words[NEIGHBOURHOODS / 64];
} Truth;

/* Until slots are assigned, a gate's operands are signals: the inputs, then each gate's result. */
typedef struct Draft {
    Truth signals[MAX_SIGNALS];
    Gate gates[CIRCUIT_MAX_GATES];
    unsigned gate_count;
    bool overflowed;
    bool totalistic; /* gates may read only the centre and the sum */
    bool shares;     /* gates may be used twice */
    uint8_t order[CIRCUIT_INPUTS];
    uint64_t effort;
} Draft;

static Truth combine(GateKind kind, const Truth *a, const Truth *b, const Truth *c)
{
    Truth out;
    for (unsigned i = 0; i < NEIGHBOURHOODS / 64; i++) {
        const uint64_t x = a->words[i], y = b->words[i], z = c->words[i];
        const uint64_t results[] = {(x & y) | (~x & z), x & y, x | y, x ^ y, x & ~y, ~x};
        out.words[i] = results[kind];
    }
    return out;
}

static Truth combine_two(GateKind kind, const Truth *a, const Truth *b)
{
    return combine(kind, a, b, b);
}

static bool agree(const Truth *a, const Truth *b, const Truth *care)
{
    for (unsigned i = 0; i < NEIGHBOURHOODS / 64; i++)
        if ((a->words[i] ^ b->words[i]) & care->words[i])
            return false;
    return true;
}

static bool is_constant(const Truth *truth, const Truth *care, bool value)
{
    return agree(truth, value ? care : &(Truth){{0}}, care);
}

static bool is_neighbour(unsigned signal)
{
    return signal < CIRCUIT_SUM_1 && signal != CIRCUIT_CENTRE;
}

static bool is_usable(const Draft *draft, unsigned signal)
{
    return signal < CIRCUIT_INPUTS ? !(draft->totalistic && is_neighbour(signal)) : draft->shares;
}

static unsigned find_signal(Draft *draft, const Truth *goal, const Truth *care)
{
    const unsigned count = CIRCUIT_INPUTS + draft->gate_count;
    draft->effort += count;
    for (unsigned signal = 0; signal < count; signal++)
        if (is_usable(draft, signal) && agree(&draft->signals[signal], goal, care))
            return signal;
    return NO_SIGNAL;
}

static unsigned add_gate(Draft *draft, GateKind kind, unsigned a, unsigned b, unsigned c)
{
    if (draft->gate_count == CIRCUIT_MAX_GATES) {
        draft->overflowed = true;
        return 0;
    }
    const unsigned out = CIRCUIT_INPUTS + draft->gate_count;
    draft->gates[draft->gate_count++] = (Gate){.kind = (uint16_t)kind,
                                               .a = (uint16_t)a,
                                               .b = (uint16_t)b,
                                               .c = (uint16_t)c,
                                               .out = (uint16_t)out};
    draft->signals[out] = combine(kind, &draft->signals[a], &draft->signals[b], &draft->signals[c]);
    return out;
}

/* Gives a signal that agrees with `goal` wherever `care` is set, or NO_SIGNAL. */
typedef unsigned (*Source)(Draft *draft, const Truth *goal, const Truth *care);

/* Builds the goal as one gate over the signal `on` and what `source` gives. */
static unsigned split(Draft *draft, const Truth *goal, const Truth *care, unsigned on,
                      Source source)
{
    const Truth high = combine_two(GATE_AND, care, &draft->signals[on]);
    const Truth low = combine_two(GATE_AND_NOT, care, &draft->signals[on]);
    GateKind kind = GATE_SELECT;
    if (is_constant(goal, &low, false))
        kind = GATE_AND;
    else if (is_constant(goal, &high, false))
        kind = GATE_AND_NOT;
    else if (is_constant(goal, &high, true))
        kind = GATE_OR;

    const unsigned first = source(draft, goal, kind == GATE_AND ? &high : &low);
    if (first == NO_SIGNAL)
        return NO_SIGNAL;
    if (kind != GATE_SELECT)
        return add_gate(draft, kind, first, on, on);
    const Truth flipped = combine_two(GATE_XOR, &draft->signals[first], &draft->signals[on]);
    if (agree(&flipped, goal, care))
        return add_gate(draft, GATE_XOR, first, on, on);
    const unsigned second = source(draft, goal, &high);
    return second == NO_SIGNAL ? NO_SIGNAL : add_gate(draft, GATE_SELECT, on, second, first);
}

static unsigned find_gate(Draft *draft, const Truth *goal, const Truth *care)
{
    const Truth inverse = combine_two(GATE_NOT, goal, goal);
    unsigned found = find_signal(draft, &inverse, care);
    if (found != NO_SIGNAL)
        return add_gate(draft, GATE_NOT, found, found, found);
    const unsigned count = CIRCUIT_INPUTS + draft->gate_count;
    for (unsigned on = 0; on < count && found == NO_SIGNAL; on++) {
        if (!is_usable(draft, on))
            continue;
        const Truth rest = combine_two(GATE_XOR, goal, &draft->signals[on]);
        const unsigned other = find_signal(draft, &rest, care);
        found = other != NO_SIGNAL ? add_gate(draft, GATE_XOR, other, on, on)
                                   : split(draft, goal, care, on, find_signal);
    }
    return found;
}

/* Always succeeds: where no input varies, the goal and the centre are both constant. */
static unsigned build(Draft *draft, const Truth *goal, const Truth *care)
{
    unsigned found = find_signal(draft, goal, care);
    if (found == NO_SIGNAL)
        found = find_gate(draft, goal, care);
    for (unsigned i = 0; i < CIRCUIT_INPUTS && found == NO_SIGNAL; i++) {
        const unsigned on = draft->order[i];
        const Truth *input = &draft->signals[on];
        if (is_usable(draft, on) && !is_constant(input, care, false) &&
            !is_constant(input, care, true))
            found = split(draft, goal, care, on, build);
    }
    return found;
}

/* Copies the draft, giving each signal a slot that is free from its last use on. Fails if there
 * are too few slots. */
static bool assign_slots(const Draft *draft, unsigned result, Circuit *circuit)
{
    uint16_t last_use[MAX_SIGNALS] = {0}, slot_of[MAX_SIGNALS] = {0};
    uint16_t busy_until[CIRCUIT_MAX_SLOTS] = {0};
    for (unsigned i = 0; i < draft->gate_count; i++) {
        const Gate *gate = &draft->gates[i];
        last_use[gate->a] = last_use[gate->b] = last_use[gate->c] = (uint16_t)i;
    }
    last_use[result] = CIRCUIT_MAX_GATES;
    for (unsigned input = 0; input < CIRCUIT_INPUTS; input++)
        slot_of[input] = (uint16_t)input;

    circuit->reads_neighbours = is_neighbour(result);
    for (unsigned i = 0; i < draft->gate_count; i++) {
        const Gate *gate = &draft->gates[i];
        uint16_t slot = CIRCUIT_INPUTS;
        while (slot < CIRCUIT_MAX_SLOTS && busy_until[slot] > i)
            slot++;
        if (slot == CIRCUIT_MAX_SLOTS)
            return false;
        busy_until[slot] = last_use[gate->out];
        slot_of[gate->out] = slot;
        circuit->gates[i] = (Gate){.kind = gate->kind,
                                   .a = slot_of[gate->a],
                                   .b = slot_of[gate->b],
                                   .c = slot_of[gate->c],
                                   .out = slot};
        if (is_neighbour(gate->a) || is_neighbour(gate->b) || is_neighbour(gate->c))
            circuit->reads_neighbours = true;
    }
    circuit->gate_count = draft->gate_count;
    circuit->result = slot_of[result];
    return true;
}

static void attempt(Draft *draft, const Truth *goal, Circuit *best)
{
    Truth everywhere;
    memset(&everywhere, 0xFF, sizeof everywhere);
    draft->gate_count = 0;
    draft->overflowed = false;
    const unsigned result = build(draft, goal, &everywhere);
    Circuit circuit = {0};
    if (!draft->overflowed && draft->gate_count < best->gate_count &&
        assign_slots(draft, result, &circuit))
        *best = circuit;
}

static void set_bit(Truth *truth, unsigned index, unsigned value)
{
    truth->words[index / 64] |= (uint64_t)(value & 1) << index % 64;
}

/* Fills in the inputs' truth tables, and returns the rule's. */
static Truth tabulate(Draft *draft, const uint8_t table[NEIGHBOURHOODS])
{
    Truth goal = {{0}};
    memset(draft->signals, 0, CIRCUIT_INPUTS * sizeof(Truth));
    draft->totalistic = true;
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        const unsigned sum = (unsigned)__builtin_popcount(cells), centre = cells & 16;
        for (unsigned cell = 0; cell < 9; cell++)
            set_bit(&draft->signals[cell], cells, cells >> (8 - cell));
        for (unsigned bit = 0; bit < 4; bit++)
            set_bit(&draft->signals[CIRCUIT_SUM_1 + bit], cells, sum >> bit);
        set_bit(&goal, cells, table[cells]);

        const unsigned packed = (1U << (sum - centre / 16)) - 1;
        if (table[cells] != table[(packed & 15) | centre | (packed & ~15U) << 1])
            draft->totalistic = false;
    }
    return goal;
}

static void shuffle(uint8_t *items, unsigned count, uint32_t *seed)
{
    for (; count > 1; count--) {
        *seed = *seed * 1664525 + 1013904223;
        const unsigned other = (*seed >> 16) % count;
        const uint8_t item = items[other];
        items[other] = items[count - 1];
        items[count - 1] = item;
    }
}

void circuit_compile(Circuit *circuit, const uint8_t table[512])
{
    enum { SUMS = 5 }; /* the centre included */
    static const uint8_t sums_first[CIRCUIT_INPUTS] = {12, 11, 10, 9, 4, 1, 3, 5, 7, 0, 2, 6, 8};
    static const uint8_t cells_first[CIRCUIT_INPUTS] = {4, 0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12};
    Draft draft;
    const Truth goal = tabulate(&draft, table);
    draft.effort = 0;
    circuit->gate_count = CIRCUIT_MAX_GATES + 1;

    /* A plain tree over the nine cells always fits: under 512 gates, and a slot for each level. */
    draft.shares = false;
    memcpy(draft.order, cells_first, sizeof draft.order);
    attempt(&draft, &goal, circuit);

    draft.shares = true;
    attempt(&draft, &goal, circuit);
    memcpy(draft.order, sums_first, sizeof draft.order);
    uint32_t seed = 1;
    for (unsigned i = 0; i < MAX_ATTEMPTS && (i == 0 || draft.effort < EFFORT); i++) {
        attempt(&draft, &goal, circuit);
        shuffle(draft.order, SUMS, &seed);
        shuffle(draft.order + SUMS, CIRCUIT_INPUTS - SUMS, &seed);
    }
}
