/* The reference engine: any rule, on any grid, by the plainest means that are not slow.
 *
 * The whole state is a list of the live cells, in no order. A generation has two passes:
 *
 *   1. Each live cell is shown to its neighbours. It is written into a hash set of patches, which
 *      are 16x16 squares with a margin of one cell, so that every neighbourhood lies whole in one
 *      patch. On a bounded grid, the cell's images beyond the edges are shown too.
 *   2. The rule is asked about each cell of a patch that is awake, having live cells in its
 *      neighbourhood; any other stays empty. Those that are then live, and inside the grid, go
 *      into a second list.
 *
 * The lists then change places, and the patches are thrown away. The first list is not touched
 * until then, so a cancel or a lack of memory leaves the last generation as it was. Time and memory
 * follow the population, however far apart the cells are. Hashing patches rather than cells
 * needs about one look-up for each live cell instead of nine. */
#include "patches.h"

#include <stdlib.h>
#include <string.h>
#include <xglider/engine.h>

enum { CELLS_PER_POLL = 4096, PATCHES_PER_POLL = 64 };
enum { LAST = PATCH_SIDE - 1, BAND = 4 };
_Static_assert(BAND *PATCH_SIDE == 64, "a band of rows fills a word");

typedef struct Cell {
    int64_t x, y;
    uint8_t state;
} Cell;

typedef struct Cells {
    Cell *items;
    size_t count, capacity;
} Cells;

typedef struct Engine {
    const XgRule *rule;
    bool loners; /* see loners_matter */
    unsigned phase;
    Cells live, next;
    PatchSet patches;
    Patch *recent;
    Budget budget;
} Engine;

static inline XgStatus add_cell(Engine *engine, Cells *cells, int64_t x, int64_t y, uint8_t state)
{
    if (cells->count == cells->capacity) {
        Cell *items = grow_array(&engine->budget, cells->items, &cells->capacity, sizeof *items);
        if (!items)
            return XG_FULL;
        cells->items = items;
    }
    cells->items[cells->count++] = (Cell){x, y, state};
    return XG_OK;
}

static int64_t patch_start(int64_t coordinate)
{
    return coordinate - (int64_t)((uint64_t)coordinate % PATCH_SIDE);
}

/* Cells come patch by patch, so the one used last is tried first. */
static Patch *find_patch(Engine *engine, int64_t left, int64_t top)
{
    if (!engine->recent || engine->recent->x != left || engine->recent->y != top)
        engine->recent = patch_set_get(&engine->patches, &engine->budget, left, top);
    return engine->recent;
}

static XgStatus show_at(Engine *engine, int64_t x, int64_t y, uint8_t state)
{
    for (int64_t top = patch_start(y - 1); top <= y + 1; top += PATCH_SIDE)
        for (int64_t left = patch_start(x - 1); left <= x + 1; left += PATCH_SIDE) {
            Patch *patch = find_patch(engine, left, top);
            if (!patch)
                return XG_FULL;
            patch->states[y + 1 - top][x + 1 - left] = state;
            patch->live[y + 1 - top] |= 1U << (left + PATCH_SIDE - x);
        }
    return XG_OK;
}

static XgStatus show_cell(XgHost *host, Engine *engine, const Cell *cell)
{
    const XgGrid *grid = engine->rule->grid;
    XgPoint places[1 + 8];
    places[0] = (XgPoint){cell->x, cell->y};
    unsigned count = 1;
    if (grid->topology != XG_UNBOUNDED)
        count += host->grid_images(grid, cell->x, cell->y, places + 1);
    XgStatus status = XG_OK;
    for (unsigned i = 0; i < count && status == XG_OK; i++)
        status = show_at(engine, places[i].x, places[i].y, cell->state);
    return status;
}

/* Keeps a cell that the rule makes live, unless it lies beyond the edge of a bounded grid. */
static XgStatus keep_cell(XgHost *host, Engine *engine, int64_t x, int64_t y, uint8_t state)
{
    const XgGrid *grid = engine->rule->grid;
    bool beyond_x = x < grid->box.left || x > grid->box.right;
    bool beyond_y = y < grid->box.top || y > grid->box.bottom;
    if (!beyond_x && !beyond_y)
        return add_cell(engine, &engine->next, x, y, state);
    if ((beyond_x && grid->width != 0) || (beyond_y && grid->height != 0))
        return XG_OK;
    host->fail(host, "the pattern has grown beyond 2^62 cells from the origin");
    return XG_FULL;
}

/* The next state of a patch's cell, which is `bit` places from the right of its row. */
static uint8_t next_state(const XgRule *rule, unsigned phase, const Patch *patch, unsigned row,
                          unsigned bit)
{
    const uint32_t *live = &patch->live[row];
    if (rule->states == 2)
        return rule->table[phase][(live[0] >> bit & 7) << 6 | (live[1] >> bit & 7) << 3 |
                                  (live[2] >> bit & 7)];
    uint8_t cells[9];
    memcpy(cells, &patch->states[row][LAST - bit], 3);
    memcpy(cells + 3, &patch->states[row + 1][LAST - bit], 3);
    memcpy(cells + 6, &patch->states[row + 2][LAST - bit], 3);
    return rule->next(rule, phase, cells);
}

static uint32_t two_of(uint32_t first, uint32_t second, uint32_t third)
{
    return (first & second) | ((first | second) & third);
}

/* Whether a neighbourhood with a single live cell can give a live one. In most rules it cannot,
 * and nearly half the work is saved. */
static bool loners_matter(const XgRule *rule)
{
    bool matter = rule->states > 2;
    for (unsigned bit = 0; bit < 9; bit++)
        matter = matter || rule->table[0][1U << bit] || rule->table[rule->phases - 1][1U << bit];
    return matter;
}

/* By row, the cells that may be live next. */
static void find_awake(const Patch *patch, bool loners, uint16_t awake[PATCH_SIDE])
{
    uint32_t lone = loners ? UINT32_MAX : 0;
    for (unsigned row = 0; row < PATCH_SIDE; row++) {
        const uint32_t *live = &patch->live[row];
        /* The columns of three cells that are not empty, and those that are enough on their own. */
        uint32_t some = live[0] | live[1] | live[2];
        uint32_t enough = (some & lone) | two_of(live[0], live[1], live[2]);
        awake[row] =
            (uint16_t)(enough | enough >> 1 | enough >> 2 | two_of(some, some >> 1, some >> 2));
    }
}

/* Advances the awake cells in BAND rows of a patch, which are the bits of one word. */
static XgStatus advance_band(XgHost *host, Engine *engine, const Patch *patch, unsigned top,
                             uint64_t awake)
{
    /* Whether a cell lives is hard to predict, so this loop does not branch on it. */
    uint8_t states[64];
    uint64_t live = 0;
    for (; awake != 0; awake &= awake - 1) {
        unsigned i = (unsigned)__builtin_ctzll(awake);
        states[i] =
            next_state(engine->rule, engine->phase, patch, top + i / PATCH_SIDE, i % PATCH_SIDE);
        live |= (uint64_t)(states[i] != 0) << i;
    }
    XgStatus status = XG_OK;
    for (; live != 0 && status == XG_OK; live &= live - 1) {
        unsigned i = (unsigned)__builtin_ctzll(live);
        status = keep_cell(host, engine, patch->x + LAST - i % PATCH_SIDE,
                           patch->y + top + i / PATCH_SIDE, states[i]);
    }
    return status;
}

static XgStatus advance_patch(XgHost *host, Engine *engine, const Patch *patch)
{
    uint16_t rows[PATCH_SIDE];
    find_awake(patch, engine->loners, rows);
    XgStatus status = XG_OK;
    for (unsigned top = 0; top < PATCH_SIDE && status == XG_OK; top += BAND) {
        uint64_t awake = (uint64_t)rows[top + 3] << 48 | (uint64_t)rows[top + 2] << 32 |
                         (uint64_t)rows[top + 1] << 16 | rows[top];
        status = advance_band(host, engine, patch, top, awake);
    }
    return status;
}

static XgStatus advance(XgHost *host, Engine *engine)
{
    XgStatus status = XG_OK;
    patch_set_clear(&engine->patches, &engine->budget);
    engine->recent = NULL;
    for (size_t i = 0; i < engine->live.count && status == XG_OK; i++) {
        bool stop = i % CELLS_PER_POLL == 0 && host->cancelled(host);
        status = stop ? XG_CANCELLED : show_cell(host, engine, &engine->live.items[i]);
    }
    engine->next.count = 0;
    for (size_t i = 0; i < engine->patches.count && status == XG_OK; i++) {
        bool stop = (i + 1) % PATCHES_PER_POLL == 0 && host->cancelled(host);
        status = stop ? XG_CANCELLED : advance_patch(host, engine, &engine->patches.patches[i]);
    }
    if (status != XG_OK)
        return status;
    Cells old = engine->live;
    engine->live = engine->next;
    engine->next = old;
    engine->phase = (engine->phase + 1) % engine->rule->phases;
    return XG_OK;
}

static XgStatus step(XgHost *host, void *self, uint64_t count, uint64_t *done)
{
    Engine *engine = self;
    for (; *done < count && engine->live.count != 0; ++*done) {
        XgStatus status = advance(host, engine);
        if (status != XG_OK)
            return status;
    }
    *done = count; /* empty space stays empty, in either phase */
    return XG_OK;
}

typedef struct Loader {
    XgHost *host;
    Engine *engine;
} Loader;

static XgStatus load_run(void *user, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    const Loader *loader = user;
    Cells *live = &loader->engine->live;
    XgStatus status = XG_OK;
    for (; length > 0 && status == XG_OK; length--) {
        bool stop = live->count % CELLS_PER_POLL == 0 && loader->host->cancelled(loader->host);
        status = stop ? XG_CANCELLED : add_cell(loader->engine, live, x++, y, state);
    }
    return status;
}

static void release_cells(Engine *engine)
{
    patch_set_free(&engine->patches, &engine->budget);
    free(engine->live.items);
    free(engine->next.items);
    engine->live = engine->next = (Cells){0};
    engine->budget.used = 0;
}

static XgStatus load(XgHost *host, void *self, const XgNode *root, unsigned phase)
{
    Engine *engine = self;
    release_cells(engine);
    engine->phase = phase;
    if (host->population(root) > engine->budget.limit / sizeof(Cell))
        return XG_FULL;
    return host->each_run(host, root, load_run, &(Loader){host, engine});
}

static XgStatus store(XgHost *host, void *self, XgBuilder *cells)
{
    const Cells *live = &((const Engine *)self)->live;
    XgStatus status = XG_OK;
    for (size_t i = 0; i < live->count && status == XG_OK; i++)
        status = host->put_run(cells, live->items[i].x, live->items[i].y, 1, live->items[i].state);
    return status;
}

static XgStatus create(XgHost *host, const XgEngineSetup *setup, void **self)
{
    (void)host;
    Engine *engine = calloc(1, sizeof *engine);
    if (!engine)
        return XG_FULL;
    engine->rule = setup->rule;
    engine->loners = loners_matter(setup->rule);
    engine->budget.limit = setup->memory_limit;
    *self = engine;
    return XG_OK;
}

static void destroy(void *self)
{
    release_cells(self);
    free(self);
}

static uint64_t memory(const void *self)
{
    return ((const Engine *)self)->budget.used;
}

static bool supports(const XgRule *rule)
{
    (void)rule;
    return true;
}

static const XgEnginePlugin plugin = {
    .name = "hashset",
    .description = "The reference engine: keeps only live cells, and runs every rule and grid",
    .flags = XG_ENGINE_REFERENCE,
    .supports = supports,
    .create = create,
    .destroy = destroy,
    .load = load,
    .store = store,
    .step = step,
    .memory = memory,
};

XG_REGISTER_ENGINE(plugin);
