/* Finding that an area holds only one small object, and writing out its outcome from the cache. For
 * kernel.c only. */
#ifndef BITBOARD_LONE_OBJECT_H
#define BITBOARD_LONE_OBJECT_H

#include "area.h"
#include "object_cache.h"

/* Whether an area in row order holds only one small object. */
KERNEL_INLINE bool find_lone_object(const Area *area, uint64_t columns, LoneObject *lone)
{
    const int left = __builtin_ctzll(columns);
    if (columns >> left >> OBJECT_SIDE)
        return false;
    const uint64_t rows = area_rows(area);
    const int top = __builtin_ctzll(rows | UINT64_C(1) << (AREA_SIDE - OBJECT_SIDE));
    if (rows >> top >> OBJECT_SIDE)
        return false;
    const uint64_t *words = (const uint64_t *)area + top;
    uint64_t object = 0;
    UNROLLED
    for (int y = 0; y < OBJECT_SIDE; y++)
        object |= words[y] >> left << 8 * y;
    *lone = (LoneObject){NULL, object, left, top};
    return true;
}

/* Returns the tile's changes. */
KERNEL_INLINE unsigned write_outcome(const KernelJob *job, const LoneObject *lone,
                                     const uint64_t *outcome)
{
    const int left = lone->left;
    const int rightwards = left > OUTCOME_COLUMN ? left - OUTCOME_COLUMN : 0;
    const int leftwards = left < OUTCOME_COLUMN ? OUTCOME_COLUMN - left : 0;
    const uint64_t *rows = outcome + (2 * HALO - lone->top);
    Area area;
    UNROLLED
    for (unsigned i = 0; i < CORE_VECTORS; i++)
        area.at[HALO_VECTORS + i] = vector_load(rows + i * LANES) << rightwards >> leftwards;
    return write_two_states(&area, job, lone->around[SELF], NULL);
}

#endif
