/* A view of a pattern as palette indices, one for each block however many pixels it covers. The
 * window and the exporters both draw from it. */
#ifndef CORE_RENDER_FRAME_H
#define CORE_RENDER_FRAME_H

#include "pattern/pattern.h"
#include "render/colors.h"
#include "render/view.h"
#include "tree/preview.h"

/* Fixed palette entries. Further states, shades of density and ages follow them. */
enum { INK_BACKGROUND, INK_CELL, INK_GRID, INK_OUTSIDE, INK_PASTE, INK_TEXT, INK_FIXED };

/* Grid lines appear from this many pixels a cell. */
enum { FRAME_GRID_SCALE = 4 };

typedef struct Palette {
    XgColor colors[256];
    unsigned count;
} Palette;

/* All zero is an empty frame. */
typedef struct Frame {
    View view;
    int columns, rows; /* the blocks that the view touches */
    uint8_t *blocks;   /* row after row */
    size_t capacity;
    Palette palette;
    /* The last pixel row and column of every block are INK_GRID. */
    bool grid_lines;
    bool bold_lines; /* a display draws every tenth of those lines more strongly */
} Frame;

/* How long cells have been alive or dead in the frames drawn so far. */
typedef struct Ages Ages;

typedef struct FrameStyle {
    const Theme *theme;
    bool grid_lines; /* wanted; they appear only where cells are large enough */
    bool bold_lines;
    bool mark_specks; /* enlarges lone pixels in a zoomed-out view */
    bool by_age, trails;
    Ages *ages;          /* needed for those two, and updated */
    const XgNode *paste; /* a root to show in INK_PASTE, or NULL */
    XgPoint paste_at;    /* where its origin stands */
} FrameStyle;

/* Takes time in proportion to the blocks, not the cells. False if memory ran out. */
bool frame_render(Frame *frame, const Pattern *pattern, const View *view, const FrameStyle *style);
/* Likewise from an engine's preview of a pattern with this rule. What the preview does not cover,
 * which is everything if it is of another level, is drawn as empty. */
bool frame_render_preview(Frame *frame, const EnginePreview *preview, const Rule *rule,
                          const View *view, const FrameStyle *style);
void frame_free(Frame *frame);
/* Whether it shows nothing but empty space, or nothing but the outside of the grid. */
bool frame_is_blank(const Frame *frame);
/* Expands pixel row `y` into view.width palette indices. */
void frame_pixel_row(const Frame *frame, int y, uint8_t *pixels);

Ages *ages_new(void);
/* A NULL original gives a new one. NULL if memory ran out. */
Ages *ages_copy(const Ages *ages);
void ages_free(Ages *ages);

#endif
