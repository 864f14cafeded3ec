#include "x11/cells.h"

#include "render/inks.h"
#include "x11/area.h"
#include "x11/colors.h"

enum {
    SIZE_STEP = 128, /* spare pixels, so that a resize seldom needs new pixmaps */
    MOST_ROUNDS_UNSHOWN = 2
};

void cells_reset(Cells *cells)
{
    canvas_close(&cells->canvas);
    mirror_close(&cells->mirror);
    *cells = (Cells){.server = cells->server, .shared_memory = cells->shared_memory};
}

static bool side_suits(int side, int needed)
{
    return side >= needed && side <= needed + 4 * SIZE_STEP;
}

static bool make_room(Cells *cells, const View *view)
{
    if (side_suits(cells->mirror.width, view->width + 1) &&
        side_suits(cells->mirror.height, view->height + 1))
        return true;
    cells_reset(cells);
    const int width = roundup(view->width + 1, SIZE_STEP);
    const int height = roundup(view->height + 1, SIZE_STEP);
    if (!mirror_open(&cells->mirror, cells->server, width, height, cells->shared_memory)) {
        cells_reset(cells);
        return false;
    }
    /* The blocks at both edges may be partly out of view. */
    canvas_open(&cells->canvas, cells->server, cells->mirror.pixmap, width + 2 * VIEW_MAX_SCALE,
                height + 2 * VIEW_MAX_SCALE);
    return true;
}

static Rect all_blocks(const Frame *frame)
{
    return (Rect){0, 0, frame->columns, frame->rows};
}

/* False if the distance is more than any view has. */
static bool blocks_between(int64_t from, int64_t to, int *distance)
{
    int64_t wide = 0;
    if (__builtin_sub_overflow(to, from, &wide) || wide < -SERVER_MAX_SIDE ||
        wide > SERVER_MAX_SIDE)
        return false;
    *distance = (int)wide;
    return true;
}

/* After a pan or a zoom, most blocks are on the server already. */
static void follow_view(Cells *cells, const Frame *frame)
{
    const View *old = &cells->mirrored, *view = &frame->view;
    int dx = 0, dy = 0;
    if (old->scale > 0 && old->level == view->level && blocks_between(view->x, old->x, &dx) &&
        blocks_between(view->y, old->y, &dy) && (dx || dy)) {
        const Rect before = {0, 0, old->width / old->scale + 1, old->height / old->scale + 1};
        mirror_scroll(&cells->mirror, area_around(before, all_blocks(frame)), dx, dy);
        cells->changed = all_blocks(frame);
    }
    cells->mirrored = *view;
}

bool cells_aim(Cells *cells, const Frame *frame, uint64_t serial)
{
    if (!frame || area_empty(all_blocks(frame))) {
        cells_reset(cells);
        return true;
    }
    if (cells->frame == frame && cells->serial == serial)
        return true;
    if (!make_room(cells, &frame->view))
        return false;
    cells->frame = frame;
    cells->serial = serial;
    if (mirror_set_palette(&cells->mirror, &frame->palette))
        cells->changed = all_blocks(frame);
    follow_view(cells, frame);
    if (cells->rows_left == 0 || cells->next_row >= frame->rows)
        cells->next_row = 0;
    cells->rows_left = frame->rows;
    return true;
}

void cells_send(Cells *cells, size_t budget)
{
    const Frame *frame = cells->frame;
    const uint64_t limit = server_bytes(cells->server) + budget;
    while (cells->rows_left > 0 && server_bytes(cells->server) < limit) {
        const int rows_to_end = MIN(cells->rows_left, frame->rows - cells->next_row);
        const int rows = MIN(MIRROR_BAND_BLOCKS / frame->columns, rows_to_end);
        const Rect band = {0, cells->next_row, frame->columns, rows};
        const Blocks blocks = {frame->blocks, frame->columns};
        cells->changed = area_around(cells->changed, mirror_update(&cells->mirror, blocks, band));
        cells->next_row = (cells->next_row + rows) % frame->rows;
        cells->rows_left -= rows;
        cells->rows_unshown += rows;
    }
}

bool cells_complete(const Cells *cells)
{
    return cells->rows_left == 0;
}

bool cells_in_use(const Cells *cells)
{
    return mirror_in_use(&cells->mirror);
}

static bool same_layout(const View *a, const View *b)
{
    return a->scale == b->scale && a->offset_x == b->offset_x && a->offset_y == b->offset_y &&
           a->width == b->width && a->height == b->height && a->x == b->x && a->y == b->y;
}

Rect cells_show(Cells *cells)
{
    const Frame *frame = cells->frame;
    if (!frame ||
        (!cells_complete(cells) && cells->rows_unshown < MOST_ROUNDS_UNSHOWN * frame->rows))
        return (Rect){0};
    const View *view = &frame->view;
    Rect blocks = area_common(cells->changed, all_blocks(frame));
    if (!same_layout(view, &cells->shown) || frame->grid_lines != cells->shown_ruled)
        blocks = all_blocks(frame);
    cells->shown = *view;
    cells->shown_ruled = frame->grid_lines;
    cells->changed = (Rect){0};
    cells->rows_unshown = 0;
    if (area_empty(blocks))
        return blocks;
    canvas_enlarge(&cells->canvas, blocks, view->scale);
    if (frame->grid_lines)
        canvas_rule(&cells->canvas, blocks, view->scale, frame->palette.colors[INK_GRID]);
    if (frame->bold_lines)
        canvas_rule_boldly(
            &cells->canvas, blocks, view->scale, (XgPoint){view->x, view->y},
            color_between(frame->palette.colors[INK_GRID], frame->palette.colors[INK_TEXT], 1, 6));
    return area_moved(area_scaled(blocks, view->scale), -view->offset_x, -view->offset_y);
}

void cells_draw(const Cells *cells, Drawable target, Rect box, Rect area)
{
    const Server *server = cells->server;
    const View *shown = &cells->shown;
    const Rect ready = area_common(area, (Rect){box.x, box.y, shown->width, shown->height});
    if (!area_holds(ready, area)) {
        colors_use(server, cells->mirror.palette.colors[INK_BACKGROUND]);
        server_fill(server, target, server->gc, area);
    }
    server_copy(server, cells->canvas.pixmap, target,
                area_moved(ready, shown->offset_x - box.x, shown->offset_y - box.y), ready.x,
                ready.y);
}
