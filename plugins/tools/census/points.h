/* Live cells as a list in reading order: by row, then by column. Work on such a list costs by the
 * cell, however far apart the cells are. */
#ifndef CENSUS_POINTS_H
#define CENSUS_POINTS_H

#include "tools/census/list.h"
#include <xglider/plugin.h>

typedef LIST_OF(XgPoint) PointList;

/* Some consecutive points of a list. */
typedef struct Points {
    const XgPoint *at;
    size_t count;
} Points;

/* Two cells further apart than this, in x or in y, have no neighbour in common. */
enum { INFLUENCE = 2 };

/* Visits, in reading order, every place with a live cell in its 3x3 neighbourhood. */
typedef struct Sweep {
    XgPoint place;
    unsigned neighbourhood; /* an index of XgRule.table */
    const XgPoint *next[3]; /* in each of its rows, the first cell to the right of it */
    const XgPoint *rows[4]; /* where the three rows start, and the last ends */
    const XgPoint *end;
} Sweep;

static inline Points points_of(const PointList *list)
{
    return (Points){list->at, list->count};
}

static inline bool point_precedes(XgPoint a, XgPoint b)
{
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

static inline XgBox box_moved(XgBox box, XgPoint by)
{
    return (XgBox){box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y};
}

static inline XgBox box_around_both(XgBox a, XgBox b)
{
    return (XgBox){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                   a.right > b.right ? a.right : b.right,
                   a.bottom > b.bottom ? a.bottom : b.bottom};
}

static inline bool boxes_within(XgBox a, XgBox b, int64_t distance)
{
    return (a.left <= b.right + distance) & (b.left <= a.right + distance) &
           (a.top <= b.bottom + distance) & (b.top <= a.bottom + distance);
}

Sweep sweep_start(Points cells);
bool sweep_next(Sweep *sweep);

/* The box around one or more points. */
XgBox points_box(Points points);
/* The index of the first point that does not precede this one. */
size_t points_search(Points points, XgPoint point);
/* Whether `b` is `a` in another place. */
bool points_same_shape(Points a, Points b);
/* Whether a point of `a`, moved by `offset`, is within INFLUENCE of a point of `b`. */
bool points_near(Points a, XgPoint offset, Points b);

/* These replace the contents of `result`, and return false without memory. */
bool points_step(Points cells, const uint8_t table[512], PointList *result);
bool points_union(Points a, Points b, PointList *result);

#endif
