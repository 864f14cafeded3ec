/* One generation as logic on vectors, where each word is a row of cells with x rising from bit 0.
 * The caller lines up the rows above and below. */
#ifndef COMMON_GATES_H
#define COMMON_GATES_H

#include "common/circuit.h"
#include "common/vector.h"

/* The number of live cells among three side by side. One sum serves three rows of results. */
typedef struct RowSum {
    Vector ones;
    Vector rest; /* with AVX-512 the twos; otherwise whether the three cells differ */
} RowSum;

/* life_pair is B3/S23 for two rows of cells, one above the other, given the sums of four rows. Both
 * results share the work on the two inner sums.
 *
 * A cell lives if its three sums total 3, or 4 with a live centre. Counted as (ones, twos), 3 is
 * (1, 1) or (3, 0), and 4 is (2, 1) or (0, 2). So if the three ones are mixed there must be one
 * two, and otherwise none or two, as the ones say. The parity of the twos is tested apart; given
 * that, the two inner rows settle the rest. */

#ifdef BUILD_AVX512

/* A ternary instruction overwrites its first input, and a copy costs as much as a gate. So each
 * first input is one that is not needed again. */

KERNEL_INLINE RowSum row_sum(Vector cells)
{
    enum { A = TABLE_A, B = TABLE_B, C = TABLE_C };
    const Vector east = cells >> 1, ones = vector_parity(cells + cells, east, cells);
    return (RowSum){ones, TERNARY(east, cells, ones, (A & B) | ((A ^ B) & ~C))};
}

KERNEL_INLINE Vector twos_of(RowSum sum)
{
    return sum.rest;
}

KERNEL_INLINE void life_pair(RowSum above, RowSum upper, RowSum lower, RowSum below,
                             Vector *upper_cells, Vector *lower_cells)
{
    enum { A = TABLE_A, B = TABLE_B, C = TABLE_C, DIFFER = (A ^ B) | C };
    const Vector ones = upper.ones ^ lower.ones, twos = upper.rest ^ lower.rest;
    const Vector bad_if_mixed = upper.rest & lower.rest;
    const Vector good_if_alike = TERNARY(upper.rest, lower.rest, upper.ones, (A | B) ^ C);
    const Vector hopeful[2] = {TERNARY(*upper_cells, ones, above.ones, A | (B ^ C)),
                               TERNARY(*lower_cells, ones, below.ones, A | (B ^ C))};
    const Vector mixed[2] = {TERNARY(above.ones, upper.ones, ones, DIFFER),
                             TERNARY(upper.ones, below.ones, ones, DIFFER)};
    const Vector wrong_parity[2] = {vector_parity(above.rest, twos, mixed[0]),
                                    vector_parity(twos, below.rest, mixed[1])};
    Vector *const cells[2] = {upper_cells, lower_cells};
    UNROLLED
    for (unsigned i = 0; i < 2; i++) {
        const Vector good = TERNARY(mixed[i], bad_if_mixed, good_if_alike, (A & ~B) | (~A & C));
        *cells[i] = TERNARY(hopeful[i], good, wrong_parity[i], A & B & ~C);
    }
}

#else

/* With two inputs a gate, a row takes 5 operations for its sum and 13 for its result. These are the
 * fewest that a random search of equivalent circuits found. */

KERNEL_INLINE RowSum row_sum(Vector cells)
{
    const Vector east = cells >> 1, unlike_east = cells ^ east;
    const Vector unlike_west = unlike_east + unlike_east;
    return (RowSum){unlike_west ^ east, unlike_west | unlike_east};
}

KERNEL_INLINE Vector twos_of(RowSum sum)
{
    return sum.ones ^ sum.rest;
}

KERNEL_INLINE void life_pair(RowSum above, RowSum upper, RowSum lower, RowSum below,
                             Vector *upper_cells, Vector *lower_cells)
{
    const Vector ones = upper.ones ^ lower.ones, both_twos = twos_of(upper) & twos_of(lower);
    const Vector parity = twos_of(upper) ^ lower.rest, one_two_needed = parity | ones;
    const RowSum outer[2] = {above, below};
    Vector *const cells[2] = {upper_cells, lower_cells};
    UNROLLED
    for (unsigned i = 0; i < 2; i++) {
        const Vector unlike = outer[i].ones ^ lower.ones;
        const Vector good = (one_two_needed | unlike) ^ both_twos;
        const Vector wrong_parity = (ones & ~unlike) ^ parity ^ outer[i].rest;
        *cells[i] = (*cells[i] | (ones ^ outer[i].ones)) & good & ~wrong_parity;
    }
}

#endif

/* A circuit works on `slots`: CIRCUIT_MAX_SLOTS arrays of `count` vectors, end to end. Fill in
 * the inputs, for each index below `count`, then run it. `count` should be a constant. */

KERNEL_INLINE Vector *circuit_slot(Vector *slots, size_t count, unsigned slot)
{
    return slots + slot * count;
}

/* The inputs that every circuit may read. */
KERNEL_INLINE void circuit_put_sums(Vector *slots, size_t count, size_t index, RowSum a, RowSum b,
                                    RowSum c, Vector centre)
{
    const Vector carry = vector_majority(a.ones, b.ones, c.ones);
    const Vector twos = vector_parity(twos_of(a), twos_of(b), twos_of(c));
    const Vector fours = vector_majority(twos_of(a), twos_of(b), twos_of(c));
    circuit_slot(slots, count, CIRCUIT_CENTRE)[index] = centre;
    circuit_slot(slots, count, CIRCUIT_SUM_1)[index] = vector_parity(a.ones, b.ones, c.ones);
    circuit_slot(slots, count, CIRCUIT_SUM_2)[index] = twos ^ carry;
    circuit_slot(slots, count, CIRCUIT_SUM_4)[index] = fours ^ (twos & carry);
    circuit_slot(slots, count, CIRCUIT_SUM_8)[index] = fours & twos & carry;
}

/* The inputs that only a circuit with `reads_neighbours` needs. `row` is 0 for the row above, 1
 * for the cell's own and 2 for the row below. */
KERNEL_INLINE void circuit_put_row(Vector *slots, size_t count, size_t index, unsigned row,
                                   Vector cells)
{
    circuit_slot(slots, count, 3 * row)[index] = cells + cells;
    circuit_slot(slots, count, 3 * row + 1)[index] = cells;
    circuit_slot(slots, count, 3 * row + 2)[index] = cells >> 1;
}

KERNEL_INLINE Vector gate_apply(GateKind kind, Vector a, Vector b, Vector c)
{
    switch (kind) {
    case GATE_AND:
        return a & b;
    case GATE_OR:
        return a | b;
    case GATE_XOR:
        return a ^ b;
    case GATE_AND_NOT:
        return a & ~b;
    case GATE_NOT:
        return ~a;
    default:
        return vector_select(a, b, c);
    }
}

KERNEL_INLINE void gate_run(GateKind kind, const Gate *gate, Vector *slots, size_t count)
{
    const Vector *a = circuit_slot(slots, count, gate->a), *b = circuit_slot(slots, count, gate->b);
    const Vector *c = circuit_slot(slots, count, gate->c);
    Vector *out = circuit_slot(slots, count, gate->out);
    UNROLLED
    for (size_t i = 0; i < count; i++)
        out[i] = gate_apply(kind, a[i], b[i], c[i]);
}

/* Returns the next states: `count` vectors within `slots`. The inputs are left as they were. */
KERNEL_INLINE const Vector *circuit_run(const Circuit *circuit, Vector *slots, size_t count)
{
    const Gate *end = circuit->gates + circuit->gate_count;
    for (const Gate *gate = circuit->gates; gate < end; gate++) {
        /* Each branch is a loop of its own, with the kind known. */
        if (gate->kind == GATE_SELECT)
            gate_run(GATE_SELECT, gate, slots, count);
        else if (gate->kind == GATE_AND_NOT)
            gate_run(GATE_AND_NOT, gate, slots, count);
        else if (gate->kind == GATE_AND)
            gate_run(GATE_AND, gate, slots, count);
        else if (gate->kind == GATE_XOR)
            gate_run(GATE_XOR, gate, slots, count);
        else if (gate->kind == GATE_OR)
            gate_run(GATE_OR, gate, slots, count);
        else
            gate_run(GATE_NOT, gate, slots, count);
    }
    return circuit_slot(slots, count, circuit->result);
}

#endif
