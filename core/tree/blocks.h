/* Leaf-sized blocks of cells that can still be written to, in any order. Only builders use them. */
#ifndef CORE_TREE_BLOCKS_H
#define CORE_TREE_BLOCKS_H

#include <xglider/host.h>

typedef struct Block {
    XgPoint corner;
    uint32_t *higher; /* planes 1 and up, once a state above 1 needs them */
    uint32_t rows[XG_LEAF_SIDE];
} Block;

/* All zero is empty. */
typedef struct Blocks {
    Block *items;
    size_t count;
    size_t planes;   /* allocated in all, as a measure of memory */
    size_t recent;   /* the item written last */
    uint32_t *slots; /* a hash table of item numbers, counted from 1 */
    size_t slot_count;
} Blocks;

/* Gives a state to the cells of `mask` in row y of the block whose left edge is x. False if
 * memory ran out. */
bool blocks_put(Blocks *blocks, int64_t x, int64_t y, uint32_t mask, uint8_t state);
/* Likewise for cells of different states, given as bit planes. Dead ones change nothing. */
bool blocks_put_planes(Blocks *blocks, int64_t x, int64_t y, const uint32_t masks[XG_MAX_PLANES]);
/* Likewise for state 1 in `count` blocks side by side. */
bool blocks_put_row(Blocks *blocks, int64_t x, int64_t y, const uint32_t *masks, size_t count);
/* Copies a block out as a leaf's rows, and returns the number of planes. */
unsigned block_rows(const Block *block, uint32_t rows[XG_MAX_PLANES * XG_LEAF_SIDE]);
void blocks_free(Blocks *blocks);

#endif
