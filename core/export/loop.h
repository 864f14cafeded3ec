/* Finding how long an animation must be to loop without a seam. */
#ifndef CORE_EXPORT_LOOP_H
#define CORE_EXPORT_LOOP_H

#include "pattern/pattern.h"

enum { LOOP_MAX_PERIOD = 2048 };

typedef struct Loop {
    uint32_t period; /* generations; 0 if there is none, or nothing moves */
    bool travels;    /* the picture must follow the pattern */
} Loop;

/* The period after which the whole pattern recurs, wherever that is; or, unless `region` is NULL,
 * after which the cells in it do, as a gun's do once its gliders leave the region. */
XgStatus loop_find(Host *host, const char *engine, Pattern *pattern, const XgBox *region,
                   Task *task, Loop *loop);

#endif
