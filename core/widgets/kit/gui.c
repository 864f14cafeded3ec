#include "widgets/kit/gui.h"
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double double_click_seconds = 0.4;

static void set_name(char to[NAME_SIZE], const char *name)
{
    snprintf(to, NAME_SIZE, "%s", name);
}

void gui_free(Gui *gui)
{
    free(gui->controls);
    free(gui->copied);
}

bool is_key(const Event *event, const char *key)
{
    return event && event->kind == EVENT_KEY && !(event->modifiers & (MOD_CONTROL | MOD_ALT)) &&
           strcmp(event->key, key) == 0;
}

bool is_control_key(const Event *event, const char *key)
{
    return event && event->kind == EVENT_KEY &&
           (event->modifiers & (MOD_CONTROL | MOD_ALT)) == MOD_CONTROL &&
           strcasecmp(event->key, key) == 0;
}

bool is_typing(const Event *event)
{
    return event && event->kind == EVENT_KEY && !(event->modifiers & (MOD_CONTROL | MOD_ALT)) &&
           event->text && event->text_size && !iscntrl((unsigned char)event->text[0]);
}

bool is_left(const Event *event, EventKind kind)
{
    return event && event->kind == kind && event->button == BUTTON_LEFT;
}

const Control *gui_find(const Gui *gui, const char *name)
{
    for (size_t i = gui->count; i-- > 0;)
        if (strcmp(gui->controls[i].name, name) == 0)
            return &gui->controls[i];
    return NULL;
}

const Control *gui_control_at(const Gui *gui, int x, int y)
{
    for (size_t i = gui->count; i-- > 0;) {
        const Control *control = &gui->controls[i];
        if (!(control->flags & CONTROL_PART) && rect_holds(control->box, x, y))
            return control;
    }
    return NULL;
}

static void update_hover(Gui *gui)
{
    const Control *under = gui_control_at(gui, gui->pointer_x, gui->pointer_y);
    bool allowed = under && (!gui->grab[0] || strcmp(gui->grab, under->name) == 0);
    set_name(gui->hover, allowed ? under->name : "");
}

static void route_press(Gui *gui, const Event *event)
{
    const Event *last = &gui->last_press;
    bool again = event->button == last->button && event->time - last->time < double_click_seconds &&
                 abs(event->x - last->x) + abs(event->y - last->y) <= gui->look.gap;
    gui->clicks = again ? gui->clicks % 3 + 1 : 1;
    gui->last_press = *event;

    const Control *under = gui_find(gui, gui->hover);
    bool live = under && !(under->flags & CONTROL_DISABLED);
    set_name(gui->grab, live ? under->name : "");
    set_name(gui->focus, live && under->flags & CONTROL_KEYBOARD ? under->name : "");
    set_name(gui->target, gui->grab);
    gui->grab_button = event->button;
}

void gui_route(Gui *gui, const Event *event)
{
    gui->event = event;
    if (event->kind == EVENT_KEY || event->kind == EVENT_PASTE) {
        set_name(gui->target, gui->focus);
        return;
    }
    bool gone = event->kind == EVENT_LEAVE;
    if (gone && gui->grab[0]) {
        gui->target[0] = '\0'; /* a drag goes on outside the window */
        return;
    }
    gui->pointer_x = gone ? -1 : event->x;
    gui->pointer_y = gone ? -1 : event->y;
    /* The same button cannot go down twice: its release was lost. */
    if (event->kind == EVENT_PRESS && event->button == gui->grab_button)
        gui->grab[0] = '\0';
    update_hover(gui);
    set_name(gui->target, gui->grab[0] ? gui->grab : gui->hover);

    if (event->kind == EVENT_PRESS && !gui->grab[0]) {
        route_press(gui, event);
    } else if (event->kind == EVENT_RELEASE && gui->grab[0] && event->button == gui->grab_button) {
        gui->grab[0] = '\0';
    } else if (event->kind == EVENT_PRESS || event->kind == EVENT_RELEASE) {
        gui->target[0] = '\0';
    }
}

void gui_let_go(Gui *gui)
{
    gui->grab[0] = gui->hover[0] = '\0';
    gui->pointer_x = gui->pointer_y = -1;
}

void gui_begin(Gui *gui, Painter *painter)
{
    gui->painter = painter;
    gui->count = 0;
    paint_begin(painter, &gui->look, gui->window);
}

void gui_cover(Gui *gui)
{
    gui->count = 0;
}

void gui_end(Gui *gui)
{
    const Control *focused = gui_find(gui, gui->focus);
    if (!focused)
        gui->focus[0] = '\0';
    if (!gui_find(gui, gui->grab))
        gui->grab[0] = '\0';
    update_hover(gui);
}

static Control *append(Gui *gui, Rect box, unsigned flags)
{
    if (!array_reserve(&gui->controls, &gui->capacity, gui->count + 1, sizeof(Control))) {
        gui->painter->failed = true;
        return NULL;
    }
    Control *control = &gui->controls[gui->count++];
    *control = (Control){.box = rect_overlap(box, gui->painter->clip), .flags = flags};
    return control;
}

Touch gui_control(Gui *gui, Widget widget, Rect box, Pointer pointer)
{
    Control *control = append(gui, box, widget.flags);
    if (!control)
        return (Touch){0};
    set_name(control->name, widget.name);
    snprintf(control->help, sizeof control->help, "%s", widget.help ? widget.help : "");
    control->pointer = pointer;

    bool live = !(widget.flags & CONTROL_DISABLED);
    return (Touch){
        .event = live && strcmp(gui->target, widget.name) == 0 ? gui->event : NULL,
        .hover = live && strcmp(gui->hover, widget.name) == 0,
        .held = live && gui->grab_button == BUTTON_LEFT && strcmp(gui->grab, widget.name) == 0,
        .focused = gui_has_focus(gui, widget.name),
    };
}

void gui_use_event(Gui *gui)
{
    gui->event = NULL;
}

void gui_copy(Gui *gui, const char *text, size_t size)
{
    free(gui->copied);
    gui->copied = strndup(text, size);
}

bool gui_take_key(Gui *gui, const char *key)
{
    if (!is_key(gui->event, key))
        return false;
    gui_use_event(gui);
    return true;
}

void gui_part(Gui *gui, const char *owner, const char *part, Rect box)
{
    if (rect_empty(rect_overlap(box, gui->painter->clip)))
        return;
    Control *control = append(gui, box, CONTROL_PART);
    if (!control)
        return;
    snprintf(control->name, sizeof control->name, "%s.%s", owner, part);
    for (char *at = control->name; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        *at = (char)(byte > ' ' && byte < 0x7F ? tolower(byte) : '-');
    }
}

bool gui_has_focus(const Gui *gui, const char *name)
{
    return strcmp(gui->focus, name) == 0;
}

void gui_focus(Gui *gui, const char *name)
{
    set_name(gui->focus, name);
}

void gui_move_focus(Gui *gui, int direction)
{
    const Control *focused = gui_find(gui, gui->focus);
    int count = (int)gui->count;
    int at = focused ? (int)(focused - gui->controls) : direction > 0 ? -1 : count;
    for (int tried = 0; tried < count; tried++) {
        at = (at + direction + count) % count;
        if ((gui->controls[at].flags & (CONTROL_TAB | CONTROL_DISABLED)) == CONTROL_TAB) {
            gui_focus(gui, gui->controls[at].name);
            return;
        }
    }
}

char *gui_describe(const Gui *gui)
{
    enum { LINE_SIZE = NAME_SIZE + 64 };
    char *text = calloc(gui->count + 1, LINE_SIZE);
    char *end = text;
    for (size_t i = 0; text && i < gui->count; i++) {
        Rect box = gui->controls[i].box;
        end += snprintf(end, LINE_SIZE, "%s %d %d %d %d\n", gui->controls[i].name, box.x, box.y,
                        box.width, box.height);
    }
    return text;
}
