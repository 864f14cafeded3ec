/* Everything the window shows, as a list of shapes from back to front. The widgets rebuild it
 * whenever anything changes; the display compares it with the last and sends the difference. */
#ifndef CORE_WIDGETS_SCENE_H
#define CORE_WIDGETS_SCENE_H

#include "render/frame.h"

typedef enum FontStyle { FONT_REGULAR, FONT_BOLD, FONT_STYLES } FontStyle;

/* The display's fonts. Every size in the layout derives from these, which follow Xft.dpi. */
typedef struct Metrics {
    int ascent, descent;
    int (*text_width)(void *user, FontStyle font, const char *utf8, size_t size);
    void *user;
} Metrics;

typedef enum ShapeKind {
    SHAPE_FILL,    /* the box, with corners of `radius` */
    SHAPE_OUTLINE, /* a line of `thickness` just inside the box, with corners of `radius` */
    SHAPE_STIPPLE, /* every other pixel of the box, as on a chessboard */
    SHAPE_TEXT,    /* `size` bytes of UTF-8; the box is their width by ascent + descent */
    SHAPE_LINES,   /* a line of `thickness` through points that lie in the box */
    SHAPE_POLYGON, /* a filled convex outline, likewise */
    SHAPE_IMAGE,   /* a small picture: a byte for each pixel of the box, drawn where not 0 */
    SHAPE_CELLS    /* the scene's frame, which fills the box; one in a scene at most */
} ShapeKind;

typedef struct ScenePoint {
    int16_t x, y; /* in the window */
} ScenePoint;

typedef struct Shape {
    ShapeKind kind;
    Rect box;
    Rect clip; /* nothing is drawn outside this */
    XgColor color;
    int radius, thickness;
    FontStyle font;
    size_t data, size; /* bytes of Scene.data, aligned for a ScenePoint: text, points or pixels */
} Shape;

typedef enum Pointer {
    POINTER_ARROW,
    POINTER_DRAW,
    POINTER_SELECT,
    POINTER_MOVE,
    POINTER_TEXT,
    POINTERS
} Pointer;

typedef struct Scene {
    Shape *shapes;
    size_t count;
    char *data;
    const Frame *frame;
    uint64_t frame_serial; /* changes whenever the frame may have */
    Pointer pointer;
    const char *title;
    const char *state;    /* the value of _XGLIDER_STATE */
    const char *controls; /* of _XGLIDER_CONTROLS: a line "NAME X Y W H" for each on show */
} Scene;

#endif
