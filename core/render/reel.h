/* The patterns that the frames of an animation show, one after another. */
#ifndef CORE_RENDER_REEL_H
#define CORE_RENDER_REEL_H

#include "model/universe.h"

/* Fill in the first five members, which are borrowed, and leave the rest zero. */
typedef struct Reel {
    Host *host;
    const char *engine;
    Pattern *first;
    mpz_srcptr step; /* NULL: 1 */
    bool recentre;   /* every frame is moved by what brings the first near the origin */

    Universe *universe;
    Pattern *pattern; /* of the present frame */
    Pattern *shown;   /* the same, moved if the reel recentres */
} Reel;

/* Moves to the next frame; at the start and after a rewind, that is the first. The task's
 * progress is left alone. */
XgStatus reel_next(Reel *reel, Task *task);
/* Also frees all that the reel holds. */
void reel_rewind(Reel *reel);

#endif
