/* Where tiles meet the edges of a plane or torus, or the end of the coordinates. */
#ifndef BITBOARD_EDGES_H
#define BITBOARD_EDGES_H

#include "tiles.h"
#include <xglider/engine.h>

typedef struct Edges {
    const XgGrid *grid;
    XgBox box; /* the grid's; an endless direction runs further than any tile can */
    bool wraps;
} Edges;

Edges edges_new(const XgGrid *grid);
/* Sets `sides`, `at_edge` and `at_reach` of a new tile. */
void edges_classify(const Edges *edges, Tile *tile);
/* For a tile `at_edge`. */
void edges_describe(const Edges *edges, const Tiles *tiles, XgPoint place, Edge *edge);

/* `offset` is where the tile at `place` appears, in cells from the tile that sees it. */
typedef void (*ImageVisitor)(void *user, XgPoint place, XgPoint offset);
/* Visits the tiles that the one at `place` sees across the seams of a torus. They see it too. */
void edges_each_image(const Edges *edges, XgPoint place, ImageVisitor visit, void *user);

/* Whether a tile's cells, in `words` rows of all planes, lie within XG_REACH. */
bool cells_in_reach(XgPoint place, const uint64_t *cells, size_t words);

#endif
