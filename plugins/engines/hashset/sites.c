#include "sites.h"

#include <stdlib.h>

enum { LAST = PATCH_SIDE - 1 };

/* The part of a patch that is inside the grid, widened by a margin. */
static XgBox patch_box(const XgGrid *grid, const Patch *patch, int64_t margin)
{
    XgBox box = {patch->x, patch->y, patch->x + LAST, patch->y + LAST};
    if (grid->width != 0) {
        box.left = box.left < grid->box.left ? grid->box.left : box.left;
        box.right = box.right > grid->box.right ? grid->box.right : box.right;
    }
    if (grid->height != 0) {
        box.top = box.top < grid->box.top ? grid->box.top : box.top;
        box.bottom = box.bottom > grid->box.bottom ? grid->box.bottom : box.bottom;
    }
    if (box.left > box.right || box.top > box.bottom)
        return (XgBox){0, 0, -1, -1};
    return (XgBox){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

/* Sees that the set has a patch for each cell that shows in the box. */
static XgStatus add_patches(const SiteStep *step, XgBox box)
{
    XgPoint added = {1, 1}; /* no patch starts here */
    for (int64_t y = box.top; y <= box.bottom; y++) {
        if (step->host->cancelled(step->host))
            return XG_CANCELLED;
        for (int64_t x = box.left; x <= box.right; x++) {
            XgPoint cell;
            if (!step->host->grid_source(step->rule->grid, x, y, &cell) ||
                (patch_start(cell.x) == added.x && patch_start(cell.y) == added.y))
                continue;
            added = (XgPoint){patch_start(cell.x), patch_start(cell.y)};
            size_t index = 0;
            if (!patch_set_find(step->patches, step->budget, added.x, added.y, &index))
                return XG_FULL;
        }
    }
    return XG_OK;
}

/* Seeing is mutual, so the cells that see a patch are those that show within its range. */
static XgStatus add_patches_in_range(const SiteStep *step)
{
    const XgRule *rule = step->rule;
    if (rule->needs & XG_NEEDS_EVERY_CELL)
        return add_patches(step, rule->grid->box);
    XgStatus status = XG_OK;
    for (size_t i = 0, live = step->patches->count; i < live && status == XG_OK; i++)
        status = add_patches(step, patch_box(rule->grid, patch_at(step->patches, i), rule->range));
    return status;
}

/* Copies the cells that show in a box into rows of `stride` bytes. */
static void gather(const SiteStep *step, XgBox box, uint8_t *window, size_t stride)
{
    XgPoint corner = {1, 1};
    const Patch *patch = NULL;
    for (int64_t y = box.top; y <= box.bottom; y++, window += stride)
        for (int64_t x = box.left; x <= box.right; x++) {
            XgPoint cell;
            const bool shows = step->host->grid_source(step->rule->grid, x, y, &cell);
            if (patch_start(cell.x) != corner.x || patch_start(cell.y) != corner.y) {
                corner = (XgPoint){patch_start(cell.x), patch_start(cell.y)};
                patch = patch_set_peek(step->patches, corner.x, corner.y);
            }
            window[x - box.left] =
                shows && patch ? patch->states[cell.y - corner.y + 1][cell.x - corner.x + 1] : 0;
        }
}

static XgStatus advance_patch(const SiteStep *step, const Patch *patch, uint8_t *window,
                              size_t stride)
{
    const XgRule *rule = step->rule;
    const XgBox box = patch_box(rule->grid, patch, 0);
    const XgBox seen = patch_box(rule->grid, patch, rule->range);
    gather(step, seen, window, stride);
    XgStatus status = XG_OK;
    for (int64_t y = box.top; y <= box.bottom && status == XG_OK; y++) {
        if (step->host->cancelled(step->host))
            return XG_CANCELLED;
        const uint64_t row = xg_random_row(rule->seed, step->generation, y);
        for (int64_t x = box.left; x <= box.right && status == XG_OK; x++) {
            const XgSite site = {
                .cell = window + (size_t)(y - seen.top) * stride + (x - seen.left),
                .stride = (ptrdiff_t)stride,
                .phase = step->phase,
                .x = xg_modulo(x, rule->period_x),
                .y = xg_modulo(y, rule->period_y),
                .random = rule->needs & XG_NEEDS_RANDOM ? xg_random(row, (uint32_t)x) : 0};
            const uint8_t state = rule->next_at(rule, &site);
            if (state != 0)
                status = step->keep(step->user, x, y, 1, state);
        }
    }
    return status;
}

XgStatus sites_advance(const SiteStep *step)
{
    XgStatus status = add_patches_in_range(step);
    const size_t side = PATCH_SIDE + 2 * (size_t)step->rule->range;
    Budget *budget = step->budget;
    uint8_t *window = side * side <= budget->limit - budget->used ? malloc(side * side) : NULL;
    if (!window)
        return XG_FULL;
    budget->used += side * side;
    for (size_t i = 0; i < step->patches->count && status == XG_OK; i++)
        status = advance_patch(step, patch_at(step->patches, i), window, side);
    budget->used -= side * side;
    free(window);
    return status;
}
