/* Rules out the cells that cannot be live next, by counting the live cells in their 3x3 squares,
 * so that the rule is asked only about the rest. */
#ifndef PLUGINS_HASHSET_SIEVE_H
#define PLUGINS_HASHSET_SIEVE_H

#include "patches.h"
#include <xglider/engine.h>

enum { PATCH_WORDS = PATCH_SIDE * PATCH_SIDE / 64 };

/* Bit n is set if a square of n live cells can leave its dead, or live, centre live. */
typedef struct Sieve {
    unsigned if_dead, if_live;
} Sieve;

Sieve sieve_for(const XgRule *rule);
/* Sets a bit for each cell that passes: row after row, and in a row from the right. */
void sieve_patch(const Sieve *sieve, const Patch *patch, uint64_t passed[PATCH_WORDS]);

#endif
