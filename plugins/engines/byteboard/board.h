/* An instance of the byteboard, as its parts share it. byteboard.c explains the whole. */
#ifndef BYTEBOARD_BOARD_H
#define BYTEBOARD_BOARD_H

#include "common/workers.h"
#include "forms.h"
#include "rows.h"

/* What one thread works with. */
typedef struct Desk {
    _Alignas(64) atomic_uint next_job; /* of its share, which others help with at the end */
    uint32_t end_job;
    _Alignas(64) uint8_t *cells; /* a copy of a tile's, with room for the halo around them */
    uint8_t *next;               /* their next states, in a tile's shape */
    void *scratch;
    Cache cache;
    int slice; /* cells that one call of a wide rule's kernel is given */
} Desk;

typedef struct Board {
    const XgRule *rule;
    const RowLoops *loops;
    XgSimd simd;
    Tiles tiles;
    Forms forms;
    int margin;       /* columns copied on each side of a patch */
    ptrdiff_t stride; /* of a desk's cells */

    uint64_t generation;
    unsigned phase;
    Marking marking;     /* of the next pass */
    bool in_pass;        /* the jobs are those of a pass that was broken off */
    uint32_t sweep_at;   /* a count of tiles */
    unsigned stored_now; /* Tiles.now at the last store */

    Workers *workers;
    unsigned threads, desk_count;
    uint64_t desk_memory; /* that those after the first take */
    Desk *desks[WORKERS_MAX_THREADS];
} Board;

/* advance.c */

/* The patch for an area of a tile, of whole strips, at a desk. */
XgPatch desk_patch(const Board *board, const Desk *desk, XgPoint corner, Area area);
/* Works out the future of what is due, and notes the changes. False if it was cancelled. */
bool advance_tile(XgHost *host, const Board *board, Desk *desk, Job *job);
/* Adds the marks of a job's tile to its changes. */
void note_changes(const Board *board, Job *job);

/* wake.c: replaces the jobs that have been done by those that their changes call for. */
XgStatus plan_pass(XgHost *host, Board *board);

/* pass.c */

/* NULL without memory. */
Desk *desk_new(Board *board);
void desk_free(Desk *desk);
XgStatus board_step(XgHost *host, void *self, uint64_t count, uint64_t *done);

/* transfer.c */

XgStatus board_load(XgHost *host, void *self, const XgNode *root, unsigned phase);
XgStatus board_store(XgHost *host, void *self, XgBuilder *cells);

/* view.c */

XgStatus board_measure(XgHost *host, void *self, uint64_t *population, XgBox *box);
XgStatus board_draw(XgHost *host, void *self, const XgView *view);

#endif
