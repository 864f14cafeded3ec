/* Rules out the cells that cannot be live next, by counting the live cells in their 3x3 squares,
 * so that the rule is asked only about the rest. */
#ifndef PLUGINS_HASHSET_SIEVE_H
#define PLUGINS_HASHSET_SIEVE_H

#include "patches.h"
#include <xglider/engine.h>

/* Bit n is set if a square of n live cells can leave its dead, or live, centre live. */
typedef struct Sieve {
    unsigned if_dead, if_live;
    bool exact; /* every cell that passes is live next, so the rule need not be asked at all */
} Sieve;

Sieve sieve_for(const XgRule *rule);
/* Sets a bit for each cell that passes, from the right of its row. Returns a bit for each row that
 * has any. */
unsigned sieve_patch(const Sieve *sieve, const Patch *patch, uint16_t passed[PATCH_SIDE]);

#endif
