/* Advancing tiles by a few generations. kernel.c is built once for each instruction set. */
#ifndef BITBOARD_KERNEL_H
#define BITBOARD_KERNEL_H

#include "common/logic.h"

enum { TILE_SIDE = 48, HALO = 8, AREA_SIDE = TILE_SIDE + 2 * HALO };

/* The bits of a row that are a tile's own cells, and those that its neighbours see. */
#define CORE_COLUMNS (((UINT64_C(1) << TILE_SIDE) - 1) << HALO)
#define WEST_COLUMNS (((UINT64_C(1) << HALO) - 1) << HALO)
#define EAST_COLUMNS (((UINT64_C(1) << HALO) - 1) << TILE_SIDE)

/* A tile and its neighbours, in three rows from the top. */
enum { AROUND = 9, SELF = 4 };

/* News of a tile: bit i says that cells changed in the area of the ith tile around it. */
enum { NEWS_SELF = 1 << SELF, NEWS_AROUND = (1 << AROUND) - 1, NEWS_EMPTY = 1 << AROUND };

/* The rule, as the kernel runs it. */
typedef struct Program {
    bool is_life;
    unsigned states, planes, phases;
    Logic logic[2]; /* by phase; unused for Life */
} Program;

/* A rectangle within an area, as a bit for each of its rows and columns. */
typedef struct Stencil {
    uint64_t rows, columns;
} Stencil;

/* What sets a tile near the edge of a bounded grid apart. */
typedef struct Edge {
    Stencil inside; /* the grid */
    Stencil seen;   /* the cells that the result depends on */
    bool walls;     /* the outside stays dead; else it starts as `images` */
    _Alignas(64) uint64_t images[XG_MAX_PLANES][AREA_SIDE];
} Edge;

typedef struct Memo Memo; /* memo.h */

typedef struct Job {
    const Program *program;
    unsigned generations; /* 1..HALO */
    unsigned phase;
    const uint64_t *cells; /* those of tile i start at word i * stride, in both */
    uint64_t *results;
    size_t stride;
    Memo *memo; /* NULL unless it suits the rule and the generations */
} Job;

/* Of a tile whose result is written. NEWS_EMPTY says that its whole area was empty. */
typedef struct Report {
    uint32_t tile, news;
} Report;

/* An area that holds only one small object (memo.h), whose corner is at `left` and `top`. */
typedef struct Sighting {
    const uint32_t *around;
    uint64_t object;
    int left, top;
} Sighting;

enum { MAX_CONVOY = 4, MAX_SIGHTINGS = 32 };

/* Tiles on their way through the kernel. Some wait until there are enough to run as a convoy, and
 * others so that their look-ups overlap. */
typedef struct Batch {
    _Alignas(64) uint64_t areas[MAX_CONVOY][AREA_SIDE];
    Stencil insides[MAX_CONVOY]; /* Edge.inside, or no rows away from the edges */
    uint32_t tiles[MAX_CONVOY];
    unsigned waiting;
    Sighting sightings[MAX_SIGHTINGS];
    unsigned sighted;
    unsigned looked_up;
    Report *next_report; /* with room for every tile; only those with news take it */
} Batch;

/* Advances the tile around[SELF], now or by the end of the batch. `edge` may be NULL. */
typedef void (*Advance)(const Job *job, Batch *batch, const uint32_t around[AROUND],
                        const Edge *edge);

typedef struct Kernel {
    Advance life; /* only without an edge */
    Advance any;
    void (*finish)(const Job *job, Batch *batch);
    unsigned vectors; /* in one plane of an area */
} Kernel;

static inline void batch_begin(Batch *batch, Report *reports)
{
    batch->waiting = batch->sighted = batch->looked_up = 0;
    batch->next_report = reports;
}

SIMD_DECLARE(Kernel, bitboard_kernel);

#endif
