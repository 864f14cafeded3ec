/* An instance of the engine. bitboard.c explains it. */
#ifndef BITBOARD_BOARD_H
#define BITBOARD_BOARD_H

#include "common/workers.h"
#include "edges.h"
#include "memo.h"

typedef struct Board {
    Tiles tiles;
    Edges edges;
    const Kernel *kernel;
    Workers *workers;
    uint32_t chore_count;
    uint32_t looked_up; /* tiles, in the last pass */
    unsigned phase;
    unsigned last_pass; /* its generations: sleeping tiles repeat with this period */
    Program program;
    Memo memo;
} Board;

/* chores.c: keeping the set of tiles in step with the cells */

/* Finds or adds a tile; NO_TILE if there is no room. */
uint32_t board_tile(Board *board, XgPoint place);
/* Acts on the news of the tiles in `chores`. After a failure the rest are still to do. */
XgStatus board_do_chores(XgHost *host, Board *board);

/* pass.c */
XgStatus board_step(XgHost *host, void *self, uint64_t count, uint64_t *done);

/* transfer.c */
XgStatus board_load(XgHost *host, void *self, const XgNode *root, unsigned phase);
XgStatus board_store(XgHost *host, void *self, XgBuilder *cells);

#endif
