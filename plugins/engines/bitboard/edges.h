/* Where tiles meet the edges of a bounded grid, or the end of the coordinates. */
#ifndef BITBOARD_EDGES_H
#define BITBOARD_EDGES_H

#include "tiles.h"
#include <xglider/engine.h>

typedef struct Edges {
    const XgGrid *grid;
    XgBox box;  /* the grid's; an endless direction runs further than any tile can */
    bool wraps; /* its edges are joined (seams.h); else they are walls */
} Edges;

Edges edges_new(const XgGrid *grid);
/* Sets `sides`, `at_edge` and `at_reach` of a new tile. */
void edges_classify(const Edges *edges, Tile *tile);
/* For a tile `at_edge`. It fills in all but Edge.images. */
void edges_describe(const Edges *edges, XgPoint place, Edge *edge);

/* The cells that a pass over the tile at `place` depends on. */
static inline XgBox edges_seen_box(const Edges *edges, XgPoint place)
{
    return box_grown(box_overlap(tile_box(place), edges->box), HALO);
}

/* Whether a tile's cells, in `words` rows of all planes, lie within XG_REACH. */
bool cells_in_reach(XgPoint place, const uint64_t *cells, size_t words);

#endif
