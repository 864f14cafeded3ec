#include "widgets/kit/popup.h"
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Placement {
    Rect box, title, rows;
    Rect up, down; /* the arrows of a menu that scrolls; otherwise empty */
    int height;    /* of an item */
    int shown;
    int split; /* the first item of a second column; 0 if there is one column */
} Placement;

void popup_open(Popup *popup, Gui *gui, const char *owner, Rect anchor)
{
    *popup = (Popup){.open = true,
                     .anchor = anchor,
                     .items = popup->items,
                     .capacity = popup->capacity,
                     .current = -1,
                     .opened_x = gui->pointer_x,
                     .opened_y = gui->pointer_y};
    snprintf(popup->owner, sizeof popup->owner, "%s", owner);
    gui_let_go(gui);
}

MenuItem *popup_add(Popup *popup, const char *name, const char *label)
{
    if (!array_reserve(&popup->items, &popup->capacity, (size_t)popup->count + 1, sizeof(MenuItem)))
        return NULL;
    MenuItem *item = &popup->items[popup->count++];
    *item = (MenuItem){0};
    snprintf(item->name, sizeof item->name, "%s", name);
    snprintf(item->label, sizeof item->label, "%s", label);
    return item;
}

void popup_free(Popup *popup)
{
    free(popup->items);
}

bool popup_is(const Popup *popup, const char *owner)
{
    return popup->open && strcmp(popup->owner, owner) == 0;
}

static int widest_item(const Popup *popup, const Look *look, bool with_keys)
{
    int widest = text_width(look, FONT_BOLD, popup->title);
    for (int i = 0; i < popup->count; i++) {
        const MenuItem *item = &popup->items[i];
        int keys = with_keys && item->keys[0]
                       ? text_width(look, FONT_REGULAR, item->keys) + 2 * look->em
                       : 0;
        int swatch = (item->has_swatch + item->has_arrow) * look->row;
        widest = larger(widest, swatch + text_width(look, FONT_REGULAR, item->label) + keys);
    }
    return widest;
}

/* Where to break a menu into two columns of so many rows: between groups if it can be, and near the
 * middle. 0 if two columns would not hold it. */
static int find_split(const Popup *popup, int rows)
{
    int best = 0, least = INT_MAX;
    for (int i = larger(1, popup->count - rows); i <= rows && i < popup->count; i++) {
        int cost = abs(popup->count - 2 * i) + (popup->items[i].starts_group ? 0 : popup->count);
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

static Placement place(const Popup *popup, const Gui *gui)
{
    const Look *look = &gui->look;
    Rect window = gui->window, anchor = popup->anchor;
    int edge = 2 * look->hair;
    Placement at = {.height = look->em + look->gap, .shown = popup->count};
    int margins = look->row + look->pad + 2 * edge;
    int width = larger(anchor.width, widest_item(popup, look, true) + margins);
    int title = popup->title[0] ? look->row : 0;
    int height = popup->count * at.height + 2 * edge + title;

    /* The menu opens below the anchor, or above it if there is more room there, and never covers
     * it. */
    int bottom = anchor.y + anchor.height;
    int below = window.height - bottom - look->gap;
    bool hangs = height <= below || below >= anchor.y;
    int room = hangs ? below : anchor.y;
    if (height > room && 2 * (widest_item(popup, look, false) + margins) <= window.width)
        at.split = find_split(popup, (room - title - 2 * edge) / at.height);
    if (at.split) {
        width *= 2;
        height = larger(at.split, popup->count - at.split) * at.height + 2 * edge + title;
    }
    bool scrolls = height > room;
    if (scrolls) {
        at.shown = larger(1, (room - title - 2 * edge - 2 * look->em) / at.height);
        height = at.shown * at.height + title + 2 * edge + 2 * look->em;
    }
    width = smaller(width, window.width);
    at.box = (Rect){clamp(anchor.x, 0, window.width - width - look->gap),
                    hangs ? bottom : anchor.y - height, width, height};
    at.rows = at.box;
    at.title = cut_top(&at.rows, title, 0);
    at.rows = rect_inset(at.rows, edge, edge);
    if (scrolls) {
        at.up = cut_top(&at.rows, look->em, 0);
        at.down = cut_bottom(&at.rows, look->em, 0);
    }
    return at;
}

static Rect item_box(const Popup *popup, const Placement *at, int index)
{
    const bool is_second = at->split && index >= at->split;
    const int width = at->split ? at->rows.width / 2 : at->rows.width;
    const int row = index - (is_second ? at->split : popup->top);
    return (Rect){at->rows.x + is_second * width, at->rows.y + row * at->height, width, at->height};
}

/* To the next item that can be chosen and starts with `initial`, if that is not NULL. */
static void advance(Popup *popup, int direction, const char *initial)
{
    int at = popup->current < 0 && direction < 0 ? 0 : popup->current;
    for (int tried = 0; tried < popup->count; tried++) {
        at = (at + direction + popup->count) % popup->count;
        const MenuItem *item = &popup->items[at];
        if (!item->disabled && (!initial || !strncasecmp(item->label, initial, strlen(initial)))) {
            popup->current = at;
            return;
        }
    }
}

void popup_start(Popup *popup, bool at_checked)
{
    advance(popup, 1, NULL);
    for (int i = popup->count; at_checked && i-- > 0;)
        if (popup->items[i].checked)
            popup->current = i;
}

static const MenuItem *choose(Popup *popup)
{
    if (popup->current < 0 || popup->items[popup->current].disabled)
        return NULL;
    popup->open = false;
    return &popup->items[popup->current];
}

static const MenuItem *handle_key(Popup *popup, const Event *event, int page)
{
    if (is_key(event, "Return") || is_key(event, "space"))
        return choose(popup);
    if (is_key(event, "Escape") || is_key(event, "Tab") || is_key(event, "F10")) {
        popup->open = false;
    } else if (is_key(event, "Down") || is_key(event, "Up")) {
        advance(popup, is_key(event, "Up") ? -1 : 1, NULL);
    } else if (is_key(event, "Home") || is_key(event, "End")) {
        popup->current = -1;
        advance(popup, is_key(event, "End") ? -1 : 1, NULL);
    } else if (is_key(event, "Next") || is_key(event, "Prior")) {
        int wanted = popup->current + (is_key(event, "Next") ? page : -page);
        popup->current = smaller(larger(wanted, 0), popup->count - 1);
    } else if (is_typing(event)) {
        advance(popup, 1, event->text);
    }
    return NULL;
}

static void scroll(Popup *popup, const Placement *at, int rows)
{
    popup->top = clamp(popup->top + rows, 0, popup->count - at->shown);
}

const MenuItem *popup_handle(Popup *popup, const Gui *gui, const Event *event)
{
    Placement at = place(popup, gui);
    if (event->kind == EVENT_KEY)
        return handle_key(popup, event, at.shown);
    if (event->kind == EVENT_PASTE || event->kind == EVENT_LEAVE)
        return NULL;

    int x = event->x, y = event->y;
    if (event->kind == EVENT_WHEEL)
        scroll(popup, &at, 3 * event->wheel_y);
    if (event->kind == EVENT_PRESS) {
        popup->open = rect_holds(at.box, x, y);
        scroll(popup, &at, (rect_holds(at.down, x, y) - rect_holds(at.up, x, y)) * at.shown);
    }
    popup->armed |= event->kind == EVENT_PRESS ||
                    abs(x - popup->opened_x) + abs(y - popup->opened_y) > gui->look.pad;
    if (!popup->armed && event->kind != EVENT_WHEEL)
        return NULL;
    popup->current = -1;
    for (int i = popup->top; i < smaller(popup->count, popup->top + at.shown); i++)
        if (rect_holds(item_box(popup, &at, i), x, y))
            popup->current = i;
    return event->kind == EVENT_RELEASE ? choose(popup) : NULL;
}

static void paint_item(Gui *gui, const MenuItem *item, Rect box, bool current, bool heads_column)
{
    const Look *look = &gui->look;
    Painter *painter = gui->painter;
    gui_part(gui, "item", item->name, box);
    bool inverted = current && !item->disabled;
    XgColor color = inverted ? look->paper : item->disabled ? look->disabled : look->text;
    if (inverted)
        paint_fill(painter, box, look->text, 0);
    else if (item->starts_group && !heads_column)
        paint_fill(painter, (Rect){box.x, box.y, box.width, look->hair}, look->faint, 0);

    paint_icon(painter, cut_left(&box, look->row, 0), item->checked ? ICON_TICK : ICON_NONE, color);
    cut_right(&box, look->pad, 0);
    if (item->has_arrow)
        paint_icon(painter, cut_right(&box, look->em, look->gap), ICON_PLAY,
                   inverted || item->disabled ? color : look->muted);
    if (item->has_swatch)
        paint_frame(painter, rect_inset(cut_left(&box, box.height, 0), look->gap, look->gap),
                    item->swatch, color, 0);
    cut_left(&box, paint_text(painter, box, item->label, color, TEXT_LEFT), look->pad);
    if (text_width(look, FONT_REGULAR, item->keys) <= box.width)
        paint_text(painter, box, item->keys, inverted || item->disabled ? color : look->muted,
                   TEXT_RIGHT);
}

void popup_show(Popup *popup, Gui *gui)
{
    const Look *look = &gui->look;
    Placement at = place(popup, gui);
    if (popup->current >= 0)
        popup->top = clamp(popup->top, popup->current - at.shown + 1, popup->current);
    scroll(popup, &at, 0);

    paint_sheet(gui->painter, at.box, look->paper);
    if (popup->title[0]) {
        gui_part(gui, "menu-title", popup->title, at.title);
        paint_fill(gui->painter, at.title, look->title_bar, 0);
        paint_text(gui->painter, rect_inset(at.title, look->pad, 0), popup->title, look->title,
                   TEXT_BOLD);
    }
    for (int i = popup->top; i < smaller(popup->count, popup->top + at.shown); i++)
        paint_item(gui, &popup->items[i], item_box(popup, &at, i), i == popup->current,
                   i == at.split);
    if (at.split)
        paint_fill(gui->painter, rect_centred(at.rows, look->hair, at.rows.height), look->faint, 0);
    if (rect_empty(at.up))
        return;
    gui_part(gui, "menu", "up", at.up);
    gui_part(gui, "menu", "down", at.down);
    paint_icon(gui->painter, at.up, ICON_UP, popup->top ? look->text : look->faint);
    paint_icon(gui->painter, at.down, ICON_DOWN,
               popup->top + at.shown < popup->count ? look->text : look->faint);
}
