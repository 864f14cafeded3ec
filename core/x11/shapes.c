#include "x11/shapes.h"

#include "x11/area.h"
#include "x11/colors.h"
#include "x11/damage.h"
#include <math.h>
#include <stdlib.h>

_Static_assert(sizeof(ScenePoint) == sizeof(XPoint), "points are passed to Xlib as they are");

typedef struct Brush {
    Server *server;
    Drawable target;
    Rect clip;
} Brush;

/* Xlib gathers successive fills into one request, at 8 bytes each. */
static void fill(const Brush *brush, Rect box)
{
    server_fill(brush->server, brush->target, brush->server->gc, area_common(box, brush->clip));
}

/* How far row `y` of a rounded box starts from its side. X's own arcs are lopsided when small. */
static int indent(Rect box, int radius, int y)
{
    const int from_edge = MIN(y - box.y, box.y + box.height - 1 - y);
    if (from_edge < 0)
        return box.width;
    radius = MIN(radius, MIN(box.width, box.height) / 2);
    if (from_edge >= radius)
        return 0;
    const double height = radius - from_edge - 0.5;
    return (int)lround(radius - sqrt((double)radius * radius - height * height));
}

/* Where the ink starts and ends on the left of a row; the right mirrors it. */
typedef struct Span {
    int start, end;
} Span;

static Span span_at(const Shape *shape, int y)
{
    const Rect box = shape->box;
    const int start = indent(box, shape->radius, y);
    if (shape->kind == SHAPE_FILL)
        return (Span){start, box.width};
    const int line = MAX(shape->thickness, 1);
    const Rect hole = {box.x + line, box.y + line, box.width - 2 * line, box.height - 2 * line};
    if (area_empty(hole))
        return (Span){start, box.width};
    return (Span){start, MAX(line + indent(hole, shape->radius - line, y), start + 1)};
}

static void draw_box(const Brush *brush, const Shape *shape)
{
    const Rect box = shape->box;
    const int bottom = brush->clip.y + brush->clip.height;
    for (int y = brush->clip.y, rows; y < bottom; y += rows) {
        const Span span = span_at(shape, y);
        for (rows = 1; y + rows < bottom; rows++) {
            const Span next = span_at(shape, y + rows);
            if (next.start != span.start || next.end != span.end)
                break;
        }
        if (2 * span.end >= box.width) {
            fill(brush, (Rect){box.x + span.start, y, box.width - 2 * span.start, rows});
        } else {
            fill(brush, (Rect){box.x + span.start, y, span.end - span.start, rows});
            fill(brush, (Rect){box.x + box.width - span.end, y, span.end - span.start, rows});
        }
    }
}

static void draw_chessboard(const Brush *brush)
{
    uint8_t rows[] = {0x55, 0xaa};
    Pixmap bitmap = server_bitmap(brush->server, &(Bits){rows, 8, 2, 1});
    server_stipple(brush->server, brush->target, bitmap, 0, 0, brush->clip);
    server_free_pixmap(brush->server, &bitmap);
}

static void draw_image(const Brush *brush, const Shape *shape, const char *pixels)
{
    const Rect box = shape->box, clip = brush->clip;
    if (shape->size < (size_t)area_size(box))
        return;
    Bits bits = {NULL, clip.width, clip.height, (clip.width + 7) / 8};
    bits.data = calloc((size_t)bits.height, (size_t)bits.stride);
    if (!bits.data)
        return;
    for (int y = 0; y < clip.height; y++) {
        const char *row = pixels + (ptrdiff_t)(clip.y - box.y + y) * box.width + (clip.x - box.x);
        for (int x = 0; x < clip.width; x++)
            bits.data[y * bits.stride + x / 8] |= (uint8_t)((row[x] != 0) << x % 8);
    }
    Pixmap bitmap = server_bitmap(brush->server, &bits);
    free(bits.data);
    server_stipple(brush->server, brush->target, bitmap, clip.x, clip.y, clip);
    server_free_pixmap(brush->server, &bitmap);
}

static void draw_points(const Brush *brush, const Shape *shape, const char *data)
{
    Server *server = brush->server;
    XPoint *points = (XPoint *)data;
    const int count = (int)(shape->size / sizeof *points);
    server->payload += shape->size;
    if (shape->kind == SHAPE_POLYGON) {
        XFillPolygon(server->display, brush->target, server->gc, points, count, Convex,
                     CoordModeOrigin);
        return;
    }
    /* Lines of width 0 are faster, but may take other pixels when they are clipped. */
    XSetLineAttributes(server->display, server->gc, (unsigned)MAX(shape->thickness, 1), LineSolid,
                       CapRound, JoinRound);
    XDrawLines(server->display, brush->target, server->gc, points, count, CoordModeOrigin);
}

/* For what cannot be cut to size before it is sent. */
static void draw_clipped(const Brush *brush, Fonts *fonts, const Shape *shape, const char *data)
{
    const Server *server = brush->server;
    XRectangle limit = {(short)brush->clip.x, (short)brush->clip.y,
                        (unsigned short)brush->clip.width, (unsigned short)brush->clip.height};
    const bool uses_gc = shape->kind != SHAPE_TEXT || fonts_use_gc(fonts);
    if (uses_gc) {
        colors_use(server, shape->color);
        XSetClipRectangles(server->display, server->gc, 0, 0, &limit, 1, YXBanded);
    }
    if (shape->kind == SHAPE_TEXT)
        fonts_draw(fonts, brush->target, shape, data, brush->clip);
    else
        draw_points(brush, shape, data);
    if (uses_gc)
        XSetClipMask(server->display, server->gc, None);
}

void shape_draw(Server *server, Fonts *fonts, Drawable target, const Scene *scene,
                const Shape *shape, Rect area)
{
    const Brush brush = {server, target, area_common(shape_reach(shape), area)};
    if (area_empty(brush.clip))
        return;
    switch (shape->kind) {
    case SHAPE_FILL:
    case SHAPE_OUTLINE:
        colors_use(server, shape->color);
        draw_box(&brush, shape);
        break;
    case SHAPE_STIPPLE:
        colors_use(server, shape->color);
        draw_chessboard(&brush);
        break;
    case SHAPE_IMAGE:
        colors_use(server, shape->color);
        draw_image(&brush, shape, scene->data + shape->data);
        break;
    case SHAPE_TEXT:
    case SHAPE_LINES:
    case SHAPE_POLYGON:
        if (shape->size > 0)
            draw_clipped(&brush, fonts, shape, scene->data + shape->data);
        break;
    case SHAPE_CELLS:
        break;
    }
}
