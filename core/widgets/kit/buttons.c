#include "widgets/kit/buttons.h"
#include <math.h>

int button_width(const Gui *gui, const char *label)
{
    return text_width(&gui->look, FONT_BOLD, label) + 2 * gui->look.pad;
}

int menu_button_width(const Gui *gui, const char *label)
{
    const Look *look = &gui->look;
    return text_width(look, FONT_REGULAR, label) + look->gap + 2 * look->hair + look->em;
}

void label(Gui *gui, Rect box, const char *text)
{
    paint_text(gui->painter, box, text, gui->look.text, TEXT_LEFT);
}

static Touch tab_stop(Gui *gui, Widget widget, Rect box)
{
    widget.flags |= CONTROL_TAB;
    return gui_control(gui, widget, box, POINTER_ARROW);
}

static bool was_pressed(Gui *gui, Touch touch)
{
    bool pressed = (is_left(touch.event, EVENT_RELEASE) && touch.hover) ||
                   is_key(touch.event, "space") || is_key(touch.event, "Return");
    if (pressed)
        gui_use_event(gui);
    return pressed;
}

void paint_border(Gui *gui, Rect box, Touch touch)
{
    const Look *look = &gui->look;
    paint_outline(gui->painter, box, touch.focused ? look->accent : look->line, 0,
                  touch.focused ? 2 * look->hair : look->hair);
}

/* As Athena does it: the border thickens under the pointer, and a press inverts. Returns the
 * colour for the label. */
static XgColor paint_face(Gui *gui, Widget widget, Rect box, Touch touch, int radius)
{
    const Look *look = &gui->look;
    bool disabled = widget.flags & CONTROL_DISABLED;
    bool inverted = (touch.held && touch.hover) || widget.flags & CONTROL_ON;
    bool primary = widget.flags & CONTROL_PRIMARY && !disabled;
    bool flat = widget.flags & CONTROL_FLAT;
    XgColor fill = inverted ? look->text : primary ? look->accent : look->paper;
    XgColor line = disabled ? look->faint : inverted || primary ? fill : look->line;

    if (inverted || (!flat && !disabled))
        paint_fill(gui->painter, box, fill, radius);
    if (touch.focused && (inverted || primary))
        paint_outline(gui->painter, rect_inset(box, 2 * look->hair, 2 * look->hair), look->paper,
                      larger(0, radius - 2 * look->hair), look->hair);
    if (touch.focused)
        paint_outline(gui->painter, box, look->accent, radius, 2 * look->hair);
    else if (touch.hover)
        paint_outline(gui->painter, box, look->text, radius, flat ? look->hair : 2 * look->hair);
    else if (!flat)
        paint_outline(gui->painter, box, line, radius, look->hair);
    if (disabled)
        return look->disabled;
    return inverted || primary ? look->paper : look->text;
}

static void paint_label(Gui *gui, Widget widget, Rect box, XgColor color)
{
    const Look *look = &gui->look;
    if (!widget.label) {
        paint_icon(gui->painter, box, widget.icon, color);
        return;
    }
    bool bold = widget.flags & CONTROL_PRIMARY;
    int icon = widget.icon ? look->em : 0;
    int width = text_width(look, bold ? FONT_BOLD : FONT_REGULAR, widget.label);
    Rect inner = rect_centred(rect_inset(box, 2 * look->hair, 0), icon + width, box.height);
    paint_icon(gui->painter, cut_left(&inner, icon, 0), widget.icon, color);
    paint_text(gui->painter, inner, widget.label, color, bold ? TEXT_BOLD : TEXT_LEFT);
}

static bool button(Gui *gui, Widget widget, Rect box, int radius)
{
    Touch touch = tab_stop(gui, widget, box);
    paint_label(gui, widget, box, paint_face(gui, widget, box, touch, radius));
    return was_pressed(gui, touch);
}

bool command_button(Gui *gui, Widget widget, Rect box)
{
    return button(gui, widget, box, gui->look.row * 2 / 5);
}

bool toggle_button(Gui *gui, Widget widget, Rect box)
{
    return button(gui, widget, box, 0);
}

bool check_box(Gui *gui, Widget widget, Rect box, bool *value)
{
    const Look *look = &gui->look;
    Touch touch = tab_stop(gui, widget, box);
    bool pressed = was_pressed(gui, touch);
    *value ^= pressed;
    int side = look->em - 2 * look->hair;
    Rect mark = rect_centred(cut_left(&box, side, look->pad - look->hair), side, side);
    XgColor color = paint_face(gui, widget, mark, touch, 0);
    paint_icon(gui->painter, mark, *value ? ICON_TICK : ICON_NONE, color);
    label(gui, box, widget.label);
    return pressed;
}

bool menu_button(Gui *gui, Widget widget, Rect box)
{
    const Look *look = &gui->look;
    Touch touch = tab_stop(gui, widget, box);
    XgColor color = paint_face(gui, widget, box, touch, 0);
    if (widget.flags & CONTROL_FLAT) {
        paint_label(gui, widget, box, color);
    } else {
        paint_icon(gui->painter, cut_right(&box, widget.label ? look->em : box.width, 0), ICON_DOWN,
                   color);
        cut_left(&box, look->gap + 2 * look->hair, 0);
        paint_text(gui->painter, box, widget.label ? widget.label : "", color, TEXT_LEFT);
    }
    bool opened = is_left(touch.event, EVENT_PRESS) || is_key(touch.event, "space") ||
                  is_key(touch.event, "Return") || is_key(touch.event, "Down");
    if (opened)
        gui_use_event(gui);
    return opened;
}

/* Where an event puts the value, or -1 if it is not for a slider. */
static int slide(Touch touch, Rect travel, int value, int last)
{
    const Event *event = touch.event;
    int page = larger(1, last / 10);
    if (!event)
        return -1;
    if (touch.held && (event->kind == EVENT_PRESS || event->kind == EVENT_MOTION))
        value = (int)lround((double)(event->x - travel.x) * last / larger(1, travel.width));
    else if (event->kind == EVENT_WHEEL)
        value += event->wheel_x - event->wheel_y;
    else if (is_key(event, "Left") || is_key(event, "Down"))
        value--;
    else if (is_key(event, "Right") || is_key(event, "Up"))
        value++;
    else if (is_key(event, "Next") || is_key(event, "Prior"))
        value += is_key(event, "Prior") ? page : -page;
    else if (is_key(event, "Home") || is_key(event, "End"))
        value = is_key(event, "End") ? last : 0;
    else
        return -1;
    return clamp(value, 0, last);
}

bool slider(Gui *gui, Widget widget, Rect box, int *value, int last)
{
    const Look *look = &gui->look;
    Touch touch = tab_stop(gui, widget, box);
    bool disabled = widget.flags & CONTROL_DISABLED;
    Rect inner = rect_inset(box, 2 * look->hair, 2 * look->hair);
    int thumb = look->pad;
    Rect travel = rect_inset(inner, thumb / 2, 0);

    int moved = slide(touch, travel, *value, last);
    bool changed = moved >= 0 && moved != *value;
    if (moved >= 0) {
        *value = moved;
        gui_use_event(gui);
    }

    if (disabled) {
        paint_outline(gui->painter, box, look->faint, 0, look->hair);
        return false;
    }
    int filled = (int)((int64_t)travel.width * clamp(*value, 0, last) / larger(1, last));
    paint_fill(gui->painter, box, look->paper, 0);
    paint_border(gui, box, touch);
    paint_stipple(gui->painter, cut_left(&inner, filled, 0), look->line);
    paint_fill(gui->painter, cut_left(&inner, thumb, 0),
               touch.hover || touch.held ? look->accent : look->text, 0);
    return changed;
}

void progress_bar(Gui *gui, Rect box, double fraction)
{
    const Look *look = &gui->look;
    paint_frame(gui->painter, box, look->paper, look->line, 0);
    Rect inner = rect_inset(box, 2 * look->hair, 2 * look->hair);
    int filled = (int)(inner.width * fmin(fmax(fraction, 0), 1));
    paint_fill(gui->painter, cut_left(&inner, filled, 0), look->accent, 0);
}
