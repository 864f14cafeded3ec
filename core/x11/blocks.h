/* Comparing and packing rectangles of palette indices, eight at a time. */
#ifndef CORE_X11_BLOCKS_H
#define CORE_X11_BLOCKS_H

#include "render/view.h"

/* Rows of one byte a block. */
typedef struct Blocks {
    uint8_t *data;
    int stride;
} Blocks;

static inline uint8_t *blocks_at(Blocks blocks, int x, int y)
{
    return blocks.data + (ptrdiff_t)y * blocks.stride + x;
}

/* The smallest box around the differences within `area`, and their number. */
Rect blocks_compare(Blocks a, Blocks b, Rect area, size_t *differences);
/* The two may overlap. */
void blocks_copy(Blocks source, Rect from, Blocks target, int x, int y);

/* The values that occur, in rising order. Ink 0 is always among them. */
typedef struct InksInUse {
    uint8_t values[256];
    unsigned count;
} InksInUse;

void blocks_list_inks(Blocks blocks, Rect area, InksInUse *inks);
/* Writes each block's position in the list, row after row with no gaps. */
void blocks_number(Blocks blocks, Rect area, const InksInUse *inks, uint8_t *numbers);
/* Packs one bit of each block, leftmost lowest, in rows of (area.width + 7) / 8 bytes. */
void blocks_pack(Blocks blocks, Rect area, unsigned bit, uint8_t *bits);

#endif
