/* What an engine shows of its cells without storing them as a tree: the blocks of one view, the
 * population and the extent. It can be drawn, but not edited, saved or run. Once made it never
 * changes, so it may pass to another thread. */
#ifndef CORE_TREE_PREVIEW_H
#define CORE_TREE_PREVIEW_H

#include "tree/measure.h"
#include <xglider/engine.h>

/* Blocks of 2^level by 2^level cells, as in a View. */
typedef struct BlockRegion {
    unsigned level;
    XgBox blocks;
} BlockRegion;

typedef struct EnginePreview {
    mpz_t generation;
    mpz_t population; /* of the whole pattern, as is the extent */
    Extent extent;
    BlockRegion region; /* as asked for */
    XgView drawn;       /* the part of it within the extent; its stride is 0 if there is none */
} EnginePreview;

/* A blank preview for an engine to draw in, given the states of its rule and what it measured.
 * NULL if memory ran out. */
EnginePreview *preview_new(BlockRegion region, unsigned states, mpz_srcptr generation,
                           uint64_t population, XgBox box);
void preview_free(EnginePreview *preview);
/* Whether it holds all that this region shows. */
bool preview_covers(const EnginePreview *preview, BlockRegion region);

#endif
