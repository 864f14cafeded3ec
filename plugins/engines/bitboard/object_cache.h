/* What becomes of small objects in a full pass. In most patterns that have run for a while, most
 * of the tiles awake hold nothing but a glider, and looking it up is cheaper than running it.
 *
 * The kernel only reads the cache, and notes an object that it missed. That one is learnt between
 * passes, so threads share the cache without locks. */
#ifndef BITBOARD_OBJECT_CACHE_H
#define BITBOARD_OBJECT_CACHE_H

#include "kernel.h"

enum {
    OBJECT_SIDE = 8,
    OUTCOME_ROWS = OBJECT_SIDE + 2 * HALO,
    OUTCOME_COLUMN = 2 * HALO, /* where the object's left edge was */
    OUTCOME_GAP =
        TILE_SIDE, /* empty rows around each outcome, so a tile can be read at any offset */
    CACHE_OUTCOMES = 256,
    CACHE_BITS = 11,
    CACHE_SLOTS = 1 << CACHE_BITS
};

/* An object is a byte for each row. 0 is none. A new outcome replaces the oldest. */
struct ObjectCache {
    uint64_t objects[CACHE_SLOTS];
    uint8_t outcome_of_slot[CACHE_SLOTS];
    uint16_t slot_of_outcome[CACHE_OUTCOMES];
    uint8_t next_outcome;
    uint64_t rows[OUTCOME_GAP + CACHE_OUTCOMES * (OUTCOME_ROWS + OUTCOME_GAP)];
    _Atomic uint64_t missed;
};
_Static_assert(CACHE_OUTCOMES == UINT8_MAX + 1, "next_outcome wraps around");

/* Where an object is, if it is known: each has two slots to choose from. */
static inline unsigned object_cache_slot(const ObjectCache *cache, uint64_t object)
{
    const unsigned first = (unsigned)(object * UINT64_C(0x9E3779B97F4A7C15) >> (64 - CACHE_BITS));
    return first ^ (cache->objects[first] != object);
}

/* The outcome's first row, which lies HALO rows above the object's. */
static inline uint64_t *object_cache_outcome(ObjectCache *cache, unsigned slot)
{
    return cache->rows + OUTCOME_GAP + cache->outcome_of_slot[slot] * (OUTCOME_ROWS + OUTCOME_GAP);
}

/* The object's outcome, or NULL. */
static inline const uint64_t *object_cache_find(ObjectCache *cache, uint64_t object)
{
    const unsigned slot = object_cache_slot(cache, object);
    return cache->objects[slot] == object ? object_cache_outcome(cache, slot) : NULL;
}

/* For rules of two states and one phase. */
void object_cache_learn(ObjectCache *cache, const Kernel *kernel, const Program *program);

#endif
