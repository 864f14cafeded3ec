/* Decides when the user interface is asked for a scene, and sends each one to the screen. States
 * that come faster than the display or the link can take are never drawn at all. */
#ifndef CORE_X11_PRESENTER_H
#define CORE_X11_PRESENTER_H

#include "widgets/ui.h"
#include "x11/flow.h"
#include "x11/painter.h"
#include "x11/toplevel.h"

typedef struct Presenter {
    Toplevel *toplevel;
    Painter painter;
    Flow flow;
    const Scene *scene; /* not yet wholly on screen; else NULL */
    Pointer pointer;
    bool stale;          /* a scene is needed even if the user interface has not changed */
    bool mapped;         /* the first frame has been sent */
    bool hidden;         /* as an icon, or on another desktop */
    double next_frame;   /* the earliest time for one */
    double urgent_until; /* until then, a new scene is the answer to input */
} Presenter;

void presenter_open(Presenter *presenter, Toplevel *toplevel, Fonts *fonts, bool shared_memory);
void presenter_close(Presenter *presenter);
/* Starts afresh after the config has changed. The old fonts may be closed afterwards. */
void presenter_restyle(Presenter *presenter, Fonts *fonts, bool shared_memory);

void presenter_resize(Presenter *presenter);
void presenter_note_input(Presenter *presenter);
/* Sends what the link has room for, and sets when to call again unless an event comes first (0:
 * no need). False if memory ran out. */
bool presenter_advance(Presenter *presenter, Ui *ui, double *deadline);

#endif
