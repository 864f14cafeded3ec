/* The byteboard engine: every cell is a byte, so it runs any rule, and vectors advance dozens of
 * cells at once. "auto" gives it the rules that are more than a table of two states.
 *
 * Tiles. The plane is cut into tiles of 64x64 cells, or up to 1024x512 for a wide rule, so that
 * the halo stays a small part of the work. A tile has two buffers of its own cells and nothing
 * else: the present, and the future, which still holds the generation before the present.
 *
 * Passes. A pass is one generation. For each tile a thread gathers the cells that are due, with a
 * halo as wide as the rule's range, at its own desk. It applies the rule there, and commits the
 * result to the tile's future. A pass reads presents and writes futures, in any order, and then
 * one flag swaps the two for all tiles. So the result cannot depend on the threads. A pass that is
 * broken off leaves the present whole, and is taken up again where it stopped.
 *
 * Sleep. If a cell's neighbourhood is what it was two generations ago, then its next state is
 * already in the future buffer. So a commit marks the cells that differ from those they replace,
 * and only rows within range of a mark are due in the next pass. Still lifes and blinkers cost
 * nothing. The argument fails for a rule with chance or more than two phases, and for the first
 * pass after a load. Those mark every live cell instead, so that only empty space sleeps, or
 * every cell if empty space comes alive. A tile that changes from edge to edge is called busy:
 * for some passes the rule writes straight to its future, and all of it counts as changed.
 *
 * Forms. Any rule can advance a whole patch with its kernel. A rule of nothing but its 3x3 cells
 * may have something faster (forms.h): sums of weights by byte shuffles, or one flat table. Where
 * few cells lie beside a mark, those alone are worked out: from the table, the rule's diagram, or
 * a cache of its function's answers.
 *
 * Edges. Tiles hold only cells inside the grid. What lies beyond an edge is laid over the halo
 * from a list of rectangles, the tile's seams, so all topologies and sizes run alike.
 *
 * Invariants, between passes:
 *   - where nothing is due, the future already holds the next generation;
 *   - a missing tile is the same as one that is empty in both buffers and has nothing due;
 *   - a tile's marks lie in what is due. Tiles are added and removed on one thread, before a
 *     pass, which is the only place where memory can run out. */
#include "board.h"

#include <stdlib.h>

enum { TRIAL_ROWS = 16 };

static bool supports(const XgRule *rule)
{
    (void)rule;
    return true;
}

static void destroy(void *self)
{
    Board *board = self;
    workers_free(board->workers);
    for (unsigned i = 0; i < board->desk_count; i++)
        desk_free(board->desks[i]);
    forms_close(&board->forms);
    tiles_close(&board->tiles);
    free(board);
}

/* The rule's kernel is timed on a soup. */
static void choose_forms(Board *board, Simd simd, const Desk *desk)
{
    for (ptrdiff_t y = -1; y <= TRIAL_ROWS; y++)
        for (ptrdiff_t x = -1; x <= STRIP; x++) {
            const uint32_t random = xg_random((uint64_t)y << 32, (uint32_t)x);
            desk->cells[y * board->stride + x] =
                (uint8_t)(random % 2 * (random / 2 % board->rule->states));
        }
    const XgPatch trial =
        desk_patch(board, desk, (XgPoint){0, 0}, (Area){0, 0, STRIP - 1, TRIAL_ROWS - 1});
    forms_open(&board->forms, board->rule, SIMD_PICK(simd, lookup_loops), &trial, &board->tiles);
}

static bool equip(Board *board, Simd simd, const XgEngineSetup *setup)
{
    if (!tiles_open(&board->tiles, setup->rule, setup->memory_limit) ||
        !tiles_charge(&board->tiles, sizeof *board))
        return false;
    board->margin = (board->tiles.range + COPY_UNIT - 1) / COPY_UNIT * COPY_UNIT;
    board->stride = board->tiles.width + 2 * board->margin;
    board->threads = setup->threads < WORKERS_MAX_THREADS ? setup->threads : WORKERS_MAX_THREADS;
    board->workers = workers_new(board->threads);
    board->desks[0] = desk_new(board);
    board->desk_count = 1;
    if (!board->workers || !board->desks[0])
        return false;
    choose_forms(board, simd, board->desks[0]);
    return board->forms.sparse != EACH_BY_CACHE ||
           cache_grow(&board->desks[0]->cache, board->rule, &board->tiles, 0);
}

static XgStatus create(XgHost *host, const XgEngineSetup *setup, void **self)
{
    Simd simd = SIMD_PORTABLE;
    const XgStatus status = simd_select(host, &simd);
    if (status != XG_OK)
        return status;
    Board *board = calloc(1, sizeof *board);
    if (!board)
        return XG_FULL;
    board->rule = setup->rule;
    board->loops = SIMD_PICK(simd, row_loops);
    board->simd = simd == SIMD_AVX512 ? XG_SIMD_AVX512
                  : simd == SIMD_AVX2 ? XG_SIMD_AVX2
                                      : XG_SIMD_PORTABLE;
    if (!equip(board, simd, setup)) {
        destroy(board);
        return XG_FULL;
    }
    *self = board;
    return XG_OK;
}

static uint64_t memory(const void *self)
{
    const Board *board = self;
    return board->tiles.memory;
}

static const XgSetting settings[] = {SIMD_SETTING, {0}};

static const XgEnginePlugin plugin = {
    .name = "byteboard",
    .description = "Tiles of bytes on vector kernels and threads: for many states and wide ranges",
    .settings = settings,
    .flags = XG_ENGINE_GENERAL,
    .supports = supports,
    .create = create,
    .destroy = destroy,
    .load = board_load,
    .store = board_store,
    .step = board_step,
    .memory = memory,
    .can = XG_NEEDS_RANGE | XG_NEEDS_PHASES | XG_NEEDS_POSITION | XG_NEEDS_RANDOM |
           XG_NEEDS_EVERY_CELL,
    .measure = board_measure,
    .draw = board_draw,
};

XG_REGISTER_ENGINE(plugin);
