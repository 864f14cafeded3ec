#include "widgets/kit/field.h"
#include "widgets/kit/buttons.h"
#include <ctype.h>
#include <string.h>

static size_t selection_start(const Field *field)
{
    return field->cursor < field->anchor ? field->cursor : field->anchor;
}

static size_t selection_end(const Field *field)
{
    return field->cursor + field->anchor - selection_start(field);
}

static void select_all(Field *field)
{
    field->anchor = 0;
    field->cursor = strlen(field->text);
}

void field_insert(Field *field, const char *text, size_t size)
{
    size_t start = selection_start(field), end = selection_end(field);
    size_t tail = strlen(field->text + end);
    size_t room = FIELD_SIZE - 1 - start - tail;
    while (size && (text[size - 1] == '\n' || text[size - 1] == '\r'))
        size--;
    if (size > room)
        size = utf8_floor(text, room);

    char clean[FIELD_SIZE];
    for (size_t i = 0; i < size; i++)
        clean[i] = (char)(!text[i] || strchr("\t\n\r", text[i]) ? ' ' : text[i]);
    clean[size] = '\0';
    make_printable(clean);
    size = strlen(clean);

    memmove(field->text + start + size, field->text + end, tail + 1);
    memcpy(field->text + start, clean, size);
    field->cursor = field->anchor = start + size;
    field->first = field->first < start ? field->first : start;
    field->edited |= size || start != end;
}

void field_set(Field *field, const char *text)
{
    select_all(field);
    field_insert(field, text, strlen(text));
    field->edited = false;
}

static bool in_word(char byte)
{
    return byte & 0x80 || isalnum((unsigned char)byte);
}

static size_t word_before(const char *text, size_t at)
{
    while (at > 0 && !in_word(text[at - 1]))
        at--;
    while (at > 0 && in_word(text[at - 1]))
        at--;
    return at;
}

static size_t word_after(const char *text, size_t at)
{
    while (text[at] && !in_word(text[at]))
        at++;
    while (in_word(text[at]))
        at++;
    return at;
}

static bool move_by_key(Field *field, const Event *event)
{
    bool extend = event->modifiers & MOD_SHIFT;
    bool collapse = !extend && field->cursor != field->anchor;
    size_t at = field->cursor;
    if (is_key(event, "Left"))
        at = collapse ? selection_start(field) : utf8_previous(field->text, at);
    else if (is_key(event, "Right"))
        at = collapse ? selection_end(field) : utf8_next(field->text, at);
    else if (is_control_key(event, "Left"))
        at = word_before(field->text, at);
    else if (is_control_key(event, "Right"))
        at = word_after(field->text, at);
    else if (is_key(event, "Home"))
        at = 0;
    else if (is_key(event, "End") || is_control_key(event, "e"))
        at = strlen(field->text);
    else
        return false;
    field->cursor = at;
    if (!extend)
        field->anchor = at;
    return true;
}

static bool erase_by_key(Field *field, const Event *event)
{
    size_t to;
    if (is_key(event, "BackSpace"))
        to = utf8_previous(field->text, field->cursor);
    else if (is_key(event, "Delete"))
        to = utf8_next(field->text, field->cursor);
    else if (is_control_key(event, "BackSpace") || is_control_key(event, "w"))
        to = word_before(field->text, field->cursor);
    else if (is_control_key(event, "u"))
        to = 0;
    else if (is_control_key(event, "k"))
        to = strlen(field->text);
    else
        return false;
    if (field->cursor == field->anchor)
        field->anchor = to;
    field_insert(field, "", 0);
    return true;
}

static void copy_selection(Gui *gui, const Field *field)
{
    size_t start = selection_start(field), end = selection_end(field);
    if (start != end)
        gui_copy(gui, field->text + start, end - start);
}

static bool handle_key(Gui *gui, Field *field, const Event *event)
{
    if (is_control_key(event, "a")) {
        select_all(field);
    } else if (is_control_key(event, "c")) {
        copy_selection(gui, field);
    } else if (is_control_key(event, "x")) {
        copy_selection(gui, field);
        field_insert(field, "", 0);
    } else if (is_control_key(event, "v")) {
        gui->paste_request = SELECTION_CLIPBOARD;
    } else if (is_typing(event)) {
        field_insert(field, event->text, event->text_size);
    } else {
        return move_by_key(field, event) || erase_by_key(field, event);
    }
    return true;
}

/* The offset nearest to a pixel, counted from the first character on show. */
static size_t offset_at(const Look *look, const Field *field, int x)
{
    if (x < 0)
        return utf8_previous(field->text, field->first);
    const char *shown = field->text + field->first;
    size_t before = span_fit(look, FONT_REGULAR, shown, strlen(shown), x);
    size_t after = utf8_next(shown, before);
    int middle = (span_width(look, FONT_REGULAR, shown, before) +
                  span_width(look, FONT_REGULAR, shown, after)) /
                 2;
    return field->first + (x > middle ? after : before);
}

static bool handle_pointer(Gui *gui, Field *field, Touch touch, Rect inner)
{
    const Event *event = touch.event;
    bool press = event->kind == EVENT_PRESS;
    if (!press && !(event->kind == EVENT_MOTION && touch.held && gui->clicks == 1))
        return false;
    field->cursor = offset_at(&gui->look, field, event->x - inner.x);
    if (press && !(event->modifiers & MOD_SHIFT))
        field->anchor = field->cursor;
    if (press && event->button == BUTTON_MIDDLE)
        gui->paste_request = SELECTION_PRIMARY;
    else if (press && gui->clicks > 1)
        select_all(field);
    return true;
}

static FieldResult handle(Gui *gui, Field *field, Touch touch, Rect inner)
{
    const Event *event = touch.event;
    if (is_key(event, "Return")) {
        gui_use_event(gui);
        return FIELD_ENTERED;
    }
    bool was_edited = field->edited;
    field->edited = false;
    if (event->kind == EVENT_PASTE) {
        if (event->text)
            field_insert(field, event->text, event->text_size);
        gui_use_event(gui);
    } else if (event->kind == EVENT_KEY ? handle_key(gui, field, event)
                                        : handle_pointer(gui, field, touch, inner)) {
        gui_use_event(gui);
    }
    FieldResult result = field->edited ? FIELD_EDITED : FIELD_IDLE;
    field->edited |= was_edited;
    return result;
}

static bool fits(const Look *look, const char *text, size_t size, int width)
{
    return span_fit(look, FONT_REGULAR, text, size, width) == size;
}

/* Keeps the cursor on show, and no room unused while text is hidden on the left. */
static void scroll_to_cursor(const Look *look, Field *field, int width)
{
    const char *text = field->text;
    size_t size = strlen(text);
    if (field->first > field->cursor)
        field->first = field->cursor;
    if (!fits(look, text + field->first, field->cursor - field->first, width)) {
        field->first = field->cursor;
        size = field->cursor;
    }
    while (field->first > 0) {
        size_t earlier = utf8_previous(text, field->first);
        if (!fits(look, text + earlier, size - earlier, width))
            break;
        field->first = earlier;
    }
}

static void paint_editing(Gui *gui, Field *field, Rect inner)
{
    const Look *look = &gui->look;
    scroll_to_cursor(look, field, inner.width - look->hair);
    const char *shown = field->text + field->first;
    size_t size = span_fit(look, FONT_REGULAR, shown, strlen(shown), inner.width + look->em);
    size_t ends[] = {selection_start(field), selection_end(field), field->cursor};
    int x[3];
    for (size_t i = 0; i < 3; i++) {
        size_t at = ends[i] > field->first ? ends[i] - field->first : 0;
        x[i] = inner.x + span_width(look, FONT_REGULAR, shown, at < size ? at : size);
    }
    int y = inner.y + (inner.height - look->em) / 2;
    Rect clip = paint_clip(gui->painter, inner);
    paint_fill(gui->painter, (Rect){x[0], y, x[1] - x[0], look->em}, look->tint, 0);
    paint_span(gui->painter, inner.x, y, shown, size, look->text, FONT_REGULAR);
    paint_fill(gui->painter, (Rect){x[2], y, look->hair, look->em}, look->text, 0);
    gui->painter->clip = clip;
}

FieldResult text_field(Gui *gui, Widget widget, Rect box, Field *field)
{
    const Look *look = &gui->look;
    widget.flags |= CONTROL_TAB | CONTROL_KEYBOARD;
    Touch touch = gui_control(gui, widget, box, POINTER_TEXT);
    Rect inner = rect_inset(box, look->gap + 2 * look->hair, look->hair);
    if (!touch.focused)
        field->first = 0;
    else if (!field->had_focus)
        select_all(field);
    field->had_focus = touch.focused;
    FieldResult result = touch.event ? handle(gui, field, touch, inner) : FIELD_IDLE;

    paint_fill(gui->painter, box, look->paper, 0);
    paint_border(gui, box, touch);
    if (!field->text[0] && widget.label)
        paint_text(gui->painter, inner, widget.label, look->disabled, 0);
    if (touch.focused)
        paint_editing(gui, field, inner);
    else
        paint_text(gui->painter, inner, field->text, look->text, TEXT_LEFT);
    return result;
}
