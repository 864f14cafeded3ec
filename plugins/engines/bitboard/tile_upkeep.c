#include "board.h"

enum { POLL_INTERVAL = 256 };

uint32_t board_tile(Board *board, XgPoint place)
{
    uint32_t index = tiles_find(&board->tiles, place);
    if (index)
        return index;
    index = tiles_add(&board->tiles, place);
    if (index)
        edges_classify(&board->edges, &board->tiles.at[index]);
    return index;
}

typedef struct Growth {
    Board *board;
    bool full;
} Growth;

static void need_tile(void *user, XgPoint place)
{
    Growth *growth = user;
    if (!board_tile(growth->board, place))
        growth->full = true;
}

/* Adds the missing tiles that see this one's changes. False if there is no room. */
static bool add_neighbours(Board *board, uint32_t index)
{
    const Tile tile = board->tiles.at[index];
    Growth growth = {board, false};
    for (unsigned changes = tile.changes & tile.sides; changes; changes &= changes - 1) {
        const unsigned side = (unsigned)__builtin_ctz(changes);
        if (!tile.around[side])
            need_tile(&growth, place_around(tile.place, side));
    }
    if (tile.at_edge && board->edges.wraps)
        seams_each_neighbour(&board->edges, tile.place, need_tile, &growth);
    return !growth.full;
}

XgStatus board_upkeep(XgHost *host, Board *board)
{
    Tiles *tiles = &board->tiles;
    for (;; board->upkeep_count--) {
        const XgStatus status = tiles_rehash(host, tiles);
        if (status != XG_OK || board->upkeep_count == 0)
            return status;
        if (board->upkeep_count % POLL_INTERVAL == 0 && host->cancelled(host))
            return XG_CANCELLED;
        const uint32_t index = tiles->upkeep[board->upkeep_count - 1];
        if (tiles->at[index].changes != AREA_EMPTY) {
            if (!add_neighbours(board, index))
                return XG_FULL;
        } else if (!tiles->awake[index]) {
            tiles_remove(tiles, index);
        }
    }
}
