/* Copying between the host's tree and a space, at a cost that goes by the distinct square. */
#ifndef HASHLIFE_EXCHANGE_H
#define HASHLIFE_EXCHANGE_H

#include "space.h"

/* One square as both sides name it. All zero is the empty square. */
typedef struct Twins {
    const XgNode *node;
    Ref ref;
} Twins;

/* The root of the last load or store. The next walks it beside its own tree, and need not go into
 * any square that is the same in both. All zero is none. */
typedef struct Precedent {
    Twins root;
    unsigned level;
    uint64_t era; /* of the space */
} Precedent;

/* The squares that one load or store has done. All zero is an empty one. */
typedef struct Ledger {
    struct LedgerEntry *entries;
    size_t count, size;
} Ledger;

/* Makes `root` the root of the space. After XG_FULL, a table is full unless `*out_of_memory`, and
 * the ledger lets another try go on from the same place until the era ends. */
XgStatus exchange_load(XgHost *host, Maker *maker, Precedent *precedent, Ledger *ledger,
                       const XgNode *root, bool *out_of_memory);
XgStatus exchange_store(XgHost *host, const Space *space, Precedent *precedent, XgBuilder *cells);
void ledger_clear(Ledger *ledger);

#endif
