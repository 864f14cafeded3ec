/* Arithmetic on boxes of cells. */
#ifndef BITBOARD_BOXES_H
#define BITBOARD_BOXES_H

#include "kernel.h"

static inline int64_t floor_divide(int64_t number, int64_t divisor)
{
    return number / divisor - (number % divisor < 0);
}

static inline XgBox box_grown(XgBox box, int64_t margin)
{
    return (XgBox){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline XgBox box_moved(XgBox box, XgPoint by)
{
    return (XgBox){box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y};
}

static inline XgBox box_overlap(XgBox a, XgBox b)
{
    return (XgBox){a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                   a.right < b.right ? a.right : b.right,
                   a.bottom < b.bottom ? a.bottom : b.bottom};
}

static inline XgBox box_around(XgBox a, XgBox b)
{
    return (XgBox){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                   a.right > b.right ? a.right : b.right,
                   a.bottom > b.bottom ? a.bottom : b.bottom};
}

static inline bool box_is_empty(XgBox box)
{
    return box.right < box.left || box.bottom < box.top;
}

static inline bool box_contains(XgBox outer, XgBox inner)
{
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

/* The cells of the tile at `place`, without its halo. */
static inline XgBox tile_box(XgPoint place)
{
    return box_moved((XgBox){0, 0, TILE_SIDE - 1, TILE_SIDE - 1},
                     (XgPoint){place.x * TILE_SIDE, place.y * TILE_SIDE});
}

#endif
