/* An instance of the engine. bitboard.c explains it. */
#ifndef BITBOARD_BOARD_H
#define BITBOARD_BOARD_H

#include "common/workers.h"
#include "object_cache.h"
#include "seams.h"

typedef struct Board {
    Tiles tiles;
    Edges edges;
    const Kernel *kernel;
    Workers *workers;
    uint32_t upkeep_count;
    uint32_t looked_up; /* tiles, in the last pass */
    unsigned phase;
    unsigned longest_pass; /* HALO generations, or 1 where the seams do not suit the rule */
    unsigned last_pass;    /* its generations: sleeping tiles repeat with this period */
    Program program;
    ObjectCache cache;
} Board;

/* tile_upkeep.c: keeping the set of tiles in step with the cells */

/* Finds or adds a tile; NO_TILE if there is no room. */
uint32_t board_tile(Board *board, XgPoint place);
/* Removes the empty tiles in Tiles.upkeep, and gives the others the neighbours that their changes
 * reach. After a failure, the next call goes on where this one stopped. */
XgStatus board_upkeep(XgHost *host, Board *board);

/* pass.c */
XgStatus board_step(XgHost *host, void *self, uint64_t count, uint64_t *done);

/* transfer.c */
XgStatus board_load(XgHost *host, void *self, const XgNode *root, unsigned phase);
XgStatus board_store(XgHost *host, void *self, XgBuilder *cells);

/* view.c */
XgStatus board_measure(XgHost *host, void *self, uint64_t *population, XgBox *box);
XgStatus board_draw(XgHost *host, void *self, const XgView *view);

#endif
