/* Layout by cutting: each cut takes a strip off a rectangle, and never more than is there. */
#ifndef CORE_WIDGETS_KIT_RECT_H
#define CORE_WIDGETS_KIT_RECT_H

#include "render/view.h"

static inline int smaller(int a, int b)
{
    return a < b ? a : b;
}

static inline int larger(int a, int b)
{
    return a > b ? a : b;
}

/* `low` wins if the two conflict. */
static inline int clamp(int value, int low, int high)
{
    return larger(low, smaller(value, high));
}

/* These return a strip of `size`, and take it and `gap` more from `from`. */
Rect cut_top(Rect *from, int size, int gap);
Rect cut_bottom(Rect *from, int size, int gap);
Rect cut_left(Rect *from, int size, int gap);
Rect cut_right(Rect *from, int size, int gap);
/* The first of `parts` equal columns. */
Rect cut_share(Rect *from, int parts, int gap);

Rect rect_inset(Rect rect, int dx, int dy);
/* In the middle of `outer`, and no larger than it. */
Rect rect_centred(Rect outer, int width, int height);
Rect rect_overlap(Rect a, Rect b);
bool rect_empty(Rect rect);
bool rect_holds(Rect rect, int x, int y);

#endif
