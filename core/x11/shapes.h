/* Drawing a scene's shapes with core requests. */
#ifndef CORE_X11_SHAPES_H
#define CORE_X11_SHAPES_H

#include "x11/fonts.h"

/* Draws the part that lies in `area`. Cells are not drawn here. */
void shape_draw(Server *server, Fonts *fonts, Drawable target, const Scene *scene,
                const Shape *shape, Rect area);

#endif
