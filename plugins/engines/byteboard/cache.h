/* One thread's memory of what a slow function has answered. It starts small, and grows while the
 * same questions keep having to be asked again. */
#ifndef BYTEBOARD_CACHE_H
#define BYTEBOARD_CACHE_H

#include "tiles.h"

enum { BATCH = 256 }; /* cells that go through a form together, so that their loads overlap */

/* Single cells of a patch. A row is added whole while there are fewer than BATCH. */
typedef struct Batch {
    const uint8_t *cells;
    ptrdiff_t stride;
    unsigned count;
    uint16_t from[BATCH + STRIP]; /* where each is in the patch's cells */
    uint16_t to[BATCH + STRIP];   /* and in its next states */
} Batch;

typedef struct Cache {
    uint8_t *entries; /* NULL until it first grows */
    unsigned bits;    /* of an entry's number */
    uint64_t misses;  /* since it last grew */
} Cache;

/* Between passes: makes the cache, or a larger one if that is called for and takes at most `most`
 * bytes. False if there is still none. */
bool cache_grow(Cache *cache, const XgRule *rule, Tiles *tiles, uint64_t most);
void cache_free(Cache *cache);

void cache_answer(Cache *cache, const XgRule *rule, const Batch *batch, uint8_t *next);

#endif
