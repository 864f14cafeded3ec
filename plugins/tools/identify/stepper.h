/* Running a list of cells under a two-state table. For a small object this is far quicker than
 * loading an engine. Lists are sorted by row, then column. */
#ifndef TOOLS_IDENTIFY_STEPPER_H
#define TOOLS_IDENTIFY_STEPPER_H

#include "tools/common/cells.h"

enum { NEIGHBOURHOOD_COUNT = 512 };

/* Set the rule and phase, and leave the rest zero. */
typedef struct Stepper {
    const XgRule *rule;
    unsigned phase;
    CellList now, spare;
    bool met[NEIGHBOURHOOD_COUNT]; /* the neighbourhoods with a live cell that it has looked up */
} Stepper;

/* These return false if memory ran out. */
bool stepper_load(Stepper *stepper, const XgPoint *cells, size_t count);
bool stepper_step(Stepper *stepper);
void stepper_free(Stepper *stepper);

/* A sum of these is a fingerprint of some cells, in any order. */
static inline uint64_t cell_hash(int64_t x, int64_t y)
{
    uint64_t hash = (uint64_t)x * UINT64_C(0x9E3779B97F4A7C15) + (uint64_t)y + 1;
    hash = (hash ^ hash >> 31) * UINT64_C(0xD6E8FEB86659FD93);
    hash = (hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ hash >> 32;
}

/* The fingerprint of the cells as seen from a point. */
uint64_t cells_hash(const XgPoint *cells, size_t count, XgPoint origin);
/* The same wherever sorted cells are moved to; 0 for none. */
uint64_t shape_hash(const XgPoint *cells, size_t count);
/* Whether `later` is `cells` moved. `*move` then says how far. */
bool same_shape(const XgPoint *cells, size_t count, const CellList *later, XgPoint *move);

#endif
