#include "widgets/kit/paint.h"
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 640 };
static const char ellipsis[] = "...";

bool array_reserve(void *array_address, size_t *capacity, size_t count, size_t item_size)
{
    if (count <= *capacity)
        return true;
    void *items;
    memcpy(&items, array_address, sizeof items);
    size_t wanted = count < SIZE_MAX / 4 ? 2 * count + 16 : count;
    items = reallocarray(items, wanted, item_size);
    if (!items)
        return false;
    memcpy(array_address, &items, sizeof items);
    *capacity = wanted;
    return true;
}

void paint_begin(Painter *painter, const Look *look, Rect window)
{
    painter->look = look;
    painter->scene.count = 0;
    painter->data_size = 0;
    painter->clip = window;
    painter->failed = false;
}

void paint_free(Painter *painter)
{
    free(painter->scene.shapes);
    free(painter->scene.data);
    *painter = (Painter){0};
}

Rect paint_clip(Painter *painter, Rect box)
{
    Rect before = painter->clip;
    painter->clip = rect_overlap(before, box);
    return before;
}

static void add(Painter *painter, Shape shape, const void *data, size_t bytes)
{
    Scene *scene = &painter->scene;
    if (rect_empty(rect_overlap(shape.box, painter->clip)))
        return;
    size_t start = (painter->data_size + alignof(ScenePoint) - 1) & ~(alignof(ScenePoint) - 1);
    if (!array_reserve(&scene->shapes, &painter->shape_capacity, scene->count + 1, sizeof shape) ||
        !array_reserve(&scene->data, &painter->data_capacity, start + bytes + 1, 1)) {
        painter->failed = true;
        return;
    }
    if (bytes) {
        memcpy(scene->data + start, data, bytes);
        painter->data_size = start + bytes;
        shape.data = start;
        shape.size = bytes;
    }
    shape.clip = painter->clip;
    shape.radius = smaller(shape.radius, smaller(shape.box.width, shape.box.height) / 2);
    scene->shapes[scene->count++] = shape;
}

void paint_fill(Painter *painter, Rect box, XgColor color, int radius)
{
    add(painter, (Shape){SHAPE_FILL, box, .color = color, .radius = radius}, NULL, 0);
}

void paint_outline(Painter *painter, Rect box, XgColor color, int radius, int thickness)
{
    add(painter,
        (Shape){SHAPE_OUTLINE, box, .color = color, .radius = radius, .thickness = thickness}, NULL,
        0);
}

void paint_frame(Painter *painter, Rect box, XgColor fill, XgColor line, int radius)
{
    paint_fill(painter, box, fill, radius);
    paint_outline(painter, box, line, radius, painter->look->hair);
}

void paint_sheet(Painter *painter, Rect box, XgColor fill)
{
    const Look *look = painter->look;
    int depth = 3 * look->hair;
    paint_fill(painter, (Rect){box.x + box.width, box.y + depth, depth, box.height}, look->shadow,
               0);
    paint_fill(painter, (Rect){box.x + depth, box.y + box.height, box.width - depth, depth},
               look->shadow, 0);
    paint_frame(painter, box, fill, look->line, 0);
}

void paint_stipple(Painter *painter, Rect box, XgColor color)
{
    add(painter, (Shape){SHAPE_STIPPLE, box, .color = color}, NULL, 0);
}

static void add_points(Painter *painter, Shape shape, const ScenePoint *points, size_t count)
{
    int left = INT16_MAX, top = INT16_MAX, right = INT16_MIN, bottom = INT16_MIN;
    for (size_t i = 0; i < count; i++) {
        left = smaller(left, points[i].x);
        top = smaller(top, points[i].y);
        right = larger(right, points[i].x);
        bottom = larger(bottom, points[i].y);
    }
    int reach = shape.thickness;
    shape.box = (Rect){left - reach, top - reach, right - left + 1 + 2 * reach,
                       bottom - top + 1 + 2 * reach};
    if (count > 1)
        add(painter, shape, points, count * sizeof *points);
}

void paint_lines(Painter *painter, const ScenePoint *points, size_t count, XgColor color,
                 int thickness)
{
    add_points(painter, (Shape){SHAPE_LINES, .color = color, .thickness = thickness}, points,
               count);
}

void paint_image(Painter *painter, Rect box, const uint8_t *pixels, XgColor color)
{
    add(painter, (Shape){SHAPE_IMAGE, box, .color = color}, pixels,
        (size_t)box.width * (size_t)box.height);
}

void paint_cells(Painter *painter, Rect box)
{
    add(painter, (Shape){.kind = SHAPE_CELLS, .box = box}, NULL, 0);
}

static ScenePoint point(int x, int y)
{
    return (ScenePoint){(int16_t)x, (int16_t)y};
}

void paint_icon(Painter *painter, Rect box, Icon icon, XgColor color)
{
    const Look *look = painter->look;
    int x = box.x + box.width / 2, y = box.y + box.height / 2;
    int r = look->em / 4, bold = look->hair + 1;
    Shape polygon = {SHAPE_POLYGON, .color = color};
    switch (icon) {
    case ICON_PLAY:
        r += look->hair;
        add_points(painter, polygon,
                   (ScenePoint[]){point(x - r, y - r), point(x + r, y), point(x - r, y + r)}, 3);
        break;
    case ICON_PAUSE:
        r += look->hair;
        paint_fill(painter, (Rect){x - r, y - r, 2 * r / 3, 2 * r}, color, 0);
        paint_fill(painter, (Rect){x + r / 3, y - r, 2 * r / 3, 2 * r}, color, 0);
        break;
    case ICON_UP:
        y += r / 2;
        add_points(painter, polygon,
                   (ScenePoint[]){point(x - r, y), point(x + r, y), point(x, y - r - 1)}, 3);
        break;
    case ICON_DOWN:
        y -= r / 2;
        add_points(painter, polygon,
                   (ScenePoint[]){point(x - r, y), point(x + r, y), point(x, y + r + 1)}, 3);
        break;
    case ICON_MINUS:
    case ICON_PLUS:
        paint_fill(painter, rect_centred(box, 2 * r + bold, bold), color, 0);
        if (icon == ICON_PLUS)
            paint_fill(painter, rect_centred(box, bold, 2 * r + bold), color, 0);
        break;
    case ICON_TICK:
        paint_lines(
            painter,
            (ScenePoint[]){point(x - r, y), point(x - r / 3, y + r - 1), point(x + r, y - r)}, 3,
            color, bold);
        break;
    case ICON_CROSS:
        paint_lines(painter, (ScenePoint[]){point(x - r, y - r), point(x + r, y + r)}, 2, color,
                    look->hair);
        paint_lines(painter, (ScenePoint[]){point(x - r, y + r), point(x + r, y - r)}, 2, color,
                    look->hair);
        break;
    case ICON_FOLDER:
        paint_fill(painter, (Rect){x - r - bold, y - r - 1, r + 1, bold}, color, 0);
        paint_fill(painter, (Rect){x - r - bold, y - r - 1 + bold, 2 * (r + bold), 2 * r}, color,
                   0);
        break;
    case ICON_NONE:
        break;
    }
}

void paint_span(Painter *painter, int x, int y, const char *text, size_t size, XgColor color,
                FontStyle font)
{
    const Look *look = painter->look;
    Rect box = {x, y, span_width(look, font, text, size),
                look->metrics.ascent + look->metrics.descent};
    add(painter, (Shape){SHAPE_TEXT, box, .color = color, .font = font}, text, size);
}

/* The line has room for the ellipsis beyond its text. */
static void shorten(const Look *look, FontStyle font, char *line, int width, bool keep_tail)
{
    int room = width - text_width(look, font, ellipsis);
    if (room < 0) {
        line[0] = '\0';
    } else if (keep_tail) {
        size_t start = 0;
        while (line[start] && text_width(look, font, line + start) > room)
            start = utf8_next(line, start);
        memmove(line + strlen(ellipsis), line + start, strlen(line + start) + 1);
        memcpy(line, ellipsis, sizeof ellipsis - 1);
    } else {
        memcpy(line + span_fit(look, font, line, strlen(line), room), ellipsis, sizeof ellipsis);
    }
}

int paint_text(Painter *painter, Rect box, const char *text, XgColor color, unsigned style)
{
    const Look *look = painter->look;
    FontStyle font = style & TEXT_BOLD ? FONT_BOLD : FONT_REGULAR;
    size_t size = strlen(text);
    if (size > LINE_SIZE && style & TEXT_TAIL)
        text += utf8_next(text, size - LINE_SIZE);
    char line[LINE_SIZE + sizeof ellipsis];
    size = strnlen(text, LINE_SIZE);
    memcpy(line, text, size);
    line[size] = '\0';
    make_printable(line);

    int width = text_width(look, font, line);
    if (width > box.width) {
        shorten(look, font, line, box.width, style & TEXT_TAIL);
        width = text_width(look, font, line);
    }
    int spare = box.width - width;
    int x = box.x + (style & TEXT_CENTRE ? spare / 2 : style & TEXT_RIGHT ? spare : 0);
    paint_span(painter, x, box.y + (box.height - look->em) / 2, line, strlen(line), color, font);
    return width;
}
