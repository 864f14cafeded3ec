/* Moving cells between the host's tree and the tiles. A tile is a whole number of leaves. */
#include "board.h"

#include <string.h>

enum { POLL_LEAVES = 256 };

static size_t leaves_in_tile(const Tiles *tiles)
{
    return tiles_buffer_size(tiles) / XG_LEAF_SIDE / XG_LEAF_SIDE;
}

/* Counts work in leaves, and now and then asks whether to stop. */
static bool should_stop(XgHost *host, size_t *unpolled, size_t leaves)
{
    *unpolled += leaves;
    if (*unpolled < POLL_LEAVES)
        return false;
    *unpolled = 0;
    return host->cancelled(host);
}

/* ---- Loading ---- */

typedef struct Loader {
    XgHost *host;
    Board *board;
    size_t unpolled;
} Loader;

static XgStatus load_tile(Loader *loader, XgPoint corner, Tile **tile)
{
    Tiles *tiles = &loader->board->tiles;
    const uint32_t before = tiles->count;
    const XgStatus status = tiles_get(loader->host, tiles, corner, tile);
    const size_t work = 1 + (tiles->count - before) * leaves_in_tile(tiles);
    return status == XG_OK && should_stop(loader->host, &loader->unpolled, work) ? XG_CANCELLED
                                                                                 : status;
}

static XgStatus load_leaf(void *user, int64_t x, int64_t y, const XgNode *leaf)
{
    Loader *loader = user;
    const Tiles *tiles = &loader->board->tiles;
    const XgPoint corner = tiles_corner(tiles, x, y);
    Tile *tile = NULL;
    const XgStatus status = load_tile(loader, corner, &tile);
    if (status != XG_OK)
        return status;
    unsigned planes = 0;
    const uint32_t *rows = loader->host->leaf_rows(leaf, &planes);
    loader->board->loops->from_planes(tile->cells[tiles->now] + (y - corner.y) * tiles->width +
                                          (x - corner.x),
                                      tiles->width, rows, planes);
    return XG_OK;
}

static XgStatus load_whole_grid(Loader *loader)
{
    const Tiles *tiles = &loader->board->tiles;
    const XgGrid *grid = tiles->grid;
    if ((uint64_t)(grid->width / tiles->width * (grid->height / tiles->height)) > tiles_room(tiles))
        return XG_FULL;
    XgStatus status = XG_OK;
    Tile *tile = NULL;
    for (int64_t y = tiles->origin.y; y <= grid->box.bottom && status == XG_OK; y += tiles->height)
        for (int64_t x = tiles->origin.x; x <= grid->box.right && status == XG_OK;
             x += tiles->width)
            status = load_tile(loader, (XgPoint){x, y}, &tile);
    return status;
}

/* Leaves the jobs as if a pass had just made these cells. */
static XgStatus mark_all_tiles(Loader *loader)
{
    Board *board = loader->board;
    Tiles *tiles = &board->tiles;
    for (uint32_t i = 0; i < tiles->count; i++) {
        if (should_stop(loader->host, &loader->unpolled, leaves_in_tile(tiles)))
            return XG_CANCELLED;
        Tile *tile = tiles->all[i];
        const Area inside = tile->inside;
        board->loops->commit(tiles, tile->cells[!tiles->now], tile->cells[tiles->now],
                             (Area){inside.left & -STRIP, inside.top, inside.right, inside.bottom},
                             board->marking, tile->marks);
        Job *job = &tiles->jobs[tiles->job_count++];
        *job = (Job){.tile = tile, .due = {0, inside.left, inside.right}};
        note_changes(board, job);
    }
    return XG_OK;
}

XgStatus board_load(XgHost *host, void *self, const XgNode *root, unsigned phase)
{
    Board *board = self;
    Tiles *tiles = &board->tiles;
    const bool every_cell = board->rule->needs & XG_NEEDS_EVERY_CELL;
    tiles_clear(tiles);
    board->generation = host->generation(host);
    board->phase = phase;
    board->marking = every_cell ? MARK_ALL : MARK_LIVE;
    board->in_pass = false;
    if (host->population(root) / tiles_buffer_size(tiles) > tiles_room(tiles))
        return XG_FULL;
    Loader loader = {host, board, 0};
    XgStatus status = every_cell ? load_whole_grid(&loader) : XG_OK;
    if (status == XG_OK)
        status = host->each_leaf(host, root, load_leaf, &loader);
    if (status == XG_OK)
        status = mark_all_tiles(&loader);
    if (status != XG_OK)
        tiles_clear(tiles);
    board->sweep_at = 2 * tiles->count;
    return status;
}

/* ---- Storing ---- */

static void store_tile(XgHost *host, const Board *board, Tile *tile, XgBuilder *cells)
{
    const Tiles *tiles = &board->tiles;
    const unsigned planes = 32 - (unsigned)__builtin_clz(board->rule->states - 1);
    const bool known = tile->stored && (tile->still || board->stored_now == tiles->now);
    const XgNode **leaf = tile->leaves;
    for (ptrdiff_t y = 0; y < tiles->height; y += XG_LEAF_SIDE)
        for (ptrdiff_t x = 0; x < tiles->width; x += XG_LEAF_SIDE, leaf++) {
            uint32_t rows[XG_MAX_PLANES * XG_LEAF_SIDE];
            const uint8_t *from = tile->cells[tiles->now] + y * tiles->width + x;
            if (!known)
                *leaf = board->loops->to_planes(rows, planes, from, tiles->width)
                            ? host->make_leaf(cells, rows, planes)
                            : NULL;
            if (*leaf)
                host->put_node(cells, tile->corner.x + x, tile->corner.y + y, *leaf);
        }
    if (!known)
        tile->still = memcmp(tile->cells[0], tile->cells[1], tiles_buffer_size(tiles)) == 0;
    tile->stored = true;
}

XgStatus board_store(XgHost *host, void *self, XgBuilder *cells)
{
    Board *board = self;
    const Tiles *tiles = &board->tiles;
    tiles_forget_changed(tiles);
    size_t unpolled = 0;
    XgStatus status = XG_OK;
    for (uint32_t i = 0; i < tiles->count && status == XG_OK; i++) {
        store_tile(host, board, tiles->all[i], cells);
        status = should_stop(host, &unpolled, leaves_in_tile(tiles)) ? XG_CANCELLED
                                                                     : host->status(cells);
    }
    for (uint32_t i = 0; i < tiles->count && status != XG_OK; i++)
        tiles->all[i]->stored = false;
    board->stored_now = tiles->now;
    return status;
}
