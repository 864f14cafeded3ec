/* Looking ahead for the generation at which a pattern settles. It goes by the population, so that
 * ash with escaping gliders counts as settled although it never repeats as a whole. */
#ifndef CORE_RUN_SETTLE_H
#define CORE_RUN_SETTLE_H

#include "pattern/pattern.h"

/* A look covers the first figure in generations, and the population must then repeat for the
 * second, with a period of the third at most. */
enum { SETTLE_REACH = 1024, SETTLE_PROOF = 1024, SETTLE_MAX_PERIOD = 240 };

typedef struct Settling {
    bool found;
    unsigned after; /* generations from the pattern given */
    unsigned period;
} Settling;

/* `*onward`, which the caller releases even after a failure, is where the next look would begin. */
XgStatus settle_look_ahead(Host *host, const char *engine, Pattern *pattern, Task *task,
                           Settling *settling, Pattern **onward);

#endif
