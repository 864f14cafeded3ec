#include "tools/common/cells.h"

#include <stdlib.h>

bool cell_list_add(CellList *list, XgPoint cell)
{
    if (list->count == list->capacity) {
        const size_t capacity = list->capacity ? 2 * list->capacity : 64;
        XgPoint *cells = reallocarray(list->cells, capacity, sizeof *cells);
        if (!cells)
            return false;
        list->cells = cells;
        list->capacity = capacity;
    }
    list->cells[list->count++] = cell;
    return true;
}

static XgStatus add_run(void *list, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    (void)state;
    for (uint64_t i = 0; i < length; i++)
        if (!cell_list_add(list, (XgPoint){x + (int64_t)i, y}))
            return XG_FULL;
    return XG_OK;
}

XgStatus cell_list_read(CellList *list, XgHost *host, const XgNode *root)
{
    list->count = 0;
    return host->each_run(host, root, add_run, list);
}

void cell_list_free(CellList *list)
{
    free(list->cells);
    *list = (CellList){0};
}

XgBox cells_box(const XgPoint *cells, size_t count)
{
    XgBox box = {cells->x, cells->y, cells->x, cells->y};
    for (const XgPoint *cell = cells; cell < cells + count; cell++) {
        box.left = cell->x < box.left ? cell->x : box.left;
        box.right = cell->x > box.right ? cell->x : box.right;
        box.top = cell->y < box.top ? cell->y : box.top;
        box.bottom = cell->y > box.bottom ? cell->y : box.bottom;
    }
    return box;
}

bool cells_are_near(const XgPattern *pattern)
{
    const int64_t near = INT64_C(1) << 48;
    const XgBox box = pattern->box;
    return pattern->within_reach && box.left > -near && box.top > -near && box.right < near &&
           box.bottom < near;
}

const XgPattern *cells_to_pattern(XgJob *job, const XgPattern *like, const XgPoint *cells,
                                  size_t count)
{
    for (size_t i = 0; i < count; i++)
        job->host->put_run(job->cells, cells[i].x, cells[i].y, 1, 1);
    return job->make(job, like, job->host->take_root(job->cells));
}
