/* What a tile sees across the joined edges of a torus, Klein bottle, cross-surface or sphere. */
#ifndef BITBOARD_SEAMS_H
#define BITBOARD_SEAMS_H

#include "edges.h"

/* Whether a mirrored or turned copy of the grid evolves under the rule as the grid itself does.
 * If not, the cells beyond a seam are right for one generation only. */
bool seams_suit_rule(const XgRule *rule);

typedef void (*PlaceVisitor)(void *user, XgPoint place);
/* Visits the tiles that the one at `place` sees across the seams. They see it too. */
void seams_each_neighbour(const Edges *edges, XgPoint place, PlaceVisitor visit, void *user);

/* Fills in Edge.images for the tile at `place`. */
void seams_gather(const Edges *edges, const Tiles *tiles, XgPoint place, Edge *edge);

#endif
