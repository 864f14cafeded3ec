/* One generation of 64x64 cells in vectors: the base case of the bitboard and of HashLife.
 *
 * A row is one word, with x rising from bit 0. Row y is lane y / VECTORS of vector y % VECTORS, so
 * the rows above and below are the same lane of the vectors before and after, and only the first
 * and last vectors need their lanes moved. What enters at the rim is wrong, and spreads inwards by
 * one cell a generation. */
#ifndef COMMON_SQUARE_H
#define COMMON_SQUARE_H

#include "common/gates.h"
#include "common/logic.h"

enum { SQUARE_SIDE = 64, VECTORS = SQUARE_SIDE / VECTOR_WORDS };

/* The rows above the first vector, given the last, and the reverse. They wrap around. */
KERNEL_INLINE Vector rows_above(Vector last)
{
    return SHUFFLE(last, last, ROTATED, VECTOR_WORDS - 1);
}

KERNEL_INLINE Vector rows_below(Vector first)
{
    return SHUFFLE(first, first, ROTATED, 1);
}

/* The sums of three consecutive vectors, moving down a square. Each is computed once, before its
 * vector may be overwritten. */
typedef struct Sums {
    RowSum above, here, below;
    RowSum last, beyond;
} Sums;

KERNEL_INLINE Sums sums_start(const Vector square[VECTORS])
{
    const RowSum first = row_sum(square[0]), last = row_sum(square[VECTORS - 1]);
    return (Sums){.here = {rows_above(last.ones), rows_above(last.rest)},
                  .below = first,
                  .last = last,
                  .beyond = {rows_below(first.ones), rows_below(first.rest)}};
}

KERNEL_INLINE void sums_move_to(Sums *sums, const Vector square[VECTORS], unsigned index)
{
    sums->above = sums->here;
    sums->here = sums->below;
    if (index + 2 < VECTORS)
        sums->below = row_sum(square[index + 1]);
    else
        sums->below = index + 2 == VECTORS ? sums->last : sums->beyond;
}

KERNEL_INLINE void square_step_life(Vector square[VECTORS])
{
    Sums sums = sums_start(square);
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i += 2) {
        sums_move_to(&sums, square, i);
        const RowSum above = sums.above;
        sums_move_to(&sums, square, i + 1);
        life_pair(above, sums.above, sums.here, sums.below, &square[i], &square[i + 1]);
    }
}

/* Not inlined, to keep its large frame out of its callers' way. */
__attribute__((noinline)) static void square_interpret(Vector square[VECTORS],
                                                       const Circuit *circuit)
{
    Vector slots[CIRCUIT_MAX_SLOTS * VECTORS];
    Sums sums = sums_start(square);
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i++) {
        sums_move_to(&sums, square, i);
        if (i % 2)
            circuit_put_sums(slots, VECTORS, i, sums.above, sums.here, sums.below, square[i]);
        else
            circuit_put_sums(slots, VECTORS, i, sums.here, sums.below, sums.above, square[i]);
    }
    if (circuit->reads_neighbours) {
        UNROLLED
        for (unsigned i = 0; i < VECTORS; i++) {
            circuit_put_row(slots, VECTORS, i, 0,
                            i > 0 ? square[i - 1] : rows_above(square[VECTORS - 1]));
            circuit_put_row(slots, VECTORS, i, 1, square[i]);
            circuit_put_row(slots, VECTORS, i, 2,
                            i + 1 < VECTORS ? square[i + 1] : rows_below(square[0]));
        }
    }
    const Vector *next = circuit_run(circuit, slots, VECTORS);
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i++)
        square[i] = next[i];
}

KERNEL_INLINE void square_step(Vector square[VECTORS], const Logic *logic)
{
    Vector spills[X86_SPILLS];
    if (logic->native)
        logic->native(square, spills);
    else
        square_interpret(square, &logic->circuit);
}

#endif
