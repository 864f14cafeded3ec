/* The cells at their size on screen, enlarged from the mirror by the server. */
#ifndef CORE_X11_CANVAS_H
#define CORE_X11_CANVAS_H

#include "x11/server.h"
#include <X11/extensions/Xrender.h>

enum { BOLD_LINE_CELLS = 10 };

/* A stipple of lines that are `spacing` pixels apart. */
typedef struct Ruling {
    Pixmap tile;
    int spacing;
} Ruling;

typedef struct Canvas {
    Server *server;
    int width, height;
    Pixmap source, pixmap;
    Picture source_picture, picture; /* with RENDER */
    Pixmap widened;                  /* without RENDER: the blocks enlarged in one direction */
    Ruling grid, bold_grid;
} Canvas;

/* `source` has a pixel for each block, and outlives the canvas. */
void canvas_open(Canvas *canvas, Server *server, Pixmap source, int width, int height);
void canvas_close(Canvas *canvas);

/* Block (x, y) goes to pixel (x * scale, y * scale). */
void canvas_enlarge(Canvas *canvas, Rect blocks, int scale);
/* Draws the last pixel row and column of these blocks. */
void canvas_rule(Canvas *canvas, Rect blocks, int scale, XgColor color);
/* Likewise for every BOLD_LINE_CELLS blocks. The block (0, 0) shows the cell `corner`. */
void canvas_rule_boldly(Canvas *canvas, Rect blocks, int scale, XgPoint corner, XgColor color);

#endif
