/* One generation as logic on vectors, where every bit is a cell. The caller lines the neighbours
 * up, so any layout of cells will do. */
#ifndef COMMON_GATES_H
#define COMMON_GATES_H

#include "common/circuit.h"
#include "common/vector.h"

/* The number of live cells among three side by side. One sum serves three rows of results. */
typedef struct RowSum {
    Vector ones, twos;
} RowSum;

KERNEL_INLINE RowSum row_sum(Vector west, Vector centre, Vector east)
{
    return (RowSum){vector_parity(west, east, centre), vector_majority(west, east, centre)};
}

/* B3/S23: the nine cells sum to 3, or to 4 with a live centre. The order of the sums is free, and
 * without ternary logic two calls with the same first two sums share the work on them. */
KERNEL_INLINE Vector life_next(RowSum a, RowSum b, RowSum c, Vector centre)
{
    const Vector odd = vector_parity(a.ones, b.ones, c.ones);
#ifdef BUILD_AVX512
    /* With the sum as (ones, twos), 3 is (1, 1) or (3, 0), and 4 is (2, 1) or (0, 2). Three bits
     * are mixed when they sum to 1 or 2. */
    enum { A = TERNARY_A, B = TERNARY_B, C = TERNARY_C, MIXED = (A ^ B) | (A ^ C) };
    const Vector ones_mixed = TERNARY(a.ones, b.ones, c.ones, MIXED);
    const Vector twos_mixed = TERNARY(a.twos, b.twos, c.twos, MIXED);
    const Vector twos_odd = vector_parity(a.twos, b.twos, c.twos);
    const Vector fits = TERNARY(twos_mixed, ones_mixed, odd, A ^ (~B & C));
    const Vector three_or_four = TERNARY(fits, ones_mixed, twos_odd, A & ~(B ^ C));
    return TERNARY(three_or_four, odd, centre, A & (B | C));
#else
    /* Four bits of weight two remain: one of them must be set if the sum is odd, else two. */
    const Vector carry = vector_majority(a.ones, b.ones, c.ones);
    const Vector twos = vector_parity(a.twos, b.twos, c.twos);
    const Vector fours = vector_majority(a.twos, b.twos, c.twos);
    const Vector one_or_two = fours ^ (twos | carry);
    const Vector wrong_parity = odd ^ (twos ^ carry);
    return (odd | centre) & one_or_two & ~wrong_parity;
#endif
}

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
    const Vector twos = vector_parity(a.twos, b.twos, c.twos);
    const Vector fours = vector_majority(a.twos, b.twos, c.twos);
    circuit_slot(slots, count, CIRCUIT_CENTRE)[index] = centre;
    circuit_slot(slots, count, CIRCUIT_SUM_1)[index] = vector_parity(a.ones, b.ones, c.ones);
    circuit_slot(slots, count, CIRCUIT_SUM_2)[index] = twos ^ carry;
    circuit_slot(slots, count, CIRCUIT_SUM_4)[index] = fours ^ (twos & carry);
    circuit_slot(slots, count, CIRCUIT_SUM_8)[index] = fours & twos & carry;
}

/* The inputs that only a circuit with `reads_neighbours` needs. `row` is 0 for the row above, 1
 * for the cell's own and 2 for the row below. */
KERNEL_INLINE void circuit_put_row(Vector *slots, size_t count, size_t index, unsigned row,
                                   Vector west, Vector centre, Vector east)
{
    circuit_slot(slots, count, 3 * row)[index] = west;
    circuit_slot(slots, count, 3 * row + 1)[index] = centre;
    circuit_slot(slots, count, 3 * row + 2)[index] = east;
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
    const Vector *a = circuit_slot(slots, count, gate->a);
    const Vector *b = circuit_slot(slots, count, gate->b);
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
