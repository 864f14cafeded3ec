/* A universe that follows a series of orders, keeping its engines loaded where it can. */
#ifndef CORE_RUN_ORDER_RUNNER_H
#define CORE_RUN_ORDER_RUNNER_H

#include "run/simulation.h"
#include "run/universe.h"

/* When all zero, it has no universe yet. */
typedef struct OrderRunner {
    Universe *universe;
    Host *host;
    char engine[ENGINE_NAME_SIZE];
    Pattern *known; /* the last pattern that the universe was set to or gave */
} OrderRunner;

/* Sets the universe to the order's pattern. A universe that is already between that pattern and the
 * order's target stays where it is. */
XgStatus order_runner_prepare(OrderRunner *runner, const Order *order, Task *task);
/* Closes a universe that the order could not use, so that its host and memory are let go. */
void order_runner_drop_if_unfit(OrderRunner *runner, const Order *order);
void order_runner_close(OrderRunner *runner);

/* Whether the universe is past the last pattern that it was set to or gave. */
bool order_runner_has_moved(const OrderRunner *runner);
XgStatus order_runner_snapshot(OrderRunner *runner, Task *task, Pattern **pattern);

#endif
