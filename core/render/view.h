/* Which part of the universe is shown, and how large. */
#ifndef CORE_RENDER_VIEW_H
#define CORE_RENDER_VIEW_H

#include "tree/measure.h"

enum { VIEW_MAX_SCALE = 64, VIEW_HALF_STEP_SCALE = 3 };

/* The view shows blocks of 2^level by 2^level cells, each `scale` pixels wide. Above level 0 the
 * scale is 1, or else VIEW_HALF_STEP_SCALE after a fit: 3:8 lies between 1:4 and 1:2. Block
 * coordinates stay within XG_REACH. */
typedef struct View {
    unsigned level;
    int scale;
    int64_t x, y;           /* the block under the top-left pixel */
    int offset_x, offset_y; /* pixels of that block that are cut off, 0..scale-1 */
    int width, height;      /* pixels */
} View;

/* A rectangle of pixels. */
typedef struct Rect {
    int x, y, width, height;
} Rect;

/* Keeps the middle where it is. */
void view_resize(View *view, int width, int height);
/* Moves the picture right and down by so many pixels. */
void view_pan(View *view, int dx, int dy);
/* Zooms in, or out if `steps` is negative, keeping what is under a pixel there. */
void view_zoom(View *view, int steps, int pixel_x, int pixel_y);
/* Centres these cells and zooms to show them all, with a margin, at `max_scale` at most. */
void view_fit_box(View *view, XgBox box, int max_scale);
void view_fit_extent(View *view, const Extent *extent, int max_scale);
/* Centres without zooming. */
void view_centre(View *view, const Extent *extent);
bool view_shows(const View *view, const Extent *extent);

/* The first cell under a pixel, which may be outside the view. False if beyond XG_REACH. */
bool view_cell_at(const View *view, int pixel_x, int pixel_y, XgPoint *cell);
/* The pixels that a box covers, cut to a few more than the view has. False if none is near. */
bool view_box_pixels(const View *view, XgBox box, Rect *pixels);
/* The blocks that the view touches. */
XgBox view_blocks(const View *view);

/* The blocks of a level that hold these cells. */
int64_t block_of(int64_t cell, unsigned level);
XgBox blocks_of(XgBox cells, unsigned level);
XgBox box_union(XgBox a, XgBox b);
/* If they do not meet, right < left or bottom < top. */
XgBox box_intersection(XgBox a, XgBox b);
/* The extent at the lowest level that brings it within XG_REACH. Returns that level. */
unsigned extent_blocks(const Extent *extent, XgBox *blocks);

/* How many there are from first to last, which can be more than an int64_t holds. */
static inline uint64_t block_span(int64_t first, int64_t last)
{
    return (uint64_t)last - (uint64_t)first + 1;
}

#endif
