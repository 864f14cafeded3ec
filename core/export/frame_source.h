/* The patterns that the frames of an animation show, one after another. */
#ifndef CORE_EXPORT_FRAME_SOURCE_H
#define CORE_EXPORT_FRAME_SOURCE_H

#include "run/universe.h"

/* Fill in the first five members, which are borrowed, and leave the rest zero. */
typedef struct FrameSource {
    Host *host;
    const char *engine;
    Pattern *first;
    mpz_srcptr step; /* NULL: 1 */
    bool recentre;   /* every frame is moved by what brings the first near the origin */

    Universe *universe;
    Pattern *pattern; /* of the present frame */
    Pattern *shown;   /* the same, moved if `recentre` is set */
} FrameSource;

/* Moves to the next frame; at the start and after a rewind, that is the first. The task's
 * progress is left alone. */
XgStatus frame_source_next(FrameSource *source, Task *task);
/* Goes back to the start, and frees all that the source holds. */
void frame_source_rewind(FrameSource *source);

#endif
