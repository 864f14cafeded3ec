/* Arithmetic on rectangles of pixels. One with no width or height is empty, wherever it is. */
#ifndef CORE_X11_AREA_H
#define CORE_X11_AREA_H

#include "render/view.h"
#include <sys/param.h>

static inline bool area_empty(Rect a)
{
    return a.width <= 0 || a.height <= 0;
}

static inline int64_t area_size(Rect a)
{
    return area_empty(a) ? 0 : (int64_t)a.width * a.height;
}

static inline Rect area_common(Rect a, Rect b)
{
    const int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    const Rect common = {x, y, MIN(a.x + a.width, b.x + b.width) - x,
                         MIN(a.y + a.height, b.y + b.height) - y};
    return area_empty(common) ? (Rect){0} : common;
}

/* The smallest that holds both. */
static inline Rect area_around(Rect a, Rect b)
{
    if (area_empty(a) || area_empty(b))
        return area_empty(a) ? b : a;
    const int x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (Rect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                  MAX(a.y + a.height, b.y + b.height) - y};
}

static inline bool area_holds(Rect outer, Rect inner)
{
    return area_size(area_common(outer, inner)) == area_size(inner);
}

static inline Rect area_moved(Rect a, int dx, int dy)
{
    return (Rect){a.x + dx, a.y + dy, a.width, a.height};
}

static inline Rect area_scaled(Rect a, int scale)
{
    return (Rect){a.x * scale, a.y * scale, a.width * scale, a.height * scale};
}

#endif
