/* Looking ahead for the generation at which a pattern settles. It goes by the population, so that
 * ash with escaping gliders counts as settled although it never repeats as a whole. */
#ifndef CORE_RUN_SETTLE_H
#define CORE_RUN_SETTLE_H

#include "pattern/pattern.h"

/* One call searches SETTLE_REACH generations for the point of settling. From there the population
 * must repeat for SETTLE_PROOF generations, with a period of SETTLE_MAX_PERIOD at most. */
enum { SETTLE_REACH = 1024, SETTLE_PROOF = 1024, SETTLE_MAX_PERIOD = 240 };

typedef struct Settling {
    bool found;
    unsigned after; /* generations from the pattern given */
    unsigned period;
} Settling;

/* `*onward` is the pattern from which the next call would search. The caller releases it, even
 * after a failure. */
XgStatus settle_look_ahead(Host *host, const char *engine, Pattern *pattern, Task *task,
                           Settling *settling, Pattern **onward);

#endif
