/* Turning key presses into key names and UTF-8. */
#ifndef CORE_X11_KEYBOARD_H
#define CORE_X11_KEYBOARD_H

#include "widgets/ui.h"
#include <X11/Xlib.h>

/* All zero works too, without dead keys, Compose or text beyond ASCII. */
typedef struct Keyboard {
    XIM method;
    XIC context;
    char text[64];
} Keyboard;

/* Call before any thread is started. */
void keyboard_prepare(void);
/* Fetches the key map and reads the Compose tables, which takes a few round trips. */
void keyboard_open(Keyboard *keyboard, Display *display, Window window);
void keyboard_close(Keyboard *keyboard);

/* Fills in the key, the text and the modifiers, which last until the next call. False for a key
 * that means nothing by itself. */
bool keyboard_read(Keyboard *keyboard, XKeyEvent *press, Event *event);
unsigned keyboard_modifiers(unsigned state);

#endif
