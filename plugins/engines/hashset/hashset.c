/* The reference engine: any rule, on any grid, by the plainest means that are not slow.
 *
 * The whole state is a list of the live cells, in no order. A generation has two passes:
 *
 *   1. Each live cell is shown to its neighbours. It is written into a hash set of patches, which
 *      are 16x16 squares with a margin of one cell, so that every neighbourhood lies whole in one
 *      patch. On a bounded grid, the cell's images beyond the edges are shown too.
 *   2. The rule is asked about each cell of a patch, except those that the number of live cells
 *      around them rules out (sieve.h). Those that are then live, and inside the grid, go into a
 *      second list.
 *
 * The lists then change places, and the patches are thrown away. The first list is not touched
 * until then, so a cancel or a lack of memory leaves the last generation as it was. Time and memory
 * follow the population, however far apart the cells are. Hashing patches rather than cells
 * needs about one look-up for each live cell instead of nine. */
#include "sieve.h"

#include <stdlib.h>
#include <string.h>
#include <xglider/engine.h>

enum { CELLS_PER_POLL = 4096, PATCHES_PER_POLL = 64 };
enum { LAST = PATCH_SIDE - 1 };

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
    Sieve sieve;
    unsigned phase;
    Cells live, next;
    PatchSet patches;
    size_t recent[2][2]; /* see find_patch */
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

/* Cells come patch by patch, and touch at most four patches that meet at a corner. So the last one
 * used is remembered for each parity of row and column. */
static inline Patch *find_patch(Engine *engine, int64_t left, int64_t top)
{
    PatchSet *set = &engine->patches;
    size_t *recent = &engine->recent[(top & PATCH_SIDE) != 0][(left & PATCH_SIDE) != 0];
    bool found = (*recent < set->count && patch_is_at(patch_at(set, *recent), left, top)) ||
                 patch_set_find(set, &engine->budget, left, top, recent);
    return found ? patch_at(set, *recent) : NULL;
}

static inline XgStatus show_at(Engine *engine, int64_t x, int64_t y, uint8_t state)
{
    for (int64_t top = patch_start(y - 1); top <= y + 1; top += PATCH_SIDE)
        for (int64_t left = patch_start(x - 1); left <= x + 1; left += PATCH_SIDE) {
            Patch *patch = find_patch(engine, left, top);
            if (!patch)
                return XG_FULL;
            patch->live[y + 1 - top] |= 1U << (left + PATCH_SIDE - x);
            if (engine->patches.has_states)
                patch->states[y + 1 - top][x + 1 - left] = state;
        }
    return XG_OK;
}

static XgStatus show_cell(XgHost *host, Engine *engine, const Cell *cell)
{
    XgStatus status = show_at(engine, cell->x, cell->y, cell->state);
    const XgGrid *grid = engine->rule->grid;
    if (grid->topology == XG_UNBOUNDED)
        return status;
    XgPoint images[8];
    unsigned count = host->grid_images(grid, cell->x, cell->y, images);
    for (unsigned i = 0; i < count && status == XG_OK; i++)
        status = show_at(engine, images[i].x, images[i].y, cell->state);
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

static XgStatus advance_patch(XgHost *host, Engine *engine, const Patch *patch)
{
    uint64_t hopeful[PATCH_WORDS];
    sieve_patch(&engine->sieve, patch, hopeful);
    for (unsigned word = 0; word < PATCH_WORDS; word++) {
        for (uint64_t left = hopeful[word]; left != 0; left &= left - 1) {
            unsigned index = 64 * word + (unsigned)__builtin_ctzll(left);
            unsigned row = index / PATCH_SIDE;
            unsigned bit = index % PATCH_SIDE;
            uint8_t state = next_state(engine->rule, engine->phase, patch, row, bit);
            XgStatus status =
                state ? keep_cell(host, engine, patch->x + LAST - bit, patch->y + row, state)
                      : XG_OK;
            if (status != XG_OK)
                return status;
        }
    }
    return XG_OK;
}

static XgStatus advance(XgHost *host, Engine *engine)
{
    XgStatus status = XG_OK;
    patch_set_clear(&engine->patches, &engine->budget);
    for (size_t i = 0; i < engine->live.count && status == XG_OK; i++) {
        bool stop = i % CELLS_PER_POLL == 0 && host->cancelled(host);
        status = stop ? XG_CANCELLED : show_cell(host, engine, &engine->live.items[i]);
    }
    engine->next.count = 0;
    for (size_t i = 0; i < engine->patches.count && status == XG_OK; i++) {
        bool stop = (i + 1) % PATCHES_PER_POLL == 0 && host->cancelled(host);
        status = stop ? XG_CANCELLED : advance_patch(host, engine, patch_at(&engine->patches, i));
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
    engine->sieve = sieve_for(setup->rule);
    engine->patches.has_states = setup->rule->states > 2;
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
