/* Copying between the host's tree and a space, at a cost that goes by the distinct square. */
#ifndef HASHLIFE_EXCHANGE_H
#define HASHLIFE_EXCHANGE_H

#include "space.h"

/* One square as the host and the space name it. All zero is the empty square. */
typedef struct BothNames {
    const XgNode *node;
    Ref ref;
} BothNames;

/* The root of the last load or store. The next walks it beside its own tree, and need not go into
 * any square that is the same in both. All zero is none. */
typedef struct LastCopy {
    BothNames root;
    unsigned level;
    uint64_t epoch; /* of the space */
} LastCopy;

/* The squares that one load or store has done. All zero is an empty one. */
typedef struct CopyMap {
    struct CopyEntry *entries;
    size_t count, size;
} CopyMap;

/* Makes `root` the root of the space. After XG_FULL, a table is full unless `*out_of_memory`, and
 * `copied` lets another try go on from the same place until the epoch ends. */
XgStatus exchange_load(XgHost *host, Maker *maker, LastCopy *last_copy, CopyMap *copied,
                       const XgNode *root, bool *out_of_memory);
XgStatus exchange_store(XgHost *host, const Space *space, LastCopy *last_copy, XgBuilder *cells);
void copy_map_clear(CopyMap *copied);

#endif
