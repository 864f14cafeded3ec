/* What the stages of upkeep share. Each works in slices of well under a millisecond, and keeps
 * its place in the Upkeep, so that a cancel can come between any two. */
#ifndef HASHLIFE_COLLECT_H
#define HASHLIFE_COLLECT_H

#include "space.h"

/* One slice of a stage before STAGE_CLEAR. */
void collect_slice(Space *space);

static inline void upkeep_enter(Upkeep *upkeep, Stage stage)
{
    upkeep->stage = stage;
    upkeep->table = NODES;
    upkeep->cursor = 0;
}

/* The length of the next slice, in a table where the stage stops at `end`. */
static inline uint32_t upkeep_slice(const Upkeep *upkeep, uint32_t end, uint32_t longest)
{
    return end - upkeep->cursor < longest ? end - upkeep->cursor : longest;
}

/* Moves past a slice. An empty one ends the table, and the last table ends the stage. */
static inline void upkeep_pass(Upkeep *upkeep, uint32_t count, Stage next)
{
    upkeep->cursor = count ? upkeep->cursor + count : 0;
    if (count == 0 && ++upkeep->table == TABLES)
        upkeep_enter(upkeep, next);
}

#endif
