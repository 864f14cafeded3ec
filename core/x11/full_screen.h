/* Keeping the window and the session agreed on full screen. Either may start a change. */
#ifndef CORE_X11_FULL_SCREEN_H
#define CORE_X11_FULL_SCREEN_H

#include "commands/session.h"
#include "x11/toplevel.h"

typedef struct FullScreen {
    bool is_on;
    Rect before; /* the window's place, if it had to fill the screen by itself; or empty */
} FullScreen;

void full_screen_follow(FullScreen *full_screen, Toplevel *toplevel, Session *session);

#endif
