#include "run/outside_grid.h"

#include "base/number.h"
#include "run/universe.h"
#include "tree/edit.h"
#include "tree/walk.h"

static bool spills(const mpz_t first, const mpz_t last, int64_t low, int64_t high)
{
    int64_t from = 0;
    int64_t to = 0;
    return !number_get_signed(first, &from) || !number_get_signed(last, &to) || from < low ||
           to > high;
}

bool has_cells_outside_grid(const Pattern *pattern)
{
    const XgGrid *grid = &pattern->rule->grid;
    const Extent *extent = &pattern->extent;
    if (!pattern->root || grid->topology == XG_UNBOUNDED)
        return false;
    return spills(extent->left, extent->right, grid->box.left, grid->box.right) ||
           spills(extent->top, extent->bottom, grid->box.top, grid->box.bottom);
}

/* The grid's box with each edge that it has moved outwards. */
static XgBox widen(const XgGrid *grid, int64_t cells)
{
    int64_t dx = grid->width != 0 ? cells : 0;
    int64_t dy = grid->height != 0 ? cells : 0;
    XgBox box = grid->box;
    return (XgBox){box.left - dx, box.top - dy, box.right + dx, box.bottom + dy};
}

typedef struct Joiner {
    const XgGrid *grid;
    XgBuilder *builder;
} Joiner;

static XgStatus put_images(void *user, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    const Joiner *joiner = user;
    for (; length > 0 && builder_status(joiner->builder) == XG_OK; length--) {
        XgPoint images[8];
        unsigned count = grid_images(joiner->grid, x++, y, images);
        for (unsigned i = 0; i < count; i++)
            builder_put_run(joiner->builder, images[i].x, images[i].y, 1, state);
    }
    return builder_status(joiner->builder);
}

/* The cells of the grid and of the ring just outside it. Live cells at an edge are copied to where
 * the joined edges put them in that ring, over any cell that was there. */
static const XgNode *join_edges(XgBuilder *builder, const Pattern *pattern)
{
    Joiner joiner = {&pattern->rule->grid, builder};
    const XgNode *cells = tree_crop(builder, pattern->root, widen(joiner.grid, 1));
    XgBox interior = widen(joiner.grid, -1);
    bool hollow = interior.left <= interior.right && interior.top <= interior.bottom;
    const XgNode *rim = hollow ? tree_clear(builder, cells, interior) : cells;
    builder_put_root(builder, cells);
    builder_note(builder, tree_each_run(rim, builder_task(builder), put_images, &joiner));
    return builder_take_root(builder);
}

static XgStatus step_once(Host *host, const Draft *draft, Task *task, Pattern **next)
{
    Pattern *start = NULL;
    Universe *universe = NULL;
    mpz_t one;
    mpz_init_set_ui(one, 1);
    XgStatus status = pattern_new(draft, task, &start);
    if (status == XG_OK)
        status = universe_open(host, ENGINE_AUTO, start, task, &universe);
    if (status == XG_OK) {
        status = universe_advance(universe, one, task);
        if (status == XG_OK)
            status = universe_snapshot(universe, task, next);
        universe_close(universe);
    }
    pattern_release(start);
    mpz_clear(one);
    return status;
}

XgStatus step_with_cells_outside_grid(Host *host, Pattern *start, Task *task, Pattern **next)
{
    XgBuilder *builder = builder_new(start->store, task);
    if (!builder)
        return XG_FULL;
    const Rule *rule = start->rule;
    Rule *unbounded = NULL;
    Pattern *stepped = NULL;
    Draft draft = pattern_draft(start);
    /* Only a rule on 3x3 cells sees what lies outside. To any other it is simply gone. */
    const bool seen = rule->run.needs == 0;
    draft.root =
        seen ? join_edges(builder, start) : tree_crop(builder, start->root, rule->grid.box);
    XgStatus status = builder_status(builder);
    if (status == XG_OK && seen)
        status = rule_with_grid(rule, "", task, &unbounded);
    draft.rule = seen ? unbounded : start->rule;
    if (status == XG_OK)
        status = step_once(host, &draft, task, &stepped);
    if (status == XG_OK) {
        draft = pattern_draft(stepped);
        draft.rule = start->rule;
        draft.root = tree_crop(builder, stepped->root, rule->grid.box);
        status = builder_status(builder);
    }
    if (status == XG_OK)
        status = pattern_new(&draft, task, next);
    pattern_release(stepped);
    rule_release(unbounded);
    builder_free(builder);
    return status;
}
