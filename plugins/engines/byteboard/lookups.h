/* Advancing a patch of one strip by looking its cells up, built once for each instruction set. */
#ifndef BYTEBOARD_LOOKUPS_H
#define BYTEBOARD_LOOKUPS_H

#include "common/simd.h"
#include "sums.h"
#include "table.h"

typedef struct LookupLoops {
    void (*by_sums)(const Sums *sums, const XgPatch *patch); /* NULL without a byte shuffle */
    void (*by_table)(const Table *table, const XgPatch *patch);
} LookupLoops;

SIMD_DECLARE(LookupLoops, lookup_loops);

#endif
