#include "x11/painter.h"

#include "x11/area.h"
#include "x11/colors.h"
#include "x11/shapes.h"

/* X tiles a window's background. Spare pixels keep a second copy from showing while the window is
 * being enlarged. */
enum { SPARE_PIXELS = 128 };

void painter_open(Painter *painter, Server *server, Window window, Fonts *fonts, bool shared_memory)
{
    *painter = (Painter){.server = server,
                         .window = window,
                         .fonts = fonts,
                         .cells = {.server = server, .shared_memory = shared_memory}};
}

static void free_back(Painter *painter)
{
    fonts_leave_target(painter->fonts);
    server_free_pixmap(painter->server, &painter->back);
}

void painter_close(Painter *painter)
{
    if (!painter->server)
        return;
    free_back(painter);
    cells_reset(&painter->cells);
    damage_free(&painter->damage);
    *painter = (Painter){0};
}

void painter_resize(Painter *painter, int width, int height)
{
    painter->size = (Rect){0, 0, width, height};
    damage_add(&painter->damage, painter->size);
}

static void fit_back(Painter *painter, const Scene *scene)
{
    const Server *server = painter->server;
    const Rect size = painter->size;
    const Rect wanted = {0, 0, size.width + SPARE_PIXELS, size.height + SPARE_PIXELS};
    if (area_holds(painter->back_size, size) &&
        area_size(painter->back_size) <= 2 * area_size(wanted))
        return;
    free_back(painter);
    painter->back = server_pixmap(server, wanted.width, wanted.height, server->depth);
    painter->back_size = wanted;
    colors_use(server, scene->count > 0 ? scene->shapes[0].color : 0);
    server_fill(server, painter->back, server->gc, wanted);
    damage_add(&painter->damage, size);
}

static bool hides(const Shape *shape, Rect area)
{
    return area_holds(shape->kind == SHAPE_CELLS ? shape_reach(shape) : shape_cover(shape), area);
}

static void draw_area(Painter *painter, const Scene *scene, Rect area)
{
    size_t first = scene->count;
    while (first > 0 && !hides(&scene->shapes[--first], area))
        continue;
    for (size_t i = first; i < scene->count; i++) {
        const Shape *shape = &scene->shapes[i];
        if (shape->kind == SHAPE_CELLS)
            cells_draw(&painter->cells, painter->back, shape->box,
                       area_common(shape_reach(shape), area));
        else
            shape_draw(painter->server, painter->fonts, painter->back, scene, shape, area);
    }
}

bool painter_show(Painter *painter, const Scene *scene)
{
    Damage *damage = &painter->damage;
    fit_back(painter, scene);
    if (!damage_compare(damage, scene))
        return false;
    const Rect changed = cells_show(&painter->cells);
    for (size_t i = 0; i < scene->count; i++) {
        const Shape *shape = &scene->shapes[i];
        if (shape->kind == SHAPE_CELLS)
            damage_add_beneath(damage, scene, i, area_moved(changed, shape->box.x, shape->box.y));
    }
    for (int i = 0; i < damage->count; i++) {
        damage->areas[i] = area_common(damage->areas[i], painter->size);
        if (!area_empty(damage->areas[i]))
            draw_area(painter, scene, damage->areas[i]);
    }
    /* The protocol lets a server keep a copy of a background, so it is set anew. */
    if (damage->count > 0)
        XSetWindowBackgroundPixmap(painter->server->display, painter->window, painter->back);
    for (int i = 0; i < damage->count; i++) {
        const Rect area = damage->areas[i];
        server_copy(painter->server, painter->back, painter->window, area, area.x, area.y);
    }
    damage->count = 0;
    return true;
}
