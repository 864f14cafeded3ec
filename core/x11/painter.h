/* Keeps a window showing a scene. What has changed is drawn in a pixmap and then copied, so
 * nothing flickers. That pixmap is also the window's background, so the server repairs the
 * window by itself when it is uncovered. */
#ifndef CORE_X11_PAINTER_H
#define CORE_X11_PAINTER_H

#include "x11/cells.h"
#include "x11/damage.h"
#include "x11/fonts.h"

typedef struct Painter {
    Server *server;
    Window window;
    Fonts *fonts; /* not owned */
    Cells cells;
    Damage damage;
    Pixmap back;
    Rect back_size, size;
} Painter;

void painter_open(Painter *painter, Server *server, Window window, Fonts *fonts,
                  bool shared_memory);
void painter_close(Painter *painter);

void painter_resize(Painter *painter, int width, int height);
/* Shows the scene's shapes, around the newest cells that are ready. False if memory ran out. */
bool painter_show(Painter *painter, const Scene *scene);

#endif
