/* Which state a block of cells shows when the view is zoomed out. A mean of colours would need a
 * far larger palette, and the commonest state would hide every signal on a wire. So a block shows
 * one of its live cells, and an area shows its states in about their true mix. */
#ifndef CORE_RENDER_STATE_BLOCKS_H
#define CORE_RENDER_STATE_BLOCKS_H

#include "tree/node.h"

/* Merges a leaf's cells into blocks of 2^level a side, for a level from 1 to 4. The
 * result is laid out as the leaf is, with the state of block (x, y) at cell (x << level, y).
 * Of each 2x2 cells the lowest live state is taken, since rules give their active cells the low
 * states. Of larger squares it is the first that has any. */
void merge_leaf_states(const XgNode *leaf, unsigned level,
                       uint32_t rows[XG_MAX_PLANES * XG_LEAF_SIDE]);

/* The state that a whole node shows: that of its first live cell or, if it is vast, its highest. */
uint8_t node_shown_state(const XgNode *node);

#endif
