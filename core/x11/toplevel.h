/* The window as the desktop and scripts know it: hints, title, icon, cursor and properties. */
#ifndef CORE_X11_TOPLEVEL_H
#define CORE_X11_TOPLEVEL_H

#include "widgets/scene.h"
#include "x11/server.h"

typedef struct Toplevel {
    Server *server;
    Window window;
    int width, height;
    long placement; /* the size hint flags that -geometry gave */
    int gravity;
    bool framed;           /* by a window manager */
    bool has_new_wm_state; /* _NET_WM_STATE has changed since it was read */
    Cursor cursors[POINTERS];
    Cursor cursor;
    char *title, *state, *controls; /* as last set */
} Toplevel;

bool toplevel_geometry_valid(const char *geometry);
/* The size that a geometry gives, or else `otherwise`. The geometry may be NULL. */
Rect toplevel_geometry_size(const char *geometry, Rect otherwise);
/* Creates the window without showing it. `geometry` may be NULL. */
void toplevel_open(Toplevel *toplevel, Server *server, const char *geometry, Rect smallest,
                   Rect preferred);
void toplevel_close(Toplevel *toplevel);

void toplevel_set_smallest(const Toplevel *toplevel, Rect smallest);
void toplevel_set_title(Toplevel *toplevel, const char *title);
void toplevel_set_pointer(Toplevel *toplevel, Pointer pointer);
/* Sets _XGLIDER_CONTROLS if it has changed, then _XGLIDER_STATE if anything has or a frame has
 * been drawn. Returns whether it set the state. */
bool toplevel_publish(Toplevel *toplevel, const Scene *scene, bool drawn);
/* Causes a PropertyNotify, and changes nothing. */
void toplevel_ask_receipt(const Toplevel *toplevel);
/* Takes the keyboard if there is no window manager to hand it out. */
void toplevel_claim_focus(const Toplevel *toplevel);

#endif
