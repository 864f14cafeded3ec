/* What becomes of small objects in a full pass. In most patterns that have run for a while, most
 * of the tiles awake hold nothing but a glider, and looking it up is cheaper than running it.
 *
 * The kernel only reads the memo, and notes an object that it missed. That one is learnt between
 * passes, so threads share the memo without locks. */
#ifndef BITBOARD_MEMO_H
#define BITBOARD_MEMO_H

#include "kernel.h"

enum {
    OBJECT_SIDE = 8,
    FATE_ROWS = OBJECT_SIDE + 2 * HALO,
    FATE_COLUMN = 2 * HALO, /* where the object's left edge was */
    FATE_GAP = TILE_SIDE,   /* empty rows around each fate, so a tile can be read at any offset */
    MEMO_FATES = 256,
    MEMO_BITS = 11,
    MEMO_SLOTS = 1 << MEMO_BITS
};

/* An object is a byte for each row. 0 is none. The oldest fate makes way for a new one. */
struct Memo {
    uint64_t objects[MEMO_SLOTS];
    uint8_t fate_of_slot[MEMO_SLOTS];
    uint16_t slot_of_fate[MEMO_FATES];
    uint8_t next_fate;
    uint64_t rows[FATE_GAP + MEMO_FATES * (FATE_ROWS + FATE_GAP)];
    _Atomic uint64_t missed;
};
_Static_assert(MEMO_FATES == UINT8_MAX + 1, "next_fate wraps around");

/* Where an object is, if it is known: each has two slots to choose from. */
static inline unsigned memo_slot(const Memo *memo, uint64_t object)
{
    const unsigned first = (unsigned)(object * UINT64_C(0x9E3779B97F4A7C15) >> (64 - MEMO_BITS));
    return first ^ (memo->objects[first] != object);
}

/* The fate's first row, which lies HALO rows above the object's. */
static inline uint64_t *memo_fate(Memo *memo, unsigned slot)
{
    return memo->rows + FATE_GAP + memo->fate_of_slot[slot] * (FATE_ROWS + FATE_GAP);
}

/* The object's fate, or NULL. */
static inline const uint64_t *memo_find(Memo *memo, uint64_t object)
{
    const unsigned slot = memo_slot(memo, object);
    return memo->objects[slot] == object ? memo_fate(memo, slot) : NULL;
}

/* For rules of two states and one phase. */
void memo_learn(Memo *memo, const Kernel *kernel, const Program *program);

#endif
