/* The whole user interface without X: events go in, and a scene comes out. */
#ifndef CORE_WIDGETS_UI_H
#define CORE_WIDGETS_UI_H

#include "widgets/scene.h"

typedef struct Session Session;
typedef struct Ui Ui;

enum { MOD_SHIFT = 1, MOD_CONTROL = 2, MOD_ALT = 4 };
enum { BUTTON_LEFT = 1, BUTTON_MIDDLE, BUTTON_RIGHT };

typedef enum EventKind {
    EVENT_KEY,
    EVENT_PRESS,
    EVENT_RELEASE,
    EVENT_MOTION,
    EVENT_WHEEL,
    EVENT_LEAVE,
    EVENT_RESIZE, /* x and y are the window's new size */
    EVENT_PASTE,  /* the text that ui_take_paste_request asked for; NULL if there was none */
    EVENT_DROP,   /* the text is the path of a file dropped on the window */
    EVENT_CLOSE   /* the window manager's close button */
} EventKind;

typedef struct Event {
    EventKind kind;
    double time; /* clock_now() */
    int x, y;
    int button;
    int wheel_x, wheel_y; /* notches right and down */
    unsigned modifiers;
    /* X's name for the key, with Shift applied and keypad keys as their main-keyboard twins:
     * "a", "A", "plus", "Return", "Prior", "F1". Shift+Tab is "Tab" with MOD_SHIFT. */
    const char *key;
    const char *text; /* UTF-8 that a key types, or as above; followed by a NUL */
    size_t text_size;
} Event;

typedef enum Selection { SELECTION_NONE, SELECTION_CLIPBOARD, SELECTION_PRIMARY } Selection;

/* NULL if memory ran out. The first event is an EVENT_RESIZE. */
Ui *ui_new(Session *session, const Metrics *metrics);
void ui_free(Ui *ui);
/* After the font has changed. */
void ui_set_metrics(Ui *ui, const Metrics *metrics);
/* In pixels, for these fonts. */
void ui_window_sizes(const Metrics *metrics, Rect *smallest, Rect *preferred);

void ui_handle(Ui *ui, const Event *event);

/* The loop sleeps until an event comes, ui_descriptor is readable, or ui_deadline (by
 * clock_now(); 0: none) has passed, and then calls ui_update. */
int ui_descriptor(const Ui *ui);
double ui_deadline(const Ui *ui);
void ui_update(Ui *ui);

/* Whether ui_scene would show anything new. */
bool ui_changed(const Ui *ui);
/* The newest state, valid until the next ui_scene; NULL if memory ran out. Call it only when the
 * display is ready for a frame: the simulation runs on meanwhile, and prepares no other. */
const Scene *ui_scene(Ui *ui);

/* Text to offer as the clipboard, which the caller frees; false if there is nothing new. */
bool ui_take_copy(Ui *ui, char **text, size_t *size);
Selection ui_take_paste_request(Ui *ui);
/* Shows a failure of the display's, such as a paste that timed out. */
void ui_report(Ui *ui, const char *message);
bool ui_finished(const Ui *ui);

#endif
