/* Pixel values for colours on any visual, without a round trip for each. */
#ifndef CORE_X11_COLORS_H
#define CORE_X11_COLORS_H

#include "x11/server.h"

/* NULL if memory ran out. */
Colors *colors_new(const Server *server);
void colors_free(Colors *colors);

/* The nearest that the display can show. */
unsigned long colors_pixel(const Server *server, XgColor color);
/* Makes that the foreground of the server's GC. */
void colors_use(const Server *server, XgColor color);
/* Lets a colour map's cells be used for other colours. Everything must then be drawn again. */
void colors_forget(Colors *colors);

/* Red, green or blue, for an index of 0, 1 or 2, in X's range of 16 bits. */
unsigned short color_channel(XgColor color, int index);

#endif
