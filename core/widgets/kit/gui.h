/* The core of the widget kit: who has the pointer and the keyboard.
 *
 * No widget is an object. The screen is a function that calls one widget function for each
 * control, and each such pass both paints the controls and lists them by name. An event is matched
 * to a name from the last list, and then the screen makes a pass in which that widget alone sees
 * the event and returns what came of it. So what is shown cannot disagree with the model.
 *
 * A click gives the keyboard focus only to text fields and lists. That is why Return and Space
 * go on running the pattern after a button was pressed. */
#ifndef CORE_WIDGETS_KIT_GUI_H
#define CORE_WIDGETS_KIT_GUI_H

#include "widgets/kit/paint.h"
#include "widgets/ui.h"

enum { NAME_SIZE = 96, HELP_SIZE = 256 };

typedef enum ControlFlag {
    CONTROL_TAB = 1,      /* Tab stops here */
    CONTROL_KEYBOARD = 2, /* a click gives it the focus */
    CONTROL_DISABLED = 4,
    CONTROL_PART = 8,     /* a piece of another control, listed only so that scripts can find it */
    CONTROL_ON = 16,      /* of a button that stays down */
    CONTROL_PRIMARY = 32, /* a dialog's default button */
    CONTROL_FLAT = 64,    /* a button without a border */

} ControlFlag;

/* What a caller says about a control. Only the name is required. */
typedef struct Widget {
    const char *name; /* unique on the screen, and without blanks */
    const char *label;
    const char *help;
    unsigned flags;
    Icon icon;
} Widget;

typedef struct Control {
    char name[NAME_SIZE];
    char help[HELP_SIZE];
    Rect box;
    unsigned flags;
    Pointer pointer;
} Control;

/* A control's state in this pass. */
typedef struct Touch {
    const Event *event; /* meant for it, or NULL */
    bool hover, held, focused;
} Touch;

typedef struct Gui {
    Look look;
    Rect window;
    Painter *painter;
    Control *controls; /* from back to front */
    size_t count, capacity;

    char focus[NAME_SIZE]; /* these are "" for none */
    char hover[NAME_SIZE];
    char grab[NAME_SIZE]; /* gets the pointer until `grab_button` is released */
    int grab_button;
    int grab_value; /* for the grabbing widget to remember how the drag began */
    int pointer_x, pointer_y;
    int clicks; /* 2 for a double click, and so on */
    Event last_press;

    char target[NAME_SIZE];
    const Event *event; /* NULL once a widget has used it */

    char *copied; /* text for the clipboard, until it is taken */
    Selection paste_request;
} Gui;

void gui_free(Gui *gui);

/* Chooses the event's target, and tracks the pointer. */
void gui_route(Gui *gui, const Event *event);
/* Forgets the pointer until its next event, as when a menu takes it over. */
void gui_let_go(Gui *gui);
void gui_begin(Gui *gui, Painter *painter);
/* Makes the controls listed so far ignore input, as they must under a dialog. */
void gui_cover(Gui *gui);
void gui_end(Gui *gui);

/* Lists a control. A widget that acts on Touch.event calls gui_use_event. */
Touch gui_control(Gui *gui, Widget widget, Rect box, Pointer pointer);
void gui_use_event(Gui *gui);
/* Lists a CONTROL_PART called "OWNER.PART", in lower case and with dashes for blanks. */
void gui_part(Gui *gui, const char *owner, const char *part, Rect box);
/* Offers text as the clipboard. */
void gui_copy(Gui *gui, const char *text, size_t size);
/* Uses up the event if it is this key without modifiers, whichever control it was meant for. */
bool gui_take_key(Gui *gui, const char *key);

const Control *gui_find(const Gui *gui, const char *name);
const Control *gui_control_at(const Gui *gui, int x, int y);
bool gui_has_focus(const Gui *gui, const char *name);
void gui_focus(Gui *gui, const char *name);
/* To the next Tab stop, or with a negative `direction` the one before. */
void gui_move_focus(Gui *gui, int direction);
/* The lines of Scene.controls, allocated; NULL without memory. */
char *gui_describe(const Gui *gui);

/* Whether the event is this key, without Ctrl or Alt. */
bool is_key(const Event *event, const char *key);
bool is_control_key(const Event *event, const char *key);
/* Whether it is a key that types something. */
bool is_typing(const Event *event);
bool is_left(const Event *event, EventKind kind);

#endif
