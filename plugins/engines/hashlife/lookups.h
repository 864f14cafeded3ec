/* Finds or makes many squares at once. A look-up misses the cache twice, in the index and then in
 * the items. Asking for all the slots first, and then for all the items, makes those misses
 * overlap. */
#ifndef HASHLIFE_LOOKUPS_H
#define HASHLIFE_LOOKUPS_H

#include "space.h"

enum { MAX_BATCH = 128, MAX_LOOKUPS = 9 * MAX_BATCH };

typedef struct Lookup {
    Ref quad[4];
    uint64_t hash;
    Ref *answer;
    Slot *slot;
} Lookup;

/* Fills in `next`, and returns the place for the look-up after it. `*answer` is EMPTY until
 * lookups_finish. An empty square needs no more, and takes no place. */
ALWAYS_INLINE Lookup *lookup_ask(const Index *index, Lookup *next, const Ref quad[4], unsigned kind,
                                 Ref *answer)
{
    const uint64_t hash = node_hash(quad, kind);
    memcpy(next->quad, quad, sizeof next->quad);
    next->hash = hash;
    next->answer = answer;
    *answer = EMPTY;
    __builtin_prefetch(table_home(index, hash));
    return next + (hash != 0);
}

/* Answers the look-ups from `first` up to `end`. False if the table is full. */
bool lookups_finish(Maker *maker, Lookup *first, const Lookup *end, unsigned kind);

/* Interns up to MAX_LEAF_BATCH leaves that lie end to end. False if the table is full. */
bool intern_leaves(Maker *maker, const uint32_t *leaves, unsigned count, Ref *refs);

#endif
