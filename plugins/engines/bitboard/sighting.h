/* Finding that an area holds only one small object, and writing out its fate from the memo. For
 * kernel.c only. */
#ifndef BITBOARD_SIGHTING_H
#define BITBOARD_SIGHTING_H

#include "area.h"
#include "memo.h"

/* Whether an area in row order holds only one small object. */
KERNEL_INLINE bool sight(const Area *area, uint64_t columns, Sighting *sighting)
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
    *sighting = (Sighting){NULL, object, left, top};
    return true;
}

/* Returns the tile's news. */
KERNEL_INLINE unsigned write_fate(const Job *job, const Sighting *sighting, const uint64_t *fate)
{
    const int left = sighting->left;
    const int rightwards = left > FATE_COLUMN ? left - FATE_COLUMN : 0;
    const int leftwards = left < FATE_COLUMN ? FATE_COLUMN - left : 0;
    const uint64_t *rows = fate + (2 * HALO - sighting->top);
    Area area;
    UNROLLED
    for (unsigned i = 0; i < CORE_VECTORS; i++)
        area.at[HALO_VECTORS + i] = vector_load(rows + i * LANES) << rightwards >> leftwards;
    return write_two_states(&area, job, sighting->around[SELF], NULL);
}

#endif
