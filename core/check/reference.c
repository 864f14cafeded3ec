/* The simple stepper that engines are compared with. It is not a plugin, so that it can check every
 * plugin. */
#include "check/trial.h"

#include "tree/measure.h"
#include "tree/walk.h"
#include <stdlib.h>
#include <string.h>

/* The cells of a box, with a margin of the rule's range around it. */
typedef struct Field {
    XgBox box;
    int64_t margin;
    size_t stride;
    uint8_t *cells;
} Field;

static uint8_t *cell_at(const Field *field, int64_t x, int64_t y)
{
    return field->cells + (size_t)(y - field->box.top + field->margin) * field->stride +
           (size_t)(x - field->box.left + field->margin);
}

static XgStatus copy_run(void *field, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    memset(cell_at(field, x, y), state, (size_t)length);
    return XG_OK;
}

static void join_edges(const XgGrid *grid, const Field *field)
{
    const XgBox box = field->box;
    for (int64_t y = box.top - field->margin; y <= box.bottom + field->margin; y++)
        for (int64_t x = box.left - field->margin; x <= box.right + field->margin; x++) {
            XgPoint source;
            if (grid_source(grid, x, y, &source))
                *cell_at(field, x, y) = *cell_at(field, source.x, source.y);
        }
}

static void advance(const XgRule *rule, uint64_t generation, const Field *from, const Field *to)
{
    join_edges(rule->grid, from);
    for (int64_t y = from->box.top; y <= from->box.bottom; y++)
        for (int64_t x = from->box.left; x <= from->box.right; x++) {
            const XgSite site = {cell_at(from, x, y),
                                 (ptrdiff_t)from->stride,
                                 (unsigned)(generation % rule->phases),
                                 xg_modulo(x, rule->period_x),
                                 xg_modulo(y, rule->period_y),
                                 xg_random(xg_random_row(rule->seed, generation, y), (uint32_t)x)};
            *cell_at(to, x, y) = rule->next_at(rule, &site);
        }
}

/* All that cells in the box can reach. */
static XgBox reach(XgBox box, const XgGrid *grid, unsigned distance)
{
    return (XgBox){
        grid->width != 0 ? grid->box.left : box.left - distance,
        grid->height != 0 ? grid->box.top : box.top - distance,
        grid->width != 0 ? grid->box.right : box.right + distance,
        grid->height != 0 ? grid->box.bottom : box.bottom + distance,
    };
}

XgStatus reference_run(Trial *trial, const XgRule *rule, uint64_t start, unsigned generations,
                       const XgNode **root)
{
    XgBox box;
    XgStatus status = tree_bounds(*root, trial->task, &box);
    if (status != XG_OK || (!*root && !(rule->needs & XG_NEEDS_EVERY_CELL)))
        return status;
    box = reach(box, rule->grid, generations * rule->range);
    size_t width = (size_t)(box.right - box.left + 1);
    const size_t margins = 2 * (size_t)rule->range;
    size_t size = (width + margins) * ((size_t)(box.bottom - box.top + 1) + margins);
    uint8_t *cells = calloc(2, size);
    if (!cells)
        return task_out_of_memory(trial->task);
    Field fields[2] = {{box, rule->range, width + margins, cells},
                       {box, rule->range, width + margins, cells + size}};
    status = tree_each_run(*root, trial->task, copy_run, &fields[0]);
    for (unsigned i = 0; i < generations; i++)
        advance(rule, start + i, &fields[i % 2], &fields[(i + 1) % 2]);
    for (int64_t y = box.top; y <= box.bottom; y++)
        builder_put_states(trial->builder, box.left, y,
                           cell_at(&fields[generations % 2], box.left, y), width);
    free(cells);
    *root = builder_take_root(trial->builder);
    return status == XG_OK ? builder_status(trial->builder) : status;
}
