#include "widgets/kit/list.h"
#include "widgets/kit/buttons.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int scrollbar_width(const Look *look)
{
    return look->em * 4 / 5;
}

int scrollbar(Gui *gui, const char *name, Rect box, int top, int shown, int total)
{
    const Look *look = &gui->look;
    Touch touch = gui_control(gui, (Widget){.name = name}, box, POINTER_ARROW);
    Rect trough = rect_inset(box, 2 * look->hair, 2 * look->hair);
    int last = larger(1, total - shown);
    int length = clamp((int)((int64_t)trough.height * shown / larger(1, total)),
                       smaller(look->em, trough.height), trough.height);
    int travel = larger(1, trough.height - length);
    int start = trough.y + (int)((int64_t)travel * top / last);

    const Event *event = touch.event;
    if (event && touch.held) {
        if (event->kind == EVENT_PRESS)
            gui->grab_value =
                event->y >= start && event->y < start + length ? event->y - start : length / 2;
        int64_t moved = event->y - gui->grab_value - trough.y;
        top = (int)((clamp((int)moved, 0, travel) * (int64_t)last + travel / 2) / travel);
    } else if (event && event->kind == EVENT_WHEEL) {
        top = clamp(top + event->wheel_y, 0, last);
    }
    paint_frame(gui->painter, box, look->paper, look->line, 0);
    paint_stipple(gui->painter, (Rect){trough.x, start, trough.width, length},
                  touch.hover || touch.held ? look->accent : look->line);
    return top;
}

typedef struct Tiling {
    Rect area;
    int columns, rows, shown; /* `shown` whole rows fit */
} Tiling;

static Tiling tile(const ListItems *items, Rect area)
{
    int columns = items->width ? larger(1, area.width / items->width) : 1;
    return (Tiling){area, columns, (items->count + columns - 1) / columns,
                    larger(1, area.height / items->height)};
}

/* How many items a key moves by; 0 for other keys. */
static int key_distance(const Event *event, const Tiling *tiling, bool all_keys)
{
    int page = tiling->shown * tiling->columns, all = tiling->rows * tiling->columns + 1;
    const struct {
        const char *key;
        int distance;
    } moves[] = {
        {"Up", -tiling->columns},
        {"Down", tiling->columns},
        {"Prior", -page},
        {"Next", page},
        {"Left", -1},
        {"Right", 1},
        {"Home", -all},
        {"End", all},
    };
    for (size_t i = 0; i < (all_keys ? 8U : 4U); i++)
        if (is_key(event, moves[i].key))
            return moves[i].distance;
    return 0;
}

static int item_at(const List *list, const ListItems *items, const Tiling *tiling, int x, int y)
{
    Rect area = tiling->area;
    if (items->read_only || !rect_holds(area, x, y))
        return -1;
    int index = (list->top + (y - area.y) / items->height) * tiling->columns +
                (x - area.x) * tiling->columns / area.width;
    return index < items->count ? index : -1;
}

static ListResult handle(Gui *gui, Touch touch, List *list, const ListItems *items,
                         const Tiling *tiling)
{
    const Event *event = touch.event;
    int distance = key_distance(items->steered ? gui->event : event, tiling, true);
    if (distance) {
        gui_use_event(gui);
        if (items->read_only || !items->count) {
            list->top += distance;
            return LIST_IDLE;
        }
        list->selected =
            list->selected < 0 ? 0 : clamp(list->selected + distance, 0, items->count - 1);
        list->reveal = true;
        return LIST_MOVED;
    }
    if (is_key(event, "Return") && list->selected >= 0 && !items->read_only) {
        gui_use_event(gui);
        return LIST_OPENED;
    }
    if (event && event->kind == EVENT_WHEEL)
        list->top += event->wheel_y * (items->width ? 1 : 3);
    int index = event ? item_at(list, items, tiling, event->x, event->y) : -1;
    if (index < 0)
        return LIST_IDLE;
    if (is_left(event, EVENT_PRESS))
        list->selected = index;
    if (is_left(event, EVENT_RELEASE) && index == list->selected)
        return gui->clicks == 2 ? LIST_OPENED : LIST_CLICKED;
    return LIST_IDLE;
}

static void paint_items(Gui *gui, const List *list, const ListItems *items, const Tiling *tiling,
                        int hovered)
{
    Rect area = tiling->area;
    Rect clip = paint_clip(gui->painter, area);
    int end = smaller(items->count, (list->top + tiling->shown + 1) * tiling->columns);
    for (int index = list->top * tiling->columns; index < end; index++) {
        int column = index % tiling->columns;
        int left = area.width * column / tiling->columns;
        Rect box = {area.x + left, area.y + (index / tiling->columns - list->top) * items->height,
                    area.width * (column + 1) / tiling->columns - left, items->height};
        bool selected = !items->read_only && index == list->selected;
        if (selected || index == hovered)
            paint_fill(gui->painter, box, selected ? gui->look.text : gui->look.tint, 0);
        items->paint(gui, items->user, index, box, selected);
    }
    gui->painter->clip = clip;
}

ListResult list_box(Gui *gui, Widget widget, Rect box, List *list, const ListItems *items)
{
    const Look *look = &gui->look;
    int inset = 2 * look->hair;
    Tiling tiling = tile(items, rect_inset(box, inset, inset));
    Rect bar = {0};
    if (tiling.rows > tiling.shown) {
        bar = cut_right(&box, scrollbar_width(look), -look->hair);
        tiling = tile(items, rect_inset(box, inset, inset));
    }
    if (!items->steered)
        widget.flags |= CONTROL_TAB | CONTROL_KEYBOARD;
    Touch touch = gui_control(gui, widget, box, POINTER_ARROW);
    list->selected = smaller(list->selected, items->count - 1);
    ListResult result = handle(gui, touch, list, items, &tiling);

    if (list->reveal && list->selected >= 0) {
        int row = list->selected / tiling.columns;
        list->top = clamp(list->top, row - tiling.shown + 1, row);
    }
    list->reveal = false;
    list->top = clamp(list->top, 0, tiling.rows - tiling.shown);
    if (!rect_empty(bar)) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%s-scrollbar", widget.name);
        list->top = scrollbar(gui, name, bar, list->top, tiling.shown, tiling.rows);
    }
    paint_fill(gui->painter, box, look->paper, 0);
    paint_border(gui, box, touch);
    paint_items(gui, list, items, &tiling,
                touch.hover ? item_at(list, items, &tiling, gui->pointer_x, gui->pointer_y) : -1);
    return result;
}

size_t wrap_line(const Look *look, const char *text, int width, size_t *next)
{
    enum { WINDOW = 1024 }; /* more than a line shows; it bounds the work for each line */
    size_t length = 0;
    while (length < WINDOW && text[length] && text[length] != '\n')
        length++;
    size_t size = span_fit(look, FONT_REGULAR, text, length, width);
    if (size == length) {
        *next = size + (text[size] == '\n');
        return size;
    }
    size_t blank = size;
    while (blank > 0 && text[blank] != ' ')
        blank--;
    size = blank ? blank : size ? size : utf8_next(text, 0);
    *next = size + (text[size] == ' ');
    return size;
}

int paint_wrapped(const Look *look, Painter *painter, Rect box, const char *text, XgColor color)
{
    int height = 0;
    for (size_t next; *text; text += next, height += look->em) {
        size_t size = wrap_line(look, text, box.width, &next);
        if (height + look->em > box.height)
            return height + look->em;
        if (painter)
            paint_span(painter, box.x, box.y + height, text, size, color, FONT_REGULAR);
    }
    return height;
}

bool paragraphs_set(Paragraphs *paragraphs, const char *text)
{
    paragraphs_free(paragraphs);
    char *copy = strdup(text);
    if (!copy)
        return false;
    char *end = copy;
    for (const char *line = text; *line;) {
        size_t size = strcspn(line, "\n");
        memcpy(end, line, size);
        end[size] = '\0';
        make_printable(end);
        end += strlen(end);
        line += size;
        if (*line)
            *end++ = *line++;
    }
    *end = '\0';
    paragraphs->text = copy;
    return true;
}

void paragraphs_free(Paragraphs *paragraphs)
{
    free(paragraphs->text);
    free(paragraphs->lines);
    *paragraphs = (Paragraphs){0};
}

/* Measuring megabytes of text takes seconds, so lines are made only some way ahead of the view. */
static void wrap(Gui *gui, Paragraphs *paragraphs, int box_width)
{
    enum { LINES_AHEAD = 4000, MOST_LINES = INT32_MAX / 256 };
    const Look *look = &gui->look;
    int width = box_width - scrollbar_width(look) - 2 * look->pad;
    if (width != paragraphs->wrapped_width || look->em != paragraphs->wrapped_em)
        paragraphs->count = paragraphs->wrapped_size = 0;
    paragraphs->wrapped_width = width;
    paragraphs->wrapped_em = look->em;
    const size_t wanted = (size_t)clamp(paragraphs->list.top + LINES_AHEAD, 0, MOST_LINES);
    const char *text = paragraphs->text ? paragraphs->text : "";
    while (text[paragraphs->wrapped_size] && paragraphs->count < wanted) {
        size_t start = paragraphs->wrapped_size, next = 0;
        if (!array_reserve(&paragraphs->lines, &paragraphs->capacity, paragraphs->count + 1,
                           sizeof(Span))) {
            gui->painter->failed = true;
            return;
        }
        paragraphs->lines[paragraphs->count++] =
            (Span){start, wrap_line(look, text + start, width, &next)};
        paragraphs->wrapped_size += next;
    }
}

int text_box_height(Gui *gui, Paragraphs *paragraphs, int width)
{
    enum { TALLEST = 1000 };
    wrap(gui, paragraphs, width);
    return smaller((int)paragraphs->count, TALLEST) * gui->look.em + 2 * gui->look.pad;
}

static void paint_line(Gui *gui, void *user, int index, Rect box, bool selected)
{
    (void)selected;
    const Paragraphs *paragraphs = user;
    Span line = paragraphs->lines[index];
    paint_span(gui->painter, box.x + gui->look.pad - 2 * gui->look.hair, box.y + gui->look.gap,
               paragraphs->text + line.start, line.size, gui->look.text, FONT_REGULAR);
}

void text_box(Gui *gui, Widget widget, Rect box, Paragraphs *paragraphs)
{
    wrap(gui, paragraphs, box.width);
    ListItems lines = {.count = (int)paragraphs->count,
                       .height = gui->look.em,
                       .read_only = true,
                       .steered = true,
                       .paint = paint_line,
                       .user = paragraphs};
    list_box(gui, widget, box, &paragraphs->list, &lines);
}
