/* A universe that follows a series of orders, keeping its engines loaded where it can. */
#ifndef CORE_MODEL_RUNNER_H
#define CORE_MODEL_RUNNER_H

#include "model/simulation.h"
#include "model/universe.h"

/* All zero is a runner without a universe. */
typedef struct Runner {
    Universe *universe;
    Host *host;
    char engine[ENGINE_NAME_SIZE];
    Pattern *known; /* the last pattern that the universe was set to or gave */
} Runner;

/* Puts the universe at the order's pattern, or leaves it wherever it has got to on the way from
 * there to the order's target. */
XgStatus runner_prepare(Runner *runner, const Order *order, Task *task);
/* Closes a universe that the order could not use, so that its host and memory are let go. */
void runner_drop_if_unfit(Runner *runner, const Order *order);
void runner_close(Runner *runner);

/* Whether the universe is past the last pattern that it was set to or gave. */
bool runner_has_moved(const Runner *runner);
XgStatus runner_snapshot(Runner *runner, Task *task, Pattern **pattern);

#endif
