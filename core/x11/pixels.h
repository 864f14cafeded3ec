/* Sending blocks as finished pixels, through shared memory if possible. That is the quickest way
 * to show many colours on this machine's own display, and the slowest anywhere else. */
#ifndef CORE_X11_PIXELS_H
#define CORE_X11_PIXELS_H

#include "x11/blocks.h"
#include "x11/server.h"

typedef struct Pixels Pixels;

/* A buffer of this many blocks. NULL if memory ran out. */
Pixels *pixels_new(Server *server, int width, int height, bool try_sharing);
void pixels_free(Pixels *pixels);

/* `values` gives the pixel for each ink that occurs. The server reads shared memory when it gets
 * to the request, so an area must not be sent again while the buffer is in use. */
void pixels_send(Pixels *pixels, Drawable target, Blocks blocks, Rect area,
                 const unsigned long values[256]);
bool pixels_in_use(const Pixels *pixels);

#endif
