/* Measuring and drawing text, in the best way that both ends allow. */
#ifndef CORE_X11_FONTS_H
#define CORE_X11_FONTS_H

#include "widgets/scene.h"
#include "x11/server.h"

typedef struct Fonts Fonts;

/* `name` is a fontconfig pattern. The server's own fonts serve if this machine has none. NULL if
 * there are none anywhere, or memory ran out. */
Fonts *fonts_open(Server *server, const char *name);
void fonts_close(Fonts *fonts);
/* Call last of all, when the display is closed. */
void fonts_finish(void);
/* Lasts as long as the fonts. */
const Metrics *fonts_metrics(const Fonts *fonts);

/* If so, the server's GC must be given the colour and the clip before each fonts_draw. */
bool fonts_use_gc(const Fonts *fonts);
/* Draws the part of a SHAPE_TEXT that lies in `clip`. */
void fonts_draw(Fonts *fonts, Drawable target, const Shape *shape, const char *text, Rect clip);
/* Must precede freeing a target. */
void fonts_leave_target(Fonts *fonts);

#endif
