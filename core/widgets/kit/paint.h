/* Appending shapes to a scene. Running out of memory sets `failed`, which stays set, so callers
 * need not check each call.
 */
#ifndef CORE_WIDGETS_KIT_PAINT_H
#define CORE_WIDGETS_KIT_PAINT_H

#include "widgets/kit/look.h"
#include "widgets/kit/rect.h"

typedef struct Painter {
    const Look *look;
    Scene scene;
    size_t shape_capacity, data_size, data_capacity;
    Rect clip;
    bool failed;
} Painter;

typedef enum TextStyle {
    TEXT_LEFT = 0,
    TEXT_CENTRE = 1,
    TEXT_RIGHT = 2,
    TEXT_BOLD = 4,
    TEXT_TAIL = 8 /* if it is too long, keep the end rather than the start */
} TextStyle;

typedef enum Icon {
    ICON_NONE,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_UP,
    ICON_DOWN,
    ICON_MINUS,
    ICON_PLUS,
    ICON_TICK,
    ICON_CROSS,
    ICON_FOLDER
} Icon;

/* Empties the scene, keeping its memory. */
void paint_begin(Painter *painter, const Look *look, Rect window);
void paint_free(Painter *painter);
/* Narrows the clip and returns the one to put back. */
Rect paint_clip(Painter *painter, Rect box);

void paint_fill(Painter *painter, Rect box, XgColor color, int radius);
void paint_outline(Painter *painter, Rect box, XgColor color, int radius, int thickness);
/* A fill with a hairline around it. */
void paint_frame(Painter *painter, Rect box, XgColor fill, XgColor line, int radius);
/* A frame that floats over the rest, with a shadow. */
void paint_sheet(Painter *painter, Rect box, XgColor fill);
void paint_stipple(Painter *painter, Rect box, XgColor color);
void paint_lines(Painter *painter, const ScenePoint *points, size_t count, XgColor color,
                 int thickness);
void paint_image(Painter *painter, Rect box, const uint8_t *pixels, XgColor color);
void paint_cells(Painter *painter, Rect box);
/* In the middle of the box. */
void paint_icon(Painter *painter, Rect box, Icon icon, XgColor color);

/* One line, centred vertically, and shortened with an ellipsis if it does not fit. Any bytes will
 * do. Returns the width drawn. */
int paint_text(Painter *painter, Rect box, const char *text, XgColor color, unsigned style);
/* Valid UTF-8 as it is, from a top-left corner. */
void paint_span(Painter *painter, int x, int y, const char *text, size_t size, XgColor color,
                FontStyle font);

/* Makes room for `count` items. False, leaving the array alone, if memory ran out. */
bool array_reserve(void *array_address, size_t *capacity, size_t count, size_t item_size);

#endif
