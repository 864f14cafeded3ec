/* The reference engine: any rule, on any grid, by the plainest means that are not slow.
 *
 * The whole state is a list of the live cells, in no order. Those that share a row of a patch and
 * a state may share an entry, a strip. A generation has two passes:
 *
 *   1. Each strip is shown to its neighbours. It is written into a hash set of patches, which are
 *      16x16 squares with a margin of one cell, so that every neighbourhood lies whole in one
 *      patch. On a bounded grid, its cells' images beyond the edges are shown too.
 *   2. The rule is asked about each cell of a patch, except those that the number of live cells
 *      around them decides (sieve.h). Those that are then live, and inside the grid, go into a
 *      second list. A rule with a range, a period or chance takes a plainer way here (sites.h).
 *
 * The lists then change places, and the patches are thrown away. The first list is not touched
 * until then, so a cancel or a lack of memory leaves the last generation as it was. Time and memory
 * follow the population, however far apart the cells are. Hashing patches rather than cells
 * needs about one look-up for each strip instead of nine for each cell. */
#include "sieve.h"
#include "sites.h"

#include <stdlib.h>
#include <string.h>
#include <xglider/engine.h>

enum { STRIPS_PER_POLL = 1024, PATCHES_PER_POLL = 64 };
enum { LAST = PATCH_SIDE - 1, WHOLE_ROW = (1 << (PATCH_SIDE + 2)) - 1 };

typedef struct Strip {
    int64_t x, y;   /* x is a multiple of PATCH_SIDE */
    uint16_t cells; /* bit 0 is the right end */
    uint8_t state;
} Strip;

typedef struct Strips {
    Strip *items;
    size_t count, capacity;
} Strips;

typedef struct Engine {
    const XgRule *rule;
    Sieve sieve;
    unsigned phase;
    uint64_t generation; /* its low bits, for random numbers */
    Strips live, next;
    PatchSet patches;
    size_t recent[2][2]; /* see find_patch */
    Budget budget;
} Engine;

static Strip strip_of(int64_t x, int64_t y, uint8_t state)
{
    return (Strip){patch_start(x), y, (uint16_t)(1U << (LAST - (x - patch_start(x)))), state};
}

/* The x of the rightmost of some of a strip's cells. */
static int64_t last_x(const Strip *strip, unsigned cells)
{
    return strip->x + LAST - __builtin_ctz(cells);
}

static inline XgStatus add_strip(Engine *engine, Strips *strips, Strip strip)
{
    if (strips->count == strips->capacity) {
        Strip *items = grow_array(&engine->budget, strips->items, &strips->capacity, sizeof *items);
        if (!items)
            return XG_FULL;
        strips->items = items;
    }
    strips->items[strips->count++] = strip;
    return XG_OK;
}

static XgStatus add_cell(Engine *engine, Strips *strips, int64_t x, int64_t y, uint8_t state)
{
    const Strip strip = strip_of(x, y, state);
    if (strips->count == 0)
        return add_strip(engine, strips, strip);
    Strip *last = &strips->items[strips->count - 1];
    if (last->x != strip.x || last->y != y || last->state != state)
        return add_strip(engine, strips, strip);
    last->cells |= strip.cells;
    return XG_OK;
}

/* Strips come patch by patch, and most touch only patches that meet at a corner. So the last one
 * used is remembered for each parity of row and column. */
static inline Patch *find_patch(Engine *engine, int64_t left, int64_t top)
{
    PatchSet *set = &engine->patches;
    size_t *recent = &engine->recent[(top & PATCH_SIDE) != 0][(left & PATCH_SIDE) != 0];
    bool found = (*recent < set->count && patch_is_at(patch_at(set, *recent), left, top)) ||
                 patch_set_find(set, &engine->budget, left, top, recent);
    return found ? patch_at(set, *recent) : NULL;
}

static inline XgStatus show_here(Engine *engine, Strip strip)
{
    const int64_t first = strip.x - (strip.cells >> LAST) * PATCH_SIDE;
    const int64_t last = strip.x + (strip.cells & 1) * PATCH_SIDE;
    for (int64_t top = patch_start(strip.y - 1); top <= strip.y + 1; top += PATCH_SIDE)
        for (int64_t left = first; left <= last; left += PATCH_SIDE) {
            Patch *patch = find_patch(engine, left, top);
            if (!patch)
                return XG_FULL;
            const uint64_t moved = (uint64_t)strip.cells << (left - strip.x + PATCH_SIDE + 1);
            uint32_t cells = moved >> PATCH_SIDE & WHOLE_ROW;
            patch->live[strip.y + 1 - top] |= cells;
            for (; engine->patches.has_states && cells; cells &= cells - 1)
                patch->states[strip.y + 1 - top][PATCH_SIDE + 1 - __builtin_ctz(cells)] =
                    strip.state;
        }
    return XG_OK;
}

static XgStatus show_images(XgHost *host, Engine *engine, const Strip *strip)
{
    XgStatus status = XG_OK;
    for (unsigned cells = strip->cells; cells && status == XG_OK; cells &= cells - 1) {
        XgPoint images[8];
        unsigned count =
            host->grid_images(engine->rule->grid, last_x(strip, cells), strip->y, images);
        for (unsigned i = 0; i < count && status == XG_OK; i++)
            status = show_here(engine, strip_of(images[i].x, images[i].y, strip->state));
    }
    return status;
}

static XgStatus show_strip(XgHost *host, Engine *engine, const Strip *strip)
{
    const XgStatus status = show_here(engine, *strip);
    if (status != XG_OK || engine->rule->grid->topology == XG_UNBOUNDED || engine->rule->needs)
        return status;
    return show_images(host, engine, strip);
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

static XgStatus ask_about_row(XgHost *host, Engine *engine, const Patch *patch, unsigned row,
                              unsigned cells)
{
    XgStatus status = XG_OK;
    for (; cells && status == XG_OK; cells &= cells - 1) {
        unsigned bit = (unsigned)__builtin_ctz(cells);
        uint8_t state = next_state(engine->rule, engine->phase, patch, row, bit);
        if (state)
            status = keep_cell(host, engine, patch->x + LAST - bit, patch->y + row, state);
    }
    return status;
}

static XgStatus advance_patch(XgHost *host, Engine *engine, const Patch *patch)
{
    const XgBox *box = &engine->rule->grid->box;
    const bool decided = engine->sieve.exact && patch->x >= box->left && patch->y >= box->top &&
                         patch->x + LAST <= box->right && patch->y + LAST <= box->bottom;
    uint16_t passed[PATCH_SIDE];
    XgStatus status = XG_OK;
    unsigned rows = sieve_patch(&engine->sieve, patch, passed);
    for (; rows && status == XG_OK; rows &= rows - 1) {
        unsigned row = (unsigned)__builtin_ctz(rows);
        const Strip strip = {patch->x, patch->y + row, passed[row], 1};
        status = decided ? add_strip(engine, &engine->next, strip)
                         : ask_about_row(host, engine, patch, row, passed[row]);
    }
    return status;
}

static XgStatus advance_patches(XgHost *host, Engine *engine)
{
    XgStatus status = XG_OK;
    for (size_t i = 0; i < engine->patches.count && status == XG_OK; i++) {
        bool stop = (i + 1) % PATCHES_PER_POLL == 0 && host->cancelled(host);
        status = stop ? XG_CANCELLED : advance_patch(host, engine, patch_at(&engine->patches, i));
    }
    return status;
}

/* What a visitor of cells needs. */
typedef struct Visit {
    XgHost *host;
    Engine *engine;
    unsigned cells; /* seen so far */
} Visit;

static XgStatus keep_site(void *user, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    (void)length;
    const Visit *visit = user;
    return keep_cell(visit->host, visit->engine, x, y, state);
}

static XgStatus advance_sites(XgHost *host, Engine *engine)
{
    return sites_advance(&(SiteStep){host, engine->rule, engine->phase, engine->generation,
                                     &engine->patches, &engine->budget, keep_site,
                                     &(Visit){host, engine, 0}});
}

static XgStatus advance(XgHost *host, Engine *engine)
{
    XgStatus status = XG_OK;
    patch_set_clear(&engine->patches, &engine->budget);
    for (size_t i = 0; i < engine->live.count && status == XG_OK; i++) {
        bool stop = i % STRIPS_PER_POLL == 0 && host->cancelled(host);
        status = stop ? XG_CANCELLED : show_strip(host, engine, &engine->live.items[i]);
    }
    engine->next.count = 0;
    if (status == XG_OK)
        status = engine->rule->needs ? advance_sites(host, engine) : advance_patches(host, engine);
    if (status != XG_OK)
        return status;
    Strips old = engine->live;
    engine->live = engine->next;
    engine->next = old;
    engine->phase = (engine->phase + 1) % engine->rule->phases;
    engine->generation++;
    return XG_OK;
}

static XgStatus step(XgHost *host, void *self, uint64_t count, uint64_t *done)
{
    Engine *engine = self;
    const bool fills = engine->rule->needs & XG_NEEDS_EVERY_CELL;
    for (; *done < count && (engine->live.count != 0 || fills); ++*done) {
        XgStatus status = advance(host, engine);
        if (status != XG_OK)
            return status;
    }
    *done = count; /* empty space stays empty, in any phase */
    return XG_OK;
}

static XgStatus load_run(void *user, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    Visit *loader = user;
    Strips *live = &loader->engine->live;
    XgStatus status = XG_OK;
    for (; length > 0 && status == XG_OK; length--) {
        bool stop = loader->cells++ % STRIPS_PER_POLL == 0 && loader->host->cancelled(loader->host);
        status = stop ? XG_CANCELLED : add_cell(loader->engine, live, x++, y, state);
    }
    return status;
}

static void release_cells(Engine *engine)
{
    patch_set_free(&engine->patches, &engine->budget);
    free(engine->live.items);
    free(engine->next.items);
    engine->live = engine->next = (Strips){0};
    engine->budget.used = 0;
}

static XgStatus load(XgHost *host, void *self, const XgNode *root, unsigned phase)
{
    Engine *engine = self;
    release_cells(engine);
    engine->phase = phase;
    engine->generation = host->generation(host);
    if (host->population(root) / PATCH_SIDE > engine->budget.limit / sizeof(Strip))
        return XG_FULL;
    return host->each_run(host, root, load_run, &(Visit){host, engine, 0});
}

static XgStatus store(XgHost *host, void *self, XgBuilder *cells)
{
    const Strips *live = &((const Engine *)self)->live;
    XgStatus status = XG_OK;
    for (size_t i = 0; i < live->count && status == XG_OK; i++) {
        const Strip *strip = &live->items[i];
        for (unsigned left = strip->cells; left && status == XG_OK; left &= left - 1)
            status = host->put_run(cells, last_x(strip, left), strip->y, 1, strip->state);
    }
    return status;
}

static XgStatus create(XgHost *host, const XgEngineSetup *setup, void **self)
{
    (void)host;
    Engine *engine = calloc(1, sizeof *engine);
    if (!engine)
        return XG_FULL;
    engine->rule = setup->rule;
    if (!setup->rule->needs)
        engine->sieve = sieve_for(setup->rule);
    engine->patches.has_states = setup->rule->states > 2 || setup->rule->needs;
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
    .can = XG_NEEDS_RANGE | XG_NEEDS_PHASES | XG_NEEDS_POSITION | XG_NEEDS_RANDOM |
           XG_NEEDS_EVERY_CELL,
};

XG_REGISTER_ENGINE(plugin);
