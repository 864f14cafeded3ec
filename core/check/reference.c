/* The yardstick for engines. It is no plugin, so that every plugin can be held against it. */
#include "check/trial.h"

#include "tree/measure.h"
#include "tree/walk.h"
#include <stdlib.h>
#include <string.h>

/* The cells of a box, with a ring around it. */
typedef struct Field {
    XgBox box;
    size_t stride;
    uint8_t *cells;
} Field;

static uint8_t *cell_at(const Field *field, int64_t x, int64_t y)
{
    return field->cells + (size_t)(y - field->box.top + 1) * field->stride +
           (size_t)(x - field->box.left + 1);
}

static XgStatus copy_run(void *field, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    memset(cell_at(field, x, y), state, (size_t)length);
    return XG_OK;
}

static void join_edges(const XgGrid *grid, const Field *field)
{
    for (int64_t y = field->box.top; y <= field->box.bottom; y++)
        for (int64_t x = field->box.left; x <= field->box.right; x++) {
            XgPoint images[8];
            for (unsigned i = grid_images(grid, x, y, images); i-- > 0;)
                *cell_at(field, images[i].x, images[i].y) = *cell_at(field, x, y);
        }
}

static void advance(const XgRule *rule, unsigned phase, const Field *from, const Field *to)
{
    join_edges(rule->grid, from);
    for (int64_t y = from->box.top; y <= from->box.bottom; y++)
        for (int64_t x = from->box.left; x <= from->box.right; x++) {
            uint8_t cells[9];
            for (int row = 0; row < 3; row++)
                memcpy(cells + 3 * row, cell_at(from, x - 1, y - 1 + row), 3);
            *cell_at(to, x, y) = rule->next(rule, phase, cells);
        }
}

/* All that cells in the box can reach. */
static XgBox reach(XgBox box, const XgGrid *grid, unsigned generations)
{
    return (XgBox){
        grid->width != 0 ? grid->box.left : box.left - generations,
        grid->height != 0 ? grid->box.top : box.top - generations,
        grid->width != 0 ? grid->box.right : box.right + generations,
        grid->height != 0 ? grid->box.bottom : box.bottom + generations,
    };
}

XgStatus reference_run(Trial *trial, const XgRule *rule, unsigned phase, unsigned generations,
                       const XgNode **root)
{
    XgBox box;
    XgStatus status = tree_bounds(*root, trial->task, &box);
    if (status != XG_OK || !*root)
        return status;
    box = reach(box, rule->grid, generations);
    size_t width = (size_t)(box.right - box.left + 1);
    size_t size = (width + 2) * (size_t)(box.bottom - box.top + 3);
    uint8_t *cells = calloc(2, size);
    if (!cells)
        return task_out_of_memory(trial->task);
    Field fields[2] = {{box, width + 2, cells}, {box, width + 2, cells + size}};
    status = tree_each_run(*root, trial->task, copy_run, &fields[0]);
    for (unsigned i = 0; i < generations; i++)
        advance(rule, (phase + i) % rule->phases, &fields[i % 2], &fields[(i + 1) % 2]);
    for (int64_t y = box.top; y <= box.bottom; y++)
        builder_put_states(trial->builder, box.left, y,
                           cell_at(&fields[generations % 2], box.left, y), width);
    free(cells);
    *root = builder_take_root(trial->builder);
    return status == XG_OK ? builder_status(trial->builder) : status;
}
