#include "tree/blocks.h"

#include "base/array.h"
#include "base/mix.h"
#include <string.h>

enum { FIRST_SLOTS = 64, HIGHER_ROWS = (XG_MAX_PLANES - 1) * XG_LEAF_SIDE };

static bool stands_at(const Block *block, XgPoint corner)
{
    return block->corner.x == corner.x && block->corner.y == corner.y;
}

static uint32_t *slot_of(const Blocks *blocks, XgPoint corner)
{
    size_t slot = (size_t)mix_finish(mix_in(mix_in(0, (uint64_t)corner.x), (uint64_t)corner.y));
    for (;; slot++) {
        uint32_t *number = &blocks->slots[slot & (blocks->slot_count - 1)];
        if (!*number || stands_at(&blocks->items[*number - 1], corner))
            return number;
    }
}

static bool grow_table(Blocks *blocks)
{
    const size_t count = blocks->slot_count ? blocks->slot_count * 4 : FIRST_SLOTS;
    uint32_t *slots = blocks->count < UINT32_MAX / 8 ? calloc(count, sizeof *slots) : NULL;
    if (!slots)
        return false;
    free(blocks->slots);
    blocks->slots = slots;
    blocks->slot_count = count;
    for (size_t i = 0; i < blocks->count; i++)
        *slot_of(blocks, blocks->items[i].corner) = (uint32_t)i + 1;
    return true;
}

static Block *find_or_add(Blocks *blocks, XgPoint corner)
{
    /* Cells mostly come row by row, and so stay in a block or go on to the one made after it. */
    for (size_t i = blocks->recent; i < blocks->count && i < blocks->recent + 2; i++)
        if (stands_at(&blocks->items[i], corner))
            return &blocks->items[blocks->recent = i];
    if (blocks->count >= blocks->slot_count / 2 && !grow_table(blocks))
        return NULL;
    uint32_t *number = slot_of(blocks, corner);
    if (!*number) {
        Block *items = array_grow(blocks->items, blocks->count, sizeof *items);
        if (!items)
            return NULL;
        blocks->items = items;
        items[blocks->count++] = (Block){.corner = corner};
        blocks->planes++;
        *number = (uint32_t)blocks->count;
    }
    blocks->recent = *number - 1;
    return &blocks->items[blocks->recent];
}

bool blocks_put_planes(Blocks *blocks, int64_t x, int64_t y, const uint32_t masks[XG_MAX_PLANES])
{
    uint32_t higher = 0;
    for (unsigned plane = 1; plane < XG_MAX_PLANES; plane++)
        higher |= masks[plane];
    const uint32_t dead = ~(masks[0] | higher);
    const int64_t row = y & (XG_LEAF_SIDE - 1);
    Block *block = find_or_add(blocks, (XgPoint){x, y - row});
    if (!block)
        return false;
    if (higher && !block->higher) {
        block->higher = calloc(HIGHER_ROWS, sizeof *block->higher);
        if (!block->higher)
            return false;
        blocks->planes += XG_MAX_PLANES - 1;
    }
    block->rows[row] = (block->rows[row] & dead) | masks[0];
    for (unsigned plane = 1; block->higher && plane < XG_MAX_PLANES; plane++) {
        uint32_t *bits = &block->higher[(plane - 1) * XG_LEAF_SIDE + row];
        *bits = (*bits & dead) | masks[plane];
    }
    return true;
}

bool blocks_put(Blocks *blocks, int64_t x, int64_t y, uint32_t mask, uint8_t state)
{
    uint32_t masks[XG_MAX_PLANES];
    for (unsigned plane = 0; plane < XG_MAX_PLANES; plane++)
        masks[plane] = (unsigned)state >> plane & 1U ? mask : 0;
    return blocks_put_planes(blocks, x, y, masks);
}

bool blocks_put_row(Blocks *blocks, int64_t x, int64_t y, const uint32_t *masks, size_t count)
{
    const int64_t row = y & (XG_LEAF_SIDE - 1);
    for (size_t i = 0; i < count; i++, x += XG_LEAF_SIDE) {
        /* From the second row of cells on, this is nearly always the next block in the list. */
        const size_t next = blocks->recent + 1;
        if (next < blocks->count && stands_at(&blocks->items[next], (XgPoint){x, y - row}) &&
            !blocks->items[next].higher) {
            blocks->items[next].rows[row] |= masks[i];
            blocks->recent = next;
        } else if (masks[i] && !blocks_put(blocks, x, y, masks[i], 1)) {
            return false;
        }
    }
    return true;
}

unsigned block_rows(const Block *block, uint32_t rows[XG_MAX_PLANES * XG_LEAF_SIDE])
{
    memcpy(rows, block->rows, sizeof block->rows);
    if (!block->higher)
        return 1;
    memcpy(rows + XG_LEAF_SIDE, block->higher, HIGHER_ROWS * sizeof *rows);
    return XG_MAX_PLANES;
}

void blocks_free(Blocks *blocks)
{
    for (size_t i = 0; i < blocks->count; i++)
        free(blocks->items[i].higher);
    free(blocks->items);
    free(blocks->slots);
    *blocks = (Blocks){0};
}
