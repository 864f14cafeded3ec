/* Whether boxes that move in straight lines can ever touch. */
#ifndef TOOLS_IDENTIFY_PATHS_H
#define TOOLS_IDENTIFY_PATHS_H

#include <xglider/plugin.h>

typedef struct Path {
    XgBox box;
    XgPoint move; /* in a unit of time that all paths share */
} Path;

/* Whether they will ever be near enough to share a neighbour. */
bool paths_meet(Path one, Path other);
/* Likewise, if each may start at any time. That is the question for a stream of objects. */
bool paths_cross(Path one, Path other);

#endif
