/* The patterns that the frames of an animation show, one after another. */
#ifndef CORE_RENDER_REEL_H
#define CORE_RENDER_REEL_H

#include "model/universe.h"

/* Fill in the first four members, which are borrowed, and leave the rest zero. */
typedef struct Reel {
    Host *host;
    const char *engine;
    Pattern *first;
    mpz_srcptr step; /* NULL: 1 */

    Universe *universe;
    Pattern *pattern; /* of the present frame */
} Reel;

/* Moves to the next frame; at the start and after a rewind, that is the first. The task's
 * progress is left alone. */
XgStatus reel_next(Reel *reel, Task *task);
/* Also frees all that the reel holds. */
void reel_rewind(Reel *reel);

#endif
