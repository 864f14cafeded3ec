/* Life on as many areas as a vector has lanes, one area in each. For kernel.c only.
 *
 * A vector is then one row of every area, so each generation can leave out the rows that the rim
 * has spoilt, a seventh of the work, and no lanes move. With AVX-512 a single area stays in
 * registers instead. */
#ifndef BITBOARD_AREA_PER_LANE_H
#define BITBOARD_AREA_PER_LANE_H

#include "area.h"

enum { AREA_PER_LANE = VECTOR_WORDS <= MAX_WAITING };

/* Advances the rows from `row` to `end`, an even number. */
KERNEL_INLINE void lanes_step(Vector *row, const Vector *end)
{
    Vector upper = row[0];
    RowSum above = row_sum(row[-1]), upper_sum = row_sum(upper);
#pragma GCC unroll 2
    for (; row < end; row += 2) {
        Vector lower = row[1];
        const Vector next = row[2];
        const RowSum lower_sum = row_sum(lower), below = row_sum(next);
        life_pair(above, upper_sum, lower_sum, below, &upper, &lower);
        row[0] = upper;
        row[1] = lower;
        above = lower_sum;
        upper_sum = below;
        upper = next;
    }
}

/* Takes the areas in row order, and leaves their tiles' rows so. */
KERNEL_INLINE void lanes_run(Area areas[LANES], unsigned generations)
{
    Vector rows[AREA_SIDE], *vectors = (Vector *)areas;
    for (unsigned i = 0; i < VECTORS; i++)
        transpose(rows + i * LANES, 1, vectors + i, VECTORS);
    while (generations--)
        lanes_step(rows + HALO - generations, rows + HALO + TILE_SIDE + generations);
    for (unsigned i = HALO_VECTORS; i < HALO_VECTORS + CORE_VECTORS; i++)
        transpose(vectors + i, VECTORS, rows + i * LANES, 1);
}

#endif
