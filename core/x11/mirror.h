/* A pixmap with one pixel for each block, and a copy here of what it holds. Only differences are
 * sent, each in the encoding that is cheapest for it. */
#ifndef CORE_X11_MIRROR_H
#define CORE_X11_MIRROR_H

#include "render/frame.h"
#include "x11/pixels.h"

/* The most that mirror_update takes at once. At one bit each this is 50 ms of a 1 Mbit/s link. */
enum { MIRROR_BAND_BLOCKS = 48 << 10 };

typedef struct Mirror {
    Server *server;
    bool shared_memory;
    int width, height;
    Pixmap pixmap;
    Blocks blocks;
    Palette palette;
    Pixels *pixels; /* made when first needed */
    uint8_t *scratch;
} Mirror;

/* False if memory ran out; the mirror must be closed even so. */
bool mirror_open(Mirror *mirror, Server *server, int width, int height, bool shared_memory);
void mirror_close(Mirror *mirror);

/* Returns whether the colours were different, which blanks the mirror. */
bool mirror_set_palette(Mirror *mirror, const Palette *palette);
/* Moves what is in `area` right and down, at no cost to the link. */
void mirror_scroll(Mirror *mirror, Rect area, int dx, int dy);
/* Makes an area the same as in `blocks`. Returns a box around what changed. */
Rect mirror_update(Mirror *mirror, Blocks blocks, Rect area);
/* Whether an update could disturb one that the server has yet to read. */
bool mirror_in_use(const Mirror *mirror);

#endif
